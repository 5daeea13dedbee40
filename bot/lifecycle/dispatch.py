"""Sends an event to its handler, and turns whatever happens into a gate, outputs and an exit status."""

import contextlib
import signal
from collections.abc import Callable, Mapping

from bot.errors import ExplainedError
from bot.forge.github.address import DEFAULT_API
from bot.forge.github.api import Api, GitHubError
from bot.forge.github.changes import MovedError
from bot.forge.github.commands import DEBATES
from bot.forge.github.conversation import Conversation
from bot.forge.github.events import CommandEvent, Event, ForkRun, MergeGroup, Push
from bot.forge.github.repository import Pull, Repository
from bot.forge.github.runner import Runner
from bot.forge.github.statuses import Statuses
from bot.gate.history import Marks, Posted
from bot.gate.verdict import judge
from bot.i18n import Words
from bot.lifecycle.bookkeeping import keep_the_ledger
from bot.lifecycle.failing import description_of, fail_gate
from bot.lifecycle.job import Inputs, Job, configured, with_its_base
from bot.lifecycle.merge_queue import MergeQueue
from bot.lifecycle.on_command import on_command
from bot.lifecycle.on_fork_run import on_fork_run
from bot.lifecycle.on_push import on_push
from bot.lifecycle.outputs import leave_outputs
from bot.lifecycle.reading_ahead import first_reads
from bot.lifecycle.replying import reply
from bot.providers.signals import on_signals
from bot.render import markdown as md

LAG_TRIES = 3


def handle(
    runner: Runner, event: Event, flags: Mapping[str, str | None], sleep: Callable[[float], None]
) -> int:
    environ = runner.environ
    api = Api(environ.get("GITHUB_API_URL") or DEFAULT_API, environ["GITHUB_TOKEN"], sleep=sleep)
    repository, inputs = Repository(api, environ["GITHUB_REPOSITORY"]), _inputs(runner, flags)
    scope = inputs.scope
    say, statuses = Words(inputs.language or "en", scope.name), Statuses(repository, scope)
    if isinstance(event, MergeGroup):
        status = MergeQueue(repository, statuses, say, runner.run_url).gate(event).status
        verdict = {"success": "pass", "failure": "blocked"}.get(status, "incomplete")
        runner.outputs({"verdict": verdict, "gate": status, "p0-count": "0"})
        return 0
    if isinstance(event, ForkRun):
        return _follow_fork(runner, repository, inputs, event)
    if isinstance(event, Push) and event.action == "closed":
        return _close(runner, repository, inputs, event, say)
    role = repository.role(event.author) if isinstance(event, CommandEvent) else ""
    if role is None and isinstance(event, CommandEvent):
        # No reply: a stranger could have the bot fill the conversation.
        Conversation(repository, event.number, runner.scrub).react(event, "confused")
        runner.annotate("notice", say("Only people with write access can give commands."))
        return 0
    try:
        pull = _pull(repository, event)
    except GitHubError as error:
        if isinstance(event, Push):
            with contextlib.suppress(GitHubError):
                words, marks = description_of(error, say), Marks(scope.policy)
                failed = Posted("error", marks, pull=event.number, words=words, url=runner.run_url)
                statuses.post(event.sha, failed, own=failed)
        raise
    return _work(Job(runner, repository, pull, inputs), event, role or "")


def _close(runner: Runner, repository: Repository, inputs: Inputs, event: Push, say: Words) -> int:
    """No fault here touches this pull request's gate, or fails the job."""
    try:
        job = configured(with_its_base(Job(runner, repository, repository.pull(event.number), inputs)))
        _update_other_commits(job, left=job.pull.sha)
        if job.comment.found:
            keep_the_ledger(job, event)
    except GitHubError as error:
        words = say("The ledger was not written, and the verdict stands. {why}", why=error.words(say))
        runner.annotate("warning", words)
    return 0


