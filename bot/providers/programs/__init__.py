"""Seats the makers' command-line programs, for people who have a subscription and no key."""

from collections.abc import Mapping

from bot.providers.attempt import Connector
from bot.providers.programs.claude import Claude
from bot.providers.programs.codex import Codex
from bot.providers.programs.gemini import Gemini
from bot.providers.route import Route


def connect(route: Route, environ: Mapping[str, str]) -> Connector:
    if route.model.maker == "anthropic":
        return Claude(route, environ)
    return Codex(route, environ) if route.model.maker == "openai" else Gemini(route, environ)
