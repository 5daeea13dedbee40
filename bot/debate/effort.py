"""`effort: auto`: three seats read a small change, and the others join as soon as anything is at stake."""

import hashlib
from collections.abc import Sequence

from bot.debate import tally
from bot.debate.context import DebateContext
from bot.debate.critique import to_read
from bot.diff.interdiff import new_lines
from bot.paths import matches
from bot.record.debate import Debate, DebatePlan
from bot.record.panel import QUORUM
from bot.record.point import Point

LINE_CHARS = 200  # a longer line counts as several


def resting_seats(context: DebateContext, plan: DebatePlan) -> tuple[str, ...]:
    """Names the seats that need not read. The diff's digest picks the readers, so they take turns."""
    subject, seats = context.subject, [seat.id for seat in context.active()]
    if len(seats) <= QUORUM or not _is_small(context, plan):
        return ()
    first = int.from_bytes(hashlib.sha256("".join(sorted(subject.digests.values())).encode()).digest())
    readers = {seats[(first + step) % len(seats)] for step in range(QUORUM)}
    return tuple(seat for seat in seats if seat not in readers)


def needs_all_seats(context: DebateContext, record: Debate) -> bool:
    """Tells whether a reader has dropped out, or has called anything major or critical."""
    has_dropped_out = len(context.seats()) < QUORUM
    return not context.cut and (has_dropped_out or _any_is_grave((*record.findings, *record.points)))


def _is_small(context: DebateContext, plan: DebatePlan) -> bool:
    settings, subject = context.settings, context.subject
    if (
        settings.effort != "auto"
        or subject.mode != "review"
        or plan.all_seats
        or _any_is_grave(plan.reopened)
    ):
        return False
    if any(secret.blocks for secret in subject.secrets):
        return False
    files = [file for file in to_read(subject, plan) if plan.only is None or file.path in plan.only]
    if any(matches(settings.critical_paths, path) for one in files for path in one.paths):
        return False
    lines = (line for file in files for line in new_lines(file))
    return sum(1 + len(line.text) // LINE_CHARS for line in lines) <= settings.small_change_lines


def _any_is_grave(points: Sequence[Point]) -> bool:
    return any(
        point.severity != "minor" or point.priority in ("P0", "P1") or tally.stake(point.votes) != "minor"
        for point in points
    )
