"""Matching by a judge, and the benchmark's cases."""

import json

import pytest

from bot.cli import main
from tests.cast import Claim
from tests.commands.test_debate import write
from tests.evaluate.running import CASES, debates, evaluate, judging, row, statuses, tally, write_cases
from tests.servers import models as faults
from tests.servers.github import GitHub
from tests.shop import BAD_ORDERS, BASE, injection, overpay

UNPLACED = CASES.replace(', at: "shop/refunds.py:2"', "")
NOISE = Claim("Noise", "shop/refunds.py", "if amount < 0:", by=("gpt",), vote="minor")


@pytest.fixture
def judged(models):
    models.script.claims = [injection(), overpay(), NOISE]
    models.script.matches = judging({overpay().title: [1]})
    return lambda: [request for request in models.requests if request.shape == "matches"]


def test_a_missing_judge_is_refused_before_any_spending(models, capsys):
    assert (main(["eval", write_cases(UNPLACED)]), models.requests) == (2, [])
    assert "Case overpay has a defect with no place" in capsys.readouterr().err


def test_so_is_a_judge_with_no_key(models, monkeypatch, capsys):
    monkeypatch.delenv("OPENROUTER_API_KEY")
    for name, value in models.environ("makers").items():
        monkeypatch.setenv(name, value)
    assert (main(["eval", write_cases(UNPLACED), "--judge", "acme/judge-1"]), models.requests) == (2, [])
    assert "Set OPENROUTER_API_KEY" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "model"),
    [
        ("glm", "z-ai/glm-5.3"),
        ("acme/judge-1", "acme/judge-1"),
        ("claude-haiku-9", "anthropic/claude-haiku-9"),
    ],
)
def test_the_judge_matches_only_what_has_no_place(models, judged, name, model):
    result = evaluate(write_cases(UNPLACED), "--judge", name)
    (request,) = judged()
    assert (tally(result, "debate"), request.model, result["judge"]) == ((2, 1), model, model)
    assert not any(word in request.prompt for word in ("gpt", "critical", "P0"))
    assert row(result, "debate")["usage"]["calls"] + 1 == result["usage"]["calls"] == len(models.requests)


def test_a_ruling_is_kept_and_another_judge_needs_no_new_debate(models, judged):
    for name in ("glm", "glm", "kimi"):
        evaluate(write_cases(UNPLACED), "--judge", name)
    assert ([request.seat for request in judged()], debates(models)) == (["glm", "kimi"], 3)


def test_judge_all_sets_the_places_aside(models, judged):
    assert tally(evaluate(write_cases(), "--judge", "glm", "--judge-all"), "debate") == (1, 2)


@pytest.mark.parametrize(
    "reply", [faults.WrongKey(), {"votes": []}, {"votes": [{"id": "F1", "reason": "", "defects": [7]}]}]
)
@pytest.mark.journey
def test_a_judge_that_fails_scores_no_miss_and_loses_no_debate(models, judged, reply):
    models.script.fault = lambda request: reply if request.shape == "matches" else None
    result = evaluate(write_cases(UNPLACED), "--judge", "glm", status=3)
    assert (statuses(result), len(judged()) <= 3) == (["scored", "incomplete", "scored"], True)
    models.script.fault = lambda request: None
    assert evaluate(write_cases(UNPLACED), "--judge", "glm")["usage"]["calls"] == 1


def test_a_benchmark_line_is_debated_from_github(models, monkeypatch, tmp_path):
    theirs = BASE | {".github/multimind.yml": "ignore: [shop/]\n"}
    with GitHub(tmp_path / "github", theirs) as github:
        pull = github.open_pull({"shop/orders.py": BAD_ORDERS})
        environ = github.environ(pull.event("opened"), tmp_path / "run")
        for name in ("GITHUB_API_URL", "GITHUB_SERVER_URL"):
            monkeypatch.setenv(name, environ[name])
        monkeypatch.setenv("GITHUB_TOKEN", environ["INPUT_GITHUB-TOKEN"])
        golden = [{"text": "Slow.", "severity": "Low"}, {"text": "Injection.", "severity": "Critical"}]
        url = f"{environ['GITHUB_SERVER_URL']}/acme/shop/pull/{pull.number}"
        write({"bench.jsonl": json.dumps({"url": url, "project": "shop", "title": "T", "golden": golden})})
        models.script.claims, models.script.matches = [injection()], judging({injection().title: [2]})
        result = evaluate("bench.jsonl", "--judge", "claude")
        assert (result["cases"][0]["id"], result["cases"][0]["findings"][0]["defects"]) == (
            "acme/shop#1",
            [1],
        )
        assert row(result, "debate")["recall"]["value"] == 0.5
        assert (pull.comments, github.gate(pull.sha)) == ([], None)
        assert evaluate("bench.jsonl", "--judge", "claude")["usage"]["calls"] == 0
        pull.push({"shop/orders.py": BAD_ORDERS + "LIMIT = 1\n"})
        evaluate("bench.jsonl", "--judge", "claude")
        assert debates(models) == 2


def entry(number, golden, **reviews):
    findings = {
        tool: [{"text": "A finding.", "label": label, "golden": hits} for label, *hits in each]
        for tool, each in reviews.items()
    }
    url = f"https://github.com/acme/shop/pull/{number}"
    return json.dumps({"url": url, "golden": [{"text": "A defect."}] * golden, "reviews": findings}) + "\n"


def test_recorded_findings_are_summed_before_they_are_divided(models, monkeypatch):
    monkeypatch.delenv("OPENROUTER_API_KEY")
    first = entry(1, 3, one=[("match", 0, 1), ("match", 1), ("duplicate",), ("no_match",)], two=[])
    write({"bench.jsonl": first + entry(2, 1, one=[("no_match",)] * 5, two=[("match", 0)])})
    result = evaluate("--recorded", "bench.jsonl")
    scores = [[row(result, tool)[key]["value"] for key in ("precision", "recall")] for tool in ("one", "two")]
    assert (scores, models.requests) == ([[2 / 8, 2 / 4], [1, 1 / 4]], [])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (entry(2, 1, one=[("match", 1)]), "line 2: one matches a golden comment that is not there"),
        (entry(2, 1, one=[("match",)]), "must name its golden comments"),
        (entry(2, 1, one=[("maybe",)]), "'no_match'"),
        (entry(2, 1)[:30], "line 2 is not valid JSON"),
        (entry(1, 1), "Two cases are called acme/shop#1"),
    ],
)
def test_a_faulty_record_is_named(models, capsys, line, cause):
    write({"bench.jsonl": entry(1, 1, one=[]) + line})
    assert main(["eval", "--recorded", "bench.jsonl"]) == 2
    assert cause in capsys.readouterr().err
