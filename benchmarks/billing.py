"""Prices the requests that the stand-in received, as the services would bill them at list prices."""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from os.path import commonprefix

from benchmarks import require
from bot.debate.forecast import ASKING_TOKENS
from bot.providers.catalogue import catalogue
from bot.record.panel import price_at
from bot.replies import Arguments, Ballot, Critique, OptionArguments, Ranking, Synthesis
from tests.servers.models import Request

ROUNDS = {Critique: 1, Ballot: 2, Arguments: 3, OptionArguments: 3, Ranking: 4, Synthesis: 5}
CHARS_PER_TOKEN = 4  # as the stand-in counts them
MIN_CACHED_TOKENS = 1024
_SHAPES = {shape.name: shape for shape in ROUNDS}


def dollars_by_round(calls: Sequence[Request]) -> Counter[int]:
    """Prices one run. A cache lasts for the run, and serves only the same model and schema."""
    dollars: Counter[int] = Counter()
    caches: dict[tuple[str, str], list[str]] = defaultdict(list)
    for call in calls:
        model, shape = catalogue().find(call.model), _SHAPES[call.shape]
        require(model and model.price, f"{call.model} has no list price.")
        cache = caches[call.model, json.dumps(call.schema)]
        read, written = (_use_marks if model.bills_cache_writes else _use_any_prefix)(call, cache)
        asks = json.loads(call.response["choices"][0]["message"]["content"]).get("lookups")
        output = ASKING_TOKENS if asks else shape.typical_tokens
        price = price_at(call.input_tokens, model.price, model.long_price)
        dollars[ROUNDS[shape]] += price.of(call.input_tokens, output, read, written)
    return dollars


def _use_marks(call: Request, cache: list[str]) -> tuple[int, int]:
    """Returns the tokens read and written by a model that caches only up to a mark."""
    text, marked = "", []
    for message in call.body["messages"]:
        content = message["content"]
        for block in content if isinstance(content, list) else [{"text": content}]:
            text += block["text"]
            if "cache_control" in block and _cacheable(text):
                marked.append(text)
    last = marked[-1] if marked else ""
    read = max((_cacheable(prefix) for prefix in cache if last.startswith(prefix)), default=0)
    cache += marked
    return read, _cacheable(last) - read


def _use_any_prefix(call: Request, cache: list[str]) -> tuple[int, int]:
    """Returns the same for a model that caches every prompt by itself, and charges nothing for it."""
    shared = (commonprefix([call.prompt, earlier]) for earlier in cache)  # noqa: RUF071
    read = max(map(_cacheable, shared), default=0)
    cache.append(call.prompt)
    return read, 0


def _cacheable(prefix: str) -> int:
    size = len(prefix) // CHARS_PER_TOKEN
    return size if size >= MIN_CACHED_TOKENS else 0
