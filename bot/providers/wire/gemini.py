"""Speaks Google's generateContent API."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import quote

from bot.providers import failures
from bot.providers.attempt import Attempt, RawReply, Tokens, TryError
from bot.providers.json_values import count_at, list_at, text_at, value_at
from bot.providers.wire.http import HttpConnector, Request, RequestOptions, StreamCollector

TOKEN_LIMITS = ("MAX_TOKENS", "CONTINUATION")


@dataclass
class _Content(StreamCollector):
    """Collects Gemini's events, each of which has the next parts and the counts so far."""

    _fields: dict[str, Any] = field(default_factory=dict)
    _parts: list[object] = field(default_factory=list)
    _finish: str = ""

    def add(self, event: dict[str, Any]) -> str:
        parts = list_at(event, "candidates", 0, "content", "parts")
        self._parts += parts
        self._fields |= event
        self._finish = text_at(event, "candidates", 0, "finishReason") or self._finish
        if self._finish or event.get("error") or value_at(event, "promptFeedback", "blockReason"):
            self.complete = True
        return "".join(text_at(part, "text") for part in parts)

    def reply(self) -> dict[str, Any]:
        return self._fields | {
            "candidates": [{"finishReason": self._finish, "content": {"parts": self._parts}}]
        }


class Gemini(HttpConnector):
    collector = _Content

    def request(self, attempt: Attempt, options: RequestOptions) -> Request:
        method = "streamGenerateContent?alt=sse" if options.stream else "generateContent"
        path = f"/v1beta/models/{quote(self.route.name, safe='')}:{method}"
        return Request(path, {"x-goog-api-key": self.route.key}, self._body(attempt))

    def fallback_options(self, options: RequestOptions, failure: TryError) -> Iterator[RequestOptions]:
        """Also gives up streaming on a 404, because a gateway may lack the stream's own path."""
        if failure.status in (404, 405) and "API version" not in failure.service_message:
            yield replace(options, stream=False)
        yield from super().fallback_options(options, failure)

    def parse_reply(self, reply: dict[str, Any]) -> RawReply:
        candidate = value_at(reply, "candidates", 0)
        finish = text_at(candidate, "finishReason")
        blocked = text_at(reply, "promptFeedback", "blockReason")
        failure = self.error_inside(reply)
        if blocked or finish not in ("STOP", *TOKEN_LIMITS, ""):
            failure = failures.refusal(self.route, blocked or finish)
        parts = [part for part in list_at(candidate, "content", "parts") if not value_at(part, "thought")]
        usage = reply.get("usageMetadata")
        return RawReply(
            text="".join(text_at(part, "text") for part in parts),
            models=(text_at(reply, "modelVersion"),),
            tokens=Tokens(
                input=count_at(usage, "promptTokenCount"),
                output=count_at(usage, "candidatesTokenCount") + count_at(usage, "thoughtsTokenCount"),
                cached=count_at(usage, "cachedContentTokenCount"),
            ),
            cut_off=finish in TOKEN_LIMITS or bool(parts and not finish),
            failure=failure,
        )

    def _body(self, attempt: Attempt) -> dict[str, Any]:
        config: dict[str, Any] = {
            "responseMimeType": "application/json",
            "responseJsonSchema": attempt.schema(),
            "maxOutputTokens": self.route.output_cap,
        }
        if effort := self.effort(attempt):
            config["thinkingConfig"] = {"thinkingLevel": effort}
        body = {
            "contents": [{"role": "user", "parts": [{"text": attempt.text}]}],
            "generationConfig": config,
        }
        if attempt.call.system:
            body["systemInstruction"] = {"parts": [{"text": attempt.call.system}]}
        return body
