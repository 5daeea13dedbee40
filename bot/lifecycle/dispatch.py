"""Sends an event to its handler, and turns whatever happens into a gate, outputs and an exit status."""

from contextlib import suppress
from functools import partial

from bot.errors import ExplainedError
from bot.forge.errors import ForgeError
from bot.forge.model import CommandEvent, Event, ForkRun, MergeGroup, Pull, Push
from bot.forge.protocol import Forge, Runner
from bot.gate.history import Marks, Posted, has_a_second_job
from bot.gate.verdict import judge
from bot.i18n import Words
from bot.lifecycle.bookkeeping import keep_spec_records, keep_the_ledger
from bot.lifecycle.failing import description_of, report_failure
from bot.lifecycle.inputs import Inputs
from bot.lifecycle.job import Job
from bot.lifecycle.merge_queue import MergeQueue
from bot.lifecycle.on_command import on_command
from bot.lifecycle.on_fork_run import on_fork_run
from bot.lifecycle.on_push import on_push
from bot.lifecycle.outputs import leave_outputs
from bot.lifecycle.proving import on_results
from bot.lifecycle.statuses import Statuses
from bot.pipeline import OpenPanel
from bot.render.status import SECOND_JOB

LAG_TRIES = 3


def handle(forge: Forge, runner: Runner, open_panel: OpenPanel, inputs: Inputs, event: Event) -> int:
    """Returns the run's exit status."""
    say, statuses = Words(inputs.language or "en", inputs.scope.name), Statuses(forge, inputs.scope)
    job_on = partial(Job, forge, runner, open_panel, inputs)
    if isinstance(event, MergeGroup):
        status = MergeQueue(forge, statuses, say, runner.run_url).gate(event).status
        verdict = {"success": "pass", "failure": "blocked"}.get(status, "incomplete")
        runner.outputs({"verdict": verdict, "gate": status, "p0-count": "0"})
        return 0
    if isinstance(event, ForkRun):
        for job in (
            job_on(pull).configured() for pull in forge.pulls_from(event.owner, event.branch) if pull.fork
        ):
            on_fork_run(job)
            _update_other_commits(job)
        return 0
    if isinstance(event, CommandEvent):
        if role := forge.role(event.author):
            return _work(job_on(forge.pull(event.number), str(event.comment)), event, role)
        with suppress(ForgeError):  # no reply: a stranger could have the bot fill the conversation
            forge.conversation(event.number).react(event, "refused")
        runner.annotate("notice", say("Only people with write access can give commands."))
        return 0
    try:
        if event.action == "closed":
            _on_close(job_on(forge.pull(event.number)).configured(), event)
            return 0
        pull = _pull_after(forge, event)
    except ForgeError as error:
        if event.action == "closed":  # only the ledger is left to hear of it
            words = say("The ledger was not written, and the verdict stands. {why}", why=error.words(say))
            runner.annotate("warning", words)
            return 0
        failed = Posted("error", Marks(), event.number, words=description_of(error, say), url=runner.run_url)
        with suppress(ForgeError):
            statuses.post(event.sha, failed, own=failed)
        raise
    # The job that hears the tests follows the one that debated, and is no second job.
    trigger = "results" if inputs.hears_tests() else event.action
    return _work(job_on(pull, trigger, on_a_push=not event.runs_as_the_base), event)


def _pull_after(forge: Forge, push: Push) -> Pull:
    """Reads the pull request. Just after a push, the forge may still name the commit before it."""
    pull = forge.pull(push.number)
    for _ in range(LAG_TRIES):
        if pull.sha == push.before:
            forge.pause(2)
            pull = forge.pull(push.number)
    return pull


def _on_close(job: Job, event: Push) -> None:
    _update_other_commits(job, left=job.pull.sha)
    if job.comment.found:
        keep_the_ledger(job, event)
        keep_spec_records(job)


def _work(job: Job, event: Push | CommandEvent, role: str = "") -> int:
    status = None
    try:
        job = job.configured()
        if has_a_second_job(job.posted(job.pull.sha), job.origin):
            return _refuse_the_second_job(job)
        if isinstance(event, Push):
            (on_results if job.inputs.hears_tests() else on_push)(job, event)
        else:
            on_command(job, event, role)
    except (KeyboardInterrupt, Exception) as error:
        is_expected = isinstance(error, ExplainedError | KeyboardInterrupt)
        if job.runner.environ.get("MULTIMIND_DEBUG") == "1" and not is_expected:
            raise
        status = report_failure(job, event, error)
        if isinstance(error, KeyboardInterrupt):  # a cancelled run has no time, and the next does the rest
            return status
    finally:
        leave_outputs(job)
    with suppress(KeyboardInterrupt):
        _update_other_commits(job, left=event.before if isinstance(event, Push) else "")
        keep_the_ledger(job, event)
        keep_spec_records(job)
    if status is not None:
        return status
    if job.comment.shown is None or judge(job.comment.shown, job.settings).status != "error":
        return 0
    return 2 if job.settings_error else 3


def _refuse_the_second_job(job: Job) -> int:
    """Leaves the comment alone, since it may be the other job's."""
    job.status.post_second_job(job.pull.sha)
    job.runner.annotate("error", job.say(SECOND_JOB))
    job.runner.outputs({"verdict": "incomplete", "gate": "error", "p0-count": "0"})
    return 2


def _update_other_commits(job: Job, left: str = "") -> None:
    """Sets the status again on a commit that the pull request has `left`, and on its merge groups."""
    say, pull = job.say, job.pull
    try:
        debated = job.comment.found.head if job.comment.found else pull.sha
        for sha in {left, debated if debated != pull.sha else ""} - {""}:
            job.status.show_the_worst(sha)
        if job.status.last(pull.sha) and job.comment.found:
            MergeQueue(job.forge, job.statuses, say, job.runner.run_url).follow(pull.number, pull.base)
    except ForgeError as error:
        job.warn(say("Another commit may still show an earlier verdict. {why}", why=error.words(say)))
