"""Streamed replies: read whole, never taken when they break off, and paid for when abandoned."""

import asyncio
import json
from dataclasses import replace
from types import SimpleNamespace

import pytest

from bot.providers import retries
from bot.providers.attempt import RawReply, StreamProgress
from bot.providers.panel import open_panel
from bot.settings import Settings
from tests.providers.asking import GOOD, HTTP_SEATS, ask_over, ignore, in_turn, question
from tests.servers.models import ModelServer, OnePiece, Raw, Status, Trickle, Unfinished

every_route = pytest.mark.parametrize("protocol", HTTP_SEATS)
PRICE = {"input": 1, "output": 1}


@every_route
def test_a_stream_and_a_reply_in_one_piece_come_to_the_same(protocol):
    with ModelServer(in_turn(GOOD, OnePiece(GOOD))) as server:
        streamed, whole = ask_over(server, protocol), ask_over(server, protocol)
    assert [bool(request.events) for request in server.requests] == [True, False]
    assert streamed == whole and whole.reply.model_dump() == GOOD


@every_route
def test_a_service_that_will_not_stream_costs_no_try(protocol):
    def script(request):
        if protocol == "gemini" and "stream" in request.path:
            return Raw(b"Not Found", 404)
        return (
            Status(400, message="Get verified to stream this model.") if request.body.get("stream") else GOOD
        )

    with ModelServer(script) as server:
        asked = ask_over(server, protocol)
    assert (asked.reply.model_dump(), asked.seat.usage.calls, len(server.requests)) == (GOOD, 1, 2)


def test_a_server_that_lacks_stream_options_still_streams_and_is_still_paid():
    refusal = Status(422, message="Extra inputs are not permitted: stream_options")
    with ModelServer(lambda request: refusal if "stream_options" in request.body else GOOD) as server:
        asked = ask_over(server, "compatible", price=PRICE)
    assert server.requests[-1].events and asked.reply and asked.seat.usage.cost_usd > 0


@every_route
@pytest.mark.parametrize(
    ("then", "words"), [("close", "broke off"), ("error", "upstream host failed"), ("hang", "fell silent")]
)
def test_a_stream_with_no_end_is_no_answer_even_if_its_json_is_whole(protocol, then, words, monkeypatch):
    if then == "hang":
        monkeypatch.setattr(retries, "IDLE_SECONDS", 0.02)
    with ModelServer(in_turn(Unfinished(GOOD, then))) as server:
        asked = ask_over(
            server, protocol, question(HTTP_SEATS[protocol], material="word " * 900), price=PRICE
        )
    assert (asked.reply, asked.waits) == (None, [3, 5])
    assert words in asked.seat.reason
    assert asked.seat.usage.input_tokens > 3 * 1000 and asked.seat.usage.output_tokens >= 3 * 10


def test_abandoned_tries_count_against_the_cap():
    call = question("kimi", material="x" * 300_000)  # about $0.2 a try
    settings = Settings(panel="current", max_cost_usd=0.5, seats={"kimi": {"timeout_seconds": 0.01}})

    async def no_wait(seconds):
        pass

    with (
        ModelServer(in_turn(Trickle())) as server,
        open_panel(settings, server.environ(), sleep=no_wait) as panel,
    ):
        assert panel.ask([call], ignore) == panel.ask([question("gpt")], ignore) == [None]
        assert "max_cost_usd" in panel.halted()
        assert panel.seats()[-1].notes == ("The cost of kimi includes an estimate for abandoned tries: 3.",)


def test_a_stream_that_a_halt_cuts_off_is_counted(monkeypatch):
    monkeypatch.setattr(StreamProgress, "add", lambda progress, words: panel.halt("Stopped."))
    with (
        ModelServer(in_turn(Unfinished(GOOD, "hang"))) as server,
        open_panel(Settings(), server.environ()) as panel,
    ):
        assert panel.ask([question("claude")], ignore) == [None]
        assert panel.seats()[0].usage.cost_usd > 0


def test_a_request_that_is_turned_down_costs_nothing():
    with ModelServer(in_turn(Status(503))) as server:
        assert ask_over(server, "openrouter").seat.usage.cost_usd == 0


@pytest.mark.parametrize(
    ("words", "stream_timeout", "answered"), [("Hm.", 60, True), ("", 60, False), ("Hm.", 0, False)]
)
def test_only_a_model_that_is_writing_outlasts_its_time_out(words, stream_timeout, answered):
    async def send(asked):
        asked.progress.add(words)
        await asyncio.sleep(0.03 if answered else 60)
        return RawReply(json.dumps(GOOD))

    with open_panel(Settings(), {"GLM_API_KEY": "k"}, sleep=lambda _: asyncio.sleep(0)) as panel:
        caller = panel._callers["glm"]
        caller.route = replace(caller.route, timeout=0.01, stream_timeout=stream_timeout)
        caller.connectors = SimpleNamespace(of=lambda route: SimpleNamespace(send=send))
        assert (panel.ask([question("glm")], ignore) != [None]) is answered


@pytest.mark.parametrize(("wish", "limits"), [({}, (480, 600)), ({"timeout_seconds": 90}, (90, 90))])
def test_timeout_seconds_bounds_the_whole_of_a_try(wish, limits):
    with open_panel(Settings(panel="current", seats={"glm": wish}), {"GLM_API_KEY": "k"}) as panel:
        assert (panel.routes["glm"].timeout, panel.routes["glm"].stream_timeout) == limits


def chat_stream(*texts, label="text/event-stream"):
    """None stands for an event that is cut short."""
    events = [json.dumps({"choices": [{"delta": {"content": text}}]}) if text else '{"cho' for text in texts]
    body = "\ufeff" + "".join(f"data: {one}\r\n\r\n" for one in (*events, "[DONE]"))
    return in_turn(Raw(body.encode(), headers=(("content-type", label),)))


@pytest.mark.parametrize("label", ["text/event-stream", "text/plain; charset=latin-1"])
def test_a_stream_is_read_whatever_a_gateway_calls_it(label):
    with ModelServer(chat_stream(json.dumps(GOOD)[:9], json.dumps(GOOD)[9:], label=label)) as server:
        assert ask_over(server, "compatible").reply.model_dump() == GOOD


def test_a_stream_with_a_garbled_event_is_not_pieced_together():
    with ModelServer(chat_stream('{"top": [', None, "]}")) as server:
        assert ask_over(server, "compatible").reply is None
