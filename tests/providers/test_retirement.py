"""The warning that a seated model is about to end."""

from datetime import date

import pytest

from bot.providers.panel import open_panel
from bot.record.panel import warnings
from bot.settings import Settings
from tests.shop import BAD_ORDERS, injection


@pytest.mark.parametrize(
    ("today", "words"),
    [
        (date(2026, 12, 22), None),
        (date(2026, 12, 23), "is due to end on 2027-01-22"),
        (date(2027, 1, 22), "was due to end on 2027-01-22"),
    ],
)
def test_it_starts_thirty_days_ahead(today, words):
    with open_panel(Settings(), {"OPENROUTER_API_KEY": "k"}, today=today) as panel:
        lines = warnings(panel.seats()[:1])
    assert [words in line and "`panel: current`" in line for line in lines] == ([True] if words else [])


def test_the_comment_shows_it_unfolded(world):
    world.inputs["panel"] = "classic"
    pull = world.open({"shop/orders.py": BAD_ORDERS}, injection())
    assert world.gate(pull) == "failure"
    assert "was due to end on 2026-09-28" in world.comment(pull).partition("<details>")[0]
