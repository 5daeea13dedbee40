"""A debate's result as `next`, `findings` and `review --since` read it back."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from pydantic import TypeAdapter

from bot.errors import UserError
from bot.gate import memory
from bot.gate.memory import Memory
from bot.gate.state import ModeResult, State
from bot.gate.tracked import TrackedPlace
from bot.record.point import Point
from bot.record.run import Run
from bot.record.subject import Subject
from bot.render.result import SCHEMA_VERSION
from bot.settings.model import FailOnByMode
from bot.text import decode


@dataclass(frozen=True)
class Saved:
    run: Run
    report: str = ""
    documents: Mapping[str, str] = field(default_factory=dict)  # PRDs as debated, masked
    decisions: Mapping[str, str] = field(default_factory=dict)  # by the id of the point


@dataclass(frozen=True)
class Remembered:
    memory: Memory
    report: str
    is_whole: bool = True  # the first results hold their points, but not what the seats had read


def texts_of(subject: Subject) -> dict[str, str]:
    return {
        file.path: "\n".join(line.text for hunk in file.hunks for line in hunk.lines if line.kind != "-")
        for file in subject.files
    }


def with_documents(result: str, documents: Mapping[str, str]) -> str:
    """A PRD may come from a pull request or from outside the project, where it cannot be read again."""
    return json.dumps(json.loads(result) | {"documents": documents}, indent=1) + "\n"


def parse_result(data: bytes, name: str) -> Saved:
    with _opened(data, name) as values:
        kept = _memory(values, name)
        run = Run.model_validate(values["record"]) if values["record"] else None
        if kept and kept.dossier.runs and (kept.state.debates > 1 or not (run and run.debates)):
            run = _with_open_points(kept)
        if run is None:
            raise _no_debate(name)
        documents = TypeAdapter(dict[str, str]).validate_python(values.get("documents", {}))
        decided = (point for point in values.get("points", ()) if point.get("decision"))
        decisions = {str(point["id"]): str(point["decision"]["text"]) for point in decided}
        return Saved(run, str(values.get("report") or ""), documents, decisions)


def parse_memory(data: bytes, name: str) -> Remembered:
    with _opened(data, name) as values:
        kept = _memory(values, name)
        return Remembered(kept or _rebuilt(values), str(values.get("report") or ""), kept is not None)


@contextmanager
def _opened(data: bytes, name: str) -> Iterator[dict[str, Any]]:
    try:
        values = json.loads(decode(data))
        if values["schema_version"] > SCHEMA_VERSION:
            raise UserError(
                "{name} has schema_version {version}, from a later Multi-Mind. Upgrade to read it.",
                name=name,
                version=values["schema_version"],
            )
        if values.get("dry_run"):
            raise _no_debate(name)
        yield values
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise UserError(
            "{name} is not the result of a debate. Give the JSON file that pause saved, "
            "or one from review or prd with --json.",
            name=name,
        ) from None


def _no_debate(name: str) -> UserError:
    return UserError("{name} is from a run that held no debate. Run review or prd again.", name=name)


def _memory(values: Mapping[str, Any], name: str) -> Memory | None:
    if "memory" not in values:
        return None
    if values["memory"]["version"] > memory.VERSION:
        raise UserError("{path} is from a later Multi-Mind. Upgrade to use it.", path=name)
    return memory.unpacked(values["memory"]["packed"])


def _with_open_points(kept: Memory) -> Run:
    """Makes one run of several, whose debates hold every point that is still open."""
    debates = []
    for _, debate in filter(None, map(kept.dossier.shown, kept.state.modes)):
        places = (one for one in kept.state.places if one.status == "open" and one.point.mode == debate.mode)
        points = tuple(place.point for place in places)
        debates.append(debate.but(points=points, paths=(*debate.paths, *(point.path for point in points))))
    return kept.dossier.runs[-1].but(debates=tuple(debates))


def _rebuilt(values: Mapping[str, Any]) -> Memory:
    """Makes a state from a result that has no memory, with each open point in the fullest words it holds."""
    debates = Run.model_validate(values["record"]).debates if values["record"] else ()
    recorded = {point.id: point for debate in debates for point in debate.points}
    listed = {one["id"]: one for one in values["points"] if one["status"] in ("open", "waived")}
    points = [recorded.get(id_) or Point.model_validate(one | {"support": ()}) for id_, one in listed.items()]
    points += [point for point in recorded.values() if point.place_of in listed]
    places = [TrackedPlace(point=one, status=listed[one.lead]["status"], action=one.stands) for one in points]
    modes = ("review", "prd") if values["mode"] == "both" else (values["mode"],)
    debated = values["verdict"] != "incomplete"
    state = State(
        diff_digests=dict.fromkeys(modes, "saved"),
        results=dict.fromkeys(modes, ModeResult(digest="saved")) if debated else {},
    )
    blocking = [one for one in listed.values() if one.get("blocks") and one["priority"] != "P0"]
    level = "p0" if not blocking else "disputed" if all(one["disputed"] for one in blocking) else "p1"
    return Memory(state=state.with_places(places), fail_on=FailOnByMode(review=level, prd=level))
