"""One masked file, with any changes marked in place."""

from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from bot.diff.listing import number_width
from bot.record.subject import Hunk, Line


class Span(NamedTuple):
    path: str
    start: int  # indexes into `SourceFile.lines`
    end: int
    reason: str = ""  # for the heading


class SourceFile:
    def __init__(self, path: str, text: str) -> None:
        """`text` is the new side. A removed line is an empty one in it, so that indexes fit `lines`."""
        self.path, self.text = path, text
        self.whole = True
        self.gaps: Collection[int] = ()  # the indexes that lines are missing before

    @classmethod
    def of_hunks(cls, path: str, hunks: Sequence[Hunk], whole: bool) -> "SourceFile":
        lines = [line for hunk in hunks for line in hunk.lines]
        file = cls(path, "".join("\n" if line.kind == "-" else line.text + "\n" for line in lines))
        file.lines, file.whole = lines, whole
        file.gaps = set(accumulate(len(hunk.lines) for hunk in hunks[:-1]))
        return file

    @cached_property
    def texts(self) -> list[str]:
        return self.text.split("\n")[:-1]

    @cached_property
    def lines(self) -> Sequence[Line]:
        return [Line(" ", number, text) for number, text in enumerate(self.texts, 1)]

    def line(self, index: int) -> Line:
        """Spares building every line of a file that is shown only in part."""
        return self.lines[index] if "lines" in vars(self) else Line(" ", index + 1, self.texts[index])

    @cached_property
    def number_width(self) -> int:
        return number_width([self.line(len(self.texts) - 1)] if self.texts else [])

    def hunks(self) -> tuple[Hunk, ...]:
        starts = sorted({0, *self.gaps})
        ends = [*starts[1:], len(self.lines)]
        return tuple(Hunk(tuple(self.lines[start:end])) for start, end in zip(starts, ends, strict=True))

    def before(self) -> "SourceFile":
        """Returns the file as it was before the change, with the line numbers that it had."""
        hunks, growth = [], 0
        for hunk in self.hunks():
            old = []
            for line in hunk.lines:
                if line.kind != "+":
                    old.append(Line(" ", line.number - (growth if line.kind == " " else 0), line.text))
                growth += (line.kind == "+") - (line.kind == "-")
            hunks.append(Hunk(tuple(old)))
        return SourceFile.of_hunks(self.path, hunks, self.whole)
