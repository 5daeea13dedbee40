"""Compares two texts where git cannot: UTF-16, a notebook's cells, or a file that git does not track."""

import hashlib
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from bot.diff.hunks import lines_of
from bot.record.subject import Change, Hunk, Line
from bot.text import decode, is_wide

CONTEXT = 3
_SMALL = 2500  # pairs of lines; difflib is quadratic, so it gets only gaps this small
_MAX_DEPTH = 6


def diff_blobs(change: Change, old: bytes | None, new: bytes | None) -> Change:
    """Gives a change the hunks between two texts. None is a side that does not exist or could not be had."""
    old = b"" if change.status == "added" else old
    new = b"" if change.status == "removed" else new
    if new is not None and change.status != "removed" and not change.blob:
        change = replace(change, blob=blob_id(new))
    if old is None or new is None:
        return replace(change, hunks=(), unread="unavailable")
    if old == new:
        return replace(change, hunks=(), unread=None)
    if is_binary(old if change.status == "removed" else new):
        return replace(change, hunks=(), unread="binary")
    lines = marked_lines([] if is_binary(old) else lines_of(decode(old)), lines_of(decode(new)))
    return replace(change, hunks=tuple(hunks_of(lines)), unread=None)


def is_binary(data: bytes) -> bool:
    if not is_wide(data):
        return b"\0" in data
    # A script behind a UTF-16 BOM still runs, but would be shown as meaningless characters.
    return "\0" in decode(data) or re.search(rb"[a-z]{2}[ (=./][ -~]{12}|[ -~]{80}", data) is not None


def blob_id(data: bytes) -> str:
    return hashlib.sha1(b"blob %d\0" % len(data) + data, usedforsecurity=False).hexdigest()


def marked_lines(old: list[str], new: list[str]) -> list[Line]:
    """Returns every line of both sides, marked as removed, added or kept."""
    lines: list[Line] = []
    i = j = 0
    for next_i, next_j in [*_common(old, new, 0, 0, _MAX_DEPTH), (len(old), len(new))]:
        lines.extend(Line("-", index + 1, old[index]) for index in range(i, next_i))
        lines.extend(Line("+", index + 1, new[index]) for index in range(j, next_j))
        if next_j < len(new):
            lines.append(Line(" ", next_j + 1, new[next_j]))
        i, j = next_i + 1, next_j + 1
    return lines


def _common(old: list[str], new: list[str], i: int, j: int, depth: int) -> Iterator[tuple[int, int]]:
    """Patience diff: the indexes, counted from `i` and `j`, of the lines that both sides keep."""
    head = tail = 0
    shorter = min(len(old), len(new))
    while head < shorter and old[head] == new[head]:
        head += 1
    while tail < shorter - head and old[-1 - tail] == new[-1 - tail]:
        tail += 1
    yield from ((i + step, j + step) for step in range(head))
    yield from _between(old[head : len(old) - tail], new[head : len(new) - tail], i + head, j + head, depth)
    yield from ((i + len(old) - step, j + len(new) - step) for step in range(tail, 0, -1))


def _between(old: list[str], new: list[str], i: int, j: int, depth: int) -> Iterator[tuple[int, int]]:
    if not old or not new:
        return
    if len(old) * len(new) <= _SMALL:
        for a, b, size in SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks():
            yield from ((i + a + step, j + b + step) for step in range(size))
    elif depth and (anchors := _anchors(old, new)):
        a = b = 0
        for next_a, next_b in anchors:
            if a < next_a and b < next_b:
                yield from _common(old[a:next_a], new[b:next_b], i + a, j + b, depth - 1)
            yield i + next_a, j + next_b
            a, b = next_a + 1, next_b + 1
        yield from _common(old[a:], new[b:], i + a, j + b, depth - 1)


def _anchors(old: list[str], new: list[str]) -> list[tuple[int, int]]:
    """Finds the longest run, in order, of lines that occur once on each side."""
    in_old, in_new = Counter(old), Counter(new)
    place = {line: index for index, line in enumerate(old) if in_old[line] == 1 == in_new[line]}
    ends: list[int] = []
    earlier: dict[int, tuple[int, int]] = {}  # old index: (new index, the old index before it in the run)
    for index, line in enumerate(new):
        if line in place:
            length = bisect_left(ends, place[line])
            earlier[place[line]] = (index, ends[length - 1] if length else -1)
            ends[length : length + 1] = [place[line]]
    run = []
    at = ends[-1] if ends else -1
    while at >= 0:
        run.append((at, earlier[at][0]))
        at = earlier[at][1]
    return run[::-1]


def hunks_of(lines: Sequence[Line]) -> Iterator[Hunk]:
    """Cuts marked lines into hunks, which hold the changed lines and their context."""
    start = end = 0
    for index in (index for index, line in enumerate(lines) if line.kind != " "):
        if not end or index - CONTEXT > end:
            if end:
                yield Hunk(tuple(lines[start:end]))
            start = max(index - CONTEXT, 0)
        end = index + CONTEXT + 1
    if end:
        yield Hunk(tuple(lines[start:end]))
