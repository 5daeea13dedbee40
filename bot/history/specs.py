"""Keeps, for each requirements document, the decisions, waivers and open points of its debates."""

import hashlib
from collections.abc import Callable

from bot.gate.state import State
from bot.gate.tracked import TrackedPoint
from bot.record.base import Record
from bot.record.spec import SpecPoint
from bot.text import clip

FOLDER = "multimind/specs/"
QUOTE_CHARS = 200
MAX_WORDS = 1200


class SpecDebate(Record):
    """What one job has found in a document, on one pull request."""

    pull: int
    job: str = ""
    merged: bool = False
    points: tuple[SpecPoint, ...] = ()


class SpecRecord(Record):
    path: str
    debates: tuple[SpecDebate, ...] = ()

    def with_debate(self, new: SpecDebate) -> "SpecRecord":
        others = [one for one in self.debates if (one.pull, one.job) != (new.pull, new.job)]
        debates = sorted([*others, new] if new.points else others, key=lambda one: (one.pull, one.job))
        return self.but(debates=tuple(debates))

    def points(self, is_merged: Callable[[int], bool]) -> list[SpecPoint]:
        """Lists what merged pull requests left. `is_merged` is asked where no run could record a merge."""
        return [point for one in self.debates if one.merged or is_merged(one.pull) for point in one.points]


def record_path(document: str) -> str:
    return f"{FOLDER}{hashlib.sha256(document.encode(errors='replace')).hexdigest()[:20]}.json"


def points_by_document(state: State, pull: int) -> dict[str, list[SpecPoint]]:
    """Gives each document that ever had a point an entry, which is empty once they are all fixed."""
    found: dict[str, list[SpecPoint]] = {}
    for tracked in state.points:
        if tracked.point.mode == "prd" and not tracked.point.secret:
            found.setdefault(tracked.point.path, []).extend(filter(None, [_point(tracked, state, pull)]))
    return found


def _point(tracked: TrackedPoint, state: State, pull: int) -> SpecPoint | None:
    point, decision, waiver = tracked.point, state.decision_on(tracked.id), tracked.main.waiver
    quote = point.place.text[:QUOTE_CHARS].removesuffix("…") if point.place else ""
    found = SpecPoint(
        pull=pull, id=point.id, title=point.title, status="open", words=point.detail, quote=quote
    )
    if decision:
        found = found.but(status="decided", words=decision.reason)
    elif waiver:
        found = found.but(status="waived", words=waiver.reason)
    elif not (tracked.status == "open" and point.stands):
        return None
    return found.but(words=clip(found.words, MAX_WORDS))
