"""Handles `next`, which drafts the step after a debate: an architecture note, or the fixes for code."""

from bot.assist.note import NoteMaterial, draft_note
from bot.assist.saved import texts_of
from bot.gate.decisions import RefusalError
from bot.gate.state import State
from bot.lifecycle.assisting import at_the_head, one_seat
from bot.lifecycle.job import Job
from bot.lifecycle.on_fix import draft_fix
from bot.lifecycle.request import Request, reply_done
from bot.record.subject import Passage
from bot.render import markdown as md
from bot.subject.revision import Revision

MAX_NOTE_CHARS = 30_000  # so that a patch fits in the same reply


def on_next(job: Job, request: Request) -> None:
    state, revision = at_the_head(job)
    if state.undebated() or not state.modes:
        raise RefusalError("This commit has no valid debate to draft from. Comment /multimind first.")
    to_fix = [one for one in job.view(state).actions if one.point.mode == "review" and not one.point.secret]
    drafts = [_note(job, state, revision, request.words)] if "prd" in state.modes else []
    if to_fix or not drafts:
        try:
            drafts.append(draft_fix(job, request, state, revision, to_fix))
        except RefusalError as refusal:
            if not drafts:
                raise
            drafts.append(md.text(refusal.words(job.say)))  # the note is paid for
    reply_done(job, request.event, "\n\n---\n\n".join(drafts))


def _note(job: Job, state: State, revision: Revision, wish: str) -> str:
    result, view = state.result("prd"), job.view(state)
    material = NoteMaterial(
        documents=[Passage(path, text) for path, text in texts_of(revision.subject("prd")).items()],
        points=[one.point for one in view.points if one.status == "open" and one.point.mode == "prd"],
        frictions=result.divergences,
        risks=result.risks,
        decisions={one.id: one.reason for one in state.decisions if one.kind == "decide"},
        waivers={one.point.title: one.main.waiver.reason for one in view.points if one.main.waiver},
        wish=wish,
    )
    with one_seat(job, state, "fix") as rapporteur:
        note = draft_note(rapporteur, material, revision.lookup("prd"), job.settings)
    if len(note) <= MAX_NOTE_CHARS:
        return note
    cut = job.say("The rest did not fit in a comment. `multimind prd` can draft the whole note locally.")
    return md.paragraphs(note[:MAX_NOTE_CHARS].rpartition("\n\n")[0], f"*{cut}*")
