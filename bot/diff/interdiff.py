"""Compares two diffs of one file against the same base, to find what a push changed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from bot.diff.compare import marked_lines
from bot.diff.notebook import is_notebook
from bot.record.subject import Change, Edit, Hunk, Line

REACH = 8  # lines on each side of what the push changed. The first look adds the rest of the function.
PUSHED = "since the last debate: + is new, and - has left the change"
STANDS = "the change, as it stands there now"


def edits_of(change: Change) -> tuple[Edit, ...]:
    return tuple(edit for edit, _ in _placed(change))


def narrowed(change: Change, earlier: Sequence[Edit]) -> Change:
    """Keeps what has changed since the earlier diff, with the lines around it.

    It returns the whole diff where less would hide something, or would save nothing.
    """
    if is_notebook(change.path) or change.note or change.line_ends or change.old_mode:
        return change
    placed = list(_placed(change))
    lines = change.lines
    pushed: list[Line] = []
    spots: set[int] = set()
    last = -1  # the index in `placed` of the latest edit that the comparison has passed
    for step in marked_lines(list(map(repr, earlier)), [repr(edit) for edit, _ in placed]):
        if step.kind != "-":
            last = step.number - 1
        if step.kind == "+":
            spots.add(placed[last][1])
            pushed.append(lines[placed[last][1]])
        elif step.kind == "-":
            gone = earlier[step.number - 1]
            beside = [at for edit, at in placed[max(last, 0) : last + 2] if edit.base_line == gone.base_line]
            if gone.kind == "-" or not beside:  # the base's own lines are back, and no hunk need show them
                return change
            spots.update(beside)
            pushed.append(Line("-", 0, gone.text))
    kept = {at + step for at in spots for step in range(-REACH, REACH + 1)}
    if not pushed or len(pushed) + len(kept) >= len(lines):
        return change
    return replace(change, hunks=(Hunk(tuple(pushed), PUSHED), *_windows(change, kept)))


def new_lines(change: Change) -> list[Line]:
    """Lists the changed lines that the seats have yet to read, of a whole diff or of a narrowed one."""
    hunks = [hunk for hunk in change.hunks[:1] if hunk.scope == PUSHED] or change.hunks
    return [line for hunk in hunks for line in hunk.lines if line.kind != " "]


def _placed(change: Change) -> Iterator[tuple[Edit, int]]:
    """Gives each added or removed line with its index in the diff. No push moves its place in the base."""
    grown = 0
    for at, line in enumerate(change.lines):
        if line.kind == "+":
            yield Edit("+", line.number - grown, line.text), at
            grown += 1
        elif line.kind == "-":
            yield Edit("-", line.number, line.text), at
            grown -= 1


def _windows(change: Change, kept: set[int]) -> Iterator[Hunk]:
    start = 0
    for hunk in change.hunks:
        for is_kept, run in groupby(enumerate(hunk.lines, start), key=lambda pair: pair[0] in kept):
            if is_kept:
                yield Hunk(tuple(line for _, line in run), STANDS)
        start += len(hunk.lines)
