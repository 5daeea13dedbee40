"""Gives the seats a team's lessons, as rules for the files that each is about."""

from collections.abc import Sequence
from dataclasses import replace

from bot.paths import matches
from bot.record.lesson import Lesson
from bot.record.subject import Subject
from bot.secrets.detect import mask
from bot.text import clip, tokens

MAX_TOKENS = 5000


def with_lessons(subject: Subject, lessons: Sequence[Lesson]) -> Subject:
    paths = [file.path for file in subject.files]
    chosen, rules = _chosen(lessons, paths), dict(subject.instructions)
    for lesson in chosen:
        for path in (path for path in paths if _covers(lesson, path)):
            rules[path] = (*rules.get(path, ()), as_rule(lesson))
    return replace(subject, instructions=rules, lessons=chosen)


def _chosen(lessons: Sequence[Lesson], paths: Sequence[str]) -> tuple[Lesson, ...]:
    """Chooses the lessons that cover these files. When room is short, the newest are kept."""
    kept, room = [], MAX_TOKENS
    for lesson in reversed(lessons):
        if any(_covers(lesson, path) for path in paths) and (room := room - tokens(as_rule(lesson))) >= 0:
            kept.append(lesson.but(text=mask(lesson.text), about=mask(lesson.about)))
    return tuple(reversed(kept))


def as_rule(lesson: Lesson) -> str:
    about = f', in answer to the finding "{clip(lesson.about, 200)}"' if lesson.about else ""
    return f"Lesson {lesson.id}, taught by the team{about}: {clip(lesson.text, 1000)}"


def _covers(lesson: Lesson, path: str) -> bool:
    return not lesson.paths or matches(lesson.paths, path)
