"""Reads values out of a service's JSON, in which any level may be missing or of another type."""

import json
from typing import Any


def parse_json(text: str) -> object:
    """Returns None for text that is not JSON."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def value_at(value: Any, *path: str | int) -> Any:
    """Returns the value at this path, or None where any level is missing or of another type."""
    for step in path:
        try:
            value = None if isinstance(value, str) else value[step]
        except (LookupError, TypeError):
            return None
    return value


def text_at(value: Any, *path: str | int) -> str:
    found = value_at(value, *path)
    return found if isinstance(found, str) else ""


def list_at(value: Any, *path: str | int) -> list[Any]:
    found = value_at(value, *path)
    return found if isinstance(found, list) else []


def amount_at(value: Any, *path: str | int) -> float | None:
    found = value_at(value, *path)
    return found if type(found) in (int, float) and 0 <= found < 1e12 else None


def count_at(value: Any, *path: str | int) -> int:
    return int(amount_at(value, *path) or 0)
