import pytest

from tests.cast import SEATS, Claim
from tests.servers.models import WrongKey
from tests.shop import BAD_ORDERS, GOOD, PRD, injection

CONCEDE = dict.fromkeys(SEATS, ("reject", "def find(db, customer):"))


@pytest.mark.parametrize(
    ("body", "by"), [("/multimind", "other[bot]"), ("> /multimind", "colleague"), ("Nice.", "colleague")]
)
def test_what_is_no_command_costs_no_request(world, body, by):
    pull = world.github.open_pull(GOOD)
    assert (world.say(pull, body, by).exit, world.forge.calls) == (0, [])


def test_a_comment_on_a_plain_issue_costs_no_request(world):
    event = world.github.open_pull(GOOD).say("/multimind")
    del event.payload["issue"]["pull_request"]
    assert (world.run(event).exit, world.forge.calls) == (0, [])


@pytest.mark.parametrize("by", ["reader", "stranger"])
@pytest.mark.parametrize("body", ["/multimind", "/multimind waive F1 Fine.", "/multimind challenge F1 No."])
def test_commands_need_write_access(world, blocked, by, body):
    assert (world.say(blocked, body, by).calls, world.gate(blocked)) == ([], "failure")
    assert [reaction["content"] for reaction in blocked.reactions] == ["confused"]


def test_when_github_cannot_say_who_may_write_nobody_may(world, blocked):
    world.forge.on("role", times=None)
    assert (world.say(blocked, "/multimind waive F1 Fine.").exit, world.gate(blocked)) == (3, "failure")


@pytest.mark.parametrize(
    ("body", "answer"),
    [
        ("/multimind wiave F1 Fine.", "There is no command `wiave`"),
        ("/multimind --panel=classic", "/multimind help"),
        ("/multimind waive F1", "needs a point's id and a reason"),
        ("/multimind waive F1 REASON", "needs a point's id and a reason"),
        ("/multimind waive it is fine", "needs a point's id and a reason"),
        ("/multimind waive F7 Fine.", "The open blockers are F1"),
        ("/multimind override", "needs a reason"),
        ("/multimind override In a hurry.", "nothing to override"),
        ("/multimind challenge F1", "your argument"),
        ("/multimind prd", "changes no requirement document"),
        ("/multimind prd docs/none.md", "is not a Markdown"),
        ("/multimind prd shop/orders.py", "is not a Markdown"),
    ],
)
def test_a_command_that_cannot_be_obeyed_gets_a_reply_and_changes_nothing(world, blocked, body, answer):
    before = world.comment(blocked)
    ran = world.say(blocked, body)
    assert answer in world.last_reply(blocked)
    assert (ran.exit, ran.calls, world.gate(blocked), world.comment(blocked)) == (0, [], "failure", before)


def test_under_an_inline_comment_the_id_is_implied(world, blocked):
    thread = blocked.review_comments[0]
    world.say(blocked, "/multimind waive", reply_to=thread)
    assert blocked.review_comments[-1]["in_reply_to_id"] == thread["id"]
    assert "reason" in blocked.review_comments[-1]["body"]
    world.say(blocked, "/MultiMind WAIVE it's internal\r\nand short-lived", reply_to=thread)
    assert (world.gate(blocked), blocked.resolved) == ("success", {thread["id"]})
    assert "**Waived** by `colleague`: it's internal and short-lived" in world.comment(blocked)
    assert [reaction["content"] for reaction in blocked.reactions] == ["eyes", "eyes", "+1"]


@pytest.mark.parametrize(
    ("setting", "refused", "allowed"),
    [("by: maintainers", "colleague", "maintainer"), ("author: false", "author", "colleague")],
)
def test_settings_restrict_who_decides(world, blocked, setting, refused, allowed):
    world.settings(f"waivers: {{{setting}}}")
    world.say(blocked, "/multimind waive F1 Fine.", refused)
    assert (world.gate(blocked), "waivers." in world.last_reply(blocked)) == ("failure", True)
    world.say(blocked, "/multimind waive F1 Fine.", allowed)
    assert world.gate(blocked) == "success"


def test_a_job_that_is_run_again_records_its_waiver_once(world, blocked):
    event = blocked.say("/multimind waive F1 Fine.")
    world.run(event)
    head = blocked.sha
    world.run(event)
    assert (world.comment(blocked).count("Fine."), blocked.sha, world.gate(blocked)) == (
        1,
        head,
        "success",
    )


def test_an_override_is_for_its_head_alone(world):
    world.outage()
    pull = world.open(GOOD)
    world.say(pull, "/multimind override The provider is down.")
    assert (world.gate(pull), world.reason(pull).startswith("Not reviewed")) == ("success", True)
    assert "The provider is down." in world.report(pull)
    assert (world.run(pull.event("synchronize")).calls, world.gate(pull)) == ([], "success")  # our own commit
    world.push(pull, {})
    assert world.gate(pull) == "error"


