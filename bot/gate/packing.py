"""Packs a record into one word, which can hide in a Markdown comment."""

import base64
import json
import zlib
from collections.abc import Callable
from typing import Any

from bot.record.base import Record

MAX_UNPACKED = 50_000_000
PACKED = r"[A-Za-z0-9+/=]+"
Scrub = Callable[[str], str]  # takes keys out, which nothing could do once the text is packed


def pack(record: Record, scrub: Scrub = str) -> str:
    text = scrub(record.model_dump_json(exclude_defaults=True))
    return base64.b64encode(zlib.compress(text.encode(), 9)).decode()


def unpack(packed: str) -> Any:
    """Reads what `pack` made, and raises ValueError for anything else."""
    try:
        return json.loads(zlib.decompressobj().decompress(base64.b64decode(packed), MAX_UNPACKED))
    except zlib.error as error:
        raise ValueError(error) from None
