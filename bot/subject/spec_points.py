"""Gives the seats that judge code what the debates on its requirements left behind."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.code.trees import read_present
from bot.diff.listing import one_line
from bot.record.spec import SpecPoint
from bot.record.subject import Passage, Subject, Tree
from bot.secrets.detect import mask
from bot.subject import cite
from bot.text import decode

MAX_POINTS = 15  # of one document, the latest
SpecPoints = Callable[[str], Sequence[SpecPoint]]  # by a document's path
_LEAD = (
    "A decision or a waiver is the team's word: code that follows it is right, and code that goes against "
    "a decision breaks a requirement. Where a point is open, the document cannot be relied on."
)
_LABELS = {"decided": "The team decided", "waived": "The team accepted it as it is", "open": "Still open"}


def with_spec_points(subject: Subject, points_of: SpecPoints, base: Tree | None) -> Subject:
    """Puts them before the requirements, so that a cut for room takes them last."""
    passages = []
    for path, data in read_present(base, subject.specs).items():
        text = mask(decode(data))
        # A decision outlives the words that it was about, since the edit that carries it out replaces them.
        points = [one for one in points_of(path) if one.status == "decided" or _is_in(text, one.quote)]
        rows = [
            f"- {one.title} (#{one.pull}, {one.id}). {_LABELS[one.status]}: {one.words}"
            for one in sorted(points, key=lambda one: one.status != "open")[-MAX_POINTS:]
        ]
        if rows:
            passages.append(Passage(f"From the debate on {one_line(path)}", mask("\n".join([_LEAD, *rows]))))
    return replace(subject, requirements=(*passages, *subject.requirements))


def _is_in(text: str, quote: str) -> bool:
    return not quote or cite.occurs(quote.rpartition(" ")[0] or quote, [text])
