"""What `ask`, `fix` and `challenge` share: the head as it is now, a panel within the caps, and the bill."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import reduce

from bot.assist.rapporteur import Rapporteur
from bot.errors import ExplainedError
from bot.forge.errors import ForgeError
from bot.gate.arrival import move_to_head
from bot.gate.charges import charge, charge_for
from bot.gate.decisions import RefusalError
from bot.gate.state import ChargeKind, State
from bot.lifecycle.bookkeeping import over_the_month
from bot.lifecycle.job import Job
from bot.lifecycle.stored_state import load_state
from bot.providers.advice import ways_to_add_seats
from bot.providers.panel import LivePanel
from bot.providers.signals import halt_on_signals
from bot.subject.revision import Revision

TYPICAL_TOKENS = 25_000, 3000  # in and out, for one seat's answer or draft


def at_the_head(job: Job) -> tuple[State, Revision]:
    """Moves the points to where they now lie. This state is never stored, so it changes no verdict."""
    start = load_state(job)
    revision, update = job.read_head(start)
    return move_to_head(start, update), revision


@contextmanager
def one_seat(job: Job, state: State, kind: ChargeKind) -> Iterator[Rapporteur]:
    """Seats one model. Whatever goes wrong with it becomes a refusal, and what it cost is still counted."""
    settings, environ, spent = job.settings, job.runner.environ, _spent(job, state)
    with (
        job.open_panel(settings, environ, local=job.inputs.local, spent_usd=spent, in_action=True) as panel,
        halt_on_signals(panel, job.say),
    ):
        rapporteur = Rapporteur(panel, job.log)
        _check_it_can_be_paid(job, rapporteur, spent)
        try:
            panel.prepare()
            yield rapporteur
        except (RefusalError, ForgeError):
            raise
        except ExplainedError as error:
            if panel.interrupted:
                raise KeyboardInterrupt from None
            raise RefusalError("{problem}", problem=error) from None
        finally:
            pay(job, kind, panel)


def _spent(job: Job, state: State) -> float:
    """Returns the pull request's cost so far. Before a first debate, only the ledger knows it."""
    if not job.comment.found:
        with suppress(ExplainedError):
            if entry := job.report_branch.entry(job.pull.number):
                return sum(sum(run.costs.values()) for run in entry.runs)
    return state.spending.cost_usd + sum(sum(paid.costs.values()) for paid in job.outputs.charges)


def _check_it_can_be_paid(job: Job, rapporteur: Rapporteur, spent: float) -> None:
    say, seats = job.say, rapporteur.seats("review")
    if not seats:
        advice = ways_to_add_seats(rapporteur.panel.seats(), say, in_action=True)
        raise RefusalError("No seat is configured. {advice}", advice=" ".join(advice[:1]))
    estimate = seats[0].price.of(*TYPICAL_TOKENS) if seats[0].price else 0
    if estimate and spent + estimate > job.settings.max_cost_usd:
        raise RefusalError(
            "This pull request has cost {spent}, and max_cost_usd is {cap}. "
            "Raise it on the base branch to go on.",
            spent=say.money(spent),
            cap=say.money(job.settings.max_cost_usd),
        )
    if why := over_the_month(job, estimate):
        raise RefusalError("{why} To go on sooner, raise it on the base branch.", why=why)


def pay(job: Job, kind: ChargeKind, panel: LivePanel) -> None:
    count_cost(job, kind, panel)
    record_costs(job)


def count_cost(job: Job, kind: ChargeKind, panel: LivePanel) -> None:
    """Counts what the panel's calls have cost, whatever became of them."""
    seats, charges = panel.seats(), job.outputs.charges
    if panel.interrupted:
        job.forge.hurry()
    if any(seat.usage.calls for seat in seats):
        # One run may pay twice, and each charge needs an id of its own.
        charges.append(charge_for(job.id + "+" * len(charges), kind, datetime.now(UTC), seats))


def with_costs(job: Job, state: State) -> State:
    return reduce(charge, job.outputs.charges, state)


def record_costs(job: Job) -> None:
    if job.outputs.charges and job.comment.found:
        with suppress(ForgeError):  # the ledger still gets them, and the reply matters more
            job.comment.update(lambda now: with_costs(job, now), create=False, gate=False)
