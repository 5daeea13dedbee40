"""The result as JSON, for programs. Later versions may add keys, and keep these."""

import json
from collections.abc import Sequence
from typing import Any

from bot.gate.memory import Memory, Selection, packed
from bot.gate.packing import Scrub
from bot.gate.state import Delivery
from bot.gate.tracked import CLOSED, Status, TrackedPlace, TrackedPoint
from bot.gate.verdict import blocks
from bot.record.debate import Debate
from bot.record.point import Point
from bot.record.run import Run
from bot.render.proofs import proof_of
from bot.render.view import View

SCHEMA_VERSION = 1
# `status` keeps the values that it has always had, and `resolution` tells them apart.
_STATUSES = {"withdrawn": "fixed", "lifted": "fixed", "ignored": "gone"}
_RESOLUTIONS = {"fixed": "mended", "withdrawn": "withdrawn", "gone": "removed", "ignored": "ignored"}


def result(
    run: Run | None,
    view: View,
    report: str | None,
    scrub: Scrub = str,
    memory: Memory | None = None,
    *,
    only_open: bool = False,
) -> str:
    """Writes the result. `run` is None when the verdict needed no debate, and `scrub` takes keys out."""
    state = view.state
    debates = run.debates if run else ()
    modes = view.modes or ["review"]
    unread = run.not_read if run else [file for mode in view.modes for file in state.result(mode).unread]
    usage = {"calls": 0, "input_tokens": 0, "output_tokens": 0, "cost_usd": None}
    values: dict[str, Any] = {
        "schema_version": SCHEMA_VERSION,
        "mode": "both" if len(modes) > 1 else modes[0],
        "verdict": view.gate.verdict,
        "report": report,
        "seats": [
            seat.model_dump(include={"id", "model", "route", "status", "reason", "usage"})
            for seat in (run.seats if run else ())
        ],
        "points": [one for one in _points(debates, view) if not only_open or _is_open(one, view)],
        "frictions": [
            friction.model_dump(include={"id", "kind", "turns", "status", "chosen"})
            for debate in debates
            for friction in debate.frictions
        ],
        "not_read": [file.model_dump() for file in unread],
        "usage": run.usage.model_dump() if run else usage,
        "record": run.model_dump(mode="json", exclude_defaults=True) if run else None,
        "memory": packed(memory or memory_of(view), scrub),
    }
    return scrub(json.dumps(values, indent=1)) + "\n"


def memory_of(view: View, branch: str = "") -> Memory:
    """Keeps a pull request's state, without what only its own runs need."""
    state = view.state.but(delivery=Delivery(), key="", proving="", awaited=())
    return Memory(
        state=state, fail_on=view.settings.fail_on, selection=Selection(base=state.base, branch=branch)
    )


def _is_open(point: dict[str, Any], view: View) -> bool:
    return any(one.id == point["id"] for one in view.left_to_do)


def _points(debates: Sequence[Debate], view: View) -> list[dict[str, Any]]:
    """The state has every point that still matters to the pull request; the debates have the repeats too."""
    tracked = {one.id: one for one in view.points}
    points = {point.id: point for debate in debates for point in debate.points}
    points |= {
        id_: one.point
        for id_, one in tracked.items()
        if id_ not in points or len(one.places) > 1 or id_ in view.state.proofs
    }
    ordered = sorted(points.values(), key=lambda point: point.urgency)
    return [_point(point, tracked.get(point.id), view) for point in ordered]


def _point(point: Point, tracked: TrackedPoint | None, view: View) -> dict[str, Any]:
    values = point.model_dump(include={"id", "title", "path", "line", "score", "mode", "outcome", "disputed"})
    values |= {"verified": point.place is not None, "priority": point.priority}
    values |= point.model_dump(include={"detail", "fix", "test"})
    values |= {"rule": point.rule if point.rule_found else None, "rule_source": point.rule_source or None}
    values["support"] = [place.model_dump(include={"path", "line", "end_line"}) for place in point.support]
    if point.follows or point.place_of:
        return values | {
            "priority": None,
            "status": "repeat",
            "blocks": False,
            "resolution": None,
            "places": [],
            "decision": None,
            "proof": None,
        }
    if tracked is None:  # the comment had no room for it
        status: Status = "rejected" if point.outcome == "rejected" else "open"
        tracked = TrackedPoint(point.id, (TrackedPlace(point=point, status=status),))
    decision = view.state.decision_on(point.id)
    return values | {
        "proof": _proof(view, point.id),
        "decision": decision and {"by": decision.by, "text": decision.reason},
        "priority": None if tracked.status in CLOSED else point.priority,
        "status": _STATUSES.get(tracked.status, tracked.status),
        "blocks": tracked.status == "open" and blocks(tracked.point, view.settings),
        "resolution": _resolution(tracked.main),
        "places": [_place(place) for place in (tracked.main, *tracked.other_places)],
    }


def _proof(view: View, id_: str) -> dict[str, Any] | None:
    proof = proof_of(view, id_)
    return (
        proof.model_dump(exclude={"ran_on", "heard_on"}) | {"heard": bool(proof.heard_on)} if proof else None
    )


def _place(place: TrackedPlace) -> dict[str, Any]:
    status = _STATUSES.get(place.status, place.status)
    return {"path": place.point.path, "line": place.point.line, "status": status}


def _resolution(place: TrackedPlace) -> str | None:
    gave_way = place.status == "rejected" and place.action
    return "withdrawn" if gave_way else _RESOLUTIONS.get(place.status)
