"""Handles `ask`: one seat answers where the question stands, and no verdict changes."""

import re

from bot.assist.answer import Question, answer
from bot.forge.command_text import find_command
from bot.forge.model import CommandEvent, Comment
from bot.gate import decisions
from bot.gate.decisions import RefusalError
from bot.gate.state import State
from bot.gate.tracked import TrackedPoint
from bot.lifecycle.assisting import at_the_head, one_seat
from bot.lifecycle.job import Job
from bot.lifecycle.request import Request, reply_done
from bot.render.replies import answer_text
from bot.secrets.detect import mask
from bot.text import clip

MAX_REMARKS = 12
MAX_REMARK_CHARS = 2000
_REPLY = "<!-- multimind:reply"
_MARKUP = re.compile(r"<!--.*?-->|<sub>.*?</sub>", re.DOTALL)
_CODE = re.compile(r"^ *(`{3,}).*?(?:^ *\1$|\Z)|^ *> [^\n]*", re.DOTALL | re.MULTILINE)


def on_question(job: Job, request: Request) -> None:
    event, id_, words = request.event, request.id, request.words
    if words == "QUESTION" or not (id_ or any(map(str.isalnum, words))):
        raise RefusalError("Ask about a point or about the change: /multimind ask F3 QUESTION.")
    state, revision = at_the_head(job)
    point = decisions.find_point(state, id_, job.settings) if id_ else None
    if not revision.digests:
        raise RefusalError("This pull request changes no file that the panel reads.")
    question = Question(words, point, event.path, event.line, _thread(job, event))
    with one_seat(job, state, "answer") as rapporteur:
        given = answer(rapporteur, revision, state, question)
    can_challenge = point is not None and _is_challengeable(job, state, point)
    reply_done(job, event, answer_text(job.view(state), given, point, can_challenge))


def _is_challengeable(job: Job, state: State, point: TrackedPoint) -> bool:
    try:
        return bool(decisions.challengeable(state, point.id, job.settings))
    except RefusalError:
        return False


def _thread(job: Job, event: CommandEvent) -> list[str]:
    """Gives the talk so far: our own words and those of writers. A stranger's reach no seat."""
    earlier = [one for one in job.conversation.comments(inline=event.inline) if one.id < event.comment]
    if event.inline:
        remarks = [one for one in earlier if event.parent and event.parent in (one.id, one.parent)]
    else:  # the conversation has no threads, so ours is the commands and our replies
        remarks = [
            one for one in earlier if (one.is_ours and one.body.startswith(_REPLY)) or find_command(one.body)
        ]
    remarks = remarks[-MAX_REMARKS:]
    others = list({one.author for one in remarks if not one.is_ours} - {event.author})
    roles = job.forge.each(job.forge.role, others)
    strangers = {login for login, role in zip(others, roles, strict=True) if role is None}
    return [
        f"{'The panel' if one.is_ours else 'A team member'}: {_words(job, one)}"
        for one in remarks
        if one.author not in strangers
    ]


def _words(job: Job, remark: Comment) -> str:
    """Takes out the code that we quoted, as its file may since have been kept from the seats."""
    words = _MARKUP.sub("", remark.body[:20_000])
    words = _CODE.sub("", words) if remark.is_ours else words
    return clip(mask(job.runner.scrub(words)).strip(), MAX_REMARK_CHARS)
