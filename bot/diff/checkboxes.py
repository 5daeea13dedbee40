"""Tells a ticked checkbox from an edit, since a tick records progress and changes no requirement."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from bot.diff.compare import hunks_of, marked_lines
from bot.record.subject import Change, Hunk, Line

# Only in a list: a tick in a table is more often a requirement, such as who may do what.
_TICKED = re.compile(r"^([ \t>]*(?:[-+]|\*+|\d+[.)])[ \t]+)\[[xX*]\](?!\S)", re.MULTILINE)


def unticked(text: str) -> str:
    return _TICKED.sub(r"\1[ ]", text)


def without_ticks(change: Change) -> Change:
    """Returns the change as it would be if no box were ticked on either side."""
    if change.unread:
        return change
    hunks = tuple(piece for hunk in change.hunks for piece in _real_edits(hunk))
    return replace(change, hunks=hunks, blob="")


def _real_edits(hunk: Hunk) -> Sequence[Hunk]:
    lines: list[Line] = []
    for is_context, group in groupby(hunk.lines, key=lambda line: line.kind == " "):
        run = list(group)
        plain = [line._replace(text=unticked(line.text)) for line in run]
        lines += plain if is_context or plain == run else _compared_again(plain)
    # A hunk in which no line was only ticked keeps the bounds that git gave it.
    return [Hunk(tuple(lines))] if len(lines) == len(hunk.lines) else list(hunks_of(lines))


def _compared_again(run: Sequence[Line]) -> list[Line]:
    """Returns the run with equal lines paired. Their numbers count from its start."""
    old, new = ([line.text for line in run if line.kind == kind] for kind in "-+")
    return marked_lines(old, new)
