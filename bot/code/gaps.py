"""What a look-up did not look at. An answer says so, or a seat would take its silence for proof."""

from functools import cached_property

from bot.code.codebase import Codebase
from bot.code.nearness import Nearness
from bot.code.repository import worth_searching
from bot.diff.listing import one_line
from bot.paths import extension, listed
from bot.text import clip

_HIDDEN = "Some files are private, ignored or unlisted, and no look-up covers them."


class Gaps:
    def __init__(self, codebase: Codebase, nearness: Nearness) -> None:
        self._codebase, self._repository, self._nearness = codebase, codebase.repository, nearness

    @cached_property
    def in_names(self) -> list[str]:
        """Says what an answer about paths leaves out. It names no file, and depends on no request."""
        return [_HIDDEN] if self._repository.hides_files else []

    @cached_property
    def in_texts(self) -> list[str]:
        """Says which files an answer about text has not searched."""
        paths = [path for path in self._repository.paths if self._is_unsearched(path)]
        if not paths:
            return self.in_names
        named = ", ".join(clip(one_line(path), 60) for path in self._nearness.nearest_first(paths)[:3])
        count = "1 file" if len(paths) == 1 else f"{len(paths)} files"
        return [
            f"Not searched: {count}, very large, built, linked or no plain text, such as {named}.",
            *self.in_names,
        ]

    def _is_unsearched(self, path: str) -> bool:
        codebase = self._codebase
        if extension(path) in listed("binary"):
            return False
        change = codebase.changes.get(path)
        if change and change.status == "removed":
            return False
        if change and change.hunks and worth_searching(path):
            file = codebase.open(path)
            is_at_hand = change.status == "added" or path in self._repository.searched
            covered = is_at_hand and file is not None and file.whole
        else:
            covered = path in self._repository.searched
        return not covered and self._repository.allows(path)
