"""A command as its handler gets it, and the replies to it."""

from contextlib import suppress
from dataclasses import dataclass

from bot.forge.errors import ForgeError
from bot.forge.model import CommandEvent, Reaction
from bot.lifecycle.job import Job
from bot.render import notices


@dataclass(frozen=True)
class Request:
    event: CommandEvent
    verb: str
    id: str  # of the point or lesson that it names, or of the place under whose inline comment it stands
    words: str  # the reason, the argument or the focus, with secrets masked
    role: str  # of its author


def react(job: Job, event: CommandEvent, reaction: Reaction) -> None:
    with suppress(ForgeError):
        job.conversation.react(event, reaction)


def reply(job: Job, event: CommandEvent, words: str) -> None:
    """Answers a command that was refused or has failed. Running the job again tries the command again."""
    job.log.line(words)
    job.conversation.reply(event, notices.reply(event.comment, job.scope.name, words))


def reply_done(job: Job, event: CommandEvent, words: str, receipt: str = "") -> None:
    """Answers a command that was carried out. `receipt` is a hidden line to keep in the reply."""
    job.log.line(words)
    words = f"{receipt}\n{words}" if receipt else words
    job.conversation.reply(event, notices.conclusion(event.comment, job.scope.name, words))


def is_done(job: Job, event: CommandEvent) -> bool:
    """Tells whether this run repeats one that has carried the command out and said so."""
    start = notices.conclusion(event.comment, job.scope.name, "")
    replies = job.conversation.comments(inline=event.inline)
    return any(one.is_ours and one.body.startswith(start) for one in replies)
