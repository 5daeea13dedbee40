"""The part of a report that asks something of its reader: the actions, and the open decisions."""

from bot.gate.dossier import Dossier
from bot.gate.tracked import TrackedPlace, TrackedPoint
from bot.render import history, points
from bot.render import markdown as md
from bot.render.view import View

WHOLE = 9000  # more than a seat writes in one field


def actions(dossier: Dossier, view: View) -> str:
    """Every open point is here, so that the rapporteur cannot recommend one that the reader does not find."""
    say = view.say
    kept = {place.id: place for place in (*dossier.blockers, *dossier.lesser)}
    first = [points.section(view, _uncut(one, kept), WHOLE) for one in view.actions]
    others = [points.entry(view, _uncut(one, kept), WHOLE, reason_of_a_p2=True) for one in view.lesser]
    title = say("Points to settle") if view.only_requirements else say("Actions")
    return md.titled(
        f"## {title}",
        md.paragraphs(
            f"<sub>{_legend(view)}</sub>" if first else "",
            *first,
            md.titled(f"### {say('Less urgent')}", md.bullets(others)),
            history.unrecorded_points(dossier, view),
        ),
    )


def open_decisions(dossier: Dossier, view: View) -> str:
    """Lists what the panel could not settle, and leaves to a person. Only a tie is not explained above."""
    say, kept = view.say, {place.id: place for place in dossier.lesser}
    lines = [points.entry(view, _uncut(one, kept), WHOLE) for one in view.ties]
    split = {place.point.lead for place, _ in view.divergences}
    others = (one for one in (*view.actions, *view.lesser) if one.point.disputed or one.id in split)
    lines += [f"{view.name(one.point)} · {view.priority(one.point)}" for one in others]
    lead = say("The seats did not agree on these, so a person decides.")
    return md.titled(f"## {say('Open decisions')}\n\n{lead}", md.bullets(lines))


def _legend(view: View) -> str:
    if view.only_requirements:
        return view.say("P0 must be decided before building, P1 should be, and P2 can wait.")
    return view.say("P0 must be fixed before merging, P1 should be, and P2 can wait.")


def _uncut(tracked: TrackedPoint, kept: dict[str, TrackedPlace]) -> TrackedPoint:
    """The state cuts a point's words when the comment is short of room, and the dossier keeps them."""
    places = (place.but(point=kept.get(place.id, place).point) for place in tracked.places)
    return TrackedPoint(tracked.id, tuple(places))
