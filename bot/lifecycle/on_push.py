"""Handles a push or another change to the pull request: it carries the verdict, waits, skips or debates."""

from dataclasses import replace

from bot.forge.errors import MovedError
from bot.forge.model import Push
from bot.gate import history, plan
from bot.gate.arrival import move_and_clear_wait, stop_for_settings, wait
from bot.gate.proofs import expect_tests
from bot.gate.state import State
from bot.lifecycle.debating import hold_debates
from bot.lifecycle.delivering import deliver
from bot.lifecycle.job import Job
from bot.lifecycle.proving import plan_tests
from bot.lifecycle.stored_state import load_state
from bot.render.status import MOVED
from bot.subject.revision import Revision


def on_push(job: Job, push: Push) -> None:
    if _has_nothing_to_do(job, push):
        return
    start = load_state(job, push.before)
    if job.settings_error:
        job.comment.update(
            lambda now: stop_for_settings(now, job.pull.sha, job.pull.base, job.settings_error)
        )
        return
    revision, update = job.read_head(start)
    state = move_and_clear_wait(start, update)
    due = plan.modes_to_debate_on_push(state, job.settings)
    reason, keys = plan.reason_to_wait(job.settings, _facts(job, push, revision)) if due else (None, ())
    if due and reason is None:
        hold_debates(job, revision, update, due)
        plan_tests(job, revision)
        return
    tip = job.current_tip()
    if tip is None:
        raise MovedError
    update = replace(update, tip=tip)
    # A status says enough about a pull request that is waiting, skipped or empty.
    speaks = bool(state.settings_problem or state.wait == "lost")

    def carried(now: State) -> State:
        now = wait(move_and_clear_wait(now, update), reason, "", keys)
        return expect_tests(now, job.settings, job.why_no_tests)

    deliver(job, job.comment.update(carried, create=speaks))
    plan_tests(job, revision)


def _has_nothing_to_do(job: Job, push: Push) -> bool:
    if not job.pull.open:
        job.log.line(job.say("The pull request is closed, so there is nothing to do."))
    elif push.action in ("labeled", "unlabeled") and not any(rule.labels for rule in job.settings.skip):
        job.log.line(job.say("No skip rule names a label, so there is nothing to do."))
    elif _is_overtaken(job, push):
        job.log.line(job.say("A newer commit arrived, and its own run takes over."))
    else:
        return False
    return True


def _is_overtaken(job: Job, push: Push) -> bool:
    """Tells whether a newer commit has its own run. A report commit starts none."""
    known = job.comment.found.heads if job.comment.found else ()
    if push.sha == job.pull.sha or (push.sha in known and job.pull.sha in known):
        return False
    if job.only_adds_reports(push.sha, job.pull.sha):
        return False
    if push.sha not in known:
        job.status.post(push.sha, "error", job.say(MOVED), url=job.comment.url)
    return True


def _facts(job: Job, push: Push, revision: Revision) -> plan.PullFacts:
    pull = job.pull
    read = [change for changes in revision.classified.changes.values() for change in changes]
    return plan.PullFacts(
        author=pull.author,
        pusher=push.pusher or _author_if_skipped(job),
        labels=pull.labels,
        base=pull.base,
        head=None if pull.fork else pull.head,
        paths=[*revision.digests.get("review", ()), *(p for c in read for p in (c.path, c.old_path) if p)],
        draft=pull.draft,
    )


def _author_if_skipped(job: Job) -> str | None:
    """Finds out who pushed from the status of that push, for an event that does not say."""
    if not any(rule.authors for rule in job.settings.skip):
        return None
    return job.pull.author if history.skipped_for_its_author(job.posted(job.pull.sha)) else None
