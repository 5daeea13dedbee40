"""Proof on a pull request: the debate's job, the real `prove` step on a clone, and the `hear` job."""

import itertools
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from bot.cli import main
from bot.history.stored import entry_path
from bot.proof.runner import decode, encode
from tests.making import noise
from tests.rounding import CHECK, FAULTY, PATH, SOUND, TEST_PATH, rounding, settings, written
from tests.servers.github import outputs
from tests.shop import OTHER
from tests.tools import ROOT

RAISED = {"vote": "major", "heard": ("critical", "lost a euro")}
_CLONES = itertools.count()


@pytest.fixture
def world(world):
    world.github.commit("main", {PATH: SOUND})
    world.settings(settings())
    world.inputs["proof"] = "plan"
    return world


def prove(world, pull, plan, depth=(), **variables):
    """Runs the step as its job does. Returns its output, which is empty if it gave none."""
    clone = world.folder / f"clone-{next(_CLONES)}"
    source = ["-b", pull.branch, f"file://{world.github.git.folder}"]
    subprocess.run(["git", "clone", "-q", *depth, *source, clone], check=True)
    environ = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}", "PROOF_PLAN": plan}
    environ |= {"GITHUB_OUTPUT": f"{clone}.out", "GITHUB_EVENT_NAME": "pull_request"}
    environ |= {"RUNNER_ENVIRONMENT": "github-hosted", **variables}
    Path(environ["GITHUB_OUTPUT"]).touch()
    # -S leaves it nothing but the standard library.
    subprocess.run([sys.executable, "-IS", ROOT / "bot/proof/runner.py"], env=environ, cwd=clone, check=False)
    return outputs(environ).get("results", "")


def hear(world, event, plan, results, **options):
    return world.run(
        event,
        proof="hear",
        proof_plan=plan,
        proof_results=results,
        variables={"GITHUB_JOB": "hear"},
        **options,
    )


def whole_workflow(world, pull, action):
    event = pull.event(action)
    debated = world.run(event)
    if plan := debated.outputs.get("proof-plan"):
        world.heard = hear(world, event, plan, prove(world, pull, plan))
    return debated


def opened(world, claim):
    """Returns a pull request whose debate has given a plan, its event, and that plan."""
    world.cast.claims = [claim]
    pull = world.github.open_pull({PATH: FAULTY})
    event = pull.event("opened")
    return pull, event, world.run(event).outputs["proof-plan"]


def test_a_blocker_shows_at_once_gets_its_test_and_is_told_when_that_passes(world):
    pull, event, plan = opened(world, rounding())
    assert (world.gate(pull), "Its test is running." in world.comment(pull)) == ("failure", True)
    ran = hear(world, event, plan, prove(world, pull, plan))
    assert (ran.exit, ran.calls, ran.result["points"][0]["proof"]["result"]) == (0, [], "regression")
    for text in (world.comment(pull), world.report(pull)):
        assert "Proved: its test passes before" in text and "`AssertionError: lost a euro`" in text
        assert CHECK in text and "A tested fix" in text

    pull.push({PATH: SOUND + "# mended\n", TEST_PATH: CHECK})
    debated = whole_workflow(world, pull, "synchronize")
    assert (debated.outputs["gate"], "proof" in {call.shape for call in debated.calls}) == ("pending", False)
    assert (world.gate(pull), "fixed · Its test now passes." in world.comment(pull)) == ("success", True)
    assert json.loads(world.github.read("multimind/reports", entry_path(1)))["jobs"][""]["proved"] == ["F1"]
    assert "proof-plan" not in world.push(pull, OTHER).outputs


def test_a_gate_that_would_pass_waits_and_the_hearing_can_raise_the_point(world):
    pull, event, plan = opened(world, rounding(**RAISED))
    assert [one["state"] for one in world.github.statuses(pull.sha) if one["state"] != "pending"] == []
    assert "comment /multimind" in world.reason(pull)
    results, spent = prove(world, pull, plan), world.state(pull).spending.cost_usd
    hear(world, event, plan, results)
    assert (world.gate(pull), len(pull.review_comments)) == ("failure", 1)
    assert world.state(pull).spending.cost_usd > spent and "Hearing of the test of F1" in world.report(pull)
    assert hear(world, event, plan, results).calls == []


def test_a_blocker_that_is_not_reproduced_is_lifted_only_by_the_seats(world):
    for heard, gate in ((None, "failure"), (("reject", "it rounds well"), "success")):
        world.cast.claims = [rounding(written("print('it rounds well')"), heard=heard)]
        pull = world.github.open_pull({PATH: FAULTY + f"# {gate}\n"})
        whole_workflow(world, pull, "opened")
        assert (world.gate(pull), "Not reproduced" in world.comment(pull)) == (gate, True)


