"""OpenRouter's limits and errors, and each model's own parameters."""

import asyncio
import threading

import pytest

from bot.providers.attempt import Tokens
from bot.providers.concurrency import ConcurrencyLimit
from bot.providers.panel import open_panel
from bot.record.panel import notes_on
from bot.settings import Settings
from tests.providers.asking import GOOD, TODAY, ask_over, ignore, in_turn, question
from tests.servers.models import CutOff, ModelServer, Refusal, Status, limits


def over_openrouter(script, seat="kimi", **more):
    with ModelServer(script) as server:
        return ask_over(server, "", question(seat), route="openrouter", **more), server.requests


def test_a_limit_that_says_when_it_lifts_spends_no_try():
    held = [limits.in_flight(120), limits.new_account(45)] * 2
    asked, _ = over_openrouter(in_turn(*held, Status(500), Status(500), GOOD))
    assert asked.reply.model_dump() == GOOD
    assert asked.waits[::2] == [120, 120, 3] and all(3 < wait <= 45 for wait in asked.waits[1:4:2])


@pytest.mark.parametrize(
    ("limit", "waits", "words"),
    [
        (limits.in_flight(120), [120] * 4 + [60, 60], "too small for the calls in flight"),
        (limits.new_account(86_400), [60, 60], "limiting the rate"),
    ],
    ids=["in flight", "until tomorrow"],
)
def test_a_limit_that_never_lifts_costs_the_seat_and_not_the_deadline(limit, waits, words):
    asked, _ = over_openrouter(in_turn(limit))
    assert (asked.waits, asked.seat.status) == (waits, "out")
    assert words in asked.seat.reason


def test_a_small_balance_takes_the_calls_a_few_at_a_time_without_the_stated_wait():
    """It has room for two, which stay in flight until the other four have been turned down."""
    lock, crowd, inside, refused = threading.Lock(), threading.Event(), [], []

    def script(request):
        with lock:
            if len(refused) < 4 and len(inside) == 2:
                refused.append(request)
                return limits.in_flight(120)
            inside.append(request)
        assert crowd.wait(30)
        return GOOD

    async def sleep(seconds):
        waits.append(seconds)
        if waits.count(120) == 4:
            crowd.set()
        if seconds == 120:
            await asyncio.Event().wait()

    waits = []
    with (
        ModelServer(script) as server,
        open_panel(Settings(panel="current"), server.environ(), sleep=sleep) as panel,
    ):
        assert all(panel.ask([question(seat) for seat in panel.routes], ignore))
        assert "Add credit" in notes_on(panel.seats())[0]
    assert waits == [120] * 4 + [3] * 4


def test_the_limit_falls_to_what_was_accepted_and_rises_with_answers():
    async def most_at_once(lane):
        inside, most = [], []

        async def call():
            async with lane.slot():
                inside.append(1)
                await asyncio.sleep(0)
                most.append(len(inside))
                inside.pop()

        await asyncio.gather(*(call() for _ in range(9)))
        return max(most)

    async def widths():
        limit = ConcurrencyLimit(4)
        async with limit.slot(), limit.slot(), limit.slot():
            limit.lower()
        seen = []
        for answers in (0, 2, 50):
            for _ in range(answers):
                limit.record_success()
            seen.append(await most_at_once(limit))
        return seen

    assert asyncio.run(widths()) == [2, 3, 4]


def test_the_other_seats_go_on_while_one_model_is_paused():
    waits, lifted = [], asyncio.Event()

    def script(request):
        if request.seat == "gpt":
            assert paused.wait(30)
        return GOOD if request.seat == "gpt" or lifted.is_set() else limits.new_account(50)

    async def sleep(seconds):
        waits.append(seconds)
        paused.set()
        await lifted.wait()

    def done(call, answered):
        order.append(call.seat)
        lifted.set()

    order, paused = [], threading.Event()
    with (
        ModelServer(script) as server,
        open_panel(Settings(panel="current"), server.environ(), sleep=sleep) as panel,
    ):
        assert all(panel.ask([question("kimi")] * 5 + [question("gpt")], done))
    assert order[0] == "gpt" and waits


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (limits.spent("openrouter_guardrail_budget"), "or wait until 2027-01-01"),
        (limits.spent("openrouter_workspace_budget"), "or wait until 2027-01-01"),
        (limits.spent("openrouter_key_limit", 402), "or wait until 2027-01-01"),
        (limits.spent(None, message="Key limit exceeded (total limit)."), "Raise that limit"),
    ],
    ids=["guardrail", "workspace", "key", "key, in words alone"],
)
def test_a_spent_budget_is_named_as_one(error, words):
    asked, requests = over_openrouter(in_turn(error))
    assert "A spending limit" in asked.seat.reason and words in asked.seat.reason
    assert len(requests) == 1


def test_a_hosts_own_cause_is_kept():
    asked, _ = over_openrouter(in_turn(limits.from_host(400, "The grammar is too deep.")))
    assert "SomeHost: The grammar is too deep" in asked.seat.reason


