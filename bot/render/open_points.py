"""The comment's open points: a line for each, what to do, and then each one's reason and fix."""

from collections.abc import Sequence

from bot.gate.tracked import TrackedPoint
from bot.record.point import RANK
from bot.render import markdown as md
from bot.render import points, proofs
from bot.render.view import View

IN_SIGHT = 5  # blockers, and as many other actions. The rest are folded, so that the comment fits a screen.
EXPLAINED = 10
LISTED = 30


def in_sight(view: View) -> list[TrackedPoint]:
    """Lists the points that the comment opens with: blockers, open decisions, and then other actions."""
    blockers = view.gate.blockers
    decisions = [one for one in view.open_decisions if one not in blockers]
    actions = [one for one in _others(view) if one.action or one.point.priority != "P2"]
    return [*blockers[:IN_SIGHT], *decisions[:EXPLAINED], *actions[:IN_SIGHT]]


def listing(view: View) -> str:
    def line(one: TrackedPoint) -> str:
        proof = proofs.proof_of(view, one.id)
        remarks = [
            view.say("to decide") if view.state.choice_on(one.id) else "",
            view.say("proved") if proof and proof.is_proved else "",
            view.say("new") if view.state.debates > 1 and points.is_new(view, one) else "",
        ]
        words = [f"**{one.id}** {view.priority(one.point)}", md.text(view.title(one.point)), *remarks]
        return " · ".join(filter(None, words))

    return md.bullets(map(line, in_sight(view)))


def explained(view: View, blocking: bool) -> str:
    """Gives the listed blockers, or the other listed points, without the titles that the list has given."""
    blocks = []
    for one in in_sight(view):
        if (one in view.gate.blockers) != blocking:
            continue
        if blocking:
            body = [points.body(view, one), f"<sub>{view.backing(one.point)}</sub>"]
            blocks.append(md.paragraphs(f"### {one.id} · {view.link_to(one.main)}", *body))
        else:
            blocks.append(md.paragraphs(f"### {one.id} · {view.links_to(one)}", points.in_short(view, one)))
    return md.paragraphs(*blocks)


def more_blockers(view: View) -> str:
    rest = _entries(view, view.gate.blockers[IN_SIGHT:])
    return md.fold(view.say("More blockers ({n})", n=len(rest)), md.bullets(view.at_most(2 * LISTED, rest)))


def more_points(view: View) -> str:
    """Folds every other open point, as the rapporteur may name any."""
    say, shown = view.say, {one.id for one in (*in_sight(view), *view.gate.blockers)}
    rest = [one for one in (*view.open_decisions, *_others(view)) if one.id not in shown]
    forgotten = sum(view.state.result(mode).forgotten for mode in view.modes)
    more = say.count(
        forgotten, "The report has {n} lesser point more.", "The report has {n} lesser points more."
    )
    entries = md.bullets(view.at_most(LISTED, _entries(view, rest)))
    return md.paragraphs(md.fold(say("More points ({n})", n=len(rest)), entries), more if forgotten else "")


def what_to_do(view: View) -> str:
    gate, say, lines = view.gate, view.say, []
    if gate.unrecorded:
        lines.append(
            say.count(
                gate.unrecorded,
                "**{n} more blocker** found no room in this comment. {report} lists it. "
                "Push fixes, split the pull request, or comment `/multimind waive overflow REASON`.",
                "**{n} more blockers** found no room in this comment. {report} lists them. "
                "Push fixes, split the pull request, or comment `/multimind waive overflow REASON`.",
                report=view.report_link or say("The report"),
            )
        )
    if gate.cause == "blocked":
        lines.append(_to_merge(view))
    elif gate.blockers and not view.enforced:
        lines.append(say("**Advice only:** you can merge, as `fail_on` is `never`."))
    if view.open_decisions:
        id_ = view.open_decisions[0].id
        hint = say("**To decide:** comment `/multimind decide {id} TEXT`.", id=id_)
        lines.append(f"{hint} {say('TEXT may be `A` or `B`.')}" if view.state.choice_on(id_) else hint)
    return "> " + "<br>".join(lines) if lines else ""


def how_to_contest(view: View) -> str:
    votable = [one for one in view.gate.blockers if one.main.file_digest and not one.point.secret]
    if not votable:
        return ""
    return view.say("If a point is wrong, comment `/multimind challenge {id} ARGUMENT`.", id=votable[0].id)


def _to_merge(view: View) -> str:
    say, id_ = view.say, view.enforced[0].id
    if not any(one.main.file_digest for one in view.enforced):
        return say("**To merge:** comment `/multimind waive {id} REASON`.", id=id_)
    if view.only_requirements:
        return say("**To go ahead:** update the document, or comment `/multimind waive {id} REASON`.", id=id_)
    return say("**To merge:** push a fix, or comment `/multimind waive {id} REASON`.", id=id_)


def _others(view: View) -> list[TrackedPoint]:
    """Lists the open points that neither block nor wait for a decision, with the gravest first."""
    taken = {one.id for one in (*view.gate.blockers, *view.open_decisions)}
    others = (one for one in (*view.actions, *view.lesser) if one.id not in taken)
    return sorted(others, key=lambda one: RANK[one.point.priority])


def _entries(view: View, listed: Sequence[TrackedPoint]) -> list[str]:
    """Writes points for a fold. Far down a long list there is room for one line each."""
    first = [points.entry(view, one, 240) for one in listed[:EXPLAINED]]
    return [*first, *(points.line(view, one) for one in listed[EXPLAINED:])]
