"""A small project with a real regression, and the tests that scripted seats write for it."""

import json

from tests.cast import Claim

PATH = "src/prices.py"
# The two versions have the same size, as Python would take stale bytecode for either.
SOUND = "def total(cents):\n    return (cents + 50) // 100\n"
FAULTY = "def total(cents):\n    return (cents + 10) // 100\n"
TEST_PATH = "tests/test_rounding.py"
EDIT = {"path": PATH, "search": "+ 10", "replace": "+ 50"}
CHECK = (
    "import sys\nsys.path[:0] = ['src']\nfrom prices import total\n\nassert total(150) == 2, 'lost a euro'\n"
)
QUICK = "python3 -S {test}"  # for the many tests that are not about a test framework


def settings(run=QUICK, **entry):
    return json.dumps({"panel": "current", "proof": [{"run": run, **entry}]})


def written(content=CHECK, path=TEST_PATH, edits=(EDIT,), **more):
    return {"files": [{"path": path, "content": content}], "edits": list(edits), **more}


def rounding(proof=None, **changes):
    return Claim("Totals round down", PATH, "return (cents + 10) // 100", proof=proof or written(), **changes)
