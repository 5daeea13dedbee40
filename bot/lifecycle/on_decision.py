"""Handles the commands that record a decision, such as `waive` and `challenge`, through to the report."""

from collections.abc import Callable
from dataclasses import replace

from bot.debate.argue import Objection
from bot.forge.errors import ForgeError
from bot.gate import decisions, history
from bot.gate.arrival import is_at, move_for_decision, move_to_head, resume, stop_for_settings
from bot.gate.decisions import RefusalError
from bot.gate.plan import with_its_decision
from bot.gate.state import State
from bot.gate.tracked import Decision
from bot.gate.verdict import count_unrecorded
from bot.lifecycle.assisting import count_cost, record_costs, with_costs
from bot.lifecycle.decision_text import (
    read_challenge,
    read_decision,
    read_override,
    read_unwaiver,
    read_waiver,
)
from bot.lifecycle.delivering import deliver
from bot.lifecycle.job import Job
from bot.lifecycle.request import Request, is_done, react, reply_done
from bot.lifecycle.state_comment import Transition
from bot.lifecycle.stored_state import load_state
from bot.pipeline import open_runner
from bot.record.debate import Hearing
from bot.render.replies import decision_text

Outcome = tuple[State, list[Hearing]]


def on_waive(job: Job, request: Request) -> None:
    _carry_out(job, request, _waive)


def on_unwaive(job: Job, request: Request) -> None:
    _carry_out(job, request, _unwaive)


def on_decide(job: Job, request: Request) -> None:
    _carry_out(job, request, _decide)


def on_override(job: Job, request: Request) -> None:
    _carry_out(job, request, _override)


def on_challenge(job: Job, request: Request) -> None:
    _carry_out(job, request, _challenge)


def _carry_out(job: Job, request: Request, decide: Callable[[Job, Request, State], Outcome]) -> None:
    """Records the decision unless a stopped run has, and then does all that follows from it."""
    event, start = request.event, load_state(job)
    is_a_repeat = decisions.is_recorded(start, event.comment)
    if is_a_repeat:
        state, hearings = (
            job.comment.update(_to_this_head(job, start), command=event.comment),
            list[Hearing](),
        )
    else:
        state, hearings = decide(job, request, start)
    react(job, event, "done")
    decision = next((one for one in state.decisions if one.comment == event.comment), None)
    if decision and not (is_a_repeat and is_done(job, event)):
        words = decision_text(job.view(state), decision, can_teach=job.placement != "none")
        try:
            reply_done(job, event, words, job.comment.receipt(state, event.comment))
        except ForgeError as error:  # the comment has the decision already
            job.warn(job.say("The reply could not be posted. {why}", why=error.words(job.say)))
        # A run that overwrote the decision before the reply was there has found no receipt.
        state = job.comment.update(lambda now: now)
    deliver(job, state, hearings)


def _waive(job: Job, request: Request, start: State) -> Outcome:
    waiver = read_waiver(request, job.pull.sha, start)
    if not waiver.id:
        _check_head_was_seen(job, request, start, of_the_overflow=not waiver.files)
    if waiver.files:
        _, update = job.read_head(start)
        return _record(
            job,
            waiver,
            start,
            lambda now: decisions.waive_files(
                move_for_decision(now, start.head, update), waiver, update.commit
            ),
        )
    to_the_head = _to_this_head(job, start)
    if not waiver.id:
        return _record(job, waiver, start, lambda now: decisions.waive_overflow(to_the_head(now), waiver))
    seen_below = _first_unseen_id(job, request, start)
    # The waiver comes first, so that it is for the lines that the person saw, and lapses if they changed.
    return _record(
        job, waiver, start, lambda now: to_the_head(decisions.waive(now, waiver, job.settings, seen_below))
    )


def _unwaive(job: Job, request: Request, start: State) -> Outcome:
    decision, to_the_head = read_unwaiver(request, job.pull.sha, start), _to_this_head(job, start)
    return _record(
        job, decision, start, lambda now: to_the_head(decisions.unwaive(now, decision, job.settings))
    )


