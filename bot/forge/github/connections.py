"""Keeps one of PyGithub's requesters for each request under way, and limits how long a request may take."""

import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from typing import Any, TypeVar

from github import Auth, Github

from bot import __version__

T = TypeVar("T")
USER_AGENT = f"multimind/{__version__}"
WHOLE_REQUEST = 8  # time-outs: one starts again with every byte, so a reply that drips would never meet it


def in_background(work: Callable[[], T]) -> Future[T]:
    """Runs it in a thread that a cancelled run can leave behind, which an executor's would not allow."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


class Connections:
    """A requester keeps its request in fields until it is sent, so two threads must never share one."""

    def __init__(self, url: str, token: str, timeout: int) -> None:
        self._url, self._token, self._timeout = url, token, timeout
        self._idle = [self._connect()]
        self.graphql_url: str = self._idle[0].graphql_url

    def send(
        self, verb: str, path: str, body: object, parameters: Mapping[str, object]
    ) -> tuple[int, Mapping[str, str], str]:
        """Returns the status, the headers and the text of the reply."""
        try:
            requester = self._idle.pop()
        except IndexError:
            requester = self._connect()
        reply = in_background(lambda: requester.requestJson(verb, path, dict(parameters), None, body))
        status, headers, text = reply.result(self._timeout * WHOLE_REQUEST)
        self._idle.append(requester)
        return status, headers, text

    def _connect(self) -> Any:
        # A run makes about ten writes, far below GitHub's eighty a minute, so it needs no pacing.
        return Github(
            auth=Auth.Token(self._token) if self._token else None,
            base_url=self._url,
            timeout=self._timeout,
            user_agent=USER_AGENT,
            retry=None,
            seconds_between_requests=None,
            seconds_between_writes=None,
            api_version="2022-11-28",
        ).requester
