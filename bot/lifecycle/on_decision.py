"""`waive`, `override` and `challenge`, from the comment that gives them to the report that records them."""

from dataclasses import replace
from datetime import UTC, datetime

from bot.forge.github.api import GitHubError
from bot.forge.github.events import CommandEvent
from bot.gate import decisions, history
from bot.gate.arrival import catch_up, is_at, reach, resume, stop_for_settings
from bot.gate.charges import charge, charge_for
from bot.gate.decisions import RefusalError
from bot.gate.state import State
from bot.gate.tracked import Decision
from bot.gate.verdict import count_unrecorded
from bot.lifecycle.debating import current_tip
from bot.lifecycle.decision_text import read_decision
from bot.lifecycle.delivering import deliver
from bot.lifecycle.job import Job
from bot.lifecycle.memory import recall
from bot.lifecycle.replying import conclude, is_concluded
from bot.lifecycle.state_comment import Transition
from bot.record.debate import Hearing
from bot.render.replies import decision_text


def on_decision(job: Job, event: CommandEvent, role: str, thread_id: str) -> None:
    """`thread_id` is that of the place under whose inline comment the command stands."""
    _check_may_give(job, event, role)
    start = recall(job)
    hearings: list[Hearing] = []
    is_a_repeat = decisions.is_recorded(start, event.comment)  # of a run that was stopped
    if is_a_repeat:
        state = job.comment.update(_catching_up(job, start), command=event.comment)
    else:
        decision = read_decision(event, job.pull.sha, start, thread_id, job.runner.scrub)
        decision = decision.but(role=role, by_author=_is_the_author(job, event))
        if decision.kind == "challenge":
            state, hearings = _challenge(job, start, decision)
        else:
            state = _decide(job, event, start, decision)
    job.conversation.react(event, "+1")
    if not (is_a_repeat and is_concluded(job, event)):
        _tell_the_outcome(job, event, state)
        # A run that overwrote the decision before the reply was there has found no receipt.
        state = job.comment.update(lambda now: now)
    deliver(job, state, hearings)


def _tell_the_outcome(job: Job, event: CommandEvent, state: State) -> None:
    decision = next((one for one in state.decisions if one.comment == event.comment), None)
    if decision is None:
        return
    words = decision_text(job.view(state), decision, can_teach=job.placement != "none")
    try:
        conclude(job, event, words, job.comment.receipt(state, event.comment))
    except GitHubError as error:  # the comment has the decision already
        job.warn(job.say("The reply could not be posted. {why}", why=error.words(job.say)))


def _check_may_give(job: Job, event: CommandEvent, role: str) -> None:
    if event.command.verb == "challenge":
        if job.invalid:
            raise RefusalError("The panel cannot sit while the settings are invalid. {why}", why=job.invalid)
        return
    if job.invalid and role != "admin":
        raise RefusalError(
            "While the settings are invalid, only an admin may waive or override. {why}", why=job.invalid
        )
    decisions.check_may_decide(job.settings, role, _is_the_author(job, event))


def _is_the_author(job: Job, event: CommandEvent) -> bool:
    return event.author.lower() == job.pull.author.lower()


def _decide(job: Job, event: CommandEvent, start: State, decision: Decision) -> State:
    if not decision.id:  # it is about a commit, and not about lines
        _check_head_was_seen(job, event, start, decision)
    to_the_head = _catching_up(job, start)
    try:
        return job.comment.update(
            _transition(job, event, start, decision, to_the_head), command=event.comment
        )
    except RefusalError:
        if start.wait == "stopped":  # the refusal may rest on a verdict that the status does not show yet
            deliver(job, job.comment.update(to_the_head))
        raise


def _transition(
    job: Job, event: CommandEvent, start: State, decision: Decision, to_the_head: Transition
) -> Transition:
    if decision.kind == "override":
        return lambda now: decisions.override(to_the_head(now), decision)
    if decision.files:
        revision = job.revision(start)
        update = job.head_update(revision, start)
        return lambda now: decisions.waive_files(catch_up(now, start.head, update), decision, revision)
    if not decision.id:
        return lambda now: decisions.waive_overflow(to_the_head(now), decision)
    seen_below = _first_unseen_id(job, event, start, decision)
    # The waiver comes first, so that it is for the lines that the person saw, and lapses if they changed.
    return lambda now: to_the_head(decisions.waive(now, decision, job.settings, seen_below))


def _catching_up(job: Job, start: State) -> Transition:
    """Brings the state to this head, unless another run has moved it since this one began."""
    sha, base = job.pull.sha, job.pull.base
    if job.invalid:
        return lambda now: stop_for_settings(now, sha, base, job.invalid) if now.head == start.head else now
    update = None
    try:
        if not is_at(start, sha, base, job.scope.policy):
            update = job.head_update(job.revision(start), start)
    except GitHubError:
        if (start.head, start.base, start.wait) != (sha, base, "stopped"):
            raise
        # The diff still cannot be read, and that is just what an override is for.
    return lambda now: catch_up(now, start.head, update)


def _challenge(job: Job, start: State, decision: Decision) -> tuple[State, list[Hearing]]:
    from bot.pipeline import open_runner  # a waiver starts sooner without it

    revision = job.revision(start)
    update = job.head_update(revision, start)
    before = resume(reach(start, update))
    places = decisions.challengeable(before, decision.id, job.settings)
    with open_runner(revision, job.runner.environ, local=job.inputs.local, in_action=True) as runner:
        heard = runner.rehear(places, decision.reason, job.log)
    if runner.panel.interrupted:
        raise KeyboardInterrupt
    hearings = [hearing.but(comment=decision.comment) for hearing in heard]
    paid = charge_for(job.id, "challenge", datetime.now(UTC), runner.panel.seats())
    job.leftovers.charges.append(paid)
    tip = current_tip(job)

    def recorded(now: State) -> State:
        now = charge(now, paid)
        if tip is None:  # a vote on other code counts for nothing
            return now
        now = catch_up(now, start.head, replace(update, tip=tip))
        return decisions.hear(now, hearings, decision, revision, planned_on=before)

    state = job.comment.update(recorded, gate=tip is not None, command=decision.comment)
    if reasons := hearings[0].invalid_reasons:
        raise RefusalError("The challenge was not heard, and you may repeat it. {why}", why=" ".join(reasons))
    if not decisions.is_recorded(state, decision.comment):
        raise RefusalError(
            "The pull request changed during the challenge. Repeat it if the point is still open."
        )
    return state, hearings


def _check_head_was_seen(job: Job, event: CommandEvent, state: State, decision: Decision) -> None:
    """A comment names no commit, and the author may have pushed since it was written."""
    sha = job.pull.sha
    heads = state.heads if sha in state.own else (sha,)
    posted = (one for head in reversed(heads) for one in job.posted(head))
    of_the_overflow = decision.kind == "waive" and not decision.files and count_unrecorded(state)
    seen = history.showed(posted, event.created_at, state.next_id if of_the_overflow else 0)
    if not seen or (state.heads and sha not in state.heads):
        raise decisions.moved_head(sha)


def _first_unseen_id(job: Job, event: CommandEvent, state: State, waiver: Decision) -> int:
    """A debate may have given the point a new place between the comment and this run."""
    added = decisions.added_by_the_latest_debate(state, waiver.id)
    posted = (one for head in reversed(state.heads) for one in job.posted(head))
    if not added or history.showed(posted, event.created_at, state.next_id):
        return state.next_id
    return min(place.point.number for place in added)
