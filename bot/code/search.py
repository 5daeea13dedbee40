"""Finds a text or a name. Only masked text decides a result, so a search tells nothing about a secret."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from bot.code.codebase import Codebase
from bot.code.names import NameIndex, is_use, lines_matching, whole_word
from bot.code.nearness import Nearness
from bot.code.source import SourceFile, Span
from bot.paths import is_code
from bot.secrets.detect import MASK

MAX_FILES = 30  # a search stops at so many files with a match
_MAX_DEFINING_FILES = 4
_MAX_GUESSED_FILES = 150


class Matches(NamedTuple):
    by_file: dict[str, list[int]]  # the indexes of the lines; the most telling file comes first
    complete: bool


def find_text(codebase: Codebase, paths: Iterable[str], text: str, any_case: bool = False) -> Matches:
    """Goes through the paths in their order, and no further than it must."""
    piece = max(text.split(MASK), key=len).encode(errors="replace")
    files = codebase.searched
    if any_case:
        holders = (path for path in paths if piece.lower() in files[path].lower())
    else:
        holders = (path for path in paths if piece in files[path])
    pattern = re.compile(re.escape(text), re.IGNORECASE | re.ASCII if any_case else 0)
    return _matches(codebase, holders, pattern)


def find_name(codebase: Codebase, nearness: Nearness, index: NameIndex, name: str) -> Matches:
    return _matches(codebase, nearness.nearest_first(index.holders(name)), re.compile(whole_word(name)))


def find_definitions(
    codebase: Codebase, nearness: Nearness, index: NameIndex, name: str, owner: str = ""
) -> list[Span]:
    """With an `owner`, such as the class in `Cart.total`, the files that name it come first."""
    holders = [path for path in nearness.nearest_first(index.holders(name)) if is_code(path)]
    if owner:
        with_owner = find_name(codebase, nearness, index, owner).by_file
        holders.sort(key=lambda path: path not in with_owner)
    guessed = (path for path in holders[:_MAX_GUESSED_FILES] if index.may_define(path, name))
    spans = list(_defined(codebase, guessed, name))
    # Fields and enum members have no keyword that gives them away.
    return spans or list(
        _defined(codebase, (path for path in holders if index.may_declare(path, name)), name)
    )


def find_uses(codebase: Codebase, matches: Matches, definitions: Iterable[Span]) -> dict[str, list[int]]:
    """Returns the matches that lie outside the definitions, and are no comments or imports."""
    inside = {(span.path, index) for span in definitions for index in range(span.start, span.end)}
    uses = {}
    for path, indexes in matches.by_file.items():
        if file := codebase.open(path):
            uses[path] = [at for at in indexes if (path, at) not in inside and is_use(file.texts[at])]
    return {path: indexes for path, indexes in uses.items() if indexes}


def _defined(codebase: Codebase, paths: Iterable[str], name: str) -> Iterator[Span]:
    word = re.compile(whole_word(name))
    files = (file for file in _opened(codebase, paths) if word.search(file.text))
    for file in islice(files, _MAX_DEFINING_FILES):
        for each in codebase.definitions(file):
            if each.name == name:
                yield Span(file.path, each.start, each.end)


def _matches(codebase: Codebase, paths: Iterable[str], pattern: re.Pattern[str]) -> Matches:
    by_file: dict[str, list[int]] = {}
    for file in _opened(codebase, paths):
        if indexes := list(lines_matching(file, pattern)):
            if len(by_file) == MAX_FILES:
                return Matches(by_file, complete=False)
            by_file[file.path] = indexes
    return Matches(by_file, complete=True)


def _opened(codebase: Codebase, paths: Iterable[str]) -> Iterator[SourceFile]:
    return filter(None, map(codebase.open, filter(codebase.repository.allows, paths)))
