"""Precision, recall and blocked changes, summed over cases first."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from bot.evaluate.intervals import Share, share
from bot.record.panel import Usage

Stage = Literal["seat", "union", "ballot", "debate", "recorded"]


@dataclass(frozen=True)
class Counts:
    """One reviewer on one case."""

    defects: int
    found: int
    unmatched: int
    blocked: bool | None = None  # None where the reviewer has no gate
    usage: Usage = field(default_factory=Usage)


def count(matches: Sequence[Collection[int]], defects: int) -> Counts:
    """Counts from the defects that each finding matches. A second finding of one neither helps nor harms."""
    return Counts(defects, len(set().union(*matches)), sum(not each for each in matches))


@dataclass(frozen=True)
class Row:
    stage: Stage
    name: str  # of a seat or a tool; else the stage's
    cases: Mapping[str, Counts]

    @property
    def precision(self) -> Share | None:
        return share((each.found, each.found + each.unmatched) for each in self.cases.values())

    @property
    def recall(self) -> Share | None:
        return share((each.found, each.defects) for each in self.cases.values())

    @property
    def f1(self) -> Share | None:
        """F1 rises with TP / (TP + FP + FN), which is a share and so has an interval."""
        overlap = share((each.found, each.defects + each.unmatched) for each in self.cases.values())
        return overlap.through(lambda j: 2 * j / (1 + j)) if overlap and self.recall else None

    def blocked(self, clean: bool) -> Share | None:
        gated = (each for each in self.cases.values() if each.blocked is not None)
        return share((bool(each.blocked), 1) for each in gated if clean == (not each.defects))

    @property
    def usage(self) -> Usage:
        return Usage.total(each.usage for each in self.cases.values())
