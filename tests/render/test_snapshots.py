"""What people read, word for word. SNAPSHOTS=update rewrites the files; read the diff before committing."""

import os
import re
from pathlib import Path

import pytest

from tests.cast import Claim
from tests.shop import BAD, BAD_REFUNDS, GOOD, PRD, injection, overpay

FOLDER = Path(__file__).parent / "snapshots"
VARYING = {
    r"http://127\.0\.0\.1:\d+": "https://github.example",
    r"\b[0-9a-f]{40}\b|(?<=`)[0-9a-f]{7,12}(?=`)": "SHA",
    r"\d{4}-\d\d-\d\d(?: \d\d:\d\d UTC)?": "DATE",
    r"\b\d+ s\b": "N s",
    r"\$\d+\.\d+": "$COST",
    r"\b\d+,\d{3}\b": "TOKENS",
}


def blocked(world):
    claims = injection(votes={"kimi": "reject"}), overpay(vote="major")
    return world.open(BAD | {"shop/refunds.py": BAD_REFUNDS}, *claims)


def fixed_and_waived(world):
    pull = world.open(BAD | {"shop/refunds.py": BAD_REFUNDS}, injection(), overpay())
    refund = world.id_of(pull, "Refund")
    world.push(pull, GOOD)
    world.say(pull, f"/multimind challenge {refund} The gateway checks the amount.")
    world.say(pull, f"/multimind waive {refund} Only staff can refund.")
    return pull


def overridden(world):
    world.outage()
    pull = world.open(GOOD)
    world.say(pull, "/multimind override The provider is down.")
    return pull


def advice(world):
    world.settings("fail_on: never\n")
    return world.open(BAD, injection())


def with_prd(world):
    return world.open(
        GOOD | {"docs/prd.md": PRD}, Claim("Cards never expire", "docs/prd.md", "never expires")
    )


def check(name, text):
    for pattern, word in VARYING.items():
        text = re.sub(pattern, word, text)
    file, text = FOLDER / name, text.strip() + "\n"
    if os.environ.get("SNAPSHOTS") == "update":
        file.write_text(text, encoding="utf-8")
    assert text == file.read_text(encoding="utf-8")


@pytest.mark.parametrize("story", [blocked, fixed_and_waived, overridden, advice, with_prd])
def test_the_comment_and_the_report(world, story):
    pull = story(world)
    check(f"{story.__name__}.comment.md", world.comment(pull))
    check(f"{story.__name__}.report.md", world.report(pull))
