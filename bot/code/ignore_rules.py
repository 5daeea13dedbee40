"""Tells what a tree's `.gitignore` files match. A rule that cannot be applied hides more, never less."""

import re
from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from functools import cache
from typing import NamedTuple

from pathspec import GitIgnoreSpec

from bot.paths import folders_above, is_quick_to_match, spec_of
from bot.text import decode

IGNORE_FILE = ".gitignore"
_NOT_LITERAL = re.compile(r"\[[^/]*\]|[\\/\s]")


class _Rules(NamedTuple):
    exact: GitIgnoreSpec
    widened: list[str]  # for `fnmatch`, which is quick with any number of stars


class IgnoreRules:
    def __init__(self, read: Callable[[str], bytes | None]) -> None:
        """`read` gives no bytes for a file that does not exist, and None for one that cannot be read."""
        self._rules_in = cache(lambda folder: _parsed(read(folder + IGNORE_FILE)))

    def ignores(self, path: str) -> bool:
        verdicts = (rules.exact.check_file(name).include for rules, name in self._nearest_first(path))
        return self.may_ignore(path) or next((one for one in verdicts if one is not None), False)

    def may_ignore(self, path: str) -> bool:
        """Tells whether a rule that cannot be applied exactly could match the path."""
        pairs = self._nearest_first(path)
        return any(fnmatchcase(name, glob) for rules, name in pairs for glob in rules.widened)

    def _nearest_first(self, path: str) -> Iterator[tuple[_Rules, str]]:
        for folder in reversed(folders_above(path.removesuffix("/"))):
            yield self._rules_in(folder), path.removeprefix(folder)


def _parsed(data: bytes | None) -> _Rules:
    if data is None:
        return _Rules(spec_of(()), ["*"])
    rules = [line for line in decode(data).splitlines() if not line.startswith("#")]
    others = (rule for rule in rules if not _is_exact(rule) and not rule.startswith("!"))
    return _Rules(spec_of(filter(_is_exact, rules)), [f"*{_NOT_LITERAL.sub('*', rule)}*" for rule in others])


def _is_exact(rule: str) -> bool:
    """pathspec does not know git's classes of characters, such as `[[:digit:]]`."""
    return is_quick_to_match(rule) and "[:" not in rule
