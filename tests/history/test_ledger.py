"""The ledger, its totals, the monthly cap and `multimind stats`."""

import json
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.cli import main
from bot.gate.state import Charge
from bot.history.ledger import Entry, JobRecord
from bot.history.stats import statistics
from bot.history.stored import TOTALS, dump, entry_path, is_entry, parse
from bot.history.tables import as_text
from bot.history.totals import Totals, changed, read_entries
from bot.i18n import Words
from tests.cast import SEATS
from tests.making import some_in_a_campaign
from tests.shop import BAD, GOOD, INJECTED, OTHER, injection

BRANCH = "multimind/reports"


def figures(world):
    """From the entries. The totals that the runs keep must say the same."""
    paths = [path for path in world.github.ls(BRANCH) if is_entry(path)]
    entries, damaged = read_entries({path: world.github.read(BRANCH, path).encode() for path in paths})
    totals = changed(Totals(), entries)
    assert not damaged and totals == parse(Totals, world.github.read(BRANCH, TOTALS).encode(), TOTALS)
    return statistics(entries).total


def fates(world):
    return {fate: n for fate, n in figures(world).p0.items() if n}


def test_an_entry_holds_no_code_and_no_word_of_the_change(world, blocked):
    text = world.github.read(BRANCH, entry_path(1))
    assert json.loads(text)["version"] == 1 and json.loads(text)["jobs"][""]["p0"] == {"F1": "open"}
    assert not any(words in text for words in (INJECTED, "orders", "injection", blocked.title))
    assert figures(world).cost_usd == pytest.approx(world.state(blocked).spending.cost_usd)


def test_a_p0_that_a_challenge_lifts_is_withdrawn(world, blocked):
    world.cast.claims[0].later = dict.fromkeys(SEATS, ("minor", INJECTED))
    world.say(blocked, "/multimind challenge F1 It is an integer.")
    assert "gave way on F1" in world.last_reply(blocked)
    assert (fates(world), figures(world).debates) == ({"withdrawn": 1}, 1)


def test_with_fail_on_never_it_shows_what_would_have_been_blocked(world):
    world.settings("fail_on: never")
    pull = world.open(BAD, injection())
    pull.merge()
    ran = world.run(pull.event("closed"))
    total = figures(world)
    assert (total.blocked, total.would_have_blocked, fates(world)) == (0, (1,), {"merged_over": 1})
    assert ran.exit == 0 and [write.what for write in ran.writes] == ["commit"]


def test_closing_and_reopening(world, blocked):
    blocked.close()
    world.run(blocked.event("closed"))
    assert fates(world) == {"abandoned": 1}
    blocked.reopen()
    world.run(blocked.event("reopened"))
    assert fates(world) == {"open": 1}


def test_a_close_that_fails_touches_no_gate(world, blocked):
    blocked.close()
    world.forge.on("pull", times=None)
    ran = world.run(blocked.event("closed"))
    assert (ran.exit, ran.writes) == (0, []) and "ledger was not written" in ran.log


def test_a_failed_debate_is_incomplete_and_has_no_time(world):
    world.outage()
    world.open(BAD)
    total = figures(world)
    assert (total.debates, total.incomplete, total.median_seconds) == (1, 1, None)


def test_named_jobs_share_one_entry_and_count_one_pull_request(world):
    world.cast.claims.append(injection())
    pull = world.github.open_pull(BAD)
    for name in ("api", "web"):
        world.run(pull.event("opened"), name=name)
    total = figures(world)
    assert (total.pull_requests, total.debates, total.p0["open"]) == (1, 2, 2)


@pytest.mark.parametrize("has_a_branch", [False, True])
def test_runs_that_write_at_once_lose_nothing(world, has_a_branch):
    if has_a_branch:
        world.open(OTHER)
    fault = world.forge.on("commit", holding="ledger", before=lambda: world.open(GOOD))
    world.inputs["report"] = "pull-request"
    world.open(BAD, injection())
    assert fault.fired and figures(world).pull_requests == 2 + has_a_branch


def test_a_write_that_fails_changes_no_verdict_and_the_next_run_makes_up_for_it(world):
    world.open(OTHER, draft=False)
    world.forge.on("commit", holding="ledger", times=None)
    pull = world.open(BAD, injection())
    assert (world.opened.exit, world.gate(pull)) == (0, "failure")
    assert "::warning::The ledger was not written" in world.opened.log
    world.forge.faults.clear()
    world.run(pull.event("synchronize"))
    assert figures(world).debates == 2


@pytest.mark.parametrize("path", [TOTALS, entry_path(1)])
@pytest.mark.parametrize(
    "text", some_in_a_campaign([None, '{"version": 1, "months": {"x": 1}, "number": -1}'], ["{", "[]"])
)
def test_a_damaged_or_missing_file_is_said_and_mended(world, blocked, path, text):
    world.github.commit(BRANCH, {path: text})
    ran = world.push(blocked, GOOD)
    assert (ran.exit, world.gate(blocked)) == (0, "success")
    assert "counted again" in ran.log or "had no ledger" in ran.log
    assert text is None or "which is damaged" in ran.log
    assert (figures(world).debates, fates(world)) == (2, {"fixed": 1})


