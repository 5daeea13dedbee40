"""Transitions to a new head, and the reasons to wait there."""

import pytest

from bot.gate import plan
from bot.gate.arrival import (
    HeadUpdate,
    move_and_clear_wait,
    move_for_decision,
    resume,
    stop,
    stop_for_settings,
    wait,
    without_a_record,
)
from bot.gate.decisions import override, waive
from bot.gate.heads import add_report_commit, move_to_commit
from bot.gate.state import State
from tests.gate.states import (
    A,
    B,
    C,
    after_debate,
    blocked,
    commit_with,
    decision,
    failed,
    gate,
    passed,
    settings,
)
from tests.shop import BAD, BAD_ORDERS, GOOD, ORDERS, OTHER, injection

EDITED = {"shop/orders.py": BAD_ORDERS.replace("SELECT *", "SELECT id")}
SHIFTED = {"shop/orders.py": "import os\n" + BAD_ORDERS}
IGNORING = settings("ignore: [shop/]")
BEFORE = {
    "open": blocked,
    "waived": lambda: waive(blocked(), decision(id="F1"), settings()),
    "rejected": lambda: after_debate(State(), commit_with(BAD), injection(vote="reject")),
    "fixed": lambda: after_debate(blocked(), commit_with(GOOD, sha=B), injection()),
    "withdrawn": lambda: after_debate(blocked(), commit_with(BAD | OTHER, sha=B), injection(vote="reject")),
    "gone": lambda: move_to_commit(blocked(), commit_with(OTHER, sha=B)),
    "ignored": lambda: move_to_commit(blocked(), commit_with(GOOD, sha=B, settings=IGNORING)),
}


@pytest.mark.parametrize(
    ("before", "files", "rules", "after", "line"),
    [
        ("open", BAD | OTHER, None, "open", 2),
        ("open", SHIFTED, None, "open", 3),
        ("open", GOOD, None, "open", 2),  # until a vote
        ("open", {"shop/orders.py": ORDERS}, None, "gone", 2),
        ("open", SHIFTED, IGNORING, "open", 3),
        ("open", GOOD, IGNORING, "ignored", 2),
        ("waived", SHIFTED, None, "waived", 3),
        ("waived", BAD, IGNORING, "waived", 2),
        ("waived", EDITED, None, "open", 2),
        ("waived", {"shop/copy.py": BAD_ORDERS}, None, "open", 2),
        ("waived", OTHER, None, "gone", 2),
        ("rejected", SHIFTED, None, "rejected", 3),
        ("rejected", EDITED, None, None, None),
        ("fixed", GOOD | OTHER, None, "fixed", 2),
        ("fixed", SHIFTED, None, "open", 3),
        ("withdrawn", SHIFTED | OTHER, None, "withdrawn", 3),
        ("withdrawn", BAD, None, "open", 2),
        ("gone", {}, None, "gone", 2),
        ("gone", BAD, None, "open", 2),
        ("ignored", EDITED, IGNORING, "ignored", 2),
        ("ignored", BAD, IGNORING, "open", 2),
        ("ignored", GOOD, None, "open", 2),
    ],
)
def test_what_a_push_does_to_a_place(before, files, rules, after, line):
    state, commit = BEFORE[before](), commit_with(files, sha=C, settings=rules)
    assert state.place("F1").status == before
    state = move_to_commit(state, commit)
    place = state.place("F1")
    assert (place and place.status, place and place.point.line) == (after, line)
    assert move_to_commit(state, commit) == state


@pytest.mark.parametrize(
    ("start", "commit", "heads", "due"),
    [
        (passed, commit_with(GOOD), (A,), []),
        (passed, commit_with(GOOD, sha=B), (A, B), []),
        (passed, commit_with(GOOD | OTHER, sha=B), (B,), ["review"]),
        (passed, commit_with(GOOD, branch="release"), (A,), ["review"]),
        (failed, commit_with(GOOD, sha=B), (B,), ["review"]),
        (blocked, commit_with(BAD, sha=B), (A, B), []),
        (blocked, commit_with(BAD | {"docs/prd.md": "# Plan\n"}, sha=B), (B,), ["review", "prd"]),
    ],
)
def test_what_a_push_leaves_to_debate(start, commit, heads, due):
    state = move_to_commit(start(), commit)
    assert (state.heads, plan.modes_to_debate(state, settings())) == (heads, due)


@pytest.mark.parametrize(
    ("move", "holds"),
    [
        (lambda state: move_to_commit(state, commit_with(GOOD)), True),
        (lambda state: add_report_commit(state, B, onto=A), True),
        (lambda state: stop(state, A, "main", "Cancelled."), True),
        (lambda state: move_to_commit(state, commit_with(GOOD, sha=B)), False),
        (lambda state: move_to_commit(state, commit_with(GOOD, branch="release")), False),
        (lambda state: stop(state, B, "main", "Cancelled."), False),
    ],
)
def test_an_override_is_for_one_head(move, holds):
    assert (gate(move(override(failed(), decision("override")))) == ("success", "override")) == holds


def test_a_report_commit_does_not_take_the_head_back_from_a_later_push():
    state = move_to_commit(passed(), commit_with(BAD, sha=B))
    assert add_report_commit(state, C, onto=A) == state


@pytest.mark.parametrize(
    ("move", "waits_for"),
    [
        (lambda state: move_and_clear_wait(state, HeadUpdate(commit_with(GOOD))), "lost"),
        (lambda state: wait(state, "skip"), "lost"),
        (lambda state: stop(state, A, "main", ""), "lost"),
        (lambda state: stop_for_settings(state, A, "main", ""), "lost"),
        (lambda state: move_for_decision(state, "", HeadUpdate(commit_with(GOOD))), "lost"),
        (resume, "lost"),
        (lambda state: move_and_clear_wait(state, HeadUpdate(commit_with(GOOD), requested_in=7)), None),
    ],
)
def test_only_a_writers_command_replaces_a_lost_record(move, waits_for):
    state = move(without_a_record(4, was_blocked=True, damaged=False))
    assert (state.wait, state.started_afresh, state.next_id) == (waits_for, waits_for is None, 4)


@pytest.mark.parametrize(
    ("start", "reason", "after"),
    [
        (passed, "stopped", None),
        (failed, "stopped", "stopped"),
        (failed, "settings", None),
        (failed, "draft", "draft"),
    ],
)
def test_a_decision_ends_only_a_fault_that_is_over(start, reason, after):
    assert resume(wait(start(), reason)).wait == after


def test_a_decision_does_not_drag_the_state_back_to_an_older_head():
    state = move_to_commit(passed(), commit_with(BAD, sha=C))
    assert move_for_decision(state, since=A, update=HeadUpdate(commit_with(OTHER, sha=B))) == state


@pytest.mark.parametrize(
    ("rules", "facts", "expected"),
    [
        ("", {}, (None, ())),
        ("", {"draft": True}, ("draft", ())),
        ("trigger: command", {}, ("command", ())),
        ("skip: [{authors: [Bot], paths: ['*.txt']}]", {"draft": True}, ("skip", ("authors", "paths"))),
        ("skip: [{authors: [bot]}]", {"pusher": "somebody"}, (None, ())),
        ("skip: [{head: ['deps/*']}]", {"head": None}, (None, ())),
    ],
)
def test_why_a_push_waits(rules, facts, expected):
    usual = {
        "author": "bot",
        "pusher": "bot",
        "labels": (),
        "base": "main",
        "head": "deps/a",
        "paths": ["a.txt"],
    }
    assert plan.reason_to_wait(settings(rules), plan.PullFacts(**usual | facts)) == expected
