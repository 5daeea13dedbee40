"""Holds a debate on a pull request's head, records it, and delivers it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.forge.errors import ForgeError, MovedError
from bot.gate import plan
from bot.gate.apply_debate import apply_run, record_run
from bot.gate.arrival import HeadUpdate, move_and_clear_wait, wait
from bot.gate.state import State
from bot.gate.verdict import blocks
from bot.lifecycle.bookkeeping import over_the_month
from bot.lifecycle.delivering import deliver
from bot.lifecycle.job import Job
from bot.pipeline import open_runner, plans_for
from bot.providers.panel import LivePanel
from bot.record.base import Mode
from bot.record.debate import DebatePlan
from bot.record.run import Run
from bot.render.log import Log
from bot.render.report import report
from bot.render.status import DEBATING, MOVED, STOPPED
from bot.subject.revision import Revision

MAX_ATTEMPTS = 2  # the second is for when another run debated at the same time, and took the same ids


def hold_debates(
    job: Job, revision: Revision, update: HeadUpdate, modes: Sequence[Mode], focus: str = ""
) -> None:
    """Debates these modes. When a person has asked for it, everything is read, on a fresh allowance."""
    everything = bool(update.requested_in)
    for attempt in range(MAX_ATTEMPTS):
        before, run_id = move_and_clear_wait(job.comment.current(), update), f"{job.id}-{attempt}"
        plans = plans_for(before, revision, modes, everything=everything, focus=focus)
        run = _debate(job, revision, update, before, plans, run_id)
        if run is None:
            return
        state = _record(job, update, before, run, run_id)
        if state.last_debate_run == run_id:
            deliver(job, state)
            return
        everything = any(blocks(point, job.settings) for one in run.debates for point in one.points)
        modes = modes if everything else plan.modes_to_debate(state, job.settings)
        if not modes:
            return


class _Watch(Log):
    """Looks at the head between rounds, so that no money goes into a commit that is already history."""

    def __init__(self, job: Job, panel: LivePanel) -> None:
        super().__init__(job.runner.out, job.say)
        self._job, self._panel = job, panel

    def round(self, mode: Mode, number: int) -> None:
        try:
            if number > 1 and not self._panel.halted() and self._job.current_tip() is None:
                self._panel.halt(self.say(MOVED))
        except ForgeError:
            pass  # the look before writing is the one that counts
        super().round(mode, number)


def _debate(
    job: Job,
    revision: Revision,
    update: HeadUpdate,
    before: State,
    plans: dict[Mode, DebatePlan],
    run_id: str,
) -> Run | None:
    """Holds the debates. Returns None when the pull request's budget is spent, or the month's."""
    spent = 0 if update.requested_in else before.spending.cost_usd
    environ, local = job.runner.environ, job.inputs.local
    with open_runner(
        revision, environ, plans, local=local, spent_usd=spent, in_action=True, open_panel=job.open_panel
    ) as runner:
        if spent and plan.is_over_budget(before, runner.estimate, job.settings):
            why = _budget_words(job, spent, runner.estimate)
            deliver(
                job, job.comment.update(lambda now: wait(move_and_clear_wait(now, update), "budget", why))
            )
            return None
        if not update.requested_in and (
            why := over_the_month(job, runner.estimate if runner.has_quorum else 0)
        ):
            deliver(job, job.comment.update(lambda now: wait(move_and_clear_wait(now, update), "month", why)))
            return None
        job.status.post(job.pull.sha, "pending", job.say(DEBATING), before, job.comment.url)
        # A first comment waits for the verdict: its notification is the only one that people get.
        job.comment.update(
            lambda now: wait(move_and_clear_wait(now, update), "debating"), create=False, gate=False
        )
        run = runner.run(f"{job.forge.name}#{job.pull.number}", job.pull.title, _Watch(job, runner.panel))
    run = _with_dependabot_advice(job, run)
    job.outputs.run, job.outputs.run_id = run, run_id
    job.outputs.uncommitted_report = lambda: report(run, job.view(apply_run(before, run, update.commit)))
    if runner.panel.interrupted:
        _record_cancelled(job, update, before, run, run_id)
    return run


def _record(job: Job, update: HeadUpdate, before: State, run: Run, run_id: str) -> State:
    optional = job.required_checks is not None and job.scope.context not in job.required_checks
    tip = job.current_tip()
    if tip is None:
        raise MovedError
    update = replace(update, tip=tip)
    return job.comment.update(lambda now: record_run(now, update, run, run_id, before, optional))


def _record_cancelled(job: Job, update: HeadUpdate, before: State, run: Run, run_id: str) -> None:
    """Records a debate that got past round 3. `on_incomplete` never forgives one that did not."""
    job.forge.hurry()
    if any(one.invalid_reasons for one in run.debates):
        job.status.post(job.pull.sha, "error", job.say(STOPPED), before, job.comment.url)
    else:
        _record(job, update, before, run, run_id)
    raise KeyboardInterrupt


def _budget_words(job: Job, spent: float, estimate: float) -> str:
    say = job.say
    return say(
        "Debates here have cost {spent}, the next would cost about {estimate}, and max_cost_usd is {cap}.",
        spent=say.money(spent),
        estimate=say.money(estimate),
        cap=say.money(job.settings.max_cost_usd),
    )


def _with_dependabot_advice(job: Job, run: Run) -> Run:
    if not run.advice or "dependabot[bot]" not in (job.runner.environ.get("GITHUB_ACTOR"), job.pull.author):
        return run
    advice = job.say(
        "Dependabot's runs see only Dependabot secrets. "
        "Add the key there, add a skip rule, or comment /multimind."
    )
    return run.but(advice=(advice,))
