"""The result as JSON, for programs. Later versions may add keys, and keep these."""

import json
from typing import Any

from bot.record.run import Run
from bot.render.view import View

SCHEMA_VERSION = 1


def result(run: Run | None, view: View, report: str | None) -> str:
    """`run` is None when the verdict needed no debate."""
    state = view.state
    debates = run.debates if run else ()
    # The state has every point that still matters to the pull request; the debates have the repeats too.
    points = {point.id: point for debate in debates for point in debate.points}
    points |= {entry.id: entry.point for entry in state.entries if entry.id not in points}
    blockers = {entry.id for entry in view.gate.blockers}
    statuses = {entry.id: entry.status for entry in state.entries}
    modes = view.modes or ["review"]
    unread = run.not_read if run else [file for mode in view.modes for file in state.part(mode).unread]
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
        "points": [
            point.model_dump(include={"id", "title", "path", "line", "score", "mode", "outcome", "disputed"})
            | {
                "verified": point.place is not None,
                "priority": None if statuses.get(point.id) in ("fixed", "gone") else point.priority,
                "status": statuses.get(point.id, "repeat"),
                "blocks": point.id in blockers,
            }
            for point in sorted(points.values(), key=lambda point: point.urgency)
        ],
        "frictions": [
            friction.model_dump(include={"id", "kind", "turns", "status"})
            for debate in debates
            for friction in debate.frictions
        ],
        "not_read": [file.model_dump() for file in unread],
        "usage": run.usage.model_dump() if run else usage,
        "record": run.model_dump(mode="json", exclude_defaults=True) if run else None,
    }
    return json.dumps(values, indent=1) + "\n"
