"""Loads the seats and models of `data/panels.yml`, and tells when two names mean one model."""

import re
from datetime import date
from functools import cache

from bot import data
from bot.providers.attempt import OUTPUT_CAP
from bot.record.base import Mode, Record
from bot.record.panel import LongPrice, Price

TIMEOUT_SECONDS = 240
# Amazon's names, which gateways pass on: a region and a maker in front, and a revision behind.
_BEDROCK = re.compile(
    r"(?:[a-z-]+\.)?(?:anthropic|openai|google|deepseek|zai|moonshotai)\.(.+?)(?:-v1|-v?\d+:\d+)?"
)


class Listing(Record):
    """Holds a model's name and end date on one route."""

    name: str
    ends: date | None = None
    due: date | None = None


class Model(Record):
    maker: str = ""
    routes: dict[str, Listing]
    aliases: tuple[str, ...] = ()
    window: int = 128_000
    price: Price | None = None
    long_price: LongPrice | None = None
    reasoning: str = "default"
    output_cap: int = OUTPUT_CAP
    timeout: float = TIMEOUT_SECONDS
    successor: str | None = None

    @property
    def bills_cache_writes(self) -> bool:
        """Tells whether the model must be told which prefixes to cache. The others cache for free."""
        return self.maker == "anthropic" or bool(self.price and self.price.cache_write)

    @property
    def names(self) -> tuple[str, ...]:
        return (*(listing.name for listing in self.routes.values()), *self.aliases)


class Persona(Record):
    emoji: str
    persona: str
    weight: dict[Mode, float]
    focus: dict[Mode, str] = {}  # noqa: RUF012
    models: dict[str, str] = {}  # noqa: RUF012


class Local(Record):
    seats: tuple[str, ...]
    default: str
    contexts: dict[str, int]


class Catalogue(Record):
    seats: dict[str, Persona]
    custom_seat: Persona
    models: dict[str, Model]
    local: Local

    def find(self, name: str) -> Model | None:
        folded = name.lower()
        return next((m for known, m in self.models.items() if folded in (known, *m.names)), None)


@cache
def catalogue() -> Catalogue:
    return Catalogue.model_validate(data.load("panels.yml"))


def same_model(sent: str, answered: str) -> bool:
    """Tells whether two names mean one model.

    Services add a maker, a region, a date or capitals, and reorder the words. Nothing else may differ.
    """
    words, numbers, day = _parts(sent.partition(":")[0])
    other_words, other_numbers, other_day = _parts(answered)
    return sent == answered or (
        (words, numbers) == (other_words, other_numbers) and (day == other_day or not (day and other_day))
    )


def _parts(name: str) -> tuple[list[str], list[str], str]:
    name = name.strip().lower().rpartition("/")[2]
    if on_bedrock := _BEDROCK.fullmatch(name):
        name = on_bedrock[1]
    dated = re.search(r"[-@](\d{4}-\d\d-\d\d|\d{8}|\d{4})$", name)
    parts = re.split(r"[-.]", name[: dated.start()] if dated else name)
    day = dated[1].replace("-", "")[-4:] if dated else ""
    return sorted(p for p in parts if not p.isdigit()), [p for p in parts if p.isdigit()], day
