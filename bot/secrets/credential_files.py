"""Files whose job is to hold credentials. Whatever is not plainly a name counts as a value."""

import re
from collections.abc import Iterator

from bot.paths import is_code
from bot.secrets.rules import Span, pattern
from bot.secrets.values import is_generated

_STRING = r""""(?:[^"\\]|\\.)*+"|'[^']*+'"""
_ROW = re.compile(r"^([ \t]*+)(\S(?:.*\S)?)", re.MULTILINE)
_NO_VALUE = re.compile(r"""[\s{}\[\](),-]*|\[\[?[\w.-][\w .:/@"-]*\]\]?|[\w-]+(?: "[\w.-]+")* \{""")
_COMMENT = re.compile(r"(?:#+|;+|//(?= ))\s*")
# The second form of a name is npm's, as in `//registry.npmjs.org/:_authToken`.
_NAMED = re.compile(
    rf"(?:- +|export +)?(?P<name>{_STRING}|(?://|@)[\w./:@-]+|[\w.-]+)"
    r"""(?:\s*=(?!=)|\s*:(?=\s|$)|(?<=["'])\s*:)\s*"""
)
_PLAIN_NAME = re.compile(r"[A-Z_][A-Z0-9_]*|[a-z_.-]+")
_SENSITIVE_NAME = re.compile(r"pass|pw|pin|secret|key|token|code|auth|otp", re.IGNORECASE)
_REGISTRY = re.compile(r"""["']?https?://[\w.-]+(?::\d+)?(?:/|["']?$)""")
_BLOCK = re.compile(r"[|>][+\d-]{0,2}")
_HEREDOC = re.compile(r"<<[-~]?(\w+)")
_IN_BRACKETS = re.compile(rf"""(?P<name>(?:{_STRING})\s*[:=]|[\w.-]++(?:: | +=))|{_STRING}|[^\s{{}}\[\],]+""")
_IN_MARKUP = re.compile(
    r"""(?P<name></?[\w:.-]+|(?:key|name)="[\w.:-]*"|[\w:.-]+=(?=["'])|<\?xml|<!--|[/?]?>)|"""
    rf"{_STRING}|[^\s<>][^<>]*|<"
)


def holds_credentials(path: str) -> bool:
    """Tells this by the file's name. Source never counts, or a name could hide a program from the seats."""
    is_named_so = pattern("credential_files", any_case=True).search(path)
    return bool(is_named_so) and not (
        is_code(path) or pattern("not_credential_files", any_case=True).search(path)
    )


def values_in(text: str, start: int = 0, end: int | None = None) -> Iterator[Span]:
    """Reads dotenv, INI, TOML, HCL, YAML, JSON and XML alike. A line of any other shape is one value."""
    closing, depth = "", None  # what ends a value of several lines: a mark, or an indentation
    for row in _ROW.finditer(text, start, end or len(text)):
        line, at = row[2], row.start(2)
        if closing or (depth is not None and len(row[1]) > depth):
            yield row.span(2)
            closing = "" if line.rstrip(",").endswith(closing) else closing
            continue
        named, depth = _name_of(line), None
        value = line[named.end() :] if named else line
        if named and _BLOCK.fullmatch(value):
            depth = len(row[1])
        elif named and (heredoc := _HEREDOC.fullmatch(value)):
            closing = heredoc[1]
        else:
            closing = _open_quote(value) if named else ""
            # YAML also lets a plain value go on over the deeper lines that follow.
            is_yaml = named and named[0].rstrip().endswith(":") and not line.startswith("-")
            depth = len(row[1]) if is_yaml and value[:1] not in "{[&!#" else None
            spans = _in_value(named["name"], value) if named else _in_line(line)
            at += len(line) - len(value)
            yield from ((at + first, at + last) for first, last in spans if first < last)


def is_reference(value: str) -> bool:
    return pattern("references", any_case=True).fullmatch(value) is not None


def _name_of(line: str) -> re.Match[str] | None:
    """The last line of some base64 also ends in `=`, and a key can be given a value."""
    named = _NAMED.match(line)
    if named is None or is_generated(named["name"]):
        return None
    is_padding = line == f"{named['name']}=" and not _PLAIN_NAME.fullmatch(named["name"])
    return None if is_padding else named


def _open_quote(value: str) -> str:
    quote = re.match(r"""\"{3}|'{3}|["'`]""", value)
    return quote[0] if quote and quote[0] not in value[quote.end() :] else ""


def _in_line(line: str) -> Iterator[Span]:
    if comment := _COMMENT.match(line):
        yield comment.end(), len(line)
    elif line.startswith("<"):
        yield from _tokens(_IN_MARKUP, line)
    elif not _NO_VALUE.fullmatch(line):
        yield from _in_value("password", line)


def _in_value(name: str, value: str) -> Iterator[Span]:
    """Quotes and a final comma stay, so that the file still reads as its format."""
    bare = value.removesuffix(",")
    margin = int(len(bare) > 1 and re.fullmatch(_STRING, bare) is not None)
    inner = bare[margin : len(bare) - margin]
    is_number = re.fullmatch(r"\d{1,5}", inner) and not _SENSITIVE_NAME.search(name)
    if is_number or is_reference(inner):
        return
    if inner.startswith("{{") and inner.endswith("}}"):  # a template, whose strings may be defaults
        yield from (string.span() for string in re.compile(_STRING).finditer(value, margin))
    elif value.startswith(("{", "[")):
        yield from _tokens(_IN_BRACKETS, value)
    else:
        # Where packages come from is for the seats to judge. The path may hold a token.
        host = _REGISTRY.match(value) if "registry" in name.lower() and "/" not in name else None
        yield host.end() if host else margin, len(bare) - margin


def _tokens(form: re.Pattern[str], text: str) -> Iterator[Span]:
    for token in form.finditer(text):
        bare = token[0].strip("\"':= ")
        if is_generated(bare) or not (token["name"] or is_reference(bare)):
            margin = int(re.fullmatch(_STRING, token[0]) is not None)
            yield token.start() + margin, token.end() - margin
