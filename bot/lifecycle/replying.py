"""Replies to a command, where it was given."""

from bot.forge.github.events import CommandEvent
from bot.lifecycle.job import Job
from bot.render import notices


def reply(job: Job, event: CommandEvent, words: str) -> None:
    """For a refusal or a failure. Running the job again tries the command again."""
    job.log.line(words)
    job.conversation.reply(event, notices.reply(event.comment, job.scope.name, words))


def conclude(job: Job, event: CommandEvent, words: str, receipt: str = "") -> None:
    """The reply to a command that was carried out. `receipt` is a hidden line to keep in it."""
    job.log.line(words)
    words = f"{receipt}\n{words}" if receipt else words
    job.conversation.reply(event, notices.conclusion(event.comment, job.scope.name, words))


def is_concluded(job: Job, event: CommandEvent) -> bool:
    """Whether this run repeats one that has given that reply."""
    return job.conversation.has_reply(event, notices.conclusion(event.comment, job.scope.name, ""))
