"""How a point is to be settled: its fix, its two options, the two sides of a tie, or a person's decision."""

from bot.debate.tally import camps
from bot.gate.tracked import Decision, TrackedPoint
from bot.record.debate import Camp
from bot.record.point import Point
from bot.render import markdown as md
from bot.render.view import View
from bot.text import clip


def labelled_lines(view: View, point: Point) -> list[tuple[str, str]]:
    """Returns each line's label, and its words as plain text."""
    say, state = view.say, view.state
    if decision := state.decision_on(point.lead):
        return [(say("Decided:"), decision.reason)]
    choice = state.choice_on(point.lead)
    if choice:
        lines = [(_label(view, camp), camp.position) for camp in choice.last_camps]
    else:
        against = say("Against that proposal:") if point.mode == "prd" else say("Against that fix:")
        lines = [(view.fix_label(point.mode), point.fix), *((against, flaw) for flaw in point.fix_flaws[:1])]
    if point.is_tied:
        lines += [
            (_label(view, camp), camp.position) for camp in camps(point.votes) if camp.side != "confirm"
        ]
    divergence = choice or next((one for place, one in view.divergences if place.id == point.id), None)
    if divergence and (choice or point.is_tied):
        lines.append((say("Rapporteur's advice:"), divergence.recommendation))
    return [(label, words) for label, words in lines if words]


def as_markdown(view: View, point: Point, limit: int) -> list[str]:
    lines = [md.labelled(label, md.text(clip(words, limit))) for label, words in labelled_lines(view, point)]
    return [*lines, wording(view, point, limit)]


def as_text(view: View, point: Point) -> list[str]:
    return [f"{label} {words}" for label, words in labelled_lines(view, point)]


def wording(view: View, point: Point, limit: int) -> str:
    """Shows what a seat would write in place of a document's passages."""
    if point.mode != "prd" or point.stale or view.state.decision_on(point.lead):
        return ""
    say, blocks = view.say, []
    if point.replacement.strip():
        blocks.append(f"**{say('Proposed wording:')}**\n{md.quotation(clip(point.replacement, limit))}")
    for one in point.rewordings:
        lead = say("And in place of “{words}”:", words=md.text(clip(one.old, 80)))
        blocks.append(f"{lead}\n{md.quotation(clip(one.new, limit))}")
    return md.paragraphs(*blocks)


def wording_of_a_decision(view: View, point: TrackedPoint, decision: Decision) -> str:
    """Offers the decision as a paragraph for the document. No model is asked, so it is the person's words."""
    say = view.say
    words = say("**Decision ({title}):** {words}", title=view.title(point.point), words=decision.reason)
    lead = say(
        "To write it into the document, put this at {place}, and reword what it replaces:",
        place=view.link_to(point.main),
    )
    return md.paragraphs(lead, md.block(words, "markdown"))


def _label(view: View, camp: Camp) -> str:
    seats = ", ".join(camp.seats)
    if camp.side in ("A", "B"):
        return view.say("Option {letter} ({seats}):", letter=camp.side, seats=seats)
    if camp.side == "unsure":
        return view.say("Unsure ({seats}):", seats=seats)
    return view.say("Against it ({seats}):", seats=seats)
