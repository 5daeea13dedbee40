"""The comment was deleted or damaged, or is not ours."""

import pytest

from tests.cast import Claim
from tests.shop import (
    BAD,
    GOOD,
    OTHER,
    injection,
)


@pytest.mark.parametrize("harm", ["delete", "damage", "delete twice"])
def test_a_lost_record_is_an_error_until_a_writer_starts_afresh(world, blocked, harm):
    world.cast.claims = [Claim("Later", "README.md", "# The shop", vote="minor")]
    if harm == "damage":
        blocked.comments[0]["body"] = blocked.comments[0]["body"].replace(" eN", " EN", 1)
    else:
        blocked.comments.clear()
    if harm == "delete twice":  # and a force-push hides the commits that failed
        blocked.review_comments.clear()
        for n in range(2):
            blocked.force_push(world.github.commit(f"again-{n}", BAD | {"n.txt": str(n)}))
            world.run(blocked.event("synchronize"))
            blocked.comments.clear()
    assert (world.push(blocked, OTHER).calls, world.gate(blocked)) == ([], "error")
    world.say(blocked, "/multimind override Trust me.")
    assert world.gate(blocked) == "error"
    world.say(blocked, "/multimind")
    assert (world.gate(blocked), "started afresh" in world.comment(blocked)) == ("success", True)
    assert harm == "delete twice" or world.id_of(blocked, "Later") == "F2"


def test_state_counts_only_from_our_account_and_this_pull_request(world):
    passed = world.open(BAD)
    pull = world.github.open_pull(BAD)
    pull.add_comment(passed.comments[0]["body"], by="author")
    pull.add_comment(passed.comments[0]["body"], by=world.github.viewer)
    world.cast.claims = [injection()]
    world.run(pull.event("opened"))
    assert world.gate(pull) == "failure"


def test_a_stacked_pull_request_does_not_inherit_a_lost_record(world, blocked):
    world.github.git.move("refs/heads/stacked", blocked.sha, None)
    assert world.gate(world.open(GOOD, branch="stacked")) == "success"


def test_a_lost_record_with_invalid_settings_has_a_way_out(world, blocked):
    blocked.comments.clear()
    world.settings("panle: current\n")
    world.push(blocked, GOOD)
    world.say(blocked, "/multimind", by="admin")
    world.say(blocked, "/multimind override Emergency.", by="admin")
    assert world.gate(blocked) == "success"


def test_never_posts_success_for_a_lost_record(world):
    world.settings("fail_on: never\n")
    pull = world.open(BAD, injection())
    pull.comments.clear()
    world.push(pull, OTHER)
    assert world.gate(pull) == "success"


def test_ids_are_not_reused_after_the_comment_and_its_threads_are_gone(world, blocked):
    blocked.comments.clear()
    blocked.review_comments.clear()
    world.say(blocked, "/multimind")
    assert world.reason(blocked).startswith("Blocked by F2.")


def test_the_words_of_a_status_decide_nothing(world):
    world.settings("skip: [{authors: [author]}, {labels: [docs]}]")
    pull = world.open(BAD, injection())
    world.status(pull)["description"] = "In another language."
    assert (world.run(pull.event("labeled")).calls, world.gate(pull)) == ([], "success")
