"""The part of the comment that looks back: what was waived, closed or rejected, and what people decided."""

import re

from bot.gate.tracked import CLOSED, Decision, TrackedPoint
from bot.record.proof import Proof
from bot.render import markdown as md
from bot.render import proofs
from bot.render.view import View
from bot.text import clip

IN_SIGHT = 5
LISTED = 30


def waived(view: View) -> str:
    """Keeps each waived point in sight, with all that a reviewer needs to doubt the waiver."""
    lines = []
    for one in view.waived:
        proof, waiver = proofs.proof_of(view, one.id), one.main.waiver
        words = [
            f"🖊️ **{one.id}** {view.priority(one.point)}",
            md.text(view.title(one.point)),
            view.links_to(one),
            view.say("proved by a test") if proof and proof.is_proved else "",
        ]
        by = waiver and view.say(
            "**Waived** by {who}: {reason}", who=md.code(waiver.by), reason=md.text(clip(waiver.reason, 300))
        )
        lines.append(
            md.lines(" · ".join(filter(None, words)), md.text(clip(one.point.detail, 400)), by or "")
        )
    if not lines:
        return ""
    undo = view.say("To undo a waiver, comment `/multimind unwaive {id} REASON`.", id=view.waived[0].id)
    return md.paragraphs(md.bullets(view.at_most(LISTED, lines)), f"<sub>{undo}</sub>")


def closed_points(view: View) -> list[TrackedPoint]:
    return sorted((one for one in view.points if one.status in CLOSED), key=lambda one: -one.main.closed_in)


def closed(view: View) -> str:
    say = view.say
    heard = [
        one
        for one in view.points
        if one.status == "rejected" and view.state.proofs.get(one.id, Proof()).heard_on
    ]
    lines = []
    for one in (*closed_points(view), *heard):
        status = "withdrawn" if one in heard else one.status
        name = f"{'↩️' if status == 'withdrawn' else '✅'} {view.name(one.point)}"
        lines.append(" · ".join([name, view.standing(status), *map(md.text, proofs.as_text(view, one.id))]))
    left = {one.id for one in (*view.undecided, *view.gate.blockers)}
    decided = (one for one in view.points if one.status == "open" and one.id not in left)
    lines += [f"⚖️ {view.name(one.point)} · {say('decided')}" for one in decided]
    if len(lines) > IN_SIGHT:
        return md.fold(say("Closed ({n})", n=len(lines)), md.bullets(view.at_most(2 * LISTED, lines)))
    return md.titled("### " + say("Closed"), md.bullets(lines))


def decisions(view: View) -> str:
    """Lists the latest decisions and the waivers that hold, apart from those that `waived` has shown."""
    state = view.state
    standing = [place.waiver for place in state.places if place.waiver]
    latest: dict[int, Decision] = {one.comment: one for one in (*state.decisions[-LISTED:], *standing)}
    shown = {one.main.waiver.comment for one in view.waived[:LISTED] if one.main.waiver}
    lines = [
        view.decision(one.but(reason=clip(one.reason, 300)))
        for one in latest.values()
        if one.comment not in shown
    ]
    if any(decision.comment not in latest for decision in state.decisions):
        lines.insert(0, view.say("Earlier decisions are in the report."))
    return md.titled("### " + view.say("Decisions"), md.bullets(lines))


def not_upheld(view: View) -> str:
    """Lists the points that did not stand, and that the rapporteur names all the same."""
    results = [view.state.result(mode) for mode in view.modes]
    named = {id_ for one in results for id_ in re.findall(r"\bF\d+\b", f"{one.summary} {one.recommendation}")}
    lines = [
        f"{view.name(one.point)} · {view.term(one.point.outcome)} · {view.links_to(one)}"
        for one in view.points
        if one.id in named and not one.point.stands and one.status not in CLOSED
    ]
    return md.fold(view.say("Not upheld ({n})", n=len(lines)), md.bullets(view.at_most(LISTED, lines)))
