"""Three small cases, and `multimind eval` run on them."""

import difflib
import json
import re
from pathlib import Path

from bot.cli import main
from tests.commands.test_debate import write
from tests.shop import BAD_ORDERS, BAD_REFUNDS, FIXED_ORDERS, ORDERS, REFUNDS

CASES = """cases:
  - id: injection
    diff: injection.diff
    defects:
      - {text: The customer's name goes into the SQL., at: "shop/orders.py:2"}
  - id: overpay
    diff: overpay.diff
    defects:
      - {text: More than was paid can be refunded., at: "shop/refunds.py:2"}
  - id: clean
    diff: clean.diff
    defects: []
"""


def diff(path, old, new):
    return "".join(difflib.unified_diff(old.splitlines(True), new.splitlines(True), f"a/{path}", f"b/{path}"))


def write_cases(text=CASES):
    write(
        {
            "cases/cases.yml": text,
            "cases/injection.diff": diff("shop/orders.py", ORDERS, BAD_ORDERS),
            "cases/overpay.diff": diff("shop/refunds.py", REFUNDS, BAD_REFUNDS),
            "cases/clean.diff": diff("shop/orders.py", ORDERS, FIXED_ORDERS),
        }
    )
    return "cases/cases.yml"


def evaluate(*arguments, status=0):
    assert main(["eval", *arguments, "--json", "scores.json"]) == status
    return json.loads(Path("scores.json").read_text())


def row(result, name):
    return next(each for each in result["scores"] if each["name"] == name)


def tally(result, name):
    return row(result, name)["found"], row(result, name)["unmatched"]


def statuses(result):
    return [case["status"] for case in result["cases"]]


def debates(models):
    return sum(request.shape == "critique" and request.seat == "claude" for request in models.requests)


def judging(wanted):
    """A scripted judge: for each finding's title, the numbers of the defects that it reports."""

    def reply(seat, prompt):
        named = re.findall(r"^(F\d+) \S+ (.*)$", prompt, re.MULTILINE)
        return {
            "votes": [{"id": id_, "reason": "Scripted.", "defects": wanted.get(t, [])} for id_, t in named]
        }

    return reply
