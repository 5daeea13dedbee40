"""A status belongs to a commit, which may be the head of several pull requests. It shows the worst."""

from collections.abc import Iterable, Sequence

from bot.gate.history import Posted
from bot.gate.verdict import GateStatus

WORST_FIRST: tuple[GateStatus, ...] = ("failure", "error", "pending", "success")


def latest_by_pull(history: Sequence[Posted]) -> dict[int, Posted]:
    """Finds each pull request's last verdict on the commit. `history` has the newest first."""
    return {posted.pull: posted for posted in reversed(history) if posted.pull}


def worst(verdicts: Iterable[Posted]) -> Posted:
    """Picks the worst verdict. One that waits for its first debate counts only where there is no other."""
    return min(verdicts, key=lambda one: (one.marks.undebated, WORST_FIRST.index(one.status), one.pull))
