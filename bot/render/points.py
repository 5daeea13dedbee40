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


def section(view: View, tracked: TrackedPoint, limit: int = 900) -> str:
    """Under a heading of its own, with its lines. `limit` is for each of the seats' texts."""
    point = tracked.point
    return md.paragraphs(
        f"### {tracked.id} · {md.text(view.title(point))}",
        f"**{view.priority(point)}** · {view.link_to(tracked.main)}{_age(view, tracked)} · "
        + view.backing(point),
        view.evidence(tracked.main),
        point_in_full(view, point, limit),
        _other_places(view, tracked),
    )


def point_in_full(view: View, point: Point, limit: int = 900) -> str:
    """Why, what it rests on, and the fix."""
    say, others = view.say, [place for place in point.support if not place.contradicted]
    return md.paragraphs(
        *_contradicted(view, point),
        md.text(clip(point.detail, limit)),
        md.titled(f"**{say('It rests on:')}**", md.bullets(_passages(view, point, others))),
        md.labelled(say("Rule:"), md.text(clip(point.rule, limit // 2)) if point.rule_found else ""),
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
    return f"{words} · {view.backing(point)}" if point.exemption or point.disputed or point.is_tied else words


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
