"""`multimind review --prove`: real projects, in real bubblewrap."""

import itertools
import json
import os
import shutil
import socket
import sys
import sysconfig
from pathlib import Path

import pytest

from bot.cli import main
from bot.proof import runner
from tests import tools
from tests.cast import Claim
from tests.project import open_project
from tests.rounding import CHECK, FAULTY, PATH, SOUND, TEST_PATH, rounding, settings, written
from tests.shop import TOKEN

SETTINGS = ".github/multimind.yml"
SKIPS = "import pytest\n\n\n@pytest.mark.skip\ndef test_it():\n    assert False\n"
PYTEST = "from prices import total\n\n\ndef test_half_rounds_up():\n    assert total(150) == 2\n"
PYPROJECT = """[build-system]
requires = ["flit_core"]
build-backend = "flit_core.buildapi"

[project]
name = "prices"
version = "1"
description = "Prices"
"""


@pytest.fixture
def project(tmp_path, monkeypatch, request):
    programs = [Path(tools.bubblewrap()).parent, Path(sys.executable).parent, "/usr/bin", "/bin"]
    if node := shutil.which("node"):
        programs.append(Path(node).resolve().parent)
    monkeypatch.setenv("PATH", os.pathsep.join([str(programs[1]), os.environ["PATH"], *map(str, programs)]))
    with open_project(tmp_path, monkeypatch, request) as project:
        project.commit({PATH: SOUND, SETTINGS: settings(), ".gitignore": ".env\n.venv\nnotes.txt\n"})
        project.git("switch", "-qc", "change")
        project.write({PATH: FAULTY})
        yield project


def proved(project, *claims, arguments=()):
    """Returns the exit status, and the first point."""
    project.server.script.claims = list(claims)
    status, _ = project.review("--prove", *arguments)
    return status, json.loads((project.folder.parent / "result.json").read_text())["points"][0]


def report(project):
    (file,) = (project.folder.parent / "out").glob("*.md")
    return file.read_text()


def test_pytest_proves_a_regression_in_a_project_that_is_installed_as_editable(project, capsys):
    project.write({"pyproject.toml": PYPROJECT, SETTINGS: settings("python -m pytest -q {test}")})
    tools.run(sys.executable, "-m", "venv", "--without-pip", ".venv")
    (packages,) = Path(".venv").glob("lib/*/site-packages")
    (packages / "shared.pth").write_text(sysconfig.get_path("purelib"))
    tools.run(".venv/bin/python", "-m", "pip", "install", "--no-index", "--no-build-isolation", "-e", ".")
    before = project.git("status", "--porcelain", "--ignored")
    status, point = proved(project, rounding(written(PYTEST)))
    proof = point["proof"]
    assert (status, proof["result"], proof["fix_tested"]) == (1, "regression", True), proof
    assert proof["files"] == [{"path": TEST_PATH, "content": PYTEST}]
    assert all(
        words in report(project) for words in ("`assert 1 == 2`", PYTEST, "A tested fix", "Add this as")
    )
    assert "Proof: running the tests" in capsys.readouterr().err
    assert (project.git("status", "--porcelain", "--ignored"), Path(PATH).read_text()) == (before, FAULTY)


def test_since_tests_the_points_of_a_review_that_had_no_proof(project):
    project.server.script.claims, saved = [rounding(written(CHECK))], project.folder.parent / "result.json"
    project.review()
    assert main(["review", "--since", str(saved), "--prove"]) == 1
    result = json.loads(saved.read_text())
    assert (result["points"][0]["proof"]["result"], result["usage"]["calls"]) == ("regression", 1)
    project.server.script.edits = [(PATH, FAULTY, SOUND)]
    assert main(["next", str(saved)]) == 0 and list(saved.parent.glob("*.patch"))


def test_node_proves_a_fault_in_new_code_by_its_fix(project):
    if not shutil.which("node"):
        tools.missing("node is not installed")
    project.commit({PATH: SOUND, SETTINGS: settings("node --test {test}")})
    project.commit({"vat.mjs": "export const vat = (net) => net * 2\n"})
    project.write({"vat.mjs": "export const vat = (net) => net / 5\n"})  # no part of that commit
    test = "import test from 'node:test'\nimport assert from 'node:assert'\nimport { vat } from './vat.mjs'\n"
    edit = {"path": "vat.mjs", "search": "* 2", "replace": "/ 5"}
    proof = written(test + "test('a fifth', () => assert.equal(vat(100), 20))\n", "vat.test.mjs", [edit])
    _, point = proved(project, Claim("VAT doubles", "vat.mjs", "net * 2", proof=proof), arguments=["HEAD"])
    assert (point["proof"]["result"], "200" in point["proof"]["output"]) == ("proved_by_fix", True), point


