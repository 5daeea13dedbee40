"""The figures that the ledger gives, for `multimind stats`."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from bot.history.ledger import Entry
from bot.history.totals import MICRO, Totals, by_name, changed, first_month
from bot.record.base import Record

FATES = ("fixed", "waived", "withdrawn", "merged_over", "open", "abandoned")
Truth = Literal["true", "false", "unknown"]


class SeatFigures(Record):
    cost_usd: float
    alone: int  # the upheld findings that no other seat made


class RaisedP0(Record):
    pull_request: int
    job: str
    id: str
    month: str
    fate: str
    proved: bool
    truth: Truth
    report: str | None


class Figures(Record):
    pull_requests: int
    blocked: int
    share_blocked: float | None
    would_have_blocked: tuple[int, ...]  # the pull requests that only `fail_on: never` let through
    debates: int
    incomplete: int
    median_seconds: float | None
    cost_usd: float
    unpriced_runs: int
    p0: dict[str, int]
    proved: int  # the points that a test proved
    p0_truth: dict[str, int]
    precision: float | None  # the true P0s, as a share of those that are known to be true or false
    p1_fixed: int
    seats: dict[str, SeatFigures]


class Statistics(Record):
    months: dict[str, Figures]
    total: Figures
    p0s: tuple[RaisedP0, ...]  # the newest first


def statistics(entries: Sequence[Entry]) -> Statistics:
    debated = sorted(filter(first_month, entries), key=lambda entry: -entry.number)
    whole: Counter[str] = Counter()
    months = {}
    for month, sums in changed(Totals(), entries).months.items():
        whole.update(sums)
        months[month] = _figures(Counter(sums), [one for one in debated if first_month(one) == month])
    return Statistics(months=months, total=_figures(whole, debated), p0s=tuple(_p0s(debated)))


def _p0s(entries: Sequence[Entry]) -> Iterator[RaisedP0]:
    """Judges each P0 by evidence alone. A waiver or a merge shows a choice, and not who was right."""
    for entry in entries:
        for name, job in entry.jobs.items():
            for id_, fate in job.p0.items():
                is_true = fate == "fixed" or id_ in job.proved
                yield RaisedP0(
                    pull_request=entry.number,
                    job=name,
                    id=id_,
                    month=first_month(entry),
                    fate=entry.ending(fate),
                    proved=id_ in job.proved,
                    truth="true" if is_true else "false" if fate == "withdrawn" else "unknown",
                    report=job.report or None,
                )


def _figures(sums: Counter[str], entries: Sequence[Entry]) -> Figures:
    costs, alone = by_name(sums, "cost"), by_name(sums, "alone")
    p0 = {fate: sums[f"p0:{fate}"] for fate in FATES}
    truth = Counter(one.truth for one in _p0s(entries))
    known = truth["true"] + truth["false"]
    return Figures(
        pull_requests=sums["pulls"],
        blocked=sums["blocked"],
        share_blocked=sums["blocked"] / sums["pulls"] if sums["pulls"] else None,
        would_have_blocked=tuple(sorted(map(int, by_name(sums, "would_block")))),
        debates=sums["debates"],
        incomplete=sums["incomplete"],
        median_seconds=_median(by_name(sums, "seconds")),
        cost_usd=sum(costs.values()) / MICRO,
        unpriced_runs=sums["unpriced"],
        p0=p0,
        proved=sums["proved"],
        p0_truth={"true": truth["true"], "false": truth["false"], "unknown": truth["unknown"]},
        precision=truth["true"] / known if known else None,
        p1_fixed=sum(len(job.fixed_p1) for entry in entries for job in entry.jobs.values()),
        seats={
            seat: SeatFigures(cost_usd=costs.get(seat, 0) / MICRO, alone=alone.get(seat, 0))
            for seat in sorted({*costs, *alone})
        },
    )


def _median(counts: Mapping[str, int]) -> float | None:
    """Returns the median. Of an even number, that is the lower of the two in the middle."""
    left = sum(counts.values()) / 2
    for seconds in sorted(counts, key=int):
        left -= counts[seconds]
        if left <= 0:
            return int(seconds)
    return None
