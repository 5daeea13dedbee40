"""Does what all HTTP protocols share: it posts JSON, reads the reply, and drops refused options."""

import asyncio
import json
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

import httpx2

from bot.providers import failures
from bot.providers.attempt import Attempt, Connector, RawReply, Retry, StreamProgress, TryError
from bot.providers.json_values import parse_json
from bot.providers.route import Route
from bot.providers.wire import errors
from bot.providers.wire.addresses import request_url
from bot.providers.wire.client import connection_error

MAX_REPLY_BYTES = 8_000_000
MAX_STREAM_BYTES = 64_000_000  # each token comes in an event of a few hundred bytes
DRAIN_SECONDS = 10  # after a reply's end: for its usage, and so that the connection can be used again
_EVENT_STREAM = "text/event-stream"


@dataclass(frozen=True)
class RequestOptions:
    """Holds the optional parts of a request, which some servers refuse."""

    stream: bool = True
    stream_usage: bool = True
    cache_options: bool = True
    cap_name: str = "max_tokens"
    json_mode: str = "json_schema"
    thinking_switch: bool = True


@dataclass(frozen=True)
class Request:
    path: str
    headers: Mapping[str, str]
    body: dict[str, Any]


@dataclass
class StreamCollector(ABC):
    """Collects one protocol's events into the JSON of a reply that came in one piece."""

    complete: bool = False  # the service has said how the reply ended
    closed: bool = False  # and nothing more will come, not even the usage

    @abstractmethod
    def add(self, event: dict[str, Any]) -> str:
        """Takes one event, and returns the model's new text, its thinking included."""

    def done(self) -> None:
        """Notes that the stream has sent `[DONE]`."""
        self.closed = True

    @abstractmethod
    def reply(self) -> dict[str, Any]: ...


@dataclass
class HttpConnector(Connector):
    collector: ClassVar[type[StreamCollector]]

    route: Route
    client: httpx2.AsyncClient
    options: RequestOptions = field(default_factory=RequestOptions)  # the last one that the server took

    @abstractmethod
    def request(self, attempt: Attempt, options: RequestOptions) -> Request: ...

    @abstractmethod
    def parse_reply(self, reply: dict[str, Any]) -> RawReply: ...

    async def send(self, attempt: Attempt) -> RawReply:
        """Sends one try. If the server refuses an option, the request goes again without it."""
        tried = [self.options]
        while True:
            try:
                reply = await self._post(self.request(attempt, tried[-1]), attempt.progress)
            except TryError as failure:
                about_options = failure.retry is Retry.AFTER_WAIT and failure.status not in (0, 402, 429)
                others = self.fallback_options(tried[-1], failure) if about_options else ()
                if not (options := next((other for other in others if other not in tried), None)):
                    raise
                tried.append(options)
            else:
                if len(tried) > 1:
                    self.options = tried[-1]
                return self.parse_reply(reply)

    def fallback_options(self, options: RequestOptions, failure: TryError) -> Iterator[RequestOptions]:
        """Yields the options that might avoid this error, the smallest loss first."""
        if failure.status in (400, 422, 501) and re.search(r"(?i)\bstream(ing)?\b", failure.service_message):
            yield replace(options, stream=False)

    def error_inside(self, holder: object) -> TryError | None:
        return errors.error_inside(self.route, holder)

    def bearer(self) -> dict[str, str]:
        return {"authorization": f"Bearer {self.route.key}"} if self.route.key else {}

    def effort(self, attempt: Attempt) -> str | None:
        """Chooses the reasoning effort, or None for a model that is not known to take one."""
        level = self.route.model.reasoning
        if level in ("default", "switch"):
            return None
        if attempt.reason_less:
            return "low"
        return "medium" if level == "budget" else level

    async def _post(self, request: Request, progress: StreamProgress) -> dict[str, Any]:
        url = request_url(self.route.address, request.path)
        content = json.dumps(request.body, ensure_ascii=False).encode(errors="replace")
        collector = self.collector()
        try:
            async with self.client.stream("POST", url, headers=request.headers, content=content) as response:
                response.encoding = "utf-8-sig"
                if not _is_stream(response):
                    return await self._read_whole(response)
                await self._read_events(response, collector, progress)
        except (httpx2.HTTPError, httpx2.InvalidURL, OSError, UnicodeError) as error:
            if not collector.complete:
                raise connection_error(self.route, error) from None
        if not collector.complete:
            raise failures.broke_off(self.route) if progress.begun else failures.unreadable(self.route)
        return collector.reply()

    async def _read_whole(self, response: httpx2.Response) -> dict[str, Any]:
        text = ""
        async for chunk in response.aiter_text():
            text += chunk
            if len(text) > MAX_REPLY_BYTES:
                raise failures.unreadable(self.route)
        if not response.is_success:
            status, phrase = response.status_code, response.reason_phrase
            raise errors.http_error(self.route, status, phrase, response.headers, text)
        if not isinstance(reply := parse_json(text), dict):
            raise failures.unreadable(self.route)
        return reply

    async def _read_events(
        self, response: httpx2.Response, collector: StreamCollector, progress: StreamProgress
    ) -> None:
        progress.begun = _EVENT_STREAM in response.headers.get("content-type", "")
        response.headers["content-type"] = _EVENT_STREAM  # some gateways call their stream plain text
        async with asyncio.timeout(None) as draining:
            async for event in httpx2.EventSource(response, MAX_REPLY_BYTES):
                progress.begun = True
                if response.num_bytes_downloaded > MAX_STREAM_BYTES:
                    raise failures.unreadable(self.route)
                if event.data.strip() and not collector.closed:
                    self._add_event(event.data.strip(), collector, progress)
                if collector.complete and draining.when() is None:
                    draining.reschedule(asyncio.get_running_loop().time() + DRAIN_SECONDS)

    def _add_event(self, data: str, collector: StreamCollector, progress: StreamProgress) -> None:
        if data == "[DONE]":
            collector.done()
        elif isinstance(event := parse_json(data), dict):
            progress.add(collector.add(event))
        else:  # skipping it could leave valid JSON with a piece missing
            raise failures.unreadable(self.route)


def _is_stream(response: httpx2.Response) -> bool:
    """Tells whether the reply is streamed. Some servers answer in one piece, whatever was asked."""
    return response.is_success and "json" not in response.headers.get("content-type", "json")


def marked_blocks(attempt: Attempt, kind: str, mark: dict[str, Any]) -> list[dict[str, Any]]:
    """Marks the user's texts for a service that caches only up to a mark, and charges for it.

    Two marks are enough: one to read what the last call wrote, and one to write for the next.
    """
    blocks = attempt.blocks
    marked = [index for index, (_, reused) in enumerate(blocks) if reused][-2:]
    return [
        {"type": kind, "text": text} | (mark if index in marked else {})
        for index, (text, _) in enumerate(blocks)
    ]


def cached_blocks(attempt: Attempt) -> list[dict[str, Any]]:
    """Marks the user's texts for caching, as Anthropic spells it."""
    return marked_blocks(attempt, "text", {"cache_control": {"type": "ephemeral"}})
