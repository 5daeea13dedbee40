"""Reads a table's row cell by cell, where its cells are wrapped over several lines."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest

_MAX_COLUMNS = 40
_GRID_RULE = re.compile(r"\s*\+[-=:][-=:+]*\+\s*")
_COLUMN_RULE = re.compile(r"\s*[-=]{2,}(?: +[-=]{2,})+\s*")  # pandoc's and reStructuredText's, with no bars
_BAR = re.compile(r"(?<!\\)\|")

TableRow = dict[int, list[str]]  # the cells of each of its lines, by the line's index


def wrapped_cells(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Yields the pieces of each wrapped row in reading order, with the indexes of their lines."""
    for row in (row for row in _table_rows(lines) if len(row) > 1):
        first = min(row)
        bar = "|" if lines[first].lstrip().startswith("|") else ""
        yield first, "\0"  # no quote runs from one row into another
        for column in zip_longest(*row.values(), fillvalue=""):
            yield first, bar
            yield from zip(row, column, strict=True)
        yield first, bar


def _table_rows(lines: Sequence[str]) -> Iterator[TableRow]:
    row: TableRow = {}
    starts: list[int] = []
    in_grid = False
    for index, line in enumerate(lines):
        cells = []
        if _COLUMN_RULE.fullmatch(line):
            starts = [0, *[dashes.start() for dashes in re.finditer(r"\S+", line)][1:_MAX_COLUMNS]]
        elif line.lstrip().startswith("|"):
            cells = _BAR.split(line.strip().removesuffix("|"), _MAX_COLUMNS)[1:]
        else:
            in_grid = bool(_GRID_RULE.fullmatch(line))
            keeps_columns = not any(line[start - 1 : start].strip() for start in starts[1:])
            if starts and line.strip() and keeps_columns:
                cells = [line[start:end] for start, end in pairwise([*starts, len(line)])]
        # Markdown has no rule between rows, so there a row goes on only under an empty first cell.
        if not cells or (line.lstrip().startswith("|") and not in_grid and cells[0].strip()):
            yield row
            row = {}
        if cells:
            row[index] = cells
    yield row
