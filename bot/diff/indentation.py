"""Indents a replacement as the lines that it replaces, or finds that this cannot be done with certainty."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

_OPENS_A_BLOCK = re.compile(r"[^#]*[:{(\[]\s*(?:#.*)?")
_LONG_STRING = re.compile(r"\"\"\"|'''|^[^`]*`[^`]*$|<<[-~]?['\"]?[A-Z]")  # whose indentation is its content


def indented_like(old: str, new: str, nearby: Iterable[str], is_code: bool) -> str | None:
    """`nearby` are lines of the same file, which show whether it is indented with tabs."""
    before, rows = _filled(old.split("\n")), new.strip("\n").split("\n")
    if not before or not rows[0].strip():
        return None
    styled = _in_the_files_style(rows, before, [*before, *nearby])
    if styled is None:
        return None
    if _indent(styled[0]) and [row.strip() for row in _filled(styled)] == [row.strip() for row in before]:
        return "\n".join(styled)  # the indentation itself is the fix
    placed = _at_the_old_depth(styled, before)
    if placed is None or (placed != rows and len(rows) > 1 and any(map(_LONG_STRING.search, rows))):
        return None
    after = _filled(placed)
    is_shallower = min(map(_depth, after)) < min(map(_depth, before))
    return None if is_shallower or (is_code and _breaks_a_block(after, before)) else "\n".join(placed)


def _in_the_files_style(rows: list[str], before: Sequence[str], file: Sequence[str]) -> list[str] | None:
    """Tabs become spaces, or spaces tabs, only where the first line shows how many make one."""
    # The lines of a block comment start with a space in a file of tabs too.
    starts = (row[0] for row in _filled(file) if _indent(row) and not row.startswith(" *"))
    used = next(starts, None)
    foreign = [row for row in _filled(rows) if _indent(row) and row[0] != used and not row.startswith(" *")]
    if used is None or {_indent(row) for row in foreign} <= {_indent(row) for row in before}:
        return rows
    theirs, ours = _indent(rows[0]), _indent(before[0])
    if not (theirs and ours) or used in theirs or ours.strip(used):
        return None
    converted = []
    for row in rows:
        count, rest = divmod(_depth(row) * len(ours), len(theirs))
        if row.strip() and (rest or used in _indent(row)):
            return None
        converted.append(used * count + row.lstrip(" \t") if row.strip() else "")
    return converted


def _at_the_old_depth(rows: list[str], before: Sequence[str]) -> list[str] | None:
    """Models drop the indentation of the whole replacement, or of its first line alone."""
    base, later = _indent(before[0]), _filled(rows[1:])
    if _indent(rows[0]):
        return rows if _indent(rows[0]) == base else None
    if not base:
        return rows
    if min(map(_depth, before)) < len(base):
        return None
    opens = _opens(rows[0])
    if not later or min(map(_depth, later)) == 0 or (opens and _depth(later[0]) <= len(base)):
        is_flattened = len(set(map(_depth, before))) > 1 and later and not any(map(_depth, later))
        return None if is_flattened else [base + row if row.strip() else "" for row in rows]
    # Below a line that opens a block, either may be meant, unless a later line returns to the old depth.
    return [base + rows[0], *rows[1:]] if any(_indent(row) == base for row in later) else None


def _breaks_a_block(after: Sequence[str], before: Sequence[str]) -> bool:
    """A block needs a deeper line. That below the last line is in the file, and stays where it is."""
    for row, below in pairwise(after):
        if _opens(row) and _depth(below) <= _depth(row) and below.strip()[0] not in "})]":
            return True
    return _opens(before[-1]) and _opens(after[-1]) and _indent(before[-1]) != _indent(after[-1])


def _opens(row: str) -> bool:
    return _OPENS_A_BLOCK.fullmatch(row) is not None and not row.lstrip().startswith(("//", "*"))


def _filled(rows: Iterable[str]) -> list[str]:
    return [row for row in rows if row.strip()]


def _indent(row: str) -> str:
    return row[: _depth(row)]


def _depth(row: str) -> int:
    return len(row) - len(row.lstrip(" \t"))
