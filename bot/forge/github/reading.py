"""A pull request's head as a revision to debate, and the settings that judge it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from bot.forge.github.api import GitHubError
from bot.forge.github.changes import PullChanges
from bot.forge.github.issues import closed_issues
from bot.forge.github.repository import Pull, Repository
from bot.paths import matches
from bot.record.subject import Change, Passage
from bot.settings import DEFAULT_PATH, Settings, parse_settings
from bot.subject.classify import classify_changes
from bot.subject.revision import Choice, Revision

_RULES = ("prd_paths", "knowledge", "instructions", "fail_on")
ARCHIVE_SHARE = 0.1  # of the deadline; the debate can go on without an archive, but not without time


def base_settings(repository: Repository, base_tip: str, path: str) -> Settings | None:
    """None when the base has no such file."""
    data = repository.file(path, base_tip)
    return None if data is None else parse_settings(data, path)


def revision_of(
    changes: PullChanges,
    pull: Pull,
    settings: Settings,
    mode: Choice = "auto",
    prd_paths: Sequence[str] = (),
    tell: Callable[[str], None] | None = None,
    read_by_another_job: Callable[[str], bool] = lambda _: False,
) -> Revision:
    """`tell` hears of what could not be read, where the debate can go on without it."""

    def handed_over(change: Change) -> list[Change]:
        """A file that comes from another job's folder is new to this one, and no secret from the models."""
        old = change.old_path
        comes_in = old and matches(settings.ignore, old) and not matches(settings.ignore, change.path)
        if not (old and comes_in and read_by_another_job(old)):
            return [change]
        added = replace(change, status="added", old_path=None, hunks=(), unread="unavailable")
        return [Change(old, "removed"), added]

    @cache
    def issues() -> list[Passage]:
        try:
            return closed_issues(changes.repository, pull)
        except GitHubError as error:
            if tell:
                tell(
                    settings.say(
                        "The issues that this pull request closes were not read. {problem}",
                        problem=error.words(settings.say),
                    )
                )
            return []

    for tree in (changes.base, changes.head):
        tree.archive_seconds = settings.deadline_minutes * 60 * ARCHIVE_SHARE
    named = [path for path in prd_paths if path in changes.head.entries]
    files = [one for change in changes.changes for one in handed_over(change)]
    return Revision(
        settings=settings,
        changes=files,
        as_sorted=classify_changes(
            files, settings, changes.base, mode=mode, prd_paths=named, complete=changes.complete
        ),
        base_tree=changes.base,
        head_tree=changes.head,
        sha=pull.sha,
        base=pull.base,
        title=pull.title,
        description=pull.description,
        archive=changes.head.archive,
        renamed=changes.renames,
        blob=lambda path: entry.sha if (entry := changes.head.entries.get(path)) else "",
        branch=pull.head,
        issues=issues,
    )


def foreign_revision(
    repository: Repository,
    number: int,
    own: Settings,
    mode: Choice = "auto",
    its_rules: bool = True,
    tell: Callable[[str], None] | None = None,
) -> Revision:
    """For a run outside the Action. The base may say what is read and what blocks, never who is paid."""
    pull = repository.pull(number)
    branch = repository.branch(pull.base) if pull.open else None
    tip = branch.sha if branch else pull.base_sha
    theirs = base_settings(repository, tip, DEFAULT_PATH) if its_rules else None
    rules = (
        {name: getattr(theirs, name) for name in _RULES if name in theirs.model_fields_set} if theirs else {}
    )
    if theirs:  # ours come last, so that no pattern of theirs takes one back
        rules["ignore"] = (*theirs.ignore, *own.ignore)
    return revision_of(
        PullChanges(repository, pull, tip), pull, own.model_copy(update=rules), mode, tell=tell
    )
