"""Where a file's definitions begin and end: from a syntax tree, or else by keywords and indentation."""

import importlib
import re
import time
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Literal, NamedTuple

from bot import data
from bot.diff import outline
from bot.paths import extension, is_code

if TYPE_CHECKING:
    from tree_sitter import Language, Node

MAX_PARSED_BYTES = 500_000
MAX_PARSE_SECONDS = 2.0
_CHUNK = 4096
_MAX_GUESSED_LINES = 400
_MAX_SIGNATURE_LINES = 15
_MAX_COMMENT_LINES = 12

Kind = Literal["function", "type", "value"]

_TABLES = data.load("syntax.yml")
_GRAMMARS = {
    ending: grammar for endings, grammar in _TABLES["grammars"].items() for ending in endings.split()
}
_NESTING = ("python", "javascript", "typescript")  # where functions often hold named functions
_KINDS: dict[str, Kind] = {node: kind for kind, nodes in _TABLES["nodes"].items() for node in nodes.split()}
_NAME_FIELDS = ("name", "declarator", "left", "key", "property")
_FUNCTION_VALUES = ("arrow_function", "function_expression", "generator_function")
_LAST_NAME = re.compile(rb"([A-Za-z_$][\w$]*)[?!=]?$")
_TYPE_WORDS = ("class", "interface", "struct", "enum", "trait", "impl", "module", "namespace", "object")
_ABOVE = ("//", "/*", "*", "# ", "#[", "@", "[", "-- ", "---")  # comments, attributes and decorators


class Definition(NamedTuple):
    name: str
    kind: Kind
    start: int  # the index of the first line, with the comment and the decorators above it
    named_at: int
    end: int


def definitions(path: str, text: str, whole: bool = True) -> list[Definition]:
    """Lists a file's definitions in order, with an outer one before those inside it."""
    grammar = _GRAMMARS.get(extension(path))
    if not (grammar or is_code(path)):
        return []
    lines = text.split("\n")
    found = _parsed(text.encode(errors="replace"), *grammar) if grammar and whole else None
    if found is None:
        found = list(_statements(lines) if extension(path) == ".sql" else _guessed(lines))
    return [each._replace(start=_with_comment(lines, each.start)) for each in found]


def around(found: Sequence[Definition], index: int) -> list[Definition]:
    """Lists the definitions that hold a line, with the outermost first."""
    return [each for each in found if each.start <= index < each.end]


@cache
def _language(module: str, function: str) -> "Language":
    from tree_sitter import Language

    return Language(getattr(importlib.import_module(f"tree_sitter_{module}"), function)())


def _parsed(source: bytes, module: str, function: str) -> list[Definition] | None:
    if len(source) > MAX_PARSED_BYTES:
        return None
    try:
        from tree_sitter import Parser

        parser = Parser(_language(module, function))
    except (ImportError, ValueError):  # no wheel for this machine, or one of another version
        return None
    deadline = time.thread_time() + MAX_PARSE_SECONDS

    def read(offset: int, _: object) -> bytes:
        """Ending the text early is how a parse is stopped."""
        return source[offset : offset + _CHUNK] if time.thread_time() < deadline else b""

    root = parser.parse(read).root_node
    if time.thread_time() >= deadline:
        return None
    found = list(_walk(root, source, nests=module in _NESTING))
    return _with_missed(found, source) if root.has_error else found


def _with_missed(found: list[Definition], source: bytes) -> list[Definition]:
    """Macros and new syntax derail a grammar, so the functions that it may have lost are guessed."""
    lines = source.decode(errors="replace").split("\n")
    guessed = {each.named_at: each for each in _braced_functions(lines)}
    kept = [each for each in found if each.named_at not in guessed or each.kind != "function"]
    return sorted([*kept, *guessed.values()], key=lambda each: (each.start, -each.end))


