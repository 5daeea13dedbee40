"""A debate's result as `multimind next` reads it back."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field

from pydantic import TypeAdapter

from bot.errors import UserError
from bot.record.run import Run
from bot.record.subject import Subject
from bot.render.result import SCHEMA_VERSION
from bot.text import decode


@dataclass(frozen=True)
class Saved:
    run: Run
    report: str = ""
    documents: Mapping[str, str] = field(default_factory=dict)  # PRDs as debated, masked
    decisions: Mapping[str, str] = field(default_factory=dict)  # by the id of the point


def texts_of(subject: Subject) -> dict[str, str]:
    return {
        file.path: "\n".join(line.text for hunk in file.hunks for line in hunk.lines if line.kind != "-")
        for file in subject.files
    }


def with_documents(result: str, documents: Mapping[str, str]) -> str:
    """A PRD may come from a pull request or from outside the project, where it cannot be read again."""
    return json.dumps(json.loads(result) | {"documents": documents}, indent=1) + "\n"


def parse_result(data: bytes, name: str) -> Saved:
    try:
        values = json.loads(decode(data))
        if values["schema_version"] > SCHEMA_VERSION:
            raise UserError(
                "{name} has schema_version {version}, from a later Multi-Mind. Upgrade to read it.",
                name=name,
                version=values["schema_version"],
            )
        if values.get("dry_run") or values["record"] is None:
            raise UserError("{name} is from a run that held no debate. Run review or prd again.", name=name)
        documents = TypeAdapter(dict[str, str]).validate_python(values.get("documents", {}))
        decided = (point for point in values.get("points", ()) if point.get("decision"))
        decisions = {str(point["id"]): str(point["decision"]["text"]) for point in decided}
        return Saved(
            Run.model_validate(values["record"]), str(values.get("report") or ""), documents, decisions
        )
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise UserError(
            "{name} is not the result of a debate. Give the JSON file that pause saved, "
            "or one from review or prd with --json.",
            name=name,
        ) from None
