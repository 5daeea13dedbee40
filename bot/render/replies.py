"""The replies to `ask`, `fix`, and the commands that record a decision."""

import base64
import re
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from markdown_it import MarkdownIt

from bot.gate.tracked import Decision, TrackedPoint
from bot.gate.verdict import is_blocker
from bot.i18n import Words
from bot.record.answer import Answer
from bot.render import markdown as md
from bot.render.comment import with_commands
from bot.render.plain import visible
from bot.render.settling import wording_of_a_decision
from bot.render.status import description
from bot.render.view import View
from bot.secrets.detect import mask
from bot.text import clip, decode

MAX_PATCH_CHARS = 24_000  # it may stand twice in one comment
# A ticket, a link, or words for "not now", in English or French.
_DEFERS = re.compile(
    r"\b[A-Z]{2,}-\d|#\d|://|(?i:\b(follow.?up|later|next|for now|todo|ticket|track|tempora|hotfix"
    r"|urgent|deadline|accept|separate|will (be )?fix|plus tard|prochain|pour l.instant|suivi))"
)
_FENCES = MarkdownIt("zero").enable("fence")  # everything else is a paragraph


class Drafted(NamedTuple):
    ids: str
    left_out: str
    edits: int
    suggested: int


def answer_text(view: View, answer: Answer, point: TrackedPoint | None, can_challenge: bool) -> str:
    say = view.say
    unfound = ", ".join(map(md.code, answer.unfound))
    return md.paragraphs(
        _prose(answer.text),
        *map(view.passage, answer.quotes),
        unfound and "*" + say("It also cited lines that code did not find: {places}.", places=unfound) + "*",
        _way_to_contest(view, point, can_challenge) if point and answer.in_doubt else "",
        "<sub>"
        + say(
            "One seat, {seat}, answered at {sha}. An answer changes no verdict.",
            seat=answer.seat,
            sha=md.code(view.state.authors_head[:7]),
        )
        + "</sub>",
    )


def _prose(text: str) -> str:
    """Lines and fenced code stay what they are. The fence loses its language, which could be `suggestion`."""
    blocks = []
    for token in _FENCES.parse(text):
        if token.type == "fence":
            blocks.append(md.block(token.content.strip("\n")))
        elif token.type == "inline":
            blocks.append("<br>".join(filter(None, map(md.text, token.content.split("\n")))))
    return md.paragraphs(*blocks)


def _way_to_contest(view: View, point: TrackedPoint, can_challenge: bool) -> str:
    say = view.say
    if can_challenge:
        return "> " + say("To put that to a vote, comment `/multimind challenge {id} ARGUMENT`.", id=point.id)
    if is_blocker(point.main, view.settings):
        return "> " + say("To accept it as it is, comment `/multimind waive {id} REASON`.", id=point.id)
    return ""


def decision_text(view: View, decision: Decision, can_teach: bool) -> str:
    say, point, id_ = view.say, view.state.point(decision.id), decision.id
    gate = with_commands(description(view))
    if not id_:
        return f"{say('That is on the record.')} {gate}"
    if decision.kind == "decide" and point:
        words = say("**{id}** is decided.", id=id_)
        if is_blocker(point.main, view.settings):
            words += " " + say("It blocks until the edit is pushed, or it is waived.")
        offer = wording_of_a_decision(view, point, decision) if point.point.mode == "prd" else ""
        return md.paragraphs(words, offer)
    if decision.kind == "waive":
        hint = say(
            "If the panel should know this on later pull requests, "
            "comment `/multimind remember {id} LESSON`.",
            id=id_,
        )
        teachable = can_teach and point is not None and _may_be_a_false_alarm(view, point, decision)
        return md.paragraphs(f"{say('**{id}** is waived.', id=id_)} {gate}", hint if teachable else "")
    if decision.kind == "unwaive":
        return f"{say('**{id}** is open again.', id=id_)} {gate}"
    if decision.lifted:
        outcome = say("**The panel gave way on {id}.**", id=id_)
    else:
        outcome = say("**The panel did not give way on {id}.**", id=id_)
    standing = f"{view.priority(point.point)} · {view.backing(point.point)}" if point else ""
    reason = md.text(clip(decision.answer, 1500))
    return md.paragraphs(f"{outcome} {standing}", reason and f"> {reason}", gate)


def _may_be_a_false_alarm(view: View, point: TrackedPoint, waiver: Decision) -> bool:
    """Tells whether a lesson could help. It cannot if a test shows the defect, or the waiver defers it."""
    proof = view.state.proofs.get(point.id)
    return not (point.point.secret or (proof and proof.is_proved) or _DEFERS.search(waiver.reason))


def draft_marker(comment: int, job: str) -> str:
    """The start of the marker that a draft's review and its suggestions bear."""
    return f"<!-- multimind:draft {comment} {job}".strip()


def suggestion(marker: str, lines: Sequence[str], ids: str, count: tuple[int, int, int], say: Words) -> str:
    """`count` is its own number, that of the suggestions, and that of all the draft's edits."""
    n, suggested, edits = count
    words = say("An untested draft of a fix for {ids}.", ids=ids)
    if edits > suggested:
        words += " " + say("The fix needs more than GitHub can suggest, so take the patch in the reply.")
    elif suggested > 1:
        words += " " + say("This is edit {n} of {total}: add all to one batch.", n=n, total=suggested)
    block = md.block("\n".join(lines), "suggestion") if lines else "```suggestion\n```"
    return f"{marker}\n" + md.paragraphs(words, block)


def draft_text(diff: bytes, summary: str, drafted: Drafted, sha: str, say: Words) -> str:
    if drafted.suggested == drafted.edits:
        how = say.count(
            drafted.edits, "It is {n} suggestion on the diff.", "It is {n} suggestions on the diff."
        )
    elif not drafted.suggested:
        how = say("GitHub cannot show it as a suggestion, so take the patch.")
    else:
        how = say(
            "GitHub can show only {n} of its {total} edits as suggestions, so take the patch.",
            n=drafted.suggested,
            total=drafted.edits,
        )
    return md.paragraphs(
        say("**A draft of a fix for {ids}. It is untested, and nothing was pushed.**", ids=drafted.ids)
        + f" {how}",
        md.text(mask(summary)),
        drafted.left_out
        and say("Left out, as this commit does not hold their lines: {ids}.", ids=drafted.left_out),
        _patch(diff, sha, say),
    )


def _patch(diff: bytes, sha: str, say: Words) -> str:
    text = decode(diff)
    if not 0 < len(text) <= MAX_PATCH_CHARS or mask(text) != text:
        return say(
            "The patch is too long to show, or would show a secret. `multimind review` can draft one locally."
        )
    steps = [say("Save it as `fix.patch`, then run `git apply fix.patch`."), md.block(text[:-1], "diff")]
    if visible(text).encode() != diff:
        encoded = textwrap.fill(base64.b64encode(diff).decode(), 76)
        steps[0] = say("A comment cannot hold these line ends or this encoding, so this is only for reading:")
        steps += [say("Pipe this to `base64 -d | git apply`:"), md.block(encoded, "text")]
    return md.fold(say("The patch, for commit {sha}", sha=sha[:7]), md.paragraphs(*steps))
