"""What `init --proof` adds to the workflow and the settings, from a guess at the project's language."""

import json
import textwrap
from pathlib import Path
from typing import Any

from bot import data
from bot.commands.setup import read_file

_OUTPUTS = """\
    outputs:
      proving: ${{ steps.debate.outputs.proving }}
      proof-plan: ${{ steps.debate.outputs.proof-plan }}
    steps:
"""
_UNKNOWN = {"paths": "**", "run": "./run-one-test {test}", "steps": "- run: echo Set the project up here.\n"}


def guess_stacks(root: Path) -> list[dict[str, Any]]:
    """Lists one stack for each language that the top folder shows. It is empty if none is known."""

    def fits(stack: dict[str, Any]) -> bool:
        files = (root / name for name in stack["marks"] if (root / name).is_file())
        return any(stack.get("if_it_names", "").encode() in read_file(str(file)) for file in files)

    by_paths: dict[str, dict[str, Any]] = {}
    for stack in filter(fits, data.load("proof.yml")["stacks"]):
        by_paths.setdefault(stack["paths"], stack)
    return list(by_paths.values())


def with_proof_jobs(workflow: str, action: str, stacks: list[dict[str, Any]]) -> str:
    """The `hear` job is a copy of the debate's, so that it has the same rights, keys and turn."""
    copied = workflow[workflow.index("    runs-on:") :]
    runs_on = copied.partition("\n")[0]
    steps = textwrap.indent("".join(stack["steps"] for stack in stacks or [_UNKNOWN]), " " * 6)
    jobs = data.read("templates/proof.yml").replace("    runs-on: ubuntu-latest", runs_on)
    jobs = jobs.replace("<steps>\n", steps).replace("<as debate>\n", copied)
    debate = workflow.replace("    steps:\n", _OUTPUTS).replace(
        "      - uses:", "      - id: debate\n        uses:"
    )
    return debate + "          proof: plan\n" + jobs.replace("<prove>", action.replace("@", "/prove@", 1))


def proof_settings(stacks: list[dict[str, Any]]) -> str:
    """With one language, its command serves every path, since a finding may lie in a file of settings."""
    rows = [
        "",
        "# How to run one test that the panel has written. multimind doctor --prove tries it.",
        "proof:",
    ]
    for stack in stacks or [_UNKNOWN]:
        rows.append(f"  - run: {json.dumps(stack['run'])}")
        rows += [f"    paths: {json.dumps(stack['paths'])}"] if len(stacks) > 1 else []
    return "\n".join([*rows, ""])