@pytest.mark.parametrize("panel", ["classic", "current"])
@pytest.mark.parametrize("refusal", [limits.no_host(), limits.no_host("matching your data policy")])
def test_azures_hosts_are_reached_with_the_schema_and_the_form_is_remembered(panel, refusal):
    def azure(request):
        return refusal if {"max_tokens", "prompt_cache_options"} & set(request.body) else GOOD

    with (
        ModelServer(azure) as server,
        open_panel(Settings(panel=panel), server.environ(), today=TODAY) as live,
    ):
        assert all(live.ask([question("gpt")] * 3, ignore))
        before = len(server.requests)
        assert all(live.ask([question("gpt")], ignore))
        assert (live.seats()[1].usage.calls, len(server.requests)) == (4, before + 1)
    assert server.requests[-1].body["max_completion_tokens"] == 16_000
    assert {request.body["response_format"]["type"] for request in server.requests} == {"json_schema"}


def test_a_model_with_no_fitting_host_is_not_called_retired_and_keeps_its_schema():
    asked, requests = over_openrouter(in_turn(limits.no_host()))
    assert "takes the request's parameters" in asked.seat.reason and "retired" not in asked.seat.reason
    modes = [request.body.get("response_format", {}).get("type") for request in requests]
    assert modes == ["json_schema", "json_object", None] * 3


@pytest.mark.parametrize(
    ("seat", "model", "cap", "reasoning"),
    [
        ("glm", "glm-5.3", 32_000, [{"effort": "high"}, {"effort": "low"}]),
        ("glm", "glm-4.7", 16_000, [None, {"enabled": False}]),
        ("deepseek", None, 32_000, [{"effort": "high"}, {"effort": "low"}]),
        ("gemini", None, 16_000, [{"effort": "medium"}, {"effort": "low"}]),
    ],
)
def test_each_model_has_its_own_effort_and_cap(seat, model, cap, reasoning):
    asked, requests = over_openrouter(in_turn(CutOff(), GOOD), seat, model=model)
    assert asked.reply and [request.body.get("reasoning") for request in requests] == reasoning
    assert requests[0].body["max_tokens"] == cap


@pytest.mark.parametrize(
    ("model", "sent"),
    [
        ("glm-5.3", ["high", "low"]),
        ("glm-4.7", [None, {"type": "disabled"}]),
        ("glm-5.3-flash", [None, {"type": "disabled"}, "low"]),
    ],
)
def test_zai_is_asked_to_think_less_in_the_way_that_each_model_takes(model, sent):
    with ModelServer(in_turn(CutOff(), GOOD)) as server:
        asked = ask_over(server, "zai", model=model)
    assert (bool(asked.reply), asked.seat.usage.calls) == (True, 2)
    assert [one.body.get("reasoning_effort") or one.body.get("thinking") for one in server.requests] == sent


@pytest.mark.parametrize("model", [None, "deepseek/deepseek-v4-pro"])
def test_deepseek_is_the_release_unless_the_snapshot_is_named(model):
    asked, requests = over_openrouter(in_turn(GOOD), "deepseek", model=model)
    assert asked.reply and requests[0].model == (model or "deepseek/deepseek-v4-pro-0813")


def test_a_key_that_spans_workspaces_works_once_one_is_named():
    def script(request):
        named = request.headers.get("anthropic-workspace-id") == "wrkspc_01"
        return GOOD if named else Status(400, message="anthropic-workspace-id is required for this key")

    with ModelServer(script) as server:
        assert "ANTHROPIC_WORKSPACE_ID" in ask_over(server, "anthropic").seat.reason
        assert ask_over(server, "anthropic", environ={"ANTHROPIC_WORKSPACE_ID": "wrkspc_01\n"}).reply
    assert len(server.requests) == 2


def test_anthropics_reason_for_a_refusal_is_kept():
    with ModelServer(in_turn(Refusal())) as server:
        assert "(cyber: It resembles an exploit)" in ask_over(server, "anthropic").seat.reason


@pytest.mark.parametrize(
    ("seat", "used", "dollars"),
    [
        ("gpt", Tokens(272_000, 10_000), 0.544 + 0.1),
        ("gpt", Tokens(300_000, 10_000), 1.2 + 0.15),
        ("gpt", Tokens(200_000, cached=100_000, cache_write=100_000), 0.01 + 0.25),
        ("gpt", Tokens(400_000, cached=100_000, cache_write=300_000), 0.02 + 1.5),
        ("glm", Tokens(200_000, cached=100_000), 0.14 + 0.026),
    ],
)
def test_list_prices(seat, used, dollars):
    with open_panel(Settings(panel="current"), {"OPENAI_API_KEY": "k", "GLM_API_KEY": "k"}) as panel:
        assert panel.routes[seat].cost(used) == pytest.approx(dollars)