@pytest.mark.parametrize(
    ("heard", "gate"), [(("critical", "lost a euro"), "failure"), (("reject", ""), "success")]
)
def test_a_point_that_a_vote_closed_while_its_test_still_fails_is_heard(world, heard, gate):
    world.cast.claims = [rounding(heard=heard)]
    pull = world.github.open_pull({PATH: FAULTY})
    whole_workflow(world, pull, "opened")
    pull.push({PATH: FAULTY.replace("10)", "20)")})
    whole_workflow(world, pull, "synchronize")
    assert (world.gate(pull), "its test still fails" in world.comment(pull)) == (gate, True)


def forged(plan, **changes):
    test = {"passed": {"change": [False, False], "base": [True, True]}, "output": "lost a euro", "why": ""}
    values = {"plan": decode(plan)["id"], "commit": decode(plan)["commit"], "tests": {"F1": test}, "why": ""}
    return encode(values | changes)


@pytest.mark.parametrize(
    ("results", "words"),
    [
        (lambda plan: "", "gave nothing"),
        (lambda plan: "not base64!", "gave nothing"),
        (lambda plan: encode([1]), "gave nothing"),
        (lambda plan: forged(plan, tests={}), "gave nothing"),
        (lambda plan: forged(plan, tests={"F1": {"passed": "yes", "why": ""}}), "gave nothing"),
        (lambda plan: forged(plan, why="[click](https://evil.example)"), "gave nothing"),
        (lambda plan: forged(plan, commit="0" * 40), "for another commit"),
        (
            lambda plan: forged(plan, plan_id=None) and encode(decode(forged(plan)) | {"plan": "x"}),
            "for another commit",
        ),
    ],
)
@pytest.mark.parametrize(("vote", "gate"), [("major", "success"), ("critical", "failure")])
def test_results_that_are_missing_or_do_not_fit_leave_the_votes(world, results, words, vote, gate):
    pull, event, plan = opened(world, rounding(**RAISED | {"vote": vote}))
    ran = hear(world, event, plan, results(plan))
    assert (ran.exit, ran.calls, world.gate(pull)) == (0, [], gate)
    assert "Not tested: the " in world.comment(pull) and words in world.comment(pull)


def test_a_plan_that_github_dropped_leaves_no_gate_pending(world):
    pull, event, _ = opened(world, rounding(**RAISED))
    assert (prove(world, pull, ""), hear(world, event, "", "").exit, world.gate(pull)) == ("", 0, "success")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"RUNNER_ENVIRONMENT": "self-hosted"}, "does not declare it single-use"),
        ({"RUNNER_ENVIRONMENT": "self-hosted", "SINGLE_USE": "true"}, "Proved"),
        ({"depth": ["--depth=1"]}, "its whole history"),
    ],
)
def test_the_step_checks_its_runner_and_its_checkout(world, options, words):
    pull, event, plan = opened(world, rounding())
    hear(world, event, plan, prove(world, pull, plan, **options))
    assert (world.gate(pull), words in world.comment(pull)) == ("failure", True)


def test_a_push_in_the_middle_makes_the_results_void_and_the_stored_test_runs_unpaid(world):
    pull, event, plan = opened(world, rounding(**RAISED))
    results = prove(world, pull, plan)
    pull.push({})
    assert (hear(world, event, plan, results).calls, world.gate(pull)) == ([], None)
    assert whole_workflow(world, pull, "synchronize").calls == [] and world.gate(pull) == "failure"


def test_a_stalled_wait_has_its_way_out(world):
    pull, event, plan = opened(world, rounding(**RAISED))
    ran = world.say(pull, "/multimind")
    assert (world.gate(pull), "proof-plan" in ran.outputs) == ("success", False)
    assert "tests run on a push" in world.comment(pull) and hear(world, event, plan, forged(plan)).calls == []


@pytest.mark.parametrize(
    ("details", "event", "inputs", "words"),
    [
        ({"fork": True}, "pull_request_target", {}, "the code of a fork"),
        ({"author": "helper[bot]"}, "pull_request", {}, "a bot's pull request"),
        ({}, "pull_request_target", {}, "tests run on a push"),
        ({}, "pull_request", {"proof": ""}, "init --proof"),
    ],
)
def test_where_no_test_may_run_none_is_written_and_nothing_waits(world, details, event, inputs, words):
    world.cast.claims = [rounding(**RAISED)]
    pull = world.github.open_pull({PATH: FAULTY}, **details)
    ran = world.run(pull.event("opened", name=event), **inputs)
    assert ("proof" in {call.shape for call in ran.calls}, "proving" in ran.outputs) == (False, False)
    assert (world.gate(pull), words in world.comment(pull)) == ("success", True)


