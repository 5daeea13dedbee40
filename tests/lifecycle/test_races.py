"""After each: one comment, no lost commit, no verdict on code that was not debated, no gate left pending."""

import os
import signal
import subprocess
import sys
import threading

import pytest

from tests.making import some_in_a_campaign
from tests.servers.github import outputs
from tests.servers.models import Trickle
from tests.shop import (
    BAD,
    BAD_ORDERS,
    BAD_REFUNDS,
    GOOD,
    OTHER,
    injection,
    overpay,
)


@pytest.mark.parametrize("shape", ["critique", "synthesis"])
def test_a_push_during_the_debate_ends_it(world, shape):
    pull = world.github.open_pull(GOOD)
    world.cast.claims = [injection(title="A nit", quote="SELECT id", vote="minor")]
    old = pull.sha
    world.during(shape, lambda: pull.push(BAD))
    ran = world.run(pull.event("opened"))
    assert (ran.exit, ran.calls[-1].shape, world.github.gate(old)["state"], world.gate(pull)) == (
        0,
        shape,
        "error",
        None,
    )
    spent = world.state(pull).spending.cost_usd
    world.cast.claims = [injection()]
    world.run(pull.event("synchronize"))
    assert (world.gate(pull), 0 < spent < world.state(pull).spending.cost_usd) == ("failure", True)


def test_a_push_while_the_code_is_fetched_gets_no_verdict(world):
    pull = world.github.open_pull(GOOD)
    old = pull.sha
    world.forge.on("code", before=lambda: pull.push(BAD))
    world.run(pull.event("opened"))
    assert (world.github.gate(old)["state"], world.gate(pull)) == ("error", None)


def test_a_queued_run_for_an_old_commit_spends_nothing(world):
    pull = world.github.open_pull(GOOD)
    event = pull.event("opened")
    pull.push(BAD)
    assert (world.run(event).calls, world.gate(pull)) == ([], None)


def test_the_report_gives_way_to_the_authors_push(world):
    pull = world.github.open_pull(GOOD)
    pushed = []
    world.forge.on("commit", before=lambda: pushed.append(pull.push(BAD)))
    ran = world.run(pull.event("opened"))
    assert (pull.sha, world.gate(pull), "Round 1" in ran.summary) == (pushed[0], None, True)


def test_a_waiver_during_the_debate_is_kept(world, blocked):
    world.cast.claims.append(overpay(vote="minor"))
    during = []

    def waive():
        world.say(blocked, "/multimind waive F1 Fine.")
        during.append(world.gate(blocked))

    world.during("ballot", waive)
    world.push(blocked, {"shop/refunds.py": BAD_REFUNDS})
    assert (during, world.gate(blocked)) == (["pending"], "success")
    assert all(words in world.report(blocked) for words in ("waived F1", "Refund can exceed"))


def test_an_override_during_the_first_debate_turns_the_gate_at_once_and_hides_no_blocker(world):
    world.cast.claims = [injection()]
    pull = world.github.open_pull(BAD)
    during = []
    world.during(
        "ballot",
        lambda: during.append((world.say(pull, "/multimind override Urgent.").exit, world.gate(pull))),
    )
    world.run(pull.event("opened"))
    assert (during, world.gate(pull)) == ([(0, "success")], "failure")
    assert "Urgent." in world.comment(pull)


def test_a_write_that_overtakes_a_debates_is_mended(world, blocked):
    """A waiver's run read the comment before the debate wrote it, and wrote after."""
    world.cast.claims.append(overpay())
    stale = blocked.comments[0]["body"]
    world.forge.on("post_status", holding="failure", before=lambda: blocked.comments[0].update(body=stale))
    world.push(blocked, {"shop/refunds.py": BAD_REFUNDS})
    assert (world.id_of(blocked, "Refund"), world.state(blocked).debates) == ("F2", 2)


@pytest.mark.parametrize("when", ["model", "comment"])
@pytest.mark.parametrize("finder", ["first", "second", "both"])
def test_two_runs_at_once_leave_one_comment_and_lose_no_blocker(world, when, finder):
    pull = world.github.open_pull(BAD)
    event = pull.event("opened")
    claims = {name: [injection()] if finder in (name, "both") else [] for name in ("first", "second")}

    def second():
        world.cast.claims = claims["second"]
        world.run(event)
        world.cast.claims = claims["first"] or [injection(by=())]

    world.cast.claims = claims["first"]
    if when == "model":
        world.during("synthesis" if claims["first"] else "critique", second)
    else:
        world.forge.on("create", before=second)
    world.run(event)
    assert (len(world.ours(pull)), world.gate(pull), len(pull.review_comments)) == (1, "failure", 1)
    assert world.reason(pull).startswith("Blocked by F1.")


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/issues/1/comments$", ""),
        ("/reviews$", ""),
        ("/graphql", "createCommitOnBranch"),
        ("/statuses/", "failure"),
    ],
)
@pytest.mark.parametrize("took_effect", some_in_a_campaign([True], [False]))
@pytest.mark.journey
def test_a_post_that_timed_out_happens_once(world, path, body, took_effect):
    fault = world.github.on("POST", path, body=body, drop=True, took_effect=took_effect)
    world.inputs["report"] = "pull-request"
    pull = world.open(BAD, injection())
    assert (fault.fired, world.opened.exit, world.gate(pull)) == (1, 0, "failure")
    assert (len(pull.comments), len(pull.reviews), len(pull.commits())) == (1, 1, 2)
    assert world.state(pull).head == pull.sha


