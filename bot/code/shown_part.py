"""The changed files of one part of the subject, and which of their lines the part holds."""

import re
from collections.abc import Collection, Iterator, Sequence

from bot.code.codebase import Codebase
from bot.code.nearness import Nearness
from bot.code.selection import MAX_LINE_CHARS
from bot.code.source import SourceFile, Span
from bot.diff.listing import numbered
from bot.record.subject import Line

MAX_FILES = 40
_NUMBER = re.compile(r"^ *(\d{1,10})\b", re.MULTILINE)


class ShownPart:
    def __init__(self, codebase: Codebase, paths: Sequence[str], text: str) -> None:
        self._codebase = codebase
        self._rows = {row.strip() for row in text.split("\n")}
        self._numbers = set(map(int, _NUMBER.findall(text)))
        self.nearness = Nearness(paths)
        debated = self.nearness.nearest_first(set(paths).intersection(codebase.debated))
        self.files = list(filter(None, map(codebase.open, debated[:MAX_FILES])))
        self._shown = {file.path: self._find_shown(file) for file in self.files}
        self._changed = {
            file.path: sorted(at for at in self._shown[file.path] if file.line(at).kind != " ")
            for file in self.files
        }

    def shown(self, path: str) -> Collection[int]:
        return self._shown.get(path, ())

    def changed(self, path: str) -> Sequence[int]:
        """Returns the indexes of the part's added and removed lines."""
        return self._changed.get(path, ())

    def beyond(self, span: Span) -> Iterator[Span]:
        """Yields the stretches of a span that the part does not hold."""
        shown, start = self.shown(span.path), span.start
        for at in range(span.start, span.end + 1):
            if at == span.end or at in shown:
                if start < at:
                    yield span._replace(start=start, end=at)
                start = at + 1

    def _find_shown(self, file: SourceFile) -> set[int]:
        """Finds the lines of a file that this part holds. A large file may be spread over several parts."""
        shown: set[Line] = set()
        for hunk in self._codebase.debated[file.path].hunks:
            possible = (line for line in hunk.lines if line.kind == "-" or line.number in self._numbers)
            held = list(filter(self._holds, possible))
            # A removed line has no number, so its text alone may be another hunk's.
            if any(line.kind != "-" for line in held) or all(line.kind == "-" for line in hunk.lines):
                shown.update(held)
        numbers = {line.number for line in shown}
        return {at for at, line in enumerate(file.lines) if line.number in numbers and line in shown}

    def _holds(self, line: Line) -> bool:
        """Tells whether the part shows a line. A very long one counts, as it may have been cut in pieces."""
        return len(line.text) > MAX_LINE_CHARS or numbered(line).strip() in self._rows
