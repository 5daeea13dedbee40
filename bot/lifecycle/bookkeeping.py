"""Keeps the ledger and the records of PRDs, and holds a run to the monthly cap."""

from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime

from bot.errors import ExplainedError
from bot.forge.model import CommandEvent, Push
from bot.gate.state import State
from bot.history.ledger import Entry, Standing, updated
from bot.history.specs import SpecDebate, points_by_document
from bot.history.stored import DamagedError
from bot.history.totals import month_of
from bot.lifecycle.job import Job


def keep_the_ledger(job: Job, event: Push | CommandEvent) -> None:
    """Brings the pull request's entry up to date at the end of a run, whatever became of the run."""
    state, own = job.comment.latest, job.outputs.charges
    if job.placement == "none" or not (own or (state and state.spending.charges)):
        return
    report = (job.view(state).report_url or state.report.summary_url) if state else ""
    reopened = isinstance(event, Push) and event.action == "reopened"

    def change(entry: Entry) -> Entry:
        entry = updated(entry, job.scope.name, state or State(), own, report)
        # A run that began before the merge must not open the entry again.
        return entry.but(standing=_standing(job)) if reopened or not job.pull.open else entry

    _write(job, change, likely_to_change=bool(own or job.outputs.run) or isinstance(event, CommandEvent))


def keep_spec_records(job: Job) -> None:
    """Records what the PRDs' debates have left, for code that is judged against them after the merge."""
    state, pull = job.comment.latest, job.pull
    if state is None or job.placement == "none":
        return
    try:
        for document, points in points_by_document(state, pull.number).items():
            kept = tuple(points) if pull.open or pull.merged else ()
            debate = SpecDebate(pull=pull.number, job=job.scope.name, merged=pull.merged, points=kept)
            job.report_branch.update_spec(document, debate)
    except ExplainedError as error:
        job.warn(job.say("The decisions were not kept for later code. {why}", why=error.words(job.say)))


def _spent_this_month(job: Job) -> float | None:
    """Returns None when the ledger cannot be read, and warns of that."""
    say = job.say
    try:
        totals = job.report_branch.totals()
    except ExplainedError as error:
        job.warn(say("max_cost_usd_per_month was not checked. {why}", why=error.words(say)))
        return None
    if totals is None:
        job.warn(
            say(
                "The branch {branch} has no ledger, so the month counts from zero.",
                branch=job.report_branch.name,
            )
        )
    return totals.spent(month_of(datetime.now(UTC))) if totals else 0


def over_the_month(job: Job, estimate: float) -> str:
    """Says why the monthly cap leaves no room for that much. Returns nothing when it does."""
    say, cap = job.say, job.settings.max_cost_usd_per_month
    spent = _spent_this_month(job) if cap and estimate > 0 else None
    if cap is None or spent is None or spent + estimate <= cap:
        return ""
    return say(
        "This month has cost {spent}, this would add about {estimate}, and max_cost_usd_per_month is {cap}. "
        "The count starts again on the first of the month, in UTC.",
        spent=say.money(spent),
        estimate=say.money(estimate),
        cap=say.money(cap),
    )


def _standing(job: Job) -> Standing:
    return "open" if job.pull.open else "merged" if job.pull.merged else "closed"


def _write(job: Job, change: Callable[[Entry], Entry], likely_to_change: bool) -> None:
    say, number = job.say, job.pull.number

    def tell(news: ExplainedError) -> None:
        if isinstance(news, DamagedError):
            job.warn(say("The ledger goes on without {path}, which is damaged.", path=news.values["path"]))
        else:
            job.log.line(news.words(say))

    branch = replace(job.report_branch, tell=tell)
    try:
        if likely_to_change or not branch.is_up_to_date(number, change):
            branch.update_entry(number, change, job.id)
    except Exception as cause:
        if job.runner.environ.get("MULTIMIND_DEBUG") == "1" and not isinstance(cause, ExplainedError):
            raise
        error = cause if isinstance(cause, ExplainedError) else ExplainedError.unexpected(cause)
        job.warn(say("The ledger was not written, and the verdict stands. {why}", why=error.words(say)))
