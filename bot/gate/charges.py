"""What each run has cost and found, as the state keeps it for the ledger."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from bot.gate.state import Charge, ChargeKind, Spending, State
from bot.gate.verdict import judge
from bot.record.panel import Seat
from bot.record.run import Run
from bot.settings import Settings

MAX_RUNS = 10
MAX_CHARGES = 5  # so many writes of the ledger may fail in a row before a run is lost to it
MAX_P0 = 50


def charge_for(run_id: str, kind: ChargeKind, at: datetime, seats: Sequence[Seat]) -> Charge:
    return Charge(
        id=run_id,
        kind=kind,
        at=at.replace(microsecond=0),
        costs={seat.id: round(seat.usage.cost_usd, 6) for seat in seats if seat.usage.cost_usd},
        unpriced=any(seat.usage.calls and seat.usage.cost_usd is None for seat in seats),
    )


def charge(state: State, paid: Charge) -> State:
    """Adds what a run has spent, once."""
    before = state.spending
    if paid.id in before.runs:
        return state
    spending = Spending(
        runs=(*before.runs, paid.id)[-MAX_RUNS:],
        cost_usd=before.cost_usd + sum(paid.costs.values()),
        unpriced=before.unpriced or paid.unpriced,
        charges=(*before.charges, paid)[-MAX_CHARGES:],
    )
    return state.but(spending=spending)


def with_outcome(paid: Charge, run: Run, after: State, first_id: int, settings: Settings) -> Charge:
    """Adds a debate's outcome to its charge. `after` has its votes; new points start at `first_id`."""
    gate = judge(after, settings)
    points = [point for debate in run.debates for point in debate.leads]
    new = (point for point in points if point.number >= first_id and point.outcome == "upheld")
    paid = paid.but(
        seconds=round(run.seconds),
        p0=tuple(point.lead for point in points if point.priority == "P0" and not point.exemption)[:MAX_P0],
        alone=dict(Counter(point.finders[0] for point in new if len(point.finders) == 1)),
    )
    if gate.verdict == "incomplete" or any(debate.invalid_reasons for debate in run.debates):
        return paid.but(outcome="incomplete")
    if gate.verdict == "blocked":
        return paid.but(outcome="blocked" if gate.status == "failure" else "advisory")
    return paid.but(outcome="pass")