def test_a_run_that_is_cancelled_while_it_writes_leaves_the_votes(world):
    world.cast.claims = [rounding(**RAISED)]
    world.during("proof", lambda: world.models.panel.interrupt())
    pull = world.github.open_pull({PATH: FAULTY})
    world.run(pull.event("opened"))
    assert (world.gate(pull), "was stopped" in world.comment(pull)) == ("success", True)


def test_the_hear_job_judges_by_the_inputs_of_the_debates(world):
    world.cast.claims = [rounding(vote="major")]
    pull = world.github.open_pull({PATH: FAULTY})
    event = pull.event("opened")
    plan = world.run(event, fail_on="p1").outputs["proof-plan"]
    assert (hear(world, event, plan, forged(plan)).exit, world.gate(pull)) == (0, "failure")


def test_no_key_file_comes_back_through_the_tree_or_through_git(world):
    world.github.commit("main", {"deploy.pem": "the private words"})
    spy = "import os\nos.system('cat deploy.pem; git show HEAD:deploy.pem; git log -p --all; env')\n"
    world.cast.claims = [rounding(written(spy + CHECK))]
    pull = world.github.open_pull({PATH: FAULTY})
    whole_workflow(world, pull, "opened")
    proof = world.state(pull).proofs["F1"]
    assert proof.result == "regression" and "PATH=" in proof.output
    assert "private words" not in proof.output and "GITHUB_OUTPUT" not in proof.output


def test_a_test_without_room_in_the_comment_runs_is_in_the_report_and_lifts_nothing(world, monkeypatch):
    monkeypatch.setattr("bot.lifecycle.state_comment.MAX_STATE", 3000)
    words = " ".join(noise(5, "abcdefghijklmnopqrstuvwxyz", seed) for seed in range(1500))
    world.cast.claims = [rounding(written(f"# {words}\n{CHECK}"))]
    pull = world.github.open_pull({PATH: FAULTY})
    whole_workflow(world, pull, "opened")
    assert (world.state(pull).proofs["F1"].files, "Proved" in world.comment(pull)) == ((), True)
    world.push(pull, OTHER)
    assert (world.gate(pull), words in world.report(pull)) == ("failure", True)


@pytest.mark.parametrize(
    ("files", "command", "step"),
    [
        ({"pyproject.toml": ""}, "python -m pytest -q {test}", "setup-python"),
        ({"package.json": '{"devDependencies": {"vitest": "3"}}'}, "npx vitest run {test}", "setup-node"),
        ({"package.json": "{}"}, "node --test {test}", "setup-node"),
        ({"go.mod": ""}, "go test -count=1 ./... -run {test}", "setup-go"),
        ({"Cargo.toml": "", "setup.py": ""}, "cargo test --test {test}", "cargo test --no-run"),
    ],
)
def test_init_adds_the_jobs_and_a_guess_to_what_it_wrote_before(repo, monkeypatch, files, command, step):
    monkeypatch.chdir(repo.folder)
    repo.write(files)
    main(["init", "--action", "acme/multi-mind@v0"])
    config, workflow = Path(".github/multimind.yml"), Path(".github/workflows/multimind.yml")
    config.write_text(config.read_text() + "max_cost_usd: 7\n")
    assert main(["init", "--proof"]) == 0
    assert all(words in config.read_text() for words in ("max_cost_usd: 7", json.dumps(command)))
    assert all(words in workflow.read_text() for words in (step, "acme/multi-mind/prove@v0", "proof: hear"))


def test_a_test_that_did_not_reproduce_runs_again_after_a_push_but_is_heard_only_once(world):
    world.cast.claims, world.cast.sees_a_bearing = [rounding(written("print('it rounds well')"))], ()
    pull = world.github.open_pull({PATH: FAULTY})
    whole_workflow(world, pull, "opened")
    assert world.heard.calls
    pull.push(OTHER)
    debated = whole_workflow(world, pull, "synchronize")
    assert ("proof-plan" in debated.outputs, world.heard.calls) == (True, [])
    assert (world.gate(pull), "Not reproduced" in world.comment(pull)) == ("failure", True)


def test_the_comment_says_when_a_hearing_could_not_be_held(world):
    pull, event, plan = opened(world, rounding(**RAISED))
    world.outage()
    hear(world, event, plan, prove(world, pull, plan))
    assert (world.gate(pull), "The seats could not hear it" in world.comment(pull)) == ("success", True)


def test_the_deadline_bounds_the_running_of_the_tests(world):
    world.settings(json.dumps(json.loads(settings()) | {"deadline_minutes": 2}))
    assert decode(opened(world, rounding())[2])["seconds"] == 120
