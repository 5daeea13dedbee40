"""Writes the statistics as plain text, for the terminal."""

from typing import NamedTuple

from bot.history.stats import FATES, Figures, RaisedP0, Statistics
from bot.i18n import Words, phrase
from bot.render.plain import one_line

LISTED_PULLS = 30
FATE_NAMES = dict(
    zip(
        FATES,
        (
            phrase("Fixed"),
            phrase("Waived"),
            phrase("Withdrawn"),
            phrase("Merged over"),
            phrase("Open"),
            phrase("Abandoned"),
        ),
        strict=True,
    )
)


class Table(NamedTuple):
    head: list[str]
    rows: list[list[str]]


def as_text(stats: Statistics, say: Words) -> str:
    if not stats.months:
        return say("The ledger holds no run yet.")
    total = stats.total
    summary = [
        say.count(total.pull_requests, "{n} pull request", "{n} pull requests"),
        say("{n} blocked", n=say.number(total.blocked)),
        say("P0s: {true} true, {false} false, {unknown} unknown", **total.p0_truth),
        say.count(total.p1_fixed, "{n} P1 fixed", "{n} P1s fixed"),
        *([say("{n} proved by a test", n=total.proved)] if total.proved else []),
        say("cost {cost}", cost=say.money(total.cost_usd)),
    ]
    blocks = [" · ".join(summary), _aligned(_pulls(stats, say))]
    if numbers := total.would_have_blocked[::-1]:
        note = say.count(
            len(numbers),
            "Without fail_on: never, {n} pull request would have been blocked. The newest first:",
            "Without fail_on: never, {n} pull requests would have been blocked. The newest first:",
        )
        blocks.append(f"{note} " + ", ".join(f"#{number}" for number in numbers[:LISTED_PULLS]))
    precision = say(
        "A P0 is true if it was fixed or proved, and false if the panel withdrew it. "
        "Precision leaves out the rest, which are unknown."
    )
    blocks.append(f"{say('What became of the P0s')}. {precision}\n{_aligned(_fates(stats, say))}")
    if stats.p0s:
        lines = [_p0_line(one, say) for one in stats.p0s[:LISTED_PULLS]]
        blocks.append("\n".join([say("The newest P0s, with their reports. --json lists them all."), *lines]))
    if total.seats:
        note = say("Each seat's cost, and the upheld findings that no other seat made.")
        blocks.append(f"{note}\n{_aligned(_seats(stats, say))}")
    return "\n\n".join(blocks)


def _p0_line(p0: RaisedP0, say: Words) -> str:
    proved = say("proved by a test") if p0.proved else ""
    words = [f"#{p0.pull_request} {p0.id}", p0.job, say(FATE_NAMES[p0.fate]), proved, p0.report or ""]
    return "  " + one_line(" · ".join(filter(None, words)))


def _pulls(stats: Statistics, say: Words) -> Table:
    head = [say("Month"), say("Pull requests"), say("Blocked"), say("Would block"), say("Debates")]
    head += [say("Incomplete"), say("Median time"), say("Cost")]
    rows = [
        [
            month,
            say.number(one.pull_requests),
            _share(one.blocked, one.pull_requests, say),
            _share(len(one.would_have_blocked), one.pull_requests, say),
            say.number(one.debates),
            say.number(one.incomplete),
            "-" if one.median_seconds is None else say("{n} s", n=say.number(one.median_seconds)),
            say.money(one.cost_usd) + ("+" if one.unpriced_runs else ""),
        ]
        for month, one in _periods(stats, say)
    ]
    return Table(head, rows)


def _fates(stats: Statistics, say: Words) -> Table:
    rows = [
        [
            month,
            *(say.number(one.p0[fate]) for fate in FATES),
            *map(say.number, one.p0_truth.values()),
            _percent(one.precision, say),
        ]
        for month, one in _periods(stats, say)
    ]
    return Table(
        [
            say("Month"),
            *map(say, FATE_NAMES.values()),
            say("True"),
            say("False"),
            say("Unknown"),
            say("Precision"),
        ],
        rows,
    )


def _seats(stats: Statistics, say: Words) -> Table:
    """Makes the table whose cells have a seat's cost, and the upheld findings that it alone made."""

    def cell(figures: Figures, name: str) -> str:
        seat = figures.seats.get(name)
        return f"{say.money(seat.cost_usd)} · {say.number(seat.alone)}" if seat else "-"

    names = list(stats.total.seats)
    rows = [[month, *(cell(one, name) for name in names)] for month, one in _periods(stats, say)]
    return Table([say("Month"), *names], rows if names else [])


def _percent(share: float | None, say: Words) -> str:
    return "-" if share is None else say("{n}%", n=say.number(100 * share))


def _aligned(table: Table) -> str:
    lines = [table.head, *table.rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]

    def padded(cells: list[str]) -> str:
        others = (cell.rjust(width) for cell, width in zip(cells[1:], widths[1:], strict=True))
        return "  ".join([cells[0].ljust(widths[0]), *others])

    return "\n".join(map(padded, lines))


def _periods(stats: Statistics, say: Words) -> list[tuple[str, Figures]]:
    """Lists the months with the newest first, and then the total."""
    total = [(say("Total"), stats.total)] if len(stats.months) > 1 else []
    return [*reversed(stats.months.items()), *total]


def _share(n: int, of: int, say: Words) -> str:
    return f"{say.number(n)} ({_percent(n / of, say)})" if n else "0"
