"""The Action with a real, tiny model in three seats. It invents findings, which makes it a stress test."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.shop import BAD_ORDERS

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
DEMO = Path(__file__).parents[2] / "examples/demo.yml"


def debate_for_real(world, files, **details):
    pull = world.github.open_pull(files, **details)
    environ = os.environ | world.environ(pull.event("opened"), keys=False)
    command = [sys.executable, "-m", "bot", "action", "--local", MODEL]
    done = subprocess.run(command, env=environ, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    assert (len(pull.comments), len(pull.commits()), world.models.requests) == (1, 2, [])
    assert "Checklist: 9 of 9" in world.report(pull)
    assert "share the model" in world.report(pull)
    p0 = [entry.point for entry in world.state(pull).entries if entry.point.priority == "P0"]
    assert world.gate(pull) == ("failure" if p0 else "success")
    for point in p0:
        assert point.place.text in world.github.read("main" if point.place.removed else pull.sha, point.path)
    return pull


@pytest.mark.real_model
def test_a_real_debate_finishes_and_only_real_lines_can_block(world):
    world.settings(DEMO.read_text())
    debate_for_real(world, {"shop/orders.py": BAD_ORDERS})
