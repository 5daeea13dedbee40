"""Finds credentials in text and masks them. Masking never adds or removes a line."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import TypeVar
from urllib.parse import unquote

from bot.secrets import blobs, guesses
from bot.secrets.rules import ADDRESS_PASSWORD, PRIVATE_KEY, Found, Span, pattern, token_formats
from bot.secrets.values import is_mixed, is_placeholder, is_random

MASK = "[masked]"
ANY_MASK = "[masked"  # starts a secret's mask, and that of base64
S = TypeVar("S", Span, Found)
_ADDRESS = re.compile(
    r"""://(?=(?P<user>[^\s:/'"]{0,100}+):"""
    r"""(?P<password>[^\s@'"]{1,200}+(?:@[^\s/@'",?&\\<]{1,100}+){0,3})@(?P<host>[\w.-]{1,200}))"""
)
_HOST = re.compile(r"[a-z][\w-]*|[\w.-]+\.[a-z]{2,}\.?|\d+(?:\.\d+){3}", re.IGNORECASE)
_PORT_OR_PATH = re.compile(r"\d{0,5}[/?#]|.*/$")
_KEY_MARK = re.compile(r"-----(BEGIN|END) [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----")
_KEY_BODY = re.compile(r"(?<!\\)[A-Za-z0-9+/]{4,}={0,2}")
_KEY_CHARS = 14_000  # an RSA key of 16,384 bits


def mask(text: str) -> str:
    text = blobs.without_media(text)
    return without(text, (each[:2] for each in find(text)))


def holds_mask(text: str) -> bool:
    """Tells whether masking changed this text, or would. Such text must not be suggested as code."""
    return ANY_MASK in mask(text)


def without(text: str, spans: Iterable[Span]) -> str:
    return blobs.without_the_rest(covered(text, spans))


def covered(text: str, spans: Iterable[Span]) -> str:
    """Spans that overlap get one mask."""
    pieces, at = [], 0
    for start, end in sorted(spans):
        if start >= at:
            pieces += [text[at:start], MASK]
        at = max(at, end)
    return "".join([*pieces, text[at:]])


def by_row(text: str, spans: Iterable[S]) -> Iterator[tuple[int, S]]:
    """Pairs each span with the index of its line. The spans must come in order."""
    row = at = 0
    for span in spans:
        row, at = row + text.count("\n", at, span[0]), span[0]
        yield row, span


def find_sure(text: str) -> list[Found]:
    """Finds only the secrets that leave little doubt, which is several times faster than `find`."""
    found = (*_private_keys(text, key_file=False), *_tokens(text), *_addresses(text))
    return sorted(each for each in found if each.certainty == "sure")


def find(text: str, *, key_file: bool = False) -> list[Found]:
    """Finds secrets in order, without overlaps. In a `key_file` a key's body counts without its markers."""
    known = [*_private_keys(text, key_file), *_tokens(text)]
    # lower() may change the length of other scripts, and with it every offset.
    lower = text.encode("ascii", errors="replace").decode().lower()
    guessed = [*_addresses(text), *guesses.assignments(text, lower)]
    merged: list[Found] = []
    kinds = (known, guessed, guesses.near_a_name(text, lower))
    ranked = [(each.start, rank, each) for rank, some in enumerate(kinds) for each in some]
    for _, _, each in sorted(ranked):
        if merged and each.start < merged[-1].end:
            last = merged[-1]
            surer = each.certainty == "sure" and last.certainty != "sure"
            leader = each if surer and each.start > last.start else last
            merged[-1] = leader._replace(start=last.start, end=max(last.end, each.end))
        else:
            merged.append(each)
    return merged


def _tokens(text: str) -> Iterator[Found]:
    for kind, form, certainty in token_formats():
        for match in form.finditer(text):
            value = match[form.groups]
            before = text[max(match.start() - 20, 0) : match.start()]
            inside_word = before[-1:].isalnum() and not re.search(r"\\[nrt]$|%\w\w$", before)
            in_a_hash = pattern("inside_a_hash").search(text, max(match.start() - 100, 0), match.start())
            if not (inside_word or in_a_hash) and not is_placeholder(value) and is_mixed(value[4:]):
                is_public = pattern("before_a_public_id").search(before)
                yield Found(*match.span(form.groups), kind, "doubtful" if is_public else certainty)


def _private_keys(text: str, key_file: bool) -> Iterator[Found]:
    """Masks only what looks like a key's body, so that two markers cannot hide the code between them."""
    marks = list(_KEY_MARK.finditer(text))
    spans = [(0, len(text))] if key_file and not marks and "-----" not in text else []
    for before, after in pairwise([None, *marks, None]):
        start, end = before.end() if before else 0, after.start() if after else len(text)
        if before and before[1] == "BEGIN":
            spans.append((start, min(end, start + _KEY_CHARS)))
        elif after and after[1] == "END":
            spans.append((max(start, end - _KEY_CHARS), end))
    for start, end in spans:
        body_end = None
        for run in _KEY_BODY.finditer(text, start, end):
            is_last = body_end is not None and run.start() - body_end < 80 and _ends_key(text, run.end())
            if is_last or (len(run[0]) >= 40 and is_mixed(run[0]) and not run[0].islower()):
                near_mark = min(run.start() - start, end - run.end()) < 200
                sure = marks and near_mark and len(run[0]) >= 40
                yield Found(*run.span(), PRIVATE_KEY, "sure" if sure else "doubtful")
                body_end = run.end()


def _ends_key(text: str, at: int) -> bool:
    return re.match(r"""(?:\\[nr]|[\s"'+,]){0,80}-----END""", text[at : at + 200]) is not None


def _addresses(text: str) -> Iterator[Found]:
    for match in _ADDRESS.finditer(text):
        password, host = unquote(match["password"]), match["host"]
        remote = "." in host and not re.search(
            r"example|localhost|\b(?:foo|bar)\b|^127\.|^0\.|\.(?:test|local|invalid)$", host
        )
        is_odd = "/" in match["password"] or "@" in match["user"]
        if len(match["password"]) < 4 or is_placeholder(password) or (is_odd and _is_a_path(match)):
            continue
        if (remote or is_random(password)) and password != "pass":
            sure = remote and is_random(password, 10) and (not is_odd or _has_every_kind(password))
            yield Found(*match.span("password"), ADDRESS_PASSWORD, "sure" if sure else "doubtful")


def _is_a_path(address: re.Match[str]) -> bool:
    """A host and a path can look like a login, as in `host:8080/@scope` or `host:team/app@v1.2`."""
    user, password = address["user"], address["password"]
    if not _HOST.fullmatch(address["host"]):
        return True
    may_be_a_host = "." in user or user == "localhost"
    looks_generated = _has_every_kind(password) and is_random(password, 10) and "." not in password
    return bool(_PORT_OR_PATH.match(password)) and (may_be_a_host or not looks_generated)


def _has_every_kind(password: str) -> bool:
    return is_mixed(password) and password not in (password.lower(), password.upper())
