"""Where a finding points, and which known defect is there."""

from collections.abc import Iterator, Sequence

from bot.evaluate.cases import Defect, Span
from bot.record.point import Point
from bot.record.subject import Change, Hunk, Line

SLACK = 1  # lines


def on_new_side(hunk: Hunk) -> Iterator[tuple[Line, int]]:
    """Pairs each line with its number after the change. A removed line takes that of the next line left."""
    kept = [line.number for line in hunk.lines if line.kind != "-"] or [1]
    passed = 0
    for line in hunk.lines:
        yield line, kept[min(passed, len(kept) - 1)]
        if line.kind != "-":
            passed += 1


def span_of(point: Point, changes: Sequence[Change]) -> Span:
    """A finding whose quote was not found is taken at its word."""
    place = point.place
    if place is None:
        return Span(point.path, point.line, point.line)
    hunks = (
        hunk for change in changes if place.removed and change.path == place.path for hunk in change.hunks
    )
    moved = [
        number
        for hunk in hunks
        for line, number in on_new_side(hunk)
        if line.kind == "-" and place.line <= line.number <= place.end_line
    ]
    return Span(place.path, min(moved, default=place.line), max(moved, default=place.end_line))


def defect_at(span: Span, defects: Sequence[Defect]) -> set[int]:
    """Returns at most the nearest defect, so that a long quote does not collect them all."""
    near = [
        (distance, abs(place.first - span.first), index)
        for index, defect in enumerate(defects)
        for place in defect.at
        if (distance := span.distance(place)) <= SLACK
    ]
    return {min(near)[2]} if near else set()
