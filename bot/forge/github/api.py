"""Sends requests to GitHub through PyGithub, under our own policy for errors and waiting.

PyGithub's own retries would repeat a POST that may already have taken effect.
"""

import json
import re
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Any, TypeVar
from urllib.parse import urlsplit

from tenacity import RetryCallState, Retrying, retry_if_exception

from bot.errors import UserError
from bot.forge.errors import DeniedError, ForgeError, TransientError
from bot.forge.github.connections import Connections, in_background
from bot.text import clip

T = TypeVar("T")
Item = TypeVar("Item")
TIMEOUT_SECONDS = 15
HURRIED_SECONDS = 5
TRIES = 4
PAGE = 100
AT_ONCE = 8  # GitHub allows a hundred, which all of a repository's jobs share
# A ruleset, a locked conversation or an archived repository is a 403 too, which no permission would cure.
_ABOUT_THE_TOKEN = re.compile("not accessible|permission", re.IGNORECASE)


class GitHubError(ForgeError):
    """GitHub refused a request for a reason of its own, which only this package looks into."""

    status = 0
    kind = ""  # a GraphQL error's type


class Api:
    """Each request names the permission that it `need`s, for the error that a refusal becomes."""

    def __init__(
        self,
        url: str,
        token: str,
        *,
        patience_seconds: float = 300,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        if not token.isascii() or not token.isprintable() or " " in token:
            raise UserError("The GitHub token holds a space or a stray character. Paste it again.")
        if not host_of(url):
            raise UserError("GITHUB_API_URL must be an address such as https://api.github.com.")
        self.url, self.token, self.sleep = url.rstrip("/"), token, sleep
        self._patience = patience_seconds
        self._tries = TRIES
        self._connections = Connections(self.url, token, TIMEOUT_SECONDS)

    def hurry(self) -> None:
        self._tries = 1
        self._connections = Connections(self.url, self.token, HURRIED_SECONDS)

    def each(self, read: Callable[[Item], T], items: Sequence[Item]) -> Iterator[T]:
        """Works like `map`, with several reads under way at once."""
        for start in range(0, len(items), AT_ONCE):
            reads = [in_background(partial(read, item)) for item in items[start : start + AT_ONCE]]
            yield from [one.result() for one in reads]

    def get(self, path: str, need: str, **parameters: object) -> Any:
        return self.retrying(lambda: self.request("GET", path, need, parameters=parameters))

    def find(self, path: str, need: str, **parameters: object) -> Any:
        """Works like `get`, but returns None where GitHub answers 404."""
        try:
            return self.get(path, need, **parameters)
        except GitHubError as error:
            if error.status == 404:
                return None
            raise

    def pages(self, path: str, need: str, key: str = "") -> Iterator[Any]:
        """Gives the items of a list, page by page. `key` names a list that comes inside an object."""
        for number in count(1):
            page = self.get(path, need, per_page=PAGE, page=number)
            items = page[key] if key else page
            yield from items
            if len(items) < PAGE:
                return

    def send(self, verb: str, path: str, need: str, body: object = None) -> Any:
        """Sends a write that does no harm when it is repeated."""
        return self.retrying(lambda: self.request(verb, path, need, body))

    def once(self, create: Callable[[], T], look: Callable[[], T | None]) -> T:
        """Sends a write that must not take effect twice: after a doubtful try, it looks before the next."""
        doubtful = False

        def attempt() -> T:
            nonlocal doubtful
            found = look() if doubtful else None
            doubtful = True
            return create() if found is None else found

        return self.retrying(attempt)

    def retrying(self, action: Callable[[], T]) -> T:
        """Repeats the action after a passing fault, unless that fault has had its tries further in."""

        def wait(state: RetryCallState) -> float:
            stated = getattr(state.outcome and state.outcome.exception(), "wait", None)
            return float(2 ** (state.attempt_number - 1) if stated is None else stated)

        def sleep(seconds: float) -> None:
            self._patience -= seconds
            self.sleep(seconds)

        policy = Retrying(
            retry=retry_if_exception(
                lambda error: isinstance(error, TransientError) and not error.was_retried
            ),
            wait=wait,
            stop=lambda state: state.attempt_number >= self._tries or wait(state) > self._patience,
            sleep=sleep,
            reraise=True,
        )
        try:
            return policy(action)
        except TransientError as error:
            error.was_retried = True
            raise

    def graphql(self, query: str, need: str, **variables: object) -> Any:
        """Sends a query or a mutation, with one try."""
        body = {"query": query, "variables": variables}
        reply = self.request("POST", self._connections.graphql_url, need, body)
        if errors := reply.get("errors"):
            kind, message = errors[0].get("type", ""), str(errors[0].get("message", ""))
            raise _error({"FORBIDDEN": 403, "RATE_LIMITED": 429}.get(kind, 422), message, {}, need, kind)
        return reply["data"]

    def request(
        self, verb: str, path: str, need: str, body: object = None, parameters: Mapping[str, object] = {}
    ) -> Any:
        """Sends a request, with one try."""
        try:
            status, headers, text = self._connections.send(verb, path, body, parameters)
        except (OSError, RuntimeError) as error:  # requests' errors are OSErrors, and so is TimeoutError
            raise TransientError(
                "GitHub did not answer at {url} ({cause}). Try again.",
                url=self.url,
                cause=type(error).__name__,
            ) from None
        try:
            reply = json.loads(text) if text else None
        except ValueError:
            reply, status = None, status if status >= 400 else 502
        if status < 300:
            return reply
        message = reply.get("message", "") if isinstance(reply, dict) else ""
        raise _error(status, str(message), headers, need)


def host_of(url: str) -> str:
    """Returns the host with its port, or nothing if the address is not a web address."""
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return parts.netloc.lower()
    return ""


def _error(status: int, message: str, headers: Mapping[str, str], need: str, kind: str = "") -> ForgeError:
    spent = headers.get("x-ratelimit-remaining") == "0"
    limited = spent or "retry-after" in headers or "rate limit" in message.lower()
    if status == 429 or (status == 403 and limited):
        limit = TransientError("GitHub's rate limit for this token is used up. Try again later.")
        reset = headers.get("x-ratelimit-reset", "") if spent else ""
        stated = headers.get("retry-after", "")
        limit.wait = (
            int(stated) if stated.isdigit() else max(int(reset) - time.time(), 1) if reset.isdigit() else 60
        )
        return limit
    if status >= 500:
        return TransientError("GitHub answered {status}. Try again.", status=status)
    if status == 401:
        return ForgeError("GitHub does not accept the token. Check github-token, or GITHUB_TOKEN.")
    if status == 403 and (not message or _ABOUT_THE_TOKEN.search(message)):
        return DeniedError(
            "GitHub refused the token. It needs the permission {permission}.", permission=f"`{need}`"
        )
    error = GitHubError("GitHub answered {status}: {message}", status=status, message=clip(message, 300))
    error.status, error.kind = status, kind
    return error
