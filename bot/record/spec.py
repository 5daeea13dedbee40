"""What a debate on a requirements document leaves for the code that is later judged against it."""

from typing import Literal

from bot.record.base import Record


class SpecPoint(Record):
    pull: int
    id: str
    title: str
    status: Literal["decided", "waived", "open"]
    words: str  # the decision, the waiver's reason, or what the panel found
    quote: str = ""  # the start of its lines, which shows whether the document still has them
