"""Jupyter notebooks as their cells: no JSON, outputs or metadata. Each line keeps its number in the file."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.diff.compare import marked_lines
from bot.diff.hunks import file_lines, lines_of, tidy, whole_file
from bot.record.subject import Change, Hunk, Line

_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[{}\[\]:\n]')
Row = tuple[int, str]


def is_notebook(path: str) -> bool:
    return path.lower().endswith(".ipynb")


def whole_cells(change: Change, data: bytes | None) -> Change | None:
    """Returns the change as one hunk that holds every cell, or None if the notebook cannot be read."""
    lines = _cell_lines(change, data)
    return None if lines is None else replace(change, hunks=(Hunk(tuple(lines)),))


def _cell_lines(change: Change, data: bytes | None) -> list[Line] | None:
    """Lists every cell's lines with the changes marked, or returns None unless both sides can be read."""
    whole = _whole(change, data)
    if whole is None:
        return None
    old = _rows([line.text for line in whole if line.kind != "+"])
    new = _rows([line.text for line in whole if line.kind != "-"])
    if old is None or new is None:
        return None
    marked = marked_lines([text for _, text in old], [text for _, text in new])
    return [line._replace(number=(old if line.kind == "-" else new)[line.number - 1][0]) for line in marked]


def _whole(change: Change, data: bytes | None) -> Sequence[Line] | None:
    if change.status in ("added", "removed"):
        return change.hunks[0].lines if len(change.hunks) == 1 else None
    return None if data is None else whole_file(change.hunks, file_lines(data))


def _rows(lines: Sequence[str]) -> list[Row] | None:
    text = "\n".join(lines).removeprefix("\ufeff")
    if not text:
        return []
    try:
        cells = json.loads(text, object_pairs_hook=_each_key_once)["cells"]
        headings = [f"# %% [{tidy(' '.join(cell['cell_type'].split()))}]" for cell in cells]
        sources = [[cell["source"]] if isinstance(cell["source"], str) else cell["source"] for cell in cells]
        numbers = _source_numbers(text)
        rows: list[Row] = []
        for heading, source in zip(headings, sources, strict=True):
            rows += [(next(numbers), heading), *_source_rows([(next(numbers), piece) for piece in source])]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, StopIteration):
        return None
    return rows


def _each_key_once(pairs: Sequence[tuple[str, object]]) -> dict[str, object]:
    """Two readers of a file that repeats a key may not see the same cells."""
    if len(values := dict(pairs)) < len(pairs):
        raise ValueError
    return values


def _source_numbers(text: str) -> Iterator[int]:
    """Yields, for each cell, the line of its `source` key and then the line of each string in it."""
    keys: list[str] = []  # of the objects and lists that are open
    number, last = 1, ""
    for token in (found[0] for found in _TOKEN.finditer(text)):
        if token == "\n":
            number += 1
        elif token in ("{", "["):
            keys.append("")
        elif token in ("}", "]"):
            keys.pop()
        elif token == ":":
            keys[-1] = json.loads(last)
            if keys == ["cells", "", "source"]:
                yield number
        elif keys == ["cells", "", "source", ""] or (keys == ["cells", "", "source"] and last == ":"):
            yield number
        last = last if token == "\n" else token


def _source_rows(pieces: Sequence[Row]) -> list[Row]:
    """Turns a cell's strings into lines. A string is usually one, but may be several or a part of one."""
    rows: list[Row] = []
    is_open = False
    for number, piece in pieces:
        lines = lines_of(piece.encode(errors="replace").decode())
        if is_open and lines:
            rows[-1] = (rows[-1][0], rows[-1][1] + lines.pop(0))
        rows += [(number, line) for line in lines]
        is_open = not piece.endswith("\n") if piece else is_open
    return [(number, tidy(text)) for number, text in rows]
