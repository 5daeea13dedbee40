"""Every workflow of a repository posts as the same account, so only a status shows that a comment is ours."""

import pytest

from bot.gate.packing import pack, unpack
from bot.gate.receipts import Receipt
from tests.cast import SEATS
from tests.shop import BAD, BAD_ORDERS, GOOD, INJECTED, OTHER, injection
from tests.world import open_world

WAIVE = "/multimind waive F1 Staff only."


def made_elsewhere(tmp_path, *commands, **inputs):
    """The bot's comments on the same pull request in a stranger's own repository."""
    with open_world(tmp_path / "elsewhere") as theirs:
        theirs.inputs |= inputs
        pull = theirs.open(BAD, *([injection()] if commands else []))
        for command in commands:
            theirs.say(pull, command)
        return [one["body"] for one in pull.comments if one["user"]["login"] == theirs.github.viewer]


@pytest.mark.parametrize("job", ["", "pay"])
def test_an_echoed_state_is_not_believed(world, tmp_path, job):
    (passing,) = made_elsewhere(tmp_path, name=job, report="branch")
    world.cast.claims = [injection()]
    pull = world.github.open_pull(BAD)
    pull.add_comment(passing, world.github.viewer)
    world.run(pull.event("opened"), name=job)
    assert (world.gate(pull, job), "to fix before merging" in world.comment(pull, job)) == ("failure", True)


def test_an_older_comment_that_is_edited_into_a_state_does_not_replace_ours(world, tmp_path):
    (passing,) = made_elsewhere(tmp_path, report="branch")
    world.cast.claims = [injection()]
    pull = world.github.open_pull(BAD)
    echo = pull.add_comment("Your title, as you typed it.", world.github.viewer)
    world.run(pull.event("opened"))
    echo["body"] = passing
    world.run(pull.event("reopened"))
    assert world.gate(pull) == "failure"


def test_an_echo_of_our_own_earlier_comment_does_not_stand_in_for_a_deleted_one(world):
    pull = world.open(BAD)
    (passing,) = (one["body"] for one in world.ours(pull))
    world.cast.claims = [injection()]
    world.say(pull, "/multimind")
    pull.comments.clear()
    pull.add_comment(passing, world.github.viewer)
    world.run(pull.event("reopened"))
    assert "record of earlier blockers is lost" in world.reason(pull)


def overwritten(world, pull, *commands, **options):
    """Gives the commands, and then puts the comment back, as a run that had read it before would."""
    (comment,) = world.ours(pull)
    before = comment["body"]
    for command in commands:
        world.say(pull, command, report="branch", **options)
    comment["body"] = before


@pytest.mark.parametrize("write", [1, 2, 3])
def test_a_waiver_that_lands_between_a_debates_read_and_its_write_holds(world, blocked, write):
    blocked.push(OTHER)
    world.forge.on("edit", skip=write - 1, before=lambda: world.say(blocked, WAIVE, report="branch"))
    world.run(blocked.event("synchronize"), report="branch")
    assert (world.gate(blocked), "Staff only." in world.comment(blocked)) == ("success", True)
    assert "Staff only." in world.report(blocked)


def test_a_waiver_that_is_overwritten_before_its_reply_holds(world, blocked):
    (comment,) = world.ours(blocked)
    before = comment["body"]
    world.forge.on("reply", before=lambda: comment.update(body=before))
    world.say(blocked, WAIVE, report="none")
    assert "Staff only." in world.comment(blocked)


def test_a_lost_waiver_under_an_inline_comment_comes_back(world, blocked):
    overwritten(world, blocked, "/multimind waive Staff only.", reply_to=blocked.review_comments[0])
    assert (world.run(blocked.event("reopened")).calls, world.gate(blocked)) == ([], "success")


def test_a_lost_waiver_covers_no_lines_that_have_changed(world, blocked):
    overwritten(world, blocked, WAIVE)
    world.cast.claims = [injection(when_changed=None)]
    world.push(blocked, {"shop/orders.py": BAD_ORDERS.replace("SELECT *", "SELECT id")})
    assert (world.gate(blocked), "Staff only." in world.comment(blocked)) == ("failure", True)


def test_a_waiver_that_has_lapsed_is_not_replayed(world, blocked):
    world.say(blocked, WAIVE, report="branch")
    waived = blocked.sha
    world.push(blocked, GOOD, report="branch")
    blocked.force_push(waived)
    world.run(blocked.event("synchronize"))
    assert world.gate(blocked) == "failure"


def test_a_fresh_start_undoes_earlier_waivers(world, blocked):
    world.say(blocked, WAIVE, report="branch")
    world.ours(blocked)[0]["body"] = "<!-- multimind -->\nDamaged."
    world.say(blocked, "/multimind")
    assert (world.gate(blocked), "Staff only." in world.comment(blocked)) == ("failure", False)


def test_a_lost_override_holds_for_its_commit_alone(world):
    world.outage()
    pull = world.open(BAD)
    overwritten(world, pull, "/multimind override The provider is down.")
    world.run(pull.event("reopened"), report="branch")
    assert world.gate(pull) == "success"
    world.push(pull, {})
    assert world.gate(pull) == "error"


def test_a_lost_waiver_of_a_file_comes_back(world):
    pull = world.open(GOOD | {"boot.xyz": "a\0b"})
    overwritten(world, pull, "/multimind waive boot.xyz Built by CI.")
    assert (world.run(pull.event("reopened")).calls, world.gate(pull)) == ([], "success")


def test_a_lost_challenge_keeps_its_votes(world, blocked):
    world.cast.claims = [injection(later=dict.fromkeys(SEATS, ("reject", INJECTED)))]
    overwritten(world, blocked, "/multimind challenge F1 It is an integer.")
    assert (world.run(blocked.event("reopened")).calls, world.gate(blocked)) == ([], "success")


def test_an_echoed_or_altered_receipt_is_not_believed(world, blocked, tmp_path):
    forged = made_elsewhere(tmp_path, WAIVE, report="branch")[-1]
    overwritten(world, blocked, "/multimind challenge F1 No.")
    genuine = blocked.comments[-1]
    line = next(line for line in forged.split("\n") if "multimind:receipt" in line)
    receipt = Receipt.model_validate(unpack(line.split()[3])).but(key=world.state(blocked).key)
    genuine["body"] = forged.replace(line.split()[3], pack(receipt))
    blocked.add_comment(genuine["body"], world.github.viewer)
    world.run(blocked.event("reopened"))
    assert world.gate(blocked) == "failure"
