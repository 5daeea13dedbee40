"""The code that a look-up may show: the change laid over the head, filtered and masked."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

from bot.code import syntax
from bot.code.repository import RepositoryFiles, worth_searching
from bot.code.source import SourceFile
from bot.diff.hunks import file_lines, whole_file
from bot.diff.notebook import is_notebook, whole_cells
from bot.i18n import phrase
from bot.record.subject import Change, Hunk, Line, Subject
from bot.secrets.detect import ANY_MASK, MASK
from bot.secrets.masking import masked, masked_text
from bot.settings import Settings

_OPEN_FILES = 100
_MISMATCH = phrase(
    "Some files at hand differ from the diff, so of those the seats saw only the changed lines."
)


class Codebase:
    def __init__(self, subject: Subject, settings: Settings, repository: RepositoryFiles) -> None:
        self._subject, self._settings, self.repository = subject, settings, repository
        self.debated = {change.path: change for change in subject.files}
        self.changes = {**repository.changes, **self.debated}
        self._changed: dict[str, SourceFile | None] = {}
        self._unchanged = lru_cache(_OPEN_FILES)(self._read_unchanged)
        self._masked: dict[str, bytes] = {}
        self._definitions: dict[str, Sequence[syntax.Definition]] = {}
        self._caveats: dict[str, None] = {}

    def open(self, path: str) -> SourceFile | None:
        """Returns the whole file if it fits the diff, else its hunks, and None if no model may see it.

        The subject's own hunks are always given, since every seat has seen them.
        """
        if path not in self.changes:
            return self._unchanged(path)
        if path not in self._changed:
            read = self._read_debated if path in self.debated else self._read_set_aside
            self._changed[path] = self._read_cells(path) or read(self.changes[path])
        return self._changed[path]

    def open_before(self, path: str) -> SourceFile | None:
        """Returns the file at the merge base. Undoing the change gives that even if the base has moved on."""
        change, file = self.changes.get(path), self.open(path)
        if change and not change.hunks and (change.unread or change.status == "removed"):
            data = self.repository.read_base(change.old_path or path)
            return None if data is None else SourceFile(path, _masked_text(change.old_path or path, data))
        return file.before() if change and file else file

    def definitions(self, file: SourceFile) -> Sequence[syntax.Definition]:
        if file.path not in self._definitions:
            self._definitions[file.path] = syntax.definitions(file.path, file.text, file.whole)
        return self._definitions[file.path]

    def caveat(self) -> str | None:
        return " ".join(map(self._settings.say, self.repository.caveats | self._caveats)) or None

    @cached_property
    def searched(self) -> Mapping[str, bytes]:
        """Holds unmasked texts, which only tell which files to open. Each must still pass `allows`."""
        files = dict(self.repository.searched)
        for path, change in self.changes.items():
            if change.hunks and worth_searching(path):
                changed = "".join(f"{line.text}\n" for line in change.lines)
                files[path] = files.get(path, b"") + b"\n" + changed.encode(errors="replace")
        return files

    def _read_unchanged(self, path: str) -> SourceFile | None:
        if cells := self._read_cells(path):
            return cells
        data = self.repository.read(path)
        if data is None:
            return None
        if path not in self._masked:
            safe = _masked_text(path, data).encode(errors="replace")
            self._masked[path] = data if safe == data else safe  # one copy in memory, not two
        return SourceFile(path, self._masked[path].decode(errors="replace"))

    def _read_cells(self, path: str) -> SourceFile | None:
        if not (is_notebook(path) and self.repository.allows(path)):
            return None
        change = self.repository.changes.get(path) or Change(path, "modified")
        cells = whole_cells(change, self.repository.read(path))
        if cells is None:
            return None
        return SourceFile.of_hunks(path, masked(cells, self._settings)[0].hunks, whole=True)

    def _read_debated(self, change: Change) -> SourceFile:
        if change.status in ("added", "removed") or self._subject.mode == "prd":
            whole = all(each.path != change.path for each in self._subject.not_read)
            return SourceFile.of_hunks(change.path, change.hunks, whole)
        # A line that is all secret is a key file's, whose other lines masking might not know.
        holds_key = any(line.text == MASK for line in change.lines)
        data = None if holds_key else self.repository.read(change.path)
        if data is not None:
            lines = whole_file(change.hunks, file_lines(data), ANY_MASK)
            if lines is not None:
                return SourceFile.of_hunks(change.path, [self._masked_around(change, lines)], whole=True)
            self._caveats[_MISMATCH] = None
        return SourceFile.of_hunks(change.path, change.hunks, whole=False)

    def _masked_around(self, change: Change, lines: Sequence[Line]) -> Hunk:
        """Masks the whole file, and keeps the subject's own lines as the seats have seen them."""
        shown = {line[:2]: line for line in change.lines}
        # A mask could hide the very sign by which the lines around it are known as secret.
        raw = {line[:2]: line for line in self.repository.changes.get(change.path, change).lines}
        whole = Hunk(tuple(raw.get(line[:2], line) for line in lines))
        safe = masked(replace(change, hunks=(whole,)), self._settings)[0].hunks[0].lines
        return Hunk(tuple(shown.get(line[:2], line) for line in safe))

    def _read_set_aside(self, change: Change) -> SourceFile | None:
        """Reads a changed file that this subject does not hold, such as a lock file, or code beside a PRD."""
        if not self.repository.allows(change.path):
            return None
        whole = change.status in ("added", "removed") and bool(change.hunks)
        data = None if whole else self.repository.read(change.path)
        lines: Sequence[Line] | None = None if data is None else whole_file(change.hunks, file_lines(data))
        if lines is not None:
            change, whole = replace(change, hunks=(Hunk(tuple(lines)),)), True
        if not change.hunks:
            return None
        return SourceFile.of_hunks(change.path, masked(change, self._settings)[0].hunks, whole)


def _masked_text(path: str, data: bytes) -> str:
    """Masks a file's text, and ends every line of it in a line feed."""
    if b"\r" not in data and data.endswith(b"\n"):
        return masked_text(path, data.decode(errors="replace"))
    return masked_text(path, "".join(line + "\n" for line in file_lines(data)))
