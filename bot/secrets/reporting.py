"""Decides which of the secrets in a changed file are reported, and which of those block."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.paths import extension, matches, name_of, words_of
from bot.record.subject import Change, Line, Place, Secret
from bot.secrets import blobs, detect
from bot.secrets.rules import ADDRESS_PASSWORD, ASSIGNED_KEY, GOOGLE_KEY, PRIVATE_KEY, Found, pattern, words
from bot.settings import Settings


class Sighting(NamedTuple):
    line: Line  # as it may be quoted
    value: str
    found: Found


def added_secrets(path: str, sightings: Sequence[Sighting], text: str, settings: Settings) -> list[Secret]:
    """`text` is what the offsets of the added lines' sightings count in."""
    allowed = settings.allow_secrets
    if not sightings or matches(allowed.paths, path):
        return []
    there_before = {value for line, value, _ in sightings if line.kind != "+"}
    fixture, expected = is_fixture(path), _expected_in(path, text)
    added: list[Secret] = []
    last_kind, last_number = "", 0
    for line, value, each in sightings:
        if line.kind != "+" or value in there_before or value in allowed.values:
            continue
        certainty = "doubtful" if fixture or each.kind in expected else each.certainty
        if certainty == "sure" and _may_be_an_example(path, each.kind):
            certainty = "likely"
        blocks = certainty == "sure"
        for_the_seats = certainty == "likely" and not _is_search_key(text, each)
        same_key = each.kind == last_kind == PRIVATE_KEY and line.number <= last_number + 1
        if not (same_key or line.number == last_number):
            place = Place(path=path, line=line.number, end_line=line.number, text=line.text)
            added.append(Secret(kind=settings.say(each.kind), place=place, blocks=blocks))
        elif blocks and not added[-1].blocks:
            added[-1] = added[-1].but(kind=settings.say(each.kind), blocks=True)
        fingerprint = hashlib.sha256(ascii((added[-1].fingerprint, value)).encode()).hexdigest()[:12]
        added[-1] = added[-1].but(fingerprint=fingerprint, guessed=added[-1].guessed or for_the_seats)
        last_kind, last_number = each.kind, line.number
    return [secret for secret in added if allowance(secret) not in allowed.values]


def blocking_secrets(change: Change, settings: Settings) -> list[Secret]:
    """Finds the secrets that block without a vote. It masks nothing, so their places hold no text."""
    lines = change.lines
    text = blobs.without_media("\n".join(line.text for line in lines))
    sightings = [
        Sighting(lines[row]._replace(text=""), text[each.start : each.end], each)
        for row, each in detect.by_row(text, detect.find_sure(text))
    ]
    return _blocking(added_secrets(change.path, sightings, text, settings))


def key_store_secrets(path: str, key: bytes, settings: Settings) -> list[Secret]:
    if name_of(path).lower() in words("public_key_stores"):
        return []
    sighting = Sighting(Line("+", 1, ""), hashlib.sha256(key).hexdigest(), Found(0, 0, PRIVATE_KEY, "sure"))
    return _blocking(added_secrets(path, [sighting], "", settings))


def allowance(secret: Secret) -> str:
    """Returns what names a secret under `allow_secrets.values`, without repeating it."""
    return f"hash:{secret.fingerprint}"


def _blocking(secrets: Iterable[Secret]) -> list[Secret]:
    return [secret for secret in secrets if secret.blocks]


def is_fixture(path: str) -> bool:
    named = not words("fixtures").isdisjoint(words_of(path.removesuffix("spec.md")))
    return named or bool(pattern("fixture_paths", any_case=True).search(path))


def _expected_in(path: str, text: str) -> tuple[str, ...]:
    """Lists the kinds of secret that such a file commonly holds without a leak."""
    if pattern("key_fixture_paths", any_case=True).search(path):
        return (PRIVATE_KEY, ASSIGNED_KEY, ADDRESS_PASSWORD)
    if any(word in path.lower() for word in words("firebase")) or "firebase" in text:
        return (GOOGLE_KEY,)
    return (ASSIGNED_KEY, ADDRESS_PASSWORD) if extension(path) in words("manuals") else ()


def _may_be_an_example(path: str, kind: str) -> bool:
    """Manuals print whole private keys. A documentation site's pages show tokens of every format."""
    return extension(path) == ".mdx" or (kind == PRIVATE_KEY and extension(path) in words("manuals"))


def _is_search_key(text: str, found: Found) -> bool:
    name = text[max(found.start - 20, 0) : found.start].lower()
    around = text[max(found.start - 300, 0) : found.end + 300].lower()
    return bool(re.search(r"\bapikey\W+$", name)) and any(word in around for word in words("site_search"))
