from datetime import date

import pytest

from bot.i18n import Words
from bot.providers.advice import ways_to_add_seats
from bot.providers.catalogue import catalogue
from bot.providers.panel import open_panel
from bot.settings import Settings
from bot.settings.model import BUILT_IN_SEATS
from tests.providers.asking import TODAY

ROUTER = {"OPENROUTER_API_KEY": "k"}
MAKERS = dict.fromkeys(("ANTHROPIC_API_KEY", "OPENAI_API_KEY", "GEMINI_API_KEY", "GLM_API_KEY"), "k")


def seats(environ, today=TODAY, in_action=False, **settings):
    with open_panel(Settings(**settings), environ, today=today, in_action=in_action) as panel:
        return {seat.id: seat for seat in panel.seats()}


@pytest.mark.parametrize("panel", ["classic", "current"])
def test_one_openrouter_key_seats_six_priced_models(panel):
    seated = seats(ROUTER, panel=panel)
    assert tuple(seated) == BUILT_IN_SEATS
    assert all(
        seat.status == "active" and seat.price and seat.route == "OpenRouter" for seat in seated.values()
    )
    assert len({seat.model.split("/")[0] for seat in seated.values()}) == 6


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        (name, kind)
        for name, model in catalogue().models.items()
        for kind, listing in model.routes.items()
        if kind != "cli" and (listing.ends or date.max) > TODAY
    ],
)
def test_each_model_is_seated_by_name_on_each_live_hosted_route_with_its_price(name, kind):
    model = catalogue().models[name]
    seat = seats(ROUTER if kind == "openrouter" else MAKERS, seats={"gemini": {"model": name}})["gemini"]
    assert (seat.status, seat.model) == ("active", model.routes[kind].name)
    assert (seat.route == "OpenRouter") == (kind == "openrouter")
    assert (seat.price, seat.long_price) == (model.price, model.long_price)
    assert seat.price.input > 0 and seat.price.output > 0


def test_each_classic_model_that_differs_names_the_current_one_as_successor():
    for persona in catalogue().seats.values():
        classic, current = (catalogue().find(persona.models[panel]) for panel in ("classic", "current"))
        assert classic is current or classic.successor == persona.models["current"]


def test_the_makers_api_comes_first_unless_it_has_retired_the_model():
    assert [seat.route for seat in seats(ROUTER | MAKERS).values()] == [
        "Anthropic API",
        "OpenRouter",
        "Gemini API",
        "OpenRouter",
        "Z.AI API",
        "OpenRouter",
    ]


def test_a_seat_is_out_from_the_day_its_model_ends():
    assert seats(MAKERS, date(2027, 1, 21))["claude"].status == "active"
    assert "`panel: current`" in seats(MAKERS, date(2027, 1, 22))["claude"].reason


def test_a_pinned_route_is_the_only_one_and_is_tried_past_its_date():
    pins = {"claude": {"route": "openrouter"}, "gpt": {"route": "api"}, "kimi": {"route": "api"}}
    seated = seats(MAKERS, seats=pins)
    assert seated["claude"].reason == "No key. Set OPENROUTER_API_KEY."
    assert seated["gpt"].route == "OpenAI API"
    assert "has no api route" in seated["kimi"].reason


@pytest.mark.parametrize(
    ("environ", "model", "sent"),
    [
        (MAKERS, "another-model", "another-model"),
        (ROUTER, "another-model", "google/another-model"),
        (MAKERS | ROUTER, "qwen/qwen-max", "qwen/qwen-max"),
        (MAKERS, "Claude-Opus-5.5", "claude-opus-5-5"),
    ],
)
def test_a_model_from_the_settings_is_the_one_sent(environ, model, sent):
    assert seats(environ, seats={"gemini": {"model": model}})["gemini"].model == sent


def test_seats_can_be_removed_and_added():
    own = {
        "route": "openai-compatible",
        "base_url": "http://127.0.0.1:9",
        "model": "m",
        "context_tokens": 8000,
    }
    own |= {"persona": "Database Sceptic", "weight": {"review": 1.2}}
    seated = seats(
        {}, seats={"kimi": {"enabled": False}, "db": own, "keyed": own | {"key_env": "MULTIMIND_K"}}
    )
    assert "kimi" not in seated
    assert (seated["db"].weight, seated["db"].window) == ({"review": 1.2, "prd": 1.0}, 6000)
    assert (seated["db"].status, seated["db"].price) == ("active", None)
    assert "Database Sceptic" in seated["db"].focus["prd"]
    assert "MULTIMIND_K is not set" in seated["keyed"].reason


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("GLM_API_KEY", "first-half\nsecond-half"),
        ("GLM_API_KEY", "clé-0123456789"),
        ("GLM_BASE_URL", "api.example.com"),
        ("GLM_BASE_URL", "https://me:password@example.com"),
        ("GLM_BASE_URL", "http://[::1"),
    ],
)
def test_an_unusable_value_is_named_and_not_shown(name, value):
    reason = seats(MAKERS | {name: value})["glm"].reason
    assert name in reason
    assert value not in reason


def test_the_action_speaks_of_inputs_and_not_of_this_machine():
    seated = seats({}, in_action=True)
    assert "anthropic-api-key or openrouter-api-key" in seated["claude"].reason
    advice = "\n".join(ways_to_add_seats(list(seated.values()), Words(), in_action=True))
    assert "openrouter-api-key: ${{ secrets.OPENROUTER_API_KEY }}" in advice
    assert not any(words in advice for words in ("npm", "--local", ".env.local"))
