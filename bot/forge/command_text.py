"""Finds the `/multimind` line in a comment. `lifecycle/commands.py` says what its words mean."""

import re
from dataclasses import dataclass

from markdown_it import MarkdownIt

MARKER = "<!-- multimind"  # each comment of the bot starts with it
MAX_CHARS = 4000
# `/multimind/NAME` addresses one job. `/multimind/gate` is only the status, at the start of a sentence.
_COMMAND = re.compile(
    r" {0,3}/multimind(?:/(?!gate(?![\w-]))([\w-]{1,40}))?(?![\w/-])[.,:!]?\s*(\S*)(.*)", re.IGNORECASE
)
_HIDDEN = re.compile(r"<!--.*?(?:-->|\Z)|<(pre|code|blockquote)\b.*?(?:</\1>|\Z)", re.DOTALL | re.IGNORECASE)


@dataclass(frozen=True)
class CommandText:
    verb: str  # the first word, in lower case; empty for a bare `/multimind`
    words: str = ""  # all that follows it, later lines included
    job: str = ""  # the name that it is addressed to
    whole: str = ""  # the verb and the words, as they were written


def find_command(body: str) -> CommandText | None:
    """Takes the first line that starts with the command, outside quotations and code."""
    if body.lstrip().startswith(MARKER):
        return None
    text = re.sub(r"\r\n?", "\n", body.lstrip("\ufeff")).replace("\u00a0", " ")
    shown = _HIDDEN.sub(lambda hidden: re.sub("[^\n]", "_", hidden[0]), text)
    blocks = MarkdownIt("commonmark", {"html": False}).disable("inline").parse(shown)
    fenced = {n for block in blocks if block.type == "fence" and block.map for n in range(*block.map)}
    lines = text.split("\n")
    for n, line in enumerate(shown.split("\n")):
        if n not in fenced and _COMMAND.match(line) and (found := _COMMAND.match(lines[n])):
            words = "\n".join([found[3], *lines[n + 1 :]]).strip()[:MAX_CHARS]
            verb = "help" if found[2] == "?" else found[2].lower().rstrip(".,:!?") or found[2]
            return CommandText(verb, words, (found[1] or "").lower(), f"{found[2]} {words}".strip())
    return None
