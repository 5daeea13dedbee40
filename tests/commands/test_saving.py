"""What was paid for is shown and kept when a write fails. /dev/full stands for a full disk."""

import contextlib
import json
import os
import re
import resource
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from bot.cli import main
from tests.commands.test_debate import reports, write
from tests.commands.test_next_step import models as models
from tests.commands.test_next_step import saved
from tests.evaluate.running import write_cases
from tests.servers.models import WrongKey
from tests.shop import BAD_ORDERS, GOOD

pytestmark = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")


@pytest.fixture
def run(monkeypatch, capsys):
    """Runs a command in this process, and returns its exit status and standard error."""
    monkeypatch.setattr("tempfile.tempdir", os.environ["HOME"])

    def run(*arguments, stdout=None):
        with contextlib.ExitStack() as stack:
            if stdout:
                stream = stack.enter_context(os.fdopen(stdout, "w", closefd=False))
                stack.enter_context(contextlib.redirect_stdout(stream))
            return main(arguments), capsys.readouterr().err

    return run


def run_as_a_process(*arguments, stdout=subprocess.PIPE, max_file_bytes=None):
    """Does the same in a process. The limit on a file's size holds in the temporary folder too."""

    def limit():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (max_file_bytes, max_file_bytes))

    environ = os.environ | {"TMPDIR": os.environ["HOME"], "PYTHONDONTWRITEBYTECODE": "1"}
    environ.pop("PYTHONUNBUFFERED", None)  # a buffer that cannot be flushed changes Python's exit status
    done = subprocess.run(
        [sys.executable, "-m", "bot", *arguments],
        stdin=subprocess.DEVNULL,
        stdout=stdout,
        stderr=subprocess.PIPE,
        env=environ,
        preexec_fn=None if max_file_bytes is None else limit,
        text=True,
        check=False,
    )
    assert not re.search("Traceback|Exception ignored|fault of its own", done.stderr), done.stderr
    return done.returncode, done.stderr


def rescued(log):
    return Path(re.search(r"Its text is in (\S+)\.", log)[1])


@pytest.fixture
def closed_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    yield writing
    os.close(writing)


def while_asked(models, act):
    """After the checks that come before any money is spent."""
    models.script.fault = lambda request: act() and None


def test_a_lost_report_hides_neither_the_verdict_nor_the_result(models, run):
    while_asked(models, lambda: Path("out").touch())
    status, log = run("review", "--out", "out", "--json", "result.json")
    result = json.loads(Path("result.json").read_text())
    assert (status, result["verdict"], result["report"]) == (1, "blocked", None)
    assert re.search(r"F1 \[P0\](.|\n)*cannot be written: File exists.*--out", log)
    assert "<summary>Round 5" in rescued(log).read_text()


@pytest.mark.parametrize(("verdict", "expected"), [("pass", 2), ("blocked", 1), ("incomplete", 3)])
@pytest.mark.journey
def test_a_lost_result_is_never_a_pass_and_keeps_any_other_status(models, run, verdict, expected):
    if verdict == "pass":
        write(GOOD)
    if verdict == "incomplete":
        models.script.fault = lambda request: WrongKey() if request.shape == "ballot" else None
    status, log = run("review", "--json", "/dev/full")
    assert (status, json.loads(rescued(log).read_text())["verdict"]) == (expected, verdict)
    assert re.search(f"Report: {reports()[0]}\n.*No space left on device.*--json", log)


def test_with_no_room_anywhere_the_texts_are_shown_and_no_half_file_stays(models):
    models.script.words["summary"] = "Odd ##[error] words"
    status, log = run_as_a_process("review", "--json", "result.json", max_file_bytes=1000)
    assert status == 1
    assert re.search(r'<summary>Round 5(.|\n)*"verdict": "blocked"(.|\n)*\n  F1 \[P0\]', log)
    assert log.count("File too large. Its text is shown above.") == 2
    assert "##[" not in log
    assert (reports(), Path("result.json").exists(), list(Path.home().glob("multimind-*"))) == ([], False, [])


def test_a_closed_pipe_for_the_result_keeps_the_verdicts_status(models, closed_pipe):
    status, log = run_as_a_process("review", "--json", "-", stdout=closed_pipe)
    assert (status, json.loads(rescued(log).read_text())["verdict"]) == (1, "blocked")
    assert re.search(r"F1 \[P0\](.|\n)*Standard output cannot be written: Broken pipe", log)


def test_no_standard_output_at_all_is_no_fault_of_ours(models, monkeypatch, capsys):
    monkeypatch.setattr("tempfile.tempdir", os.environ["HOME"])
    with monkeypatch.context() as patched:
        patched.setattr(sys, "stdout", None)  # as Python leaves it after `>&-`
        assert main(["review", "--json", "-"]) == 1
    assert json.loads(rescued(capsys.readouterr().err).read_text())["verdict"] == "blocked"


def test_an_old_result_that_cannot_be_replaced_is_refused_before_any_call(models, monkeypatch, capsys):
    write({"result.json": '{"verdict": "pass"}'})
    monkeypatch.setattr(os, "access", lambda path, mode: Path(path).name != "result.json")  # root may do all
    assert (main(["review", "--json", "result.json"]), models.requests) == (2, [])
    assert "result.json is read-only" in capsys.readouterr().err


def test_an_estimate_outlives_a_closed_pipe_and_a_lost_file(models, run, closed_pipe):
    status, log = run("review", "--dry-run", "--json", "/dev/full", stdout=closed_pipe)
    assert (status, "Total: " in log) == (2, True)
    assert json.loads(rescued(log).read_text())["dry_run"]


def test_scores_outlive_a_closed_pipe(models, run, closed_pipe):
    status, log = run("eval", write_cases(), "--json", "scores.json", stdout=closed_pipe)
    assert (status, "Cases scored: 3 of 3" in log) == (2, True)
    assert json.loads(Path("scores.json").read_text())["complete"]


def test_a_case_that_cannot_be_saved_is_scored_and_rescued_and_ends_the_run(models, run):
    def take_the_folder():
        for folder in Path(".multimind/eval").glob("panel-*"):
            folder.rename(".multimind/moved")
            folder.touch()

    models.script.fault = lambda r: take_the_folder() if (r.seat, r.shape) == ("gpt", "critique") else None
    status, log = run("eval", write_cases(), "--json", "scores.json")
    cases = json.loads(Path("scores.json").read_text())["cases"]
    assert (status, [case["status"] for case in cases]) == (3, ["scored", "pending", "pending"])
    assert json.loads(rescued(log).read_text())["case"] == "injection"


def test_a_patch_with_no_room_is_shown_and_no_empty_one_stays(models):
    main(["review", "--json", "result.json"])
    status, log = run_as_a_process("next", "result.json", max_file_bytes=100)
    assert (status, saved("*.patch")) == (2, [])
    assert re.search(r'\n\+    return db.query\("SELECT(.|\n)*File too large.*--out', log)


def test_the_patchs_command_outlives_a_closed_pipe(models, run, closed_pipe):
    main(["review", "--json", "result.json"])
    status, log = run("next", "result.json", stdout=closed_pipe)
    assert (status, f"git apply {saved('*.patch')[0]}" in log) == (2, True)
    assert Path("shop/orders.py").read_text() == BAD_ORDERS
