"""Fills the prompts in `data/prompts/`. Whatever a person or a seat wrote goes in fenced as data."""

import hashlib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from datetime import date
from string import Template

from bot import data
from bot.paths import TEXT_DOCUMENTS, extension
from bot.record.base import Mode
from bot.record.panel import Seat
from bot.record.point import Point
from bot.record.subject import Passage, Place, Subject
from bot.subject.excerpts import cited_parts
from bot.text import CHARS_PER_TOKEN, clip, tokens

MAX_CHARS = 1500  # characters of one text that a seat passes on to the others
MAX_GUESSES = 20


def prompt(name: str, mode: Mode = "review", /, **values: object) -> str:
    """Fills a prompt in. A debate on requirements takes its own, from `prd/`."""
    folder = "prompts/prd" if mode == "prd" else "prompts"
    return Template(data.read(f"{folder}/{name}.md")).substitute(values).strip()


def note(name: str, mode: Mode = "review", /, **values: object) -> str:
    own = data.load("prompts/prd/notes.yml") if mode == "prd" else {}
    return Template(own.get(name) or data.load("prompts/notes.yml")[name]).substitute(values)


def fence(label: str, text: str) -> str:
    """The tag comes from the text, so the text cannot hold it, and the same text caches the same."""
    if not text:
        return ""
    tag = text
    while tag in text:
        tag = "data-" + hashlib.sha256(tag.encode(errors="replace")).hexdigest()[:6]
    return f"{label}:\n<{tag}>\n{text}\n</{tag}>"


def joined(*blocks: str) -> str:
    return "\n\n".join(block for block in blocks if block)


def system(seat: Seat, subject: Subject, today: date, language: str, *, judges: bool = True) -> str:
    """A seat that only ranks what was judged is spared the standard for a finding."""
    return prompt(
        "system",
        subject.mode,
        persona=seat.persona,
        focus=seat.focus.get(subject.mode, ""),
        standard=prompt("standard", subject.mode) if judges else note("ranking_standard"),
        today=today.isoformat(),
        language=language,
    )


def passages(label: str, each: Iterable[Passage], max_tokens: int | None = None) -> str:
    text = joined(*(f"=== {passage.heading}\n{passage.text}" for passage in each))
    return fence(label, text if max_tokens is None else shortened(text, max_tokens))


def shortened(text: str, max_tokens: int) -> str:
    size = tokens(text)
    return text if size <= max_tokens else clip(text, len(text) * max_tokens // size)


def toolchain(subject: Subject) -> str:
    return fence("Toolchain", subject.toolchain)


def background(subject: Subject, paths: Iterable[str], window: int) -> str:
    """The team's rules and requirements. What is the same in every call comes first."""
    rules: dict[str, list[str]] = {}
    for path in dict.fromkeys(paths):
        for text in subject.instructions.get(path, ()):
            rules.setdefault(text, []).append(path)
    by_path = [Passage(clip(", ".join(where), 600), text) for text, where in rules.items()]
    return joined(
        toolchain(subject),
        passages("The team's rules", subject.knowledge, window // 6),
        passages(note("requirements", subject.mode), subject.requirements, window // 6),
        passages("The team's rules for these files", by_path, window // 12),
        note("lessons", subject.mode) if subject.lessons and by_path else "",
    )


def background_of(subject: Subject, points: Sequence[Point], window: int) -> str:
    """Returns the background for a later round: of the team's documents, only what the points cite."""
    cited = cited_parts(subject.knowledge, [point.rule for point in points if point.rule_found])
    return background(replace(subject, knowledge=cited), [point.path for point in points], window)


def guessed_secrets(subject: Subject, paths: Collection[str]) -> str:
    places = (secret.place for secret in subject.secrets if secret.guessed and secret.place.path in paths)
    rows = [f"{clip(place.path, 200)}:{place.line}" for place in places]
    return fence(note("guessed_secrets"), "\n".join(rows[:MAX_GUESSES]))


def headline(point: Point) -> str:
    return " ".join(f"{point.id} {clip(point.path, 200)}:{point.line} {clip(point.title, 160)}".split())


def quoted(place: Place, room: int) -> str:
    """Returns the lines in at most `room` characters. A document's paragraph is one line, and stays whole."""
    return clip(place.text, room if extension(place.path) in TEXT_DOCUMENTS else min(room, MAX_CHARS))


def cited(label: str, places: Iterable[Place], window: int) -> str:
    """Shows the real lines of each passage, under its place."""
    rows = []
    for place in places:
        side = " (removed)" if place.removed else " (said to be contradicted)" if place.contradicted else ""
        rows += [f"{clip(place.path, 200)}:{place.line}{side}", quoted(place, window * CHARS_PER_TOKEN // 60)]
    return fence(label, "\n".join(rows))


def card(point: Point, window: int, marks: Sequence[str] = ()) -> str:
    """A finding without its author or its claimed severity, which would sway the vote."""
    room = window * CHARS_PER_TOKEN // 30
    limit = min(MAX_CHARS, room)
    if point.place is None:
        evidence = [note("evidence_missing"), clip(point.quote, limit)]
    else:
        evidence = [note("evidence_gone" if point.stale else "evidence_found"), quoted(point.place, room)]
    rule = [note("rule_found" if point.rule_found else "rule_missing"), clip(point.rule, limit)]
    claim = f"{clip(point.title, 200)}\n{clip(point.detail, limit)}".strip() or "(no words)"
    rows = [
        f"## {point.id}",
        *marks,
        fence("Claim", f"{clip(point.path, 200)}:{point.line}\n{claim}"),
        fence(evidence[0], evidence[1] or "(nothing)"),
        cited(note("support_found"), point.support, window),
        cited(note("support_gone"), point.support_gone, window),
        fence(note("support_missing"), "\n".join(point.unfound)),
        fence(rule[0], rule[1]),
        fence(note("decided"), clip(point.decision, limit)),
    ]
    return "\n".join(row for row in rows if row)
