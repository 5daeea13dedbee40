"""`multimind eval`, as a person runs it."""

import json
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from bot.cli import main
from bot.evaluate import debater
from tests.cast import SEATS, Claim
from tests.commands.test_debate import write
from tests.evaluate.running import CASES, debates, evaluate, row, statuses, tally, write_cases
from tests.servers import models as faults
from tests.shop import injection, overpay

SETTINGS = ".github/multimind.yml"
OVERPAY = "if amount < 0"


def test_each_stage_is_scored_on_what_it_would_have_told_the_team(models):
    talked_down = dict.fromkeys(SEATS, ("reject", "SELECT id FROM orders"))
    models.script.claims = [
        injection(by=("claude", "gpt")),
        overpay(by=("kimi",), vote="major"),
        Claim("Noise", "shop/refunds.py", "gateway.send(order.card, amount)", by=("gpt",), vote="reject"),
        Claim("False alarm", "shop/orders.py", "SELECT id FROM orders", by=("glm",), later=talked_down),
    ]
    result = evaluate(write_cases())
    names = ("claude", "gpt", "gemini", "glm", "kimi", "union", "ballot", "debate")
    assert [tally(result, n) for n in names] == [
        (1, 0),
        (1, 1),
        (0, 0),
        (0, 1),
        (1, 0),
        (2, 2),
        (2, 1),
        (2, 0),
    ]
    assert [row(result, n)["clean_blocked"]["value"] for n in names] == [0, 0, 0, 1, 0, 1, 1, 0]
    assert [row(result, n)["faulty_blocked"]["value"] for n in names] == [0.5, 1, 0, 0, 0, 1, 0.5, 0.5]
    assert [row(result, "ballot")[key]["value"] for key in ("precision", "recall", "f1")] == pytest.approx(
        [2 / 3, 1, 0.8]
    )
    assert row(result, "gemini")["precision"] is None
    calls = [row(result, name)["usage"]["calls"] for name in ("gpt", "union", "ballot", "debate")]
    assert calls == [3, 18, 36, len(models.requests)]
    assert row(result, "debate")["usage"]["cost_usd"] == pytest.approx(result["usage"]["cost_usd"])
    assert not any("customer's name" in request.prompt for request in models.requests)

    write({SETTINGS: "panel: current\nfail_on: p1\n"})
    assert row(evaluate(write_cases()), "debate")["faulty_blocked"]["value"] == 1
    assert debates(models) == 3


def test_with_no_file_the_shipped_cases_run_in_plain_lines(models, capsys):
    assert main(["eval"]) == 0
    out, err = capsys.readouterr()
    assert all(words in out for words in ("Cases scored: 12 of 12", "| after the debate |", "model-labelled"))
    assert err.index("Estimate:") < err.index("[1/12] sort-orders") < err.index("[12/12]")
    assert "\x1b" not in out + err


