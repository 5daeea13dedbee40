"""Picks what round 3 debates, from the ballot's votes."""

from collections.abc import Sequence

from bot.debate import options, tally
from bot.record.debate import Debate, Friction
from bot.record.point import GRAVITY, Point

MAX_FRICTIONS = 3


def pick(points: Sequence[Point], seats: Sequence[str], first_id: int) -> list[Friction]:
    """Picks up to three frictions, and then a challenge for every other point on its way to P0.

    The options of a point are argued once, in the debate that raises it, whose ids start at `first_id`.
    """
    by_id = {point.id: point for point in points if not point.follows}
    split = {id_: tally.camps(tally.among(point.votes, seats)) for id_, point in by_id.items()}
    new = (point for point in by_id.values() if point.number >= first_id and not point.place_of)
    candidates = [Friction(id=id_, kind="friction", camps=camps) for id_, camps in split.items()]
    candidates += [Friction(id=point.id, kind="choice", camps=options.camps(point, seats)) for point in new]

    def heat(friction: Friction) -> tuple[bool, bool, int, int, int, int]:
        """Sorts by what is at stake, and then by how close the vote is. In code, a choice comes last."""
        point = by_id[friction.id]
        return (
            friction.kind == "choice" and point.mode == "review",
            bool(split.get(point.place_of or "")),
            GRAVITY[tally.stake(point.votes)],
            -tally.count(point.votes, "critical"),
            -min(len(camp.seats) for camp in friction.camps),
            point.number,
        )

    hottest = sorted((friction for friction in candidates if friction.camps), key=heat)[:MAX_FRICTIONS]
    disputed = {friction.id for friction in hottest if friction.kind == "friction"}
    rest = sorted((point for point in by_id.values() if point.id not in disputed), key=tally.gravity)
    challenged = [point for point in rest if tally.majority(point.votes, "critical")]
    if not (challenged or disputed):
        challenged = [point for point in rest if _is_worth_an_attack(point)][:1]
    return hottest + [Friction(id=point.id, kind="challenge", camps=split[point.id]) for point in challenged]


def late_choices(debate: Debate, seats: Sequence[str], first_id: int) -> list[Friction]:
    """Gives the free places to the options of points that became a P0 or P1 only in round 3."""
    ballots, late = {finding.id: finding.votes for finding in debate.findings}, []
    for point in debate.points:
        is_new = point.number >= first_id and not (point.follows or point.place_of)
        if is_new and point.ballot_priority not in ("P0", "P1"):
            # Only the ballot asks about the fix.
            confirmers = [seat for seat in seats if seat in point.confirmers]
            camps = options.camps(point.but(votes=ballots[point.id]), confirmers)
            late += [Friction(id=point.id, kind="choice", camps=camps)] if camps else []
    taken = sum(friction.kind != "challenge" for friction in debate.frictions)
    return late[: MAX_FRICTIONS - taken]


def _is_worth_an_attack(point: Point) -> bool:
    """Tells whether the seats may have agreed too easily on something grave. A minor point is not that."""
    if point.outcome == "rejected":
        return point.severity != "minor" and not point.mended
    return tally.stake(point.votes) != "minor" or (point.outcome != "upheld" and point.severity != "minor")
