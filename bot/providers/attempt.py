"""Defines one try of a call: what goes to a connector, what comes back, and how it can fail."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any, Protocol

from bot.errors import ExplainedError
from bot.providers.schema import Bounds, Schema, bounded_schema, schema_in_words, strict_schema
from bot.record.panel import Call
from bot.text import CHARS_PER_TOKEN, tokens

OUTPUT_CAP = 16_000  # reasoning counts against it, so a small cap gives an empty reply


class Retry(Enum):
    """Says when a failed call is sent again."""

    AFTER_WAIT = auto()
    AT_ONCE = auto()  # the reply came, and was of no use
    AFTER_RATE_LIMIT = auto()  # the model's rate limit says when it lifts, and the try is not spent
    AFTER_OTHER_CALLS = auto()  # the same, for the account's limit on calls in flight
    NEVER = auto()


class ServiceText(str):
    """Marks text from a service, which must be scrubbed of keys before it is shortened or shown."""


class TryError(ExplainedError):
    """Explains to the user why a try failed, and tells the caller whether to try again."""

    def __init__(
        self,
        template: str,
        /,
        *,
        retry: Retry = Retry.AFTER_WAIT,
        wait: float = 0,
        note: str = "",
        too_slow: bool = False,
        **values: object,
    ) -> None:
        super().__init__(template, **values)
        self.retry = retry
        self.wait = wait  # the seconds that the service asked for
        self.note = note  # for the model, with the next try
        self.too_slow = too_slow
        self.status = 0  # of a request that was refused
        self.service_message = ""  # and the service's reason

    @property
    def is_a_limit(self) -> bool:
        """Tells whether this is a limit that lifts by itself, and so does not use up a try."""
        return self.retry in (Retry.AFTER_RATE_LIMIT, Retry.AFTER_OTHER_CALLS)


@dataclass
class StreamProgress:
    """Counts how much of a streamed reply has arrived."""

    on_event: Callable[[], None] = lambda: None  # once the model has written something
    begun: bool = False  # the service has taken the request
    size: int = 0  # of the model's words, in bytes

    def add(self, words: str) -> None:
        self.size += len(words.encode(errors="replace"))
        if self.size:
            self.on_event()

    @property
    def tokens(self) -> int:
        return -(-self.size // CHARS_PER_TOKEN)


@dataclass(frozen=True)
class Attempt:
    """Holds a call as one try sends it."""

    call: Call[Any]
    note: str = ""  # what was wrong with the last reply
    reason_less: bool = False  # the last try ran out of time or tokens, so this one reasons less
    is_a_retry: bool = False
    progress: StreamProgress = field(default_factory=StreamProgress, compare=False)

    @property
    def size(self) -> int:
        """Estimates the input tokens."""
        return self.call.size + tokens(self.note)

    @property
    def blocks(self) -> list[tuple[str, bool]]:
        """Lists the texts after the system prompt, each with whether a cache should hold all up to it."""
        texts = enumerate((*self.call.texts, self.note))
        return [(text, index < self.call.reused) for index, text in texts if text.strip()]

    @property
    def text(self) -> str:
        return "\n\n".join(text for text, _ in self.blocks)

    def schema(self, bounds: Bounds | None = None) -> Schema:
        call = self.call
        if bounds:
            return bounded_schema(call.shape, call.ids, bounds, call.without)
        return strict_schema(call.shape, call.without)

    def schema_in_words(self) -> str:
        return schema_in_words(self.call.shape, self.call.without)

    def with_schema_in_words(self) -> "Attempt":
        """Spells the schema out at the end, for a service that will not enforce it. Cache marks stay."""
        return replace(self, note="\n\n".join(filter(None, [self.note, self.schema_in_words()])))


@dataclass(frozen=True)
class Tokens:
    input: int = 0  # those read from and written to a cache included
    output: int = 0  # reasoning included
    cached: int = 0
    cache_write: int = 0
    billed_usd: float | None = None  # where the service states it


@dataclass(frozen=True)
class RawReply:
    """Holds a model's unchecked text. It may have been paid for even when `failure` is set."""

    text: str = ""
    models: tuple[str, ...] = ()
    tokens: Tokens = field(default_factory=Tokens)
    cut_off: bool = False
    failure: TryError | None = None


class Connector(Protocol):
    async def send(self, attempt: Attempt) -> RawReply:
        """Sends one try, and raises `TryError` when no reply came."""
        ...
