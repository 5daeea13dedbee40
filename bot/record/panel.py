"""The seats, and how the debate asks them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, Literal, Protocol, TypeVar

from bot.record.base import Mode, Record
from bot.replies import Reply
from bot.text import tokens

QUORUM = 3

R = TypeVar("R", bound=Reply)


class Price(Record):
    """A model's price, in dollars per million tokens."""

    input: float
    output: float
    cached: float | None = None
    cache_write: float | None = None

    def of(self, input_tokens: int, output_tokens: int, cached: int = 0, written: int = 0) -> float:
        """Returns the price of a call. The input includes what is read from and written to a cache."""
        fresh = max(input_tokens - cached - written, 0) * self.input
        reading = cached * (self.input if self.cached is None else self.cached)
        writing = written * (self.cache_write or self.input)
        return (fresh + reading + writing + output_tokens * self.output) / 1e6


class LongPrice(Price):
    """The price that the whole of a call pays once its input is long."""

    above: int  # input tokens


def price_at(input_tokens: int, usual: Price | None, long: LongPrice | None) -> Price | None:
    return long if long and input_tokens > long.above else usual


class Usage(Record):
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float | None = None  # of the calls whose price is known; None when there is no such call

    @classmethod
    def total(cls, usages: Iterable["Usage"]) -> "Usage":
        each = list(usages)
        costs = [usage.cost_usd for usage in each if usage.cost_usd is not None]
        return cls(
            calls=sum(usage.calls for usage in each),
            input_tokens=sum(usage.input_tokens for usage in each),
            output_tokens=sum(usage.output_tokens for usage in each),
            cost_usd=sum(costs) if costs else None,
        )


class Seat(Record):
    id: str
    emoji: str
    persona: str  # in English; built-in ones are translated where they are shown
    focus: dict[Mode, str]  # where this seat looks hardest, as words for its prompt
    weight: dict[Mode, float]
    model: str
    route: str  # empty when the seat is not configured
    window: int = 128_000  # the most input tokens that one call should carry
    price: Price | None = None
    long_price: LongPrice | None = None
    status: Literal["active", "out"] = "active"
    reason: str | None = None  # why it is out, and what to do
    warning: str | None = None  # that its model is about to end, and what to do
    notes: tuple[str, ...] = ()  # what made its calls slower, or their cost less sure
    usage: Usage = Usage()


def has_quorum(seats: Iterable[Seat]) -> bool:
    return sum(seat.status == "active" for seat in seats) >= QUORUM


def absences(seats: Iterable[Seat]) -> tuple[str, ...]:
    """Lists the seats that are out, on one line for each reason."""
    by_reason: dict[str | None, list[str]] = {}
    for seat in seats:
        if seat.status == "out":
            by_reason.setdefault(seat.reason, []).append(seat.id)
    return tuple(f"{', '.join(ids)} · {reason}" for reason, ids in by_reason.items())


def warnings(seats: Iterable[Seat]) -> tuple[str, ...]:
    return tuple(seat.warning for seat in seats if seat.warning and seat.status == "active")


def notes_on(seats: Iterable[Seat]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(note for seat in seats for note in seat.notes))


@dataclass(frozen=True)
class Call(Generic[R]):
    """One question to one seat. The texts go out in this order, so that a prefix cache can work."""

    seat: str
    shape: type[R]
    system: str  # the same in every round
    material: str  # the subject or the cited passages; repeated between calls
    task: str
    ids: tuple[str, ...] = ()  # the findings that the reply is about
    added: tuple[str, ...] = ()  # after the task: the results of each turn of look-ups
    without: frozenset[str] = frozenset()  # fields of the shape that this call does not ask for
    # How many of `texts`, from the first, an earlier call has cached or a later one is likely to repeat.
    reused: int = 0

    @property
    def texts(self) -> tuple[str, ...]:
        return self.material, self.task, *self.added

    @cached_property
    def size(self) -> int:
        """Estimates the call's input, in tokens."""
        return sum(map(tokens, (self.system, *self.texts)))


Follow = Callable[[Call[R], R], Call[R] | None]  # the next call of a conversation; None when it has ended


class Panel(Protocol):
    def seats(self) -> Sequence[Seat]:
        """Lists every enabled seat in panel order, as it stands now, with those that are out."""
        ...

    def ask(
        self, calls: Sequence[Call[R]], done: Callable[[Call[R], bool], None], follow: Follow[R] | None = None
    ) -> list[R | None]:
        """Sends the calls together, and tells `done` of each as it ends, with whether it was answered.

        With `follow`, each goes on at its own pace, and its result is its last reply.
        None stands for a call whose seat is out, or that the halt cut off or kept from starting.
        """
        ...

    def is_pressed(self) -> bool:
        """Tells whether the time or the money that is left should go to answers, and not to look-ups."""
        ...

    def halted(self) -> str | None:
        """Says why no further call will be made: the deadline, the budget or a signal."""
        ...
