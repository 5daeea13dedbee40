"""One seat's answer to a question. It may look things up, and code checks its quotes."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import ClassVar

from bot.assist.rapporteur import MAX_MATERIAL_TOKENS, Rapporteur
from bot.debate import evidence, prompts
from bot.debate.context import DebateContext
from bot.debate.secrets import for_the_seats
from bot.errors import ExplainedError
from bot.gate.state import State
from bot.gate.tracked import TrackedPoint
from bot.record.answer import Answer
from bot.record.base import Mode
from bot.record.panel import Call
from bot.record.subject import Part, Subject
from bot.replies import LookingReply, Supports
from bot.secrets.detect import mask
from bot.subject.revision import Revision
from bot.subject.split import split
from bot.text import clip

MAX_CHARS = 4000
PART_TOKENS = 12_000
MAX_LISTED = 30


class Explanation(LookingReply):
    name = "answer"
    typical_tokens = 1500
    blank: ClassVar = {"answer": ""}

    support: Supports = []  # noqa: RUF012
    answer: str
    in_doubt: bool = False

    @property
    def only_asks(self) -> bool:
        return bool(self.lookups) and not self.answer.strip()


@dataclass(frozen=True)
class Question:
    words: str  # empty for a bare `why` about a point
    point: TrackedPoint | None = None
    path: str = ""  # of the line that it stands under
    line: int = 0
    thread: Sequence[str] = ()


def answer(rapporteur: Rapporteur, revision: Revision, state: State, question: Question) -> Answer:
    mode, settings, today = _mode(revision, question), revision.settings, datetime.now(UTC).date()
    subject, lookup = revision.subject(mode), revision.lookup(mode)
    context = DebateContext(subject, rapporteur.panel, lookup, settings, today, rapporteur.display)
    standard = prompts.prompt("standard", mode)
    system = prompts.prompt("answer-system", standard=standard, today=today, language=settings.language)
    material = _material(context, state, question)
    task = prompts.prompt(
        "answer",
        thread=prompts.fence(
            "The thread so far", prompts.shortened("\n\n".join(question.thread), context.window // 8)
        ),
        question=prompts.fence("The question", question.words or "Why is this a defect?"),
    )
    for seat in rapporteur.seats(mode):
        call = Call(seat.id, Explanation, system, material, task, reused=2)
        for _, reply in context.investigate(1, [call]):
            if reply.answer.strip():
                quotes, unfound = evidence.verified(context, reply.support)
                text = clip(mask(reply.answer.strip()), MAX_CHARS)
                return Answer(
                    seat=seat.id, text=text, quotes=quotes, unfound=unfound, in_doubt=reply.in_doubt
                )
        rapporteur.explain_silence(seat.id)
    raise ExplainedError("No seat gave an answer. The run's log says why.")


def _mode(revision: Revision, question: Question) -> Mode:
    path = question.point.point.path if question.point else question.path
    holders = [mode for mode, files in revision.digests.items() if path in files]
    return (holders or list(revision.digests))[0]


def _material(context: DebateContext, state: State, question: Question) -> str:
    subject, point = context.subject, question.point
    path = point.point.path if point else question.path
    parts = split(subject, max(min(PART_TOKENS, context.window // 4), 500), None)
    part = next((one for one in parts if path in one.paths), parts[0] if parts else Part((), "", ""))
    changed = {file.path for file in subject.files}
    wanted = [(path, question.line, question.words)] if path in changed and not point else []
    passages = context.lookup.passages(wanted, 1500) if wanted else ()
    # A file that the panel has stopped reading shows none of its lines, not even those that were quoted.
    places = [one.point for one in point.places[:3] if one.point.path in changed] if point else []
    if places:
        places = [evidence.refreshed(context, one) for one in places]
        passages = context.passages(places, places[0].support, part.text)
    return prompts.joined(
        prompts.background(subject, part.paths, min(context.window, MAX_MATERIAL_TOKENS)),
        prompts.fence("All changed files", part.listing),
        prompts.fence("The change" if len(parts) < 2 else "A part of the change", part.text),
        prompts.fence("The panel's summary", state.result(subject.mode).summary),
        prompts.fence(
            "The panel's points", "\n".join(_line(one, subject) for one in state.points[:MAX_LISTED])
        ),
        prompts.passages(
            "The cited passages" if point else "The lines that the question stands under", passages
        ),
        *(prompts.card(one, context.window) for one in places),
        _standing(point, subject, state) if point else "",
    )


def _line(point: TrackedPoint, subject: Subject) -> str:
    headline = prompts.headline(for_the_seats(point.point, subject))
    return f"{headline} ({point.point.priority or 'no priority'}, {point.status})"


def _standing(point: TrackedPoint, subject: Subject, state: State) -> str:
    """One reason for each side, with no seat's name."""
    reasons = {vote.stance: vote.reason for vote in point.point.votes.values() if vote.reason}
    lines = [_line(point, subject), f"Proposed fix: {clip(point.point.fix, 600)}"]
    lines += [f"A vote to {stance}: {clip(reason, 600)}" for stance, reason in reasons.items()]
    if decision := state.decision_on(point.id):
        lines.append(f"A person decided: {clip(decision.reason, 600)}")
    if waiver := point.main.waiver:
        lines.append(f"Waived, because: {clip(waiver.reason, 600)}")
    return prompts.fence("The point that the question is about", "\n".join(lines))
