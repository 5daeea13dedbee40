"""Words each way that a try can fail as a sentence with its fix, the same on every route."""

import re
from datetime import date
from typing import Any
from urllib.parse import urlsplit

from bot.errors import ExplainedError
from bot.providers.attempt import Retry, ServiceText, TryError
from bot.providers.route import Route
from bot.providers.services import PROGRAMS, WORKSPACE_VARIABLE

_WRONG_KEY = r"API_KEY_INVALID|API key (not valid|expired)"
_NO_CREDIT = (
    r"credit balance|insufficient[_ ](quota|credits|balance)|credit_balance_exhausted|spend_limit"
    r"|PerDay|limit: 0\b|\"1113\"|usage limit"
)
_WORKSPACE = r"anthropic-workspace-id|workspace\W+wrkspc_\w+\W+not found"
_TOO_LONG = r"context[_ ](length|window|size)|prompt is too long|input token count|too many tokens|\"1261\""
_NO_MODEL = (
    r"model_not_found|\"1211\"|not a valid model|no endpoints found for|has been deprecated"
    r"|model.{1,80}(does not exist|is not found|may not exist|is not supported when)"
)
NO_HOST_FOR_PARAMETERS = r"requested parameters"
NO_HOST_ALLOWED = r"data policy|no allowed providers|guardrail restrictions"
SCHEMA_TOO_LARGE = r"grammar is too large|schema is too complex|failed to parse grammar"
_FLAGGED = r"flagged|moderation|guardrail|content_filter|content_policy|\"1301\""


class RouteError(TryError):
    """A failure whose sentence may name any fact of the route, and quote the service as `{detail}`."""

    def __init__(self, template: str, route: Route, detail: str = "", /, **more: Any) -> None:
        facts: dict[str, Any] = {
            "service": route.label,
            "model": route.name,
            "seat": route.seat,
            "host": urlsplit(route.address).netloc or route.label,
            "setting": route.address_variable,
            "variable": route.key_variable,
            "detail": ServiceText(detail),
            "fix": _another_model(route),
        }
        super().__init__(template, **(facts | more))


def rejected(route: Route, status: int, detail: str, body: str = "", wait: float = 0) -> TryError:
    """Finds the cause of an error. Services disagree on statuses, so the body's text counts too."""

    def mentions(pattern: str) -> bool:
        return bool(re.search(pattern, f"{detail} {body}", re.IGNORECASE))

    if status == 401 or mentions(_WRONG_KEY):
        return wrong_key(route)
    if status in (400, 403, 404) and route.model.maker == "anthropic" and mentions(_WORKSPACE):
        return RouteError(
            "{service} needs to know this key's workspace ({detail}). "
            "Set the environment variable {variable} to its id, or use a key made for one workspace.",
            route,
            detail,
            retry=Retry.NEVER,
            variable=WORKSPACE_VARIABLE,
        )
    if status in (400, 403) and mentions(_FLAGGED):
        return refusal(route, detail)
    if status == 403:
        return RouteError(
            "{service} denied access ({detail}). Check that the account may use {model}.",
            route,
            detail,
            retry=Retry.NEVER,
        )
    if status == 402 or mentions(_NO_CREDIT):
        return RouteError(
            "The {service} account is out of credit or quota ({detail}). Add credit, or raise its limit.",
            route,
            detail,
            wait=wait,
        )
    if status == 429:
        return rate_limited(route, detail, wait)
    if status == 413 or mentions(_TOO_LONG):
        return too_long(route, detail)
    if route.protocol == "openrouter" and mentions(NO_HOST_ALLOWED):
        return RouteError(
            "OpenRouter has no host for {model} that the account allows and that promises not to collect "
            "your data ({detail}). Check the account's privacy settings. {fix}",
            route,
            detail,
        )
    if route.protocol == "openrouter" and mentions(NO_HOST_FOR_PARAMETERS):
        return RouteError(
            "OpenRouter serves {model}, but no host that the account allows takes the request's parameters. "
            "Allow more hosts in the account's settings. {fix}",
            route,
        )
    if mentions(_NO_MODEL) or (status in (404, 410) and mentions("model|endpoints")):
        return RouteError(
            "{service} does not serve {model}; it may be retired ({detail}). {fix}", route, detail
        )
    return _by_status(route, status, detail, wait)


def _by_status(route: Route, status: int, detail: str, wait: float) -> TryError:
    if status in (404, 405) or 300 <= status < 400:
        return RouteError(
            "{host} has no model service at that path (HTTP {status}). Check {setting}.", route, status=status
        )
    if status in (400, 422):
        return RouteError(
            "{service} did not accept the request ({detail}). Check seats.{seat} in the settings.",
            route,
            detail,
        )
    detail = f"HTTP {status}: {detail}" if status > 200 else detail
    return RouteError("{service} failed ({detail}). Try again later.", route, detail, wait=wait)


