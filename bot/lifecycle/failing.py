"""A run that cannot finish says so: it leaves no gate pending, and no success that it did not earn."""

import contextlib

from bot.errors import ExplainedError
from bot.forge.github.api import DeniedError
from bot.forge.github.changes import MovedError
from bot.gate.arrival import stop
from bot.gate.charges import charge, charge_for
from bot.gate.state import State
from bot.gate.verdict import judge
from bot.i18n import Words
from bot.lifecycle.job import Job
from bot.render.status import MOVED, STOPPED


def fail_gate(job: Job, error: ExplainedError) -> None:
    """Each step is tried whatever became of the one before it."""
    comment, say, pull = job.comment, job.say, job.pull
    if comment.shown and pull.sha in comment.shown.heads:  # the gate is out, and stands
        return
    with contextlib.suppress(ExplainedError):
        job.status.post(pull.sha, "error", description_of(error, say), url=comment.url)
    run, moved = job.leftovers.run, isinstance(error, MovedError)
    paid = charge_for(job.leftovers.run_id, "debate", run.started, run.seats) if run else None
    if paid:
        paid = paid.but(outcome=None if moved else "incomplete")
        job.leftovers.charges.append(paid)

    def stopped(now: State) -> State:
        if paid:
            now = charge(now, paid)
        if moved and now.heads and now.head != pull.sha:  # the newer commit's run has the state already
            return now
        return stop(now, pull.sha, pull.base, error.words(say))

    with contextlib.suppress(ExplainedError):
        if comment.has_a_start:
            state = comment.update(stopped, gate=False)
            # An open blocker, an override or `fail_on: never` outranks the fault.
            if judge(state, job.settings).status != "error" and not moved:
                comment.update(stopped)


def description_of(error: ExplainedError, say: Words) -> str:
    if isinstance(error, DeniedError):
        permission = str(error.values["permission"]).strip("`")
        return say(
            "Not reviewed: give the workflow {permission}, then comment /multimind.", permission=permission
        )
    return say(MOVED if isinstance(error, MovedError) else STOPPED)
