"""The steps of proof that both doors take: write the tests, plan their run, and hear the results."""

import time
from collections.abc import Mapping, Sequence
from typing import Any

from bot.assist.proof import write_tests
from bot.debate import prompts
from bot.debate.argue import Objection
from bot.errors import UserError
from bot.gate import proofs
from bot.gate.plan import with_its_decision
from bot.gate.state import State
from bot.pipeline import DebateRunner, commit_of
from bot.proof.local import open_copy
from bot.proof.plan import RunResult, command_for, concluded, make_plan, planned_test, read_result
from bot.proof.sandbox import Sandbox
from bot.record.debate import Hearing
from bot.record.proof import Proof, ProofFile
from bot.record.run import Run
from bot.render.log import Log
from bot.render.proofs import result_words
from bot.settings import Settings
from bot.text import clip

MAX_RUN = 10


def write(runner: DebateRunner, state: State, log: Log) -> dict[str, Proof]:
    """Returns the proof of each point that is due: newly written, or stored and about to run again."""
    due = {point.id: state.proofs[point.id].but(why="running") for point in proofs.to_run(state)}
    if points := [point.point for point in proofs.to_write(state)]:
        log.step(log.say("Proof: writing the tests"))
        due |= write_tests(runner.context("review", log), runner.revision, points)
    return due


def planned_tests(due: Mapping[str, Proof], state: State, runner: DebateRunner) -> list[dict[str, Any]]:
    commands = {point.id: command_for(point.point.path, runner.revision.settings) for point in state.points}
    runnable = [
        (id_, command) for id_, command in commands.items() if command and id_ in due and due[id_].files
    ]
    return [planned_test(id_, due[id_], command) for id_, command in runnable[:MAX_RUN]]


def left_out(
    due: Mapping[str, Proof], tests: Sequence[Mapping[str, Any]], state: State, settings: Settings
) -> dict[str, Proof]:
    """Says of each test that was about to run, and is not among these, why it will not."""
    planned, paths = {test["id"] for test in tests}, {one.id: one.point.path for one in state.points}
    return {
        id_: proof.but(why="limit" if command_for(paths[id_], settings) else "no_command")
        for id_, proof in due.items()
        if proof.why == "running" and id_ not in planned
    }


def with_results(state: State, plan: Mapping[str, Any], results: Mapping[str, RunResult]) -> dict[str, Proof]:
    """Returns each planned test's proof after its run, with the texts that the plan has carried."""
    done = {}
    for test in (test for test in plan["tests"] if test["id"] in state.proofs):
        files = tuple(ProofFile(**file) for file in test["files"])
        proof = state.proofs[test["id"]].but(files=files, patch=test["patch"])
        done[test["id"]] = concluded(proof, results[test["id"]], state, plan["withholds_output"])
    return done


def hear(runner: DebateRunner, state: State, log: Log) -> list[Hearing]:
    """Puts each result that contradicts its point's standing to the seats, as a challenge would."""
    hearings = []
    for place in proofs.contradicted(state, runner.revision.settings):
        log.step(log.say("Proof: hearing the test of {id}", id=place.point.lead))
        objection = Objection(_as_evidence(state.proofs[place.point.lead]), by_test=True)
        hearings += runner.rehear([with_its_decision(place.point, state)], objection, log)
    return hearings


def prove(runner: DebateRunner, state: State, run: Run, sandbox: Sandbox, log: Log) -> tuple[State, Run]:
    """Takes all three steps on this machine, and adds their time and cost to the run."""
    if "review" not in state.modes or not state.is_debated("review"):
        return state, run
    started, due = time.monotonic(), write(runner, state, log)
    tests = planned_tests(due, state, runner)
    state = proofs.with_proofs(state, due | left_out(due, tests, state, runner.revision.settings))
    if tests:
        state = _run_here(runner, state, tests, sandbox, log)
        state = proofs.apply_hearings(state, hear(runner, state, log), commit_of(runner.revision))
    return state, run.but(seats=tuple(runner.panel.seats()), seconds=run.seconds + time.monotonic() - started)


def _run_here(
    runner: DebateRunner, state: State, tests: list[dict[str, Any]], sandbox: Sandbox, log: Log
) -> State:
    log.step(log.say("Proof: running the tests"))
    plan = make_plan(tests, runner.revision, runner.panel.seconds_left())
    try:
        with open_copy(plan, runner.revision, sandbox, runner.panel.halted) as test_runner:
            for test in tests:
                results = {test["id"]: read_result(test_runner.run(test))}
                state = proofs.with_proofs(state, with_results(state, plan | {"tests": [test]}, results))
                log.note(f"{test['id']} · {result_words(state.proofs[test['id']], log.say)}")
    except UserError as error:
        log.note(error.words(log.say))
        return proofs.without_results(state, [test["id"] for test in tests], "checkout")
    return state


def _as_evidence(proof: Proof) -> str:
    result = "still_fails" if proof.passes_now is False else proof.result
    files = (f"=== {file.path}\n{file.content}" for file in proof.files)
    output = f"=== The end of its output on the change\n{clip(proof.output, 2000)}" if proof.output else ""
    return prompts.joined(prompts.note(f"test_{result}"), output, *files)
