"""The files of the report branch that hold a team's history, and their versioned JSON."""

import json
from typing import TypeVar

from bot.errors import ExplainedError
from bot.record.base import Record
from bot.text import decode

VERSION = 1
LEDGER = "multimind/ledger/"
TOTALS = "multimind/totals.json"
LESSONS = "multimind/lessons.json"
README = "multimind/README.md"
R = TypeVar("R", bound=Record)


class DamagedError(ExplainedError):
    def __init__(self, path: str) -> None:
        super().__init__("{path} is damaged. Restore it from its branch's history, or delete it.", path=path)


class LaterVersionError(ExplainedError):
    def __init__(self, path: str) -> None:
        super().__init__("{path} is from a later Multi-Mind. Upgrade to use it.", path=path)


def entry_path(number: int) -> str:
    """Returns the path of a ledger entry. A folder holds a thousand, which is as many as GitHub lists."""
    return f"{LEDGER}{number // 1000}/{number}.json"


def is_entry(path: str) -> bool:
    return path.startswith(LEDGER) and path.endswith(".json")


def parse(kind: type[R], data: bytes, path: str) -> R:
    try:
        values = json.loads(decode(data))
        if values["version"] > VERSION:
            raise LaterVersionError(path)
        return kind.model_validate(values)
    except (ValueError, LookupError, TypeError, RecursionError):
        raise DamagedError(path) from None


def dump(record: Record) -> str:
    values = {"version": VERSION} | record.model_dump(mode="json")
    return json.dumps(values, indent=1, ensure_ascii=False) + "\n"