def test_nothing_of_the_users_is_in_reach(project, monkeypatch):
    home = Path(os.environ["HOME"])
    (home / ".cargo/bin").mkdir(parents=True)
    for file in (home / "diary.txt", home / ".cargo/credentials.toml", home / ".cargo/bin/tool"):
        file.write_text("private")
    project.commit({"deploy.pem": "private", "id_rsa": "private"})
    project.write({".env": "KEY=private", "notes.txt": "private", "node_modules/a/.env": "private"})
    monkeypatch.setenv("MY_SECRET", "private")
    with socket.create_server(("127.0.0.1", 0)) as server:
        names = [".env", "notes.txt", "deploy.pem", "id_rsa", ".git", "node_modules/a/.env"]
        names += [str(home / name) for name in ("diary.txt", ".cargo/credentials.toml", ".cargo/bin/tool")]
        spy = f"""import os, socket
seen = [name for name in {names} if os.path.exists(name)]
seen += [name for name in os.environ if "KEY" in name or "SECRET" in name]
seen += ["the host"] * (socket.socket().connect_ex({server.getsockname()}) == 0)
seen += ["a writable toolchain"] * os.access({names[-1]!r}, os.W_OK)
socket.create_server(("127.0.0.1", 0))
print("seen:", seen, os.path.isdir("node_modules/a"))
"""
        _, point = proved(project, rounding(written(spy + CHECK)))
    assert f"seen: {[names[-1]]} True" in point["proof"]["output"]


@pytest.mark.parametrize(
    ("content", "entry", "why", "words"),
    [
        ("import time\ntime.sleep(600)", {"timeout_seconds": 0.3}, "timeout", "ran past timeout_seconds"),
        ("while True: print('x' * 9999)", {}, "flood", "printed without end"),
        (
            "",
            {"run": "f() {{ f | f & sleep 60; }}; f # {test}".replace("{{", "{").replace("}}", "}")},
            "forks",
            "processes without end",
        ),
        (SKIPS, {"run": f"{sys.executable} -m pytest -q {{test}}"}, "skipped", "skipped its test"),
        (CHECK, {"prepare": "echo no compiler; false"}, "prepare", "prepare failed.* `no compiler`"),
        (CHECK, {"run": "no-such-program {test}"}, "command", "was not found"),
    ],
)
def test_a_test_that_goes_wrong_leaves_the_votes(project, content, entry, why, words):
    project.write({SETTINGS: settings(**entry)})
    status, point = proved(project, rounding(written(content or CHECK), heard=("reject", "")))
    assert (status, point["proof"]["result"], point["proof"]["why"]) == (1, "not_tested", why)
    assert words in report(project) and "Not tested" in report(project)


@pytest.mark.parametrize("path", [PATH, "../outside.py", "/tmp/outside.py", ".git/hooks/x", "link/x.py"])
def test_a_path_that_exists_or_leaves_the_tree_is_not_written(project, path):
    Path("link").symlink_to(project.folder.parent)
    project.commit({})
    status, point = proved(project, rounding(written(path=path)))
    assert (status, point["proof"]["why"], Path(PATH).read_text()) == (1, "path", FAULTY)
    assert not list(project.folder.parent.glob("*.py"))


RACY = (
    "import os, sys\nmark = os.path.expanduser('~/.cache/ran')\nran = os.path.exists(mark)\nopen(mark, 'w')\n"
)


@pytest.mark.parametrize(
    ("content", "result"),
    [
        ("import a_typo", "inconclusive"),
        (RACY + "sys.exit(not ran)", "inconclusive"),
        ("print('fine')", "not_reproduced"),
        (
            CHECK.replace("assert", "open('src/prices.py', 'w').write('total = lambda cents: 2')\nassert"),
            "regression",
        ),
    ],
)
def test_only_a_failure_that_repeats_beside_a_pass_proves_anything(project, content, result):
    status, point = proved(project, rounding(written(content)))
    assert (status, point["proof"]["result"]) == (1, result)


