"""Writes a reply's shape as JSON Schema: a strict form that every service takes, and a bounded one."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from typing import Any

from bot.replies import Reply

Schema = dict[str, Any]
_SHORT_FIELDS = ("id", "path", "title", "target")
_ONE_FOR_EACH_ID = ("votes", "arguments")


@cache
def _declared(shape: Any) -> Schema:
    return dict(shape.model_json_schema())


def strict_schema(shape: type[Reply], without: Collection[str] = ()) -> Schema:
    """Makes a schema with every property required, and with no reference, union or bound.

    The shape's name goes in the description, because some routes have no other place for it.
    """
    source = _declared(shape)
    return _strict(source, source.get("$defs", {}), without) | {"description": shape.name}


def schema_in_words(shape: type[Reply], without: Collection[str] = ()) -> str:
    """Writes the schema as an instruction, for a service that takes none or hides it from the model."""
    schema = json.dumps(strict_schema(shape, without), separators=(",", ":"))
    return f"Reply with one JSON object, and nothing else, that fits this JSON Schema:\n{schema}"


def _strict(node: Schema, definitions: Schema, without: Collection[str]) -> Schema:
    if "$ref" in node:
        return _strict(definitions[node["$ref"].rpartition("/")[2]], definitions, without)
    if "anyOf" in node:  # Anthropic allows few unions, so a field that may be null is asked for as its type
        (choice,) = (choice for choice in node["anyOf"] if choice.get("type") != "null")
        return _strict(choice, definitions, without)
    strict: Schema = {key: node[key] for key in ("type", "enum") if key in node}
    if "const" in node:
        strict["enum"] = [node["const"]]
    if "items" in node:
        strict["items"] = _strict(node["items"], definitions, without)
    if "properties" in node:
        properties = {
            name: _strict(value, definitions, without)
            for name, value in node["properties"].items()
            if name not in without
        }
        strict |= {"properties": properties, "required": list(properties), "additionalProperties": False}
    elif "minimum" in node and "maximum" in node:
        strict["description"] = f"from {node['minimum']} to {node['maximum']}"
    elif "description" in node:
        strict["description"] = node["description"]
    return strict


@dataclass(frozen=True)
class Bounds:
    """Limits how much a model may write under a grammar. A small model never stops by itself."""

    chars: int

    @property
    def terse(self) -> bool:
        return self.chars < 200

    def items(self, field: str) -> int:
        if self.terse:
            return 2 if field == "weaknesses" and self.chars > 40 else 1
        return {"strengths": 3, "risks": 3, "weaknesses": 5, "lookups": 8, "support": 4}.get(field, 20)


def bounded_schema(
    shape: type[Reply], ids: tuple[str, ...], bounds: Bounds, without: Collection[str] = ()
) -> Schema:
    """Limits each string, list and number, and names the ids, so that any reply ends and is complete."""
    strict = strict_schema(shape, without)
    declared = _declared(shape)["properties"]
    # A text at the top is the reply's body, such as a summary or a patch.
    body_chars = bounds.chars * 3 if bounds.terse else max(bounds.chars, shape.typical_tokens * 2)
    properties = {}
    for name, node in strict["properties"].items():
        if node.get("type") == "string" and "enum" not in node and name != "notes":
            properties[name] = node | {"maxLength": body_chars}
        else:
            limits = {
                key: int(declared[name][key]) for key in ("minimum", "maximum") if key in declared[name]
            }
            properties[name] = _bounded(node, name, ids, bounds) | limits
    return strict | {"properties": properties}


def _bounded(node: Schema, field: str, ids: tuple[str, ...], bounds: Bounds) -> Schema:
    match node.get("type"):
        case "object" if "properties" in node:
            inner = {name: _bounded(value, name, ids, bounds) for name, value in node["properties"].items()}
            return node | {"properties": inner}
        case "array":
            return _bounded_list(_bounded(node["items"], field, ids, bounds), field, ids, bounds)
        case "string" if ids and field == "same_as":
            return {"type": "string", "enum": ["", *ids]}
        case "string" if ids and field == "id":
            return {"type": "string", "enum": list(ids)}
        case "string" if "enum" not in node:
            return node | {"maxLength": min(bounds.chars, 200) if field in _SHORT_FIELDS else bounds.chars}
        case "integer" | "number":
            return {"type": "integer", "minimum": 0, "maximum": 99_999}
    return node


def _bounded_list(item: Schema, field: str, ids: tuple[str, ...], bounds: Bounds) -> Schema:
    if ids and field in _ONE_FOR_EACH_ID:
        each = [item | {"properties": item["properties"] | {"id": {"const": one}}} for one in ids]
        return {"type": "array", "prefixItems": each, "minItems": len(ids), "maxItems": len(ids)}
    if ids and field == "top":
        return {"type": "array", "items": item, "minItems": 1, "maxItems": min(len(ids), 3)}
    return {"type": "array", "items": item, "maxItems": bounds.items(field)}
