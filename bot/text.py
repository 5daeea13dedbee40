"""Turns bytes into text, and measures and shortens text."""

from contextlib import suppress

CHARS_PER_TOKEN = 3  # numbered code is denser than prose; erring high keeps calls inside a window
# With every encoding that chardet knows on offer, a short file is often taken for a rare one.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("cp1252", "cp1251", "gb18030", "big5hkscs", "cp932", "euc_jis_2004", "cp949"),
)
_SHORT_BYTES = 500  # in a longer file, the lines of plain ASCII would outvote a few comments


def encoding_of(data: bytes) -> str:
    """Names the encoding of a file. Binary data has none, and is called UTF-8."""
    if b"\0" not in data:  # a zero byte may be UTF-16
        with suppress(UnicodeDecodeError):
            data.decode()
            return "utf-8-sig"
        if len(data) > _SHORT_BYTES:
            data = b"\n".join(line for line in data.split(b"\n") if not line.isascii())
    import chardet  # its tables take 33 MiB, which a run on UTF-8 files is spared

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1, compat_names=False)
    return found["encoding"] or "utf-8"


def decode(data: bytes) -> str:
    """Reads a file as text, without its byte order mark. Line ends stay as they are."""
    return data.decode(encoding_of(data), errors="replace")


def is_wide(data: bytes) -> bool:
    """Tells whether this is UTF-16 or UTF-32, in which a zero byte is no sign of binary data."""
    return encoding_of(data).startswith(("utf-16", "utf-32"))


def tokens(text: str) -> int:
    """Estimates the number of tokens without a tokenizer. Other scripts count by their UTF-8 bytes."""
    size = len(text) if text.isascii() else len(text.encode("utf-8", errors="replace"))
    return -(-size // CHARS_PER_TOKEN)


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: max(limit - 1, 0)].rstrip() + "…"
