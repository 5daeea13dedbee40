"""`remember`, `forget` and `lessons`. Nothing else changes a team's lessons."""

import re
from datetime import datetime

from bot.errors import ExplainedError
from bot.forge.github.api import TransientError
from bot.forge.github.events import CommandEvent
from bot.gate import decisions
from bot.gate.decisions import RefusalError
from bot.gate.tracked import TrackedPoint
from bot.history import lessons
from bot.lifecycle.job import Job
from bot.lifecycle.memory import recall
from bot.lifecycle.replying import conclude, is_concluded
from bot.record.lesson import Lesson
from bot.render import markdown as md
from bot.render.lessons import about, lesson_table, paths_of
from bot.secrets.detect import mask

MAX_CHARS = 1000
MAX_PATHS = 5
MAX_STARS = 4  # a pattern with many takes years to match
MAX_REPLY = 60_000
PLACEHOLDERS = ("LESSON", "LEÇON")
_FIRST_WORD = re.compile(r"`?([^\s`]{1,200}?)`?[:,]?(?:\s+(.+)|\Z)", re.DOTALL)


def on_lesson(job: Job, event: CommandEvent, role: str, thread_id: str) -> None:
    if is_concluded(job, event):
        return
    verb = event.command.verb
    if verb != "lessons":
        _check_may_teach(job, event, role)
    try:
        if verb == "remember":
            words = _remember(job, event, event.command.id or thread_id)
        else:
            words = _forget(job, event) if verb == "forget" else _list(job)
    except (RefusalError, TransientError):
        raise
    except ExplainedError as error:
        raise RefusalError("{problem}", problem=error) from None
    conclude(job, event, words)


def _check_may_teach(job: Job, event: CommandEvent, role: str) -> None:
    rules = job.settings.waivers
    if job.invalid:
        raise RefusalError("Lessons cannot change while the settings are invalid. {why}", why=job.invalid)
    if not rules.allow(role, event.author.lower() == job.pull.author.lower()):
        raise RefusalError(
            "Only those who may waive here may teach or forget (the setting waivers). Ask one of them."
        )
    if job.placement == "none":
        raise RefusalError("Lessons are kept on the report branch, and this job has report: none.")


def _remember(job: Job, event: CommandEvent, id_: str) -> str:
    say = job.say
    point = decisions.find_point(recall(job), id_, job.settings) if id_ else None
    if point and point.point.secret:
        raise RefusalError("Code found {id}, and reads no lesson. List it under allow_secrets.", id=point.id)
    paths, text = _paths_and_text(mask(job.runner.scrub(event.command.words)))
    text = text or (point.main.waiver.reason if point and point.main.waiver else "")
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
    lesson = (
        job.history.update_lessons(lambda book: lessons.remember(book, lesson)).taught_in(event.comment)
        or lesson
    )
    return md.paragraphs(
        say("**{id}** is remembered, for {paths}:", id=lesson.id, paths=paths_of(lesson, say)),
        f"> {md.text(lesson.text)}",
        about(lesson, say),
        say(
            "The seats get it on other pull requests. It changes nothing on this one. "
            "`/multimind forget {id}` drops it.",
            id=lesson.id,
        ),
    )


def _forget(job: Job, event: CommandEvent) -> str:
    id_ = event.command.id
    if not id_ or re.search(r"\bL\d", event.command.words):
        raise RefusalError("Name one lesson, as in /multimind forget L3. /multimind lessons lists them.")
    job.history.update_lessons(lambda book: lessons.forget(book, id_, event.author, event.comment))
    return job.say("**{id}** is forgotten. No later debate gets it.", id=id_)


def _list(job: Job) -> str:
    say, kept = job.say, job.history.book().kept
    if not kept:
        return say("There is no lesson yet. Teach one with `/multimind remember LESSON`.")
    tables = (lesson_table(kept, job.history.url, say, limit) for limit in (MAX_CHARS, 300, 100, 20))
    table = next((table for table in tables if len(table) < MAX_REPLY), "")
    return md.paragraphs(table, say("[The team's page]({url}) has them in full.", url=job.history.page_url))


def _paths_and_text(words: str) -> tuple[tuple[str, ...], str]:
    """A first word such as `db/`, `db/**` or `*.sql` says which files the lesson is for."""
    found = _FIRST_WORD.fullmatch(words)
    first = found[1].removeprefix("./") if found else ""
    is_a_pattern = first.endswith("/") or first.startswith("*.") or ("/" in first and "*" in first)
    if not found or not is_a_pattern or "://" in first:
        return (), words
    if len(re.findall(r"\*+", first)) > MAX_STARS or first.startswith(("!", "#")) or "\\" in first:
        raise RefusalError("{pattern} is not a valid path pattern", pattern=f"`{first}`")
    return (first,), (found[2] or "").strip()


def _folders_of(point: TrackedPoint) -> tuple[str, ...]:
    """Where the same false alarm is likely to come up again. From the root, that is everywhere."""
    folders = dict.fromkeys(place.point.path.rpartition("/")[0] for place in point.places)
    if "" in folders or len(folders) > MAX_PATHS:
        return ()
    return tuple(re.sub(r"([\[\]*?\\]|^[!#])", r"\\\1", folder) + "/**" for folder in folders)
