"""What goes into a debate, and everything that was said in it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Literal, Protocol

from pydantic import Field

from bot.record.base import Mode, Record
from bot.record.panel import Seat
from bot.record.point import Point, Vote
from bot.record.subject import Edit, NotRead
from bot.replies import Critique, LookupRequest, Option, Pick, Risk

ACTIONS = 5
TURNS = 3
Side = Literal["confirm", "reject", "critical", "lesser", "unsure", "A", "B"]
VoteChange = Literal["counted", "ignored"]  # ignored: it came without a quote that code found
# What a new finding is to a point that the seats call the same.
Relation = Literal[
    "repeat",  # it says nothing new
    "place",  # it is one more place of the point
    "reopens",  # it brings a rejected point back, at the same lines
    "apart",  # it stands on its own
]


@dataclass(frozen=True)
class EarlierPoint:
    """A point that takes no vote, but that the seats may name as a new finding's twin."""

    point: Point
    note: str  # for the ballot: how it was settled
    relation: Callable[[Point], Relation]  # what such a twin is to it


@dataclass(frozen=True)
class DebatePlan:
    """What a debate inherits from the pull request's earlier ones."""

    today: date
    first_id: int = 1
    only: Collection[str] | None = None  # the paths that round 1 reads; None for all
    earlier: Mapping[str, Sequence[Edit]] = field(
        default_factory=dict
    )  # their diffs as last read, if at hand
    reopened: tuple[Point, ...] = ()
    watched: tuple[
        Point, ...
    ] = ()  # of `known`: they get a vote only if a seat says that the push bears on them
    all_seats: bool = False  # no seat may rest, however small the change
    known: tuple[EarlierPoint, ...] = ()
    secret_ids: Mapping[tuple[str, str], str] = field(default_factory=dict)  # by path and `Point.secret`
    focus: str = ""


class Reading(Record):
    """One seat's critique of one part."""

    seat: str
    part: int
    critique: Critique
    ids: tuple[str | None, ...]  # for each weakness, its finding; None for one over the limit


class Look(Record):
    """One look-up by one seat."""

    seat: str
    round: int
    request: LookupRequest


class Speech(Record):
    turn: int
    seat: str
    vote: Vote  # its reason is the argument
    quote: str = ""
    attack: bool = False  # the seat was asked for the strongest case on the other side
    change: VoteChange | None = None
    option: Option | None = None  # in a choice, the one that the seat backs; its vote then means nothing


class Camp(Record):
    side: Side
    seats: tuple[str, ...]
    position: str


class Friction(Record):
    """What round 3 debates: split votes on a point, an attack on it, or a choice of how to settle it."""

    id: str
    kind: Literal["friction", "challenge", "choice"]
    camps: tuple[Camp, ...] = ()  # after the ballot
    last_camps: tuple[Camp, ...] = ()  # empty once it is resolved
    speeches: tuple[Speech, ...] = ()
    turns: int = 0
    status: Literal["resolved", "divergence"] = "divergence"
    chosen: Option | None = None  # of a choice that is resolved
    recommendation: str = ""

    @property
    def key(self) -> tuple[str, bool]:
        """Tells frictions apart. A point may be debated once on its votes, and once on its fix."""
        return self.id, self.kind == "choice"


class Debate(Record):
    mode: Mode
    next_id: int
    parts: int = 0
    paths: tuple[str, ...] = ()  # what round 1 was given
    rounds: int = 0  # how many ran to their end
    finishers: tuple[str, ...] = ()  # the seats still in when the verdict was fixed
    invalid_reasons: tuple[str, ...] = Field(default=(), alias="gaps")  # why this debate is not valid
    unread: tuple[NotRead, ...] = ()
    rested: tuple[str, ...] = ()  # the seats that `effort: auto` never called
    passed_over: tuple[str, ...] = ()  # the earlier points on which no seat said that the push bears
    readings: tuple[Reading, ...] = ()
    first_look: tuple[str, ...] = ()  # the headings of what code showed every seat
    looks: tuple[Look, ...] = ()
    findings: tuple[Point, ...] = ()  # with the ballot's votes
    points: tuple[Point, ...] = ()  # most urgent first
    frictions: tuple[Friction, ...] = ()
    rankings: dict[str, tuple[Pick, ...]] = {}  # noqa: RUF012
    rapporteur: str | None = None
    summary: str = ""
    recommendation: str = ""
    judged_against: tuple[str, ...] = ()  # the specs and issues that the seats were given
    notes: tuple[str, ...] = ()  # limits that leave the verdict standing

    @property
    def asked_nothing(self) -> bool:
        """Tells whether no seat was asked anything, as after a push that only takes files out of the diff."""
        return not self.parts and not self.findings

    @property
    def scores(self) -> dict[str, float]:
        """Maps each seat to its score. A change that was read in parts is as good as its weakest."""
        lowest_last = sorted(self.readings, key=lambda reading: -reading.critique.score)
        by_seat = {reading.seat: reading.critique.score for reading in lowest_last}
        return {reading.seat: by_seat[reading.seat] for reading in self.readings}

    @property
    def risks(self) -> list[Risk]:
        """Lists the risks that the seats named, each title once, with the likeliest and first named ahead."""
        named = [(n, risk) for reading in self.readings for n, risk in enumerate(reading.critique.risks)]
        named.sort(key=lambda pair: (("high", "medium", "low").index(pair[1].probability), pair[0]))
        by_title: dict[str, Risk] = {}
        for _, risk in named:
            by_title.setdefault(risk.title.strip().lower(), risk)
        return [risk for title, risk in by_title.items() if title]

    @property
    def leads(self) -> list[Point]:
        """Lists each point once, by its most urgent place, and leaves out repeats of earlier points."""
        by_lead: dict[str, Point] = {}
        for point in (point for point in self.points if not point.follows):
            by_lead.setdefault(point.lead, point)
        return list(by_lead.values())

    @property
    def actions(self) -> tuple[Point, ...]:
        ranked = [point for point in self.leads if point.priority]
        return tuple(point for n, point in enumerate(ranked) if n < ACTIONS or point.priority == "P0")


class Hearing(Record):
    """One place of a point, reopened in round 3 by a person or by its test."""

    point: Point
    friction: Friction
    invalid_reasons: tuple[str, ...] = Field(default=(), alias="gaps")
    comment: int = 0  # that holds the challenge; 0 for a test
    looks: tuple[Look, ...] = ()

    @property
    def key(self) -> tuple[int, str]:
        return self.comment, self.point.id


class Progress(Protocol):
    """Is told how a debate goes, so that it can show it."""

    def seated(self, seats: Sequence[Seat]) -> None: ...

    def round(self, mode: Mode, number: int) -> None: ...

    def turn(self, number: int, agenda: Sequence[tuple[Point, Friction]]) -> None: ...

    def asked(self, seats: Collection[str]) -> None:
        """Is told a seat's name for each call that goes out."""
        ...

    def looked(self, seat: str, requests: Sequence[LookupRequest]) -> None: ...

    def answered(self, seat: str, ok: bool) -> None: ...

    def closed(self, friction: Friction) -> None: ...


class Unwatched:
    def seated(self, seats: Sequence[Seat]) -> None: ...

    def round(self, mode: Mode, number: int) -> None: ...

    def turn(self, number: int, agenda: Sequence[tuple[Point, Friction]]) -> None: ...

    def asked(self, seats: Collection[str]) -> None: ...

    def looked(self, seat: str, requests: Sequence[LookupRequest]) -> None: ...

    def answered(self, seat: str, ok: bool) -> None: ...

    def closed(self, friction: Friction) -> None: ...
