"""Speaks OpenRouter's dialect of chat completions."""

import re
import uuid
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from bot.providers.attempt import Attempt, RawReply, TryError
from bot.providers.failures import NO_HOST_ALLOWED, NO_HOST_FOR_PARAMETERS
from bot.providers.wire.chat import SIMPLER_FORMAT, Chat, turns
from bot.providers.wire.http import RequestOptions, cached_blocks


@dataclass
class OpenRouter(Chat):
    session: str = field(default_factory=lambda: uuid.uuid4().hex)  # keeps a seat on one host, and its cache
    spells_schema: bool = False  # some hosts accept a schema and then ignore it

    async def send(self, attempt: Attempt) -> RawReply:
        if attempt.is_a_retry:  # the session would send it to the host that has just failed
            self.session = uuid.uuid4().hex
        self.spells_schema |= bool(attempt.note)
        return await super().send(attempt)

    def body(self, attempt: Attempt, options: RequestOptions) -> dict[str, Any]:
        # Other hosts of the same model may step in. Other models may not, so `models` is never sent.
        body = super().body(attempt, replace(options, stream_usage=False)) | {
            "provider": {"require_parameters": True, "data_collection": "deny"},
            "session_id": self.session,
        }
        if self._sends_cache_options(options):
            body["prompt_cache_options"] = {"mode": "explicit"}
        if effort := self.effort(attempt):
            body["reasoning"] = {"effort": effort}
        elif attempt.reason_less and self.route.model.reasoning == "switch" and options.thinking_switch:
            body["reasoning"] = {"enabled": False}
        return body

    def messages(self, attempt: Attempt, options: RequestOptions) -> list[dict[str, Any]]:
        if self.spells_schema or options.json_mode != "json_schema":
            attempt = attempt.with_schema_in_words()
        if self.route.model.bills_cache_writes:  # OpenRouter turns the marks into OpenAI's
            return turns(attempt.call.system, cached_blocks(attempt))
        return turns(attempt.call.system, attempt.text)

    def fallback_options(self, options: RequestOptions, failure: TryError) -> Iterator[RequestOptions]:
        """Gives up a saving first and the schema last. OpenRouter does not say what left no host."""

        def mentions(pattern: str) -> bool:
            return bool(re.search(pattern, failure.service_message, re.IGNORECASE))

        no_host = mentions(NO_HOST_FOR_PARAMETERS) or mentions(NO_HOST_ALLOWED)
        if self._sends_cache_options(options) and (no_host or mentions("prompt_cache")):
            yield replace(options, cache_options=False)
        if no_host and self.route.name.startswith("openai/"):
            # OpenAI's own hosts list only one of these, and Azure's only the other.
            yield replace(options, cap_name="max_tokens")
            yield replace(options, cap_name="max_completion_tokens")
        if self.route.model.reasoning == "switch" and mentions("reasoning is mandatory"):
            yield replace(options, thinking_switch=False)
        if no_host and options.json_mode:
            yield replace(options, json_mode=SIMPLER_FORMAT[options.json_mode])
        yield from super().fallback_options(options, failure)

    def _sends_cache_options(self, options: RequestOptions) -> bool:
        model = self.route.model
        return options.cache_options and model.maker == "openai" and model.bills_cache_writes
