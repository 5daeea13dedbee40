"""Speaks Z.AI's dialect of chat completions.

The default address is the general one. The coding plan's is reserved for tools that Z.AI lists, and
answers `glm-4.7` with a different model.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from bot.providers.attempt import Attempt, TryError
from bot.providers.wire.chat import Chat
from bot.providers.wire.http import RequestOptions


@dataclass
class Zai(Chat):
    options: RequestOptions = field(
        default_factory=lambda: RequestOptions(json_mode="json_object", stream_usage=False)
    )

    def body(self, attempt: Attempt, options: RequestOptions) -> dict[str, Any]:
        """Adds the thinking: older models have a switch, and newer ones think at the most unless told."""
        body = super().body(attempt, options)
        if effort := self.effort(attempt):
            body["reasoning_effort"] = effort
        elif attempt.reason_less and options.thinking_switch:
            body["thinking"] = {"type": "disabled"}
        elif attempt.reason_less:
            body["reasoning_effort"] = "low"
        return body

    def fallback_options(self, options: RequestOptions, failure: TryError) -> Iterator[RequestOptions]:
        if "thinking" in failure.service_message:  # the settings name a newer model
            yield replace(options, thinking_switch=False)
        yield from super().fallback_options(options, failure)
