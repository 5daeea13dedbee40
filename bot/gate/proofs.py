"""Which points get a test, what a result means for them, and when the gate waits for one.

A result by itself makes and lifts nothing. Where it contradicts a point's standing, the seats vote again.
"""

from collections.abc import Mapping, Sequence

from bot.gate import delivery
from bot.gate.commit import Commit
from bot.gate.state import State
from bot.gate.tracked import CLOSED_BY_VOTE, TrackedPlace, TrackedPoint
from bot.gate.verdict import is_blocker
from bot.gate.votes import after_a_hearing
from bot.record.debate import Hearing
from bot.record.proof import Proof, Reason
from bot.settings import Settings

MAX_WRITTEN = 5
DUE = "due"  # as `State.proving`, before the tests are written


def to_write(state: State) -> list[TrackedPoint]:
    """Lists the open P0s and P1s of the code that no seat has tried to test, with the gravest first."""

    def was_tried(proof: Proof | None) -> bool:
        return proof is not None and bool(proof.target or proof.why == "cannot")

    return [one for one in state.points if _is_testable(one) and not was_tried(state.proofs.get(one.id))]


def to_run(state: State) -> list[TrackedPoint]:
    """Lists the points whose stored test has not run on this diff, and could tell something."""

    def is_due(point: TrackedPoint, proof: Proof) -> bool:
        if not proof.files or proof.ran_on == state.digest:
            return False
        return _is_testable(point) or (proof.is_proved and _was_just_closed(point, state))

    return [one for one in state.points if one.id in state.proofs and is_due(one, state.proofs[one.id])]


def expect_tests(state: State, settings: Settings, why_not: Reason | None) -> State:
    """After a debate or a push, has the gate wait for the tests that are due, or says why none will run."""
    due = [*to_write(state), *to_run(state)] if settings.proof and not state.undebated() else []
    if why_not:  # the tests that an earlier run has planned get no hearing now
        return without_results(state, [*state.awaited, *(one.id for one in due)], why_not)
    proving = (state.proving or DUE) if due else ""
    return state.but(proving=proving, awaited=tuple(one.id for one in due))


def without_results(state: State, ids: Sequence[str], why: Reason) -> State:
    """Ends the wait. The votes stand, and each of these points says why it was not tested."""
    untested = {id_: state.proofs.get(id_, Proof()).but(why=why) for id_ in ids}
    return with_proofs(state, untested).but(proving="", awaited=())


def with_proofs(state: State, proofs: Mapping[str, Proof]) -> State:
    """Stores them. The report is owed any that has a result or a test which it has not seen."""
    is_news = any(
        proof.target and _without_texts(proof) != _without_texts(state.proofs.get(id_, Proof()))
        for id_, proof in proofs.items()
    )
    state = state.but(proofs=state.proofs | dict(proofs))
    return delivery.add_change(state) if is_news else state


def with_texts(proofs: Mapping[str, Proof], whole: Mapping[str, Proof]) -> dict[str, Proof]:
    """Gives back their files to the proofs that the comment had no room for."""

    def restored(proof: Proof, known: Proof) -> Proof:
        is_lost = not proof.files and proof.target == known.target
        patch = known.patch if proof.fix_tested else ""
        return (
            proof.but(files=known.files, patch=patch, output=proof.output or known.output)
            if is_lost
            else proof
        )

    return {id_: restored(proof, whole.get(id_, proof)) for id_, proof in proofs.items()}


def _without_texts(proof: Proof) -> Proof:
    return proof.but(files=(), patch="", output="", cannot="")


def contradicted(state: State, settings: Settings) -> list[TrackedPlace]:
    """Lists the places whose test, on this diff, contradicts their standing and has not been heard."""

    def is_contradicted(point: TrackedPoint, proof: Proof) -> bool:
        if proof.ran_on != state.digest or proof.heard_on == state.digest or not point.main.file_digest:
            return False
        fails = proof.is_proved and proof.passes_now is not True
        if is_blocker(point.main, settings):
            return proof.result == "not_reproduced" and not proof.heard_on
        if _is_testable(point):
            return fails and not proof.heard_on
        return fails and _was_just_closed(point, state)

    return [one.main for one in state.points if is_contradicted(one, state.proofs.get(one.id, Proof()))]


def apply_hearings(state: State, hearings: Sequence[Hearing], commit: Commit) -> State:
    """Applies the votes of each hearing that finished, once."""
    for hearing in (one for one in hearings if not one.invalid_reasons):
        place, proof = state.place(hearing.point.id), state.proofs.get(hearing.point.lead)
        if place is None or proof is None or proof.heard_on == state.digest:
            continue
        stays_closed = place.status in CLOSED_BY_VOTE and not hearing.point.priority
        heard = place if stays_closed else after_a_hearing(place, hearing.point, state, commit)
        if (heard.status, heard.point.priority) != (place.status, place.point.priority):
            state = state.with_outdated_summary("review")
        state = with_proofs(
            state.with_places([heard]), {hearing.point.lead: proof.but(heard_on=state.digest)}
        )
        state = delivery.add_hearings(state, [hearing])
    return state


def _is_testable(tracked: TrackedPoint) -> bool:
    point = tracked.point
    is_urgent = tracked.status == "open" and point.priority in ("P0", "P1") and not point.exemption
    return is_urgent and point.mode == "review" and not point.secret and bool(tracked.main.file_digest)


def _was_just_closed(point: TrackedPoint, state: State) -> bool:
    return point.status in CLOSED_BY_VOTE and point.main.closed_on == state.digest
