"""One point, as the comment, an inline comment and the report all show it."""

from bot.gate.tracked import TrackedPoint
from bot.record.point import Point
from bot.render import markdown as md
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
        view.wording(point, limit),
        _other_places(view, tracked),
    )


def point_in_full(view: View, point: Point, limit: int = 900) -> str:
    """Why, what it rests on, and the fix."""
    say, tracked = view.say, view.state.point(point.lead)
    support = view.support(point.support, tracked.main.voted_at if tracked else "")
    return md.paragraphs(
        md.text(clip(point.detail, limit)),
        md.titled(f"**{say('It rests on:')}**", md.bullets(support)),
        md.labelled(say("Rule:"), md.text(clip(point.rule, limit // 2)) if point.rule_found else ""),
        *view.fix(point, limit * 2 // 3),
        md.fold(say("What other seats add"), md.bullets(view.variants(point, limit * 2 // 3))),
    )


def line(view: View, tracked: TrackedPoint) -> str:
    point = tracked.point
    words = f"{view.name(point)} · {view.priority(point)} · {view.links_to(tracked)}{_age(view, tracked)}"
    return f"{words} · {view.backing(point)}" if point.exemption or point.disputed else words


def entry(view: View, tracked: TrackedPoint, limit: int = 400) -> str:
    """For a list: the line, the reason unless the point can wait, and the fix."""
    point = tracked.point
    reason = "" if point.priority == "P2" else md.text(clip(point.detail, limit))
    fix = view.fix(point, limit)[:2]  # with the first thing that is held against it
    return md.lines(line(view, tracked), reason, *fix, view.wording(point, limit))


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
