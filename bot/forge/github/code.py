"""Reads the code of a pull request, or of one commit, from GitHub."""

from bot.forge.github.api import GitHubError
from bot.forge.github.changes import PullChanges
from bot.forge.github.repository import Pull, Repository
from bot.forge.github.trees import CommitTree
from bot.forge.reading import PullCode
from bot.record.subject import Tree

DEFAULT_DEADLINE_MINUTES = 20
DEADLINE_SHARE = 0.1  # The debate can go on without the whole repository, but not without time.


def read_pull(
    repository: Repository, pull: Pull, base_tip: str, deadline_minutes: float = DEFAULT_DEADLINE_MINUTES
) -> PullCode:
    """Fetches the pull request's code. A download may take a tenth of the run's deadline."""
    code = PullChanges(repository, pull, base_tip)
    code.base.archive_seconds = code.head.archive_seconds = deadline_minutes * 60 * DEADLINE_SHARE
    return code


def read_commit(repository: Repository, commit: str) -> Tree:
    """Fetches all the files of one commit, or raises `GitHubError`."""
    tree = CommitTree(repository, commit).archive(lambda _: True)
    if tree is None:
        raise GitHubError("The branch {branch} could not be downloaded. Try again.", branch=commit)
    return tree
