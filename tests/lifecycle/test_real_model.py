"""The Action with a real, tiny model in three seats. It invents findings, which makes it a stress test."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cast import Claim
from tests.shop import BAD, ORDERS, injection
from tests.world import Ran

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
DEMO = Path(__file__).parents[2] / "examples/demo.yml"


def check_evidence(result, github, pull):
    """Every weakness that a seat raised is a finding, and only the file's own lines can make it a P0."""
    (debate,) = result["record"]["debates"]
    raised = {id_ for reading in debate["readings"] for id_ in reading["ids"] if id_}
    assert raised, "no seat raised a weakness, so there is no evidence to check"
    assert {finding["id"] for finding in debate["findings"]} == raised
    for finding in (*debate["findings"], *debate["points"]):
        if place := finding.get("place"):
            file = github.read("main" if place.get("removed") else pull.sha, place["path"])
            lines = file.split("\n")[place["line"] - 1 : place["end_line"]]
            assert place["text"].split("\n") == lines, "a place does not hold the file's lines"
        else:
            assert finding.get("priority") != "P0", "an unverified finding is a P0"
    verified = {point["id"]: "place" in point for point in debate["points"]}
    assert {point["id"]: point["verified"] for point in result["points"]} == verified
    for point in result["points"]:
        assert point["blocks"] == (point["priority"] == "P0")
        assert point["verified"] or not point["blocks"], "an unverified point blocks"


@pytest.mark.real_model
@pytest.mark.campaign
@pytest.mark.journey
@pytest.mark.parametrize("turns", [0, 1])
def test_a_real_debate_finishes_and_only_real_lines_can_block(world, turns):
    world.settings(f"{DEMO.read_text()}lookup_turns: {turns}\n")  # a turn doubles the calls
    pull = world.github.open_pull(BAD)
    environ = os.environ | world.environ(pull.event("opened"), keys=False)
    command = [sys.executable, "-m", "bot", "action", "--local", MODEL]
    done = subprocess.run(command, env=environ, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    assert (len(pull.comments), world.models.requests) == (1, [])
    assert "Checklist: 9 of 9" in world.report(pull)
    assert "share the model" in world.report(pull)
    result = Ran(done.returncode, done.stdout, environ, [], []).result
    check_evidence(result, world.github, pull)
    (debate,) = result["record"]["debates"]
    assert all("place" in finding for finding in debate["findings"]), "the grammar let a false quote through"
    assert debate["summary"]
    blocks = any(point["blocks"] for point in result["points"])
    assert world.gate(pull) == ("failure" if blocks else "success")


def with_a_place(debate):
    return next(finding for finding in debate["findings"] if "place" in finding)


def without_a_place(debate):
    return next(point for point in debate["points"] if "place" not in point)


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        (lambda debate: with_a_place(debate)["place"].update(text="return"), "the file's lines"),
        (lambda debate: with_a_place(debate)["place"].update(line=1, end_line=1), "the file's lines"),
        (lambda debate: without_a_place(debate).update(priority="P0"), "unverified finding is a P0"),
        (lambda debate: debate.update(readings=[], findings=[], points=[]), "no evidence to check"),
    ],
)
def test_the_check_fails_on_false_evidence_and_on_none(world, damage, complaint):
    """What the real model says is not ours to choose, so scripted seats show each branch at work."""
    removed = Claim("A safe query is gone", "shop/orders.py", ORDERS.split("\n")[1], cue="")
    invented = Claim("An invented call", "shop/orders.py", "os.system(customer)", cue="")
    pull = world.open(BAD, injection(), removed, invented)
    result = world.opened.result
    check_evidence(result, world.github, pull)
    damage(result["record"]["debates"][0])
    with pytest.raises(AssertionError, match=complaint):
        check_evidence(result, world.github, pull)
