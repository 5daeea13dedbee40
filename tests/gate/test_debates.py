"""Transitions for a debate: its votes, its repeats, its cost, and what it leaves to deliver."""

import pytest

from bot.gate import delivery
from bot.gate.apply_debate import record_run
from bot.gate.arrival import HeadUpdate, wait
from bot.gate.decisions import waive
from bot.gate.delivery import Publication
from bot.gate.heads import move_to_commit
from bot.gate.state import State
from tests.gate.states import A, B, after_debate, blocked, commit_with, decision, gate, run_on, settings
from tests.shop import BAD, BAD_EXPORT, GOOD, OTHER, injection, twin

RULES = settings()
BOTH = BAD | BAD_EXPORT


@pytest.mark.parametrize(
    ("files", "claim", "status", "priority"),
    [
        (BAD | OTHER, injection(), "open", "P0"),
        (BAD | OTHER, injection(vote="unsure"), "open", "P0"),
        (BAD | OTHER, injection(vote="major"), "open", "P1"),
        (BAD | OTHER, injection(vote="reject"), "withdrawn", "P0"),
        (BAD | OTHER, injection(vote="reject", fixed_by_change=True), "fixed", "P0"),
        (GOOD, injection(), "fixed", "P0"),
        (BAD, injection(vote="reject"), "open", "P0"),  # the same diff is no new roll of the dice
    ],
)
def test_what_a_later_vote_does_to_a_blocker(files, claim, status, priority):
    place = after_debate(blocked(), commit_with(files, sha=B), claim).place("F1")
    assert (place.status, place.point.priority) == (status, priority)


def earlier(status):
    state = after_debate(
        State(), commit_with(BOTH), injection(vote="reject" if status == "rejected" else "critical")
    )
    return waive(state, decision(id="F1"), RULES) if status == "waived" else state


CHANGED = BOTH | {"shop/orders.py": BAD["shop/orders.py"] + "\nLIMIT = 1\n"}


@pytest.mark.parametrize(
    ("status", "files", "claim", "points"),
    [
        ("open", BOTH, injection(), {"F1": ["open"]}),
        ("open", BOTH, twin(), {"F1": ["open", "open"]}),
        ("waived", BOTH, injection(), {"F1": ["waived"]}),
        ("waived", CHANGED, injection(), {"F1": ["waived"]}),
        ("waived", BOTH, twin(), {"F1": ["waived"], "F2": ["open"]}),
        ("rejected", BOTH, injection(), {"F1": ["rejected"]}),
        ("rejected", BOTH, twin(), {"F1": ["open", "rejected"]}),
        ("rejected", CHANGED, injection(), {"F1": ["open"]}),
        ("rejected", CHANGED, injection(vote="major"), {"F1": ["rejected"]}),
    ],
)
def test_what_becomes_of_a_finding_that_the_seats_call_the_same(status, files, claim, points):
    state = after_debate(earlier(status), commit_with(files, sha=A if files is BOTH else B), claim)
    assert {one.id: [place.status for place in one.places] for one in state.points} == points


def recorded(state=None, files=BAD, sha=A, run_id="run"):
    state, commit = state or State(), commit_with(files, sha=sha)
    run = run_on(state, commit, injection(), twin())
    return record_run(state, HeadUpdate(commit), run, run_id, planned_on=state), run


def test_a_run_is_recorded_once_and_not_over_another():
    state, run = recorded()
    update = HeadUpdate(commit_with(BAD))
    assert record_run(state, update, run, "run", planned_on=State()) == state
    other = record_run(state, update, run, "other", planned_on=State())
    assert (other.debates, other.last_debate_run, other.spending.runs) == (1, "run", ("run", "other"))


def test_the_first_comment_is_its_own_notice_and_a_later_place_is_news():
    first, _ = recorded()
    assert (delivery.unannounced(first, RULES), delivery.owes_notices(first, RULES)) == (
        [],
        True,
    )  # its thread
    first = delivery.notices_sent(first, first, RULES)
    assert not delivery.owes_notices(first, RULES)
    second, _ = recorded(first, BOTH, B, "second")
    assert delivery.unannounced(second, RULES) == [one.id for one in second.places if one.point.place_of]
    assert len(second.places) == 2


@pytest.mark.parametrize(
    ("publication", "owed", "head"),
    [
        (Publication("r.md", "change", B, new_head=B), False, B),
        (Publication("r.md", "reports", B), False, A),
        (Publication("r.md", run_url="https://ci.example/1"), False, A),
        (Publication("r.md", run_url="https://ci.example/1", try_again=True), True, A),
    ],
)
def test_a_report_is_owed_until_it_is_published(publication, owed, head):
    before, _ = recorded()
    assert (
        delivery.owes_report(before),
        delivery.owes_report(wait(move_to_commit(before, commit_with(GOOD, sha=B)), "debating")),
    ) == (True, False)
    state = delivery.published(before, before, publication)
    assert (delivery.owes_report(state), bool(state.delivery.debates), state.head) == (owed, owed, head)
    assert (gate(state), state.authors_head) == (gate(before), A)
    assert delivery.published(state, before, publication) == state


def test_a_waiver_that_came_while_the_report_was_written_is_still_owed():
    before, _ = recorded()
    state = delivery.published(
        waive(before, decision(id="F1"), RULES), before, Publication("r.md", "reports", B)
    )
    assert (delivery.owes_report(state), state.delivery.debates) == (True, ())
