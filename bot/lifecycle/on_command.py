"""Decides whether a command is for this job, checks what it needs, and passes it to its handler."""

from difflib import get_close_matches

from bot.forge.model import CommandEvent
from bot.gate.decisions import RefusalError
from bot.i18n import Words
from bot.lifecycle.commands import POINT, command_for, id_and_words
from bot.lifecycle.job import Job
from bot.lifecycle.request import Request, is_done, react, reply
from bot.render import markdown as md
from bot.render.comment import with_commands
from bot.render.notices import Thread, thread_of
from bot.secrets.detect import mask


def on_command(job: Job, event: CommandEvent, role: str) -> None:
    """Carries out a command. `role` is that of its author, who has write access."""
    command = command_for(event.text)
    thread = None if command.for_every_job else _thread_above(job, event)
    addressee = event.text.job or (thread.job if thread else "")
    if addressee != job.scope.name and (addressee or not command.for_every_job):
        _reply_if_no_job_will(job, event, addressee)
        return
    react(job, event, "seen")
    if command.runs_once and is_done(job, event):
        return
    id_, words = id_and_words(event.text)
    if not id_ and command.id is POINT and thread and thread.job == addressee:
        id_ = thread.place
    request = Request(event, event.text.verb, id_, mask(job.runner.scrub(words)), role)
    try:
        for check in command.needs:
            check(job, request)
        command.handler(job, request)
    except RefusalError as refusal:
        words = refusal.words(job.say)
        reply(job, event, md.text(words) if refusal.values else with_commands(words))


def _thread_above(job: Job, event: CommandEvent) -> Thread | None:
    inline = job.conversation.comments(inline=True) if event.parent else []
    return next((thread_of(one.body) for one in inline if one.id == event.parent and one.is_ours), None)


def _reply_if_no_job_will(job: Job, event: CommandEvent, addressee: str) -> None:
    """Has the first job by name say so when a command is for none of the jobs, all of which hear it."""
    names, command = job.statuses.job_names(job.pull.sha) or [job.scope.name], command_for(event.text)
    # A job that is asked for a debate may well have no status yet, as on a fork's pull request.
    is_astray = not command.for_every_job or (
        command.debates and get_close_matches(addressee, names, cutoff=0.75)
    )
    if addressee in names or job.scope.name != names[0] or not is_astray:
        job.log.line(job.say("This command is for another job."))
        return
    commands = ", ".join(md.code(f"{Words(job=name).command} {command.verb}") for name in names)
    words = job.say("This names no job that has a status here. Write one of: {commands}", commands=commands)
    reply(job, event, words)
