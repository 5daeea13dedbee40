"""Speaks Anthropic's Messages API."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from bot.providers import failures
from bot.providers.attempt import OUTPUT_CAP, Attempt, RawReply, Tokens, TryError
from bot.providers.json_values import count_at, list_at, text_at, value_at
from bot.providers.wire.http import HttpConnector, Request, RequestOptions, StreamCollector, cached_blocks

SMALLEST_BUDGET = 1024


@dataclass
class _Message(StreamCollector):
    _fields: dict[str, Any] = field(default_factory=dict)
    _usage: dict[str, Any] = field(default_factory=dict)
    _texts: list[str] = field(default_factory=list)

    def add(self, event: dict[str, Any]) -> str:
        match event.get("type"):
            case "message_start":
                self._fields["model"] = value_at(event, "message", "model")
                self._count(value_at(event, "message", "usage"))
            case "content_block_start" | "content_block_delta":
                block = event.get("delta") or event.get("content_block")
                self._texts.append(text_at(block, "text"))
                return self._texts[-1] + text_at(block, "thinking")
            case "message_delta" if value_at(event, "delta", "stop_reason"):
                self._fields |= {
                    name: value_at(event, "delta", name) for name in ("stop_reason", "stop_details")
                }
                self._count(event.get("usage"))
                self.complete = True
            case "message_stop":
                self.closed = True
            case _ if event.get("error"):
                self._fields["error"] = event["error"]
                self._usage = {}  # it lacks the output, so all of it is estimated
                self.complete = self.closed = True
        return ""

    def reply(self) -> dict[str, Any]:
        return self._fields | {
            "usage": self._usage,
            "content": [{"type": "text", "text": "".join(self._texts)}],
        }

    def _count(self, usage: object) -> None:
        """Merges the token counts. Each is a total so far, and a later event may leave some out."""
        if isinstance(usage, dict):
            self._usage |= {name: count for name, count in usage.items() if count}


class Anthropic(HttpConnector):
    collector = _Message

    def request(self, attempt: Attempt, options: RequestOptions) -> Request:
        headers = {"x-api-key": self.route.key, "anthropic-version": "2023-06-01"}
        if self.route.model.reasoning == "budget":
            headers["anthropic-beta"] = "effort-2025-11-24"
        if self.route.workspace:
            headers["anthropic-workspace-id"] = self.route.workspace
        return Request("/v1/messages", headers, self._body(attempt, options) | {"stream": options.stream})

    def fallback_options(self, options: RequestOptions, failure: TryError) -> Iterator[RequestOptions]:
        if re.search(failures.SCHEMA_TOO_LARGE, failure.service_message, re.IGNORECASE):
            yield replace(options, json_mode="")
        yield from super().fallback_options(options, failure)

    def parse_reply(self, reply: dict[str, Any]) -> RawReply:
        stop = text_at(reply, "stop_reason")
        failure = self.error_inside(reply)
        if stop == "refusal":
            details = (text_at(reply, "stop_details", name) for name in ("category", "explanation"))
            failure = failures.refusal(self.route, ": ".join(filter(None, details)) or stop)
        elif stop == "schema_enforcement_failed":
            failure = failures.wrong_shape(self.route, stop)
        return RawReply(
            text="".join(
                text_at(b, "text") for b in list_at(reply, "content") if value_at(b, "type") == "text"
            ),
            models=(text_at(reply, "model"),),
            tokens=anthropic_tokens(reply.get("usage")),
            cut_off=stop in ("max_tokens", "model_context_window_exceeded"),
            failure=failure,
        )

    def _body(self, attempt: Attempt, options: RequestOptions) -> dict[str, Any]:
        attempt = attempt if options.json_mode else attempt.with_schema_in_words()
        cap = self.route.output_cap or OUTPUT_CAP
        body: dict[str, Any] = {
            "model": self.route.name,
            "max_tokens": cap,
            "messages": [{"role": "user", "content": cached_blocks(attempt)}],
        }
        if options.json_mode:
            body["output_config"] = {"format": {"type": "json_schema", "schema": attempt.schema()}}
        if attempt.call.system:
            body["system"] = attempt.call.system
        if effort := self.effort(attempt):
            body.setdefault("output_config", {})["effort"] = effort
        if self.route.model.reasoning == "budget" and cap // 4 >= SMALLEST_BUDGET:
            budget = SMALLEST_BUDGET if attempt.reason_less else cap // 4
            body["thinking"] = {"type": "enabled", "budget_tokens": budget}
        return body


def anthropic_tokens(usage: object) -> Tokens:
    """Adds up Anthropic's usage, which counts cached input apart from the rest."""
    cached, written = (
        count_at(usage, "cache_read_input_tokens"),
        count_at(usage, "cache_creation_input_tokens"),
    )
    return Tokens(
        count_at(usage, "input_tokens") + cached + written, count_at(usage, "output_tokens"), cached, written
    )
