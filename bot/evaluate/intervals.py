"""A share with its 95% interval, from observations that come in clusters.

Findings on one case tend to be right or wrong together. So the interval is Wilson's, at the sample size
that the spread between cases is worth.
"""

from collections.abc import Callable, Iterable
from math import sqrt
from typing import NamedTuple

Z = 1.959964
_FIRST_QUANTILES = (12.706, 4.303, 3.182)


class Share(NamedTuple):
    value: float
    low: float
    high: float

    def through(self, rising: Callable[[float], float]) -> "Share":
        return Share(*map(rising, self))


def share(clusters: Iterable[tuple[int, int]]) -> Share | None:
    """Takes each case's hits and total, and returns None when there is nothing to take a share of.

    Ten findings on one case say less than one on each of ten. So this is Wilson's interval at the sample
    size that the spread between cases is worth. Unlike a bootstrap, it keeps its width at 0% and 100%.
    """
    filled = [(hits, size) for hits, size in clusters if size]
    if not filled:
        return None
    total = sum(size for _, size in filled)
    value = sum(hits for hits, _ in filled) / total
    least = total**2 / sum(size**2 for _, size in filled)  # if all within a case stood or fell together
    n = least
    if len(filled) > 1 and (spread := sum((hits - value * size) ** 2 for hits, size in filled)) > 1e-12:
        variance = len(filled) / (len(filled) - 1) * spread / total**2
        worth = value * (1 - value) / variance * (Z / _student(len(filled) - 1)) ** 2
        n = min(max(worth, least), total)
    centre = (value + Z**2 / (2 * n)) / (1 + Z**2 / n)
    reach = Z * sqrt(value * (1 - value) / n + Z**2 / (4 * n**2)) / (1 + Z**2 / n)
    return Share(value, max(min(centre - reach, value), 0), min(max(centre + reach, value), 1))


def _student(degrees: int) -> float:
    """Student's 97.5% quantile, within 1%: a spread measured on few cases is itself unsure."""
    if degrees <= len(_FIRST_QUANTILES):
        return _FIRST_QUANTILES[degrees - 1]
    return Z + 2.3723 / degrees + 2.8225 / degrees**2 + 2.5558 / degrees**3
