"""What a value looks like: generated, or written by a person."""

import re

from bot.secrets.rules import pattern


def is_generated(value: str) -> bool:
    """Tells whether a value looks generated. Unlike with `is_random`, a hash, path or long name does not."""
    head = value[:200]
    has_all = all(len(re.findall(kind, head)) >= 2 for kind in ("[a-z]", "[A-Z]", r"\d"))
    plain = re.search(r"[a-z]{7}|^sha\d+-", head) or head.count("/") + head.count("_") > len(head) // 12
    in_words = 2 * sum(map(len, re.findall(r"[A-Z][a-z]{3,}", head))) >= len(head)
    return has_all and not (plain or in_words) and is_random(head, 20) and not is_placeholder(head)


def is_placeholder(value: str) -> bool:
    value = value[:400]
    return bool(pattern("placeholders", any_case=True).search(value)) or len(set(value)) < min(
        len(value) // 2, 8
    )


def is_mixed(value: str) -> bool:
    """Tells whether a value is more than one plain word or number."""
    return not value.isdigit() and (
        bool(re.search(r"\d", value))
        or len(re.findall(r"[A-Z][A-Z][a-z]|[a-z][A-Z][A-Z]", value)) >= 2
        or (value.isalpha() and value.isupper() and len(value) == 16)
    )


def is_random(value: str, least: int = 16) -> bool:
    """Generated keys switch between letters, capitals and digits far more often than names do."""
    value = value[:200]
    if len(value) < least or not value.isascii():
        return False
    if re.fullmatch(r"[0-9a-fA-F-]+", value):
        return not value.isdigit() and len(set(value)) >= 8
    runs = re.findall(r"[A-Z]?[a-z]{3,}|[a-z]+|[A-Z]+|\d+", value)
    letters = sum(map(len, runs))
    separators = len(re.findall(r"[_.-]", value))
    return bool(runs) and letters / len(runs) < (3.6 if separators <= len(value) // 12 else 2.4)
