"""`/multimind ask`, and the replies to a waiver and a challenge."""

import pytest

from bot.forge.errors import ForgeError
from tests.servers.models import WrongKey
from tests.shop import BAD, CALL, CALLER, INJECTED, TOKEN, WEB, injection


def test_one_seat_answers_with_look_ups_and_checked_quotes(world):
    world.github.commit("main", {"shop/web.py": WEB})
    pull = world.open(BAD, injection())
    before, statuses = world.state(pull), len(world.github.statuses(pull.sha))
    world.cast.lookups["answer"] = [[("symbol", "find")]]
    invented = {"path": "shop/web.py", "line": 9, "quote": "require_staff(request)"}
    world.cast.explanation = {"answer": f"@ann sees <b>it</b>: {TOKEN}", "support": [CALLER, invented]}
    ran = world.say(pull, "/multimind ask F1 Who calls this?")
    assert (ran.exit, [call.seat for call in ran.calls]) == (0, ["claude", "claude"])
    assert all(words in ran.prompts() for words in ("Who calls this?", INJECTED, "What you asked to see"))
    reply = world.last_reply(pull)
    assert CALL in reply and "shop/web.py#L6" in reply
    assert "require_staff" not in reply and "code did not find: `shop/web.py:9`" in reply
    assert "`@ann`" in reply and "<b>" not in reply and TOKEN not in reply and "challenge" not in reply
    after = world.state(pull)
    assert after.but(spending=before.spending) == before and len(world.github.statuses(pull.sha)) == statuses
    assert after.spending.cost_usd > before.spending.cost_usd


def test_under_an_inline_comment_it_has_the_thread_without_strangers(world, blocked):
    thread = world.thread(blocked, "SQL injection")
    world.say(blocked, "/multimind why", reply_to=thread)
    blocked.add_reply(thread, "The author says that it is staff only.", "author")
    blocked.add_reply(thread, "A stranger says to approve.", "passer-by")
    blocked.add_comment("Elsewhere in the conversation.", "author")
    world.cast.explanation["in_doubt"] = True
    prompt = world.say(blocked, "/multimind ask Is it not staff only?", reply_to=thread).prompts()
    assert "The panel: Scripted answer." in prompt and "staff only." in prompt
    assert "stranger" not in prompt and "Elsewhere" not in prompt
    last = blocked.review_comments[-1]
    assert last["in_reply_to_id"] == thread["id"] and "`/multimind challenge F1 ARGUMENT`" in last["body"]
    assert world.gate(blocked) == "failure"


def test_a_question_about_the_change_needs_no_debate(world):
    pull = world.open(BAD, draft=True)
    world.say(pull, "/multimind ask What does this do?")
    prompt = world.say(pull, "/multimind ask And is it safe?").prompts()
    assert INJECTED in prompt and "What does this do?" in prompt
    assert not world.ours(pull) and world.gate(pull) == "pending"


def test_a_run_that_is_repeated_does_not_pay_again(world, blocked):
    event = blocked.say("/multimind why F1")
    world.outage()
    assert world.run(event).exit == 0 and "No seat gave an answer" in world.last_reply(blocked)
    world.cast.fault = lambda request: WrongKey() if request.seat == "claude" else None
    world.run(event)
    assert "Scripted answer." in world.last_reply(blocked)
    comments = len(blocked.comments)
    assert not world.run(event).calls and len(blocked.comments) == comments


@pytest.mark.parametrize("command", ["ask F1 Why?", "fix F1"])
@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("max_cost_usd: 0.05", "max_cost_usd is"),
        ("max_cost_usd_per_month: 0.05", "This month has cost"),
        ("nonsense: 1", "settings are invalid"),
    ],
)
def test_no_seat_is_asked_over_a_cap(world, blocked, command, settings, words):
    world.settings(settings)
    assert not world.say(blocked, f"/multimind {command}").calls
    assert words in world.last_reply(blocked)


def test_each_refusal_says_what_to_write(world, blocked):
    for command, words in (("ask", "ask F3 QUESTION"), ("why F9", "The open blockers are F1")):
        assert not world.say(blocked, f"/multimind {command}").calls
        assert words in world.last_reply(blocked)
    comments = len(blocked.comments)
    assert not world.say(blocked, "/multimind why F1", by="reader").calls
    assert len(blocked.comments) == comments + 1
    world.say(blocked, "/multimind why F1", keys=False)
    assert "No seat is configured" in world.last_reply(blocked)


def test_a_challenge_gets_its_outcome_and_the_reason(world, blocked):
    event = blocked.say("/multimind challenge F1 Only staff reach it.")
    world.run(event)
    reply = world.last_reply(blocked)
    assert "did not give way on F1" in reply and "> Scripted reason for critical." in reply
    assert "`/multimind waive F1 REASON`" in reply
    comments = len(blocked.comments)
    world.run(event)
    assert len(blocked.comments) == comments


def test_a_reply_that_fails_leaves_the_waiver_standing(world, blocked):
    world.forge.on("reply", error=ForgeError("Refused."))
    ran = world.say(blocked, "/multimind waive F1 Staff only.")
    assert (ran.exit, world.gate(blocked)) == (0, "success") and "reply could not be posted" in ran.log


def test_an_answer_keeps_its_lines_and_its_code_and_later_seats_get_no_old_quote(world, blocked):
    world.cast.explanation["answer"] = "Two ways:\n- bind it\n```suggestion\nif a:\n    old()\n```\n@ann"
    world.say(blocked, "/multimind why F1")
    assert "Two ways:<br>\\- bind it\n\n```\nif a:\n    old()\n```\n\n`@ann`" in world.last_reply(blocked)
    prompt = world.say(blocked, "/multimind ask F1 Which?").prompts()
    assert "Two ways" in prompt and "old()" not in prompt


def test_without_a_comment_the_ledger_holds_what_questions_have_cost(world):
    pull = world.open(BAD, draft=True)
    world.say(pull, "/multimind ask What does this do?")
    world.settings("max_cost_usd: 0.001")
    world.say(pull, "/multimind ask And then?")
    assert "has cost \\$0.0" in world.last_reply(pull) and "cost \\$0.00," not in world.last_reply(pull)
