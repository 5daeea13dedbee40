"""What goes out beside the comment: inline comments, the review that carries them, and replies."""

import hashlib
import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.diff.indentation import indented_like
from bot.gate.scope import NAME
from bot.gate.tracked import TrackedPlace, TrackedPoint
from bot.i18n import Words
from bot.paths import is_code
from bot.render import markdown as md
from bot.render.brief import brief_title, fix_brief
from bot.render.plain import visible
from bot.render.points import point_in_full
from bot.render.view import MAX_PLACES, View
from bot.secrets.detect import holds_mask

_PLACE = re.compile(rf"<!-- multimind:point (F\d{{1,9}})(?: ({NAME}))? -->")
MAX_LISTED = 30


class Thread(NamedTuple):
    """What one of our inline comments is about."""

    place: str  # its id
    job: str


def thread_of(body: str) -> Thread | None:
    found = _PLACE.match(body)
    return Thread(found[1], found[2] or "") if found else None


def inline_comment(view: View, place: TrackedPlace, whole_place: bool, nearby: Sequence[str] = ()) -> str:
    """`whole_place` says that it is on exactly the quoted lines. `nearby` are lines of their file."""
    point = place.point
    others = [view.link_to(one) for one in view.state.places if _is_another_place(one, place)]
    old = point.place.text if point.place else ""
    new = indented_like(old, point.replacement, nearby, is_code(point.path)) or ""
    clean = whole_place and new.strip() and new != old and visible(new) == new and not holds_mask(new + old)
    hint = view.say(
        "Reply `/multimind ask QUESTION`, `/multimind fix`, `/multimind challenge ARGUMENT` "
        "or `/multimind waive REASON`."
    )
    if point.secret:
        hint = view.say("Reply `/multimind waive REASON`.")
    return f"<!-- multimind:point {f'{place.id} {view.job}'.strip()} -->\n" + md.paragraphs(
        f"**{point.lead} · {view.priority(point)} ·** {md.text(view.title(point))}",
        point_in_full(view, point),
        md.labelled(view.say("Also at:"), ", ".join(view.at_most(MAX_PLACES, others))),
        md.block(new, "suggestion") if clean else "",
        _brief(view, place) if point.mode == "review" and not point.secret else "",
        f"<sub>{view.backing(point)} {hint}</sub>",
    )


def _brief(view: View, place: TrackedPlace) -> str:
    words = fix_brief(view, [TrackedPoint(place.point.lead, (place,))])
    return md.fold(brief_title(view, "review"), words and md.block(words, "text"))


def review_marker(view: View, news: Sequence[str]) -> str:
    """The same for the same news, so that a run can tell that an earlier one has sent it."""
    state = view.state
    key = ascii((view.job, state.authors_head, state.debates, len(state.decisions), sorted(news)))
    return f"<!-- multimind:review {hashlib.sha256(key.encode()).hexdigest()[:12]} -->"


def review(view: View, points: Sequence[TrackedPoint], marker: str, comment_url: str) -> str:
    lines = [f"{view.name(one.point)} · {view.priority(one.point)} · {view.links_to(one)}" for one in points]
    intro = view.say.count(
        len(points),
        "Multi-Mind has {n} new point for you. [Its comment]({url}) holds the verdict.",
        "Multi-Mind has {n} new points for you. [Its comment]({url}) holds the verdict.",
        url=comment_url,
    )
    return f"{marker}\n" + md.paragraphs(intro, md.bullets(view.at_most(MAX_LISTED, lines)))


def reply(comment: int, job: str, words: str) -> str:
    """`words` is Markdown already."""
    return f"<!-- multimind:reply {f'{comment} {job}'.strip()} -->\n{words}"


def conclusion(comment: int, job: str, words: str) -> str:
    """A reply that a run which is repeated must not give, or pay for, again."""
    return reply(comment, job, f"<!-- multimind:done -->\n{words}")


def help_text(usages: Sequence[tuple[str, str]], say: Words) -> str:
    """`usages` holds each way to write a command, with what it does. Both are yet to be translated."""
    rows = [(say(written), say(meaning)) for written, meaning in usages]
    return md.paragraphs(
        md.table([say("Command"), say("What it does")], [(md.code(name), words) for name, words in rows]),
        say("Commands need write access. Under one of our inline comments, the id is implied."),
    )


def _is_another_place(other: TrackedPlace, place: TrackedPlace) -> bool:
    return other.point.lead == place.point.lead and other.id != place.id and other.status == "open"
