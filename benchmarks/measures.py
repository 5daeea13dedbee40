"""Takes the figures, each as a row of the table."""

import math
from collections.abc import Iterator, Sequence
from statistics import median
from typing import NamedTuple

from benchmarks import require
from benchmarks.reach import share_seen
from benchmarks.stage import Sides, Taken, kept_on_loopback
from tests.cast import SEATS

TIME_TARGET = 1 / 4
MEMORY_TARGET = 1 / 3


class Row(NamedTuple):
    measure: str
    ours: str
    peer: str
    ratio: str = ""
    target: str = ""


def small(sides: Sides, repeats: int) -> Iterator[Row]:
    """Measures both targets. The sides take turns, so that a slow minute of the machine falls on both."""
    ours, peer = [], []
    with sides.stage(lines=300, findings=12, looks=True) as stage:
        with kept_on_loopback() as guard:  # not timed: it fills the file cache
            stage.debate(stage.open_pull(), guard)
            (call,) = stage.review(pull := stage.open_pull(), guard).calls
        # It fits PR-Agent's one call, so anything less would be a fault in how lines are counted.
        require(share_seen(pull, [call.prompt]) == 1, "PR-Agent should be seen to send all of 300 lines.")
        for _ in range(repeats):
            peer.append(stage.review(stage.open_pull()))
            ours.append(stage.debate(stage.open_pull()))
    yield _compared("time at 300 lines, s", "wall", ours, peer, TIME_TARGET)
    yield _compared("its CPU time, s", "cpu", ours, peer)
    yield _compared("peak memory at 300 lines, MiB", "peak_mib", ours, peer, MEMORY_TARGET)
    first = (ours[0], peer[0])
    yield Row("model calls", *(str(len(run.calls)) for run in first))
    yield Row("input tokens", *(f"{sum(call.input_tokens for call in run.calls):,}" for run in first))
    yield Row("requests to GitHub", *(str(run.requests) for run in first))


def reach(sides: Sides, repeats: int) -> Iterator[Row]:
    with sides.stage(lines=20_000, findings=48) as stage, kept_on_loopback() as guard:
        ours, theirs = stage.open_pull(), stage.open_pull()
        # Round 1 only: later rounds show some lines again. The other pull has no report commit.
        read = [call for call in stage.debate(ours, guard).calls if call.shape == "critique"]
        least = min(share_seen(theirs, (call.prompt for call in read if call.seat == one)) for one in SEATS)
        peer = share_seen(theirs, (call.prompt for call in stage.review(theirs, guard).calls))
    yield Row("lines of 20,000 that reach a model; our worst seat", _percent(least), _percent(peer))


def size(sides: Sides, repeats: int) -> Iterator[Row]:
    yield Row("installed packages, MB", *(f"{side.size() / 1e6:.0f}" for side in (sides.ours, sides.peer)))


MEASURES = {measure.__name__: measure for measure in (small, reach, size)}


def table(rows: Sequence[Row]) -> str:
    head = [("measure", "Multi-Mind", "PR-Agent", "ratio", "target"), ("---",) * 5]
    return "\n".join(f"| {' | '.join(row)} |" for row in (*head, *rows))


def _compared(measure: str, field: str, ours: list[Taken], peer: list[Taken], target: float = 0) -> Row:
    """Gives each side's median and range, and the ratio of the medians."""
    values = [[getattr(run, field) for run in runs] for runs in (ours, peer)]
    cells = (f"{median(each):.3g} ({min(each):.3g}–{max(each):.3g})" for each in values)
    ratio = median(values[0]) / median(values[1])
    outcome = f"{target:.2f}×, {'met' if ratio <= target else '**missed**'}" if target else ""
    return Row(measure, *cells, f"{ratio:.3f}×", outcome)


def _percent(share: float) -> str:
    """Rounds down, so that 100% means every line."""
    return f"{math.floor(share * 1000) / 10:g}%"
