"""A pull request that a released version opened lives on."""

import json

import pytest

from bot.cli import main
from tests.released.pulls import PULLS, restore
from tests.shop import BAD, BAD_EXPORT, GOOD, GOOD_EXPORT, OTHER, injection, overpay, twin

BOTH = pytest.mark.parametrize("version", ["v1", "v2"])


@pytest.mark.parametrize(
    "name", [name for name in PULLS if name not in ("v1/twins", "v1/unread", "v2/excused", "v2/fork")]
)
def test_an_event_that_changes_nothing_keeps_the_status_and_calls_no_model(world, name):
    pull = restore(world, name)
    before = world.gate(pull), world.reason(pull), pull.sha, len(pull.reviews), len(pull.comments)
    assert world.run(pull.event("reopened")).calls == []
    assert (world.gate(pull), world.reason(pull), pull.sha, len(pull.reviews), len(pull.comments)) == before


@BOTH
def test_a_blocker_is_fixed_and_comes_back(world, version):
    pull = restore(world, f"{version}/blocked")
    world.cast.claims = [injection()]
    world.push(pull, GOOD)
    assert (world.gate(pull), len(pull.resolved), len(pull.comments)) == ("success", 1, 1)
    world.push(pull, BAD)
    assert world.reason(pull).startswith("Blocked by F1.")


@BOTH
def test_a_waiver_holds_and_another_joins_it_in_the_report(world, version):
    pull = restore(world, f"{version}/waived")
    world.cast.claims = [injection(), overpay()]
    world.say(pull, "/multimind waive Checked upstream.", reply_to=world.thread(pull, "Refund"))
    assert world.gate(pull) == "success"
    for words in ("Only staff reach it.", "Checked upstream.", "Round 3: targeted debate"):
        assert words in world.report(pull)
    world.push(pull, OTHER)
    assert (world.gate(pull), "Only staff reach it." in world.report(pull)) == ("success", True)


@BOTH
def test_an_override_ends_with_its_commit(world, version):
    pull = restore(world, f"{version}/overridden")
    world.outage()
    world.push(pull, OTHER)
    assert (world.gate(pull), "The provider is down." in world.comment(pull)) == ("error", True)


def test_a_push_to_the_code_leaves_the_prds_blocker_and_rounds(world):
    pull = restore(world, "v1/with_prd")
    world.cast.claims = [injection()]
    world.push(pull, GOOD)
    assert world.reason(pull).startswith("Blocked by F2.")
    assert "Scripted detail of: Cards never expire" in world.report(pull)


@BOTH
def test_a_fix_that_is_taken_back_brings_its_blocker_back(world, version):
    pull = restore(world, f"{version}/fixed")
    world.push(pull, BAD)
    assert world.reason(pull).startswith("Blocked by F1.")


@pytest.mark.parametrize("found_again", [True, False])
def test_a_twin_is_shown_and_keeps_the_gate_shut_when_only_its_lead_is_fixed(world, found_again):
    pull = restore(world, "v1/twins")
    assert world.run(pull.event("reopened")).calls == []
    assert all(path in world.comment(pull) for path in (*BAD, *BAD_EXPORT))
    world.cast.claims = [injection(), twin()] if found_again else [injection(by=()), twin(by=())]
    fixes, lead = GOOD | GOOD_EXPORT, pull.review_comments[0]["path"]
    world.push(pull, {lead: fixes[lead]})
    assert world.reason(pull).startswith("Blocked by F1.")
    world.cast.claims = [injection(vote="reject", by=())]
    world.push(pull, fixes)
    assert world.gate(pull) == "success"


def test_the_thread_of_a_p1_is_resolved_by_its_fix(world):
    pull = restore(world, "v1/p1_thread")
    world.cast.claims = [injection(vote="major")]
    world.push(pull, GOOD)
    assert (world.gate(pull), len(pull.resolved)) == ("success", 1)


def test_an_unread_file_that_was_forgiven_needs_its_waiver(world):
    pull = restore(world, "v1/unread")
    assert (world.push(pull, {}).calls, world.gate(pull)) == ([], "error")
    world.say(pull, "/multimind waive boot.xyz Built by CI.")
    assert world.gate(pull) == "success"


def test_a_record_that_was_lost_stays_lost_until_a_writer_asks(world):
    pull = restore(world, "v1/lost")
    pull.comments.clear()
    assert (world.push(pull, OTHER).calls, world.gate(pull)) == ([], "error")
    world.say(pull, "/multimind")
    assert world.gate(pull) == "success"


def test_a_p0_that_was_excused_for_the_push_that_found_it_blocks(world):
    pull = restore(world, "v2/excused")
    assert world.run(pull.event("reopened")).calls == []
    assert world.reason(pull).startswith("Blocked by F1.")


def test_a_waived_file_stays_waived(world):
    pull = restore(world, "v2/waived_file")
    world.push(pull, OTHER)
    assert world.gate(pull) == "success"


def test_a_prd_with_ticks_and_an_export_keeps_its_debate_and_its_waivers(world):
    pull = restore(world, "v2/ticked")
    assert world.run(pull.event("reopened")).calls == []
    text = world.github.read(pull.sha, "docs/prd.md")
    for boxes in (text.replace("[ ]", "[x]"), text.replace("[x]", "[ ]")):
        assert world.push(pull, {"docs/prd.md": boxes}).calls == []
        assert [place.status for place in world.state(pull).places] == ["waived", "open"]
    world.say(pull, "/multimind waive F2 Agreed with finance.")
    assert world.gate(pull) == "success"


@pytest.mark.journey
def test_the_lessons_and_the_ledger_live_on(world, tmp_path, monkeypatch, capsys):
    restore(world, "v2/waived")
    world.open(BAD_EXPORT)
    assert "Everything under shop/ is behind the staff login." in world.opened.prompts("critique")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GITHUB_API_URL", world.github.url)
    monkeypatch.setenv("GITHUB_TOKEN", world.github.token)
    assert main(["stats", "--repo", "acme/shop", "--json"]) == 0
    total = json.loads(capsys.readouterr().out)["total"]
    assert (total["debates"], total["p0"]["open"], total["p0"]["waived"]) == (2, 1, 1)
