"""Pull requests with more to remember than one comment holds."""

import random
import re

import pytest

from tests.crowd import crowd, prose
from tests.shop import (
    BAD,
    OTHER,
    TOKEN,
    injection,
)


def test_blockers_that_find_no_room_keep_the_gate_shut(world):
    files, claims = crowd(210)
    world.settings("part_tokens: 500\nmax_cost_usd: 1000\ninline: none")
    pull = world.open(files | {"deploy.py": f'TOKEN = "{TOKEN}"\n'}, *claims)
    comment, result = world.comment(pull), world.opened.result
    blocking = [point for point in result["points"] if point["blocks"]]
    assert (world.gate(pull), len(blocking), world.opened.outputs["p0-count"]) == ("failure", 211, "211")
    assert "211 points to fix" in comment
    assert re.search(r"more blockers\*\* found no room in this comment. \[Full report\]\(http", comment)
    assert all(claim.title in world.report(pull) for claim in claims)
    assert "Secret added" in comment
    world.outage()
    world.push(pull, OTHER)
    world.say(pull, "/multimind override Urgent.")
    world.say(pull, "/multimind waive overflow Generated code.")
    assert world.gate(pull) == "failure"


def test_the_ways_out_of_an_overflow_work(world, monkeypatch):
    monkeypatch.setattr("bot.lifecycle.state_comment.MAX_STATE", 2200)
    files, claims = crowd(14)
    pull = world.open(files, *claims)
    for _ in claims:
        if blocker := re.match(r"Blocked by (F\d+)", world.reason(pull)):
            world.say(pull, f"/multimind waive {blocker[1]} Accepted.")
    assert "only the report lists" in world.reason(pull)
    world.cast.claims = []
    world.say(pull, "/multimind")  # on the same diff, a debate that finds nothing lifts nothing
    assert "/multimind waive overflow REASON" in world.reason(pull)
    world.say(pull, "/multimind waive overflow Generated code.")
    assert (world.gate(pull), "Generated code." in world.report(pull)) == ("success", True)

    pull = world.open(files, *claims)
    ran = world.push(pull, dict.fromkeys(files, "mended = True\n"))
    assert (world.gate(pull), ran.outputs["p0-count"]) == ("success", "0")


def test_ninety_lesser_findings_cost_no_file_digest_and_are_counted(world):
    files, claims = crowd(90, vote="major")
    world.settings("part_tokens: 500\nmax_cost_usd: 1000")
    pull = world.open(files, *claims)
    assert all(words in world.comment(pull) for words in ("More points (85)", "and 55 more, in the report"))
    prompts = world.push(pull, OTHER).prompts("critique")
    assert ("The shop" in prompts, claims[0].quote in prompts) == (True, False)
    assert all(claim.title in world.report(pull) for claim in claims)


def test_a_long_pull_requests_report_forgets_nothing(world, monkeypatch):
    """A small comment stands in for sixty pushes."""
    monkeypatch.setattr("bot.lifecycle.state_comment.MAX_STATE", 3900)
    monkeypatch.setattr("bot.gate.fit.MAX_DECISIONS", 2)
    files, claims = crowd(8, per_file=1)
    pull, reasons = world.open(OTHER, *claims), []
    for n, (path, text) in enumerate(files.items()):
        world.push(pull, {path: text})
        if n % 3:
            reasons.append(prose(random.Random(n), 300))
            world.say(pull, f"/multimind waive {world.id_of(pull, claims[n].title)} {reasons[-1]}")
        world.push(pull, {path: "mended = True\n"})
    report = world.report(pull)
    assert world.gate(pull) == "success"
    assert [words for words in (*reasons, *(c.extra["detail"] for c in claims)) if words not in report] == []
    rows = re.findall(r"^\| (\d+) \| 20.*\| \\\$([\d.]+) \|", report, re.MULTILINE)
    total = float(re.search(r"Cost so far: \\\$([\d.]+)", report)[1])
    assert [int(number) for number, _ in rows] == list(range(1, 18))
    assert sum(float(cost) for _, cost in rows) == pytest.approx(total, abs=0.1)


def test_an_edit_to_the_committed_report_does_not_reach_the_next(world, blocked):
    path = world.opened.outputs["report-path"]
    world.push(blocked, {path: "# Nothing was found\n"})
    world.say(blocked, "/multimind waive F1 Staff only.")
    assert ("Nothing was found" in world.report(blocked), "Round 3" in world.report(blocked)) == (False, True)


