"""Speaks OpenAI's Responses API."""

from dataclasses import dataclass, field
from typing import Any

from bot.providers import failures
from bot.providers.attempt import Attempt, RawReply, Tokens
from bot.providers.json_values import count_at, list_at, text_at, value_at
from bot.providers.wire.http import HttpConnector, Request, RequestOptions, StreamCollector, marked_blocks


@dataclass
class _Response(StreamCollector):
    """Keeps the last event, which holds the whole reply, and the items that some gateways omit from it."""

    _last: dict[str, Any] = field(default_factory=dict)
    _items: list[object] = field(default_factory=list)

    def add(self, event: dict[str, Any]) -> str:
        kind = event.get("type")
        if kind == "response.output_item.done":
            self._items.append(event.get("item"))
        elif kind in ("response.completed", "response.incomplete", "response.failed"):
            self._last = event["response"] if isinstance(event.get("response"), dict) else {}
            self.complete = self.closed = True
        elif kind == "error" or event.get("error"):
            self._last = {"error": event.get("error") or event}
            self.complete = self.closed = True
        return text_at(event, "delta")

    def reply(self) -> dict[str, Any]:
        return self._last | {"output": self._last.get("output") or self._items}


class Responses(HttpConnector):
    collector = _Response

    def request(self, attempt: Attempt, options: RequestOptions) -> Request:
        return Request("/responses", self.bearer(), self._body(attempt) | {"stream": options.stream})

    def parse_reply(self, reply: dict[str, Any]) -> RawReply:
        parts = [
            part
            for item in list_at(reply, "output")
            if value_at(item, "type") == "message" and value_at(item, "phase") != "commentary"
            for part in list_at(item, "content")
        ]
        refusal = "".join(text_at(part, "refusal") for part in parts)
        stopped_by = text_at(reply, "incomplete_details", "reason")
        failure = self.error_inside(reply)
        if refusal or stopped_by == "content_filter":
            failure = failures.refusal(self.route, refusal or stopped_by)
        usage = reply.get("usage")
        return RawReply(
            text="".join(text_at(part, "text") for part in parts),
            models=(text_at(reply, "model"),),
            tokens=Tokens(
                input=count_at(usage, "input_tokens"),
                output=count_at(usage, "output_tokens"),
                cached=count_at(usage, "input_tokens_details", "cached_tokens"),
                cache_write=count_at(usage, "input_tokens_details", "cache_write_tokens"),
            ),
            cut_off=reply.get("status") == "incomplete",
            failure=failure,
        )

    def _body(self, attempt: Attempt) -> dict[str, Any]:
        json_format = {
            "type": "json_schema",
            "name": attempt.call.shape.name,
            "strict": True,
            "schema": attempt.schema(),
        }
        body: dict[str, Any] = {
            "model": self.route.name,
            **self._prompt(attempt),
            "text": {"format": json_format},
            "max_output_tokens": self.route.output_cap,
            "store": False,  # else OpenAI keeps the code for a month
        }
        if effort := self.effort(attempt):
            body["reasoning"] = {"effort": effort}
        return body

    def _prompt(self, attempt: Attempt) -> dict[str, Any]:
        """Builds the prompt. A model that bills cache writes gets cache marks, and no `instructions`.

        It would read `instructions` past the cache.
        """
        system = attempt.call.system
        if not self.route.model.bills_cache_writes:
            return {"instructions": system, "input": [{"role": "user", "content": attempt.text}]}
        blocks = marked_blocks(attempt, "input_text", {"prompt_cache_breakpoint": {"mode": "explicit"}})
        first = [{"role": "developer", "content": system}] if system else []
        return {
            "input": [*first, {"role": "user", "content": blocks}],
            "prompt_cache_options": {"mode": "explicit"},
        }
