"""One run of the panel over a subject: one debate, or two when there are both code and PRDs."""

from datetime import datetime
from typing import Literal

from bot.record.base import Record
from bot.record.debate import Debate
from bot.record.panel import Seat, Usage
from bot.record.subject import NotRead, Secret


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
    advice: tuple[str, ...] = ()  # how to add seats, when there were too few

    @property
    def mode(self) -> Literal["review", "prd", "both"]:
        return "both" if len(self.debates) > 1 else self.debates[0].mode if self.debates else "review"

    @property
    def usage(self) -> Usage:
        return Usage.total(seat.usage for seat in self.seats)

    @property
    def not_read(self) -> tuple[NotRead, ...]:
        return (*(file for debate in self.debates for file in debate.unread), *self.set_aside)