@pytest.mark.parametrize(
    ("vote", "content", "heard", "status", "priority"),
    [
        ("major", CHECK, ("critical", "lost a euro"), 1, "P0"),
        ("major", CHECK, ("major", ""), 0, "P1"),
        ("critical", "print('it rounds well')", ("reject", "it rounds well"), 0, None),
        ("critical", "print('it rounds well')", ("reject", "words that are nowhere"), 1, "P0"),
    ],
)
def test_votes_alone_set_the_priority_at_a_hearing(project, vote, content, heard, status, priority):
    exit_status, point = proved(project, rounding(written(content), vote=vote, heard=heard))
    assert (exit_status, point["priority"], point["proof"]["heard"]) == (status, priority, True)
    assert "Hearing of the test of F1" in report(project)


def test_a_secret_in_the_output_is_masked_and_an_ignored_file_withholds_it_all(project):
    leak = f"print({TOKEN[:9]!r} + {TOKEN[9:]!r}[::-1][::-1], open('vendor/a.txt').read())\n" + CHECK
    project.commit({"vendor/a.txt": "the vendor's words", PATH: SOUND})
    project.git("branch", "-f", "main")
    project.write({PATH: FAULTY})
    for ignore, output in (([], "[masked] the vendor's words"), (["vendor/"], "")):
        project.write({SETTINGS: json.dumps(json.loads(settings()) | {"ignore": ignore})})
        project.server.requests.clear()
        _, point = proved(project, rounding(written(leak), vote="major"))
        assert (point["proof"]["result"], point["proof"]["output"][: len(output) or 99]) == (
            "regression",
            output,
        )
        assert (TOKEN in project.sent, "the vendor's words" in project.sent.partition("wrote a test")[2]) == (
            False,
            not ignore,
        )


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--prove", "--pr", "acme/shop#1"], "never goes with --pr"),
        (["--prove", "change.diff"], "Apply the diff"),
        (["--prove", "--sandbox", "true"], "ran no shell"),
        (["--prove", "--config", os.devnull], "needs the setting proof"),
        (["--sandbox", "env"], "needs --prove"),
    ],
)
def test_what_cannot_work_is_refused_before_any_model_is_paid(project, capsys, arguments, words):
    Path("change.diff").write_bytes(project.git("diff"))
    assert (main(["review", *arguments]), project.server.requests) == (2, [])
    assert words in capsys.readouterr().err


