"""What a handler is going to read first, so that GitHub can be asked for all of it at once.

These answers wait for the whole run. List only what is taken up at its start, or what cannot change.
"""

from collections.abc import Collection

from bot.forge.github.api import Read
from bot.forge.github.commands import DEBATES, DECISIONS
from bot.forge.github.events import CommandEvent, Push
from bot.lifecycle.job import Job


def first_reads(job: Job, event: Push | CommandEvent) -> list[Read]:
    """Those that need only the pull request."""
    repository, pull = job.repository, job.pull
    reads: list[Read] = [lambda: repository.branch(pull.base)]
    if _needs_the_diff(job, event) or _is_a_command(job, event, DECISIONS):
        reads.append(lambda: job.comment.found)
        if not (isinstance(event, Push) and event.action == "opened"):  # there is a comment to know as ours
            reads.append(lambda: job.conversation.login)
    return reads


def _needs_the_diff(job: Job, event: Push | CommandEvent) -> bool:
    if isinstance(event, CommandEvent):
        return _is_a_command(job, event, DEBATES)
    # Most labels mean nothing to us, and an overtaken run stops at once.
    return job.pull.open and event.action not in ("labeled", "unlabeled") and event.sha == job.pull.sha


def _is_a_command(job: Job, event: Push | CommandEvent, verbs: Collection[str]) -> bool:
    if isinstance(event, Push) or not job.pull.open:
        return False
    return event.command.job == job.scope.name and event.command.verb in verbs
