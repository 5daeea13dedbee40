"""Proof on a pull request: the caps and the deadline that hold it, and where it does not go."""

import contextlib
import json
import time

import pytest

from bot.proof.runner import decode, encode
from bot.providers.connectors import Connectors
from bot.providers.panel import open_panel
from tests.fakes.connector import ScriptedConnector
from tests.lifecycle import test_proof
from tests.lifecycle.test_proof import RAISED, forged, hear, opened, prove
from tests.rounding import FAULTY, PATH, rounding, settings
from tests.shop import BOOKING, no_shows

world = test_proof.world


def with_the_real_panel(world, monkeypatch):
    """The fake one knows no cap and no deadline."""
    monkeypatch.setattr(Connectors, "_make", lambda _, route: ScriptedConnector(world.models, route))
    world.models.open_panel = open_panel


@pytest.mark.parametrize("cap", ["max_cost_usd", "max_cost_usd_per_month"])
@pytest.mark.parametrize(("left", "is_heard"), [(0.001, False), (5, True)])
def test_a_hearing_gets_only_what_the_debate_left_of_a_cap(world, monkeypatch, cap, left, is_heard):
    monkeypatch.setattr("tests.fakes.panel.OUTPUT_TOKENS", 10_000)  # so the hearing alone fits the cap
    pull, event, plan = opened(world, rounding(**RAISED))
    world.settings(json.dumps(json.loads(settings()) | {cap: world.state(pull).spending.cost_usd + left}))
    with_the_real_panel(world, monkeypatch)
    ran = hear(world, event, plan, forged(plan))
    assert (ran.exit, bool(ran.calls), world.gate(pull)) == (
        0,
        is_heard,
        "failure" if is_heard else "success",
    )


def test_what_proof_costs_counts_towards_the_month(world, monkeypatch):
    pull, event, plan = opened(world, rounding(**RAISED))
    cap = world.state(pull).spending.cost_usd + 10  # room for another debate, until the costly hearing
    monkeypatch.setattr("tests.fakes.panel.OUTPUT_TOKENS", 1_000_000)
    hear(world, event, plan, forged(plan))
    world.settings(json.dumps(json.loads(settings()) | {"max_cost_usd_per_month": cap}))
    later = world.open({PATH: FAULTY + "# again\n"})
    assert (world.opened.calls, "max_cost_usd_per_month" in world.comment(later)) == ([], True)


def test_no_test_is_written_once_the_debate_has_used_up_the_runs_time(world, monkeypatch):
    now = time.monotonic

    @contextlib.contextmanager
    def panel_that_takes_a_day(*arguments, **options):
        with open_panel(*arguments, **options) as panel:
            yield panel
        monkeypatch.setattr(time, "monotonic", lambda: now() + 24 * 3600)

    with_the_real_panel(world, monkeypatch)
    world.models.open_panel = panel_that_takes_a_day
    pull = world.open({PATH: FAULTY}, rounding(**RAISED))
    assert (world.opened.prompts("proof"), world.state(pull).proofs["F1"].why) == ("", "no_seat")
    assert world.gate(pull) == "success"


def test_the_step_ends_a_test_when_the_plans_time_is_up(world):
    world.settings(settings("sleep 600 # {test}", timeout_seconds=1))
    pull, event, plan = opened(world, rounding())
    hear(world, event, plan, prove(world, pull, encode(decode(plan) | {"seconds": 0})))
    assert (world.gate(pull), "the run was out of time" in world.comment(pull)) == ("failure", True)


@pytest.mark.parametrize("name", ["pull_request_target", "issue_comment"])
def test_the_step_runs_nothing_on_any_other_event(world, name):
    mark = world.folder / "ran"
    world.settings(settings(f"touch '{mark}' # {{test}}"))
    pull, event, plan = opened(world, rounding())
    hear(world, event, plan, prove(world, pull, plan, GITHUB_EVENT_NAME=name))
    assert (mark.exists(), "tests run on a push" in world.comment(pull)) == (False, True)


def test_only_the_code_gets_proof_and_a_prd_beside_it_gets_none(world):
    pull = world.open({PATH: FAULTY, **BOOKING}, rounding(), no_shows(vote="critical", offers={}))
    state = world.state(pull)
    assert [one.point.priority for one in state.points] == ["P0", "P0"]
    assert list(state.proofs) == [world.id_of(pull, "Totals round down")]
