"""The author's loop on the command line: review, findings, fix, and review since."""

import json
from pathlib import Path

import pytest

from bot.cli import main
from bot.gate.packing import unpack
from tests.cast import Claim
from tests.lifecycle.test_effort import BUG, division, module
from tests.project import open_project
from tests.shop import BAD, BAD_REFUNDS, GOOD, INJECTED, OTHER, TOKEN, injection, overpay
from tests.tools import ROOT

RESULT = "../result.json"
BOTH = BAD | {"shop/refunds.py": BAD_REFUNDS}


@pytest.fixture
def project(tmp_path, monkeypatch, request):
    with open_project(tmp_path, monkeypatch, request) as project:
        project.git("switch", "-c", "topic")
        project.server.script.claims += [overpay(), division()]
        yield project


def review(project, *words):
    """The exit status, the calls that it made, and the result."""
    before = len(project.server.requests)
    status = main(["review", *words, *(() if "--since" in words else ("--json", RESULT))])
    return status, project.server.requests[before:], json.loads(Path(RESULT).read_text())


def statuses(result):
    return {point["title"][:3]: (point["id"], point["status"]) for point in result["points"]}


def reports():
    return sorted(Path("docs/debates").iterdir())


def test_the_loop_keeps_the_ids_and_one_report_and_pays_only_for_what_changed(project, capsys):
    project.write(BOTH)
    _, _, first = review(project)
    assert "    Scripted detail of: SQL injection in find.\n    Fix: Scripted fix." in capsys.readouterr().err
    sql, refund = statuses(first)["SQL"][0], statuses(first)["Ref"][0]

    status, calls, same = review(project, "--since", RESULT)
    assert (status, calls, statuses(same), same["usage"]["calls"]) == (1, [], statuses(first), 0)

    project.commit(GOOD, "Fix the query")
    status, calls, second = review(project, "--since", RESULT)
    assert (status, statuses(second)) == (1, {"SQL": (sql, "fixed"), "Ref": (refund, "open")})
    assert "=== shop/refunds.py" not in calls[0].prompt
    capsys.readouterr()
    assert main(["findings", RESULT]) == 1
    brief = capsys.readouterr().out
    assert f"1. {refund} [P0] Refund" in brief and "SQL" not in brief

    project.git("checkout", "main", "--", "shop/refunds.py")
    assert review(project, "--since", RESULT)[0] == 0
    assert reports() == [Path(first["report"])] and "Closed blockers" in reports()[0].read_text()
    project.write(BAD)
    assert statuses(review(project, "--since", RESULT)[2])["SQL"] == (sql, "open")


def test_since_reads_only_the_changed_lines_of_a_file_that_was_never_committed(project):
    project.write(module(f30=BUG))
    review(project)
    project.write(module(f30="return 0"))
    status, calls, _ = review(project, "--since", RESULT)
    assert (status, f"-     {BUG}" in calls[0].prompt, "def f3(" in calls[0].prompt) == (0, True, False)


def test_a_result_keeps_no_secret(project):
    project.write({"shop/keys.py": f'KEY = "{TOKEN}"\n'})
    memory = unpack(review(project)[2]["memory"]["packed"])
    assert "KEY = " in str(memory["files"]) and TOKEN not in str(memory)


def test_a_result_keeps_no_output_of_a_notebook(project):
    outputs = [{"output_type": "stream", "text": ["A customer's address"]}]
    cell = {"cell_type": "code", "source": ["show(rows)"], "outputs": outputs, "metadata": {}}
    project.commit({"rows.ipynb": json.dumps({"cells": [cell], "nbformat": 4, "metadata": {}}, indent=1)})
    memory = unpack(review(project)[2]["memory"]["packed"])
    assert "show(rows)" in project.sent and "customer's address" not in project.sent + str(memory)


def test_an_edited_report_and_the_earlier_result_are_kept(project):
    project.write(BAD)
    first = review(project)[2]
    Path(first["report"]).write_text("# Multi-Mind, with my notes\n")
    project.write(GOOD)
    status, _, untouched = review(project, "--since", RESULT, "--json", "../next.json")
    assert (status, untouched, len(reports())) == (0, first, 2)
    assert Path(first["report"]).read_text() == "# Multi-Mind, with my notes\n"


@pytest.mark.parametrize("source", [["--base", "HEAD"], ["--staged"]])
def test_committing_a_defect_does_not_hide_it_from_since(project, source):
    project.write(BAD)
    project.git("add", ".")
    review(project, *source)
    project.git("commit", "-m", "Search")
    assert review(project, "--since", RESULT)[:2] == (1, [])


def test_a_commits_review_goes_on_in_the_work_tree(project):
    project.commit(BAD, "Search")
    review(project, "HEAD")
    assert review(project, "--since", RESULT)[:2] == (1, [])
    project.write(GOOD)
    assert review(project, "--since", RESULT)[0] == 0


def test_since_refuses_what_would_make_every_point_look_fixed(project, capsys):
    project.commit(BAD, "Search")
    review(project)
    assert review(project, "--since", RESULT, "--path", "README.md")[0] == 2
    project.git("switch", "main")
    assert review(project, "--since", RESULT)[0] == 2
    assert "is not checked out" in capsys.readouterr().err


