"""Transitions for `waive`, `override` and `challenge`."""

import pytest

from bot.gate.decisions import (
    RefusalError,
    apply_challenge,
    challengeable,
    override,
    waive,
    waive_files,
    waive_overflow,
)
from bot.gate.heads import move_to_commit
from bot.gate.state import State
from bot.record.debate import Friction, Hearing
from tests.gate.states import B, after_debate, blocked, commit_with, decision, failed, gate, passed, settings
from tests.shop import BAD, BAD_EXPORT, GOOD, OTHER, injection, twin

RULES = settings()
UNREAD = commit_with(GOOD | {"a.xyz": "a\0b", "lib/a.xyz": "c\0d"})


def unread():
    return after_debate(State(), UNREAD)


def overflowing():
    state = passed()
    return state.with_result("review", state.result("review").but(unrecorded={"anywhere": 2}))


def hearing(state, invalid=(), **changes):
    point = state.place("F1").point.but(**changes)
    return [Hearing(point=point, friction=Friction(id="F1", kind="challenge"), invalid_reasons=invalid)]


def challenged(state, planned_on=None, **changes):
    contest = decision("challenge", id="F1")
    return apply_challenge(state, hearing(state, **changes), contest, commit_with(BAD), planned_on or state)


@pytest.mark.parametrize(
    ("start", "move", "status"),
    [
        (blocked, lambda state: waive(state, decision(id="F1"), RULES), "success"),
        (failed, lambda state: override(state, decision("override")), "success"),
        (unread, lambda state: waive_files(state, decision(files="*.xyz"), UNREAD), "success"),
        (unread, lambda state: waive_files(state, decision(files="a.xyz"), UNREAD), "error"),
        (overflowing, lambda state: waive_overflow(state, decision()), "success"),
        (blocked, lambda state: challenged(state, outcome="rejected", priority=None), "success"),
        (blocked, lambda state: challenged(state, priority="P1"), "success"),
        (blocked, challenged, "failure"),
    ],
)
def test_a_decision_counts_once_and_is_owed_to_the_report(start, move, status):
    state = move(start())
    assert (gate(state)[0], len(state.decisions), state.delivery.changes) == (status, 1, 1)
    assert move(state) == state


@pytest.mark.parametrize(
    ("start", "move", "words"),
    [
        (blocked, lambda state: waive(state, decision(id="F9"), RULES), "The open blockers are F1"),
        (blocked, lambda state: waive(state, decision(id="F1"), RULES, seen_below=1), "a new place"),
        (overflowing, lambda state: waive(state, decision(id="F9"), RULES), "waive overflow"),
        (blocked, lambda state: waive_overflow(state, decision()), "holds every blocker"),
        (blocked, lambda state: override(state, decision("override")), "nothing to override"),
        (failed, lambda state: override(state, decision("override", head=B)), "had not seen"),
        (unread, lambda state: waive_files(state, decision(files="shop/orders.py"), UNREAD), "no file"),
        (lambda: State(wait="lost"), lambda state: override(state, decision("override")), "is lost"),
        (
            lambda: challenged(blocked()),
            lambda state: challengeable(state, "F1", RULES),
            "already challenged",
        ),
        (
            lambda: move_to_commit(blocked(), commit_with(BAD | OTHER, sha=B)),
            lambda state: challengeable(state, "F1", RULES),
            "no full debate",
        ),
    ],
)
def test_a_refusal_says_why(start, move, words):
    with pytest.raises(RefusalError, match=words):
        move(start())


def test_a_challenge_that_did_not_finish_or_was_overtaken_is_not_used_up():
    state = blocked()
    assert challenged(state, invalid=("No seats.",), priority=None) == state
    assert challenged(state, planned_on=state.but(debates=0), priority=None) == state


def test_the_id_of_any_place_names_the_whole_point():
    state = after_debate(State(), commit_with(BAD | BAD_EXPORT), injection(), twin())
    waived = waive(state, decision(id="F2"), RULES)
    assert ([place.status for place in waived.places], waived.decisions[0].id) == (["waived"] * 2, "F1")
    assert [point.id for point in challengeable(state, "F2", RULES)] == ["F1", "F2"]
