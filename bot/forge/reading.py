"""Turns the code of a pull request, from any forge, into a revision to debate."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from typing import Protocol

from bot.forge.model import Pull
from bot.paths import matches
from bot.record.subject import Change, Tree
from bot.settings import Settings
from bot.subject.classify import classify_changes
from bot.subject.intent import Issues
from bot.subject.revision import Choice, FileAsRead, Revision
from bot.subject.shards import named_by


class PullCode(Protocol):
    """The files of a pull request at one head, and what it changes since its merge base."""

    @property
    def changes(self) -> Sequence[Change]: ...

    @property
    def base(self) -> Tree:
        """The files at the tip of the base branch, which may have moved on from the merge base."""
        ...

    @property
    def head(self) -> Tree: ...

    @property
    def merge_base(self) -> str: ...

    def renames(self, since: str) -> Mapping[str, str]:
        """Maps old names to new ones between that commit and the head. It is empty if the commit is gone."""
        ...

    def at(self, commit: str) -> "PullCode | None":
        """Reads an earlier head against the same merge base. Returns None if that commit is gone."""
        ...

    def blob(self, path: str) -> str:
        """Returns the git id of a file at the head, or an empty string if there is no such file."""
        ...


def revision_of(
    code: PullCode,
    pull: Pull,
    settings: Settings,
    mode: Choice = "auto",
    prd_paths: Sequence[str] = (),
    *,
    issues: Issues | None = None,
    read_by_another_job: Callable[[str], bool] = lambda _: False,
) -> Revision:
    """Builds the revision. `issues` is called only when there is code to judge against them."""

    def as_this_job_sees(change: Change) -> list[Change]:
        """A file that comes from another job's folder is new to this one, and no secret from the models."""
        old = change.old_path
        comes_in = old and matches(settings.ignore, old) and not matches(settings.ignore, change.path)
        if not (old and comes_in and read_by_another_job(old)):
            return [change]
        added = replace(change, status="added", old_path=None, hunks=(), unread="unavailable")
        return [Change(old, "removed"), added]

    def earlier(commit: str, paths: Collection[str]) -> Mapping[str, FileAsRead]:
        then = code.at(commit)
        return revision_of(then, pull, settings, mode, prd_paths).as_read(paths) if then else {}

    named = [shard for path in prd_paths for shard in named_by(path, code.head, settings)]
    changes = [one for change in code.changes for one in as_this_job_sees(change)]
    return Revision(
        settings=settings,
        changes=changes,
        as_sorted=classify_changes(changes, settings, code.base, code.head, mode=mode, prd_paths=named),
        base_tree=code.base,
        head_tree=code.head,
        sha=pull.sha,
        base=pull.base,
        title=pull.title,
        description=pull.description,
        renamed=code.renames,
        blob=code.blob,
        branch=pull.head,
        issues=issues,
        merge_base=code.merge_base,
        earlier=earlier,
    )
