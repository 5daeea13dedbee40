"""Open decisions, `/multimind decide`, `/multimind next`, and how a decision reaches later code."""

import pytest

from tests.cast import SEATS, Claim
from tests.shop import BOOKING, DEPOSIT, FIXED_ORDERS, GOOD, INJECTED, WAITLIST, injection, no_shows

((PATH, TEXT),) = BOOKING.items()
TIE = dict.fromkeys(SEATS[3:], "reject")
BRANCH = "multimind/reports"


def heading(world, pull):
    return world.comment(pull).partition("\n")[0]


def edited(world, pull, words="\nOne unrelated line.\n"):
    return world.push(pull, {PATH: TEXT + words})


@pytest.fixture
def split(world):
    return world.open(BOOKING, no_shows())


def test_a_tie_is_an_open_decision_that_blocks_nothing_and_outlives_a_push(world):
    claim = no_shows(offers={}, votes=TIE)
    pull = world.open(BOOKING, claim)
    for _ in range(2):
        assert (heading(world, pull), world.gate(pull)) == (
            "## Multi-Mind · 🟡 Before building: 1 open decision",
            "success",
        )
        for text in (world.comment(pull), world.report(pull).partition("The full record")[0]):
            assert all(
                words in text for words in ("Nothing deters", "tied", "Against it (deepseek, glm, kimi)")
            )
        claim.by = ()
        edited(world, pull)


def test_a_tie_in_code_is_counted_too(world):
    pull = world.open(
        {"shop/orders.py": f"def find(db, customer):\n    {INJECTED}\n"}, injection(vote="major", votes=TIE)
    )
    assert heading(world, pull).endswith("✅ No blocker · 1 open decision")


@pytest.mark.parametrize("path", [PATH, "shop/steps.py"])
@pytest.mark.parametrize("vote", ["major", "minor"])
@pytest.mark.parametrize("found_again", [False, True])
def test_every_upheld_point_keeps_its_id_until_it_is_fixed(world, path, vote, found_again):
    lines = [f"step_{n}(the_order, at_once)\n" for n in range(7)]
    claims = [
        Claim(f"Flaw {n}", path, line.strip(), by=(SEATS[n % 6],), vote=vote) for n, line in enumerate(lines)
    ]
    pull = world.open({path: "".join(lines)}, *claims)

    def standing():
        return {one.id: (one.point.title, one.status) for one in world.state(pull).points}

    before = standing()
    for claim in claims:
        claim.by = claim.by if found_again else ()
    world.push(pull, {path: "".join(lines) + "unrelated = True\n"})
    assert standing() == before and len(before) == 7
    assert all(claim.title in world.comment(pull) for claim in claims)
    last = next(id_ for id_ in before if not world.state(pull).point(id_).action)
    mended = "".join(lines).replace(world.state(pull).point(last).point.place.text, "mended()")
    world.push(pull, {path: mended})
    assert standing() == before | {last: (before[last][0], "fixed")}


def test_a_choice_stays_open_across_a_push_and_is_not_paid_for_again(world, split):
    ran = edited(world, split)
    assert "options" not in {call.shape for call in ran.calls}
    assert "1 open decision" in heading(world, split) and WAITLIST in world.comment(split)


@pytest.mark.parametrize(
    ("words", "decision"),
    [
        ("A deposit of 5 euros, for groups only.", "A deposit of 5 euros, for groups only."),
        ("B", WAITLIST),
        ("option a: but only on Fridays.", f"{DEPOSIT} but only on Fridays."),
    ],
)
def test_a_decision_closes_the_divergence_with_no_model_call(world, split, words, decision):
    ran = world.say(split, f"/multimind decide F1 {words}")
    assert (ran.calls, heading(world, split)) == ([], "## Multi-Mind · ✅ Ready to build")
    for text in (world.comment(split), world.report(split)):
        assert f"`colleague` decided F1: {decision}" in text and "Open decisions" not in text
    assert f"**Decision (Nothing deters no-shows):** {decision}" in world.last_reply(split)
    assert ran.result["points"][0]["decision"] == {"by": "colleague", "text": decision}


def test_a_blocker_still_needs_its_edit_and_the_seats_that_vote_on_it_see_the_decision(world):
    pull = world.open(BOOKING, no_shows(vote="critical"))
    world.say(pull, "/multimind decide F1 B")
    assert world.gate(pull) == "failure" and "It blocks until the edit" in world.last_reply(pull)
    assert f"**Decided:** {WAITLIST}" in world.comment(pull)
    ran = world.push(pull, {PATH: TEXT.replace("A booking is free.", "Free tables go to the waitlist.")})
    assert WAITLIST in ran.prompts("ballot").partition("has decided how to settle it")[2]
    assert (world.gate(pull), world.state(pull).point("F1").status) == ("success", "fixed")


def test_a_decision_lifts_nothing_that_fail_on_names_later(world, split):
    world.say(split, "/multimind decide F1 A")
    world.settings("fail_on: p1")
    world.run(split.event("reopened"))
    assert world.gate(split) == "failure"


