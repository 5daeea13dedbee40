"""Waivers that everybody sees and can undo, advice that blocks nothing, and a comment for a busy author."""

import re

import pytest

from tests.cast import Claim
from tests.render.test_reading import in_sight
from tests.shop import BAD, BAD_REFUNDS, OTHER, PRD, injection, overpay


def test_a_waived_p0_keeps_its_priority_place_and_reason_in_sight(world, blocked):
    world.say(blocked, "/multimind waive F1 Only staff can search.", by="author")
    heading, _, rest = world.comment(blocked).partition("\n")
    assert (heading, world.reason(blocked)) == (
        "## Multi-Mind · 🖊️ Passed · 1 P0 waived",
        "Passed, with 1 P0 waived: F1.",
    )
    line = next(line for line in rest.split("\n") if "**F1**" in line)
    for words in ("P0", "orders.py#L2", "Scripted detail", "`author`", "Only staff can search."):
        assert words in line
    assert rest.count("Only staff can search.") == 1


def test_the_heading_counts_a_waiver_beside_an_open_blocker(world):
    pull = world.open(BAD | {"shop/refunds.py": BAD_REFUNDS}, injection(), overpay())
    world.say(pull, "/multimind waive F1 Fine.")
    assert world.comment(pull).startswith("## Multi-Mind · ⛔ 1 point to fix before merging · 1 P0 waived\n")


@pytest.mark.journey
def test_unwaive_restores_the_blocker_with_no_model_call(world, blocked):
    waiver = blocked.say("/multimind waive F1 Fine.")
    world.run(waiver)
    ran = world.say(blocked, "/multimind unwaive F1 It is reachable from the web.")
    assert (ran.calls, world.gate(blocked), blocked.can_merge()) == ([], "failure", False)
    assert "**F1** is open again." in world.last_reply(blocked)
    for text in (world.comment(blocked), world.report(blocked)):
        assert "`colleague` waived F1: Fine." in text
        assert "`colleague` undid the waiver of F1: It is reachable from the web." in text
    world.run(waiver)  # somebody runs the old job again
    assert world.gate(blocked) == "failure"
    world.say(blocked, "/multimind waive F1 The route is gone.")
    assert world.gate(blocked) == "success"


def test_an_unwaiver_that_another_run_overwrites_comes_back(world, blocked):
    world.say(blocked, "/multimind waive F1 Fine.")
    (ours,) = world.ours(blocked)
    waived = ours["body"]
    world.say(blocked, "/multimind unwaive F1 No.")
    ours["body"] = waived
    world.run(blocked.event("synchronize"))
    assert world.gate(blocked) == "failure"


def test_a_point_that_is_restored_after_a_push_can_still_be_fixed(world, blocked):
    world.say(blocked, "/multimind waive F1 Fine.")
    world.push(blocked, OTHER)
    world.say(blocked, "/multimind unwaive F1 No.")
    assert world.gate(blocked) == "failure"
    world.push(blocked, {"shop/orders.py": BAD["shop/orders.py"].replace('f"SELECT *', '"SELECT id')})
    assert world.gate(blocked) == "success"


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("F1 No.", "is not waived"),
        ("F9 No.", "no point F9"),
        ("F1", "give a reason"),
        ("No.", "Name the point"),
    ],
)
def test_a_bad_unwaive_is_refused(world, blocked, words, why):
    assert world.say(blocked, f"/multimind unwaive {words}").calls == []
    assert why in world.last_reply(blocked)


def test_advice_says_would_block_and_opens_no_thread(world):
    world.settings("fail_on: never\n")
    pull = world.open(BAD, injection())
    said = world.comment(pull)
    assert said.startswith("## Multi-Mind · ⚠️ 1 point would block\n")
    assert "before merging" not in said and "To merge" not in said and "Advice only" in said
    assert (pull.review_comments, world.gate(pull)) == ([], "success")


