"""Handles `remember`, `forget` and `lessons`. Nothing else changes a team's lessons."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from urllib.parse import quote

from bot.errors import ExplainedError
from bot.forge.errors import TransientError
from bot.gate import decisions
from bot.gate.decisions import RefusalError
from bot.gate.tracked import TrackedPoint
from bot.history import lessons
from bot.history.stored import LESSONS
from bot.lifecycle.job import Job
from bot.lifecycle.request import Request, reply_done
from bot.lifecycle.stored_state import load_state
from bot.record.lesson import Lesson
from bot.render import markdown as md
from bot.render.lessons import about, lesson_table, paths_of

MAX_CHARS = 1000
MAX_PATHS = 5
MAX_STARS = 4  # a pattern with many takes years to match
MAX_REPLY = 60_000
PLACEHOLDERS = ("LESSON", "LEÇON")
_FIRST_WORD = re.compile(r"`?([^\s`]{1,200}?)`?[:,]?(?:\s+(.+)|\Z)", re.DOTALL)


def on_remember(job: Job, request: Request) -> None:
    event, id_ = request.event, request.id
    say = job.say
    point = decisions.find_point(load_state(job), id_, job.settings) if id_ else None
    if point and point.point.secret:
        raise RefusalError("Code found {id}, and reads no lesson. List it under allow_secrets.", id=point.id)
    paths, text = _paths_and_text(request.words)
    if not any(map(str.isalnum, text)) or text in PLACEHOLDERS:
        raise RefusalError("Say what the panel should know next time: /multimind remember F3 LESSON.")
    if len(text) > MAX_CHARS:
        raise RefusalError(
            "A lesson has at most {n} characters. Put a longer rule in AGENTS.md.", n=MAX_CHARS
        )
    lesson = Lesson(
        id="L0",
        text=text,
        paths=paths or (_folders_of(point) if point else ()),
        about=point.point.title[:200] if point else "",
        by=event.author,
        day=datetime.fromisoformat(event.created_at).date(),
        pull=job.pull.number,
        comment=event.comment,
        inline=event.inline,
    )
    with _refusing_on_faults():
        book = job.report_branch.update_lessons(lambda book: lessons.remember(book, lesson))
    lesson = book.taught_in(event.comment) or lesson
    words = md.paragraphs(
        say("**{id}** is remembered, for {paths}:", id=lesson.id, paths=paths_of(lesson, say)),
        f"> {md.text(lesson.text)}",
        about(lesson, say),
        say(
            "The seats get it on other pull requests. It changes nothing on this one. "
            "`/multimind forget {id}` drops it.",
            id=lesson.id,
        ),
    )
    reply_done(job, event, words)


def on_forget(job: Job, request: Request) -> None:
    event, id_ = request.event, request.id
    if not id_ or re.search(r"\bL\d", request.words):
        raise RefusalError("Name one lesson, as in /multimind forget L3. /multimind lessons lists them.")
    with _refusing_on_faults():
        job.report_branch.update_lessons(lambda book: lessons.forget(book, id_, event.author, event.comment))
    reply_done(job, event, job.say("**{id}** is forgotten. No later debate gets it.", id=id_))


def on_lessons(job: Job, request: Request) -> None:
    say, repository = job.say, job.runner.repository_url
    with _refusing_on_faults():
        kept = job.report_branch.book().kept
    if not kept:
        reply_done(
            job, request.event, say("There is no lesson yet. Teach one with `/multimind remember LESSON`.")
        )
        return
    tables = (lesson_table(kept, repository, say, limit) for limit in (MAX_CHARS, 300, 100, 20))
    table = next((table for table in tables if len(table) < MAX_REPLY), "")
    url = f"{repository}/blob/{quote(job.report_branch.name)}/{LESSONS}"
    reply_done(
        job, request.event, md.paragraphs(table, say("[Their file]({url}) has them in full.", url=url))
    )


@contextmanager
def _refusing_on_faults() -> Iterator[None]:
    """Turns a fault that another try would not mend, such as a damaged file, into a reply."""
    try:
        yield
    except (RefusalError, TransientError):
        raise
    except ExplainedError as error:
        raise RefusalError("{problem}", problem=error) from None


def _paths_and_text(words: str) -> tuple[tuple[str, ...], str]:
    """Splits a lesson. A first word such as `db/`, `db/**` or `*.sql` says which files it is for."""
    found = _FIRST_WORD.fullmatch(words)
    first = found[1].removeprefix("./") if found else ""
    is_a_pattern = first.endswith("/") or first.startswith("*.") or ("/" in first and "*" in first)
    if not found or not is_a_pattern or "://" in first:
        return (), words
    if len(re.findall(r"\*+", first)) > MAX_STARS or first.startswith(("!", "#")) or "\\" in first:
        raise RefusalError("{pattern} is not a valid path pattern", pattern=f"`{first}`")
    return (first,), (found[2] or "").strip()


def _folders_of(point: TrackedPoint) -> tuple[str, ...]:
    """Finds where the same false alarm is likely to come up again. From the root, that is everywhere."""
    folders = dict.fromkeys(place.point.path.rpartition("/")[0] for place in point.places)
    if "" in folders or len(folders) > MAX_PATHS:
        return ()
    return tuple(re.sub(r"([\[\]*?\\]|^[!#])", r"\\\1", folder) + "/**" for folder in folders)
