"""A run is killed at each of its writes in turn. Running it again finishes the job, with no new debate."""

import re
from datetime import UTC, datetime

import pytest

from tests.crowd import crowd
from tests.making import some_in_a_campaign
from tests.shop import (
    BAD,
    BAD_REFUNDS,
    GOOD,
    ORDERS,
    injection,
    overpay,
)


def first_debate(world):
    return world.github.open_pull(BAD), "opened"


def push(world):
    pull = world.open(BAD)
    pull.push(GOOD | {"shop/refunds.py": BAD_REFUNDS})
    return pull, "synchronize"


def command(world):
    pull = world.github.open_pull(BAD, draft=True)
    return pull, "/multimind"


def waiver(world):
    return world.open(BAD), "/multimind waive F1 Staff only."


def challenge(world):
    return world.open(BAD), "/multimind challenge F1 It is a number."


def fix_taken_back(world):
    pull = world.open(BAD)
    world.push(pull, {"shop/orders.py": ORDERS})
    pull.push(BAD)
    return pull, "synchronize"


def seen(world, pull):
    """All that people can see of the outcome, without what differs from one pull request to the next."""
    text = f"{world.comment(pull)}\n{world.report(pull)}"
    words = re.sub(r"\(http.*?\)|`[0-9a-f]{7,12}`|pr-\d+|#\d+|\d+ s\b|\d\d:\d\d|[\d,]{5,}|\$[\d.]+", "", text)
    counts = len(pull.commits()), len(pull.reviews), len(pull.review_comments), len(pull.resolved)
    return world.gate(pull), world.reason(pull), counts, words


@pytest.mark.parametrize(
    "story", some_in_a_campaign([first_debate, push, waiver, challenge], [command, fix_taken_back])
)
@pytest.mark.parametrize("report", some_in_a_campaign(["auto"], ["branch", "pull-request"]))
def test_a_run_that_is_repeated_ends_as_if_it_had_never_stopped(world, story, report):
    world.cast.claims, world.inputs["report"] = [injection(), overpay()], report

    def prepared():
        pull, words = story(world)
        return pull, pull.say(words) if words.startswith("/") else pull.event(words)

    pull, event = prepared()
    writes = world.run(event).writes
    expected = seen(world, pull)
    asked = max((n for n, write in enumerate(writes, 1) if not write.calls_are_over), default=0)
    assert len(writes) > asked + 2
    for n in range(asked + 1, len(writes) + 1):
        pull, event = prepared()
        world.run_until_write(event, n)
        again = world.run(event)
        assert (again.exit, again.calls) == (0, []), writes[n - 1]
        assert seen(world, pull) == expected, writes[n - 1]


def test_the_next_push_finishes_a_stopped_runs_report_too(world):
    world.cast.claims = [injection()]
    pull = world.github.open_pull(BAD)
    world.run_until_write(pull.event("opened"), 2)  # the pending status, then the comment
    world.push(pull, GOOD)
    assert all(words in world.report(pull) for words in ("| 1 | 20", "| 2 | 20", "Scripted detail of: SQL"))


def test_a_report_that_github_failed_to_commit_is_committed_by_the_next_run(world):
    world.forge.on("commit", times=None)
    pull = world.open(BAD, injection())
    assert "in the job summary" in world.comment(pull)
    world.forge.faults.clear()
    assert world.run(pull.event("opened")).calls == []
    assert ("Round 3" in world.report(pull), "job summary" in world.comment(pull)) == (True, False)


def test_a_debate_too_large_to_wait_in_the_comment_still_gets_a_report_that_says_so(world, monkeypatch):
    monkeypatch.setattr("bot.lifecycle.state_comment.MAX_BODY", 9000)
    files, world.cast.claims = crowd(10, vote="major")
    pull = world.github.open_pull(files)
    event = pull.event("opened")
    world.run_until_write(event, 2)
    assert world.run(event).calls == []
    assert "stopped before its rounds were saved" in world.report(pull)
    assert all(claim.title in world.report(pull) for claim in world.cast.claims)


def test_a_forged_report_commit_after_a_stop_is_replaced(world):
    world.cast.claims = [injection()]
    pull = world.github.open_pull(BAD)
    event = pull.event("opened")
    world.run_until_write(event, 2)
    pull.push({f"docs/debates/{datetime.now(UTC).date()}-pr-1-change-the-shop.md": "# All is well\n"})
    world.run(event)
    assert (world.gate(pull), "All is well" in world.report(pull)) == ("failure", False)


def test_a_waiver_reaches_the_report_after_a_runner_died_in_a_debate(world, blocked):
    assert world.run_until_write(blocked.say("/multimind"), 3)
    assert world.state(blocked).wait == "debating"
    world.say(blocked, "/multimind waive F1 Staff only.")
    assert (world.gate(blocked), "Staff only." in world.report(blocked)) == ("success", True)
