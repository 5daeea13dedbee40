"""Transitions for `waive`, `unwaive`, `decide`, `override` and `challenge`. Each command counts once."""

from collections.abc import Sequence

from bot.errors import UserError
from bot.gate import delivery
from bot.gate.commit import Commit
from bot.gate.state import State
from bot.gate.tracked import Decision, TrackedPlace, TrackedPoint
from bot.gate.verdict import blockers, blocks, count_unrecorded, overflowing
from bot.gate.votes import after_a_hearing
from bot.gate.waived_files import digests_to_waive, without_waived_files
from bot.record.debate import Hearing
from bot.record.point import Point
from bot.settings import Settings

MAX_NAMED = 20


class RefusalError(UserError):
    """A command that changes nothing. The person gets the sentence as a reply."""


def waive(state: State, decision: Decision, settings: Settings, seen_below: int | None = None) -> State:
    """Covers the point's open places. Those from id `seen_below` on were found after the person wrote."""
    if is_recorded(state, decision.comment):
        return state
    point = find_point(state, decision.id, settings)
    if point.status == "waived":
        raise RefusalError("{id} is already waived.", id=point.id)
    if point.status != "open":
        raise RefusalError("{id} is already closed, so it needs no waiver.", id=point.id)
    decision, places = decision.but(id=point.id), point.places_that_are("open")
    if seen_below is not None:
        places = [place for place in places if place.point.number < seen_below]
    if not places:
        raise RefusalError("{id} has a new place since you wrote. Look at it, then waive again.", id=point.id)
    state = state.with_places(place.but(status="waived", waiver=decision) for place in places)
    if blocks(point.point, settings):
        state = state.with_outdated_summary(point.point.mode)
    return _recorded(state, decision)


def unwaive(state: State, decision: Decision, settings: Settings) -> State:
    """Opens the point's waived places again, with the priority that they had."""
    if is_recorded(state, decision.comment):
        return state
    point = find_point(state, decision.id, settings)
    if not point.places_that_are("waived"):
        raise RefusalError("{id} is not waived, so there is nothing to undo.", id=point.id)
    state = state.with_places(place.reopened() for place in point.places_that_are("waived"))
    return _recorded(state, decision.but(id=point.id))


def decide(state: State, decision: Decision, settings: Settings) -> State:
    """Records how a point is to be settled. That closes its divergence, and lifts no blocker."""
    if is_recorded(state, decision.comment):
        return state
    point = find_point(state, decision.id, settings)
    if point.point.secret:
        raise RefusalError("No decision mends a leaked secret. Revoke it, and take it out of the change.")
    if point.status not in ("open", "waived"):
        raise RefusalError("{id} is already closed, so there is nothing to decide.", id=point.id)
    if decision.option:
        choice = state.choice_on(point.id)
        if choice is None:
            raise RefusalError("{id} has no options A and B. Write the decision in words.", id=point.id)
        position = next(camp.position for camp in choice.last_camps if camp.side == decision.option)
        decision = decision.but(reason=f"{position} {decision.reason}".strip())
    return _recorded(state.with_outdated_summary(point.point.mode), decision.but(id=point.id))


def added_by_the_latest_debate(state: State, id_: str) -> list[TrackedPlace]:
    """Lists the places that an earlier point has just gained. Whoever waives it may not have seen them."""
    point, lead = state.point(id_), state.place(id_)
    if point is None or (lead and lead.raised_in == state.debates):
        return []
    return [place for place in point.places if place.raised_in == state.debates]


def waive_files(state: State, decision: Decision, commit: Commit) -> State:
    """Accepts the unread files that the decision names, each for as long as it is unchanged."""
    if is_recorded(state, decision.comment):
        return state
    _check_head(state, decision)
    named = digests_to_waive(state, decision.files, commit)
    if not named:
        raise RefusalError(
            "{name} is no point's id, and no file that the panel could not read. "
            "Write /multimind waive F3 REASON, or the file's whole path in the id's place.",
            name=f"`{decision.files}`",
        )
    state = _recorded(state.but(waived_files=(*state.waived_files, *named)), decision)
    return without_waived_files(state, commit)


def waive_overflow(state: State, decision: Decision) -> State:
    """Accepts the blockers that only the report holds. A later debate may find them again."""
    if is_recorded(state, decision.comment):
        return state
    _check_head(state, decision)
    unrecorded = count_unrecorded(state)
    if not unrecorded:
        raise RefusalError("The comment holds every blocker. Waive one by its id.")
    return _recorded(without_overflow(state), decision.but(unrecorded=unrecorded))


def without_overflow(state: State) -> State:
    for mode in overflowing(state):
        state = state.with_result(mode, state.result(mode).but(unrecorded={}))
    return state