def test_json_on_standard_output_stands_alone(models, capsys):
    assert main(["eval", write_cases(), "--limit", "1", "--json", "-"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["schema_version"], result["complete"], statuses(result)) == (1, True, ["scored"])


@pytest.mark.parametrize("key", [True, False])
def test_a_dry_run_asks_nobody_and_writes_nothing(models, monkeypatch, key):
    if not key:
        monkeypatch.delenv("OPENROUTER_API_KEY")
    planned = evaluate(write_cases(), "--dry-run")
    assert [case["usage"]["calls"] for case in planned["cases"]] == [37, 37, 6]  # the last has no defect
    assert 1 < planned["usage"]["cost_usd"] < 10
    assert (models.requests, Path(".multimind").exists()) == ([], False)


def test_under_three_seats_nobody_is_called(models, monkeypatch, capsys):
    monkeypatch.delenv("OPENROUTER_API_KEY")
    assert (main(["eval"]), models.requests) == (3, [])
    assert "OPENROUTER_API_KEY" in capsys.readouterr().err


def test_a_mended_label_costs_nothing_and_a_changed_diff_one_debate(models):
    models.script.claims = [injection()]
    assert tally(evaluate(write_cases()), "debate") == (1, 0)
    file = write_cases(CASES.replace("orders.py:2", "orders.py:5"))
    assert (tally(evaluate(file), "debate"), debates(models)) == ((0, 1), 3)
    write({"cases/clean.diff": Path("cases/clean.diff").read_text().replace("SELECT id", "SELECT 1")})
    assert (evaluate(file)["complete"], debates(models)) == (True, 4)


@pytest.mark.parametrize(
    ("setting", "again"),
    [
        ("seats: {kimi: {enabled: false}}", True),
        ("seats: {gpt: {model: gpt-7}}", True),
        ("seats: {gpt: {persona: Sceptic}}", True),
        ("instructions: [{paths: '*', text: Be strict.}]", True),
        ("language: fr", True),
        ("max_cost_usd: 50\ndeadline_minutes: 5\nseats: {gpt: {parallel: 2}}", False),
    ],
)
def test_debates_of_another_panel_or_other_settings_are_never_mixed_in(models, setting, again):
    first = evaluate(write_cases(), "--limit", "1")
    write({"other.yml": f"panel: current\n{setting}\n"})
    second = evaluate(write_cases(), "--limit", "1", "--config", "other.yml")
    assert (first["folder"] != second["folder"], debates(models)) == (again, 1 + again)
    assert evaluate(write_cases(), "--limit", "1")["usage"]["calls"] == 0


@pytest.mark.parametrize(("shape", "seats"), [("ballot", SEATS), ("critique", ("kimi",))])
@pytest.mark.journey
def test_a_broken_debate_is_not_scored_and_is_tried_again(models, shape, seats):
    models.script.claims = [injection(), overpay()]
    models.script.fault = lambda r: (
        faults.WrongKey() if r.shape == shape and r.seat in seats and OVERPAY in r.prompt else None
    )
    result = evaluate(write_cases(), status=3)
    assert (statuses(result), result["complete"]) == (["scored", "incomplete", "scored"], False)
    assert (row(result, "debate")["defects"], "kimi" in result["cases"][1]["reason"]) == (1, True)
    models.script.fault = lambda request: None
    assert (tally(evaluate(write_cases()), "debate"), debates(models)) == ((2, 0), 4)


@pytest.mark.journey
def test_an_outage_ends_the_run_after_three_cases(models, capsys):
    models.script.fault = lambda request: faults.WrongKey() if request.seat == "kimi" else None
    result = evaluate(status=3)
    assert (statuses(result), result["scores"]) == (["incomplete"] * 3 + ["pending"] * 9, [])
    assert {request.shape for request in models.requests} == {"critique"}
    assert "3 cases in a row failed" in capsys.readouterr().out


def test_the_cap_bounds_the_whole_run_and_the_next_run_goes_on(models, capsys):
    one = evaluate(write_cases(), "--dry-run")["cases"][0]["usage"]["cost_usd"]
    write({SETTINGS: f"panel: current\nmax_cost_usd: {one + 0.01}\n"})
    assert statuses(evaluate(write_cases(), status=3)) == ["scored", "pending", "pending"]
    assert "To go on, run the same command again" in capsys.readouterr().out
    assert statuses(evaluate(write_cases(), "--limit", "2")) == ["scored", "scored"]
    write({SETTINGS: "panel: current\nmax_cost_usd: 0.1\n"})
    assert (evaluate(write_cases(), status=3)["usage"]["calls"], debates(models)) == (0, 2)
    assert "Case clean alone would cost" in capsys.readouterr().out


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_keeps_the_cases_that_it_finished(models, number):
    asked = threading.Event()
    models.script.fault = lambda r: (asked.set() or faults.Trickle()) if OVERPAY in r.prompt else None
    command = [sys.executable, "-m", "bot", "eval", write_cases()]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        assert asked.wait(120)
        process.send_signal(number)
        log = process.communicate(timeout=120)[0]
    if number == signal.SIGINT:
        assert (process.returncode, "Cases scored: 1 of 3" in log, "Traceback" in log) == (3, True, False)
    models.script.fault = lambda request: None
    assert evaluate(write_cases())["usage"]["calls"] == 2 * 6


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:100], "Delete it to debate that case again"),
        (lambda text: text.replace('"schema_version": 1', '"schema_version": 2'), "a later Multi-Mind"),
    ],
)
def test_a_saved_debate_that_cannot_be_read_is_not_overwritten(models, capsys, damage, cause):
    (file,) = Path(evaluate(write_cases(), "--limit", "1")["folder"]).glob("injection-*.json")
    file.write_text(damage(file.read_text()))
    assert (main(["eval", write_cases()]), debates(models)) == (2, 1)
    assert cause in capsys.readouterr().err


def test_one_panel_serves_all_cases_when_its_model_is_embedded(models, monkeypatch):
    opened, real = [], debater.open_panel

    def hosted(settings, environ, local, spent_usd):
        opened.append(local)
        return real(settings, environ, spent_usd=spent_usd)

    monkeypatch.setattr(debater, "open_panel", hosted)
    evaluate(write_cases(), "--limit", "1", "--local", "--out", "one")
    for_one = len(opened)
    result = evaluate(write_cases(), "--local", "--out", "three")
    assert (len(opened), row(result, "debate")["usage"]["calls"]) == (2 * for_one, 3 * 6)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["none.yml"], "There is no file none.yml"),
        (["cases/clean.diff"], "not a list of cases"),
        (["cases/cases.yml", "cases/cases.yml"], "Two cases are called injection"),
        (["--limit", "0"], "at least 1"),
        (["--out", "cases/clean.diff/x"], "--out"),
        (["--local", "cases/cases.yml"], "Put --local after the file"),
        (["cases/cases.yml", "--from-git"], "not both"),
        (["--from-git"], "needs a git repository"),
        (["--grep", "fix"], "needs --from-git"),
        (["--recorded"], "needs a file"),
        (["--recorded", "cases/cases.yml"], "no recorded findings"),
        (["--judge-all"], "needs --judge"),
    ],
)
def test_bad_usage_is_exit_2_before_any_call(models, capsys, arguments, cause):
    write_cases()
    assert (main(["eval", *arguments]), models.requests) == (2, [])
    assert cause in capsys.readouterr().err
