"""action.yml says what the code reads and writes."""

import re

import yaml

from bot.commands.init import workflow
from bot.forge.github.runner import ActionsRunner
from bot.history import DEFAULT_BRANCH
from tests.shop import BAD_ORDERS, injection
from tests.tools import ROOT
from tests.world import open_world

ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
DEFAULTS = {name: one.get("default", "") for name, one in ACTION["inputs"].items() if name != "github-token"}


def test_its_inputs_and_outputs_are_the_ones_that_a_run_uses(tmp_path, monkeypatch):
    asked, read = set(), ActionsRunner.input
    monkeypatch.setattr(ActionsRunner, "input", lambda runner, name: asked.add(name) or read(runner, name))
    with open_world(tmp_path, over_http=True) as world:
        world.cast.claims = [injection()]
        ran = world.run(world.github.open_pull({"shop/orders.py": BAD_ORDERS}).event("opened"), **DEFAULTS)
    assert asked == set(ACTION["inputs"])
    assert {name for name, value in ran.outputs.items() if value} == set(ACTION["outputs"]) - {
        "proving",
        "proof-plan",
    }
    assert ran.outputs["verdict"] == "blocked"


def test_no_default_hides_a_setting():
    given = {name: value for name, value in DEFAULTS.items() if value}
    assert given == {"mode": "auto", "report": "auto", "report-branch": DEFAULT_BRANCH}
    assert ACTION["inputs"]["github-token"]["default"] == "${{ github.token }}"


def test_the_workflow_names_only_its_inputs():
    named = set(re.findall(r"(?m)^ {10}(?:# )?([a-z-]+): ", workflow("a/b@c")))
    assert named == {"panel", *(name for name in ACTION["inputs"] if name.endswith("-api-key"))}
