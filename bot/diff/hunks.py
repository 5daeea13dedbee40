"""Hunks: read from a patch, and laid over the whole file."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain

from unidiff.errors import UnidiffParseError
from unidiff.patch import PatchSet

from bot.errors import UserError
from bot.record.subject import Hunk, Line
from bot.text import decode

VISIBLE_CR = "␍"
_HEADER = re.compile(r"@@ -\d{1,10}(?:,\d{1,10})? \+\d{1,10}(?:,\d{1,10})? @@")
_BODY_STARTS = ("+", "-", " ", "\\", "", "\r")


def read_hunks(lines: Sequence[str], at: int) -> tuple[tuple[Hunk, ...], int]:
    """Returns the hunks that start at `lines[at]`, and the index of the line after them."""
    hunks = []
    while at < len(lines) and lines[at].startswith("@@"):
        hunk, at = _read_hunk(lines, at)
        hunks.append(hunk)
        while at < len(lines) and (lines[at].startswith("\\") or not lines[at].strip()):
            at += 1
    # unidiff drops lines beyond a hunk's count without a word.
    if hunks and at < len(lines) and lines[at][0] in "+- " and not _follows_hunks(lines, at):
        raise UserError("line {line} lies beyond the length that its hunk declares", line=at + 1)
    return tuple(hunks), at


def starts_file(lines: Sequence[str], at: int) -> bool:
    return lines[at].startswith("--- ") and at + 1 < len(lines) and lines[at + 1].startswith("+++ ")


def _follows_hunks(lines: Sequence[str], at: int) -> bool:
    """Tells whether a line starts the next file's header, or a mail's signature."""
    following = lines[at + 1] if at + 1 < len(lines) else ""
    return starts_file(lines, at) or (lines[at].rstrip() == "--" and following[:1] not in ("+", "-", " "))


def _read_hunk(lines: Sequence[str], at: int) -> tuple[Hunk, int]:
    if not _HEADER.match(lines[at]):
        raise UserError("line {line} is not a hunk header such as @@ -1,4 +1,5 @@", line=at + 1)
    end = at + 1
    while end < len(lines) and lines[end][:1] in _BODY_STARTS:
        end += 1
    # unidiff misreads some paths, so it gets one hunk at a time under a made-up header.
    source = chain(("--- a\n", "+++ b\n"), (lines[index] + "\n" for index in range(at, end)))
    try:
        parsed = PatchSet(source)[0][0]
    except UnidiffParseError:
        raise UserError(
            "the hunk at line {line} is cut short, or is not as long as it declares", line=at + 1
        ) from None
    body = tuple(
        Line(line.line_type, number, line.value.removesuffix("\n"))
        for line in parsed
        if (number := line.source_line_no if line.is_removed else line.target_line_no) is not None
    )
    if all(line.kind == " " for line in body):
        raise UserError("the hunk at line {line} marks no line as changed, as with --word-diff", line=at + 1)
    return Hunk(body, parsed.section_header.strip()), at + 1 + len(parsed)


def lines_of(text: str) -> list[str]:
    """Splits as git does: a form feed or a lone CR ends no line."""
    lines = text.split("\n")
    return lines if lines[-1] else lines[:-1]


def tidy(text: str) -> str:
    """Drops a line's BOM and line end. A CR inside it is made visible, so that it forges no line."""
    return text.rstrip("\r").removeprefix("\ufeff").replace("\r", VISIBLE_CR)


def file_lines(data: bytes) -> list[str]:
    return [tidy(line) for line in lines_of(decode(data))]


def size_of(hunks: Iterable[Hunk]) -> int:
    return sum(len(line.text) + 1 for hunk in hunks for line in hunk.lines)


def whole_file(hunks: Sequence[Hunk], lines: Sequence[str], wildcard: str = "") -> list[Line] | None:
    """Every line of the changed file, removed ones too; None if `lines` is neither side of the hunks.

    A hunk's line that holds `wildcard` agrees with anything.
    """
    after = _laid_over(hunks, lines, "+", wildcard)
    return _laid_over(hunks, lines, "-", wildcard) if after is None else after


def _laid_over(hunks: Sequence[Hunk], lines: Sequence[str], side: str, wildcard: str) -> list[Line] | None:
    whole: list[Line] = []
    at = growth = checked = 0

    def copy_until(end: int) -> None:
        shift = 1 if side == "+" else 1 + growth
        whole.extend(Line(" ", index + shift, lines[index]) for index in range(at, end))

    for hunk in (hunk for hunk in hunks if hunk.lines):
        first = hunk.lines[0]
        start = first.number - 1 + (growth if first.kind == "-" else 0) - (growth if side == "-" else 0)
        if not at <= start <= len(lines):
            return None
        copy_until(start)
        at = start
        for line in hunk.lines:
            if line.kind in (" ", side):
                if at == len(lines) or not _alike(line.text, lines[at], wildcard):
                    return None
                at += 1
                checked += 1
            growth += (line.kind == "+") - (line.kind == "-")
        whole.extend(hunk.lines)
    copy_until(len(lines))
    return whole if checked or not hunks or not lines else None


def _alike(shown: str, actual: str, wildcard: str) -> bool:
    if shown == actual or tidy(shown).removesuffix(VISIBLE_CR).rstrip() == actual.rstrip():
        return True
    return bool(wildcard) and (wildcard in shown or wildcard in actual)