def test_a_later_version_is_left_alone(world, blocked):
    world.github.commit(BRANCH, {TOTALS: '{"version": 2}'})
    world.settings("max_cost_usd_per_month: 0.01")
    ran = world.push(blocked, GOOD)
    assert world.gate(blocked) == "success" and world.github.read(BRANCH, TOTALS) == '{"version": 2}'
    assert "max_cost_usd_per_month was not checked" in ran.log and "ledger was not written" in ran.log


def test_with_report_none_nothing_is_committed(world):
    world.inputs["report"] = "none"
    world.open(BAD, injection())
    assert world.github.tip(BRANCH) is None and "ledger" not in world.opened.log


def entry(number, month=11, usd=1.0, outcome="pass", seconds=60):
    at = datetime(2025, month, 3, tzinfo=UTC)
    run = Charge(id="a", kind="debate", at=at, costs={"gpt": usd}, outcome=outcome, seconds=seconds)
    return Entry(number=number, jobs={"": JobRecord(runs=(run,))})


def ledger(entries):
    return {entry_path(one.number): dump(one) for one in entries} | {TOTALS: dump(changed(Totals(), entries))}


def test_other_months_count_for_no_cap_and_no_request(world, blocked):
    def requests():
        before = len(world.forge.calls)
        assert world.gate(world.open(BAD)) == "failure"
        return len(world.forge.calls) - before

    world.settings("max_cost_usd_per_month: 10")
    few = requests()
    world.github.commit(BRANCH, ledger([entry(number) for number in range(900, 1200)]))
    assert requests() == few


ENTRIES = st.builds(
    entry,
    st.just(1),
    st.integers(1, 3),
    st.floats(0, 9),
    st.sampled_from(["pass", "advisory", None]),
    st.integers(0, 999),
)


@given(st.lists(ENTRIES, min_size=1, max_size=5), ENTRIES)
def test_totals_that_are_kept_up_equal_a_new_count(entries, new):
    kept = changed(changed(Totals(), entries), [new], entries[:1])
    assert kept == changed(Totals(), [new, *entries[1:]])


def test_stats_reads_a_clone(repo, monkeypatch, capsys):
    monkeypatch.chdir(repo.folder)
    repo.commit({})
    assert main(["stats"]) == 2 and "Run git fetch" in capsys.readouterr().err
    repo.git("switch", "-qc", BRANCH)
    entries = [
        entry(1, 10, 0.5, seconds=31),
        entry(2, outcome="blocked"),
        entry(3, outcome="advisory", seconds=127),
    ]
    repo.commit(ledger(entries) | {entry_path(4): "{"})
    repo.git("switch", "-q", "main")
    assert main(["stats"]) == 0
    out, err = capsys.readouterr()
    rows = [" ".join(line.split()) for line in out.splitlines()]
    assert "2025-11 2 1 (50%) 1 (50%) 2 0 60 s $2.00" in rows and "2025-10 1 0 0 1 0 31 s $0.50" in rows
    assert "The newest first: #3" in out and "multimind/ledger/0/4.json is damaged" in err
    assert main(["stats", "--json"]) == 0
    values = json.loads(capsys.readouterr().out)
    assert (values["total"]["cost_usd"], values["damaged"]) == (2.5, [entry_path(4)])


def test_a_p0_that_is_merged_over_in_a_trial_is_unknown_and_links_to_its_report(world):
    world.settings("fail_on: never\n")
    pull = world.open(BAD, injection())
    pull.merge()
    world.run(pull.event("closed"))
    assert (figures(world).p0_truth, figures(world).precision) == (
        {"true": 0, "false": 0, "unknown": 1},
        None,
    )
    stats = statistics(read_entries({entry_path(1): world.github.read(BRANCH, entry_path(1)).encode()})[0])
    assert stats.p0s[0].report == world.opened.outputs["report-url"] != ""
    assert f"#1 F1 · Merged over · {stats.p0s[0].report}" in as_text(stats, Words())


def test_a_fixed_p1_counts_until_its_fix_is_taken_back(world):
    pull = world.open(BAD, injection(vote="major"))
    world.push(pull, GOOD)
    assert figures(world).p1_fixed == 1
    world.push(pull, BAD)
    assert figures(world).p1_fixed == 0


@pytest.mark.parametrize(
    ("fate", "proved", "truth"),
    [
        ("waived", ("F1",), "true"),
        ("open", ("F1",), "true"),
        ("withdrawn", (), "false"),
        ("waived", (), "unknown"),
    ],
)
def test_only_evidence_says_whether_a_p0_was_true(fate, proved, truth):
    debate = Charge(id="1", kind="debate", at=datetime.now(UTC))
    entry = Entry(number=1, jobs={"": JobRecord(runs=(debate,), p0={"F1": fate}, proved=proved)})
    assert statistics([entry]).total.p0_truth[truth] == 1
