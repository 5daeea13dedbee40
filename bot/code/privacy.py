"""The files that no look-up may show or name."""

import re
from collections.abc import Callable

from pathspec import GitIgnoreSpec

from bot.code.folder import is_ignored
from bot.paths import (
    extension,
    folders_above,
    is_code,
    is_env_file,
    is_quick_to_match,
    is_report,
    matches,
    name_of,
    spec_of,
    words_of,
)
from bot.settings import Settings
from bot.text import decode

_OWN_FOLDERS = ("docs/debates/", ".multimind/")  # a seat must not crib from an earlier debate
_KEY_ENDINGS = frozenset({".pem", ".key", ".p8", ".asc", ".ppk", ".gpg", ".age", ".tfstate"})
_KEY_NAMES = re.compile(
    r"id_(?:rsa|dsa|ecdsa|ed25519)(?:[_-][\w-]*)?|[._]netrc|\.(?:pgpass|pypirc|htpasswd|git-credentials)"
)
_KEY_START = re.compile(
    rb"\s*(?:-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY|PuTTY-User-Key-File|AGE-SECRET-KEY-|\$ANSIBLE_VAULT;)"
)
_PRIVATE_WORDS = frozenset({"private", "secret", "secrets", "credentials", "keys", "local", "config"})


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


class IgnoreRules:
    """What one tree's `.gitignore` files say. Each is read on first need."""

    def __init__(self, read: Callable[[str], bytes | None]) -> None:
        self._read = read
        self._ignored: dict[str, GitIgnoreSpec | None] = {}

    def ignores(self, path: str) -> bool:
        specs = {folder: spec for folder in folders_above(path) if (spec := self._ignore_spec(folder))}
        return is_ignored(path, specs)

    def keeps_private(self, path: str) -> bool:
        """Tells whether a tracked file is hidden. Source that a rule such as `lib/` catches is not."""
        if not self.ignores(path):
            return False
        folder = path.removesuffix(name_of(path))
        by_its_name = not (folder and self.ignores(folder + "_")) or self.ignores(name_of(path))
        return by_its_name or not is_code(path) or not _PRIVATE_WORDS.isdisjoint(words_of(path))

    def _ignore_spec(self, folder: str) -> GitIgnoreSpec | None:
        if folder not in self._ignored:
            text = decode(self._read(folder + ".gitignore") or b"")
            self._ignored[folder] = spec_of(filter(is_quick_to_match, text.splitlines())) if text else None
        return self._ignored[folder]
