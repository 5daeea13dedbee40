"""What `ask` and `fix` share: the head as it is now, a panel within the caps, and the bill."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime

from bot.assist.rapporteur import Rapporteur
from bot.errors import ExplainedError
from bot.forge.github.api import GitHubError
from bot.gate.arrival import reach
from bot.gate.charges import charge, charge_for
from bot.gate.decisions import RefusalError
from bot.gate.state import ChargeKind, State
from bot.lifecycle.bookkeeping import over_the_month
from bot.lifecycle.job import Job
from bot.lifecycle.memory import recall
from bot.providers.advice import ways_to_add_seats
from bot.providers.panel import open_panel
from bot.providers.signals import halt_on_signals
from bot.subject.revision import Revision

TYPICAL_TOKENS = 25_000, 3000  # in and out, for one seat's answer or draft


def at_the_head(job: Job) -> tuple[State, Revision]:
    """The points where they now lie. This state is never stored, so nothing here can change a verdict."""
    if job.invalid:
        raise RefusalError("The panel cannot sit while the settings are invalid. {why}", why=job.invalid)
    start = recall(job)
    revision = job.revision(start)
    return reach(start, job.head_update(revision, start)), revision


@contextmanager
def one_seat(job: Job, state: State, kind: ChargeKind) -> Iterator[Rapporteur]:
    """Whatever goes wrong with the seat becomes a refusal, and what it cost is still counted."""
    settings, environ, spent = job.settings, job.runner.environ, _spent(job, state)
    with (
        open_panel(settings, environ, local=job.inputs.local, spent_usd=spent, in_action=True) as panel,
        halt_on_signals(panel, job.say),
    ):
        rapporteur = Rapporteur(panel, job.log)
        _check_it_can_be_paid(job, rapporteur, spent)
        try:
            panel.prepare()
            yield rapporteur
        except (RefusalError, GitHubError):
            raise
        except ExplainedError as error:
            if panel.interrupted:
                raise KeyboardInterrupt from None
            raise RefusalError("{problem}", problem=error) from None
        finally:
            _pay(job, kind, rapporteur)


def _spent(job: Job, state: State) -> float:
    """Before a first debate there is no comment, and only the ledger knows of earlier questions."""
    if not job.comment.found:
        with suppress(ExplainedError):
            if entry := job.history.entry(job.pull.number):
                return sum(sum(run.costs.values()) for run in entry.runs)
    return state.spending.cost_usd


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


def _pay(job: Job, kind: ChargeKind, rapporteur: Rapporteur) -> None:
    seats = rapporteur.panel.seats()
    if not any(seat.usage.calls for seat in seats):
        return
    paid = charge_for(job.id, kind, datetime.now(UTC), seats)
    job.leftovers.charges.append(paid)
    if job.comment.found:
        with suppress(GitHubError):  # the ledger still gets it, and the reply matters more
            job.comment.update(lambda now: charge(now, paid), create=False, gate=False)
