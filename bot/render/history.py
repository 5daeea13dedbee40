"""The part of a pull request's report that looks back: earlier points, closed blockers, and every debate."""

from bot.gate.dossier import Dossier
from bot.gate.state import DebateEntry
from bot.gate.tracked import CLOSED_BY_VOTE, TrackedPlace
from bot.record.debate import Debate
from bot.render import markdown as md
from bot.render import proofs
from bot.render.view import View


def earlier_points(dossier: Dossier, view: View) -> str:
    """Those that are still open, or closed without having blocked, and that the rounds below do not show."""
    debated = {id_ for run in dossier.runs for debate in run.debates for id_ in _ids(debate)}
    explained = {place.id for place in _closed_blockers(dossier)}
    lines = [
        " · ".join([view.name(point), view.priority(point), view.link_to(place), view.standing(place.status)])
        for place in view.state.places
        if (point := place.point).stands
        and place.id not in explained
        and (place.id not in debated or place.status in CLOSED_BY_VOTE)
    ]
    return md.titled(view.say("From earlier debates:"), md.bullets(lines))


def unrecorded_points(dossier: Dossier, view: View) -> str:
    recorded = {place.id for place in view.state.places}
    lines = [
        " · ".join([view.name(place.point), view.priority(place.point), view.link_to(place)])
        for place in (*dossier.blockers, *dossier.lesser)
        if place.status == "open" and place.id not in recorded
    ]
    return md.titled(
        view.say("Points that the comment had no room for, as they were found:"), md.bullets(lines)
    )


def closed_blockers(dossier: Dossier, view: View) -> str:
    sections = [_closed(place, view) for place in _closed_blockers(dossier)]
    return md.titled(f"## {view.say('Closed blockers')}", md.paragraphs(*sections))


def debates(dossier: Dossier, view: View) -> str:
    say, spending = view.say, view.state.spending
    if view.state.debates < 2 and not any(entry.rounds_lost for entry in dossier.debates):
        return ""
    head = [say("Debate"), say("Date"), say("Commit"), "P0", say("Tokens"), say("Cost"), say("Remark")]
    cost = md.text(say.money(spending.cost_usd))
    body = md.paragraphs(
        md.table(head, (_debate(entry, view) for entry in dossier.debates)),
        say("Cost so far: {cost}, and calls of unknown price", cost=cost)
        if spending.unpriced
        else say("Cost so far: {cost}", cost=cost),
    )
    return md.fold(say("All debates"), body)


def _ids(debate: Debate) -> list[str]:
    return [point.id for point in (*debate.points, *debate.findings)]


def _closed_blockers(dossier: Dossier) -> list[TrackedPlace]:
    return sorted((one for one in dossier.blockers if one.status != "open"), key=lambda one: one.point.number)


def _closed(place: TrackedPlace, view: View) -> str:
    point, say = place.point, view.say
    against = [vote.reason for vote in point.votes.values() if vote.stance == "reject"]
    why = max(against, key=len, default="") if place.status != "waived" else ""
    return md.paragraphs(
        f"### {point.lead} · {md.text(view.title(point))}",
        f"{view.link_to(place)} · {view.standing(place.status)}",
        view.evidence(place),
        md.text(point.detail),
        md.labelled(view.fix_label(point.mode), md.text(point.fix)),
        md.labelled(say("Why it closed:"), md.text(why)),
        *proofs.as_markdown(view, point.lead),
    )


def _debate(entry: DebateEntry, view: View) -> list[str]:
    say, summary, usage = view.say, entry.summary, entry.summary.usage
    remark = "" if summary.valid else say("not valid")
    if entry.rounds_lost:
        remark = say("its run was stopped before its rounds were saved")
    return [
        str(summary.number),
        f"{summary.started:%Y-%m-%d %H:%M %Z}",
        md.code(summary.commit[:7]),
        ", ".join(summary.p0),
        say.number(usage.input_tokens + usage.output_tokens),
        md.text(say.money(usage.cost_usd if usage.calls else 0)),
        remark,
    ]
