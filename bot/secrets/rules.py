"""The patterns and words of `data/secrets.yml`, and what a search with them finds."""

import re
from functools import cache
from typing import Literal, NamedTuple

from bot import data
from bot.i18n import phrase

PRIVATE_KEY = phrase("private key")
ASSIGNED_KEY = phrase("password or key")
ADDRESS_PASSWORD = phrase("password in an address")
ACCESS_TOKEN = phrase("access token")
GOOGLE_KEY = phrase("Google API key")

# Only a form that leaves little doubt blocks on code's word. What is likely is put to the seats.
Certainty = Literal["sure", "likely", "doubtful"]
Span = tuple[int, int]  # offsets in a text, within one line


class Found(NamedTuple):
    start: int
    end: int
    kind: str  # English, for `say`
    certainty: Certainty


@cache
def token_formats() -> list[tuple[str, re.Pattern[str], Certainty]]:
    rules = data.load("secrets.yml")
    formats: list[tuple[str, str, Certainty]] = [
        (kind, text, "sure") for kind, texts in rules["tokens"].items() for text in texts
    ]
    formats += [(ACCESS_TOKEN, text, "doubtful") for text in rules["bearers"]]
    return [(kind, re.compile(text, re.ASCII), certainty) for kind, text, certainty in formats]


@cache
def pattern(name: str, *, any_case: bool = False) -> re.Pattern[str]:
    """Joins all the entries under that name into one pattern."""
    texts = data.load("secrets.yml")[name]
    joined = texts if isinstance(texts, str) else "|".join(texts)
    return re.compile(joined, re.IGNORECASE if any_case else 0)


@cache
def words(name: str) -> frozenset[str]:
    return frozenset(data.load("secrets.yml")["words"][name].split())