@pytest.mark.parametrize(
    ("settings", "words", "refusal"),
    [
        ("waivers: {by: maintainers}", "F1 B", "only maintainers"),
        ("", "F1", "needs a point's id"),
        ("", "F1 TEXT", "needs a point's id"),
        ("", "F9 Deposits.", "no point F9"),
    ],
)
def test_a_decision_that_is_refused_changes_nothing(world, split, settings, words, refusal):
    world.settings(settings)
    world.say(split, f"/multimind decide {words}")
    assert (refusal in world.last_reply(split), world.state(split).decisions) == (True, ())


def test_a_letter_needs_options(world, blocked):
    world.say(blocked, "/multimind decide F1 B")
    assert "no options A and B" in world.last_reply(blocked)


def test_a_decision_that_another_run_overwrites_comes_back(world, split):
    (comment,) = world.ours(split)
    before = comment["body"]
    world.say(split, "/multimind decide F1 B", report="none")
    comment["body"] = before
    world.run(split.event("reopened"), report="none")
    assert world.state(split).decision_on("F1").reason == WAITLIST


def test_next_drafts_the_note_with_look_ups_and_decisions_and_no_point_whose_quote_is_gone(world):
    gone = Claim(
        "Opening hours are vague",
        PATH,
        "Tables can be booked in the evening.",
        vote="major",
        when_changed=None,
    )
    kept = Claim("No limit on guests", PATH, "A guest books a table online.", vote="major")
    pull = world.open(BOOKING, no_shows(), gone, kept)
    world.say(pull, f"/multimind decide {world.id_of(pull, 'no-shows')} B")
    world.push(pull, {PATH: TEXT.replace("in the evening", "from 18:00")})
    world.cast.lookups["note"] = [[("read", "shop/refunds.py")]]
    spent, event = world.state(pull).spending.cost_usd, pull.say("/multimind next")
    prompt = world.run(event).calls[-1].prompt
    assert WAITLIST in prompt.partition("What the team has decided")[2] and "gateway.send" in prompt
    assert (kept.title in prompt, gone.title in prompt, DEPOSIT in prompt) == (True, False, False)
    assert "# Architecture note" in world.last_reply(pull) and "Scripted design." in world.last_reply(pull)
    assert world.state(pull).spending.cost_usd > spent and world.run(event).calls == []


@pytest.mark.parametrize("with_a_prd", [False, True])
def test_next_drafts_the_fixes_for_code(world, blocked, with_a_prd):
    if with_a_prd:
        world.push(blocked, BOOKING)
    world.cast.edits = [("shop/orders.py", INJECTED, FIXED_ORDERS.split("\n")[1].strip())]
    world.say(blocked, "/multimind next")
    reply = world.last_reply(blocked)
    assert ("A draft of a fix for F1" in reply, "Architecture note" in reply) == (True, with_a_prd)
    assert len(world.state(blocked).spending.charges) == 2 + 2 * with_a_prd


def test_next_needs_a_debate(world):
    pull = world.github.open_pull(BOOKING)
    assert (world.say(pull, "/multimind next").calls, "no valid debate" in world.last_reply(pull)) == (
        [],
        True,
    )


@pytest.fixture
def settled(world):
    """A PRD's pull request with a decision, a waiver and an open point."""
    waived = Claim("Opening hours are vague", PATH, "Tables can be booked in the evening.")
    left = Claim("No limit on guests", PATH, "A guest books a table online.", vote="major")
    pull = world.open(BOOKING, no_shows(), waived, left)
    world.say(pull, f"/multimind decide {world.id_of(pull, 'no-shows')} B")
    world.say(pull, f"/multimind waive {world.id_of(pull, 'hours')} Each restaurant sets its own.")
    world.cast.claims = []
    return pull


@pytest.mark.parametrize("close_ran", [True, False])
def test_later_code_is_judged_with_what_the_prds_debate_left(world, settled, close_ran):
    settled.merge()
    if close_ran:
        world.run(settled.event("closed"))
    code = world.open(GOOD, body=f"Builds {PATH}.")
    for shape_words in (WAITLIST, "Each restaurant sets its own.", "No limit on guests (#1"):
        assert shape_words in world.opened.prompts("critique")
    assert f"**The code was judged against:** `{PATH}`" in world.comment(code)


def test_a_point_whose_lines_have_left_the_prd_does_not_travel(world, settled):
    settled.merge()
    world.github.commit("main", {PATH: TEXT.replace("A guest books a table online.", "Up to six may come.")})
    world.open(GOOD, body=f"Builds {PATH}.")
    prompts = world.opened.prompts("critique")
    assert (WAITLIST in prompts, "No limit on guests" in prompts) == (True, False)


def test_nothing_travels_from_a_pull_request_that_is_not_merged(world, settled):
    world.github.commit("main", BOOKING)
    world.open(GOOD, body=f"Builds {PATH}.")
    prompts = world.opened.prompts("critique")
    assert ("A booking is free." in prompts, WAITLIST in prompts) == (True, False)


def test_a_damaged_record_is_said_and_kept(world, settled):
    (path,) = (path for path in world.github.ls(BRANCH) if "/specs/" in path)
    world.github.commit(BRANCH, {path: "{"})
    settled.merge()
    assert "The decisions were not kept" in world.run(settled.event("closed")).log
    code = world.open(GOOD, body=f"Builds {PATH}.")
    assert (world.gate(code), world.github.read(BRANCH, path)) == ("success", "{")
    assert "The seats get no earlier decisions" in world.opened.log
