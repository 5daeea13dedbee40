"""A run that cannot finish says so: it leaves no gate pending, and no success that it did not earn."""

import contextlib
import signal

from bot.errors import ExplainedError
from bot.forge.errors import DeniedError, ForgeError, MovedError
from bot.forge.model import CommandEvent, Push
from bot.gate.arrival import stop
from bot.gate.charges import charge, charge_for
from bot.gate.proofs import without_results
from bot.gate.state import State
from bot.gate.verdict import judge
from bot.i18n import Words
from bot.lifecycle.commands import command_for
from bot.lifecycle.job import Job
from bot.lifecycle.request import reply
from bot.providers.signals import on_signals
from bot.render import markdown as md
from bot.render.status import MOVED, STOPPED


def report_failure(job: Job, event: Push | CommandEvent, cause: BaseException) -> int:
    """Sets the gate, or replies to the command, and returns the exit status."""
    say = job.say
    if isinstance(cause, ExplainedError):
        error = cause
    elif isinstance(cause, Exception):
        error = ExplainedError.unexpected(cause)
    else:
        error = ExplainedError("The run was cancelled.")
        job.forge.hurry()
    # A cancelled job gets SIGINT and then SIGTERM; the second must not cut off its last words.
    with on_signals(signal.SIG_IGN):
        if isinstance(event, Push) or command_for(event.text).debates:
            _fail_gate(job, error)
        elif job.comment.shown is None:
            words = say("That did not work, so please repeat it. {why}", why=error.words(say))
            with contextlib.suppress(ForgeError):
                reply(job, event, md.text(words))
    if isinstance(error, MovedError):
        job.runner.annotate("notice", say("A newer commit arrived, and its own run takes over."))
        return 0
    job.runner.annotate("error", error.words(say))
    job.runner.summarise(md.text(error.words(say)))
    return error.exit_status


def _fail_gate(job: Job, error: ExplainedError) -> None:
    """Tries each step whatever became of the one before it."""
    comment, say, pull = job.comment, job.say, job.pull
    shown = comment.shown or (comment.latest if job.inputs.hears_tests() else None)
    if shown and pull.sha in shown.heads:  # the votes are out, and stand without the tests
        with contextlib.suppress(ExplainedError):
            if shown.proving:
                comment.update(lambda now: without_results(now, now.awaited, "deadline"))
        return
    with contextlib.suppress(ExplainedError):
        job.status.post(pull.sha, "error", description_of(error, say), url=comment.url)
    run, moved = job.outputs.run, isinstance(error, MovedError)
    paid = charge_for(job.outputs.run_id, "debate", run.started, run.seats) if run else None
    if paid:
        paid = paid.but(outcome=None if moved else "incomplete")
        job.outputs.charges.append(paid)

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
