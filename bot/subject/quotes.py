"""Matches a quote against rows of text, whatever white space, gutter or markup sets the two apart."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Literal, NamedTuple

from bot.subject.as_read import as_read
from bot.subject.tables import wrapped_cells

Reading = Literal["written", "code", "prose"]  # character for character, or as code or prose is read
MAX_QUOTE = 20_000

# What a model copies along with a line: its number, a diff marker, or both.
_MARKER = re.compile(r"^\s*[+-]")
_NUMBER_AND_MARKER = re.compile(r"^\s*(?:L?\d+(?:\s*[:|]|\s|$|(?=[+-])))?\s*[+-]?")
_NUMBER_AND_PLUS = re.compile(r"^\s*(?:L?\d+(?:\s*[:|]|\s|$))?\s*\+?")  # a dash may start a list item
_FENCE = re.compile(r"\A\s*(?:```[\w+-]*\n(.*)```|`([^`]+)`)\s*\Z", re.DOTALL)
_WORD = re.compile(r"\w")
_ONE_WORD = re.compile(r"""["'.,:;!?]*[A-Za-z0-9]+["'.,:;!?]*""")


class Needle(NamedTuple):
    text: str  # without white space
    one_word: bool  # such a needle is found almost anywhere


@lru_cache(maxsize=16)  # one quote is sought in many files
def needles(quote: str, reading: Reading) -> Sequence[Needle]:
    """Returns the quote whole, then without what may be a gutter. Each is more than punctuation."""
    if len(quote) > MAX_QUOTE:
        return []
    fenced = _FENCE.match(quote)
    versions = []
    for text in (quote, *([fenced[1] or fenced[2] or ""] if fenced else [])):
        rows = text.split("\n")
        versions.append(rows)
        for gutter in (_MARKER, _NUMBER_AND_MARKER, _NUMBER_AND_PLUS):
            versions.append([gutter.sub("", row) for row in rows])
    words = set(re.findall(r"\w+", " ".join(_read(versions[0], reading))))
    texts = dict.fromkeys(squeeze("".join(_read(rows, reading))) for rows in versions)
    return [Needle(text, _is_one_word(text, words)) for text in texts if any(map(str.isalnum, text))]


def without_gutter(rows: Sequence[str]) -> list[str]:
    return [_NUMBER_AND_MARKER.sub("", row) for row in rows]


def squeeze(text: str) -> str:
    return "".join(text.split())


class Haystack:
    """Holds rows that are ready for several searches."""

    def __init__(self, rows: Sequence[str], reading: Reading) -> None:
        cells = list(wrapped_cells(rows)) if reading == "prose" else []
        self._indexes = [*range(len(rows)), *(index for index, _ in cells)]
        self._rows = _read([*rows, *(text for _, text in cells)], reading)
        squeezed = [squeeze(row) for row in self._rows]
        self._text = "".join(squeezed)
        self._ends = list(accumulate(map(len, squeezed)))

    def matches(self, needle: Needle) -> Iterator[tuple[slice, bool]]:
        """Yields the rows of each match, and whether it fills them."""
        start = self._text.find(needle.text)
        while start >= 0:
            stop = start + len(needle.text)
            first, last = bisect_right(self._ends, start), bisect_right(self._ends, stop - 1)
            if self._at_word_edge(first, start) and self._at_word_edge(last, stop):
                fills = start == (self._ends[first - 1] if first else 0) and stop == self._ends[last]
                indexes = [self._indexes[row] for row in range(first, last + 1) if self._rows[row].strip()]
                yield slice(min(indexes), max(indexes) + 1), fills
                stop = max(self._ends[first], start + 1)  # one match a line is enough
            start = self._text.find(needle.text, stop)

    def _at_word_edge(self, row: int, cut: int) -> bool:
        """Tells whether a cut at that offset of the squeezed text leaves the row's words whole."""
        from_end = self._ends[row] - cut
        for word in reversed(self._rows[row].split()):
            if from_end < len(word):
                pair = word[-from_end - 1 :][:2] if from_end else ""
                # Scripts that are written without spaces have no edge to find.
                return not (pair.isascii() and len(_WORD.findall(pair)) == 2)
            from_end -= len(word)
        return True


def _read(rows: Sequence[str], reading: Reading) -> Sequence[str]:
    return rows if reading == "written" else as_read(rows, prose=reading == "prose")


def _is_one_word(text: str, words: set[str]) -> bool:
    return bool(_ONE_WORD.fullmatch(text)) and text.strip("\"'.,:;!?") in words