def test_a_stashed_change_is_no_pass(project, capsys):
    project.write(BAD)
    first = review(project)[2]
    project.git("stash")
    assert review(project, "--since", RESULT) == (2, [], first)
    assert "Nothing is left" in capsys.readouterr().err


def test_a_new_file_that_moves_out_of_the_path_is_no_pass(project):
    project.write(module(f30=BUG))
    review(project, "--path", "shop/big.py")
    Path("shop/big.py").rename("shop/large.py")
    assert review(project, "--since", RESULT)[:2] == (2, [])


def test_a_dry_run_of_since_costs_nothing_and_keeps_the_result(project, capsys):
    project.write(BAD)
    first = review(project)[2]
    assert review(project, "--since", RESULT, "--dry-run") == (0, [], first)


def test_next_drafts_for_a_point_that_an_earlier_run_raised(project):
    project.write(BAD)
    review(project)
    project.server.script.sees_a_bearing = ()
    project.write(OTHER)
    review(project, "--since", RESULT)
    project.server.script.edits = [("shop/orders.py", INJECTED, "return None")]
    assert main(["next", RESULT]) == 0 and any(path.suffix == ".patch" for path in reports())


def test_staged_reads_the_index_and_not_the_work_tree(project, capsys):
    assert main(["review", "--staged"]) == 2 and "Nothing is staged" in capsys.readouterr().err
    project.write(BAD)
    project.git("add", ".")
    project.write(GOOD | {"shop/refunds.py": BAD_REFUNDS})
    status, _, result = review(project, "--staged")
    assert (status, list(statuses(result)), "amount < 0" in project.sent) == (1, ["SQL"], False)
    project.git("add", "shop/orders.py")
    assert review(project, "--since", RESULT)[0] == 0


@pytest.mark.parametrize(
    ("folder", "path"),
    [(".", "shop/refunds.py"), ("shop", "./refunds.py"), (".", "*/ref*"), (".", "*funds.py")],
)
def test_path_narrows_the_review_and_names_what_it_left(project, monkeypatch, folder, path):
    project.write(BOTH)
    monkeypatch.chdir(folder)
    status, left = project.review("--path", path)
    assert (status, left) == (1, {"shop/orders.py": "outside --path"})
    assert "=== shop/refunds.py" in project.sent and "=== shop/orders.py" not in project.sent


@pytest.mark.parametrize(("path", "why"), [("shop/refund.py", "matches no changed file"), ("..", "outside")])
def test_a_path_that_names_no_change_is_no_pass(project, capsys, path, why):
    project.write(BOTH)
    assert (project.review("--path", path)[0], project.sent) == (2, "") and why in capsys.readouterr().err


def test_findings_gives_the_rule_its_source_and_the_test_in_both_forms(project, capsys):
    rule = "Every query takes its values as parameters."
    project.git("switch", "main")
    project.commit({"AGENTS.md": f"{rule}\n"}, "Add a rule")
    project.server.script.claims = [
        injection(extra={"rule": rule, "test": "Search for a quote."}),
        Claim("A wrong idea", "shop/orders.py", INJECTED, vote="reject"),
    ]
    project.write(BAD)
    review(project)
    capsys.readouterr()
    assert main(["findings", RESULT, "--json"]) == 1
    (point,) = json.loads(capsys.readouterr().out)["points"]
    assert [point[key] for key in ("detail", "fix", "test", "rule", "rule_source")] == [
        "Scripted detail of: SQL injection in find.",
        "Scripted fix.",
        "Search for a quote.",
        rule,
        "AGENTS.md",
    ]
    main(["findings", RESULT])
    brief = capsys.readouterr().out
    assert f"Rule: {rule} (AGENTS.md)" in brief and "Test: Search for a quote." in brief


def test_findings_never_writes_over_the_result_that_it_was_meant_to_read(project, capsys):
    project.write(BAD)
    first = review(project)[2]
    assert main(["findings", "--json", RESULT]) == 2 and json.loads(Path(RESULT).read_text()) == first


@pytest.mark.parametrize("file", sorted((ROOT / "tests/released").rglob("*result*.json")), ids=str)
def test_findings_opens_a_released_result_and_since_says_why_it_cannot(project, capsys, file):
    stored = json.loads(file.read_text())
    status = main(["findings", str(file)])
    brief = capsys.readouterr().out
    assert status == {"pass": 0, "blocked": 1, "incomplete": 3}[stored["verdict"]]
    assert all(
        one["title"] in brief for one in stored["points"] if one["priority"] and one["status"] == "open"
    )
    assert main(["review", "--since", str(file)]) == 2 and "earlier version" in capsys.readouterr().err


def test_since_sends_no_code_where_the_first_review_did_not(project, capsys):
    Path("../private.yml").write_text("panel: current\nignore: [shop/refunds.py]\n")
    project.write(BOTH)
    review(project, "--config", "../private.yml")
    assert review(project, "--since", RESULT)[:2] == (2, []) and "--config" in capsys.readouterr().err
    assert review(project, "--since", RESULT, "--config", "../private.yml")[:2] == (1, [])


def test_an_estimate_never_replaces_the_result_that_it_goes_on_from(project):
    project.write(BAD)
    first = review(project)[2]
    assert review(project, "--since", RESULT, "--dry-run", "--json", RESULT) == (2, [], first)