def override(state: State, decision: Decision) -> State:
    """Passes this head without a valid debate. It lifts no blocker."""
    if is_recorded(state, decision.comment):
        return state
    _check_head(state, decision)
    if not state.incomplete:
        raise RefusalError(
            "This commit has a valid debate, so there is nothing to override. "
            "To lift a blocker, use /multimind waive with its id and a reason."
        )
    decision = decision.but(head=state.authors_head)
    return _recorded(state.but(override=decision), decision)


def moved_head(sha: str) -> RefusalError:
    return RefusalError(
        "The gate had not seen commit {sha} when you wrote. Look at that commit, then comment /multimind, "
        "or repeat your command once it has a gate status.",
        sha=sha[:7],
    )


def challengeable(state: State, id_: str, settings: Settings) -> list[Point]:
    """Lists the places that a challenge of this point puts to the panel."""
    point = find_point(state, id_, settings)
    places = [one for one in point.places_that_are(point.status) if one.file_digest and not one.point.secret]
    places = [one for one in places if one.point.mode == places[0].point.mode]
    if not places:
        raise RefusalError("The panel cannot see what {id} is about. If it is harmless, waive it.", id=id_)
    if point.status not in ("open", "rejected"):
        raise RefusalError("{id} is already closed, so there is nothing to challenge.", id=id_)
    if any(_lacks_a_vote(place, state, settings) for place in places):
        raise RefusalError("{id} has had no full debate on this code. Comment /multimind first.", id=id_)
    if all(place.challenged_on == state.digest for place in places):
        raise RefusalError(
            "{id} was already challenged on this code. Push a fix, or waive it with a reason.", id=id_
        )
    return [place.point for place in places if place.challenged_on != state.digest]


def apply_challenge(
    state: State, hearings: Sequence[Hearing], decision: Decision, commit: Commit, planned_on: State
) -> State:
    """Applies a challenge's votes. One that does not count changes nothing, and is not used up.

    It does not count if it did not finish, or if a push or a debate has come since `planned_on`.
    """
    before = state.point(decision.id)
    overtaken = (state.digest, state.debates) != (planned_on.digest, planned_on.debates)
    unfinished = any(hearing.invalid_reasons for hearing in hearings)
    if before is None or overtaken or unfinished or is_recorded(state, decision.comment):
        return state
    heard = {hearing.point.id: hearing.point for hearing in hearings}
    places = (place for place in before.places if place.id in heard)
    state = state.with_places([_heard(place, heard[place.id], state, commit) for place in places])
    after = min(heard.values(), key=lambda point: point.blocking_rank)
    if after.priority != before.point.priority:
        state = state.with_outdated_summary(after.mode)
    lifted = after.blocking_rank > before.point.blocking_rank
    state = _recorded(state, decision.but(id=before.id, lifted=lifted, answer=_winning_argument(after)))
    return delivery.add_hearings(state, hearings)


def is_recorded(state: State, comment: int) -> bool:
    return any(earlier.comment == comment for earlier in state.decisions)


def _heard(place: TrackedPlace, point: Point, state: State, commit: Commit) -> TrackedPlace:
    return after_a_hearing(place, point, state, commit).but(challenged_on=state.digest)


def _winning_argument(point: Point) -> str:
    winners = (
        vote.reason
        for vote in point.votes.values()
        if vote.critical == (point.priority == "P0") and (vote.stance == "confirm") == bool(point.priority)
    )
    return max(winners, key=len, default="")


def _lacks_a_vote(place: TrackedPlace, state: State, settings: Settings) -> bool:
    if place.point.exemption == "unfinished":
        return True
    on_other_code = place.status == "open" and not state.has_weighed(place)
    return on_other_code and (place.edited or blocks(place.point, settings))


def find_point(state: State, id_: str, settings: Settings) -> TrackedPoint:
    _check_not_lost(state)
    if point := state.point(id_):
        return point
    if overflowing(state):
        raise RefusalError(
            "The comment does not hold {id}. To accept all the blockers that only the report lists, "
            "comment /multimind waive overflow REASON.",
            id=id_,
        )
    if ids := ", ".join(point.id for point in blockers(state, settings)[:MAX_NAMED]):
        raise RefusalError("There is no point {id} here. The open blockers are {ids}.", id=id_, ids=ids)
    raise RefusalError("There is no point {id} here, and no open blocker.", id=id_)


def _check_head(state: State, decision: Decision) -> None:
    _check_not_lost(state)
    if decision.head not in state.heads:
        raise moved_head(decision.head)


def _check_not_lost(state: State) -> None:
    if state.wait == "lost":
        raise RefusalError("The record of this pull request's blockers is lost. Comment /multimind first.")


def _recorded(state: State, decision: Decision) -> State:
    return delivery.add_change(state.but(decisions=(*state.decisions, decision)))
