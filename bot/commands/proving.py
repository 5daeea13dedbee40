"""`--prove` on the command line: the checks before anything is paid, and those of `doctor`."""

import re
from argparse import Namespace

from bot import data
from bot.code.worktree import changes_since, find_base, repository_at
from bot.commands.setup import Setup, read_file
from bot.errors import UserError
from bot.i18n import Words
from bot.proof.local import open_copy, scratch_folder
from bot.proof.plan import make_plan, planned_test, read_result
from bot.proof.runner import Runner
from bot.proof.sandbox import Sandbox
from bot.record.proof import Proof, ProofFile
from bot.render.plain import log_line
from bot.render.proofs import result_words
from bot.secrets.detect import mask
from bot.settings.model import ProofCommand
from bot.subject.classify import classify_changes
from bot.subject.revision import Revision


def checked_sandbox(arguments: Namespace, setup: Setup) -> Sandbox | None:
    """Returns the sandbox, once it has run a command. Returns None without `--prove`."""
    if not getattr(arguments, "prove", False):
        if getattr(arguments, "sandbox", None):
            raise UserError("--sandbox needs --prove.")
        return None
    if getattr(arguments, "pr", None):
        raise UserError(
            "--prove runs code, so it never goes with --pr. Check the branch out, if you trust it."
        )
    if not setup.settings.proof:
        raise UserError(
            "--prove needs the setting proof, with your test command. multimind init --proof guesses it."
        )
    sandbox = Sandbox(setup.root, setup.environ, arguments.sandbox or "")
    with scratch_folder() as scratch:
        sandbox.probe(scratch)
    return sandbox


def what_is_missing(setup: Setup) -> list[str]:
    """Says how far proof is set up. It runs nothing of the project's."""
    say, workflows = setup.settings.say, (setup.root / ".github/workflows").glob("*.y*ml")
    if not setup.settings.proof:
        return [say("Proof is off. multimind init --proof sets it up, so that each finding gets a test.")]
    lines = [say("Proof: {commands}", commands=" · ".join(entry.run for entry in setup.settings.proof))]
    if not any(re.search(rb"proof: *.?hear", read_file(str(file))) for file in workflows):
        lines.append(say("No workflow has the jobs prove and hear. multimind init --proof adds them."))
    try:
        with scratch_folder() as scratch:
            Sandbox(setup.root, setup.environ).probe(scratch)
    except UserError as error:
        lines.append(error.words(say))
    return lines


def try_the_commands(setup: Setup, sandbox: Sandbox) -> bool:
    """Tells whether each command tells a passing test from a failing one, on both sides."""
    say, git = setup.settings.say, repository_at(setup.root)
    base = find_base(git, None).commit
    changes, base_tree, head_tree, _ = changes_since(git, base, setup.settings)
    classified = classify_changes(changes, setup.settings, base_tree, head_tree)
    revision = Revision(setup.settings, changes, classified, base_tree, head_tree, merge_base=base)
    plan, all_work = make_plan([], revision, setup.settings.deadline_minutes * 60), True
    with open_copy(plan, revision, sandbox) as runner:
        for command in setup.settings.proof:
            problem = _problem_with(command, runner, say)
            words = problem or say(
                "A passing and a failing test are told apart, on the base and on the change."
            )
            print(log_line(f"{'✗' if problem else '✓'} {command.run} · {words}"))
            all_work = all_work and not problem
    return all_work


def _problem_with(command: ProofCommand, runner: Runner, say: Words) -> str:
    known, sides = data.load("proof.yml"), ["base", "change"]
    stack = next((one for one in known["stacks"] if re.search(one["word"], command.run)), None)
    if stack is None:
        return say("There is no sample test for this command. Try it with multimind review --prove.")
    for name, check in known["checks"].items():
        file = ProofFile(
            path=stack["sample"]["path"], content=stack["sample"]["content"].replace("CHECK", check)
        )
        proof = Proof(files=(file,), target=stack.get("target", file.path))
        test = planned_test(name, proof, command) | {"sides": sides, "every_side": True}
        ran = read_result(runner.run(test))
        tail = " ".join(mask(ran.output).split())[-300:]
        if ran.why:
            return f"{result_words(Proof(why=ran.why), say)} {tail}"
        if not all(ran.always(side, name == "passes") for side in sides):
            if name == "passes":
                return say(
                    "A test that should pass has failed. Is the project installed? {output}", output=tail
                )
            return say(
                "A test that should fail has passed, so the command does not run it. {output}", output=tail
            )
    return ""
