import pytest

from tests.cast import SEATS
from tests.shop import (
    BAD,
    BAD_ORDERS,
    BAD_REFUNDS,
    FIXED_ORDERS,
    GOOD,
    INJECTED,
    ORDERS,
    OTHER,
    PRD,
    injection,
    overpay,
)
from tests.world import SETTINGS


@pytest.mark.parametrize("move", ["empty", "rebase", "merge"])
@pytest.mark.parametrize(("files", "status"), [(BAD, "failure"), (GOOD, "success")])
def test_the_verdict_is_carried_while_the_diff_is_the_same(world, move, files, status):
    world.github.commit("main", {"shop/orders.py": "\n" * 9 + ORDERS})
    pull = world.open({path: "\n" * 9 + text for path, text in files.items()}, injection())
    world.github.commit("main", {"shop/orders.py": "import os\n" + "\n" * 9 + ORDERS})
    {"empty": lambda: pull.push({}), "rebase": pull.rebase, "merge": pull.merge_base_in}[move]()
    head = pull.sha
    assert world.run(pull.event("synchronize")).calls == []
    assert (world.gate(pull), pull.sha) == (status, head)


def test_a_changed_mode_or_base_is_not_carried(world):
    pull = world.open(GOOD)
    pull.push({}, modes={"shop/orders.py": "100755"})
    assert world.run(pull.event("synchronize")).calls
    world.github.commit("release", {})
    pull.retarget("release")
    assert "SELECT id" in world.run(pull.event("edited")).prompts("critique")
    assert world.run(pull.event("edited", changes={"title": {"from": "Old"}})).outputs == {}


@pytest.mark.parametrize(
    ("votes", "status"),
    [
        ("reject reject reject unsure unsure unsure", "failure"),
        ("reject reject reject reject critical critical", "success"),
        ("minor minor minor minor critical unsure", "success"),
    ],
)
def test_a_blocker_stays_until_a_majority_lifts_it(world, blocked, votes, status):
    world.cast.claims = [injection(votes=dict(zip(SEATS, votes.split(), strict=True)))]
    world.push(blocked, OTHER)
    assert world.gate(blocked) == status


def test_an_outage_after_a_push_keeps_the_blocker(world, blocked):
    world.outage()
    world.push(blocked, GOOD)
    assert world.gate(blocked) == "failure"
    world.outage(False)
    world.say(blocked, "/multimind")
    assert world.gate(blocked) == "success"


def test_a_blocker_closes_without_a_vote_when_its_file_leaves_the_diff_and_returns_with_it(world, blocked):
    assert world.push(blocked, {"shop/orders.py": ORDERS}).calls == []
    assert (world.gate(blocked), len(blocked.resolved)) == ("success", 1)
    assert world.push(blocked, BAD).calls == []
    assert world.reason(blocked).startswith("Blocked by F1")


def test_taking_a_fix_back_brings_the_blocker_back(world, blocked):
    world.push(blocked, GOOD)
    world.cast.claims = [injection(by=())]
    world.push(blocked, BAD | OTHER)
    assert world.reason(blocked).startswith("Blocked by F1")


@pytest.mark.parametrize("new_path", ["shop/search.py", "vendor/search.py"])
@pytest.mark.parametrize("added", [False, True])
def test_a_blocker_follows_its_file_through_a_rename(world, new_path, added):
    world.settings("ignore: ['vendor/**']")
    path, text = (
        ("shop/new.py", f"def search(db, customer):\n    {INJECTED}\n")
        if added
        else ("shop/orders.py", BAD_ORDERS)
    )
    pull = world.open({path: text}, injection(path=path, when_changed=None))
    world.cast.claims[0].by = ()
    world.push(pull, {path: None, new_path: text})
    assert world.reason(pull).startswith("Blocked by F1")
    assert world.state(pull).point("F1").point.path == new_path


def test_a_p0_blocks_though_the_push_that_finds_it_left_its_file_alone(world):
    pull = world.open(BAD)
    world.cast.claims = [injection(cue="The shop")]
    world.push(pull, OTHER)
    assert world.reason(pull).startswith("Blocked by F1.")


