"""PyGithub's requesters, one for each request in flight."""

import threading
from collections.abc import Mapping
from concurrent.futures import Future
from typing import Any

from bot import __version__

USER_AGENT = f"multimind/{__version__}"
Answer = tuple[int, Mapping[str, str], str]  # the status, the headers and the text


class Connections:
    """A requester keeps its request in fields until it is sent, so two threads must never share one."""

    def __init__(self, url: str, token: str, timeout: int) -> None:
        self._url, self._token, self.timeout = url, token, timeout
        self._idle = [self._connect()]
        self.graphql_url: str = self._idle[0].graphql_url

    def start(self, verb: str, path: str, body: object, parameters: Mapping[str, object]) -> Future[Answer]:
        """Sends it from a thread that can be left behind: PyGithub offers no way to cut its connection."""
        answer: Future[Answer] = Future()
        try:
            requester = self._idle.pop()
        except IndexError:
            requester = self._connect()

        def send() -> None:
            try:
                received = requester.requestJson(verb, path, dict(parameters), None, body)
            except Exception as error:
                answer.set_exception(error)
            else:
                self._idle.append(requester)
                answer.set_result(received)

        threading.Thread(target=send, daemon=True).start()
        return answer

    def _connect(self) -> Any:
        from github import Auth, Github

        # A run makes about ten writes, far below GitHub's eighty a minute, so it needs no pacing.
        return Github(
            auth=Auth.Token(self._token) if self._token else None,
            base_url=self._url,
            timeout=self.timeout,
            user_agent=USER_AGENT,
            retry=None,
            seconds_between_requests=None,
            seconds_between_writes=None,
            api_version="2022-11-28",
        ).requester