def _walk(root: "Node", source: bytes, nests: bool) -> Iterator[Definition]:
    line_ends = list(accumulate(len(line) + 1 for line in source.split(b"\n")))
    stack = [(root, False)]
    while stack:
        node, in_function = stack.pop()
        first, last = bisect_right(line_ends, node.start_byte), bisect_right(line_ends, node.end_byte - 1)
        if in_function and first == last:
            continue
        kind = _kind(node)
        if kind and not (in_function and kind == "value") and (named := _name(node, source)):
            yield Definition(named[0], kind, first, bisect_right(line_ends, named[1]), last + 1)
        if (kind and first == last) or (kind == "function" and not nests):
            continue
        inside = in_function or kind == "function" or node.type in _FUNCTION_VALUES
        stack += [(child, inside) for child in reversed(node.named_children) if child.child_count]


def _kind(node: "Node") -> Kind | None:
    kind = _KINDS.get(node.type)
    if kind == "value":
        value = node.child_by_field_name("value") or node.child_by_field_name("right")
        if value and value.type in _FUNCTION_VALUES:
            return "function"
    if node.type.endswith("_specifier") and not node.child_by_field_name("body"):
        return None  # C's `struct order` only names a type
    return kind


def _name(node: "Node", source: bytes) -> tuple[str, int] | None:
    """Returns a node's name and its offset. C wraps it once for each pointer, array or parameter list."""
    fields = ("type",) if node.type == "impl_item" else _NAME_FIELDS
    inner = next(filter(None, map(node.child_by_field_name, fields)), None)
    while inner and (inner.type.endswith("declarator") or inner.type == "generic_type"):
        inner = inner.child_by_field_name("declarator") or next(iter(inner.named_children), None)
    if inner is None:
        return None
    found = _LAST_NAME.search(source[max(inner.start_byte, inner.end_byte - 100) : inner.end_byte])
    return (found[1].decode(), inner.start_byte) if found else None


def _guessed(lines: Sequence[str]) -> Iterator[Definition]:
    for index, line in enumerate(lines):
        if found := outline.definition(line):
            keyword, name = found
            end = outline.end_of_block(lines, index, _MAX_GUESSED_LINES)
            yield Definition(name, "type" if keyword in _TYPE_WORDS else "function", index, index, end)
        elif value := outline.value_name(line):
            yield Definition(value, "value", index, index, index + 1)


def _statements(lines: Sequence[str]) -> Iterator[Definition]:
    """Finds what SQL creates. Its bodies are seldom indented, so each runs up to the next such statement."""
    found = {at: each for at, line in enumerate(lines) if (each := outline.definition(line))}
    starts = [at for at in found if found[at][0] == "create"]
    for start, following in pairwise([*starts, len(lines)]):
        body = range(start, min(following, start + _MAX_GUESSED_LINES))
        last = max(at for at in body if lines[at].strip() and not lines[at].startswith("--"))
        yield Definition(found[start][1], "function", start, start, last + 1)


def _braced_functions(lines: Sequence[str]) -> Iterator[Definition]:
    """Guesses the functions that start at the margin, and end with the next brace there."""
    closers = [index for index, line in enumerate(lines) if line.startswith("}")]
    for index, line in enumerate(lines[: closers[-1] if closers else 0]):
        found = outline.definition(line) if line[:1].isalpha() and "(" in line else None
        if found and found[0] not in _TYPE_WORDS and _opens_body(lines[index : index + _MAX_SIGNATURE_LINES]):
            yield Definition(found[1], "function", index, index, closers[bisect_right(closers, index)] + 1)


def _opens_body(signature: Sequence[str]) -> bool:
    ends = (line.rstrip()[-1:] for line in signature)
    return next((end for end in ends if end in ("{", "}", ";", ":", "")), "") == "{"


def _with_comment(lines: Sequence[str], start: int) -> int:
    least = max(start - _MAX_COMMENT_LINES, 0)
    while start > least and lines[start - 1].lstrip().startswith(_ABOVE):
        start -= 1
    return start
