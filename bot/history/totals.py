"""The ledger's sums, by month. A run takes one entry's old share out and puts its new one in.

So the monthly cap needs one file, however many pull requests there are.
All sums are whole numbers.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from typing import Annotated

from pydantic import Field

from bot.gate.state import Charge
from bot.history.ledger import Entry
from bot.history.stored import DamagedError, is_entry, parse
from bot.record.base import Record

MICRO = 1_000_000  # costs are counted in millionths of a dollar
Month = Annotated[str, Field(pattern=r"^\d{4}-\d\d$")]
Name = Annotated[
    str, Field(pattern=r"^([a-z]+|(cost|alone|p0):[a-z][a-z0-9_-]*|(seconds|would_block):[0-9]{1,10})$")
]


class Totals(Record):
    months: dict[Month, dict[Name, Annotated[int, Field(ge=0, le=10**13)]]] = {}  # noqa: RUF012

    def spent(self, month: str) -> float:
        return sum(by_name(self.months.get(month, {}), "cost").values()) / MICRO


def month_of(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m}"


def by_name(sums: Mapping[str, int], kind: str) -> dict[str, int]:
    """Picks the sums that are named `kind:NAME`."""
    return {key.partition(":")[2]: n for key, n in sums.items() if key.startswith(f"{kind}:")}


def changed(totals: Totals, added: Iterable[Entry], removed: Iterable[Entry] = ()) -> Totals:
    months: dict[str, Counter[str]] = defaultdict(Counter)
    for month, sums in totals.months.items():
        months[month].update(sums)
    for entry in added:
        for month, share in _share(entry).items():
            months[month].update(share)
    for entry in removed:
        for month, share in _share(entry).items():
            months[month].subtract(share)
    positive = {month: dict(sorted((+sums).items())) for month, sums in sorted(months.items())}
    return Totals(months={month: sums for month, sums in positive.items() if sums})


def read_entries(files: Mapping[str, bytes]) -> tuple[list[Entry], list[str]]:
    """Reads a whole ledger, and lists the paths of the entries that are damaged."""
    entries, damaged = [], []
    for path in filter(is_entry, files):
        try:
            entries.append(parse(Entry, files[path], path))
        except DamagedError:
            damaged.append(path)
    return entries, damaged


def first_month(entry: Entry) -> str:
    """Returns the month of the entry's first debate, in which its points count. It is empty without one."""
    return min((month_of(run.at) for run in entry.runs if run.kind == "debate"), default="")


def _share(entry: Entry) -> dict[str, Counter[str]]:
    """Returns what an entry adds to each month. A run counts in its own, and a P0 in the first debate's."""
    months: dict[str, Counter[str]] = defaultdict(Counter)
    for run in entry.runs:
        months[month_of(run.at)].update(_of_a_run(run))
    if month := first_month(entry):
        months[month].update(_of_a_pull(entry))
    return months


def _of_a_run(run: Charge) -> Counter[str]:
    sums = Counter({f"cost:{seat}": round(usd * MICRO) for seat, usd in run.costs.items()})
    sums.update({f"alone:{seat}": n for seat, n in run.alone.items()})
    sums["unpriced"] = int(run.unpriced)
    if run.kind == "debate":
        sums["debates"] = 1
        sums["incomplete"] = int(run.outcome == "incomplete")
    if run.outcome in ("pass", "blocked", "advisory"):
        sums[f"seconds:{float(f'{run.seconds:.2g}'):.0f}"] = 1  # two digits are enough for a median
    return sums


def _of_a_pull(entry: Entry) -> Counter[str]:
    outcomes = {run.outcome for run in entry.runs}
    sums = Counter(f"p0:{entry.ending(fate)}" for job in entry.jobs.values() for fate in job.p0.values())
    sums["pulls"] = 1
    sums["proved"] = sum(len(job.proved) for job in entry.jobs.values())
    if "blocked" in outcomes:
        sums["blocked"] = 1
    elif "advisory" in outcomes:
        sums[f"would_block:{entry.number}"] = 1
    return sums