def _decide(job: Job, request: Request, start: State) -> Outcome:
    decision, to_the_head = read_decision(request, job.pull.sha, start), _to_this_head(job, start)
    return _record(
        job, decision, start, lambda now: to_the_head(decisions.decide(now, decision, job.settings))
    )


def _override(job: Job, request: Request, start: State) -> Outcome:
    override = read_override(request, job.pull.sha)
    _check_head_was_seen(job, request, start)
    to_the_head = _to_this_head(job, start)
    return _record(job, override, start, lambda now: decisions.override(to_the_head(now), override))


def _record(job: Job, decision: Decision, start: State, change: Transition) -> Outcome:
    try:
        return job.comment.update(change, command=decision.comment), []
    except RefusalError:
        if start.wait == "stopped":  # the refusal may rest on a verdict that the status does not show yet
            deliver(job, job.comment.update(_to_this_head(job, start)))
        raise


def _to_this_head(job: Job, start: State) -> Transition:
    """Makes the transition to this run's head, which does nothing if another run has moved the state on."""
    sha, base, why = job.pull.sha, job.pull.base, job.settings_error
    if why:
        return lambda now: stop_for_settings(now, sha, base, why) if now.head == start.head else now
    update = None
    try:
        if not is_at(start, sha, base, job.scope.policy):
            _, update = job.read_head(start)
    except ForgeError:
        if (start.head, start.base, start.wait) != (sha, base, "stopped"):
            raise
        # The diff still cannot be read, and that is just what an override is for.
    return lambda now: move_for_decision(now, start.head, update)


def _challenge(job: Job, request: Request, start: State) -> Outcome:
    """The cost is written with the votes, or a run that stopped between the two would pay again."""
    try:
        return _hear(job, request, start)
    except (Exception, KeyboardInterrupt):
        record_costs(job)
        raise


def _hear(job: Job, request: Request, start: State) -> Outcome:
    decision = read_challenge(request, job.pull.sha, start)
    revision, update = job.read_head(start)
    before = resume(move_to_head(start, update))
    places = [
        with_its_decision(one, before) for one in decisions.challengeable(before, decision.id, job.settings)
    ]
    environ, local = job.runner.environ, job.inputs.local
    with open_runner(revision, environ, local=local, in_action=True, open_panel=job.open_panel) as runner:
        try:
            heard = runner.rehear(places, Objection(decision.reason), job.log)
        finally:
            count_cost(job, "challenge", runner.panel)
    if runner.panel.interrupted:
        raise KeyboardInterrupt
    hearings, tip = [hearing.but(comment=decision.comment) for hearing in heard], job.current_tip()

    def with_the_votes(now: State) -> State:
        now = move_for_decision(with_costs(job, now), start.head, replace(update, tip=tip or ""))
        return decisions.apply_challenge(now, hearings, decision, update.commit, planned_on=before)

    # A vote on code that has changed since counts for nothing.
    state = job.comment.update(with_the_votes, command=decision.comment) if tip else start
    if reasons := hearings[0].invalid_reasons:
        raise RefusalError("The challenge was not heard, and you may repeat it. {why}", why=" ".join(reasons))
    if not decisions.is_recorded(state, decision.comment):
        raise RefusalError(
            "The pull request changed during the challenge. Repeat it if the point is still open."
        )
    return state, hearings


def _check_head_was_seen(job: Job, request: Request, state: State, of_the_overflow: bool = False) -> None:
    """Refuses a decision about a commit that had no status yet. A comment itself names no commit."""
    sha = job.pull.sha
    heads = state.heads if sha in state.report_commits else (sha,)
    posted = (one for head in reversed(heads) for one in job.posted(head))
    next_id = state.next_id if of_the_overflow and count_unrecorded(state) else 0
    if not history.was_shown(posted, request.event.created_at, next_id) or (
        state.heads and sha not in state.heads
    ):
        raise decisions.moved_head(sha)


def _first_unseen_id(job: Job, request: Request, state: State) -> int:
    """Finds where the places start that a debate gave the point between the comment and this run."""
    added = decisions.added_by_the_latest_debate(state, request.id)
    posted = (one for head in reversed(state.heads) for one in job.posted(head))
    if not added or history.was_shown(posted, request.event.created_at, state.next_id):
        return state.next_id
    return min(place.point.number for place in added)
