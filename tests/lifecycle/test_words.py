"""What the comment and the report say as a pull request goes on."""

from tests.cast import Claim
from tests.shop import (
    BAD,
    BAD_ORDERS,
    GOOD,
    OTHER,
    PRD,
    injection,
)
from tests.world import SETTINGS


def test_the_opening_line_after_a_command_names_the_authors_commit(world, blocked):
    world.say(blocked, "/multimind")
    assert "carried to" not in world.comment(blocked)


def test_a_mode_command_keeps_the_other_parts_report(world):
    pull = world.open(
        GOOD | {"docs/prd.md": PRD}, Claim("No expiry rule", "docs/prd.md", "A gift card never expires.")
    )
    world.say(pull, "/multimind review")
    assert "Scripted detail of: No expiry rule" in world.report(pull)


def test_an_outage_does_not_replace_a_valid_report(world, blocked):
    world.outage()
    world.say(blocked, "/multimind")
    assert "Scripted reason for critical" in world.report(blocked)


def test_a_blocker_still_on_edited_lines_says_that_its_quote_is_old(world):
    pull = world.open(BAD, injection(when_changed=None))
    world.push(pull, {"shop/orders.py": BAD_ORDERS.replace("SELECT *", "SELECT id")})
    assert "These lines have since been edited" in world.comment(pull)


def test_a_held_point_shows_that_the_seats_call_it_critical(world):
    pull = world.open(BAD)
    world.cast.claims = [injection(cue="")]
    world.push(pull, OTHER)
    assert "Critical for 6 of 6" in world.comment(pull)


def test_a_wrong_input_is_not_blamed_on_the_base(world):
    pull = world.github.open_pull(GOOD)
    world.run(pull.event("opened"), report="comit")
    assert "base branch" not in world.reason(pull)


def test_six_seats_out_for_one_cause_take_one_line(world):
    world.outage()
    pull = world.open(GOOD)
    assert world.comment(pull).count("did not accept the key") == 1


def test_a_key_pasted_into_the_settings_is_not_repeated(world):
    key = "sk-or-v1-" + "0a1b2c3d4e5f6789" * 4
    for text in (
        f"seats:\n  own: {{key_env: {key}}}\n",
        f"panel: {key}\n",
        f"seats:\n  gpt:\n    key: {key}: x\n",
    ):
        pull = world.open({SETTINGS: text})
        assert key[:30] not in world.comment(pull) + world.report(pull) + world.opened.log


def test_a_returning_blocker_notifies(world, blocked):
    world.push(blocked, GOOD)
    n = len(blocked.reviews)
    world.push(blocked, BAD)
    assert world.gate(blocked) == "failure"
    assert len(blocked.reviews) == n + 1
