"""`--prove`: what a writer is shown and may give, how its test is run, and what ends the run."""

import json
import signal
import sys
import time

import pytest

from bot.cli import main
from bot.render.log import Log
from tests.proof import test_command_line
from tests.proof.test_command_line import SETTINGS, proved, report
from tests.rounding import CHECK, EDIT, FAULTY, PATH, SOUND, rounding, settings, written

project = test_command_line.project

NEARBY = "tests/test_prices.py"
NEARBY_TEXT = "def test_nothing_is_free():\n    assert total(0) == 0\n"


def on_the_base(project, files):
    project.commit({PATH: SOUND, **files})
    project.git("branch", "-f", "main")
    project.write({PATH: FAULTY})


def proof_of(project, reply):
    return proved(project, rounding(reply))[1]["proof"]


def writers_prompts(project):
    return [request.prompt for request in project.server.requests if request.shape == "proof"]


def test_the_target_fills_the_command_as_one_argument(project):
    project.write({SETTINGS: settings("printf '<%s>' {test}; false")})
    target = "it's half; echo $HOME"
    assert proof_of(project, written(target=target, edits=()))["output"] == f"<{target}>"


@pytest.mark.parametrize("target", ["--version", " -V"])
def test_a_target_that_would_be_an_option_is_refused(project, target):
    proof = proof_of(project, written(target=target))
    assert (proof["result"], proof["files"]) == ("not_tested", [])
    assert "does not start with a dash" in writers_prompts(project)[-1]


@pytest.mark.parametrize(("given", "kept"), [(3, 3), (4, 0)])
def test_a_test_has_three_files_at_most(project, given, kept):
    files = [{"path": f"tests/test_{n}.py", "content": "print('fine')\n"} for n in range(given)]
    assert len(proof_of(project, {"files": files})["files"]) == kept


def test_a_fix_that_edits_a_test_is_refused(project):
    on_the_base(project, {NEARBY: NEARBY_TEXT})
    proof = proof_of(project, written(edits=[EDIT, {"path": NEARBY, "search": "== 0", "replace": ">= 0"}]))
    assert (proof["patch"], proof["fix_tested"]) == ("", False)
    assert "may touch no test" in writers_prompts(project)[-1]


def test_the_writer_sees_the_nearest_test_and_may_look_things_up(project):
    far, note = "def test_far_away(): ...\n", "Half a euro rounds up."
    on_the_base(project, {NEARBY: NEARBY_TEXT, "tests/test_a.py": far, "docs/money.txt": f"{note}\n"})
    project.server.script.lookups["proof"] = [[("read", "docs/money.txt")]]
    assert proof_of(project, written("print('fine')"))["files"]
    first, second = writers_prompts(project)
    assert ("test_nothing_is_free" in first, "test_far_away" in first) == (True, False)
    assert (note in first, note in second) == (False, True)


def test_the_first_entry_that_fits_the_points_path_runs_its_test(project):
    globs = {"the test's": "tests/**", "the point's": "src/**", "any": "**"}
    entries = [{"paths": paths, "run": f'echo "{name}"; false {{test}}'} for name, paths in globs.items()]
    project.write({SETTINGS: json.dumps({"panel": "current", "proof": entries})})
    assert proof_of(project, written(edits=()))["output"] == "the point's"


def test_the_base_and_the_fix_are_prepared_too(project):
    on_the_base(project, {".gitignore": "built/\n"})  # so each side finds the last one's build
    project.write({SETTINGS: settings(prepare=f"mkdir -p built && cp {PATH} built/")})
    is_fresh = f"assert open('built/prices.py').read() == open({PATH!r}).read()\n"
    proof = proof_of(project, written(is_fresh + CHECK, edits=[EDIT | {"replace": "+ 50 + 0"}]))
    assert (proof["result"], proof["fix_tested"]) == ("regression", True)


def test_a_fix_with_which_the_test_still_fails_is_not_marked_as_tested(project):
    proof = proof_of(project, written(edits=[EDIT | {"replace": "+ 20"}]))
    assert (proof["result"], proof["fix_tested"], proof["patch"]) == ("regression", False, "")
    assert "A tested fix" not in report(project)


@pytest.mark.parametrize("source", [[], ["HEAD"]], ids=["work tree", "commit"])
def test_an_encrypted_file_stays_out_of_the_sandbox(project, source):
    files = {"private/terms.txt": "Our terms.\n", "public/terms.txt": "Anybody's terms.\n"}
    on_the_base(project, {".gitattributes": "private/* filter=git-crypt\n", **files})
    project.commit({SETTINGS: settings("echo */terms.txt; false {test}")})
    _, point = proved(project, rounding(written(edits=())), arguments=source)
    assert point["proof"]["output"] == "public/terms.txt"


@pytest.mark.parametrize("cause", ["deadline", "stop"])
@pytest.mark.parametrize(("step", "calls", "why"), [("writing", 0, "no_seat"), ("running", 1, "deadline")])
def test_the_deadline_and_a_stop_end_each_step(project, monkeypatch, cause, step, calls, why):
    announce, now = Log.step, time.monotonic

    def end_as_the_step_begins(log, title, *more):
        announce(log, title, *more)
        if title == f"Proof: {step} the tests":
            if cause == "stop":
                signal.raise_signal(signal.SIGINT)
            else:
                monkeypatch.setattr(time, "monotonic", lambda: now() + 24 * 3600)

    monkeypatch.setattr(Log, "step", end_as_the_step_begins)
    project.write({SETTINGS: settings("sleep 600 # {test}", timeout_seconds=1)})
    _, point = proved(project, rounding())
    assert (point["priority"], point["proof"]["why"], len(writers_prompts(project))) == ("P0", why, calls)


def test_a_terminal_shows_the_step_with_its_result_and_the_proof_under_the_point(
    project, monkeypatch, capsys
):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "160")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    proved(project, rounding(written(edits=())))
    tree, _, outcome = capsys.readouterr().err.rpartition("Totals round down")
    assert "F1 · Proved: its test passes before" in tree.partition("Proof: running the tests")[2]
    assert "fails with it. AssertionError: lost a euro" in outcome


@pytest.mark.parametrize("only_there", ["+ 10", "+ 50"], ids=["change", "base"])
def test_doctor_finds_a_command_that_works_on_one_side_only(project, capsys, only_there):
    project.write({SETTINGS: settings(f"grep -qF '{only_there}' {PATH} && python3 -S -m unittest {{test}}")})
    assert (main(["doctor", "--prove"]), "should pass has failed" in capsys.readouterr().out) == (3, True)
