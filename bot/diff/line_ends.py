"""Tells a change of line ends from an edit, so that converted lines do not count as new code."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, takewhile

from bot.diff.compare import CONTEXT, hunks_of, marked_lines
from bot.diff.hunks import VISIBLE_CR
from bot.paths import extension
from bot.record.subject import Change, Hunk, Line

_SHELL_SCRIPTS = (".sh", ".bash", ".zsh", ".ksh")


def without_line_end_edits(change: Change) -> Change:
    """Lines that changed only their end become unchanged, and `line_ends` says how."""
    return _without_final_newline(_without_conversion(change))


def _without_final_newline(change: Change) -> Change:
    """git removes and adds the last line when it gains or loses its end, as when lines are appended."""
    lines = change.hunks[-1].lines if change.hunks else ()
    run = list(takewhile(lambda line: line.kind != " ", reversed(lines)))[::-1]
    old, new = [line for line in run if line.kind == "-"], [line for line in run if line.kind == "+"]
    if not (old and new and min(len(old), len(new)) == 1 and old[0].text == new[0].text):
        return change
    kept = (*lines[: -len(run)], new[0]._replace(kind=" "), *old[1:], *new[1:])
    hunks = (*change.hunks[:-1], replace(change.hunks[-1], lines=kept))
    return replace(change, hunks=hunks, line_ends=change.line_ends or "on the last line")


def _without_conversion(change: Change) -> Change:
    if not any(line.text.endswith("\r") for line in change.lines):
        return change
    converter = _Converter(_is_script(change))
    hunks = tuple(piece for hunk in change.hunks for piece in converter.pieces(hunk))
    if not converter.directions:
        return change
    one_way = len(converter.directions) == 1
    # With no edit left, a few lines still show what kind of file this is.
    return replace(
        change,
        hunks=hunks or (Hunk(tuple(converter.unchanged[:CONTEXT])),),
        line_ends=converter.directions.pop() if one_way else "both ways between LF and CRLF",
    )


def _is_script(change: Change) -> bool:
    start = (line for line in change.hunks[0].lines if line.number == 1)
    return extension(change.path) in _SHELL_SCRIPTS or any(line.text.startswith("#!") for line in start)


class _Converter:
    def __init__(self, is_script: bool) -> None:
        self._must_show_cr = is_script
        self.directions: set[str] = set()
        self.unchanged: list[Line] = []  # the first converted hunk that holds no edit

    def pieces(self, hunk: Hunk) -> list[Hunk]:
        """Returns the hunk's real edits, each with the usual context."""
        lines: list[Line] = []
        for _, run in groupby(hunk.lines, key=lambda line: line.kind == " "):
            lines += self._compared_again(list(run))
        if tuple(lines) == hunk.lines:
            return [hunk]
        pieces = list(hunks_of(lines))
        if not pieces:
            self.unchanged = self.unchanged or lines
        # git's scope holds only where its hunk began.
        return [Hunk(piece.lines, hunk.scope if piece.lines[0] == lines[0] else "") for piece in pieces]

    def _compared_again(self, run: list[Line]) -> Sequence[Line]:
        """Compares a run of lines again without CRs, if that makes a removed line equal an added one."""
        old = [line for line in run if line.kind == "-"]
        new = [line for line in run if line.kind == "+"]
        was = {(_bare(line), _has_cr(line)) for line in old}
        if not any((_bare(line), not _has_cr(line)) in was for line in new):
            return run
        return list(self._paired(old, new))

    def _paired(self, old: Sequence[Line], new: Sequence[Line]) -> Iterator[Line]:
        olds, news = iter(old), iter(new)
        for line in marked_lines([_bare(line) for line in old], [_bare(line) for line in new]):
            if line.kind == " ":
                yield from self._kept(next(olds), next(news))
            else:
                yield next(olds if line.kind == "-" else news)

    def _kept(self, old: Line, new: Line) -> list[Line]:
        if _has_cr(old) != _has_cr(new):
            self.directions.add("from LF to CRLF" if _has_cr(new) else "from CRLF to LF")
            if self._must_show_cr and _has_cr(new) and _bare(new).strip():
                # A CR breaks a script, and a finding can block only by quoting a changed line.
                self._must_show_cr = False
                return [old, new._replace(text=_bare(new) + VISIBLE_CR)]
        return [new._replace(kind=" ")]


def _bare(line: Line) -> str:
    return line.text.rstrip("\r")


def _has_cr(line: Line) -> bool:
    return line.text.endswith("\r")
