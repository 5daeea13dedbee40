"""Where functions, classes and sections begin. It goes by keywords and indentation, in any language."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from markdown_it import MarkdownIt

_MOST = 200  # characters of a line that are looked at
_ATTRIBUTES = re.compile(r"(?:@[\w.:]+(?:\((?:[^()]|\([^()]*\))*\))? +)*")
# Each gives the keyword, if any, and the name. The first that matches decides.
_DEFINITIONS = (
    # SQL: CREATE OR REPLACE FUNCTION shop.total(
    r"(?i)(create) (?:\S+ ){0,5}?(?:function|proc(?:edure)?|view|table|trigger|type) (?:if not exists )?"
    r"(?:[^\s.(]+\.)*[\"`\[]?(\w+)",
    # PowerShell and shells: function global:Get-Total {
    r"(?i)(function|filter) (?:\w+:)?(\w+(?:-\w+)*) *(?:[({]|$)",
    # Lua and Julia: function M.total(. Kotlin: fun <T> List<T>.total(
    r"(?:[a-z]+ ){0,4}?(function|fun) (?:<.*?> ?)?(?:[\w.]+(?:<[^(]*>)?\??[.:])?(\w+)!?\(",
    # Kotlin: val Cart.total: Int
    r"(?:[a-z]+ ){0,4}?(va[lr]) (?:<.*?> )?[\w.]+(?:<[^(=]*>)?\??\.(\w+)",
    # R: cart.total <- function(
    r"()(?:\w+\$)*`?([\w.]+)`? *<<?- *(?:function|\\) ?\(",
    # Most languages: public static func total(
    r"(?:[a-z]+(?:\([a-z]+\))? ){0,4}?"
    r"(def|defp|defmodule|class|function\*?|func|fn|fun|interface|struct|enum|trait|impl|module|namespace"
    r"|object|record|type|sub|contract|message|protocol|extension|actor)"
    r"(?:<[^>]*>)? (?:\([^)]*\) )?(?:self\.)?([A-Za-z_$][\w$]*)"
    r"(?= *(?:[(<\[{:=;.?!]|$)| (?:extends|implements|struct|interface|for|do|where|is)\b)",
    # Lua and JavaScript: M.total = function(, and const total = (cart) =>
    r"()(?:[a-z]+ ){0,3}(?:[\w$]+(?:\.|\[[\"']))*([A-Za-z_$][\w$]*)(?:[\"']\])?(?:: [^=]+)? *[=:] *"
    r"(?:async )?(?:function\b|\\\(|(?:\([^)]*\)[^=]*|\w+ )=>)",
)
_DEFINES = tuple(map(re.compile, _DEFINITIONS))
_METHOD = re.compile(r"((?:[\w:<>,\[\]?*&.]+ ){0,8})[*&]*(?:\w+::)*([A-Za-z_$~][\w$]*)(?:<[^>]*>)?\(")
_VALUE = re.compile(
    r"(?:(?:export|pub|public|private|static|final|const|let|var|val|#define) )*(\w+)(?::| =| \d)"
)
_STATEMENTS = frozenset(
    "and assert await case catch defer elif else for foreach function go if in lock match new not or raise "  # noqa: SIM905
    "return switch synchronized then throw try using when while with yield".split()
)
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).disable(["inline", "reference"])
_RST_UNDERLINE = re.compile(r"([~^#*+])\1{3,}")  # those of = and - are Markdown too
_ASCIIDOC_LEVEL = re.compile(r"^={1,6}(?= +[^\s=])")
_NUMBERED = re.compile(r"(\d{1,2}(?:\.\d{1,2})*)\.? +[^\W\d][^.]{0,70}")


def definition(line: str) -> tuple[str, str] | None:
    """Returns the keyword, if there is one, and the name that this line defines."""
    text = _ATTRIBUTES.sub("", line.strip()[:_MOST], count=1)
    for pattern in _DEFINES:
        if found := pattern.match(text):
            return found[1].lower(), found[2]
    found = _METHOD.match(text)
    if not found or not _STATEMENTS.isdisjoint([*found[1].split(), found[2]]):
        return None
    opens_body = text.endswith("{") and not re.search(r"""=>|->|function|['"]|[(,] ?\{$""", text)
    typed = found[1] and not found[1].endswith((": ", ", ")) and text.endswith((")", ",", "(", "{"))
    return ("", found[2]) if opens_body or typed else None


def defines(line: str, name: str) -> bool:
    """Tells whether the line defines the name, which may also be a constant or a top-level variable."""
    found = definition(line)
    if found:
        return found[1] == name
    return value_name(line) == name


def value_name(line: str) -> str | None:
    """Returns the constant that this line defines, or the variable if it is at the top level."""
    value = _VALUE.match(line[:_MOST].lstrip())
    return value[1] if value and (value[1].isupper() or not line[:1].isspace()) else None


def scope_name(line: str) -> str:
    found = definition(line)
    return " ".join(found).strip() if found else ""


def indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def scopes(lines: Sequence[str], wanted: Collection[int]) -> dict[int, str]:
    """Names the definitions around each wanted line, as in `class Cart > def total`."""
    found = {}
    around: list[tuple[int, str]] = []
    for index, line in enumerate(lines[: max(wanted, default=-1) + 1]):
        counts = not _continues(line)
        while counts and around and around[-1][0] >= indent(line):
            around.pop()
        if index in wanted:
            found[index] = " > ".join(filter(None, (scope_name(opener) for _, opener in around[-12:])))
        if counts:
            around.append((indent(line), line))
    return found


def end_of_block(lines: Sequence[str], start: int, most: int) -> int:
    """Returns the index after the body of the definition at `start`."""
    end = start + 1
    for index in range(start + 1, min(start + most, len(lines))):
        line = lines[index]
        if not _continues(line) and indent(line) <= indent(lines[start]):
            return index + 1 if line.strip().startswith(("}", "end")) else end
        if line.strip() and not line.lstrip().startswith(("#", "//", "/*")):
            end = index + 1
    return end


def _continues(line: str) -> bool:
    """Blank lines, comments, the end of a long signature and a lone brace close nothing."""
    text = line.strip()
    return not text or text.startswith((")", "{", "#", "//", "/*", "*", "]", "--"))


def sections(lines: Sequence[str]) -> dict[int, str]:
    """Maps the index of each heading to its title, after the titles above it.

    The document may be Markdown, reStructuredText, AsciiDoc or plain text with numbered headings.
    """
    found = {}
    above: list[tuple[int, str]] = []
    for index, level, title in _headings(_as_markdown(lines)):
        above = [*(each for each in above if each[0] < level), (level, title[:80].strip())]
        found[index] = " > ".join(title for _, title in above)
    return found


def _headings(rows: Sequence[str]) -> Iterator[tuple[int, int, str]]:
    """Yields each heading's index, level and title."""
    for opening, content in pairwise(_MARKDOWN.parse("\n".join(rows))):
        start = opening.map[0] if opening.map else 0
        if opening.type == "heading_open":
            titles = content.content.split("\n")  # an underline makes a heading of the whole paragraph
            yield start + len(titles) - 1, int(opening.tag[1]), titles[-1]
        elif opening.type == "paragraph_open" and (numbered := _NUMBERED.fullmatch(rows[start])):
            stands_alone = not any(rows[start + 1 : start + 2]) and not (start and rows[start - 1])
            if stands_alone:
                yield start, 7 + numbered[1].count("."), rows[start]


def _as_markdown(lines: Sequence[str]) -> list[str]:
    """Rewrites the headings of AsciiDoc and reStructuredText, line for line. `~~~~` would open a fence."""
    rows = [line.replace("\r", " ").rstrip() for line in lines]
    rows = [_ASCIIDOC_LEVEL.sub(lambda level: "#" * len(level[0]), row) for row in rows]
    levels: dict[str, int] = {}
    for index, (title, below) in enumerate(pairwise(list(rows))):
        if title[:1].isalnum() and len(below) >= len(title) and _RST_UNDERLINE.fullmatch(below):
            level = levels.setdefault(below[0], min(3 + len(levels), 6))
            rows[index : index + 2] = f"{'#' * level} {title}", ""
    return rows
