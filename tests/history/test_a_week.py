"""Three pull requests of one team, and the record that they leave."""

import json
from datetime import UTC, datetime

import pytest

from bot.cli import main
from tests.cast import SEATS
from tests.shop import BAD, BAD_EXPORT, BAD_REFUNDS, injection, overpay
from tests.world import with_suggestions

LESSON = "The gateway turns every customer into an integer."


def live_a_week(world):
    """The three pull requests."""
    first = world.open(BAD, injection())
    world.cast.explanation["in_doubt"] = True
    world.say(first, "/multimind ask F1 Does the gateway not check this?")
    assert "`/multimind challenge F1 ARGUMENT`" in world.last_reply(first) and not first.can_merge()
    world.say(first, "/multimind waive F1 The gateway checks it.")
    assert "/multimind remember F1" in world.last_reply(first)
    world.say(first, f"/multimind remember F1 {LESSON}")
    first.merge()
    world.run(first.event("closed"))

    second = world.open({"shop/refunds.py": BAD_REFUNDS}, overpay(by=("gpt",)))
    assert LESSON in world.opened.prompts("critique") and LESSON in world.opened.prompts("ballot")
    assert not second.can_merge()
    world.cast.edits = [("shop/refunds.py", "if amount < 0:", "if not 0 <= amount <= order.paid:")]
    world.say(second, "/multimind fix F1")
    world.push(second, with_suggestions(world, second))
    second.merge()
    world.run(second.event("closed"))

    world.settings("max_cost_usd_per_month: 0.5")
    third = world.open(BAD_EXPORT)
    assert not world.opened.calls and world.gate(third) == "pending"
    assert "max_cost_usd_per_month. Comment /multimind" in world.reason(third)
    assert "This month has cost" in world.comment(third)
    return first, second, third


@pytest.mark.journey
def test_stats_gives_exactly_that_history(world, tmp_path, monkeypatch, capsys):
    first, second, third = live_a_week(world)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GITHUB_API_URL", world.github.url)
    monkeypatch.setenv("GITHUB_TOKEN", world.github.token)

    def stats():
        assert main(["stats", "--repo", "acme/shop", "--json"]) == 0
        values = json.loads(capsys.readouterr().out)
        assert values["months"] == {f"{datetime.now(UTC):%Y-%m}": values["total"]}
        return values["total"]

    total = stats()
    seats, _ = total.pop("seats"), total.pop("median_seconds")
    paid = sum(call.response["usage"]["cost"] for call in world.models.requests)
    assert total == {
        "pull_requests": 2,
        "blocked": 2,
        "share_blocked": 1.0,
        "would_have_blocked": [],
        "debates": 3,
        "incomplete": 0,
        "cost_usd": pytest.approx(paid, abs=1e-4),
        "unpriced_runs": 0,
        "p0": {"fixed": 1, "waived": 1, "withdrawn": 0, "merged_over": 0, "open": 0, "abandoned": 0},
        "proved": 0,
        "p0_truth": {"true": 1, "false": 0, "unknown": 1},
        "precision": 1.0,
        "p1_fixed": 0,
    }
    assert paid == pytest.approx(
        sum(world.state(pull).spending.cost_usd for pull in (first, second)), abs=1e-4
    )
    assert {seat: one["alone"] for seat, one in seats.items()} == dict.fromkeys(SEATS, 0) | {
        "claude": 1,
        "gpt": 1,
    }

    world.say(third, "/multimind")
    assert third.can_merge() and stats()["pull_requests"] == 3
