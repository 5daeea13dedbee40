"""One point, as the comment, an inline comment and the report all show it."""

from collections.abc import Sequence

from bot.gate.tracked import TrackedPoint
from bot.record.point import Point
from bot.record.subject import Place
from bot.render import markdown as md
from bot.render import proofs, settling
from bot.render.view import View
from bot.text import clip

LISTED = 30
QUOTED_PLACES = 3
SUPPORT_IN_SIGHT = 1


def section(view: View, tracked: TrackedPoint, limit: int = 900) -> str:
    """Writes a point under a heading of its own. `limit` is for each of the seats' texts."""
    point = tracked.point
    return md.paragraphs(
        f"### {tracked.id} · {md.text(view.title(point))}",
        f"**{view.priority(point)}** · {view.link_to(tracked.main)}{_age(view, tracked)} · "
        + view.backing(point),
        body(view, tracked, limit),
    )


def body(view: View, tracked: TrackedPoint, limit: int = 900) -> str:
    """Gives a point's lines, all that the panel says of it, and its other places."""
    return md.paragraphs(
        view.evidence(tracked.main), point_in_full(view, tracked.point, limit), _other_places(view, tracked)
    )


def in_short(view: View, tracked: TrackedPoint, limit: int = 600) -> str:
    """Gives a point's reason and fix. A contradiction comes with both its passages."""
    point, opposed = tracked.point, _contradicted(view, tracked.point)
    return md.paragraphs(
        view.evidence(tracked.main) if opposed else "",
        *opposed,
        md.text(clip(point.detail, limit)),
        *settling.as_markdown(view, point, limit),
        *proofs.as_markdown(view, tracked.id),
        f"<sub>{view.backing(point)}</sub>" if _is_in_doubt(point) else "",
    )


def _is_in_doubt(point: Point) -> bool:
    return bool(point.exemption or point.disputed or point.is_tied)


def point_in_full(view: View, point: Point, limit: int = 900) -> str:
    """Why, what it rests on, and the fix."""
    say, rule = view.say, point.rule if point.rule_source else ""
    others = [one for one in point.support if not (one.contradicted or (rule and rule in one.text))]
    support = md.bullets(_passages(view, point, others))
    return md.paragraphs(
        *_contradicted(view, point),
        md.text(clip(point.detail, limit)),
        md.fold(say("What it rests on ({n})", n=len(others)), support)
        if len(others) > SUPPORT_IN_SIGHT
        else md.titled(f"**{say('It rests on:')}**", support),
        md.labelled(say("Rule:"), md.text(view.rule(point, limit // 2))),
        *settling.as_markdown(view, point, limit),
        *proofs.as_markdown(view, point.lead),
    )


def _passages(view: View, point: Point, places: Sequence[Place]) -> list[str]:
    tracked = view.state.point(point.lead)
    return view.support(places, tracked.main.voted_at if tracked else "")


def _contradicted(view: View, point: Point) -> list[str]:
    passages = _passages(view, point, [place for place in point.support if place.contradicted])
    return [md.labelled(view.say("It contradicts:"), passage) for passage in passages]


def line(view: View, tracked: TrackedPoint) -> str:
    point = tracked.point
    words = f"{view.name(point)} · {view.priority(point)} · {view.links_to(tracked)}{_age(view, tracked)}"
    return f"{words} · {view.backing(point)}" if _is_in_doubt(point) else words


def entry(view: View, tracked: TrackedPoint, limit: int = 400, reason_of_a_p2: bool = False) -> str:
    """Writes a point for a list. A contradiction comes with both its passages."""
    point, head = tracked.point, line(view, tracked)
    if (opposed := _contradicted(view, point)) and (evidence := view.evidence(tracked.main)):
        head = f"{head}\n{evidence}"
    reason = md.text(clip(point.detail, limit)) if point.priority != "P2" or reason_of_a_p2 else ""
    result, *test = proofs.as_markdown(view, tracked.id) or [""]
    return md.paragraphs(
        md.lines(head, *opposed, reason, *settling.as_markdown(view, point, limit), result), *test
    )


def is_new(view: View, point: TrackedPoint) -> bool:
    return all(place.raised_in == view.state.debates for place in point.places)


def _age(view: View, point: TrackedPoint) -> str:
    if view.state.debates < 2:
        return ""
    return " · " + (view.say("new") if is_new(view, point) else view.say("still open"))


def _other_places(view: View, point: TrackedPoint) -> str:
    """The first place in each further file is quoted, and the rest are named."""
    blocks: list[str] = []
    lines, files = [], {point.point.path}
    for place in point.other_places:
        if place.status == "open" and place.point.path not in files and len(blocks) < QUOTED_PLACES:
            files.add(place.point.path)
            label = md.labelled(view.say("Also at:"), view.link_to(place))
            blocks.append(md.paragraphs(label, view.evidence(place)))
        else:
            lines.append(f"{view.link_to(place)} · {view.standing(place.status)}")
    listed = md.titled(f"**{view.say('Its other places:')}**", md.bullets(view.at_most(LISTED, lines)))
    return md.paragraphs(*blocks, listed)
