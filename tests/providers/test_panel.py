import os
import signal
import threading
from dataclasses import replace

import pytest

from bot.i18n import Words
from bot.providers.attempt import Tokens
from bot.providers.catalogue import catalogue
from bot.providers.panel import open_panel
from bot.providers.signals import halt_on_signals
from bot.settings import Settings
from bot.settings.model import BUILT_IN_SEATS
from tests.providers.asking import GOOD, HTTP_SEATS, ask_over, ignore, in_turn, question
from tests.servers.models import ModelServer, Raw, Slow, Status, Trickle, WrongKey

EVERYBODY = [question(seat) for seat in BUILT_IN_SEATS]


def opened(server, spent_usd=0.0, routes="openrouter", **settings):
    return open_panel(Settings(panel="current", **settings), server.environ(routes), spent_usd=spent_usd)


def test_the_calls_of_a_round_go_out_together_and_come_back_in_order():
    all_here = threading.Barrier(6, timeout=20)

    def script(request):
        all_here.wait()
        return {"top": [{"id": request.seat, "reason": ""}]}

    with ModelServer(script) as server, opened(server, routes="all") as panel:
        assert tuple(reply.top[0].id for reply in panel.ask(EVERYBODY, ignore)) == BUILT_IN_SEATS


def test_a_route_keeps_to_its_limit():
    pair, inside, most = threading.Barrier(2, timeout=20), [], []

    def script(request):
        inside.append(request)
        pair.wait()
        server.closing.wait(0.02)
        most.append(len(inside))
        inside.pop()
        return GOOD

    with ModelServer(script) as server, opened(server, seats={"kimi": {"parallel": 2}}) as panel:
        assert all(panel.ask([question("kimi")] * 6, ignore))
    assert max(most) == 2


def test_a_seat_that_is_out_is_not_asked_again_and_every_call_is_reported_once():
    told = []
    calls = [question("gpt"), question("gpt", material="hangs"), question("kimi")]

    def script(request):
        return GOOD if request.seat == "kimi" else Trickle() if "hangs" in request.prompt else WrongKey()

    with ModelServer(script) as server, opened(server) as panel:
        for _ in range(2):
            replies = panel.ask(calls, lambda call, answered: told.append((call.seat, answered)))
            assert [reply is not None for reply in replies] == [False, False, True]
        assert panel.seats()[1].usage.calls == 2
    assert sorted(told) == [("gpt", False)] * 4 + [("kimi", True)] * 2


def test_the_deadline_ends_calls_and_waits_and_leaves_the_seats_in():
    script = lambda request: Trickle() if request.seat == "gpt" else Status(429, wait=60)  # noqa: E731
    with ModelServer(script) as server, opened(server, deadline_minutes=0.005) as panel:
        assert panel.ask(EVERYBODY, ignore) == [None] * 6
        assert "deadline_minutes" in panel.halted()
        assert {seat.status for seat in panel.seats()} == {"active"}


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_keeps_the_replies_so_far(number):
    before = signal.getsignal(number)

    def done(call, answered):
        if answered:
            threading.Timer(0.05, os.kill, (os.getpid(), number)).start()

    with (
        ModelServer(lambda r: GOOD if r.seat == "claude" else Slow(600, GOOD)) as server,
        opened(server) as panel,
    ):
        with halt_on_signals(panel, Words()):
            first, *rest = panel.ask(EVERYBODY, done)
        assert (first.model_dump(), rest) == (GOOD, [None] * 5)
        assert panel.interrupted
        assert number.name in panel.halted()
        assert panel.ask(EVERYBODY[:1], ignore) == [None]
    assert signal.getsignal(number) is before


def test_a_fault_in_the_callers_own_code_is_not_swallowed():
    with ModelServer(in_turn(GOOD, Trickle())) as server, opened(server) as panel, pytest.raises(KeyError):
        panel.ask(EVERYBODY, lambda call, answered: {}[call.seat])


def test_the_budget_counts_earlier_runs_and_is_checked_before_any_request():
    with ModelServer(in_turn(GOOD)) as server, opened(server, spent_usd=19.99) as panel:
        assert panel.ask(EVERYBODY, ignore) == [None] * 6
        assert "max_cost_usd" in panel.halted()
    assert server.requests == []


def test_the_budget_counts_what_this_run_has_spent():
    call = question("kimi", material="x" * 300_000)  # estimated at $0.21, and billed at $0.15
    with ModelServer(in_turn(GOOD)) as server, opened(server, max_cost_usd=0.3) as panel:
        assert [panel.ask([call], ignore) != [None] for _ in range(2)] == [True, False]


def test_an_unknown_price_is_unknown_and_outside_the_cap():
    with ModelServer(in_turn(GOOD)) as server:
        own = {"route": "openai-compatible", "base_url": server.base_url, "model": "m"}
        with opened(server, spent_usd=50, seats={"own": own}) as panel:
            assert panel.ask([question("own")], ignore) != [None]
            assert panel.seats()[-1].usage.cost_usd is None


@pytest.mark.parametrize("protocol", HTTP_SEATS)
def test_usage_is_the_services_own_count_at_the_price_in_the_settings(protocol):
    with ModelServer(in_turn(GOOD)) as server:
        usage = ask_over(server, protocol, price={"input": 100, "output": 200}).seat.usage
    assert (usage.input_tokens, usage.output_tokens) == (server.requests[0].input_tokens, 132)
    assert usage.cost_usd == pytest.approx((usage.input_tokens + 2 * 132) / 10_000)


def test_openrouters_bill_beats_the_listed_price():
    with ModelServer(in_turn(GOOD)) as server:
        usage = ask_over(server, "openrouter", panel="classic").seat.usage
    assert usage.cost_usd == server.requests[0].response["usage"]["cost"]


def test_anthropics_cached_tokens_are_added_and_priced_apart():
    body = b"""{"content": [{"type": "text", "text": "{\\"top\\": []}"}], "usage": {"input_tokens": 1000000,
        "cache_read_input_tokens": 2000000, "cache_creation_input_tokens": 1000000,
        "output_tokens": 100000}}"""
    with ModelServer(in_turn(Raw(body))) as server:
        usage = ask_over(server, "anthropic").seat.usage
    assert (usage.input_tokens, usage.cost_usd) == (4_000_000, pytest.approx(4 + 0.4 + 5 + 2))


def test_a_reply_without_usage_is_estimated():
    body = b'{"choices": [{"message": {"content": "{\\"top\\": []}"}}]}'
    with ModelServer(in_turn(Raw(body))) as server:
        assert ask_over(server, "zai").seat.usage.cost_usd > 0


def test_a_long_gemini_prompt_costs_the_higher_rate():
    with open_panel(Settings(), {"GEMINI_API_KEY": "k"}) as panel:
        route = panel.routes["gemini"]
    assert route.model is catalogue().find("gemini-3")
    assert [route.cost(Tokens(input=n)) for n in (200_000, 250_000)] == pytest.approx([0.4, 1.0])


def test_openrouter_is_told_to_keep_the_model_and_not_the_data():
    with ModelServer(in_turn(GOOD)) as server, opened(server) as panel:
        panel.ask([replace(question("claude"), reused=1)], ignore)
    body = server.requests[0].body
    assert body["provider"] == {"require_parameters": True, "data_collection": "deny"}
    assert ["cache_control" in block for block in body["messages"][1]["content"]] == [True, False]
