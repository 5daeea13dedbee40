"""A past commit as a change to debate, in the repository as it stood then."""

from bot.code.changes import changes_between
from bot.code.git import CommitTree, Git
from bot.evaluate.commits import Commit
from bot.settings import Settings
from bot.subject.classify import classify_changes
from bot.subject.revision import Revision


def as_it_stood(git: Git, commit: Commit, settings: Settings) -> Revision:
    """Both trees are commits, so no look-up can reach a later fix. A merge is all that it brought in."""
    parent = commit.parents[0]
    base, head = CommitTree(git, parent), CommitTree(git, commit.sha)
    changes = changes_between(git, base, head)
    classified = classify_changes(changes, settings, base, head, mode="review")
    return Revision(
        settings,
        changes,
        classified,
        base,
        head,
        commit.sha,
        title=commit.subject,
        description=commit.body,
        merge_base=parent,
    )
