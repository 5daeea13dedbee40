"""Searches the files that no seat reads. Only a secret that blocks counts, as nobody can judge a guess."""

import hashlib
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from bot.code.trees import read_present
from bot.diff.compare import is_binary
from bot.diff.hunks import file_lines
from bot.paths import extension, is_report, listed, name_of
from bot.record.subject import Change, Hunk, Line, Secret, Subject, Tree
from bot.secrets.key_stores import private_key_in
from bot.secrets.reporting import allowance, blocking_secrets, key_store_secrets
from bot.settings import Settings

_DATED = re.compile(r"\d{4}-\d\d-\d\d-")


@dataclass(frozen=True)
class SearchedAside:
    secrets: Mapping[str, Sequence[Secret]]  # for each file that was searched, with or without result

    @property
    def clean(self) -> frozenset[str]:
        return frozenset(path for path, found in self.secrets.items() if not found)

    @property
    def digests(self) -> dict[str, str]:
        """Only a file with a secret has one, so that an update of a lock file starts no debate."""
        keys = {path: [one.fingerprint for one in found] for path, found in self.secrets.items() if found}
        return {key[0]: hashlib.sha256(ascii(key).encode()).hexdigest()[:20] for key in keys.items()}

    def file(self, change: Change) -> Change:
        """Returns the file with only the lines that hold its secrets."""
        places = (secret.place for secret in self.secrets[change.path])
        hunks = tuple(Hunk((Line("+", place.line, place.text),)) for place in places)
        return replace(change, hunks=hunks, unread=None)

    def added_to(self, review: Subject) -> Subject:
        secrets = (secret for found in self.secrets.values() for secret in found)
        return replace(
            review, secrets=(*review.secrets, *secrets), searched=review.searched.union(self.secrets)
        )


def search_aside(
    changes: Iterable[Change], settings: Settings, base: Tree | None, head: Tree | None
) -> SearchedAside:
    # A seat may make up a token, and our own report of that must not block.
    changes = [c for c in changes if not (is_report(c.path, settings) and _DATED.match(name_of(c.path)))]
    found = {change.path: blocking_secrets(change, settings) for change in changes if not change.unread}
    without_hunks = {change.path: change for change in changes if change.unread and _is_worth_reading(change)}
    at_head = read_present(head, without_hunks)
    found |= {path: _added(path, b"", data, settings) for path, data in at_head.items()}
    # The old side is fetched only where the new one holds a secret. A diff file has one tree for both.
    edited = (without_hunks[path] for path in at_head if found[path] and base is not head)
    old_paths = {change.path: change.old_path or change.path for change in edited if change.status != "added"}
    at_base = read_present(base, old_paths.values())
    found |= {
        path: _added(path, at_base.get(old, b""), at_head[path], settings) for path, old in old_paths.items()
    }
    return SearchedAside({path: list(map(_without_its_line, secrets)) for path, secrets in found.items()})


def _is_worth_reading(change: Change) -> bool:
    ending = extension(change.path)
    is_opaque = ending in listed("binary") and ending not in listed("searched_binary")
    return change.status != "removed" and change.unread in ("binary", "unavailable") and not is_opaque


def _added(path: str, old: bytes, new: bytes, settings: Settings) -> list[Secret]:
    if key := private_key_in(new):
        return [] if key == private_key_in(old) else key_store_secrets(path, key, settings)
    lines = [
        Line(kind, number, text)
        for kind, data in (("-", old), ("+", new))
        for number, text in enumerate(_lines(data), 1)
    ]
    return blocking_secrets(Change(path, "modified", (Hunk(tuple(lines)),)), settings)


def _lines(data: bytes) -> list[str]:
    """A database or an uncompressed archive holds its strings as they are."""
    return data.decode("ascii", errors="replace").split("\n") if is_binary(data) else file_lines(data)


def _without_its_line(secret: Secret) -> Secret:
    """A minified line can be megabytes long, and nothing of an ignored file may be quoted."""
    return secret.but(place=secret.place.but(text=f"[masked {allowance(secret)}]"))
