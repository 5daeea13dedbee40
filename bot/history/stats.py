"""The figures that the ledger's sums give, for `multimind stats`."""

from collections import Counter
from collections.abc import Mapping

from bot.history.totals import MICRO, Totals, by_name
from bot.record.base import Record

FATES = ("fixed", "waived", "withdrawn", "merged_over", "open", "abandoned")
_SETTLED = FATES[:4]


class SeatFigures(Record):
    cost_usd: float
    alone: int  # the upheld findings that no other seat made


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
    precision: float | None  # the share of settled P0s that were fixed
    seats: dict[str, SeatFigures]


class Statistics(Record):
    months: dict[str, Figures]
    total: Figures


def statistics(totals: Totals) -> Statistics:
    whole: Counter[str] = Counter()
    for sums in totals.months.values():
        whole.update(sums)
    months = {month: _figures(Counter(sums)) for month, sums in totals.months.items()}
    return Statistics(months=months, total=_figures(whole))


def _figures(sums: Counter[str]) -> Figures:
    costs, alone = by_name(sums, "cost"), by_name(sums, "alone")
    p0 = {fate: sums[f"p0:{fate}"] for fate in FATES}
    settled = sum(p0[fate] for fate in _SETTLED)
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
        precision=p0["fixed"] / settled if settled else None,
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
