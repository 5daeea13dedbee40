"""The verdict, and the status that it gives the gate. This is the only place that decides either."""

from dataclasses import dataclass
from typing import Literal

from bot.gate.state import State, Wait
from bot.gate.tracked import TrackedPlace, TrackedPoint
from bot.record.base import Mode
from bot.record.point import Point
from bot.settings import Settings

Verdict = Literal["pass", "blocked", "incomplete"]
GateStatus = Literal["pending", "success", "failure", "error"]
Passed = Literal["pass", "nothing", "advisory", "override", "tolerated"]
Refused = Literal["blocked", "overflow", "incomplete", "unread", "over_cap", "problem", "partial"]
Cause = Wait | Passed | Refused | Literal["proving"]


@dataclass(frozen=True)
class Gate:
    verdict: Verdict  # the true one, whatever the settings let through
    status: GateStatus
    cause: Cause
    blockers: tuple[TrackedPoint, ...] = ()
    unrecorded: int = 0  # further blockers, which only the report holds


def level(settings: Settings, mode: Mode) -> str:
    return settings.fail_on.review if mode == "review" else settings.fail_on.prd


def blocks(point: Point, settings: Settings) -> bool:
    """Tells whether `fail_on` names the point. Under `never` a P0 does, and only the status ignores it."""
    fail_on = level(settings, point.mode)
    if point.exemption:
        return False
    if fail_on == "p1":
        return point.priority in ("P0", "P1")
    return point.priority == "P0" or (fail_on == "disputed" and point.disputed)


def is_blocker(place: TrackedPlace, settings: Settings) -> bool:
    return place.status == "open" and blocks(place.point, settings)


def blockers(state: State, settings: Settings) -> tuple[TrackedPoint, ...]:
    """Lists the open blockers. Secrets come first, as they take no part in the ranking and cannot wait."""
    points = (point for point in state.points if any(is_blocker(one, settings) for one in point.places))
    return tuple(sorted(points, key=lambda point: not point.main.point.secret))


def overflowing(state: State) -> list[Mode]:
    """Lists the modes of this diff that have blockers for which the comment had no room."""
    modes = state.results if state.diff_digests is None else state.modes
    return [mode for mode in modes if state.result(mode).unrecorded]


def count_unrecorded(state: State) -> int:
    return sum(sum(state.result(mode).unrecorded.values()) for mode in overflowing(state))


def judge(state: State, settings: Settings) -> Gate:
    open_ = blockers(state, settings)
    unrecorded = count_unrecorded(state)
    verdict: Verdict = "incomplete" if state.incomplete else "pass"
    if open_ or unrecorded:
        verdict = "blocked"
    return Gate(verdict, *_status(state, settings, verdict), open_, unrecorded)


def _status(state: State, settings: Settings, verdict: Verdict) -> tuple[GateStatus, Cause]:
    """Chooses the commit status and its cause. The first rule that applies decides."""
    if state.wait == "lost" and _enforces(settings, "review", "prd"):
        return "error", "lost"
    if state.wait == "debating" and state.incomplete_modes() and not state.override:
        return "pending", "debating"
    if _enforces(settings, *(place.point.mode for place in state.places if is_blocker(place, settings))):
        return "failure", "blocked"
    if _enforces(settings, *overflowing(state)):
        return "failure", "overflow"
    if state.incomplete:
        return _without_a_debate(state, settings)
    if verdict == "blocked":
        return "success", "advisory"
    if _enforces(settings, "review") and _awaits_a_test(state):
        return "pending", "proving"
    return "success", "pass" if state.diff_digests else "nothing"


def _awaits_a_test(state: State) -> bool:
    """Tells whether a test is out that could raise a point. No hearing lifts a waiver."""
    points = filter(None, map(state.point, state.awaited if state.proving else ()))
    return any(point.status != "waived" for point in points)


def _without_a_debate(state: State, settings: Settings) -> tuple[GateStatus, Cause]:
    if state.override:
        return "success", "override"
    if state.wait == "settings":
        return "error", "settings"
    if state.settings_problem and _enforces(settings, "review", "prd"):
        return "error", "problem"
    if state.wait == "skip":
        return "success", "skip"
    at_stake: list[Mode] = state.incomplete_modes() or state.modes or ["review", "prd"]
    if not _enforces(settings, *at_stake):
        return "success", "advisory"
    if state.wait == "stopped":
        return "error", "stopped"
    if state.wait:
        return "pending", state.wait
    return _after_a_try(state, settings)


def _after_a_try(state: State, settings: Settings) -> tuple[GateStatus, Cause]:
    """Chooses the status after a debate that failed or left files unread.

    `on_incomplete` forgives a debate that was tried and failed, and nothing that an author can arrange.
    """
    missing = [mode for mode in state.incomplete_modes() if _enforces(settings, mode)]
    attempts = [state.result(mode).failure for mode in missing if not state.is_debated(mode)]
    failures = [failure for failure in attempts if failure]
    if len(failures) < len(attempts):
        return "error", "partial"
    if any(failure.over_cap for failure in failures):
        return "error", "over_cap"
    if failures and settings.on_incomplete == "block":
        return "error", "incomplete"
    if len(attempts) < len(missing) or any(failure.unread for failure in failures):
        return "error", "unread"
    return "success", "tolerated"


def _enforces(settings: Settings, *modes: Mode) -> bool:
    return any(level(settings, mode) != "never" for mode in modes)
