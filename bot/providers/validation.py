"""Validates a model's text as the reply that was asked for. Nothing is repaired or made up."""

from collections.abc import Callable
from typing import Any

from pydantic import ValidationError

from bot.providers import failures
from bot.providers.attempt import RawReply
from bot.providers.find_json import find_json_object
from bot.providers.route import Route
from bot.record.panel import R


def read_reply(raw: RawReply, shape: type[R], route: Route, scrub: Callable[[str], str]) -> R:
    if other := next((name for name in raw.models if name and not route.accepts(name)), None):
        raise failures.other_model(route, other)
    if raw.failure:
        raise raw.failure
    if raw.cut_off:
        raise failures.cut_off(route)
    if not (text := raw.text.lstrip("\ufeff").strip()):
        raise failures.empty(route)
    try:
        return shape.model_validate(_scrubbed(find_json_object(text), scrub))
    except ValidationError as error:
        problems = (f"{'.'.join(map(str, e['loc'])) or shape.name}: {e['msg']}" for e in error.errors()[:5])
        raise failures.wrong_shape(route, "; ".join(problems)) from None
    except (ValueError, RecursionError) as error:
        raise failures.wrong_shape(route, f"invalid JSON: {error}") from None


def _scrubbed(value: Any, scrub: Callable[[str], str]) -> Any:
    """Removes keys once JSON's escapes are undone, and half surrogate pairs, which could not be saved."""
    if isinstance(value, str):
        return scrub(value.encode(errors="replace").decode())
    if isinstance(value, list):
        return [_scrubbed(item, scrub) for item in value]
    if isinstance(value, dict):
        return {key: _scrubbed(item, scrub) for key, item in value.items()}
    return value
