"""Reads a file of cases, ours or a benchmark's, and explains what is wrong with it."""

import difflib
import json
import re
from collections.abc import Sequence
from typing import Any

import yaml
from pydantic import ValidationError

from bot.errors import UserError
from bot.evaluate.benchmark import BenchmarkEntry
from bot.evaluate.cases import Case, CaseFile, Defect
from bot.settings.read import explained, plain_values
from bot.text import decode

VERSION = 2  # 2 added `commit` and `fix`


def parse_cases(data: bytes, name: str) -> CaseFile:
    try:
        if entries := _entries(data):
            return CaseFile(labels="", cases=tuple(entry.case() for entry in entries))
        return _validated(_document(data))
    except UserError as problem:
        raise UserError("{name}: {problem}", name=name, problem=problem) from None


def parse_recorded(data: bytes, name: str) -> list[BenchmarkEntry]:
    try:
        entries = _entries(data)
        if not any(entry.reviews for entry in entries):
            raise UserError("it holds no recorded findings. Give JSON lines with url, golden and reviews.")
    except UserError as problem:
        raise UserError("{name}: {problem}", name=name, problem=problem) from None
    return entries


def check_ids(ids: Sequence[str]) -> None:
    seen = set()
    for id_ in ids:
        if id_ in seen:
            raise UserError("Two cases are called {id}. Rename or remove one.", id=id_)
        seen.add(id_)


def case_file(cases: Sequence[Case], labels: str) -> str:
    def plain(case: Case) -> dict[str, object]:
        defects = [{"text": each.text, "at": list(map(str, each.at))} for each in case.defects]
        return case.model_dump(exclude_defaults=True, exclude={"defects"}) | {"defects": defects}

    values = {"version": VERSION, "labels": labels, "cases": list(map(plain, cases))}
    return yaml.safe_dump(values, sort_keys=False, allow_unicode=True, width=110)


def _entries(data: bytes) -> list[BenchmarkEntry]:
    """Reads the benchmark's objects, one a line or in a list. A file of another shape gives none."""
    text, decoder = decode(data).rstrip("\x1a"), json.JSONDecoder()
    if not re.match(r'[\s\[\ufeff]*\{\s*"', text) or not re.search(r'(?<!\\)"(?:golden|pr_title)"\s*:', text):
        return []
    between, entries = re.compile(r"[\s,\[\]\ufeff]*"), []
    at = 0
    while (gap := between.match(text, at)) and (at := gap.end()) < len(text):
        line = text.count("\n", 0, at) + 1
        try:
            values, at = decoder.raw_decode(text, at)
            entries.append(BenchmarkEntry.model_validate(values))
        except ValidationError as error:
            first = error.errors()[0]
            problem = explained(first) if first["loc"] or first["type"] == "value_error" else first["msg"]
            raise UserError("line {line}: {problem}", line=line, problem=problem) from None
        except (ValueError, RecursionError):
            raise UserError(
                "the entry at line {line} is not valid JSON. Is the file whole?", line=line
            ) from None
    return entries


def _document(data: bytes) -> Any:
    try:
        return json.loads(decode(data))  # YAML would refuse JSON that is indented with tabs
    except (ValueError, RecursionError):
        if re.match(r"diff --git |--- \S|Index: ", decode(data[:200])):
            return None
        return plain_values(data)


def _validated(values: Any) -> CaseFile:
    if not isinstance(values, dict) or not values:
        raise UserError(
            "this is not a list of cases. Start it with cases:, and give each case an id, "
            "a diff, prd, pr, commit or revert, and its defects."
        )
    version = str(values.get("version", VERSION))
    if version.isdecimal() and int(version) > VERSION:
        raise UserError("it has version {version}. Upgrade Multi-Mind to read it.", version=version)
    if "cases" in values and not values["cases"]:
        raise UserError("it lists no case. Add one under cases.")
    try:
        return CaseFile.model_validate(values)
    except ValidationError as error:
        first = min(error.errors(), key=lambda details: details["type"] != "extra_forbidden")
        steps = first["loc"]
        if first["type"] == "extra_forbidden":
            known = (CaseFile, Case, Defect)[len(steps) // 2].model_fields
            problem = UserError(
                "{key} is not a known key. The nearest one is {nearest}.",
                key=steps[-1],
                nearest=difflib.get_close_matches(str(steps[-1]), list(known), 1, 0)[0],
            )
        elif first["type"] == "missing" and steps[-1] == "defects":
            problem = UserError("defects is missing. List them, or write defects: [] for a clean change.")
        else:
            in_case = len(steps) > 2 or (len(steps) == 2 and first["type"] == "value_error")
            problem = explained({**first, "loc": steps[2:] if in_case else steps})
        if len(steps) < 2:
            raise problem from None
        case = values["cases"][steps[1]]
        name = isinstance(case, dict) and case.get("id")
        raise UserError("case {id}: {problem}", id=name or int(steps[1]) + 1, problem=problem) from None
