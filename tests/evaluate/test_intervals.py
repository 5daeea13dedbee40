import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.evaluate.intervals import share


@pytest.mark.parametrize(
    ("hits", "size", "expected"), [(0, 5, (0, 0.4345)), (5, 10, (0.2366, 0.7634)), (10, 10, (0.7225, 1))]
)
def test_one_observation_a_case_gives_wilsons_interval(hits, size, expected):
    assert share([(n < hits, 1) for n in range(size)])[1:] == pytest.approx(expected, abs=1e-4)


def test_findings_that_stand_or_fall_together_count_as_one():
    assert share([(20, 20), (0, 20)] * 5) == pytest.approx(share([(1, 1), (0, 1)] * 5))
    assert share([(0, 0)]) is None


@given(st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30)).map(sorted).filter(any), min_size=1))
def test_an_interval_holds_its_value_and_has_a_width(clusters):
    value, low, high = share(clusters)
    assert 0 <= low <= value <= high <= 1
    assert low < high


@pytest.mark.parametrize("cases", [12, 30])
@pytest.mark.parametrize(("a", "b"), [(0.5, 0.5), (0.5, 2), (20, 20)])
def test_the_interval_covers_the_truth_when_cases_differ(cases, a, b):
    dice = random.Random(1)

    def cluster():
        size, rate = dice.randint(1, 12), dice.betavariate(a, b)
        return sum(dice.random() < rate for _ in range(size)), size

    shares = [share([cluster() for _ in range(cases)]) for _ in range(1000)]
    assert 930 <= sum(low <= a / (a + b) <= high for _, low, high in shares) <= 990
