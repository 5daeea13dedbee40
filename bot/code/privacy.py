"""The files that no look-up may show or name."""

import re
from collections.abc import Callable, Iterator, Sequence

from pathspec import GitIgnoreSpec

from bot.code.folder import is_ignored
from bot.code.git import PLAIN_FILTERS
from bot.paths import (
    attribute_covers,
    extension,
    folders_above,
    is_code,
    is_env_file,
    is_report,
    matches,
    name_of,
    spec_of,
    words_of,
)
from bot.settings import Settings

_OWN_FOLDERS = ("docs/debates/", ".multimind/")  # a seat must not crib from an earlier debate
_KEY_ENDINGS = frozenset({".pem", ".key", ".p8", ".asc", ".ppk", ".gpg", ".age", ".tfstate"})
_KEY_NAMES = re.compile(
    r"id_(?:rsa|dsa|ecdsa|ed25519)(?:[_-][\w-]*)?|[._]netrc|\.(?:pgpass|pypirc|htpasswd|git-credentials)"
)
_KEY_START = re.compile(
    rb"\s*(?:-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY|PuTTY-User-Key-File|AGE-SECRET-KEY-|\$ANSIBLE_VAULT;)"
)
_PRIVATE_WORDS = frozenset({"private", "secret", "secrets", "credentials", "keys", "local", "config"})
_MAX_STARS = 4
_ATTRIBUTE_RULE = re.compile(r'\s*(?:"([^"]+)"|([^\s#!]\S*))\s+(.*)')

# A file's text: empty if there is no such file, None if there is one that cannot be read.
RuleReader = Callable[[str], str | None]


def is_private_name(path: str, settings: Settings) -> bool:
    folders = path.lower().split("/")[:-1]
    return (
        is_env_file(path)
        or any(folder.startswith(".env") or folder == ".git" for folder in folders)
        or path.startswith(_OWN_FOLDERS)
        or is_report(path, settings)
        or extension(path) in _KEY_ENDINGS
        or _KEY_NAMES.fullmatch(name_of(path).lower()) is not None
        or matches(settings.ignore, path)
    )


def is_key(data: bytes) -> bool:
    return _KEY_START.match(data[:200]) is not None


def _is_tame(pattern: str) -> bool:
    """A pull request can write these patterns, and one with many stars takes years to match."""
    return len(re.findall(r"\*+", pattern)) <= _MAX_STARS


class GitRules:
    """What one tree's `.gitignore` and `.gitattributes` files say. Each is read on first need."""

    def __init__(self, read: RuleReader) -> None:
        self._read = read
        self._ignored: dict[str, GitIgnoreSpec | None] = {}
        self._filters: dict[str, Sequence[tuple[str, bool]]] = {}
        self._macros: set[str] = set()

    def ignores(self, path: str) -> bool:
        specs = {folder: spec for folder in folders_above(path) if (spec := self._ignore_spec(folder))}
        return is_ignored(path, specs)

    def keeps_private(self, path: str) -> bool:
        """For a tracked file. A rule such as `lib/` often catches source by accident, and that is read."""
        if not self.ignores(path):
            return False
        folder = path.removesuffix(name_of(path))
        by_its_name = not (folder and self.ignores(folder + "_")) or self.ignores(name_of(path))
        return by_its_name or not is_code(path) or not _PRIVATE_WORDS.isdisjoint(words_of(path))

    def encrypts(self, path: str) -> bool:
        """As in git, a deeper file beats a shallower one and a later line an earlier one."""
        encrypted = False
        for folder in folders_above(path):
            for pattern, encrypts in self._filter_rules(folder):
                if attribute_covers(pattern, path.removeprefix(folder)):
                    encrypted = encrypts
        return encrypted

    def _ignore_spec(self, folder: str) -> GitIgnoreSpec | None:
        if folder not in self._ignored:
            text = self._read(folder + ".gitignore")
            self._ignored[folder] = spec_of(filter(_is_tame, text.splitlines())) if text else None
        return self._ignored[folder]

    def _filter_rules(self, folder: str) -> Sequence[tuple[str, bool]]:
        if folder not in self._filters:
            text = self._read(folder + ".gitattributes")
            # Rules that cannot be read might encrypt anything.
            self._filters[folder] = [("*", True)] if text is None else list(self._parse(text))
        return self._filters[folder]

    def _parse(self, text: str) -> Iterator[tuple[str, bool]]:
        found = filter(None, map(_ATTRIBUTE_RULE.match, text.splitlines()))
        rules = [(rule[1] or rule[2], rule[3].split()) for rule in found]
        for pattern, attributes in rules:
            if pattern.startswith("[attr]") and any(map(self._encrypting, attributes)):
                self._macros.add(pattern.removeprefix("[attr]"))
        for pattern, attributes in rules:
            if pattern.startswith("[attr]"):
                continue
            for attribute in attributes:
                if self._encrypting(attribute):
                    yield pattern if _is_tame(pattern) else "*", True
                elif _is_tame(pattern) and attribute.lstrip("-!").partition("=")[0] == "filter":
                    yield pattern, False

    def _encrypting(self, attribute: str) -> bool:
        name, _, value = attribute.partition("=")
        return name in self._macros or (name == "filter" and value not in PLAIN_FILTERS)
