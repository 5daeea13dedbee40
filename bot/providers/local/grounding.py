"""Narrows a terse reply to what is real: a small model cannot copy a line, but it can choose one."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.diff.listing import one_line
from bot.providers.schema import Schema
from bot.record.subject import Change
from bot.subject.cite import is_phrase

MAX_LINES = 200  # each is a branch of the grammar
MAX_QUOTE_CHARS = 200
MIN_TEXT_CHARS = 12
LAST_WORD_CHARS = 8
_PLACE = ("path", "quote", "line")
# Exact texts that are longer than a terse reply allows. Cut short, they would be false.
_LEFT_EMPTY = ("rule", "replacement", "contradicts", "more_wording")
_MAY_BE_EMPTY = ("notes", "test", "fix_flaw")
_NO_PROSE = ("path", "quote", "target")


class Citation(NamedTuple):
    path: str
    quote: str
    line: int
    changed: bool


def citations(files: Iterable[Change], prompt: str) -> list[Citation]:
    """Lists the lines of these files that the prompt shows, the changed ones first."""
    found = {
        Citation(one_line(file.path), line.text.strip(), line.number, line.kind != " "): None
        for file in files
        if one_line(file.path) in prompt
        for line in file.lines
        if line.text.strip() and line.text.strip() in prompt
    }
    usable = [one._replace(quote=_first_words(one.quote)) for one in found]
    phrases = [one for one in usable if is_phrase(one.quote)] or usable
    return sorted(phrases, key=lambda one: not one.changed)[:MAX_LINES]


def grounded(schema: Schema, lines: Sequence[Citation], ids: Sequence[str], field: str = "") -> Schema:
    """Narrows a bounded schema so that each path, quote, line and id is a real one."""
    if "prefixItems" in schema:
        return schema | {"prefixItems": [grounded(one, lines, ids, field) for one in schema["prefixItems"]]}
    if "items" in schema:
        named = schema["items"].get("properties", {})
        if ("id" in named and not ids) or (field == "support" and not lines) or field in _LEFT_EMPTY:
            return {"type": "array", "maxItems": 0}
        return schema | {"items": grounded(schema["items"], lines, ids, field)}
    if "properties" in schema:
        return _object(schema, lines, ids, field)
    if field in _LEFT_EMPTY:
        return {"const": ""}
    if field == "quote" and lines:
        return {"enum": ["", *dict.fromkeys(one.quote for one in lines)]}
    if field not in _NO_PROSE and schema.get("maxLength", 0) > MIN_TEXT_CHARS + LAST_WORD_CHARS:
        sentence = _sentence(schema["maxLength"])
        return schema | {"pattern": f"^({sentence})?$" if field in _MAY_BE_EMPTY else f"^{sentence}$"}
    return schema


def _object(schema: Schema, lines: Sequence[Citation], ids: Sequence[str], field: str) -> Schema:
    properties = {name: grounded(one, lines, ids, name) for name, one in schema["properties"].items()}
    if "same_as" in properties:
        own = properties["id"].get("const")
        properties["same_as"] = {"enum": ["", *(one for one in ids if one != own)]}
    if not lines or not properties.keys() >= set(_PLACE):
        return schema | {"properties": properties}
    changed = [one for one in lines if one.changed]
    # The place comes first, so that the words are about it, and the quote decides the line's number.
    rest = {name: one for name, one in properties.items() if name not in _PLACE}
    return {
        "anyOf": [
            schema | {"properties": {name: {"const": getattr(one, name)} for name in _PLACE} | rest}
            for one in (changed if changed and field == "weaknesses" else lines)
        ]
    }


def _sentence(chars: int) -> str:
    """Makes a pattern for one sentence. No word starts near the limit, so that few are cut."""
    inside = r'([^."\\\n]|\.\p{Ll})'  # the full stop in order.save ends nothing
    return rf"\p{{L}}{inside}{{{MIN_TEXT_CHARS},{chars - LAST_WORD_CHARS}}}\w{{0,{LAST_WORD_CHARS}}}\.?"


def _first_words(text: str) -> str:
    """Shortens a long line, such as a document's paragraph, to its first words."""
    if len(text) <= MAX_QUOTE_CHARS:
        return text
    return text[:MAX_QUOTE_CHARS].rpartition(" ")[0] or text[:MAX_QUOTE_CHARS]
