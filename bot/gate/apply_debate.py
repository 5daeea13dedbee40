"""Transitions that write a run's debates into the state, keeping what people decided while it ran."""

from dataclasses import replace

from bot.gate import delivery, overflow
from bot.gate.arrival import HeadUpdate, move_and_clear_wait
from bot.gate.charges import charge, charge_for, with_outcome
from bot.gate.commit import Commit
from bot.gate.heads import move_to_commit
from bot.gate.proofs import expect_tests
from bot.gate.state import Failure, ModeResult, Seating, State, path_key
from bot.gate.votes import apply_votes
from bot.gate.waived_files import waived_paths
from bot.record.debate import Debate, Friction
from bot.record.panel import absences, warnings
from bot.record.run import Run

MAX_DIVERGENCES = 10
MAX_RISKS = 5


def record_run(
    state: State,
    update: HeadUpdate,
    run: Run,
    run_id: str,
    planned_on: State,
    gate_not_required: bool = False,
) -> State:
    """Pays for the run, and applies it unless another debate has come first and taken the same ids."""
    if run_id in state.spending.runs:
        return state
    # The report of a decision may have landed while the seats debated.
    if state.head in state.report_commits and state.head not in planned_on.heads:
        update = replace(update, tip=state.head if update.commit.sha in state.heads else update.tip)
    state, paid = move_and_clear_wait(state, update), charge_for(run_id, "debate", run.started, run.seats)
    if state.debates != planned_on.debates:
        return charge(state, paid)
    state = move_and_clear_wait(apply_run(state, run, update.commit), update)
    state = charge(state, with_outcome(paid, run, state, planned_on.next_id, update.commit.settings))
    state = delivery.add_debate(state, run, update.commit.settings)
    state = expect_tests(state, update.commit.settings, update.why_no_tests)
    return state.but(
        last_debate_run=run_id,
        requested_in=update.requested_in or state.requested_in,
        gate_not_required=gate_not_required,
    )


def apply_run(state: State, run: Run, commit: Commit) -> State:
    """Returns the state after this run's debates."""
    failed = any(debate.invalid_reasons for debate in run.debates)  # then the cause needs the room
    advice = run.advice if failed else warnings(run.seats)
    seating = Seating(seats=len(run.seats), absent=absences(run.seats), advice=advice)
    state = move_to_commit(state, commit).but(debates=state.debates + 1, seating=seating)
    waived = waived_paths(state, commit)
    for debate in run.debates:
        debate = debate.but(unread=tuple(file for file in debate.unread if file.path not in waived))
        voted = apply_votes(state, debate, commit)
        if debate.invalid_reasons:
            result = _failed(state, debate, run.over_cap)
        else:
            result = overflow.after_debate(_valid(state, debate, commit), state, debate, commit)
        state = voted.with_result(debate.mode, result).but(next_id=max(state.next_id, debate.next_id))
    return state


def _failed(state: State, debate: Debate, over_cap: bool) -> ModeResult:
    before = state.result(debate.mode)
    failure = Failure(reasons=debate.invalid_reasons, over_cap=over_cap, unread=bool(debate.unread))
    return before.but(failure=failure, outdated=before.outdated or debate.mode in state.incomplete_modes())


def _valid(state: State, debate: Debate, commit: Commit) -> ModeResult:
    before = state.result(debate.mode)
    if debate.asked_nothing and before.digest:
        result = before.but(failure=None, outdated=True)
    else:
        result = ModeResult(
            finishers=len(debate.finishers),
            readers=debate.finishers if debate.rested else (),
            summary=debate.summary,
            recommendation=debate.recommendation,
            divergences=_divergences(state, debate),
            scores=debate.scores or before.scores,
            risks=tuple(debate.risks[:MAX_RISKS]) if debate.readings else before.risks,
            judged_against=debate.judged_against,
        )
    unread = {file.path for file in commit.subjects[debate.mode].not_read if not file.excused}
    read_everything = set(commit.digests[debate.mode]) - unread <= set(debate.paths)
    result = result.but(
        forgotten=0 if read_everything else before.forgotten,
        digest=(state.diff_digests or {})[debate.mode],
        unread=debate.unread,
        commit=state.authors_head,
    )
    if debate.rested:  # what the others have yet to read adds up, until it is no longer small
        return result.but(
            read=before.read, names=before.names, read_at=before.read_at, merge_base=before.merge_base
        )
    return result.but(
        read=tuple(digest for path, digest in commit.digests[debate.mode].items() if path not in unread),
        names=tuple(path_key(path) for path in commit.subjects[debate.mode].digests if path not in unread),
        read_at=commit.sha,
        merge_base=commit.merge_base,
    )


def _divergences(state: State, debate: Debate) -> tuple[Friction, ...]:
    """Adds the earlier ones that are still open. A new vote ends a split in the votes, but not a choice."""
    voted = {point.id for point in debate.points}
    earlier = (
        friction
        for friction in state.result(debate.mode).divergences
        if (place := state.place(friction.id))
        and place.status in ("open", "waived")
        and (friction.kind == "choice" or friction.id not in voted)
    )
    new = (one.but(camps=(), speeches=()) for one in debate.frictions if one.status == "divergence")
    return tuple(sorted([*new, *earlier], key=lambda one: one.kind != "choice")[:MAX_DIVERGENCES])