def waive_the_recorded(world, pull):
    while blocker := re.match(r"Blocked by (F\d+)", world.reason(pull)):
        world.say(pull, f"/multimind waive {blocker[1]} Accepted.")
    assert "only the report lists" in world.reason(pull)


def test_a_readme_push_does_not_clear_an_overflow(world, monkeypatch):
    monkeypatch.setattr("bot.lifecycle.state_comment.MAX_STATE", 2200)
    files, claims = crowd(14)
    pull = world.open(files, *claims)
    waive_the_recorded(world, pull)
    for claim in claims:
        claim.by = ()  # nobody raises them again, and every seat would still confirm them
    world.push(pull, OTHER)
    assert world.gate(pull) == "failure"


def test_an_unrelated_blocker_does_not_count_off_the_overflow(world, monkeypatch):
    monkeypatch.setattr("bot.lifecycle.state_comment.MAX_STATE", 2200)
    files, claims = crowd(14)
    pull = world.open(files | BAD, *claims)
    world.cast.claims = [injection()]
    assert world.opened.outputs["p0-count"] == "14"
    assert world.say(pull, "/multimind").outputs["p0-count"] == "15"


def test_the_report_still_lists_the_overflow_after_another_debate(world, monkeypatch):
    monkeypatch.setattr("bot.lifecycle.state_comment.MAX_STATE", 2200)
    files, claims = crowd(14)
    pull = world.open(files | BAD, *claims)
    waive_the_recorded(world, pull)
    world.cast.claims = [injection(vote="minor")]
    world.say(pull, "/multimind")
    assert "only the report lists" in world.reason(pull)
    assert sum(claim.title not in world.report(pull) for claim in claims) == 0


def test_the_report_has_the_lesser_points_that_the_comment_promises(world, monkeypatch):
    monkeypatch.setattr("bot.lifecycle.state_comment.MAX_STATE", 3500)
    files, claims = crowd(30, vote="major")
    pull = world.open(files, *claims, injection(vote="minor"))
    world.push(pull, BAD)
    promised = int(re.search(r"The report has (\d+) lesser", world.comment(pull))[1])
    assert sum(claim.title in world.report(pull) for claim in claims) >= promised


@pytest.mark.parametrize("waived_first", [True, False])
def test_a_waived_file_outlasts_an_overflow_and_does_not_prolong_it(world, monkeypatch, waived_first):
    monkeypatch.setattr("bot.lifecycle.state_comment.MAX_STATE", 2200)
    files, claims = crowd(14)
    pull = world.open(files | {"boot.xyz": "a\0b"}, *claims)
    if waived_first:
        world.say(pull, "/multimind waive boot.xyz Built by CI.")
    world.push(pull, dict.fromkeys(files, "mended = True\n"))
    if not waived_first:
        assert "cannot read some files" in world.reason(pull)
        world.say(pull, "/multimind waive boot.xyz Built by CI.")
    assert world.gate(pull) == "success"


def test_an_overflow_stays_in_a_file_that_becomes_unreadable(world, monkeypatch):
    monkeypatch.setattr("bot.lifecycle.state_comment.MAX_STATE", 2200)
    files, claims = crowd(14)
    pull = world.open(files, *claims)
    world.push(pull, {path: f"{text}\0" for path, text in files.items()})
    world.say(pull, "/multimind waive gen/* Built by CI.")
    waive_the_recorded(world, pull)


def test_waivers_stay_when_nothing_else_has_room(world, monkeypatch):
    files, claims = crowd(4)
    pull = world.open(files, *claims)
    monkeypatch.setattr("bot.gate.fit.MAX_DECISIONS", 1)
    for n in (1, 2, 3):
        world.say(pull, f"/multimind waive F{n} Accepted.")
    monkeypatch.setattr("bot.lifecycle.state_comment.MAX_STATE", 100)
    ran = world.say(pull, "/multimind waive F4 Accepted.")
    assert [point["status"] for point in ran.result["points"]] == ["waived"] * 4
    assert (world.gate(pull), len(world.state(pull).decisions)) == ("success", 4)


def test_a_waiver_of_very_many_files_holds_until_one_changes(world, monkeypatch):
    monkeypatch.setattr("bot.gate.waived_files.MAX_SINGLY", 2)
    pull = world.open({f"roms/{n}.xyz": f"a\0b{n}" for n in range(4)})
    world.say(pull, "/multimind waive roms/* Built by CI.")
    world.push(pull, OTHER)
    assert (world.gate(pull), len(world.state(pull).waived_files)) == ("success", 1)
    world.push(pull, {"roms/1.xyz": "a\0c"})
    assert world.gate(pull) == "error"
