"""Votes into camps, outcomes and priorities."""

from collections.abc import Callable, Collection, Mapping

from bot.record.debate import Camp, Side
from bot.record.panel import QUORUM
from bot.record.point import GRAVITY, Exemption, Outcome, Point, Priority, Tally, Vote
from bot.replies import Severity

Votes = Mapping[str, Vote]


def count(votes: Votes, *positions: str) -> int:
    return sum(vote.position in positions for vote in votes.values())


def majority(votes: Votes, *positions: str) -> bool:
    """More than half of the seats that voted, the unsure included."""
    return 2 * count(votes, *positions) > len(votes)


def among(votes: Votes, seats: Collection[str]) -> dict[str, Vote]:
    return {seat: vote for seat, vote in votes.items() if seat in seats}


def gravity(point: Point) -> tuple[int, int, int, int, int]:
    """Sorts the gravest first."""
    critical, major, minor = (-count(point.votes, severity) for severity in GRAVITY)
    return critical, major, minor, GRAVITY[point.severity], point.number


def stake(votes: Votes) -> Severity:
    """The gravest severity that a seat confirms."""
    return next((severity for severity in GRAVITY if count(votes, severity)), "minor")


def camps(votes: Votes) -> tuple[Camp, ...]:
    """Two camps, or none when the votes are not split."""

    def camp(side: Side, member: Callable[[Vote], bool]) -> Camp:
        seats = [seat for seat, vote in votes.items() if member(vote)]
        position = max((votes[seat].reason for seat in seats), key=len, default="")
        return Camp(side=side, seats=tuple(seats), position=position)

    for pair in (
        (camp("confirm", lambda v: v.stance == "confirm"), camp("reject", lambda v: v.stance == "reject")),
        (camp("critical", lambda v: v.critical), camp("lesser", lambda v: v.position in ("major", "minor"))),
    ):
        if all(side.seats for side in pair):
            return pair
    # Seats that could not tell may yet look, and a grave point should not fail for want of that.
    if stake(votes) != "minor" and not majority(votes, *GRAVITY):
        return camp("confirm", lambda v: v.stance == "confirm"), camp(
            "unsure", lambda v: v.stance == "unsure"
        )
    return ()


def decide(point: Point, before: Point | None = None) -> Point:
    """Sets the outcome and the priority from the point's votes. `before` is its verdict on earlier code."""
    votes, verified = point.votes, point.place is not None
    outcome: Outcome = "unconfirmed"
    if majority(votes, *GRAVITY):
        outcome = "upheld"
    elif majority(votes, "reject"):
        outcome = "rejected"
    disputed = verified and outcome != "rejected" and count(votes, "critical") >= 2
    priority: Priority | None = "P2" if outcome == "upheld" else None
    if verified and majority(votes, "critical"):
        priority, disputed = "P0", False
    elif disputed or majority(votes, "critical", "major"):
        priority = "P1"
    counted = point.but(outcome=outcome, priority=priority, disputed=disputed)
    if before and not _lifted(votes, before) and before.blocking_rank <= counted.blocking_rank:
        return point.but(outcome=before.outcome, priority=before.priority, disputed=before.disputed)
    if point.exemption:
        return exempt(counted, point.exemption)
    return counted if len(votes) >= QUORUM else exempt(counted, "unfinished")


def exempt(point: Point, why: Exemption) -> Point:
    """Keeps a point in sight, and from blocking."""
    return point.but(exemption=why, priority="P1" if point.priority == "P0" else point.priority)


def _lifted(votes: Votes, before: Tally) -> bool:
    """An earlier verdict stands until a majority rejects the point or confirms it as less grave."""
    if before.priority == "P0" or before.disputed:
        lesser: tuple[str, ...] = ("major", "minor")
    else:
        lesser = ("minor",) if before.priority == "P1" else ()
    return len(votes) >= QUORUM and majority(votes, "reject", *lesser)
