"""Finds the callers and the siblings of changed functions, and what a changed line's rare names mean."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from bot.code import syntax
from bot.code.codebase import Codebase
from bot.code.names import KEYWORDS, NameIndex, is_use, lines_matching, whole_word
from bot.code.nearness import is_test
from bot.code.shown_part import ShownPart
from bot.code.source import SourceFile, Span
from bot.diff import outline
from bot.paths import extension, is_code, is_named_as_bundle, words_of

MAX_NAMES = 60
_COMMON = 12  # A name that more files hold, such as `length` or `init`, mostly leads to namesakes.
_COMMON_FIELD = 4  # The same holds sooner for a field of one word.
_PLACES_PER_NAME = 8
_USES_PER_FILE = 3
_WHOLE_CALLER_LINES = 45
_DEFINITION_LINES = 70
_HEAD_START = 2  # turns that a place in a changed file gains on the others
_HELPER_REACH = 25  # lines on each side of a change whose calls count
_REACH = 10  # lines on each side of a use in a longer function
_STRING_OR_COMMENT = re.compile(r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|\s(?://|#|/\*)\s.*""")
_CALL = re.compile(r"\b([A-Za-z_]\w{2,79})\(", re.ASCII)
_FIELD = re.compile(r"(?:\.|->)(\w{3,80})\b(?!\()", re.ASCII)
_ANY_CASE = (".sql", ".ps1", ".psm1")
_HEADERS = (".h", ".hh", ".hpp")


def related_code(codebase: Codebase, index: NameIndex, part: ShownPart) -> Iterator[Span]:
    """Yields the places of all names in turns, so that none takes the whole budget."""
    sources = [file for file in part.files if is_code(file.path) and not is_test(file.path)] or part.files
    turns = [
        (turn + (0 if part.changed(span.path) else _HEAD_START), span)
        for places in (*_places_by_name(codebase, index, part, sources), _helpers(codebase, part, sources))
        for turn, span in enumerate(places)
    ]
    return (span for _, span in sorted(turns, key=lambda pair: pair[0]))


def _places_by_name(
    codebase: Codebase, index: NameIndex, part: ShownPart, sources: Sequence[SourceFile]
) -> Iterator[Iterator[Span]]:
    changed = [name for file in sources for name in _changed_definitions(codebase, part, file)]
    if any(extension(file.path) in _ANY_CASE for file in sources):
        changed += [spelling for name in changed for spelling in (name.lower(), name.upper())]
    code = "\n".join(line for file in sources for line in _changed_code(part, file))
    fields, called = _FIELD.findall(code), _CALL.findall(code)
    names = [name for name in dict.fromkeys([*changed, *called, *fields]) if name.lower() not in KEYWORDS]
    for name in names[:MAX_NAMES]:
        paths = [path for path in index.holders(name) if is_code(path) and not is_named_as_bundle(path)]
        is_common = len(paths) > _COMMON
        if is_common and name in fields:
            continue
        # Only in the changed files does a common name, or a field such as `kind`, likely mean the same thing.
        is_plain_field = name in fields and name not in changed and len(words_of(name)) < 2
        if is_common or (is_plain_field and len(paths) > _COMMON_FIELD):
            paths = [file.path for file in sources if file.path in paths]
        # Who else calls a helper says little about the change. Who else reads a field says much.
        found = _places(codebase, part, name, paths, with_uses=name in changed or name in fields)
        yield islice(found, _PLACES_PER_NAME)


def _changed_definitions(codebase: Codebase, part: ShownPart, file: SourceFile) -> Iterator[str]:
    """Yields the names that the change removes, and those of the functions or the type around a change."""
    for at in part.changed(file.path):
        line = file.line(at)
        if line.kind == "-" and (removed := outline.definition(line.text)):
            yield removed[1]
        holders = syntax.around(codebase.definitions(file), at)
        yield from (each.name for each in holders if each.kind == "function" or each is holders[-1])


def _changed_code(part: ShownPart, file: SourceFile) -> Iterator[str]:
    """Yields the added and removed lines without their strings, comments and imports."""
    for at in part.changed(file.path) if is_code(file.path) else ():
        text = file.line(at).text[:400]
        if is_use(text):
            yield _STRING_OR_COMMENT.sub("", text)


def _helpers(codebase: Codebase, part: ShownPart, files: Sequence[SourceFile]) -> Iterator[Span]:
    """Yields the short functions of a changed file that the lines around a change call, nearest first."""
    for file in files:
        changed = part.changed(file.path)
        functions = [each for each in codebase.definitions(file) if each.kind == "function"]
        short = {each.name: each for each in functions if each.end - each.start <= _WHOLE_CALLER_LINES}
        near = (at + step for reach in range(_HELPER_REACH) for at in changed for step in (-reach, reach))
        bodies = {at for each in functions for at in range(each.named_at + 1, each.end)}
        lines = (file.texts[at][:400] for at in dict.fromkeys(near) if at in bodies)
        for name in dict.fromkeys(name for line in lines for name in _CALL.findall(line) if name in short):
            yield Span(file.path, short[name].start, short[name].end, f"defines {name}")


def _places(
    codebase: Codebase, part: ShownPart, name: str, paths: Iterable[str], with_uses: bool
) -> Iterator[Span]:
    """Yields the definitions and the uses of a name that the part lacks, nearest file first."""
    word = re.compile(whole_word(name))
    allowed = filter(codebase.repository.allows, part.nearness.nearest_first(paths))
    for file in filter(None, map(codebase.open, allowed)):
        definitions, shown = codebase.definitions(file), part.shown(file.path)
        own = [each for each in definitions if each.name == name]
        for each in own:
            if not any(each.start <= at < each.end for at in part.changed(file.path)):
                end = min(each.end, each.named_at + _DEFINITION_LINES)
                yield Span(file.path, each.start, end, f"defines {name}")
        if not with_uses or file.path.endswith(_HEADERS):  # A header mostly repeats prototypes.
            continue
        lines = (at for at in lines_matching(file, word) if at not in shown and is_use(file.texts[at]))
        uses = (_use(file, at, name, definitions) for at in lines if not syntax.around(own, at))
        yield from dict.fromkeys(islice(uses, _USES_PER_FILE))


def _use(file: SourceFile, at: int, name: str, definitions: Sequence[syntax.Definition]) -> Span:
    """Returns the function around a use, or the lines around it if the function is long or there is none."""
    reason = f"{'tests' if is_test(file.path) else 'uses'} {name}"
    functions = [each for each in syntax.around(definitions, at) if each.kind == "function"]
    if not functions:
        return Span(file.path, max(at - 4, 0), min(at + 5, len(file.texts)), reason)
    function = functions[-1]
    start, end = min(function.named_at, at), function.end
    if end - start > _WHOLE_CALLER_LINES:
        start, end = max(at - _REACH, start), min(at + _REACH + 1, end)
    return Span(file.path, start, end, f"{reason}, in {function.name}")
