"""Transitions that bring the state to a run's head, and that say why no debate is held there."""

from dataclasses import dataclass

from bot.gate.commit import Commit
from bot.gate.heads import add_report_commit, move_to_commit, unknown_diff
from bot.gate.state import State, Wait
from bot.record.proof import Reason


@dataclass(frozen=True)
class HeadUpdate:
    """What a run has learnt about the head. It applies to whatever state is stored, now or later."""

    commit: Commit
    tip: str = ""  # a report commit on top of it, if one has landed since
    policy: str = ""  # of the job: see `Scope`
    settings_problem: str = ""  # with the settings that the pull request brings
    prd_paths: tuple[str, ...] = ()
    requested_in: int = 0  # the comment in which a writer asks for a debate; a lost record then gives way
    why_no_tests: Reason | None = None  # in this run


def move_and_clear_wait(state: State, update: HeadUpdate) -> State:
    """Moves the state to the update's head, and clears any reason to wait."""
    state = move_to_head(state, update)
    return wait(start_afresh(state) if update.requested_in else state, None)


def move_to_head(state: State, update: HeadUpdate) -> State:
    """Moves the state to the update's head. If that is the same head, it waits as it did."""
    state = move_to_commit(state, update.commit)
    state = state.but(
        settings_problem=update.settings_problem, prd_paths=update.prd_paths, policy=update.policy
    )
    if update.tip in ("", update.commit.sha):
        return state
    return add_report_commit(state, update.tip, onto=update.commit.sha)


def is_at(state: State, sha: str, base: str, policy: str) -> bool:
    """Tells whether this job has classified that head's diff already, so that a decision need not read it."""
    is_sorted = state.diff_digests is not None and state.wait != "settings"
    return (state.head, state.base, state.policy) == (sha, base, policy) and is_sorted


def move_for_decision(state: State, since: str, update: HeadUpdate | None) -> State:
    """Moves the state to the update's head, unless another run has moved it on from `since`."""
    if state.head != since or state.wait == "lost":
        return state
    return resume(move_to_head(state, update) if update else state)


def wait(state: State, reason: Wait | None, why: str = "", skipped_by: tuple[str, ...] = ()) -> State:
    """Says why the head has no debate yet. Nothing but `start_afresh` replaces a lost record."""
    return state if state.wait == "lost" else state.but(wait=reason, why=why, skipped_by=skipped_by)


def resume(state: State) -> State:
    """Ends a fault that is over: the settings are valid, or a stopped run left a valid debate standing."""
    over = state.wait == "settings" or (state.wait == "stopped" and not state.undebated())
    return wait(state, None) if over else state


def stop(state: State, sha: str, base: str, why: str) -> State:
    """Records that a run on this head failed, or was cancelled."""
    return state if state.wait == "lost" else wait(unknown_diff(state, sha, base), "stopped", why)


def stop_for_settings(state: State, sha: str, base: str, why: str) -> State:
    """Records that the base's settings or the inputs are invalid, so that the diff cannot be classified."""
    return wait(unknown_diff(state, sha, base), "settings", why)


def without_a_record(next_id: int, *, was_blocked: bool, damaged: bool) -> State:
    """Returns the state to start from when no comment holds one."""
    if was_blocked:
        return State(next_id=next_id, wait="lost")
    return State(next_id=next_id, started_afresh=damaged)


def start_afresh(state: State) -> State:
    return state.but(wait=None, started_afresh=True) if state.wait == "lost" else state
