"""Fits what the seats know beside the change to its files and to a budget."""

from collections.abc import Sequence

from bot.paths import matches, words_of
from bot.record.subject import Passage
from bot.secrets.detect import mask
from bot.settings import Settings
from bot.text import CHARS_PER_TOKEN, tokens

_CUT = "\n[the rest is left out]"


def topics(changed: Sequence[str]) -> set[str]:
    """Lists the words in the changed paths, by which a section is known to be about this change."""
    return {word for path in changed for word in words_of(path) if len(word) > 3}


def within(passages: Sequence[Passage], max_tokens: int) -> tuple[Passage, ...]:
    """Short passages stay whole, and long ones share what is left."""
    kept = {}
    by_size = sorted(range(len(passages)), key=lambda index: len(passages[index].text))
    for done, index in enumerate(by_size):
        heading, text = passages[index].heading, passages[index].text
        share = max_tokens // (len(passages) - done) - tokens(heading)
        if tokens(text) > share:
            size = max(share * CHARS_PER_TOKEN - len(_CUT), 0)
            start = text[:size].encode(errors="replace")[:size].decode(errors="ignore")
            whole_lines = start.rpartition("\n")[0]
            text = start and (whole_lines if len(whole_lines) > len(start) // 2 else start) + _CUT
        if text:
            kept[index] = Passage(heading, text)
            max_tokens -= tokens(heading) + tokens(text)
    return tuple(kept[index] for index in sorted(kept))


def instructions(changed: Sequence[str], settings: Settings) -> dict[str, tuple[str, ...]]:
    rules = [(rule.paths, mask(rule.text)) for rule in settings.instructions]
    texts = {path: tuple(text for globs, text in rules if matches(globs, path)) for path in changed}
    return {path: found for path, found in texts.items() if found}
