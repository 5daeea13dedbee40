"""Requests to GitHub through PyGithub, under our own policy for errors and waiting."""

import json
import math
import re
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent import futures
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain
from typing import Any, TypeVar
from urllib.parse import urlsplit

from bot.errors import ExplainedError, UserError
from bot.forge.github.connections import Answer, Connections
from bot.text import clip

T = TypeVar("T")
Item = TypeVar("Item")
Read = Callable[[], object]
TIMEOUT_SECONDS = 15
HURRIED_SECONDS = 5
WHOLE_REQUEST = 8  # time-outs: one starts again with every byte, so a reply that drips would never meet it
TRIES = 4
PAGE = 100
AT_ONCE = 8  # GitHub allows a hundred, which all of a repository's jobs share
# A ruleset, a locked conversation or an archived repository is a 403 too, which no permission would cure.
_ABOUT_THE_TOKEN = re.compile("not accessible|permission", re.IGNORECASE)


class GitHubError(ExplainedError):
    status = 0
    kind = ""  # a GraphQL error's type


class DeniedError(GitHubError):
    """The token lacks the permission in `values["permission"]`."""


class TransientError(GitHubError):
    """Worth another try. Unless it was a rate limit, the request may have taken effect."""

    wait: float | None = None


class _FirstRequest(BaseException):
    """Stops a read at its first request, which it carries. No handler of errors may catch it."""


class _ThreadState(threading.local):
    retrying = False
    rehearsing = False

    def __init__(self) -> None:
        self.early: dict[str, futures.Future[Answer]] = {}


