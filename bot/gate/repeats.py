"""What becomes of a new finding that the seats call the same as an earlier point.

It may be swallowed as a repeat only where that cannot let an unjudged defect pass.
"""

from functools import partial

from bot.debate.merge import relation_to_open
from bot.debate.tally import decide
from bot.gate.state import State
from bot.gate.tracked import CLOSED_BY_VOTE, TrackedPlace
from bot.gate.verdict import blocks
from bot.record.debate import EarlierPoint, Relation
from bot.record.point import Point
from bot.settings import Settings
from bot.text import clip

MAX_REASON = 300


def known(place: TrackedPlace, state: State, settings: Settings) -> EarlierPoint | None:
    """Says how the ballot shows an earlier place that takes no vote. Returns None if it is not shown."""
    point = place.point
    if point.secret or not place.file_digest or point.exemption == "unfinished":
        return None
    if place.status == "waived" and place.waiver:
        reason = clip(place.waiver.reason, MAX_REASON)
        note = f"settled for these lines alone: a person waived it, saying: {reason}"
        return EarlierPoint(point, note, partial(relation_to_waived, point))
    if place.status == "rejected" or (place.status in CLOSED_BY_VOTE and place.closed_on == state.digest):
        reasons = (vote.reason for vote in point.votes.values() if vote.stance == "reject")
        judged_on = place.judged_on if place.status == "rejected" else place.closed_on
        # After a rebase the diff is the same, and a guard may have left the base.
        same_code = judged_on == state.digest and place.voted_at in ("", state.authors_head)
        relation = partial(relation_to_rejected, point, same_code=same_code, settings=settings)
        note = f"settled: rejected. {clip(next(reasons, ''), MAX_REASON)}"
        return EarlierPoint(point.but(outcome="rejected"), note, relation)
    if place.status == "open" and point.stands:
        decision = state.decision_on(point.lead)
        note = f"a person has decided: {clip(decision.reason, MAX_REASON)}" if decision else "still open"
        return EarlierPoint(point, f"raised earlier, and {note}", partial(relation_to_open, point))
    return None


def relation_to_waived(point: Point, twin: Point) -> Relation:
    """Relates a new finding to a waived point. A waiver covers its own lines, and nothing graver."""
    return "repeat" if relation_to_open(point, twin) == "repeat" else "apart"


def relation_to_rejected(point: Point, twin: Point, *, same_code: bool, settings: Settings) -> Relation:
    """Relates a new finding to a rejected point.

    Against a vote that would block, a rejection holds only for those lines, on that commit.
    """
    if not twin.is_at(point):
        return "place" if blocks(twin, settings) else "repeat"
    return "reopens" if not same_code and blocks(decide(twin.but(exemption=None)), settings) else "repeat"
