"""Cuts a subject into the parts that one call each can read."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby, pairwise

from bot.diff.listing import label, listing, number_width, numbered, one_line
from bot.diff.outline import sections
from bot.paths import name_of, words_of
from bot.record.base import Mode
from bot.record.subject import Change, Hunk, Line, Part, Subject
from bot.text import CHARS_PER_TOKEN, tokens

_LISTING_SHARE = 4  # the listing takes at most a quarter of a part
_OUTLINE_SHARE = 6
_LEAST_ROOM = 120
_TEST_WORDS = frozenset({"test", "tests", "spec", "specs"})


def split(subject: Subject, max_tokens: int, only: Collection[str] | None = None) -> list[Part]:
    """A line longer than a part is the one thing cut in pieces, each under the line's number."""
    wanted = None if only is None else set(only)
    files = [change for change in subject.files if wanted is None or change.path in wanted]
    names = listing(subject, max_tokens // _LISTING_SHARE)
    parts = _packed(files, subject.mode, names, max_tokens)
    if subject.mode == "prd" and len(parts) > 1:
        # A seat that reads one part would otherwise report what the others hold as missing.
        names = "\n".join(filter(None, (names, _outline(subject.files, max_tokens // _OUTLINE_SHARE))))
        parts = _packed(files, subject.mode, names, max_tokens)
    return parts


def _packed(files: Sequence[Change], mode: Mode, names: str, max_tokens: int) -> list[Part]:
    packer = _Packer(max((max_tokens - tokens(names)) * CHARS_PER_TOKEN, _LEAST_ROOM))
    for group in _related(files):
        packer.add_together([(change, list(_blocks(change, mode, packer.room))) for change in group])
    return [Part(tuple(paths), names, "\n".join(rows)) for paths, rows in packer.parts if rows]


def _outline(documents: Sequence[Change], max_tokens: int) -> str:
    """Lists every heading with its line or, where that is too long, only the upper levels."""
    rows: list[tuple[int, str]] = []
    for document in documents:
        lines = [line for line in document.lines if line.kind != "-"]
        if headings := sections([line.text for line in lines]):
            rows.append((0, f"Outline of {one_line(document.path)}, across all parts:"))
        for index, titles in headings.items():
            *above, title = titles.split(" > ")
            rows.append((len(above), f"{'  ' * len(above)}{title} (line {lines[index].number})"))
    for deepest in sorted({depth for depth, _ in rows}, reverse=True):
        text = "\n".join(row for depth, row in rows if depth <= deepest)
        if tokens(text) <= max_tokens:
            return text
    return ""


def _size(text: str) -> int:
    """Counts a line's bytes in UTF-8, with its line end."""
    return (len(text) if text.isascii() else len(text.encode(errors="replace"))) + 1


def _cut(text: str, size: int) -> str:
    return text if _size(text) <= size else text.encode(errors="replace")[:size].decode(errors="ignore")


class _Block:
    """A hunk or a section: kept in one part where it fits in one."""

    def __init__(self, opening: str, rows: list[str], always_opens: bool) -> None:
        self.opening, self.rows, self.always_opens = opening, rows, always_opens
        self.size = sum(map(_size, rows)) + (_size(opening) if always_opens else 0)


class _Packer:
    def __init__(self, room: int) -> None:
        self.room = self.left = room
        self.parts: list[tuple[dict[str, None], list[str]]] = [({}, [])]

    def add_together(self, files: Sequence[tuple[Change, list[_Block]]]) -> None:
        sizes = [_size(self._heading(change)) + sum(each.size for each in blocks) for change, blocks in files]
        self._keep_whole(sum(sizes), 0)
        for (change, blocks), size in zip(files, sizes, strict=True):
            self._keep_whole(size, 0)
            self._add_file(change, blocks)

    def _add_file(self, change: Change, blocks: Sequence[_Block]) -> None:
        heading = self._heading(change)
        if not blocks:
            self._write(change.path, heading)
        for block in blocks:
            self._keep_whole(block.size, _size(heading) + _size(block.opening))
            for index, row in enumerate(block.rows):
                rows = [block.opening, row] if block.always_opens and not index else [row]
                if change.path not in self.parts[-1][0]:
                    rows.insert(0, heading)
                if sum(map(_size, rows)) > self.left:
                    self._next_part()
                if not self.parts[-1][1] and (index or block is not blocks[0]):
                    rows = [heading, block.opening, row]
                self._write(change.path, *rows)

    def _heading(self, change: Change) -> str:
        return _cut(f"=== {label(change)}", self.room // 3)

    def _keep_whole(self, size: int, reopening: int) -> None:
        if self.left < size <= self.room - reopening:
            self._next_part()

    def _next_part(self) -> None:
        self.parts.append(({}, []))
        self.left = self.room

    def _write(self, path: str, *rows: str) -> None:
        self.parts[-1][0][path] = None
        self.parts[-1][1].extend(rows)
        self.left -= sum(map(_size, rows))


def _blocks(change: Change, mode: Mode, room: int) -> Iterator[_Block]:
    digits = number_width(change.lines)
    for index, hunk in enumerate(hunk for hunk in change.hunks if hunk.lines):
        pieces = _by_section(hunk) if mode == "prd" else [hunk]
        for piece in pieces:
            opening = _cut(f"@@ {piece.scope}".rstrip(), room // 8)
            rows = [row for line in piece.lines for row in _rows(line, digits, room // 2)]
            yield _Block(opening, rows, piece is pieces[0] and bool(index or hunk.scope))


def _by_section(hunk: Hunk) -> list[Hunk]:
    titles = {0: hunk.scope} | sections([line.text for line in hunk.lines])
    bounds = pairwise([*titles, len(hunk.lines)])
    return [Hunk(hunk.lines[start:end], titles[start] if start else hunk.scope) for start, end in bounds]


def _rows(line: Line, digits: int, most: int) -> list[str]:
    row = numbered(line, digits)
    if _size(row) <= most:
        return [row]
    rows, at, width = [], 0, most - 24  # room for the number, the marker and two ellipses
    while at < len(line.text):
        piece = _cut(line.text[at : at + width], width)
        text = ("…" if at else "") + piece + ("…" if at + len(piece) < len(line.text) else "")
        rows.append(numbered(line._replace(text=text), digits))
        at += len(piece)
    return rows


def _related(files: Sequence[Change]) -> list[list[Change]]:
    """Groups files by folder, with each test, header or style sheet beside the file whose name it bears."""
    homes: dict[str, list[str]] = {}
    for path in sorted(change.path for change in files if not _is_test(change.path)):
        homes.setdefault(_stem(path), []).append(path)

    def place(change: Change) -> tuple[list[str], str]:
        stem = _stem(change.path)
        home = homes[stem][0] if _is_test(change.path) and len(homes.get(stem, ())) == 1 else change.path
        return home.split("/")[:-1], stem

    ordered = sorted(files, key=lambda change: (place(change), _is_test(change.path), change.path))
    return [list(group) for _, group in groupby(ordered, key=place)]


def _stem(path: str) -> str:
    name = name_of(path).lstrip(".").partition(".")[0]
    return re.sub(r"^tests?_|[_-](?:test|spec)$|(?<=[a-z])(?:Tests?|Spec)$", "", name)


def _is_test(path: str) -> bool:
    return not _TEST_WORDS.isdisjoint(words_of(path))
