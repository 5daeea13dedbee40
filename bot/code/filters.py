"""Changed files that git passes through a filter, and so stores otherwise than the work tree holds them.

No filter is ever run. A seat gets what git stores, and nothing of a file that it stores encrypted.
"""

import hashlib
import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from bot.code.attributes import RULES_FILE, Attributes
from bot.code.folder import read_in
from bot.code.git import PLAIN_FILTERS, Git, HiddenEditsTree
from bot.code.trees import MAX_FILE_BYTES
from bot.diff.compare import diff_blobs
from bot.diff.pointers import LFS_START
from bot.paths import name_of
from bot.record.subject import LINK, SUBMODULE, Change, Tree
from bot.text import decode

_ENCRYPTING = re.compile(
    r"crypt|sops|vault|secret|strongbox|gpg|pgp|seal|(?<![a-z])age(?![a-z])|agenix", re.I
)
_CIPHERTEXT = (
    *(b"\0GITCRYPT", b"Salted__", b"U2FsdGVkX1", b"age-encryption.org/", b"-----BEGIN AGE ENCRYPTED"),
    *(b"-----BEGIN PGP MESSAGE", b"$ANSIBLE_VAULT;", b"# STRONGBOX ENCRYPTED"),
)
_STAT = re.compile(r"mtime: (\d+):(\d+)\n.*size: (\d+)", re.DOTALL)


def as_git_stores(changes: Sequence[Change], git: Git, base: Tree) -> list[Change]:
    """Returns a work tree's changes as a commit would hold them, without those that it would not."""
    filters = git.attribute("filter", (change.path for change in changes))
    # A rule that the change drops has not yet laid its files open.
    old_paths = [change.old_path or change.path for change in changes]
    old_rules = Attributes(base, old_paths if RULES_FILE in map(name_of, old_paths) else ())
    hidden_edits = HiddenEditsTree(git)
    stored: list[Change | None] = []
    for change in without_encrypted(changes, git):
        name = filters.get(change.path, "")
        if change.unread == "encrypted":
            # With its filter off, git calls a file changed that was added in the second it was written.
            stored.append(change if _as_staged(change, git, base) else None)
        elif change.status == "removed" or change.mode in (LINK, SUBMODULE):
            stored.append(change)
        elif name and change.path in hidden_edits.paths():  # git has compared the staged version
            stored.append(_compared(change, base, hidden_edits.read([change.path]).get(change.path)))
        elif name == "lfs":
            stored.append(_compared(change, base, _pointer(git.folder, change.path)))
        elif (name and name not in PLAIN_FILTERS and git.has_filter(name)) or (
            not name and old_rules.may_be_encrypted(change.old_path or change.path)
        ):
            stored.append(_as_staged(change, git, base))
        else:
            stored.append(change)
    return [change for change in stored if change]


def without_encrypted(
    changes: Sequence[Change], git: Git, attributes: Sequence[str] = ("filter",)
) -> list[Change]:
    """Drops the text of each file that git stores encrypted. A `diff` driver may have decrypted one too."""
    paths = [path for change in changes for path in change.paths]
    hidden = {path for attribute in attributes for path in encrypted(paths, git, attribute)}
    return [
        replace(change, hunks=(), unread="encrypted") if hidden.intersection(change.paths) else change
        for change in changes
    ]


def encrypted(paths: Collection[str], git: Git, attribute: str = "filter") -> set[str]:
    """Finds the encrypted files, by their filter's name or by what it has stored for them before."""
    filters = git.attribute(attribute, paths)
    if attribute == "diff":  # most drivers only name a language
        converting = {name for name in set(filters.values()) if git.ask("config", f"diff.{name}.textconv")}
        filters = {path: name for path, name in filters.items() if name in converting}
    return {
        path
        for path, name in filters.items()
        if name not in PLAIN_FILTERS and (_ENCRYPTING.search(name) or _has_encrypted(git, path))
    }


def _has_encrypted(git: Git, path: str) -> bool:
    return (_blob(git, f":0:{path}") or _blob(git, f"HEAD:{path}") or b"").startswith(_CIPHERTEXT)


def _as_staged(change: Change, git: Git, base: Tree) -> Change | None:
    """An unknown filter may encrypt or redact, so only what it has already made of the file is read."""
    staged = _blob(git, f":0:{change.path}")
    if staged is None or not (staged == read_in(git.folder, change.path) or _is_as_added(git, change.path)):
        return replace(change, hunks=(), unread="unstaged")
    return _compared(change, base, staged)


def _is_as_added(git: Git, path: str) -> bool:
    """Tells by its time and size whether a file is as `git add` saw it. git would need the filter to tell."""
    noted = _STAT.search(decode(git.run("ls-files", "--debug", "--", f":(literal){path}")))
    if not (noted and (git.folder / path).exists()):
        return False
    facts = (git.folder / path).stat()
    return (int(noted[1]) * 10**9 + int(noted[2]), int(noted[3])) == (facts.st_mtime_ns, facts.st_size)


def _blob(git: Git, name: str) -> bytes | None:
    size = git.ask("cat-file", "-s", name)
    return git.run("cat-file", "blob", name) if size and int(size) <= MAX_FILE_BYTES else None


def _compared(change: Change, base: Tree, new: bytes | None) -> Change | None:
    old_path = change.old_path or change.path
    old = base.read([old_path]).get(old_path)
    if change.status == "modified" and new is not None and old == new:
        return None
    return diff_blobs(replace(change, blob=""), old, new)


def _pointer(root: Path, path: str) -> bytes | None:
    """Returns the pointer that Git LFS would store. A file that was never pulled is its own pointer."""
    try:
        with (root / path).open("rb") as file:
            start = file.read(1024)
            if not start or start.startswith(LFS_START.encode()):
                return start
            file.seek(0)
            digest = hashlib.file_digest(file, "sha256").hexdigest()
            return f"{LFS_START}\noid sha256:{digest}\nsize {file.tell()}\n".encode()
    except OSError:
        return None
