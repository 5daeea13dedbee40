"""Reads the `.gitattributes` files of one tree, which need not be in any git repository."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from functools import lru_cache

from pathspec import GitIgnoreSpec

from bot.code.git import PLAIN_FILTERS
from bot.code.trees import read_present
from bot.paths import folders_above, is_quick_to_match, name_of, spec_of
from bot.record.subject import Tree
from bot.text import decode

# It returns a file's text: empty if there is no such file, and None if there is one that cannot be read.
RuleReader = Callable[[str], str | None]

_FILE = ".gitattributes"
_RULE = re.compile(r'\s*(?:"([^"]+)"|([^\s#!]\S*))\s+(.*)')
_MACRO = "[attr]"
_MAX_MACROS = 100  # in one rule
_MAY_ENCRYPT_ANYTHING = "* filter=unknown"


class Attributes:
    """Each file of rules is read on first need."""

    def __init__(self, read: RuleReader) -> None:
        self._read = read
        self._rules: dict[str, Sequence[tuple[str, dict[str, str]]]] = {}
        self._macros: dict[str, list[str]] = {}

    @classmethod
    def of_paths(cls, tree: Tree | None, paths: Iterable[str]) -> "Attributes":
        """Reads the rules that may cover these paths, all at once."""
        files = read_present(tree, (folder + _FILE for path in paths for folder in folders_above(path)))
        return cls(lambda path: decode(files.get(path, b"")))

    def is_generated_or_vendored(self, path: str) -> bool:
        values = self._values(path)
        return any(values.get(f"linguist-{mark}", "false") != "false" for mark in ("generated", "vendored"))

    def is_in_lfs(self, path: str) -> bool:
        return self._values(path).get("filter") == "lfs"

    def may_be_encrypted(self, path: str) -> bool:
        return _may_encrypt(self._values(path))

    def _values(self, path: str) -> dict[str, str]:
        """As in git, a deeper file beats a shallower one, and a later line beats an earlier one."""
        values: dict[str, str] = {}
        for folder in folders_above(path):
            if folder not in self._rules:
                text = self._read(folder + _FILE)
                rules = self._parse(_MAY_ENCRYPT_ANYTHING if text is None else text, is_root=not folder)
                self._rules[folder] = list(rules)
            for pattern, assigned in self._rules[folder]:
                if _covers(pattern, path.removeprefix(folder)):
                    values |= assigned
        return values

    def _parse(self, text: str, is_root: bool) -> Iterator[tuple[str, dict[str, str]]]:
        found = filter(None, map(_RULE.match, text.splitlines()))
        rules = [(rule[1] or rule[2], rule[3].split()) for rule in found]
        if is_root:  # git takes macros from no other file
            self._macros = {
                name.removeprefix(_MACRO): words for name, words in rules if name.startswith(_MACRO)
            }
        for pattern, words in (rule for rule in rules if not rule[0].startswith(_MACRO)):
            assigned = dict(self._assignments(words, set()))
            if is_quick_to_match(pattern):
                yield pattern, assigned
            elif _may_encrypt(assigned):
                yield "*", {"filter": assigned["filter"]}

    def _assignments(self, words: Sequence[str], expanded: set[str]) -> Iterator[tuple[str, str]]:
        """Yields each attribute with its value, which is "false" for one that is unset."""
        for word in words:
            if word in self._macros and word not in expanded and len(expanded) < _MAX_MACROS:
                expanded.add(word)
                yield from self._assignments(self._macros[word], expanded)
            name, _, value = word.lstrip("-!").partition("=")
            yield name, "false" if word[0] in "-!" else value or "true"


def _may_encrypt(values: dict[str, str]) -> bool:
    return values.get("filter", "false") not in ("false", *PLAIN_FILTERS)


def _covers(pattern: str, path: str) -> bool:
    """Matches as `.gitignore` does, except that a folder's name does not cover its files."""
    if not fnmatchcase(name_of(path), name_of(pattern).replace("[^", "[!")):
        return False
    if "/" in pattern and "**" not in pattern and pattern.lstrip("/").count("/") != path.count("/"):
        return False
    return _spec(pattern).match_file(path)


@lru_cache(maxsize=4096)
def _spec(pattern: str) -> GitIgnoreSpec:
    return spec_of([pattern])
