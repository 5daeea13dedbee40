"""What a debate is likely to take, without a request."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.debate import converge, critique
from bot.debate.ballot import BATCH as BALLOT_BATCH
from bot.debate.context import DebateContext
from bot.debate.prompts import background_of
from bot.record.debate import TURNS, DebatePlan
from bot.record.panel import Seat, Usage, price_at
from bot.replies import Arguments, Ballot, Critique, Ranking, Reply, Synthesis
from bot.text import tokens

# Round 1's first input is measured. The rest cannot be known beforehand, and is assumed.
FINDINGS_PER_CRITIQUE = 2
CARD_TOKENS = 250
TASK_TOKENS = 500
RESULT_TOKENS = 4000  # of one turn of look-ups
ASKING_TOKENS = 1000  # a reply that only asks, reasoning included
TEST_TOKENS = 7000  # of a call that writes a test, or hears one
CACHE_HITS = 0.85  # of what a turn of look-ups sends again


class _Course(NamedTuple):
    """How a debate might go."""

    findings: int  # of each critique
    lookup_turns: int  # of each critique
    open_points: int = 0
    turns: int = 0
    later_lookups: int = 0  # of each call in rounds 2 and 3
    tests: int = 0  # that are written, where proof is on
    hearings: int = 0


_CLEAN = _Course(findings=0, lookup_turns=0)
_TYPICAL = _Course(FINDINGS_PER_CRITIQUE, lookup_turns=1, open_points=3, turns=2, tests=2, hearings=1)
_CONTESTED = _Course(
    findings=3, lookup_turns=10, open_points=5, turns=TURNS, later_lookups=1, tests=5, hearings=3
)


class _Exchange(NamedTuple):
    shape: type[Reply]
    size: int  # of its first call
    lookup_turns: int = 0
    cached: bool = False  # its first call asks for a cache write


@dataclass(frozen=True)
class Forecast:
    """By seat. The cap on cost goes by the typical debate, and the other two give its range."""

    parts: int
    seats: dict[str, Usage]
    clean: dict[str, Usage]
    contested: dict[str, Usage]

    @property
    def total(self) -> Usage:
        return Usage.total(self.seats.values())


def forecast(context: DebateContext, plan: DebatePlan, proves: bool = False) -> Forecast:
    parts = critique.parts_of(context, plan)
    first = [call for calls in critique.critique_calls(context, plan, parts) for call in calls]
    size = sum(tokens(part.text) for part in parts)
    rapporteur = converge.rapporteurs(context.seats(), context.subject.mode)[:1]

    def usages(course: _Course) -> dict[str, Usage]:
        findings = course.findings * len(first) + len(plan.reopened)
        looks = min(course.lookup_turns, context.lookup_turns(1))
        listing = min(context.overhead + TASK_TOKENS + findings * CARD_TOKENS, context.window)
        later = [*_rounds_2_and_3(context, course, findings, size), _Exchange(Ranking, listing)]
        by_seat = {}
        for n, seat in enumerate(context.seats()):
            exchanges = [
                _Exchange(Critique, call.size, looks, bool(call.reused))
                for call in first
                if call.seat == seat.id
            ]
            if findings:
                exchanges += later
            if proves and context.subject.mode == "review":
                written = len(range(n, course.tests, len(context.seats())))
                exchanges += [_Exchange(Critique, TEST_TOKENS, min(looks, 2), cached=True)] * written
                exchanges += [_Exchange(Arguments, TEST_TOKENS)] * course.hearings
            if seat in rapporteur:
                exchanges.append(_Exchange(Synthesis, listing + min(size, converge.subject_tokens(context))))
            by_seat[seat.id] = Usage.total(call for one in exchanges for call in _calls(seat, one))
        return by_seat

    return Forecast(len(parts), usages(_TYPICAL), usages(_CLEAN), usages(_CONTESTED))


def _rounds_2_and_3(context: DebateContext, course: _Course, findings: int, size: int) -> list[_Exchange]:
    fixed = context.overhead + TASK_TOKENS
    looks = min(course.later_lookups, context.lookup_turns(2))

    def about(points: int) -> int:
        passages = context.passage_tokens(points, points if context.has_repository else 0)
        if size:  # passages that overlap are sent once, so a small subject bounds them
            passages = min(passages, size if context.subject.mode == "prd" else 2 * size + 3000)
        return min(fixed + points * CARD_TOKENS + passages, context.window)

    rules = tokens(background_of(context.subject, (), context.window))
    batches = -(-findings // BALLOT_BATCH)
    ballots = [_Exchange(Ballot, rules + about(findings // batches), looks) for _ in range(batches)]
    return ballots + [_Exchange(Arguments, about(course.open_points), looks) for _ in range(course.turns)]


def _calls(seat: Seat, exchange: _Exchange) -> Iterator[Usage]:
    """One at a time, since a long call has a price of its own."""
    for turn in range(exchange.lookup_turns + 1):
        size = exchange.size + turn * RESULT_TOKENS
        output = ASKING_TOKENS if turn < exchange.lookup_turns else exchange.shape.typical_tokens
        read = round((size - RESULT_TOKENS) * CACHE_HITS) if turn else 0
        price = price_at(size, seat.price, seat.long_price)
        dollars = price.of(size, output, read, size - read if exchange.cached else 0) if price else None
        yield Usage(calls=1, input_tokens=size, output_tokens=output, cost_usd=dollars)


def extremes(forecasts: Sequence[Forecast]) -> tuple[Usage, Usage]:
    """In all: for a clean change, and for a contested one."""
    clean = Usage.total(usage for one in forecasts for usage in one.clean.values())
    return clean, Usage.total(usage for one in forecasts for usage in one.contested.values())
