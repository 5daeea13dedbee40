"""The code that a reviewer would open first: the changed functions, then what their names lead to."""

from collections.abc import Iterator, Sequence

from bot.code import syntax
from bot.code.codebase import Codebase
from bot.code.names import NameIndex, is_use
from bot.code.nearness import is_test
from bot.code.related import related_code
from bot.code.selection import Selection
from bot.code.shown_part import ShownPart
from bot.code.source import SourceFile, Span
from bot.paths import is_code
from bot.record.subject import Passage
from bot.text import tokens

_LEAST_TOKENS = 3000
_TOKENS_PER_SHOWN_TOKEN = 6  # so that a small change gets a small first look
_REACHES = (6, 15, 30, 60, 120)  # lines on each side of a change, granted to every change in turn
_LONGEST_OUTER_FUNCTION = 150  # past this, the function inside it will do
_LONGEST_TYPE = 60
_LOOSE_REACH = 10
_MOST_REPEATED_LINES = 30


def first_look(
    codebase: Codebase, index: NameIndex, paths: Sequence[str], shown: str, max_tokens: int
) -> list[Passage]:
    """The changed functions get half of the budget at first, and with those of tests whatever is left."""
    part = ShownPart(codebase, paths, shown)
    functions = list(_changed_functions(codebase, part))
    budget = min(max_tokens, _LEAST_TOKENS + _TOKENS_PER_SHOWN_TOKEN * tokens(shown))
    kept_back = budget // 2
    selection = Selection(codebase.open, budget - kept_back)
    for span in (span for span in functions if not is_test(span.path)):
        selection.add(span)
    selection.left += kept_back
    if codebase.repository.can_search:
        for span in related_code(codebase, index, part):
            for piece in part.beyond(span):
                selection.add(piece)
    for span in functions:
        selection.add(span)
    return selection.passages()


def _changed_functions(codebase: Codebase, part: ShownPart) -> Iterator[Span]:
    """Yields ever more of each changed function, so that a huge one does not crowd out the others."""
    places = [
        (at, home)
        for file in part.files
        if file.whole and len(part.changed(file.path)) < len(file.texts)
        for at in _edges(part.changed(file.path))
        if (home := _home(file, at, codebase.definitions(file))) and any(part.beyond(home))
    ]
    in_pieces = {home for home in {home for _, home in places} if _repeats_much(part, home)}
    for reach in _REACHES:
        for at, home in places:
            span = home._replace(start=max(home.start, at - reach), end=min(home.end, at + reach + 1))
            yield from part.beyond(span) if home in in_pieces else [span]


def _repeats_much(part: ShownPart, home: Span) -> bool:
    """Tells whether the part shows so much of a function that only its missing lines are worth adding."""
    shown = sum(at in part.shown(home.path) for at in range(home.start, home.end))
    return shown > _MOST_REPEATED_LINES


def _edges(indexes: Sequence[int]) -> list[int]:
    """Returns the first and the last index of each run of consecutive ones."""
    present = set(indexes)
    return [at for at in indexes if at - 1 not in present or at + 1 not in present]


def _home(file: SourceFile, at: int, definitions: Sequence[syntax.Definition]) -> Span | None:
    """Returns the function that holds a changed line, or else a small type or table, or a few lines."""
    holders = syntax.around(definitions, at)
    if functions := [each for each in holders if each.kind == "function"]:
        homes = [each for each in functions if each.end - each.start <= _LONGEST_OUTER_FUNCTION]
        homes.append(functions[-1])
    else:
        homes = [each for each in holders if each.end - each.start <= _LONGEST_TYPE]
    if homes:
        return Span(file.path, homes[0].start, homes[0].end, f"changed: {homes[0].name}")
    text = file.line(at).text.strip()
    is_go_import = not holders and text.endswith('"')
    if not (is_code(file.path) and text and is_use(text)) or is_go_import:
        return None  # prose, a comment or an import says all that it has to in its hunk
    start, end = max(at - _LOOSE_REACH, 0), min(at + _LOOSE_REACH + 1, len(file.texts))
    return Span(file.path, start, end, "around a change")
