"""The files that no look-up may show or name."""

import re

from bot.code.ignore_rules import IgnoreRules
from bot.paths import extension, is_code, is_env_file, is_report, matches, name_of, words_of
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


def is_kept_private(path: str, rules: IgnoreRules) -> bool:
    """Tells whether `.gitignore` hides a tracked file. Source that a rule such as `lib/` catches is shown."""
    if not rules.ignores(path):
        return False
    folder = path.removesuffix(name_of(path))
    by_its_name = not (folder and rules.ignores(folder + "_")) or rules.ignores(name_of(path))
    is_plain_source = is_code(path) and _PRIVATE_WORDS.isdisjoint(words_of(path))
    return by_its_name or not is_plain_source or rules.may_ignore(path)
