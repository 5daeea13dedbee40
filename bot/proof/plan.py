"""Makes the runner's plan from the points' tests, and reads its results back into proofs."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import BaseModel, ValidationError

from bot.code.privacy import is_private_name
from bot.gate.state import State
from bot.paths import matches
from bot.proof import runner
from bot.record.proof import Proof, Reason, Result, RunnerFault
from bot.record.subject import LINK, SUBMODULE
from bot.render.plain import visible
from bot.secrets.detect import mask
from bot.settings import Settings
from bot.settings.model import ProofCommand
from bot.subject.revision import Revision

PREPARE_SECONDS = 600
MAX_REMOVED = 2000
MAX_OUTPUT_CHARS = 2000


class RunResult(BaseModel):
    """What the runner says of one test. On GitHub, the pull request's own code could have written it."""

    passed: dict[str, list[bool]] = {}  # by side, for each repeat
    output: str = ""
    why: RunnerFault | None = None

    def always(self, side: str, passed: bool) -> bool:
        return self.passed.get(side) == [passed] * runner.REPEATS


def command_for(path: str, settings: Settings) -> ProofCommand | None:
    return next((entry for entry in settings.proof if matches(entry.paths, path)), None)


def planned_test(id_: str, proof: Proof, command: ProofCommand) -> dict[str, Any]:
    """Plans a test. One that has proved its point runs on the change alone, even once it is committed."""
    sides = ["change"] if proof.is_proved else ["change", "base", *(["fix"] if proof.patch else [])]
    return proof.model_dump(include={"files", "target", "patch"}) | {
        "id": id_,
        "sides": sides,
        "replaces": proof.is_proved,
        "run": command.run,
        "prepare": command.prepare,
        "seconds": command.timeout_seconds,
        "prepare_seconds": max(command.timeout_seconds, PREPARE_SECONDS),
    }


def make_plan(tests: Sequence[Mapping[str, Any]], revision: Revision, seconds: float) -> dict[str, Any]:
    """Keeps what no seat may read from coming back through a test's output.

    Keys and the like leave the tree. The build may need what the team ignores, so that stays, and the output
    is withheld instead.
    """
    settings = revision.settings
    paths = {path for tree in (revision.head_tree, revision.base_tree) if tree for path in tree.paths()}
    paths |= {change.old_path or change.path for change in revision.changes}
    paths -= {
        change.path for change in revision.changes if change.mode in (LINK, SUBMODULE)
    }  # they hold nothing
    hidden = sorted(path for path in paths if not revision.may_show(path))
    unruled = settings.model_copy(update={"ignore": ()})
    remove = [path for path in hidden if is_private_name(path, unruled) or not matches(settings.ignore, path)]
    plan = {
        "version": runner.VERSION,
        "commit": revision.sha,
        "base": revision.merge_base,
        "remove": remove[:MAX_REMOVED],
        "withholds_output": len(hidden) > len(remove[:MAX_REMOVED]),
        "tests": list(tests),
    }
    return plan | {"id": hashlib.sha256(ascii(plan).encode()).hexdigest()[:16], "seconds": seconds}


def results_for(plan: Mapping[str, Any], results: Any) -> dict[str, RunResult] | Reason:
    """Checks what a `prove` job gave. Returns why there are no results, if they are not this plan's."""
    try:
        if (results["plan"], results["commit"]) != (plan["id"], plan["commit"]):
            return "other_commit"
        if results["why"]:
            return RunResult(why=results["why"]).why or "no_results"
        return {test["id"]: read_result(results["tests"][test["id"]]) for test in plan["tests"]}
    except (ValidationError, LookupError, TypeError):
        return "no_results"


def read_result(values: Mapping[str, Any]) -> RunResult:
    return RunResult.model_validate({**values, "why": values["why"] or None}, strict=True)


def concluded(proof: Proof, ran: RunResult, state: State, withholds_output: bool) -> Proof:
    """Applies a run. A failure counts only beside a pass of the same test, and only if it repeats."""
    output = "" if withholds_output else visible(mask(ran.output)).strip()[-MAX_OUTPUT_CHARS:]
    fails, passes = ran.always("change", False), ran.always("change", True)
    is_a_regression = fails and ran.always("base", True)
    if ran.why and not is_a_regression:  # a fix that hangs takes nothing from a regression
        return proof.but(why=ran.why, output=proof.output if proof.is_proved else output)
    proof = proof.but(why=None, ran_on=state.digest)
    if proof.is_proved:
        # The fix was tested on other code.
        return proof.but(
            passes_now=passes, output=proof.output if passes else output, patch="", fix_tested=False
        )
    fix_tested = fails and ran.always("fix", True)
    result: Result = "not_reproduced" if passes else "inconclusive"
    if is_a_regression:
        result = "regression"
    elif fix_tested and ran.always("base", False):
        result = "proved_by_fix"
    fix_tested = fix_tested and result != "inconclusive"
    return proof.but(result=result, output=output, fix_tested=fix_tested, patch=proof.patch * fix_tested)