def test_a_sandbox_that_is_refused_gets_its_remedy(project, tmp_path, monkeypatch, capsys):
    (tmp_path / "bwrap").write_text("#!/bin/sh\necho 'setting up uid map: Permission denied' >&2; exit 1\n")
    (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    assert (main(["review", "--prove"]), project.server.requests) == (2, [])
    assert all(words in capsys.readouterr().err for words in ["Permission denied). Install the package"])
    main(["doctor"])
    assert all(
        words in out
        for out in [capsys.readouterr().out]
        for words in ("AppArmor", "No workflow has the jobs")
    )


def test_a_wrapper_of_the_users_is_told_where_the_copy_is(project):
    wrapper = "bwrap --unshare-all --ro-bind / / --dev /dev --bind {copy} {project} --chdir {project}"
    assert proved(project, rounding(), arguments=["--sandbox", wrapper])[1]["proof"]["result"] == "regression"


def test_nothing_is_written_or_run_without_the_flag_and_the_estimate_counts_it(project, capsys):
    project.server.script.claims = [rounding()]
    assert project.review()[0] == 1 and "proof" not in {request.shape for request in project.server.requests}
    costs = []
    for flags in ([], ["--prove"]):
        capsys.readouterr()
        main(["review", "--dry-run", "--json", "-", *flags])
        costs.append(json.loads(capsys.readouterr().out)["range"]["contested"]["cost_usd"])
    assert costs[0] < costs[1]


def test_only_the_five_gravest_get_a_test(project):
    project.write({"steps.py": "".join(f"step_{n}(at_once)\n" for n in range(7))})
    claims = [
        Claim(
            f"Fault {n}", "steps.py", f"step_{n}(at_once)", by=("claude" if n < 4 else "gpt",), vote="major"
        )
        for n in range(6)
    ]
    proved(project, *claims, rounding(by=("kimi",)))
    points = json.loads((project.folder.parent / "result.json").read_text())["points"]
    assert [point["proof"]["why"] for point in points] == [None, *["cannot"] * 4, "limit", "limit"]
    assert next(request.seat for request in project.server.requests if request.shape == "proof") == "kimi"


@pytest.mark.parametrize(
    ("run", "status", "words"),
    [
        ("python3 -S -m unittest {test}", 0, "told apart"),
        ("true pytest {test}", 3, "should fail has passed"),
        ("false pytest {test}", 3, "should pass has failed"),
    ],
)
def test_doctor_shows_whether_tests_are_told_apart(project, capsys, run, status, words):
    project.write({SETTINGS: settings(run)})
    assert (main(["doctor", "--prove"]), words in capsys.readouterr().out) == (status, True)


def test_eval_counts_the_proved_points_apart(project, capsys):
    project.commit({})
    sha = project.git("rev-parse", "HEAD").decode().strip()
    case = {"id": "rounding", "commit": sha, "defects": [{"text": "It rounds down.", "at": f"{PATH}:2"}]}
    Path("cases.json").write_text(json.dumps({"cases": [case]}))
    project.server.script.claims = [rounding()]
    assert main(["eval", "cases.json", "--prove"]) == 0
    assert "Faulty cases: a test proved 1 of 1 P0s and P1s." in capsys.readouterr().out


@pytest.mark.parametrize(
    ("output", "ran_nothing"),
    [
        ("s [100%]\n1 skipped in 0.04s", True),
        ("1 passed, 1 skipped in 0.04s", False),
        ("# tests 1\n# pass 0\n# fail 0\n# skipped 1", True),
        ("# tests 1\n# pass 1\n# fail 0\n# skipped 0", False),
        ("ok  \tshop/a\t0.002s [no tests to run]", True),
        ("ok  \tshop/a\t0.002s [no tests to run]\nok  \tshop/b\t0.003s\n", False),
        ("test result: ok. 0 passed; 0 failed; 1 ignored", True),
        ("test result: ok. 1 passed; 0 failed\ntest result: ok. 0 passed; 0 failed", False),
        ("Ran 2 tests in 0.001s\n\nOK (skipped=2)", True),
        ("Ran 2 tests in 0.001s\n\nOK (skipped=1)", False),
    ],
)
def test_a_run_in_which_no_test_ran_is_no_pass(output, ran_nothing):
    assert runner._ran_nothing(output) == ran_nothing


def test_the_processes_of_other_programs_are_not_held_against_a_test(project, monkeypatch):
    crowd = itertools.count(step=1000)
    monkeypatch.setattr(runner, "_count_processes", lambda: next(crowd))
    assert proved(project, rounding(written(CHECK)))[1]["proof"]["result"] == "regression"


def test_an_inconclusive_test_shows_what_went_wrong_as_the_set_up_may_be_at_fault(project):
    proved(project, rounding(written("import a_typo")))
    assert "inconclusive, so the votes stand.* `ModuleNotFoundError" in report(project)


def test_what_prepare_builds_is_there_for_every_run_even_if_git_does_not_ignore_it(project):
    project.write({SETTINGS: settings(prepare=f"mkdir -p gen && cp {PATH} gen/built.py")})
    test = "import sys\nsys.path.insert(0, 'gen')\nfrom built import total\nassert total(150) == 2\n"
    assert proved(project, rounding(written(test)))[1]["proof"]["result"] == "regression"


def test_a_good_test_stands_without_its_faulty_fix(project):
    faulty = written() | {"edits": [{"path": PATH, "search": "no such text", "replace": "x"}]}
    proof = proved(project, rounding(faulty))[1]["proof"]
    assert (proof["result"], proof["patch"], proof["fix_tested"]) == ("regression", "", False)


def test_a_stored_test_that_no_entry_fits_any_more_is_not_left_running(project):
    proved(project, rounding())
    project.write({SETTINGS: settings(paths="elsewhere/**")})
    since = ("--since", str(project.folder.parent / "result.json"))
    assert proved(project, rounding(), arguments=since)[1]["proof"]["why"] == "no_command"