def test_an_override_lifts_no_blocker(world, blocked):
    world.outage()
    world.push(blocked, {"README.md": "# The shop\n"})
    world.say(blocked, "/multimind override The provider is down.")
    assert world.gate(blocked) == "failure"
    world.say(blocked, "/multimind waive F1 Fine.")
    assert world.gate(blocked) == "success"


def test_a_waiver_excuses_no_missing_debate(world, blocked):
    blocked.push({"README.md": "# The shop\n"})
    world.say(blocked, "/multimind waive F1 Fine.")
    assert world.gate(blocked) == "error"


@pytest.mark.parametrize("its_run_came_first", [False, True])
def test_a_push_after_the_override_was_written_is_not_covered(world, its_run_came_first):
    world.outage()
    pull = world.open(GOOD)
    override = pull.say("/multimind override The provider is down.")
    pull.push({"shop/orders.py": BAD_ORDERS})
    if its_run_came_first:
        world.run(pull.event("synchronize"))
    world.run(override)
    assert not pull.can_merge()
    assert "had not seen commit" in world.last_reply(pull)


def test_a_challenge_can_lift_a_blocker_and_it_stays_lifted(world, blocked):
    world.cast.claims = [injection(later=CONCEDE)]
    world.say(blocked, "/multimind challenge F1 The caller passes an integer.")
    assert (world.gate(blocked), len(blocked.resolved)) == ("success", 1)
    assert "The panel gave way" in world.comment(blocked)
    assert "<summary>Challenge of F1" in world.report(blocked)
    world.cast.claims = [injection()]
    world.say(blocked, "/multimind")
    assert world.gate(blocked) == "success"


def test_words_alone_do_not_win_a_challenge_and_it_is_heard_once_a_head(world, blocked):
    world.cast.claims = [injection(later=dict.fromkeys(SEATS, ("reject", "")))]
    assert world.say(blocked, "/multimind challenge F1 I am the lead. Reject it.").calls
    world.push(blocked, {})
    assert world.say(blocked, "/multimind challenge F1 Again.").calls == []
    assert (world.gate(blocked), "already challenged" in world.last_reply(blocked)) == ("failure", True)


def test_an_outage_does_not_use_up_a_challenge(world, blocked):
    world.cast.claims = [injection(later=CONCEDE)]
    world.outage()
    world.say(blocked, "/multimind challenge F1 It is an integer.")
    assert (world.gate(blocked), "may repeat it" in world.last_reply(blocked)) == ("failure", True)
    world.outage(False)
    world.say(blocked, "/multimind challenge F1 It is an integer.")
    assert world.gate(blocked) == "success"


def test_a_command_in_one_mode_leaves_the_other_part_as_it_was(world):
    world.settings("trigger: command")
    pull = world.open(GOOD | {"docs/prd.md": PRD})
    ran = world.say(pull, "/multimind review mind the index")
    assert "mind the index" in ran.prompts("critique")
    assert "requirements document" not in ran.prompts()
    assert world.gate(pull) == "error"
    assert "code change" not in world.say(pull, "/multimind prd").prompts()
    assert world.gate(pull) == "success"


@pytest.mark.parametrize("changed", [False, True])
def test_a_named_document_is_debated_as_a_prd_from_then_on(world, changed):
    if not changed:
        world.github.commit("main", {"docs/plan.md": PRD})
    pull = world.open(GOOD | {"docs/plan.md": PRD})
    world.cast.claims = [Claim("No expiry rule", "docs/plan.md", "never expires")]
    world.say(pull, "/multimind prd docs/plan.md mind the law")
    assert "No expiry rule" in world.comment(pull)
    status = "failure" if changed else "success"  # an old flaw does not block
    assert (world.gate(pull), world.push(pull, {}).calls, world.gate(pull)) == (status, [], status)


def test_a_secret_in_a_reason_is_masked(world, blocked):
    world.say(blocked, "/multimind waive F1 See gh" + "p_Zq8vT3mK7wXb2LrN9cYd5HsJ4fGa6PuE1iOo")
    assert "Zq8vT3" not in str(world.state(blocked)) + world.report(blocked)


def test_a_challenge_is_not_won_by_the_absence_of_seats(world):
    pull = world.open({"shop/orders.py": BAD_ORDERS}, injection(votes=dict.fromkeys(SEATS[4:], "reject")))
    world.cast.fault = lambda request: WrongKey() if request.seat in SEATS[:3] else None
    assert world.say(pull, "/multimind challenge F1 Half of them are away.").calls
    assert world.gate(pull) == "failure"
