"""Speaks chat completions, as any OpenAI-compatible server does."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from bot.providers import failures
from bot.providers.attempt import Attempt, RawReply, Tokens, TryError
from bot.providers.json_values import amount_at, count_at, list_at, text_at, value_at
from bot.providers.schema import Bounds
from bot.providers.wire.http import HttpConnector, Request, RequestOptions, StreamCollector

SIMPLER_FORMAT = {"json_schema": "json_object", "json_object": ""}


@dataclass
class _Completion(StreamCollector):
    _fields: dict[str, Any] = field(default_factory=dict)
    _ending: dict[str, Any] = field(default_factory=dict)
    _content: list[str] = field(default_factory=list)
    _refusal: list[str] = field(default_factory=list)

    def add(self, event: dict[str, Any]) -> str:
        choice = value_at(event, "choices", 0)
        delta = value_at(choice, "delta") or value_at(choice, "message")
        self._fields |= {name: event[name] for name in ("model", "usage", "error") if event.get(name)}
        self._ending |= {
            name: found for name in ("finish_reason", "error") if (found := value_at(choice, name))
        }
        self._content.append(_content(delta))
        self._refusal.append(text_at(delta, "refusal"))
        self.complete = bool(self._ending) or "error" in self._fields
        return self._content[-1] + (text_at(delta, "reasoning") or text_at(delta, "reasoning_content"))

    def done(self) -> None:
        """Takes `[DONE]` for the end, because some servers never give a reason for finishing."""
        self.complete = self.closed = True

    def reply(self) -> dict[str, Any]:
        message = {"content": "".join(self._content), "refusal": "".join(self._refusal)}
        return self._fields | {"choices": [self._ending | {"message": message}]}


class Chat(HttpConnector):
    collector = _Completion

    def request(self, attempt: Attempt, options: RequestOptions) -> Request:
        return Request("/chat/completions", self.bearer(), self.body(attempt, options))

    def body(self, attempt: Attempt, options: RequestOptions) -> dict[str, Any]:
        body: dict[str, Any] = {"model": self.route.name, "messages": self.messages(attempt, options)}
        if options.stream:
            body["stream"] = True
        if options.stream and options.stream_usage:
            body["stream_options"] = {"include_usage": True}
        if self.route.output_cap:
            body[options.cap_name] = self.route.output_cap
        if options.json_mode:
            body["response_format"] = {"type": options.json_mode}
        if options.json_mode == "json_schema":
            chars = self.route.max_text_chars
            body["response_format"]["json_schema"] = {
                "name": attempt.call.shape.name,
                "strict": True,
                "schema": attempt.schema(Bounds(chars) if chars else None),
            }
        return body

    def messages(self, attempt: Attempt, options: RequestOptions) -> list[dict[str, Any]]:
        return turns(attempt.call.system, f"{attempt.text}\n\n{attempt.schema_in_words()}")

    def fallback_options(self, options: RequestOptions, failure: TryError) -> Iterator[RequestOptions]:
        if re.search("stream_options|include_usage", failure.service_message):
            yield replace(options, stream_usage=False)
        if "max_completion_tokens" in failure.service_message:
            yield replace(options, cap_name="max_completion_tokens")
        yield from super().fallback_options(options, failure)
        about_the_format = f"response_format|json_schema|json_object|{failures.SCHEMA_TOO_LARGE}"
        if options.json_mode and re.search(about_the_format, failure.service_message, re.IGNORECASE):
            yield replace(options, json_mode=SIMPLER_FORMAT[options.json_mode])

    def parse_reply(self, reply: dict[str, Any]) -> RawReply:
        choice = value_at(reply, "choices", 0)
        finish = text_at(choice, "finish_reason")
        failure = self.error_inside(reply) or self.error_inside(choice)
        refusal = text_at(choice, "message", "refusal")
        if refusal or finish in ("content_filter", "sensitive"):
            failure = failures.refusal(self.route, refusal or finish)
        elif not failure and finish in ("error", "network_error"):
            failure = failures.rejected(self.route, 200, finish)
        elif not failure and "choices" not in reply:
            failure = failures.unreadable(self.route)
        return RawReply(
            text=_content(value_at(choice, "message")),
            models=(text_at(reply, "model"),),
            tokens=self._tokens(reply.get("usage")),
            cut_off=finish in ("length", "model_context_window_exceeded"),
            failure=failure,
        )

    def _tokens(self, usage: object) -> Tokens:
        billed = amount_at(usage, "cost") if self.route.protocol == "openrouter" else None
        if billed is not None and value_at(usage, "is_byok"):  # then `cost` is only OpenRouter's fee
            billed += amount_at(usage, "cost_details", "upstream_inference_cost") or 0
        return Tokens(
            input=count_at(usage, "prompt_tokens"),
            output=count_at(usage, "completion_tokens"),
            cached=count_at(usage, "prompt_tokens_details", "cached_tokens"),
            cache_write=count_at(usage, "prompt_tokens_details", "cache_write_tokens"),
            billed_usd=billed,
        )


def _content(message: object) -> str:
    parts = [part for part in list_at(message, "content") if value_at(part, "type") == "text"]
    return text_at(message, "content") or "".join(text_at(part, "text") for part in parts)


def turns(system: object, user: object) -> list[dict[str, Any]]:
    return [{"role": role, "content": text} for role, text in (("system", system), ("user", user)) if text]
