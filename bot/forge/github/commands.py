"""The `/multimind` command in a comment."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, cast

Verb = Literal[
    "debate",
    "review",
    "prd",
    "waive",
    "override",
    "challenge",
    "ask",
    "fix",
    "remember",
    "forget",
    "lessons",
    "help",
    "unknown",
]
MAX_CHARS = 4000
DEBATES = ("debate", "review", "prd")
DECISIONS = ("waive", "override", "challenge")
LESSONS = ("remember", "forget", "lessons")
FOR_ONE_JOB = (*DECISIONS, *LESSONS, "ask", "fix")
_ALIASES = {"why": "ask", "explain": "ask"}
_LESSON_ID = re.compile(r"[#`*]*(L\d{1,9})\b[`*]*", re.IGNORECASE)
# `/multimind/NAME` addresses one job. `/multimind/gate` is only the status, at the start of a sentence.
_COMMAND = re.compile(
    r" {0,3}/multimind(?:/(?!gate(?![\w-]))([\w-]{1,40}))?(?![\w/-])[.,:!]?\s*(\S*)(.*)", re.IGNORECASE
)
_FENCE = re.compile(r"\s*(?:[-*+] +|\d+[.)] +)?(`{3,}(?!.*`)|~{3,})")
_HIDDEN = re.compile(r"<!--.*?(?:-->|\Z)|<(pre|code|blockquote)\b.*?(?:</\1>|\Z)", re.DOTALL | re.IGNORECASE)
# Not the start of a path, such as f1/logo.bin.
_ID = re.compile(r"[#`*]*(F\d{1,9})\b(?![\w.-]*/|[\w-]*\.\w)[`*]*[\s:,.;—–-]*", re.IGNORECASE)


@dataclass(frozen=True)
class Command:
    verb: Verb
    id: str = ""  # of a point; for forget, of a lesson
    words: str = ""  # the reason, the argument or the focus
    job: str = ""  # the name that it is addressed to


def parse_command(body: str) -> Command | None:
    """The first line that starts with the command, outside quotations and code; later lines continue it."""
    if body.lstrip().startswith("<!-- multimind"):
        return None
    text = re.sub(r"\r\n?", "\n", body.lstrip("\ufeff")).replace("\u00a0", " ")
    lines = text.split("\n")
    shown = _HIDDEN.sub(lambda hidden: re.sub("[^\n]", "_", hidden[0]), text).split("\n")
    for n in _prose(shown):
        if _COMMAND.match(shown[n]) and (found := _COMMAND.match(lines[n])):
            words = "\n".join([found[3], *lines[n + 1 :]]).strip()[:MAX_CHARS]
            command = _command(found[2].lower().rstrip(".,:!?"), words)
            return replace(command, job=(found[1] or "").lower())
    return None


def _prose(lines: list[str]) -> Iterator[int]:
    fence = ""
    for n, line in enumerate(lines):
        if fence:
            closing = line.strip()
            fence = "" if closing.startswith(fence) and not closing.strip(fence[0]) else fence
        elif opening := _FENCE.match(line):
            fence = opening[1]
        else:
            yield n


def _command(verb: str, words: str) -> Command:
    if not verb:
        return Command("debate")
    if verb in _ALIASES and words and not _ID.match(words):
        words = f"{verb.title()} {words}"  # the verb is the question's first word
    verb = _ALIASES.get(verb, verb)
    if verb in ("waive", "challenge", "ask", "fix", "remember") and (found := _ID.match(words)):
        return Command(cast("Verb", verb), found[1].upper(), words[found.end() :])
    if verb == "forget" and (found := _LESSON_ID.match(words)):
        return Command("forget", found[1].upper(), words[found.end() :])
    if verb in ("review", "prd", "help", *FOR_ONE_JOB):
        return Command(cast("Verb", verb), words=words)
    return Command("unknown", words=verb)