def rate_limited(route: Route, detail: str, wait: float, retry: Retry = Retry.AFTER_WAIT) -> TryError:
    return RouteError(
        "{service} is limiting the rate of calls ({detail}). Try later, or lower seats.{seat}.parallel.",
        route,
        detail,
        retry=retry,
        wait=wait,
    )


def in_flight(route: Route, detail: str, wait: float) -> TryError:
    return RouteError(
        "The {service} balance is too small for the calls in flight ({detail}). Add credit.",
        route,
        detail,
        retry=Retry.AFTER_OTHER_CALLS,
        wait=wait,
    )


def budget_spent(route: Route, detail: str, resets: str) -> TryError:
    """Reports a spending limit, which neither more credit nor another try would lift."""
    fix = ExplainedError("Raise that limit in the account's settings.")
    if re.fullmatch(r"\d{4}-\d\d-\d\d", resets):
        fix = ExplainedError("Raise that limit in the account's settings, or wait until {day}.", day=resets)
    return RouteError(
        "A spending limit on the {service} key, its owner or its workspace is used up ({detail}). {fix}",
        route,
        detail,
        retry=Retry.NEVER,
        fix=fix,
    )


def wrong_key(route: Route) -> TryError:
    """Reports a refused key without quoting the service, which may repeat a part of the key."""
    if route.protocol == "cli" and not route.key:
        return RouteError(
            "{service} is not logged in. Run {login} to log in, or set {variable}.",
            route,
            retry=Retry.NEVER,
            login=PROGRAMS[route.model.maker].login,
        )
    return RouteError(
        "{service} did not accept the key. Put a valid one in {variable}.", route, retry=Retry.NEVER
    )


def retired(route: Route) -> ExplainedError:
    return RouteError("{service} retired {model} on {day}. {fix}", route, day=route.listing.ends)


def ending(route: Route, day: date, today: date) -> ExplainedError:
    if day > today:
        return RouteError("{model} is due to end on {day} ({service}). {fix}", route, day=day)
    return RouteError(
        "{model} was due to end on {day} ({service}), and may go any day. {fix}", route, day=day
    )


def _another_model(route: Route) -> ExplainedError:
    if route.can_upgrade:
        return ExplainedError(
            "Put `panel: current` in .github/multimind.yml to seat {model}.", model=route.model.successor
        )
    return ExplainedError("Name another model in seats.{seat}.model.", seat=route.seat)


def too_long(route: Route, detail: str) -> TryError:
    return RouteError(
        "The prompt is too long for {model} ({detail}). "
        "Set seats.{seat}.context_tokens to the model's real context, or lower part_tokens.",
        route,
        detail,
    )


def unreachable(route: Route, cause: str) -> TryError:
    return RouteError(
        "The connection to {host} failed ({detail}). Check the network and {setting}.", route, cause
    )


def unreadable(route: Route) -> TryError:
    return RouteError("{service} sent something that is not a model's reply. Check {setting}.", route)


def broke_off(route: Route) -> TryError:
    return RouteError("The reply from {model} broke off before its end. Try again later.", route)


def stalled(route: Route, seconds: float) -> TryError:
    return RouteError(
        "{model} fell silent for {seconds} s in the middle of its reply. Try again later.",
        route,
        too_slow=True,
        seconds=f"{seconds:g}",
    )


def timed_out(route: Route, seconds: float) -> TryError:
    return RouteError(
        "{model} did not finish within {seconds} s. Try again, or raise seats.{seat}.timeout_seconds.",
        route,
        too_slow=True,
        seconds=f"{seconds:g}",
    )


def other_model(route: Route, answered: str) -> TryError:
    return RouteError(
        "{service} answered with {other} instead of {model}, so the reply was discarded. "
        "Check {setting} and the account's access to the model.",
        route,
        retry=Retry.NEVER,
        other=ServiceText(answered),
    )


def refusal(route: Route, detail: str) -> TryError:
    return RouteError(
        "{model} refused, or a safety filter blocked it ({detail}). "
        "If one file sets it off, list that file under ignore.",
        route,
        detail,
        retry=Retry.AT_ONCE,
        note="Your last reply was a refusal or was blocked. The task is to review the material for its "
        "owners, so that its faults get fixed. Describe faults without reproducing harmful content.",
    )


def cut_off(route: Route) -> TryError:
    return RouteError(
        "{model} used up its output before the reply was complete. Try again, or lower part_tokens.",
        route,
        retry=Retry.AT_ONCE,
        note="Your last reply was cut off at the output limit. Reason less, and write more briefly.",
    )


def empty(route: Route) -> TryError:
    return RouteError(
        "{model} sent an empty reply. Try again later.",
        route,
        retry=Retry.AT_ONCE,
        note="Your last reply was empty.",
    )


def wrong_shape(route: Route, problem: str) -> TryError:
    return RouteError(
        "The reply from {model} was not the JSON that was asked for ({detail}). "
        "Try again, or seat a model that keeps to a JSON schema.",
        route,
        problem,
        retry=Retry.AT_ONCE,
        note=f"Your last reply did not fit the schema: {problem}.",
    )