class Api:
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
        self._thread = _ThreadState()
        self._connections = Connections(self.url, token, TIMEOUT_SECONDS)

    def hurry(self) -> None:
        """For a cancelled run, which has seconds to live: a short time-out and no second try."""
        self._tries, self._thread = 1, _ThreadState()
        self._connections = Connections(self.url, self.token, HURRIED_SECONDS)

    @contextmanager
    def ahead(self, *reads: Read) -> Iterator[None]:
        """Sends the first request of each read now, side by side, for the block to take up in its own order.

        A read must change nothing before that request. Each answer serves once, as the first try of the
        same request, so errors and retries are as without this. A write is never sent ahead.
        """
        early = self._thread.early
        sent = []
        for request in [] if self._thread.rehearsing else filter(None, map(self._first_request, reads)):
            if _only_reads(*request) and (key := repr(request)) not in early:
                early[key] = self._connections.start(*request)
                sent.append(key)
        try:
            yield
        finally:
            unused = [early.pop(key) for key in sent if key in early]
        futures.wait(unused, HURRIED_SECONDS)

    def each(self, read: Callable[[Item], T], items: Sequence[Item]) -> Iterator[T]:
        """Like `map`, with several requests in flight."""
        for start in range(0, len(items), AT_ONCE):
            reads = [partial(read, item) for item in items[start : start + AT_ONCE]]
            with self.ahead(*reads):
                results = [one() for one in reads]
            yield from results

    def get(self, path: str, need: str, **parameters: object) -> Any:
        return self.send("GET", path, need, parameters=parameters)

    def find(self, path: str, need: str, **parameters: object) -> Any:
        """None where GitHub answers 404."""
        try:
            return self.get(path, need, **parameters)
        except GitHubError as error:
            if error.status == 404:
                return None
            raise

    def pages(self, path: str, need: str, expected: int = 0) -> Iterator[Any]:
        """The pages that hold the first `expected` items are asked for together."""

        def page(number: int) -> Any:
            return self.get(path, need, per_page=PAGE, page=number)

        numbers, known = range(1, 1000), math.ceil(expected / PAGE)
        for items in chain(self.each(page, numbers[:known]), map(page, numbers[known:])):
            yield from items
            if len(items) < PAGE:
                return

    def send(
        self, verb: str, path: str, need: str, body: object = None, parameters: Mapping[str, object] = {}
    ) -> Any:
        """For a request that does no harm when it is repeated."""
        return self.retrying(lambda: self._request(verb, path, need, body, parameters))

    def graphql(self, query: str, need: str, **variables: object) -> Any:
        def attempt() -> Any:
            body = {"query": query, "variables": variables}
            reply = self._request("POST", self._connections.graphql_url, need, body, {})
            if errors := reply.get("errors"):
                kind, message = errors[0].get("type", ""), str(errors[0].get("message", ""))
                error = _error({"FORBIDDEN": 403, "RATE_LIMITED": 429}.get(kind, 422), message, {}, need)
                error.kind = kind
                raise error
            return reply["data"]

        return self.retrying(attempt)

    def once(self, create: Callable[[], T], look: Callable[[], T | None]) -> T:
        """For a request that must not take effect twice: after a doubtful try, look before sending again."""
        doubtful = False

        def attempt() -> T:
            nonlocal doubtful
            found = look() if doubtful else None
            doubtful = True
            return create() if found is None else found

        return self.retrying(attempt)

    def retrying(self, action: Callable[[], T]) -> T:
        """Repeats the whole action; requests inside it get one try, so that none is sent on stale facts."""
        if self._thread.retrying or self._thread.rehearsing:
            return action()
        from tenacity import Retrying, retry_if_exception_type

        def wait(state: Any) -> float:
            stated = state.outcome.exception().wait
            return float(2 ** (state.attempt_number - 1) if stated is None else stated)

        def sleep(seconds: float) -> None:
            self._patience -= seconds
            self._thread.early.clear()  # they are stale after a wait
            self.sleep(seconds)

        policy = Retrying(
            retry=retry_if_exception_type(TransientError),
            wait=wait,
            stop=lambda state: state.attempt_number >= self._tries or wait(state) > self._patience,
            sleep=sleep,
            reraise=True,
        )
        with self.one_try_each():
            return policy(action)

    @contextmanager
    def one_try_each(self) -> Iterator[None]:
        """No request inside is repeated."""
        before, self._thread.retrying = self._thread.retrying, True
        try:
            yield
        finally:
            self._thread.retrying = before

    def _first_request(self, read: Read) -> Any:
        """None for a read that needs no request."""
        self._thread.rehearsing = True
        try:
            read()
        except _FirstRequest as first:
            return first.args
        finally:
            self._thread.rehearsing = False
        return None

    def _request(
        self, verb: str, path: str, need: str, body: object, parameters: Mapping[str, object]
    ) -> Any:
        request = verb, path, body, parameters
        if self._thread.rehearsing:
            raise _FirstRequest(*request)
        early = self._thread.early.pop(repr(request), None) if _only_reads(*request) else None
        answer = early or self._connections.start(*request)
        try:
            status, headers, text = answer.result(self._connections.timeout * WHOLE_REQUEST)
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
    """With its port; empty unless the address is a web address."""
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return parts.netloc.lower()
    return ""


def _only_reads(verb: str, path: str, body: Any, parameters: object) -> bool:
    return verb == "GET" or (path.endswith("/graphql") and body["query"].lstrip().startswith("query"))


def _error(status: int, message: str, headers: Mapping[str, str], need: str) -> GitHubError:
    error: GitHubError
    spent = headers.get("x-ratelimit-remaining") == "0"
    limited = spent or "retry-after" in headers or "rate limit" in message.lower()
    if status == 429 or (status == 403 and limited):
        error = TransientError("GitHub's rate limit for this token is used up. Try again later.")
        reset = headers.get("x-ratelimit-reset", "") if spent else ""
        stated = headers.get("retry-after", "")
        error.wait = (
            int(stated) if stated.isdigit() else max(int(reset) - time.time(), 1) if reset.isdigit() else 60
        )
    elif status >= 500:
        error = TransientError("GitHub answered {status}. Try again.", status=status)
    elif status == 401:
        error = GitHubError("GitHub does not accept the token. Check github-token, or GITHUB_TOKEN.")
    elif status == 403 and (not message or _ABOUT_THE_TOKEN.search(message)):
        error = DeniedError(
            "GitHub refused the token. It needs the permission {permission}.", permission=f"`{need}`"
        )
    else:
        error = GitHubError("GitHub answered {status}: {message}", status=status, message=clip(message, 300))
    error.status = status
    return error
