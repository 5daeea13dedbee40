"""Passages for rounds 2 and 3: cited lines, their surroundings, definitions and callers."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from bot.code import search
from bot.code.codebase import Codebase
from bot.code.names import NameIndex, names_in
from bot.code.nearness import Nearness
from bot.code.selection import Selection
from bot.code.source import Span
from bot.paths import is_code
from bot.record.subject import Line, Passage

MAX_NAMES = 60
_NEAR = (0, 3, 7, 12)  # lines on each side, granted to every citation in turn
_FAR = (25, 50)
_WHOLE = tuple(100 * 2**step for step in range(12))
_DEFINITIONS = 2
_DEFINITION_LINES = 40
_CALLERS = 4
_RARE = 12  # files


def cited_passages(
    codebase: Codebase,
    index: NameIndex,
    wanted: Sequence[tuple[str, int, str]],
    max_tokens: int,
    is_prd: bool,
) -> list[Passage]:
    selection = Selection(codebase.open, max_tokens)
    cited = []
    for path, line, words in wanted:
        file = codebase.open(path)
        if file and file.lines:
            cited.append((path, _index_of(file.lines, line, words)))
            selection.focus.setdefault(cited[-1], words)
    spans = _around(cited, _NEAR)
    if is_prd:
        # Whether a requirement is missing shows only in the whole document.
        spans += _around(cited, _FAR) + _around(
            [each for each in cited if each[0] in codebase.debated], _WHOLE
        )
    elif cited:
        spans += _related(codebase, index, cited, [words for _, _, words in wanted])
    for span in spans:
        selection.add(span)
    return selection.passages()


def _around(cited: Sequence[tuple[str, int]], reaches: Sequence[int]) -> list[Span]:
    return [Span(path, at - reach, at + reach + 1) for reach in reaches for path, at in cited]


def _related(
    codebase: Codebase, index: NameIndex, cited: Sequence[tuple[str, int]], words: Sequence[str]
) -> Iterator[Span]:
    in_turn = (name for names in zip_longest(*map(names_in, words)) for name in names if name)
    near = {path for path, _ in cited}
    nearness = Nearness(near)
    callers = []
    for name in list(dict.fromkeys(in_turn))[:MAX_NAMES]:
        definitions = search.find_definitions(codebase, nearness, index, name)
        for span in definitions[:_DEFINITIONS]:
            yield span._replace(end=min(span.end, span.start + _DEFINITION_LINES))
        # A name that is defined nowhere here is a library's, or was removed; only a rare one says much.
        if definitions or len(index.holders(name)) <= _RARE:
            uses = search.find_uses(codebase, search.find_name(codebase, nearness, index, name), definitions)
            # The cited file is on show already, so callers elsewhere come first.
            paths = sorted(filter(is_code, uses), key=lambda path: path in near)
            callers.append([Span(path, at - 4, at + 5) for path in paths for at in uses[path][:2]][:_CALLERS])
    yield from _around(cited, _FAR[:1])
    yield from (span for spans in zip_longest(*callers) for span in spans if span)
    yield from _around(cited, _FAR[1:])


def _index_of(lines: Sequence[Line], number: int, words: str) -> int:
    """Finds a cited line. It is a removed one only if the words quote it, or no other has the number."""
    exact = [index for index, line in enumerate(lines) if line.number == number]
    if not exact:
        return min(range(len(lines)), key=lambda index: abs(lines[index].number - number))

    def fit(index: int) -> tuple[bool, bool]:
        text = lines[index].text.strip()
        return bool(text) and text in words, lines[index].kind != "-"

    return max(exact, key=fit)
