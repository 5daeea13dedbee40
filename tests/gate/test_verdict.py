"""Each state, and the status that it gives."""

import pytest

from bot.gate.arrival import stop, stop_for_settings, wait, without_a_record
from bot.gate.decisions import override, waive
from bot.gate.heads import move_to_commit
from bot.gate.state import Failure, State
from tests.gate.states import (
    A,
    B,
    after_debate,
    blocked,
    commit_with,
    decision,
    failed,
    gate,
    passed,
    settings,
)
from tests.shop import BAD, GOOD, OTHER, injection


def undebated():
    return move_to_commit(State(), commit_with(GOOD))


def with_result(state, **changes):
    return state.with_result("review", state.result("review").but(**changes))


STATES = {
    "passed": passed,
    "empty": lambda: move_to_commit(State(), commit_with({})),
    "blocked": blocked,
    "major": lambda: after_debate(State(), commit_with(BAD), injection(vote="major")),
    "waived": lambda: waive(blocked(), decision(id="F1"), settings()),
    "blocked, then pushed": lambda: move_to_commit(blocked(), commit_with(BAD | OTHER, sha=B)),
    "blocked, and debating": lambda: wait(
        move_to_commit(blocked(), commit_with(BAD | OTHER, sha=B)), "debating"
    ),
    "blocked, and overridden": lambda: override(stop(blocked(), B, "main", ""), decision("override", head=B)),
    "overflow": lambda: with_result(passed(), unrecorded={"anywhere": 3}),
    "overflow, and overridden": lambda: override(
        stop(with_result(passed(), unrecorded={"anywhere": 3}), B, "main", ""), decision("override", head=B)
    ),
    "undebated": undebated,
    "failed": failed,
    "over the cap": lambda: with_result(undebated(), failure=Failure(reasons=("Dear.",), over_cap=True)),
    "unread": lambda: after_debate(State(), commit_with(GOOD | {"a.py": "a\0b"})),
    "failed, and unread": lambda: after_debate(State(), commit_with(GOOD | {"a.py": "a\0b"}), outage=True),
    "overridden": lambda: override(failed(), decision("override")),
    "stopped": lambda: stop(State(), A, "main", "Cancelled."),
    "draft": lambda: wait(undebated(), "draft"),
    "skipped": lambda: wait(undebated(), "skip"),
    "bad base settings": lambda: stop_for_settings(passed(), A, "main", "Invalid."),
    "bad own settings": lambda: passed().but(settings_problem="Invalid."),
    "lost": lambda: without_a_record(2, was_blocked=True, damaged=False),
}
FORGIVING, NEVER = "on_incomplete: pass", "fail_on: never"


@pytest.mark.parametrize(
    ("name", "rules", "status", "cause"),
    [
        ("passed", "", "success", "pass"),
        ("empty", "", "success", "nothing"),
        ("blocked", "", "failure", "blocked"),
        ("blocked", NEVER, "success", "advisory"),
        ("blocked", "fail_on: {prd: never}", "failure", "blocked"),
        ("major", "", "success", "pass"),
        ("major", "fail_on: p1", "failure", "blocked"),
        ("waived", "", "success", "pass"),
        ("blocked, then pushed", FORGIVING, "failure", "blocked"),
        ("blocked, and debating", "", "pending", "debating"),
        ("blocked, and overridden", "", "failure", "blocked"),
        ("overflow", "", "failure", "overflow"),
        ("overflow", NEVER, "success", "advisory"),
        ("overflow, and overridden", "", "failure", "overflow"),
        ("undebated", FORGIVING, "error", "partial"),
        ("failed", "", "error", "incomplete"),
        ("failed", FORGIVING, "success", "tolerated"),
        ("over the cap", FORGIVING, "error", "over_cap"),
        ("unread", "", "error", "unread"),
        ("unread", FORGIVING, "error", "unread"),
        ("failed, and unread", "", "error", "incomplete"),
        ("failed, and unread", FORGIVING, "error", "unread"),
        ("overridden", "", "success", "override"),
        ("stopped", FORGIVING, "error", "stopped"),
        ("draft", "", "pending", "draft"),
        ("skipped", "", "success", "skip"),
        ("bad base settings", NEVER, "error", "settings"),
        ("bad own settings", "", "error", "problem"),
        ("lost", FORGIVING, "error", "lost"),
        ("lost", NEVER, "success", "advisory"),
    ],
)
def test_the_status_of(name, rules, status, cause):
    assert gate(STATES[name](), settings(rules)) == (status, cause)
