"""Which files hold a name, and on which lines."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from bot.code.codebase import Codebase
from bot.code.source import SourceFile
from bot.data import load
from bot.diff import outline

NAME = re.compile(r"[A-Za-z_]\w{2,79}", re.ASCII)
KEYWORDS = frozenset(load("syntax.yml")["keywords"].split())
_NAMES_PER_FINDING = 8
_GUESSED_LINES = 30
_BEFORE_A_USE = (b".", b"->", b"(", b", ", b"= ", b"return ", b"!")
_NO_USE = re.compile(r"\s*(?:(?:import|from|use|using) |#(?!define)|//|--[ -]|/\*|\*(?: |/|$))")


def names_in(words: str) -> list[str]:
    """Lists the words that look like names in code. Those that are called or in backticks come first."""
    ranks: dict[str, int] = {}
    words = words[:4000]
    for match in NAME.finditer(words):
        name, before, after = match[0], words[match.start() - 1 : match.start()], words[match.end() :][:1]
        if name.lower() in KEYWORDS:
            continue
        if after == "(" or before == "`":
            ranks[name] = 0
        elif "_" in name or not name[1:].islower() or before == ".":
            ranks.setdefault(name, 1)
    return sorted(ranks, key=ranks.__getitem__)[:_NAMES_PER_FINDING]


def is_use(line: str) -> bool:
    """Tells whether a line can use a name, which a comment or an import does not."""
    return not _NO_USE.match(line)


def whole_word(name: str) -> str:
    """Makes a pattern for the name as a whole word. With `\\b` first it would be many times slower."""
    return rf"{re.escape(name)}(?!\w)(?<!\w{re.escape(name)})"


def lines_matching(file: SourceFile, pattern: re.Pattern[str]) -> Iterator[int]:
    """Yields the index of each line of the new side that matches."""
    text, index, at = file.text, 0, 0
    while found := pattern.search(text, at):
        index += text.count("\n", at, found.start())
        yield index
        at = text.find("\n", found.start()) + 1
        index += 1


def _lines_with(data: bytes, name: str) -> Iterator[tuple[str, bool]]:
    """Yields the first lines that hold a name, and whether what stands before it suggests a use."""
    for match in islice(re.finditer(whole_word(name).encode(), data), _GUESSED_LINES):
        before = data[max(match.start() - 200, 0) : match.start()].rpartition(b"\n")[2]
        line = before + data[match.start() : match.end() + 200].partition(b"\n")[0]
        yield line.decode(errors="replace"), before.endswith(_BEFORE_A_USE)


class NameIndex:
    """Remembers which files hold each name that was sought."""

    def __init__(self, codebase: Codebase) -> None:
        self._codebase = codebase
        self._holders: dict[str, Sequence[str]] = {}
        self._guesses: dict[tuple[str, str], bool] = {}

    def holders(self, name: str) -> Sequence[str]:
        """Lists the files whose unmasked text holds the name. Each must still pass `allows`."""
        if name not in self._holders:
            plain, files = name.encode(), self._codebase.searched
            word = re.compile(whole_word(name).encode())
            rough = [path for path, data in files.items() if plain in data]
            self._holders[name] = [path for path in rough if word.search(files[path])]
        return self._holders[name]

    def may_define(self, path: str, name: str) -> bool:
        """Guesses whether a file defines the name, which spares parsing the files that only use it."""
        if (path, name) not in self._guesses:
            lines = _lines_with(self._codebase.searched[path], name)
            self._guesses[path, name] = any(outline.defines(line, name) for line, _ in lines)
        return self._guesses[path, name]

    def may_declare(self, path: str, name: str) -> bool:
        """Guesses whether some line declares the name as a field, or as a member of an enum."""
        lines = (line for line, is_used in _lines_with(self._codebase.searched[path], name) if not is_used)
        return any(is_use(line) and not re.search(rf"{re.escape(name)}\(.*\);", line) for line in lines)