def _follow_fork(runner: Runner, repository: Repository, inputs: Inputs, event: ForkRun) -> int:
    for pull in map(repository.pull, repository.pulls_from(event.owner, event.branch)):
        if pull.fork:
            job = configured(with_its_base(Job(runner, repository, pull, inputs)))
            on_fork_run(job)
            _update_other_commits(job)
    return 0


def _update_other_commits(job: Job, left: str = "") -> None:
    """Sets the status again on a commit that the pull request has `left`, and on its merge groups."""
    say, pull = job.say, job.pull
    try:
        debated = job.comment.found.head if job.comment.found else pull.sha
        for sha in {left, debated if debated != pull.sha else ""} - {""}:
            job.status.settle(sha)
        if job.status.last(pull.sha) and job.comment.found:
            MergeQueue(job.repository, job.statuses, say, job.runner.run_url).follow(pull.number, pull.base)
    except GitHubError as error:
        job.warn(say("Another commit may still show an earlier verdict. {why}", why=error.words(say)))


def _work(job: Job, event: Push | CommandEvent, role: str) -> int:
    left = event.before if isinstance(event, Push) else ""
    try:
        with job.repository.api.ahead(*first_reads(job, event)):
            job = with_its_base(job)
            job = configured(job)
            if isinstance(event, Push):
                on_push(job, event)
            else:
                on_command(job, event, role)
    except (KeyboardInterrupt, Exception) as error:
        expected = isinstance(error, ExplainedError | KeyboardInterrupt)
        if job.runner.environ.get("MULTIMIND_DEBUG") == "1" and not expected:
            raise
        status = _failed(job, event, error)
        if not isinstance(error, KeyboardInterrupt):  # a cancelled run has no time, and the next one does it
            _update_other_commits(job, left)
            keep_the_ledger(job, event)
        return status
    finally:
        leave_outputs(job)
    with contextlib.suppress(KeyboardInterrupt):
        _update_other_commits(job, left)
        keep_the_ledger(job, event)
    if job.comment.shown is None or judge(job.comment.shown, job.settings).status != "error":
        return 0
    return 2 if job.invalid else 3


def _inputs(runner: Runner, flags: Mapping[str, str | None]) -> Inputs:
    names = (
        "name",
        "panel",
        "language",
        "fail_on",
        "config",
        "mode",
        "report",
        "report_branch",
        "report_dir",
    )
    values = {name: flags.get(name) or runner.input(name.replace("_", "-")) for name in names}
    return Inputs(**values, local=flags.get("local"))


def _pull(repository: Repository, event: Push | CommandEvent) -> Pull:
    """Just after a push, GitHub may still name the commit before it."""
    pull = repository.pull(event.number)
    for _ in range(LAG_TRIES):
        if isinstance(event, Push) and pull.sha == event.before:
            repository.api.sleep(2)
            pull = repository.pull(event.number)
    return pull


def _failed(job: Job, event: Push | CommandEvent, cause: BaseException) -> int:
    say = job.say
    if isinstance(cause, ExplainedError):
        error = cause
    elif isinstance(cause, Exception):
        error = ExplainedError.unexpected(cause)
    else:
        error = ExplainedError("The run was cancelled.")
        job.repository.api.hurry()
    # A cancelled job gets SIGINT and then SIGTERM; the second must not cut off its last words.
    with on_signals(signal.SIG_IGN):
        if isinstance(event, Push) or event.command.verb in DEBATES:
            fail_gate(job, error)
        elif job.comment.shown is None:
            words = say("That did not work, so please repeat it. {why}", why=error.words(say))
            with contextlib.suppress(GitHubError):
                reply(job, event, md.text(words))
    if isinstance(error, MovedError):
        job.runner.annotate("notice", say("A newer commit arrived, and its own run takes over."))
        return 0
    job.runner.annotate("error", error.words(say))
    job.runner.summarise(md.text(error.words(say)))
    return error.exit_status
