"""Secrets of no known format, guessed from the name that a value is given to. None of them is sure."""

import re
from collections.abc import Iterator

from bot.paths import words_of
from bot.secrets.rules import ASSIGNED_KEY, Found, Span, pattern, words
from bot.secrets.values import is_generated, is_mixed, is_placeholder, is_random

# As a string within a string has it: in a notebook's cell, in JSON inside Terraform, in an XML attribute.
_ESCAPED_QUOTE = r"""(?:\\{1,7}["']|&quot;|&#34;|\\u0022)"""
_ASSIGNED = re.compile(
    rf"""(?P<name>[\w.-]{{0,40}}+){_ESCAPED_QUOTE}?["'\]]{{0,2}}(?:: ?[\w&]{{1,12}}(?= ?=))?"""
    r"""[ \t]{0,40}(?::=|=>|[:=>]|(?<=["']),)[ \t]{0,40}"""
    r"""(?:[bru]?(?P<quote>["'`])(?P<quoted>[^\s"'`]{6,4000}+)(?P=quote)"""
    rf"""|[bru]?(?P<escape>{_ESCAPED_QUOTE})(?P<escaped>[^\s"']{{6,4000}}?)(?P=escape)"""
    r"""|(?P<bare>(?:[\w+/=.~!@#%^*$-]|(?<=\w)&(?=\w++(?![=;\[]))){6,4000}+)(?![(\[{]))"""
)
_NAME_BEFORE = re.compile(r"(?:(?![nrt]\\)[\w./-])*")  # matched backwards, and so stops at an escape
_LONG_RUN = re.compile(r"(?<![A-Za-z0-9+/_-])[A-Za-z0-9+/_-]{20,4000}+")
_REACH = 100  # characters after a credential's name, over one line break


def near_a_name(text: str, lower: str) -> Iterator[Found]:
    """Finds a generated value soon after a credential's name, whatever the syntax between them."""
    for word in words("strong"):
        at = lower.find(word)
        while at >= 0:
            end = at + len("\n".join(text[at : at + _REACH].split("\n")[:2]))
            for run in _LONG_RUN.finditer(text, at, end + 20):
                whole = _LONG_RUN.match(text, run.start())
                if whole and whole.start() < end and is_generated(whole[0]):
                    yield Found(*whole.span(), ASSIGNED_KEY, "doubtful")
            at = lower.find(word, at + len(word))


def generated(text: str) -> list[Span]:
    return [run.span() for run in _LONG_RUN.finditer(text) if is_generated(run[0])]


def assignments(text: str, lower: str) -> Iterator[Found]:
    """Finds a literal that is given to a name such as `db_password` or `API_KEY`."""
    for word in words("sought"):
        at = lower.find(word)
        while at >= 0:
            match = _ASSIGNED.match(text, at)
            found = _assigned(text, match) if match else None
            if found:
                yield found
            # A quoted value may hold an assignment of its own.
            at = lower.find(word, match.end() if match and (found or match["bare"]) else at + len(word))


def _assigned(text: str, match: re.Match[str]) -> Found | None:
    group = next(name for name in ("quoted", "escaped", "bare") if match[name])
    value = match[group]
    if not is_mixed(value[:200]) or (group == "bare" and pattern("expressions").fullmatch(value[:200])):
        return None
    last, others = _name(text, match)
    is_password = last in words("passwords")
    is_credential = is_password or (last in ("key", "token") and bool(others & words(f"before_{last}")))
    if not (is_credential or last in ("token", "key", "credential")) or is_placeholder(value):
        return None
    if is_random(value, 16 if is_credential else 24):
        harmless = others & words("harmless") or pattern("fit_to_commit").match(value)
        return Found(
            *match.span(group), ASSIGNED_KEY, "likely" if is_credential and not harmless else "doubtful"
        )
    is_literal = group != "bare" or match["name"].isupper() or not re.fullmatch(r"[A-Za-z_][\w.]*", value)
    if (is_password or (is_credential and len(value) >= 16)) and is_literal and re.search(r"\d", value):
        return Found(*match.span(group), ASSIGNED_KEY, "doubtful")
    return None


def _name(text: str, match: re.Match[str]) -> tuple[str, set[str]]:
    """Returns the last word of the name that is assigned to, and its other words."""
    before = _NAME_BEFORE.match(text[max(match.start() - 40, 0) : match.start()][::-1])
    found = words_of((before[0][::-1] if before else "") + match["name"])
    if len(found) > 1 and found[-1] in words("after_the_name"):
        found.pop()
    return found[-1] if found else "", set(found[:-1])
