"""Reads a service's error: its words, and how long it asks us to wait."""

import json
import math
import re
import time
from collections.abc import Mapping
from email.utils import mktime_tz, parsedate_tz

from bot.providers import failures
from bot.providers.attempt import Retry, TryError
from bot.providers.json_values import count_at, parse_json, text_at, value_at
from bot.providers.route import Route

_NUMBER = r"[0-9]{1,15}(\.[0-9]+)?"
_BUDGETS = ("openrouter_guardrail_budget", "openrouter_workspace_budget", "openrouter_key_limit")
_BUDGET_WORDS = r"key limit exceeded|budget (limit )?exceeded"
IN_FLIGHT_WAIT = 30  # where none is stated


def http_error(route: Route, status: int, phrase: str, headers: Mapping[str, str], text: str) -> TryError:
    """Explains a reply whose status is not 2xx."""
    reply = parse_json(text)
    detail = _error_text(reply) or (phrase if text.lstrip()[:1] in "<" else text)
    failure = _failure(route, status, detail, headers, reply, text)
    failure.status, failure.service_message = status, detail
    return failure


def error_inside(route: Route, holder: object) -> TryError | None:
    """Returns the error that a reply with status 200 carries, if it does."""
    if not (error := value_at(holder, "error")):
        return None
    body = json.dumps(error)
    code = count_at(error, "code")
    return _failure(route, code if 400 <= code < 600 else 200, _error_text(holder) or body, {}, holder, body)


def _failure(
    route: Route, status: int, detail: str, headers: Mapping[str, str], reply: object, body: str
) -> TryError:
    metadata = value_at(reply, "error", "metadata")
    inner = value_at(metadata, "headers")
    if isinstance(inner, dict):  # OpenRouter puts some of them only in the body
        headers = {name.lower(): str(value) for name, value in inner.items()} | dict(headers)
    wait = _stated_wait(headers, body)
    limit = _openrouters_limit(route, status, detail, metadata, wait, _reset(headers))
    return limit or failures.rejected(route, status, detail, body, wait)


def _openrouters_limit(
    route: Route, status: int, detail: str, metadata: object, wait: float, reset: float | None
) -> TryError | None:
    """Recognises OpenRouter's limits by the error, because a user's own seat may point at it too."""
    source = text_at(metadata, "limit_source")
    if text_at(metadata, "reason") == "in_flight_budget_exhausted" or source == "openrouter_in_flight_budget":
        return failures.in_flight(route, detail, wait or IN_FLIGHT_WAIT)
    if source in _BUDGETS or (status in (402, 403) and re.search(_BUDGET_WORDS, detail, re.IGNORECASE)):
        return failures.budget_spent(route, detail, text_at(metadata, "resets_at")[:10])
    if status == 429 and metadata and reset is not None:
        return failures.rate_limited(route, detail, max(wait, reset), Retry.AFTER_RATE_LIMIT)
    return None


def _error_text(reply: object) -> str:
    """Finds the error's message. OpenRouter says only that a host failed, and quotes the host in `raw`."""
    message, metadata = _message(reply), value_at(reply, "error", "metadata")
    raw = value_at(metadata, "raw")
    cause = (_message(parse_json(raw)) or raw) if isinstance(raw, str) else _message(raw)
    if not cause:
        return message
    return ": ".join(filter(None, [text_at(metadata, "provider_name") or message, cause]))


def _message(reply: object) -> str:
    places = (("error", "message"), ("error",), ("message",), ("detail",), (0, "error", "message"))
    return next(filter(None, (text_at(reply, *place) for place in places)), "")


def _stated_wait(headers: Mapping[str, str], body: str) -> float:
    stated = headers.get("retry-after", "").strip()
    if re.fullmatch(_NUMBER, stated):
        return float(stated)
    if (moment := parsedate_tz(stated)) and 1970 < moment[0] < 3000:
        return mktime_tz(moment) - time.time()
    in_body = re.search(rf'"retryDelay":\s*"({_NUMBER})s"', body)  # Gemini's way
    return float(in_body[1]) if in_body else 0


def _reset(headers: Mapping[str, str]) -> float | None:
    """Returns the seconds until the rate limit resets, which is stated in milliseconds since 1970."""
    stated = headers.get("x-ratelimit-reset", "").strip()
    return math.ceil(float(stated) / 1000 - time.time()) if re.fullmatch(_NUMBER, stated) else None