def test_a_new_blocker_gets_a_new_id_and_sends_one_review(world, blocked):
    world.settings("inline: none")
    world.cast.claims.append(overpay())
    world.push(blocked, {"shop/refunds.py": BAD_REFUNDS})
    assert "1 new, 0 fixed, 1 still open" in world.comment(blocked)
    assert (world.id_of(blocked, "Refund"), len(blocked.reviews)) == ("F2", 2)
    assert "SQL" not in blocked.reviews[1]["body"]


def test_an_action_that_does_not_block_is_followed_too(world):
    pull = world.open(BAD, injection(vote="major"))
    world.push(pull, OTHER)
    assert "still open" in world.comment(pull).partition("**F1**")[2]
    world.push(pull, GOOD)
    assert "✅ **F1**" in world.comment(pull)


def test_a_push_to_the_prd_leaves_the_codes_verdict_alone(world):
    pull = world.open(GOOD | {"docs/prd.md": PRD})
    ran = world.push(pull, {"docs/prd.md": PRD + "- It can be printed.\n"})
    assert "reviewing a code change" not in ran.prompts()
    assert world.gate(pull) == "success"


def test_the_budget_is_for_the_whole_pull_request_and_a_command_renews_it(world):
    pull = world.open(GOOD)
    spent = world.state(pull).spending.cost_usd
    world.settings("max_cost_usd: 0.001")
    assert world.say(pull, "/multimind").calls == []
    assert "max\\_cost\\_usd" in world.comment(pull) or "max_cost_usd" in world.comment(pull)
    estimate = float(world.comment(pull).partition("cost about \\$")[2].partition(",")[0])
    world.settings(f"max_cost_usd: {estimate + 0.006}")
    while world.gate(pull) == "success":
        world.say(pull, "/multimind")
        ran = world.push(pull, {"shop/orders.py": FIXED_ORDERS.replace("id", f"id{len(pull.commits())}")})
    assert (ran.calls, ran.exit, world.gate(pull)) == ([], 0, "pending")
    assert "max_cost_usd" in world.reason(pull)
    world.say(pull, "/multimind")
    assert (world.gate(pull), world.state(pull).spending.cost_usd > spent) == ("success", True)


def test_taking_back_a_fix_made_in_another_file_brings_the_blocker_back(world, blocked):
    claim = world.cast.claims[0]
    claim.vote = "reject"
    world.push(blocked, {"shop/guard.py": "def clean(customer):\n    return int(customer)\n"} | OTHER)
    assert world.gate(blocked) == "success"
    claim.vote = "critical"
    world.push(blocked, {"shop/guard.py": None})
    assert world.gate(blocked) == "failure"


def test_a_fix_that_leaves_a_pure_rename_closes_the_blocker(world):
    pull = world.open(
        {"shop/orders.py": None, "shop/search.py": BAD_ORDERS}, injection(path="shop/search.py")
    )
    assert world.gate(pull) == "failure"
    world.push(pull, {"shop/search.py": ORDERS})
    world.say(pull, "/multimind")
    assert world.gate(pull) == "success"


def test_an_earlier_commit_of_the_same_head_loses_its_pass(world):
    pull = world.github.open_pull(BAD, fork=True, author="stranger")
    first = pull.sha
    world.say(pull, "/multimind")
    pull.push({})
    world.cast.claims = [injection()]
    world.say(pull, "/multimind review look at the query")
    assert world.gate(pull) == "failure"
    pull.force_push(first)
    world.run(pull.event("synchronize"))
    assert not pull.can_merge()


def test_a_retarget_ends_an_override(world):
    world.settings("panle: x\n")
    pull = world.open(BAD, injection())
    world.say(pull, "/multimind override Fine here.", by="admin")
    assert world.gate(pull) == "success"
    world.github.commit("release", {SETTINGS: "panel: current\n"})
    pull.retarget("release")
    world.run(pull.event("edited"))
    assert world.gate(pull) == "failure"


def test_a_finding_on_the_edited_lines_gives_the_blocker_its_new_quote(world, blocked):
    edited = INJECTED.replace("SELECT *", "SELECT id")
    world.cast.claims = [injection(quote=edited, when_changed=None)]
    world.push(blocked, {"shop/orders.py": BAD_ORDERS.replace(INJECTED, edited)})
    assert world.reason(blocked).startswith("Blocked by F1.")
    assert (edited in world.comment(blocked), INJECTED in world.comment(blocked)) == (True, False)