@pytest.mark.campaign
@pytest.mark.journey
def test_a_5xx_on_any_one_request_changes_nothing(world):
    world.open(BAD, injection())
    for n in range(len(world.github.requests)):
        world.github.on("GET|POST|PATCH", ".", skip=n)
        pull = world.open(BAD)
        assert (world.gate(pull), len(pull.comments), len(pull.review_comments)) == ("failure", 1, 1), n
        world.github.faults.clear()


@pytest.mark.journey
def test_a_rate_limit_is_waited_out(world):
    world.github.on("POST", "/issues/1/comments$", status=403, headers={"retry-after": "42"})
    assert (world.gate(world.open(GOOD)), world.waits) == ("success", [42])


@pytest.mark.parametrize("method", ["pull", "code", "file", "comments", "create"])
def test_when_github_stays_down_the_gate_is_error_and_a_command_recovers(world, method):
    world.forge.on(method, times=None)
    pull = world.open(GOOD)
    assert (world.opened.exit, world.gate(pull)) == (3, "error")
    world.forge.faults.clear()
    world.say(pull, "/multimind")
    assert world.gate(pull) == "success"


def test_the_report_commit_gets_its_gate_even_when_the_comment_cannot_be_edited(world):
    world.forge.on("edit", times=None)
    pull = world.open(GOOD)
    assert (len(pull.commits()), world.gate(pull)) == (2, "success")


@pytest.mark.parametrize(
    ("number", "shape", "status"),
    [
        (signal.SIGINT, "ballot", "error"),
        pytest.param(signal.SIGTERM, "critique", "error", marks=pytest.mark.campaign),
        (signal.SIGTERM, "synthesis", "failure"),
    ],
)
@pytest.mark.journey
def test_a_cancelled_run_leaves_no_gate_pending(world, number, shape, status):
    world.settings("on_incomplete: pass")
    world.cast.claims = [injection()]
    asked = threading.Event()
    world.cast.fault = lambda request: (asked.set() or Trickle()) if request.shape == shape else None
    pull = world.github.open_pull(BAD)
    environ = os.environ | world.environ(pull.event("opened"))
    with subprocess.Popen(
        [sys.executable, "-m", "bot", "action"], env=environ, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as process:
        assert asked.wait(60)
        process.send_signal(number)
        log = process.communicate(timeout=60)[0].decode()
    first, *later = (one["state"] for one in world.github.statuses(pull.sha))
    assert (first, set(later)) == ("pending", {status})
    assert (process.returncode, "Traceback" in log, outputs(environ)["gate"]) == (3, False, status)
    assert world.state(pull).wait != "debating"


def test_a_rename_is_followed_across_a_failed_run(world):
    big = BAD_ORDERS + "".join(f"\nLIMIT_{n} = {n}" for n in range(30)) + "\n"
    pull = world.open({"shop/new.py": big}, injection(path="shop/new.py", when_changed=None))
    world.forge.on("code", times=None)
    world.push(pull, {"shop/new.py": None, "shop/newer.py": big.replace("SELECT *", "SELECT id")})
    world.forge.faults.clear()
    world.say(pull, "/multimind")
    assert world.gate(pull) == "failure"


def test_a_github_fault_leaves_a_blocker_as_failure(world, blocked):
    world.forge.on("code", times=None)
    world.push(blocked, OTHER)
    assert world.gate(blocked) == "failure"


def test_an_override_does_not_pass_a_blocker_that_came_back_in_a_failed_run(world, blocked):
    world.push(blocked, GOOD)
    world.forge.on("code", times=None)
    world.push(blocked, BAD)
    world.forge.faults.clear()
    assert world.gate(blocked) == "error"
    world.say(blocked, "/multimind override GitHub hiccup.")
    assert world.gate(blocked) == "failure"


def test_a_cancelled_challenge_is_charged(world, blocked):
    before = world.state(blocked).spending.cost_usd

    def cancel(request):
        if len(world.models.requests) > calls + 2:
            world.models.panel.interrupt()

    calls, world.cast.fault = len(world.models.requests), cancel
    ran = world.say(blocked, "/multimind challenge F1 It is an integer.")
    assert (ran.exit, world.gate(blocked)) == (3, "failure")
    assert world.state(blocked).spending.cost_usd > before