def test_a_thread_from_before_the_advice_is_resolved(world, blocked):
    world.settings("fail_on: never\n")
    world.run(blocked.event("synchronize"))
    assert blocked.resolved == {blocked.review_comments[0]["id"]}


def test_advice_on_a_prd_is_told_apart_from_a_blocker_in_code(world):
    world.settings("fail_on: {prd: never}\n")
    pull = world.open(
        BAD | {"docs/prd.md": PRD}, injection(), Claim("No end", "docs/prd.md", "never expires")
    )
    assert "1 point to fix before merging · 1 point would block" in world.comment(pull)
    assert (len(pull.review_comments), world.reason(pull).startswith("Blocked by F1.")) == (1, True)


def test_five_points_and_what_to_do_come_within_60_words_and_nothing_is_said_twice(world):
    votes = ["critical", "critical", "major", "major", "minor"]
    claims = [
        Claim(
            f"Order total ignores discount {n}",
            "shop/many.py",
            f"x{n} = 1",
            vote=vote,
            extra={"detail": f"Why {n}."},
        )
        for n, vote in enumerate(votes)
    ]
    pull = world.open({"shop/many.py": "".join(f"x{n} = 1\n" for n in range(5))}, *claims)
    said = world.comment(pull)
    opening = "".join(in_sight(said).partition("REASON")[:2])
    assert len(re.findall(r"\S*\w\S*", opening)) <= 60
    assert all(claim.title in opening and said.count(claim.title) == 1 for claim in claims)
    assert [said.count(f"Why {n}.") for n in range(5)] == [1] * 5


def test_an_inline_comment_folds_its_own_brief(world):
    rule = "Every query takes its values as parameters."
    world.github.commit("main", {"AGENTS.md": f"# Rules\n\n{rule}\n"})
    pull = world.open(BAD | {"shop/refunds.py": BAD_REFUNDS}, injection(extra={"rule": rule}), overpay())
    folded = world.thread(pull, "SQL injection")["body"].partition("Fix brief for a coding agent")[2]
    assert f"Rule: {rule} (AGENTS.md)" in folded and "Place: shop/orders.py:2" in folded
    assert "Refund" not in folded


@pytest.mark.parametrize(
    "words",
    [
        "Doesn't typer set the status?",
        "how is this reached",
        "F1 really?",
        "help, is F1 real?",
        "Ça marche ?",
    ],
)
def test_a_question_needs_no_verb(world, blocked, words):
    ran = world.say(blocked, f"/multimind {words}")
    assert [call.shape for call in ran.calls] == ["answer"]
    assert words.removeprefix("F1 ") in ran.prompts() and "Scripted answer." in world.last_reply(blocked)


@pytest.mark.parametrize(
    ("words", "hint"),
    [
        ("wave F1 Fine.", "`/multimind waive F3 REASON`"),
        ("chalenge F1 Is it not escaped?", "`/multimind challenge F3 ARGUMENT`"),
        ("thanks a lot", "`/multimind help`"),
        ("status?", "`/multimind help`"),
    ],
)
def test_a_near_miss_gets_a_short_hint_and_costs_nothing(world, blocked, words, hint):
    assert world.say(blocked, f"/multimind {words}").calls == []
    assert hint in world.last_reply(blocked) and len(world.last_reply(blocked)) < 200
    assert world.gate(blocked) == "failure"


def test_what_to_do_comes_within_60_words_however_long_the_titles_are(world):
    title = "The order total ignores the discount when a coupon and a gift card meet in case {}"
    claims = [Claim(title.format(n), "shop/many.py", f"x{n} = 1") for n in range(5)]
    pull = world.open({"shop/many.py": "".join(f"x{n} = 1\n" for n in range(5))}, *claims)
    opening, _, rest = in_sight(world.comment(pull)).partition("REASON")
    assert len(opening.split()) <= 60
    assert all(claim.title in rest.partition("shop/many.py")[0] for claim in claims)
