"""What a debate is likely to take, without a request."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.debate import converge, critique, effort
from bot.debate.ballot import BATCH as BALLOT_BATCH
from bot.debate.context import DebateContext
from bot.debate.prompts import background_of
from bot.diff.interdiff import STANDS
from bot.record.base import Mode
from bot.record.debate import TURNS, DebatePlan
from bot.record.panel import Seat, Usage, price_at
from bot.record.subject import Part
from bot.replies import Arguments, Ballot, Critique, Ranking, Reply, Synthesis
from bot.text import tokens

# Round 1's first input is measured. The rest cannot be known beforehand, and is assumed.
FINDINGS_PER_CRITIQUE = 2  # of a large part of code
FINDERS = 3  # seats whose findings merge into one point
CARD_TOKENS = 250
TASK_TOKENS = 500
RESULT_TOKENS = 4000  # of one turn of look-ups
ASKING_TOKENS = 1000  # a reply that only asks, reasoning included
TEST_TOKENS = 7000  # of a call that writes a test, or hears one
CACHE_HITS = 0.85  # of what a turn of look-ups sends again
_CHANGED_ROW = re.compile(r"^ *\d* [+-] ", re.MULTILINE)
_READ_BEFORE = re.compile(rf"^@@ {re.escape(STANDS)}(\n[ \d].*)*", re.MULTILINE)  # around a push


class _Course(NamedTuple):
    """How a debate might go. Where there are fewer points, fewer are argued and tested."""

    findings: float  # as a multiple of the usual number
    lookup_turns: int  # of each critique
    min_findings: int = 0  # of each critique
    open_points: int = 0
    turns: int = 0
    later_lookups: int = 0  # of each call in rounds 2 and 3
    tests: int = 0  # that are written, where proof is on
    hearings: int = 0


_CLEAN = _Course(findings=0, lookup_turns=0)
_TYPICAL = _Course(findings=1, lookup_turns=1, open_points=3, turns=2, tests=2, hearings=1)
_CONTESTED = _Course(
    2, lookup_turns=10, min_findings=1, open_points=5, turns=TURNS, later_lookups=1, tests=5, hearings=3
)


class _Exchange(NamedTuple):
    shape: type[Reply]
    size: int  # of its first call
    lookup_turns: int = 0
    cached: bool = False  # its first call asks for a cache write


@dataclass(frozen=True)
class Forecast:
    """Holds usage by seat. The cap goes by the typical debate, and the other two give its range."""

    parts: int
    seats: dict[str, Usage]
    clean: dict[str, Usage]
    contested: dict[str, Usage]

    @property
    def total(self) -> Usage:
        return Usage.total(self.seats.values())


def forecast(context: DebateContext, plan: DebatePlan, proves: bool = False) -> Forecast:
    parts = critique.parts_of(context, plan)
    # Under `effort: auto`, seats rest until something is grave, as it is in a contested debate.
    readers = replace(context, resting=effort.resting_seats(context, plan))
    return Forecast(
        len(parts),
        seats=_usages(readers, plan, parts, _TYPICAL, proves),
        clean=_usages(readers, plan, parts, _CLEAN, proves),
        contested=_usages(context, plan, parts, _CONTESTED, proves),
    )


def _usual_findings(part: Part, mode: Mode) -> float:
    """Estimates the findings of one critique, which grow with the square root of what it reads.

    In debates on real commits, a seat found about one defect in 100 changed lines of an ordinary change, and
    twice as many in a regression. It found about four in a page of requirements.
    """
    if mode == "prd":
        return min(math.sqrt(tokens(part.text)) / 4, 2 * FINDINGS_PER_CRITIQUE)
    unread = _READ_BEFORE.sub("", part.text)
    return min(math.sqrt(len(_CHANGED_ROW.findall(unread))) / 10, FINDINGS_PER_CRITIQUE)


def _usages(
    context: DebateContext, plan: DebatePlan, parts: Sequence[Part], course: _Course, proves: bool
) -> dict[str, Usage]:
    seats, mode = context.seats(), context.subject.mode
    each = sum(
        min(max(course.findings * _usual_findings(part, mode), course.min_findings), critique.MAX_WEAKNESSES)
        for part in parts
    )
    raised = int(each * len(seats))
    findings = raised + len(plan.reopened)
    points = math.ceil(raised / FINDERS) + len(plan.reopened)
    size = sum(tokens(part.text) for part in parts)
    listing = min(context.overhead + TASK_TOKENS + findings * CARD_TOKENS, context.window)
    later = _rounds_2_and_3(context, course, findings, points, size) if findings else []
    later += [_Exchange(Ranking, listing)] if points > 1 else []
    looks = min(course.lookup_turns, context.lookup_turns(1))
    exchanges: dict[str, list[_Exchange]] = {seat.id: list(later) for seat in seats}
    for call in (call for calls in critique.critique_calls(context, plan, parts) for call in calls):
        exchanges[call.seat].append(_Exchange(Critique, call.size, looks, bool(call.reused)))
    if proves and mode == "review" and not context.resting:  # only grave points get a test
        for n, own in enumerate(exchanges.values()):
            written = len(range(n, min(course.tests, points), len(seats)))
            own += [_Exchange(Critique, TEST_TOKENS, min(looks, 2), cached=True)] * written
            own += [_Exchange(Arguments, TEST_TOKENS)] * min(course.hearings, points)
    if points or (parts and mode == "prd"):
        read = listing + min(size, converge.subject_tokens(context))
        for seat in converge.rapporteurs(seats, mode)[:1]:
            exchanges[seat.id].append(_Exchange(Synthesis, read))
    return {
        seat.id: Usage.total(call for one in exchanges[seat.id] for call in _calls(seat, one))
        for seat in seats
    }


def _rounds_2_and_3(
    context: DebateContext, course: _Course, findings: int, points: int, size: int
) -> list[_Exchange]:
    fixed = context.overhead + TASK_TOKENS
    looks = min(course.later_lookups, context.lookup_turns(2))

    def about(cards: int) -> int:
        passages = context.passage_tokens(cards, cards if context.has_repository else 0)
        if size:  # passages that overlap are sent once, so a small subject bounds them
            passages = min(passages, size if context.subject.mode == "prd" else 2 * size + 3000)
        return min(fixed + cards * CARD_TOKENS + passages, context.window)

    rules = tokens(background_of(context.subject, (), context.window))
    batches = -(-findings // BALLOT_BATCH)
    ballots = [_Exchange(Ballot, rules + about(findings // batches), looks)] * batches
    return ballots + [_Exchange(Arguments, about(min(course.open_points, points)), looks)] * course.turns


def _calls(seat: Seat, exchange: _Exchange) -> Iterator[Usage]:
    """Prices the calls one at a time, since a long call has a price of its own."""
    # A model that bills cache writes caches only up to a mark. The others cache by themselves.
    reads_cache = exchange.cached or not (seat.price and seat.price.cache_write)
    for turn in range(exchange.lookup_turns + 1):
        size = exchange.size + turn * RESULT_TOKENS
        output = ASKING_TOKENS if turn < exchange.lookup_turns else exchange.shape.typical_tokens
        read = round((size - RESULT_TOKENS) * CACHE_HITS) if turn and reads_cache else 0
        price = price_at(size, seat.price, seat.long_price)
        dollars = price.of(size, output, read, size - read if exchange.cached else 0) if price else None
        yield Usage(calls=1, input_tokens=size, output_tokens=output, cost_usd=dollars)


def extremes(forecasts: Sequence[Forecast]) -> tuple[Usage, Usage]:
    """Returns the totals for a clean change and for a contested one."""
    clean = Usage.total(usage for one in forecasts for usage in one.clean.values())
    return clean, Usage.total(usage for one in forecasts for usage in one.contested.values())
