"""One run of the panel over a subject: one debate, or two when there are both code and PRDs."""

from datetime import datetime
from typing import Literal

from bot.record.base import Record
from bot.record.debate import Debate
from bot.record.lesson import Lesson
from bot.record.panel import Seat, Usage
from bot.record.subject import NotRead, Secret

MAX_P0 = 20  # named in a summary


class RunSummary(Record):
    """What is worth keeping of a run once a later one has replaced its rounds."""

    number: int  # among the debates of its pull request
    started: datetime
    commit: str
    usage: Usage
    p0: tuple[str, ...] = ()
    valid: bool = True


class Run(Record):
    started: datetime
    seconds: float = 0
    topic: str = ""  # the title, or what names the files
    source: str = ""  # the files, or the pull request
    commit: str = ""
    seats: tuple[Seat, ...] = ()
    debates: tuple[Debate, ...] = ()
    set_aside: tuple[NotRead, ...] = ()
    secrets: tuple[Secret, ...] = ()
    lessons: tuple[Lesson, ...] = ()  # that the seats were given
    cited: tuple[str, ...] = ()  # the ids of those that a seat relied on
    advice: tuple[str, ...] = ()  # how to add seats, when there were too few
    over_cap: bool = False  # the estimate was over `max_cost_usd`, so no seat was asked

    @property
    def worth_a_report(self) -> bool:
        """Tells whether there is anything to report. With too few seats, only a secret would be."""
        return any(debate.points or not self.advice for debate in self.debates)

    @property
    def mode(self) -> Literal["review", "prd", "both"]:
        return "both" if len(self.debates) > 1 else self.debates[0].mode if self.debates else "review"

    @property
    def usage(self) -> Usage:
        return Usage.total(seat.usage for seat in self.seats)

    @property
    def not_read(self) -> tuple[NotRead, ...]:
        return (*(file for debate in self.debates for file in debate.unread), *self.set_aside)

    def summary(self, number: int) -> RunSummary:
        points = (point for debate in self.debates for point in debate.points)
        return RunSummary(
            number=number,
            started=self.started,
            commit=self.commit,
            usage=self.usage,
            p0=tuple(dict.fromkeys(point.lead for point in points if point.priority == "P0"))[:MAX_P0],
            valid=not any(debate.invalid_reasons for debate in self.debates),
        )
