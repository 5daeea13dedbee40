"""Asks one seat one question, without really waiting between tries."""

from dataclasses import dataclass
from datetime import date

from bot.providers.panel import open_panel
from bot.record.panel import Call, Seat
from bot.replies import Ranking
from bot.settings import Settings

TODAY = date(2026, 12, 25)
GOOD = {"top": [{"id": "F1", "reason": "It loses data."}]}
HTTP_SEATS = {
    "anthropic": "claude",
    "responses": "gpt",
    "gemini": "gemini",
    "zai": "glm",
    "openrouter": "kimi",
    "compatible": "inhouse",
}


@dataclass
class Asked:
    reply: object
    seat: Seat
    waits: list


def question(seat, shape=Ranking, material="The material.", ids=()):
    return Call(seat, shape, "The system prompt.", material, "The task.", ids)


def ignore(call, answered):
    pass


def in_turn(*outcomes):
    """A script that plays these outcomes, and then repeats the last."""
    left = list(outcomes)
    return lambda request: left.pop(0) if len(left) > 1 else left[0]


def ask_once(environ, call, wish=None, panel="current", **settings):
    waits = []

    async def sleep(seconds):
        waits.append(seconds)

    chosen = Settings(panel=panel, seats={call.seat: wish or {}}, **settings)
    with open_panel(chosen, environ, today=TODAY, sleep=sleep) as live:
        [reply] = live.ask([call], ignore)
        return Asked(reply, next(seat for seat in live.seats() if seat.id == call.seat), waits)


def ask_over(server, protocol, call=None, environ=None, panel="current", **wish):
    if protocol == "compatible":
        wish = {"route": "openai-compatible", "base_url": server.base_url, "model": "house-model"} | wish
    call = call or question(HTTP_SEATS[protocol])
    return ask_once(server.environ("all") | (environ or {}), call, wish, panel)
