"""Points as a pull request follows them through its pushes, and what people decide about them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from pydantic import Field

from bot.record.base import Record
from bot.record.point import Point
from bot.replies import Option

Status = Literal[
    "open",
    "waived",
    "rejected",  # the panel never upheld it, or gave way to a challenge
    "fixed",  # a vote closed it, and its code was mended
    "withdrawn",  # a vote closed it, though nothing mended it
    "lifted",  # fixed or withdrawn: format 1 did not record which
    "gone",  # its file left the diff
    "ignored",  # its lines changed in a file that the team keeps from the panel
]
DecisionKind = Literal["waive", "unwaive", "override", "challenge", "decide"]
CLOSED_BY_VOTE: tuple[Status, ...] = ("fixed", "withdrawn", "lifted")
CLOSED: tuple[Status, ...] = (*CLOSED_BY_VOTE, "gone", "ignored")


class Decision(Record):
    """What a person did, on the record."""

    kind: DecisionKind
    by: str
    reason: str
    head: str
    comment: int  # the command's comment, so that one command counts once
    id: str = ""  # of the point
    files: str = ""  # for a waiver of unread files: their path or pattern
    unrecorded: int = 0  # for a waiver of the blockers that found no room: how many they were
    lifted: bool = False  # for a challenge: whether the point's priority fell
    option: Option | None = None  # for `decide`: the camp that it sides with, whose position is the reason
    answer: str = ""  # for a challenge: an argument from the side that won


class TrackedPlace(Record):
    """One place of a point. Each has its own id, lines and votes, and closes on its own."""

    point: Point
    status: Status = "open"
    action: bool = False
    raised_in: int = Field(default=0, alias="raised")  # the number of the debate that raised it
    closed_in: int = Field(default=0, alias="settled")  # and of the one that closed it
    waiver: Decision | None = None

    # Where it is.
    commit: str = ""  # where its line numbers hold
    anchor: str = ""  # a hash of its lines
    copies: int = 1  # how often its file's diff has those very lines
    nth: int | None = None  # and which of them it is
    nearby: str = ""  # once those have changed: a hash of the changed line nearest to them
    # Its file's name on the base, if that differs.
    base_path: str | None = Field(default=None, alias="origin")
    file_digest: str = ""  # at the recorded head; empty while the panel does not read the file
    moved_aside: bool = False  # the pull request itself took the file out of the panel's sight

    # On which code it was judged. A diff is known by its digest.
    edited: bool = False  # its file changed after its last vote
    # Its supporting files, each as it was when a vote last left the place standing.
    supporting_files: dict[str, str] = Field(default={}, alias="rests_on")
    support_changed: bool = False  # one of them has changed since, even if the diff has not
    # The diff on which a vote last left it open or rejected.
    judged_on: str = Field(default="", alias="judged")
    passed_over_on: str = ""  # the diff on which no seat said that the push bears on it
    voted_at: str = ""  # the commit of its last vote
    challenged_on: str = Field(default="", alias="challenged")  # the diff on which it was last challenged
    closed_on: str = Field(default="", alias="cleared")  # the diff on which a vote closed it
    fixed_in: tuple[str, ...] = ()  # the files that had changed before that vote
    # And their digests before they did.
    digests_before_fix: tuple[str, ...] = Field(default=(), alias="unfixed")

    @property
    def id(self) -> str:
        return self.point.id

    def was_judged_on(self, digest: str) -> bool:
        """Tells whether its last vote saw this diff, and its supporting files as they are now."""
        return self.judged_on == digest and not self.support_changed

    def reopened(self) -> "TrackedPlace":
        return self.but(status="open", waiver=None)


@dataclass(frozen=True)
class TrackedPoint:
    """A defect with all its places. It is open for as long as one of them is."""

    id: str
    places: tuple[TrackedPlace, ...]

    @cached_property
    def main(self) -> TrackedPlace:
        """Picks the place that speaks for the point: the gravest open or waived one, or the last closed."""

        def order(place: TrackedPlace) -> tuple[bool, bool, int, tuple[int, bool, bool], int]:
            point = place.point
            closed_in = place.closed_in if place.status in CLOSED else 0
            status = place.status
            return status != "open", status != "waived", -closed_in, point.blocking_rank, point.number

        return min(self.places, key=order)

    @cached_property
    def point(self) -> Point:
        """Returns the main place's words and votes, under the point's id."""
        return self.main.point.but(id=self.id, place_of=None)

    @property
    def status(self) -> Status:
        return self.main.status

    @property
    def action(self) -> bool:
        return any(place.action for place in self.places)

    @property
    def other_places(self) -> list[TrackedPlace]:
        main = self.main
        return sorted((place for place in self.places if place is not main), key=lambda one: one.point.number)

    def places_that_are(self, status: Status) -> list[TrackedPlace]:
        return [place for place in self.places if place.status == status]