def test_after_a_rebase_everything_names_the_new_line_numbers(world):
    start = "".join(f"A{n} = {n}\n" for n in range(9))
    world.github.commit("main", {"shop/orders.py": start + ORDERS})
    pull = world.open({"shop/orders.py": start + BAD_ORDERS}, injection())
    world.github.commit("main", {"shop/orders.py": "import os\n" * 300 + start + ORDERS})
    pull.rebase()
    assert world.run(pull.event("synchronize")).result["points"][0]["line"] == 311
    assert f"{pull.sha}/shop/orders.py#L311" in world.comment(pull)
    prompts = world.say(pull, "/multimind challenge F1 It is a number.").prompts()
    assert ("shop/orders.py:311" in prompts, "shop/orders.py:11\n" in prompts) == (True, False)


@pytest.mark.parametrize(
    ("files", "seats_call_it_fixed", "resolution", "words"),
    [
        (GOOD, False, "mended", "0 new, 1 fixed, 0 still open"),
        (OTHER, True, "mended", "0 new, 1 fixed, 0 still open"),
        (OTHER, False, "withdrawn", "0 new, 0 fixed, 1 withdrawn, 0 still open"),
    ],
)
def test_a_point_that_was_withdrawn_is_not_called_fixed(
    world, blocked, files, seats_call_it_fixed, resolution, words
):
    world.cast.claims = [injection(vote="reject", fixed_by_change=seats_call_it_fixed)]
    (point,) = world.push(blocked, files).result["points"]
    assert (point["status"], point["resolution"]) == ("fixed", resolution)
    assert words in world.comment(blocked)
    assert ("· withdrawn" in world.comment(blocked)) == (resolution == "withdrawn")


GUARD = {"path": "shop/guard.py", "line": 2, "quote": "return only_digits(customer)"}
UNGUARDED = "def guard(customer):\n    return customer\n"
GUARDED = UNGUARDED.replace("return customer", GUARD["quote"])


def refuted_by_the_guard(world, cited=True):
    """The seats reject its injection. Afterwards they would confirm it, but none raises it."""
    world.github.commit("main", {GUARD["path"]: UNGUARDED})
    support = {seat: {"support": [GUARD]} for seat in SEATS} if cited else {}
    pull = world.open(
        BAD | {GUARD["path"]: GUARDED}, injection(vote="reject", in_vote=support, in_argument=support)
    )
    assert world.gate(pull) == "success"
    world.cast.claims = [injection(by=())]
    return pull


@pytest.mark.parametrize(
    ("cited", "push"),
    [
        (True, {GUARD["path"]: UNGUARDED}),
        (False, {GUARD["path"]: UNGUARDED}),
        (False, {GUARD["path"]: UNGUARDED} | OTHER),
        (True, {GUARD["path"]: UNGUARDED + "# It stays in the diff.\n"}),
    ],
)
def test_a_rejected_point_gets_a_fresh_vote_when_its_guard_goes(world, cited, push):
    pull = refuted_by_the_guard(world, cited)
    world.push(pull, push)
    assert world.reason(pull).startswith("Blocked by F1.")
    assert "1 new, 0 fixed" in world.comment(pull)


def test_a_rejection_stands_while_its_guard_does(world):
    pull = refuted_by_the_guard(world)
    ran = world.push(pull, OTHER)
    assert (world.gate(pull), ran.prompts("ballot")) == ("success", "")


def test_a_point_that_is_rejected_again_stays_rejected(world):
    pull = refuted_by_the_guard(world)
    world.cast.claims = [injection(by=(), vote="reject")]
    ran = world.push(pull, {GUARD["path"]: UNGUARDED})
    assert "SQL injection" in ran.prompts("ballot")
    assert (world.gate(pull), "Closed" in world.comment(pull)) == ("success", False)


def test_the_other_files_are_read_again_when_one_leaves_the_diff(world):
    pull = world.open(BAD | {GUARD["path"]: GUARDED})
    world.cast.claims = [injection()]
    world.push(pull, {GUARD["path"]: None})
    assert world.reason(pull).startswith("Blocked by F1.")
