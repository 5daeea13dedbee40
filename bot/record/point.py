"""A point: one claimed defect, with its evidence and the votes on it."""

from typing import Literal

from pydantic import Field

from bot.record.base import Mode, Record
from bot.record.subject import Place
from bot.replies import Severity, Stance

Priority = Literal["P0", "P1", "P2"]
Outcome = Literal["upheld", "rejected", "unconfirmed"]
# Why a point cannot block: its lines are older than the change, or its debate did not finish.
Exemption = Literal["older", "unfinished"]
RANK: dict[Priority | None, int] = {"P0": 0, "P1": 1, "P2": 2, None: 3}
GRAVITY: dict[Severity, int] = {"critical": 0, "major": 1, "minor": 2}


class Vote(Record):
    stance: Stance
    severity: Severity
    reason: str = ""
    support: tuple[Place, ...] = ()  # the passages that it cites, as code found them
    unfound: tuple[str, ...] = ()  # and where it said that the others were
    fix_flaw: str = ""  # of a vote that confirms: what the seat would do instead of the proposed fix, and why

    @property
    def critical(self) -> bool:
        return self.stance == "confirm" and self.severity == "critical"

    @property
    def position(self) -> str:
        """Returns what the tally counts. A severity matters only in a vote that confirms."""
        return self.severity if self.stance == "confirm" else self.stance


class Variant(Record):
    """The words of a duplicate finding, which may name another harm or another fix."""

    id: str
    detail: str = ""
    fix: str = ""


class Rewording(Record):
    """New words for another passage of a document than the one that a point quotes."""

    old: str
    new: str


class Claim(Record):
    """What a seat says is wrong, in its own words."""

    title: str = ""
    detail: str = ""
    fix: str = ""
    test: str = ""
    quote: str = ""  # as the finder wrote it
    severity: Severity = "critical"  # as the finder claimed it
    replacement: str = ""  # for exactly the quoted lines
    rewordings: tuple[Rewording, ...] = ()
    contradiction: bool = False  # between two requirements, both of which code has found
    decision: str = ""  # for the seats that vote on it again: what a person has decided about it
    rule: str = ""
    fix_flaws: tuple[str, ...] = ()  # what voters hold against the fix
    variants: tuple[Variant, ...] = ()


class Evidence(Record):
    """What code found for a claim."""

    path: str = ""
    line: int = 0
    place: Place | None = None  # the real lines; None while unverified
    stale: bool = False  # `place` is from an earlier commit and has changed; `line` is the nearest change
    support: tuple[Place, ...] = ()  # the passages elsewhere that it rests on, as code found them
    unfound: tuple[str, ...] = ()  # and where the finder said that the others were
    support_gone: tuple[Place, ...] = ()  # passages that it rested on, and that have since changed
    rule_found: bool = False
    rule_source: str = ""  # the file or the setting in which code found the rule
    secret: str = ""  # for a secret found by code: what tells it from other secrets

    def is_at(self, other: "Evidence") -> bool:
        """Tells whether the two are about the same lines. Without real lines, it compares their files."""
        if self.path != other.path:
            return False
        if self.place is None or other.place is None:
            return True
        if self.stale or other.stale:
            return self.line <= other._last_line and other.line <= self._last_line
        return self.place.overlaps(other.place)

    @property
    def _last_line(self) -> int:
        return self.place.end_line if self.place and not self.stale else self.line


class Tally(Record):
    """The votes on a claim, and what they add up to."""

    votes: dict[str, Vote] = {}  # noqa: RUF012
    outcome: Outcome = "unconfirmed"
    priority: Priority | None = None
    ballot_priority: Priority | None = None  # as it stood after round 2
    disputed: bool = False
    exemption: Exemption | None = Field(default=None, alias="held")
    mended: bool = False  # of an earlier point: most of the seats that reject it say that a push fixed it

    @property
    def confirmers(self) -> tuple[str, ...]:
        return tuple(seat for seat, vote in self.votes.items() if vote.stance == "confirm")

    @property
    def is_tied(self) -> bool:
        """Tells whether a point that may be major has no majority, and no more seats against than for."""
        positions = [vote.position for vote in self.votes.values()]
        is_grave = "critical" in positions or "major" in positions
        return (
            self.outcome == "unconfirmed" and is_grave and len(self.confirmers) >= positions.count("reject")
        )

    @property
    def blocking_rank(self) -> tuple[int, bool, bool]:
        """Sorts the gravest first. Whatever `fail_on` is, a point blocks only if every graver one would."""
        return RANK[self.priority], self.exemption is not None, not self.disputed


class Standing(Record):
    """Says who raised a claim, which other findings it is merged with, and how the seats ranked it."""

    finders: tuple[str, ...] = ()
    twins: tuple[str, ...] = ()  # the findings at the same lines, merged into this one
    follows: str | None = None  # the known point that this only repeats, and whose outcome it takes
    place_of: str | None = None  # the point that this is one more place of
    score: float = 0
    backers: tuple[str, ...] = ()  # the seats that ranked it


class Point(Standing, Tally, Evidence, Claim):
    """A claim with its evidence, tally and standing. A finding is a point before twins are merged.

    It inherits the four, since stored results hold their fields side by side.
    """

    id: str
    mode: Mode = "review"

    @property
    def number(self) -> int:
        return int(self.id[1:])

    @property
    def stands(self) -> bool:
        """Tells whether people must hear of it: the panel upheld it, or was tied on it."""
        return self.priority is not None or (self.is_tied and not self.follows)

    @property
    def rule_missing(self) -> bool:
        return bool(self.rule) and not self.rule_found

    @property
    def lead(self) -> str:
        """Returns the id by which people know the point, which all its places share."""
        return self.place_of or self.id

    @property
    def urgency(self) -> tuple[int, float, int, int]:
        """Sorts the most urgent first."""
        return RANK[self.priority], -self.score, -len(self.finders), self.number
