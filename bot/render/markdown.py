"""Foreign words in GitHub-flavoured Markdown. They are escaped, never stripped, and stay text."""

import re
from collections.abc import Iterable, Sequence

from bot.render.plain import one_line, visible

_SPAN = re.compile(r"(?<!`)(`{1,3})([^`]+)\1(?!`)")
# What GitHub would turn into a link, a ping, a cross-reference or another bot's command.
_LIVE = re.compile(
    r"@|#\d|://|www\.|gh-\d|mailto:|xmpp:|^\W*/\w|\b(?=[a-f]*\d)[0-9a-f]{7,40}\b", re.IGNORECASE
)
_WORD = re.compile(r"([(\"']*)(.*?)([.,;:!?)\"']{0,3})")
_SPECIAL = re.compile(r"[\\`*\[\]<>~&$]|(?<![^\W_])_|_(?![^\W_])|:(?=[\w+-]+:)")
_BLOCK_START = re.compile(r"^(\d*)((?<=\d)[.)]|(?<!\d)[-+=#|:])")


def text(words: str) -> str:
    """One line that may stand anywhere. The writer's own code spans stay code."""
    pieces: list[tuple[bool, str]] = []
    for n, piece in enumerate(_SPAN.split(one_line(words))):
        if n % 3 == 2:
            pieces.append((True, piece))
        elif n % 3 == 0:
            for word in re.split("( )", piece):
                found = _WORD.fullmatch(word) if _LIVE.search(word) else None
                if found and not _LIVE.search(found[2]):
                    pieces.append((True, word))
                else:
                    pieces += (
                        zip((False, True, False), found.groups(), strict=True) if found else [(False, word)]
                    )
    merged: list[tuple[bool, str]] = []
    for is_code, piece in pieces:
        if merged and merged[-1][0] == is_code:  # two spans that touch would open a third
            merged[-1] = (is_code, merged[-1][1] + piece)
        elif piece:
            merged.append((is_code, piece))
    line = "".join(code(piece) if is_code else _SPECIAL.sub(r"\\\g<0>", piece) for is_code, piece in merged)
    return _BLOCK_START.sub(r"\1\\\2", line)


def code(words: str) -> str:
    words = one_line(words)
    ticks = "`" * (_longest_run(words) + 1)
    pad = " " if "`" in words else ""
    return f"{ticks}{pad}{words}{pad}{ticks}" if words else " "


def block(words: str, language: str = "") -> str:
    words = visible(words)
    ticks = "`" * max(_longest_run(words) + 1, 3)
    return f"{ticks}{language}\n{words}\n{ticks}"


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The cells are Markdown already."""
    lines = ["| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in (head, *rows)]
    return "\n".join([lines[0], "|" + "---|" * len(head), *lines[1:]]) if len(lines) > 1 else ""


def bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def fold(summary: str, body: str) -> str:
    """The summary is HTML, so it takes our own words only."""
    return f"<details><summary>{summary}</summary>\n\n{body}\n\n</details>" if body else ""


def titled(title: str, body: str) -> str:
    return f"{title}\n\n{body}" if body else ""


def labelled(label: str, body: str) -> str:
    return f"**{label}** {body}" if body else ""


def paragraphs(*blocks: str) -> str:
    return "\n\n".join(block for block in blocks if block)


def _longest_run(words: str) -> int:
    return max(map(len, re.findall("`+", words)), default=0)
