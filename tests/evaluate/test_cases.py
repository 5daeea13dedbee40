"""The file of cases, and matching by place."""

import json

import pytest
import yaml

from bot.cli import main
from bot.evaluate.casefile import case_file, parse_cases
from bot.evaluate.cases import Defect, Span
from bot.evaluate.places import defect_at
from tests.cast import Claim
from tests.commands.test_debate import write
from tests.evaluate.running import CASES, diff, evaluate, tally, write_cases
from tests.shop import BAD_ORDERS, PRD, injection


@pytest.mark.parametrize(
    "data",
    [
        CASES.replace("\n", "\r\n").encode("utf-8-sig"),
        CASES.encode("utf-16"),
        f"version: 1\n{CASES}".replace("py:2", "py#L2-L2").encode(),
        json.dumps(yaml.safe_load(CASES), indent="\t").encode(),
    ],
)
def test_the_same_cases_saved_another_way(data):
    assert parse_cases(data, "cases") == parse_cases(CASES.encode(), "cases")


def test_written_cases_read_back():
    read = parse_cases(CASES.replace("id: clean", "id: 010").encode(), "cases")
    assert parse_cases(case_file(read.cases, "").encode(), "again").cases == read.cases
    assert (read.cases[2].id, read.cases[0].defects[0].at) == ("010", (Span("shop/orders.py", 2, 2),))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("cases:", "version: 3\ncases:", "Upgrade Multi-Mind"),
        ("    defects: []\n", "", "case clean: defects is missing"),
        ("defects: []", "defects:", "write [] for a clean change"),
        ("defects: []", "defects: none", "write [] for a clean change"),
        ("defects: []", "defect: []", "case clean: defect is not a known key. The nearest one is defects"),
        ("{text: More", "{txt: More", "case overpay: txt is not a known key. The nearest one is text"),
        ("id: clean", "title: clean", "case 3: id is missing"),
        ("diff: clean.diff", "diff: clean.diff\n    prd: a.md", "exactly one of"),
        ("diff: clean.diff", "diff: none.diff", "Case clean: There is no file cases/none.diff"),
        ("diff: clean.diff", "diff: cases.yml", "not a unified diff"),
        ("diff: clean.diff", "diff: |\n      --- a\n      +++ b", "Name a file here"),
        ("diff: clean.diff", "diff: clean.diff\n    context: none", "There is no folder"),
        ("diff: clean.diff", "pr: shop", "OWNER/REPO#N"),
        ("diff: clean.diff", "revert: abc123", "git knows no commit abc123"),
        ("refunds.py:2", "refunds.py", "PATH:LINE"),
        ("refunds.py:2", "refunds.py:3-2", "PATH:LINE"),
        ("refunds.py:2", "refund.py:2", "in no file that the panel reads"),
        ("refunds.py:2", "refunds.py:40", "outside the lines"),
        ("  - id: clean", "\t- id: clean", "line 10 is not valid YAML"),
        (CASES, "cases: []", "lists no case"),
        (CASES, "cases: [a.diff]", "case 1"),
        (CASES, "", "not a list of cases"),
    ],
)
def test_a_fault_in_any_case_stops_the_run_before_any_call(models, capsys, old, new, cause):
    assert (main(["eval", write_cases(CASES.replace(old, new))]), models.requests) == (2, [])
    assert cause in capsys.readouterr().err


def test_a_case_that_the_settings_ignore_is_no_clean_pass(models, capsys):
    write({".github/multimind.yml": "panel: current\nignore: [shop/refunds.py]\n"})
    assert main(["eval", write_cases()]) == 2
    assert "Case overpay: It changes no file" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("span", "expected"),
    [
        (("a.py", 9, 9), {0}),
        (("a.py", 8, 8), set()),
        (("b.py", 10, 10), set()),
        (("a.py", 13, 13), {1}),
        (("a.py", 1, 99), {0}),
        (("c.py", 1, 1), {1}),
    ],
)
def test_a_finding_matches_the_nearest_defect_only(span, expected):
    defects = [Defect(text="one", at="a.py:10-12"), Defect(text="two", at=["a.py:13", "c.py:1"])]
    assert defect_at(Span(*span), defects) == expected


def test_a_removed_line_counts_where_it_stood(models):
    body = [f"step_{n}()\n" for n in range(30)]
    old, new = [*body[:20], "check_access()\n", *body[20:]], [*["setup()\n"] * 10, *body]
    write({"a.diff": diff("a.py", "".join(old), "".join(new))})
    write({"cases.yml": "cases: [{id: a, diff: a.diff, defects: [{text: No check., at: 'a.py:31'}]}]"})
    models.script.claims = [Claim("Check removed", "a.py", "check_access()")]
    assert tally(evaluate("cases.yml"), "debate") == (1, 0)


def test_a_prd_is_matched_by_its_lines(models):
    write({"docs/plan.txt": PRD})
    write(
        {"cases.yml": "cases: [{id: a, prd: docs/plan.txt, defects: [{text: Unlawful., at: 'plan.txt:9'}]}]"}
    )
    models.script.claims = [Claim("No expiry", "docs/plan.txt", "never expires")]
    assert tally(evaluate("cases.yml"), "debate") == (1, 0)


@pytest.mark.parametrize("context", ["", "\n    context: .."])
def test_the_work_tree_is_read_only_when_a_case_names_it(models, context):
    write({"AGENTS.md": "Never format SQL.", "shop/orders.py": BAD_ORDERS})
    models.script.claims = [injection()]
    file = write_cases(CASES.replace("diff: injection.diff", f"diff: injection.diff{context}"))
    evaluate(file, "--limit", "1")
    prompts = "".join(request.prompt for request in models.requests)
    assert ("Never format SQL." in prompts, "line.price" in prompts) == (bool(context),) * 2
    assert evaluate(file, "--limit", "1")["usage"]["calls"] == 0


def test_the_benchmarks_own_file_of_golden_comments_is_read():
    comments = [{"comment": "Refunds are not capped.", "severity": "High"}]
    entry = {"pr_title": "Refunds", "url": "https://github.com/acme/shop/pull/41", "comments": comments}
    (case,) = parse_cases(json.dumps([entry], indent=2).encode(), "shop.json").cases
    assert (case.id, [defect.text for defect in case.defects]) == (
        "acme/shop#41",
        ["Refunds are not capped."],
    )
