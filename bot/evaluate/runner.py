"""Works through the cases: takes what is saved, debates the rest, and stays within the budget."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bot.evaluate.debater import CaseDebater
from bot.evaluate.judge import Judge
from bot.evaluate.progress import Tracker
from bot.evaluate.stages import Measured, everything_said
from bot.evaluate.store import Outcome, Store, UnsavedError
from bot.evaluate.trials import Trial
from bot.pipeline import DebateRunner
from bot.providers.panel import LivePanel
from bot.record.panel import Usage
from bot.settings import Settings

MAX_FAILURES_IN_A_ROW = 3


@dataclass
class CaseRun:
    trial: Trial
    judge: Judge | None  # None when every defect has a place
    outcome: Outcome | None  # a valid debate
    estimate: Usage = field(default_factory=Usage)  # of what is left to do
    problem: str = ""

    @property
    def measured(self) -> Measured | None:
        if self.outcome is None:
            return None
        if self.judge is None:
            return Measured(self.trial, self.outcome)
        judgement = self.outcome.judgements.get(self.judge.key(self.trial.case))
        return Measured(self.trial, self.outcome, judgement) if judgement else None


def plan(trial: Trial, store: Store, panel: LivePanel, judge: Judge | None) -> CaseRun:
    saved = store.load_valid(trial.case.id, trial.key)
    case_run = CaseRun(trial, judge if trial.case.needs_judge else None, saved)
    if not case_run.measured:
        # A copy, or every case would keep its repository in memory until the run ends.
        forecasts = DebateRunner(replace(trial.revision), panel).forecasts()
        # A typical small change has no finding, but a case with a known defect will be argued over.
        by_seat = (one.contested if trial.case.defects else one.seats for one in forecasts)
        usages = [] if case_run.outcome else [usage for seats in by_seat for usage in seats.values()]
        if case_run.judge:
            usages.append(case_run.judge.estimate(trial.case, sum(f.parts * len(f.seats) for f in forecasts)))
        case_run.estimate = Usage.total(usages)
    return case_run


@dataclass
class Runner:
    settings: Settings
    store: Store
    debater: CaseDebater
    tracker: Tracker
    spent: Usage = field(default_factory=Usage)  # failed debates included
    unsaved: UnsavedError | None = None  # it ends the run, since the next debate would be lost too
    _interrupted: bool = False

    def run(self, case_runs: Sequence[CaseRun]) -> str | None:
        """Runs the cases, and returns why it stopped before the last one, if it did."""
        say, failures = self.settings.say, 0
        for case_run in case_runs:
            if case_run.measured:
                continue
            if failures == MAX_FAILURES_IN_A_ROW:
                return say("{n} cases in a row failed, so the rest were not tried.", n=failures)
            if over := self._over_budget(case_run):
                return over
            self._work(case_run)
            if self._interrupted or self.unsaved:
                return say("Stopped.")
            failures = failures + 1 if case_run.problem else 0
        return None

    @property
    def _dollars(self) -> float:
        return self.spent.cost_usd or 0

    def _over_budget(self, case_run: CaseRun) -> str | None:
        say, cap, estimate = self.settings.say, self.settings.max_cost_usd, case_run.estimate.cost_usd or 0
        values = {"id": case_run.trial.case.id, "estimate": say.money(estimate), "cap": say.money(cap)}
        if estimate > cap:
            return say(
                "Case {id} alone would cost about {estimate}, and max_cost_usd is {cap}. "
                "Raise it, or leave that case out.",
                **values,
            )
        if self._dollars + estimate > cap:
            return say(
                "Case {id} would cost about {estimate}, on top of {spent} spent, and max_cost_usd is {cap} "
                "for one run.",
                spent=say.money(self._dollars),
                **values,
            )
        return None

    def _work(self, case_run: CaseRun) -> None:
        case, before = case_run.trial.case, self._dollars
        self.tracker.begin(case.id)
        if case_run.outcome is None:
            outcome, self._interrupted = self.debater.debate(
                case_run.trial, self._dollars, self.tracker.round
            )
            self._save(case_run.trial, outcome)
            self.spent = Usage.total([self.spent, outcome.run.usage])
            case_run.outcome = None if outcome.invalid_reasons else outcome
            case_run.problem = " ".join(outcome.invalid_reasons)
        if case_run.judge and case_run.outcome and not self._interrupted:
            ruling = case_run.judge.rule(case, everything_said(case_run.outcome.run.debates), self._dollars)
            self.spent = Usage.total([self.spent, ruling.usage])
            case_run.problem, self._interrupted = ruling.why_not, ruling.interrupted
            if ruling.judgement:
                judgements = case_run.outcome.judgements | {case_run.judge.key(case): ruling.judgement}
                case_run.outcome = case_run.outcome.but(judgements=judgements)
                self._save(case_run.trial, case_run.outcome)
        measured = case_run.measured
        self.tracker.end(
            case.id, measured.counts("debate") if measured else case_run.problem, self._dollars - before
        )

    def _save(self, trial: Trial, outcome: Outcome) -> None:
        try:
            self.store.save(trial.case.id, trial.key, outcome)
            self.unsaved = None  # a judged debate is saved twice, and the second holds the first
        except UnsavedError as error:
            self.unsaved = error
