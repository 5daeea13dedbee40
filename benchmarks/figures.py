"""A measured figure beside its target, and the table of them."""

import statistics
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

MIB = 2**20


@dataclass(frozen=True)
class Figure:
    measure: str
    ours: str
    peer: str = ""
    ratio: str = ""
    target: str = ""
    met: bool | None = None  # None for a figure that only explains another


def at_most(measure: str, ours: str, peer: str, ratio: float, target: float) -> Figure:
    shown = f"{ratio:.3f}×" if ratio < 2 else f"{ratio:.1f}×"
    return Figure(measure, ours, peer, shown, f"{target:.3g}×", ratio <= target)


def seconds(values: Iterable[float]) -> str:
    """The median, then the range."""
    every = sorted(values)
    return f"{statistics.median(every):.2f} s ({every[0]:.2f}–{every[-1]:.2f})"


def table(figures: Sequence[Figure]) -> str:
    rows = [("measure", "Multi-Mind", "PR-Agent", "ratio", "target", "met"), ("---",) * 6]
    met = {True: "yes", False: "**no**", None: ""}
    rows += [(one.measure, one.ours, one.peer, one.ratio, one.target, met[one.met]) for one in figures]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
