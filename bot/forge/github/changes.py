"""The whole diff of a pull request, past the limits of GitHub's list of files."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, Literal

from bot.diff.parse import diff_blobs, parse_patch
from bot.errors import ExplainedError, UserError
from bot.forge.github.repository import Pull, Repository
from bot.forge.github.trees import CommitTree
from bot.record.subject import Change, Hunk

_STATUSES: dict[str, Literal["added", "modified", "removed", "renamed"]] = {
    "added": "added",
    "copied": "added",
    "removed": "removed",
    "renamed": "renamed",
}


class MovedError(ExplainedError):
    def __init__(self) -> None:
        super().__init__("The pull request changed while it was being read or debated. Run this again.")


class PullChanges:
    def __init__(self, repository: Repository, pull: Pull, base_tip: str) -> None:
        self.repository, self._pull, self._base_tip = repository, pull, base_tip
        files = repository.files(pull)
        self._paths = [file["filename"] for file in files]
        self._paths += [file["previous_filename"] for file in files if file["status"] == "renamed"]
        self.base = CommitTree(repository, base_tip, self._paths)
        self.head = CommitTree(repository, pull.sha, self._paths)
        with repository.api.ahead(lambda: self.head.entries):
            # The list takes no commit, so only a second look shows that it was this head's.
            now = repository.pull(pull.number)
            if (now.sha, now.base) != (pull.sha, pull.base):
                raise MovedError
            if not self._fits_the_head(files):  # a push there and back, between the two looks
                raise MovedError
        self.changes = [self._change(file) for file in files]
        if len(files) < now.changed_files:
            self.changes += self._unlisted(now.changed_files - len(files))

    def complete(self, changes: Sequence[Change]) -> list[Change]:
        """Compares the blobs of files that came with no patch."""
        if self._merge_base is None:
            return list(changes)
        old_entries = self._merge_base.entries

        def same(change: Change) -> bool:
            old = old_entries.get(change.old_path or change.path)
            return change.status in ("modified", "renamed") and old is not None and old.sha == change.blob

        def new_mode(change: Change) -> str:
            """With the same text, only a mode that changed is left to read."""
            mode = change.mode or "100644"
            return "" if mode == old_entries[change.old_path or change.path].mode else mode

        differing = [change for change in changes if not same(change)]
        old = self._merge_base.read(
            [c.old_path or c.path for c in differing if c.status != "added"], links=True
        )
        new = self.head.read([c.path for c in differing if c.status != "removed"], links=True)
        return [
            replace(c, unread=None, mode=new_mode(c))
            if same(c)
            else diff_blobs(c, old.get(c.old_path or c.path), new.get(c.path))
            for c in changes
        ]

    def renames(self, since: str) -> Mapping[str, str]:
        compared = self.repository.compare(since, self._pull.sha) if since else None
        files = compared.get("files", ()) if compared else ()
        return {file["previous_filename"]: file["filename"] for file in files if file["status"] == "renamed"}

    def blob(self, path: str) -> str:
        return entry.sha if (entry := self.head.entries.get(path)) else ""

    @cached_property
    def _merge_base(self) -> CommitTree | None:
        # Once merged, the head is part of the base's tip, and only the recorded base shows the change.
        base = self._base_tip if self._pull.open else self._pull.base_sha
        compared = self.repository.compare(base, self._pull.sha)
        sha = compared and compared["merge_base_commit"]["sha"]
        if sha == self._base_tip:
            return self.base
        if not sha:
            return None
        tree = CommitTree(self.repository, sha, self._paths)
        tree.archive_seconds = self.base.archive_seconds
        return tree

    def _fits_the_head(self, files: Sequence[Any]) -> bool:
        present = {file["filename"] for file in files if file["status"] != "removed"}

        def fits(file: Any) -> bool:
            path = file["filename"]
            entry = self.head.entries.get(path)
            if file["status"] == "removed":  # a change of type may be listed as a removal and an addition
                return entry is None or path in present
            if entry is None:  # a name that is not UTF-8 may be spelt in two ways
                return not (self.head.whole and path.isascii())
            return file.get("sha") in (None, entry.sha)

        return all(map(fits, files))

    def _change(self, file: Any) -> Change:
        path, status = file["filename"], _STATUSES.get(file["status"], "modified")
        entry = None if status == "removed" else self.head.entries.get(path)
        hunks = _hunks(file) if file["status"] != "copied" else ()
        return Change(
            path,
            status,
            hunks,
            old_path=file.get("previous_filename") if status == "renamed" else None,
            mode=entry.mode if entry and entry.mode != "100644" else "",
            blob=entry.sha if entry else file.get("sha") or "",
            unread=None if hunks else "unavailable",
        )

    def _unlisted(self, missing: int) -> list[Change]:
        """The list ends at 3,000 files; the two trees show the rest."""
        old, new = self._merge_base.entries if self._merge_base else None, self.head.entries
        if old is None or not (self.head.whole and self._merge_base and self._merge_base.whole):
            return [Change(f"(+{missing})", "modified", blob=self._pull.sha, unread="unavailable")]
        return [
            Change(
                path,
                "added" if path not in old else "modified" if path in new else "removed",
                mode=new[path].mode if path in new and new[path].mode != "100644" else "",
                blob=new[path].sha if path in new else "",
                unread="unavailable",
            )
            for path in sorted((old.keys() | new.keys()).difference(self._paths))
            if old.get(path) != new.get(path)
        ]


def _hunks(file: Any) -> tuple[Hunk, ...]:
    """None at all for a patch that is absent, damaged or cut short."""
    try:
        hunks = parse_patch(file.get("patch") or "")
    except UserError:
        return ()
    changed = sum(line.kind != " " for hunk in hunks for line in hunk.lines)
    return hunks if changed >= file["additions"] + file["deletions"] else ()
