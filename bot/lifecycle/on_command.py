"""`/multimind` commands: which job they are for, and the ones that ask for a debate."""

from difflib import get_close_matches

from bot.forge.github.commands import DEBATES, DECISIONS, FOR_ONE_JOB, LESSONS
from bot.forge.github.events import CommandEvent
from bot.gate import plan
from bot.gate.arrival import arrive, start_afresh, stop_for_settings
from bot.gate.decisions import RefusalError
from bot.gate.state import State
from bot.i18n import Words
from bot.lifecycle.debating import hold_debates
from bot.lifecycle.delivering import deliver
from bot.lifecycle.job import Job
from bot.lifecycle.memory import recall
from bot.lifecycle.on_decision import on_decision
from bot.lifecycle.on_lesson import on_lesson
from bot.lifecycle.replying import reply
from bot.paths import TEXT_DOCUMENTS, extension
from bot.record.base import Mode
from bot.render import markdown as md
from bot.render import notices
from bot.render.comment import with_commands
from bot.render.notices import Thread
from bot.secrets.detect import mask


def on_command(job: Job, event: CommandEvent, role: str) -> None:
    """`role` is that of somebody with write access."""
    say, verb = job.say, event.command.verb
    thread = _thread_above(job, event) if verb in FOR_ONE_JOB else None
    addressee = event.command.job or (thread.job if thread else "")
    if addressee != job.scope.name and (addressee or verb in FOR_ONE_JOB):
        _reply_if_no_job_will(job, event, addressee)
        return
    job.conversation.react(event, "eyes")
    thread_id = thread.place if thread and thread.job == addressee else ""
    try:
        if verb in ("help", "unknown"):
            unknown = say("There is no command {word}.", word=md.code(event.command.words[:40]))
            reply(job, event, md.paragraphs(unknown if verb == "unknown" else "", notices.help_text(say)))
        elif verb in LESSONS:
            on_lesson(job, event, role, thread_id)
        elif not job.pull.open:
            raise RefusalError("This pull request is closed. Reopen it first.")
        elif verb in DEBATES:
            _debate(job, event)
        elif verb in DECISIONS:
            on_decision(job, event, role, thread_id)
        else:
            _assist(job, event, thread_id)
    except RefusalError as refusal:
        words = refusal.words(say)
        reply(job, event, md.text(words) if refusal.values else with_commands(words))


def _assist(job: Job, event: CommandEvent, thread_id: str) -> None:
    """These import the providers, which a waiver starts sooner without."""
    from bot.lifecycle.on_fix import on_fix
    from bot.lifecycle.on_question import on_question

    (on_fix if event.command.verb == "fix" else on_question)(job, event, thread_id)


def _thread_above(job: Job, event: CommandEvent) -> Thread | None:
    if not event.parent:
        return None
    parents = (one for one in job.conversation.inline_comments() if one.id == event.parent)
    return next((notices.thread_of(one.body) for one in parents), None)


def _reply_if_no_job_will(job: Job, event: CommandEvent, addressee: str) -> None:
    """Every job hears every command. Of those that it is not for, the first by name answers."""
    names, verb = sorted(job.statuses.by_job(job.pull.sha)) or [job.scope.name], event.command.verb
    # A job that is asked for a debate may well have no status yet, as on a fork's pull request.
    is_astray = verb in FOR_ONE_JOB or get_close_matches(addressee, names, cutoff=0.75)
    if addressee in names or job.scope.name != names[0] or not is_astray:
        job.log.line(job.say("This command is for another job."))
        return
    ending = "" if verb == "debate" else verb
    commands = ", ".join(md.code(f"{Words(job=name).command} {ending}") for name in names)
    words = job.say("This names no job that has a status here. Write one of: {commands}", commands=commands)
    reply(job, event, words)


def _debate(job: Job, event: CommandEvent) -> None:
    verb, pull = event.command.verb, job.pull
    start = recall(job)
    if job.invalid:
        job.comment.update(lambda now: stop_for_settings(start_afresh(now), pull.sha, pull.base, job.invalid))
        return
    document, focus = _document_and_focus(job, event)
    if document:
        start = start.but(prd_paths=tuple(dict.fromkeys((*start.prd_paths, document))))
    revision = job.revision(start)
    update = job.head_update(revision, start, asked_in=event.comment)
    state = arrive(start, update)
    modes = _modes(job, state, verb, names_a_document=bool(document))
    if modes and not plan.has_answered(state, event.comment, modes, job.settings):
        hold_debates(job, revision, update, modes, focus)
    elif modes or verb == "debate":
        deliver(job, job.comment.update(lambda now: arrive(now, update)))
    elif verb == "prd":
        raise RefusalError(
            "This pull request changes no requirement document. Name one: /multimind prd PATH."
        )
    else:
        raise RefusalError("This pull request changes no code to review. Comment /multimind.")


def _document_and_focus(job: Job, event: CommandEvent) -> tuple[str, str]:
    """After `prd`, the first word may be a path."""
    words = mask(job.runner.scrub(event.command.words))
    first, *rest = words.split(maxsplit=1) or [""]
    path = first.strip("`'\"").removeprefix("./")
    if event.command.verb != "prd":
        return "", words
    is_text, exists = extension(path) in TEXT_DOCUMENTS, path in job.changes.head.paths()
    if not is_text and not exists:
        return "", words
    if not (is_text and exists):
        raise RefusalError(
            "{path} is not a Markdown, reStructuredText or text file of this commit.", path=f"`{path}`"
        )
    return path, "".join(rest)


def _modes(job: Job, state: State, verb: str, names_a_document: bool) -> list[Mode]:
    # A named document has left the code's diff, which thus needs its verdict again.
    also = plan.due(state, job.settings) if names_a_document else []
    return [mode for mode in state.modes if verb in ("debate", mode) or mode in also]
