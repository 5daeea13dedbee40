"""Calls that go on for several turns: on every route, each at its own pace, and within the limits."""

import json
import threading
from dataclasses import replace

import pytest

from bot.providers.panel import open_panel
from bot.replies import Critique
from bot.settings import Settings
from tests.providers.asking import GOOD, HTTP_SEATS, TODAY, ask_over, ignore, in_turn, question
from tests.servers.models import KEYS, ModelServer, Raw, Status, Text

ASKS = {"lookups": [{"kind": "search", "target": "more"}]}


def opened(server, **settings):
    return open_panel(Settings(panel="current", **settings), server.environ("all"), today=TODAY)


def for_turns(turns):
    return lambda call, reply: (
        replace(call, added=(*call.added, "More.")) if len(call.added) < turns else None
    )


def marks(request):
    """Which of the user's texts end a prefix that is to be cached."""
    blocks = (request.body.get("messages") or request.body["input"])[-1]["content"]
    return [block["text"] for block in blocks if {"cache_control", "prompt_cache_breakpoint"} & set(block)]


@pytest.mark.parametrize("protocol", HTTP_SEATS)
def test_results_follow_the_task_without_any_key_and_fields_can_be_left_out(protocol):
    call = replace(
        question(HTTP_SEATS[protocol], Critique), added=("First.", KEYS["zai"]), without={"support"}
    )
    with ModelServer(in_turn(ASKS)) as server:
        asked = ask_over(server, protocol, call)
    (request,) = server.requests
    assert "The task.\n\nFirst.\n\n" in request.prompt and KEYS["zai"] not in request.prompt
    assert '"lookups"' in json.dumps(request.schema) and '"support"' not in json.dumps(request.schema)
    assert asked.reply.only_asks


def test_a_reply_that_only_asks_when_it_may_not_is_no_clean_review():
    call = replace(question("glm", Critique), without={"lookups"})
    with ModelServer(in_turn(ASKS)) as server:
        asked = ask_over(server, "zai", call)
    assert (asked.reply, asked.seat.status, len(server.requests)) == (None, "out", 3)


@pytest.mark.parametrize("route", ["api", "openrouter"])
@pytest.mark.parametrize("seat", ["claude", "gpt"])
@pytest.mark.parametrize(("reused", "marked"), [(0, []), (1, ["The material."]), (4, ["One.", "Two."])])
def test_a_cache_write_is_paid_for_only_where_it_is_asked_for(route, seat, reused, marked):
    call = replace(question(seat), added=("One.", "Two."), reused=reused)
    with ModelServer(in_turn(GOOD)) as server:
        ask_over(server, "", call, route=route)
    (request,) = server.requests
    assert marks(request) == marked
    assert json.dumps(request.body).count("ephemeral") == len(marked) * (seat == "claude" or route != "api")
    assert request.body.get("prompt_cache_options") == ({"mode": "explicit"} if seat == "gpt" else None)
    assert "instructions" not in request.body


def test_openrouter_gives_up_the_cache_option_before_the_schema():
    refusal = Status(404, message="No endpoints found that can handle the requested parameters.")
    with ModelServer(in_turn(refusal, GOOD)) as server:
        assert ask_over(server, "", question("gpt"), route="openrouter").reply
    first, second = (request.body for request in server.requests)
    assert "prompt_cache_options" not in second
    assert (second["response_format"], second["session_id"]) == (
        first["response_format"],
        first["session_id"],
    )


def test_a_seat_does_not_wait_for_the_others_between_turns():
    ahead = threading.Event()

    def script(request):
        if request.seat == "gpt" and request.prompt.count("More.") == 3:
            ahead.set()
        assert request.seat == "gpt" or ahead.wait(30)
        return GOOD

    with ModelServer(script) as server, opened(server) as panel:
        assert all(panel.ask([question("claude"), question("gpt")], ignore, for_turns(3)))
    assert len(server.requests) == 8


def test_the_cap_is_checked_between_turns_and_half_of_it_is_kept_for_answers():
    pressed = []

    def follow(call, reply):
        pressed.append(panel.is_pressed())
        return for_turns(50)(call, reply)

    with ModelServer(in_turn(GOOD)) as server, opened(server, max_cost_usd=0.5) as panel:
        assert panel.ask([question("claude", material="word " * 10_000)], ignore, follow) == [None]
        assert "max_cost_usd" in panel.halted()
        assert 0.4 < panel.seats()[0].usage.cost_usd <= 0.5
    assert pressed == [False] * 3 + [True] * 5


def test_half_of_the_time_is_kept_for_answers():
    with ModelServer(in_turn(GOOD)) as server, opened(server, deadline_minutes=10) as panel:
        assert not panel.is_pressed()
        panel._started -= 301
        assert panel.is_pressed() and not panel.halted()


def test_a_retry_leaves_the_host_that_gave_an_empty_reply():
    with ModelServer(in_turn(Text(""), Text(""), GOOD)) as server:
        assert ask_over(server, "openrouter").reply
    assert len({request.body["session_id"] for request in server.requests}) == 3


def test_a_host_that_ignores_the_schema_costs_one_try_in_all():
    def script(request):
        return GOOD if '"top"' in request.prompt else Text("F1 comes first.")

    with ModelServer(script) as server, opened(server) as panel:
        assert all(panel.ask([question("kimi")], ignore) + panel.ask([question("kimi")], ignore))
    assert len(server.requests) == 3


@pytest.mark.parametrize(
    ("route", "refusal"),
    [
        (
            "api",
            Status(400, message="The compiled grammar is too large, which would cause performance issues."),
        ),
        ("openrouter", Status(400, message="The compiled grammar is too large.")),
        ("openrouter", Status(404, message="No endpoints available matching your guardrail restrictions.")),
    ],
)
def test_a_seat_whose_schema_is_refused_goes_on_without_it_and_keeps_its_cache(route, refusal):
    call = replace(question("claude"), reused=1)
    with ModelServer(
        lambda request: refusal if "json_schema" in json.dumps(request.body) else GOOD
    ) as server:
        asked = ask_over(server, "", call, route=route)
    last = server.requests[-1]
    assert (bool(asked.reply), asked.waits, marks(last)) == (True, [], marks(server.requests[0]))
    assert '"top"' in last.prompt and marks(last)


def test_geminis_continuation_is_a_token_limit_and_no_refusal():
    stopped = {"candidates": [{"finishReason": "CONTINUATION"}], "modelVersion": "gemini-3.1-pro-preview"}
    cut = Raw(json.dumps(stopped).encode(), headers=(("Content-Type", "application/json"),))
    with ModelServer(in_turn(cut, GOOD)) as server:
        assert ask_over(server, "gemini").reply
    assert server.requests[1].body["generationConfig"]["thinkingConfig"] == {"thinkingLevel": "low"}
