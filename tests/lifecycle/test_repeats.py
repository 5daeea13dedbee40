"""A new finding that the seats call the same as an earlier point."""

import pytest

from tests.cast import SEATS
from tests.shop import (
    BAD,
    BAD_EXPORT,
    BAD_ORDERS,
    GOOD,
    INJECTED,
    injection,
    twin,
)


def test_a_disputed_repeat_of_a_plain_p1_blocks_under_disputed(world):
    world.settings("fail_on: disputed\n")
    pull = world.open(BAD, injection(vote="major"))
    assert world.gate(pull) == "success"
    world.cast.claims[0].votes = {"claude": "critical", "gpt": "critical", "glm": "critical"}
    world.say(pull, "/multimind")
    assert world.gate(pull) == "failure"


def test_asking_again_is_no_new_roll_of_the_dice(world, blocked):
    world.cast.claims = [injection(vote="reject")]
    assert INJECTED in world.say(blocked, "/multimind").prompts("critique")
    world.cast.claims = [injection()]
    world.say(blocked, "/multimind")
    assert (world.reason(blocked).partition(".")[0], len(blocked.review_comments)) == ("Blocked by F1", 1)


def test_a_lesser_earlier_point_does_not_hide_a_graver_finding(world):
    pull = world.open(BAD, injection(vote="minor"))
    world.cast.claims = [injection()]
    world.say(pull, "/multimind review look at SQL")
    assert world.reason(pull).startswith("Blocked by F2")


GUARDED = {"shop/orders.py": "from shop.guard import only_digits\n" + BAD_ORDERS}


@pytest.mark.parametrize(("fail_on", "vote"), [("p0", "critical"), ("p1", "major")])
def test_a_blocking_majority_on_a_changed_diff_reopens_a_rejected_point(world, fail_on, vote):
    world.settings(f"fail_on: {fail_on}")
    pull = world.open(GUARDED, injection(vote="reject"))
    world.cast.claims = [injection(vote=vote)]
    ran = world.push(pull, BAD)
    assert "settled: rejected" in ran.prompts("ballot")
    assert world.reason(pull).startswith("Blocked by F1.")
    assert len(pull.reviews) == 1
    world.push(pull, GOOD)
    assert world.gate(pull) == "success"


def test_a_point_that_a_challenge_lifted_is_reopened_too(world):
    pull = world.open(GUARDED, injection())
    world.cast.claims = [injection(later=dict.fromkeys(SEATS, ("reject", "import only_digits")))]
    world.say(pull, "/multimind challenge F1 The guard checks it.")
    assert world.gate(pull) == "success"
    world.cast.claims = [injection()]
    world.push(pull, BAD)
    assert world.reason(pull).startswith("Blocked by F1.")


def test_a_rejection_holds_on_the_same_diff_and_against_a_lesser_vote(world):
    pull = world.open(GUARDED, injection(vote="reject"))
    world.cast.claims = [injection()]
    world.say(pull, "/multimind")
    assert world.gate(pull) == "success"
    world.cast.claims = [injection(vote="major")]
    world.push(pull, BAD)
    assert (world.gate(pull), "SQL" in world.comment(pull)) == ("success", False)


def test_a_rejection_does_not_reach_into_another_file(world):
    pull = world.open(GUARDED | BAD_EXPORT, injection(vote="reject"))
    world.cast.claims = [twin()]
    world.say(pull, "/multimind")
    assert (world.gate(pull), "shop/export.py:2" in world.comment(pull)) == ("failure", True)


def test_a_p0_majority_reopens_a_rejection_whose_guard_was_in_another_file(world):
    guard = {"shop/guard.py": "def check(customer):\n    assert customer.isdigit()\n"}
    pull = world.open(BAD | guard, injection(vote="reject"))
    world.cast.claims = [injection(cue="return True")]
    ran = world.push(pull, {"shop/guard.py": "def check(customer):\n    return True\n"})
    assert INJECTED in ran.prompts("ballot")
    assert world.reason(pull).startswith("Blocked by F1.")


def test_a_rejection_does_not_outlast_a_rebase_against_a_blocking_vote(world):
    pull = world.open(BAD, injection(vote="reject"))
    world.github.commit("main", {"shop/guard.py": "# No check any more.\n"})
    pull.rebase()
    world.cast.claims = [injection()]
    world.say(pull, "/multimind")
    assert world.reason(pull).startswith("Blocked by F1.")
