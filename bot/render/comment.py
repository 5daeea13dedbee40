"""The one comment: the synthesis, made from the state alone so that any run can rewrite it."""

import re
from collections.abc import Sequence

from bot.gate.scope import Scope
from bot.gate.tracked import CLOSED, TrackedPoint
from bot.record.point import RANK
from bot.record.proof import Proof
from bot.render import markdown as md
from bot.render import points, proofs
from bot.render.brief import brief, brief_title
from bot.render.status import description, headline, obstacles, requirements_verdict
from bot.render.view import View
from bot.text import clip

FULL_BLOCKERS = 5  # the rest are folded, so that the comment fits a screen
OTHER_ACTIONS = 5
LISTED = 30
EXPLAINED = 10
MAIN_RISKS = 3
_COMMAND = re.compile(
    r"/multimind(?:/[\w-]+)?(?: (?:waive (?:F\d+|overflow|[A-Z]+)|override) [A-Z]+)?"
    r"|\b(?:max_cost_usd(?:_per_month)?|on_incomplete|fail_on)\b"
)


def comment(view: View, room: int) -> str:
    """Drops whole sections, the least needed first, until it fits."""
    sections = [
        (0, "## " + " · ".join(filter(None, ["Multi-Mind", md.text(view.job), headline(view)]))),
        (0, _opening(view)),
        (1, _trouble(view)),
        (3, _words(view, "summary")),
        (3, requirements_verdict(view)),
        (6, scores_and_risks(view)),
        (2, _blockers(view)),
        (0, way_out(view)),
        (3, _open_decisions(view)),
        (4, _other_actions(view)),
        (5, _further_points(view)),
        (6, _not_upheld(view)),
        (4, _unseen(view)),
        (5, _closed(view)),
        (2, _decisions(view)),
        (6, _words(view, "recommendation")),
        (8, _outdated_words(view)),
        (7, _agreement(view)),
        (9, _brief(view)),
        (6, _judged_against(view)),
    ]
    shortened = f"*{view.say('This comment is shortened to fit. The report has everything.')}*"
    for most in range(9, -1, -1):
        kept = [section for need, section in sections if need <= most]
        dropped = any(section for need, section in sections if need > most)
        body = md.paragraphs(*kept, shortened if dropped else "", _footer(view))
        if len(body) <= room:
            break
    return body


def with_commands(sentence: str) -> str:
    return _COMMAND.sub(r"`\g<0>`", sentence)


def scores_and_risks(view: View) -> str:
    say, lines = view.say, []
    for mode in filter(view.state.is_debated, view.modes):
        result, name = view.state.result(mode), f"{view.term(mode)} · " * (len(view.modes) > 1)
        scores = ", ".join(f"{seat} {view.score(score)}" for seat, score in result.scores.items())
        risks = " · ".join(md.text(clip(risk.title, 80)) for risk in result.risks[:MAIN_RISKS])
        lines += [
            md.labelled(name + say("Scores out of 10:"), scores),
            md.labelled(say("Main risks:"), risks),
        ]
    return md.lines(*lines)


def _judged_against(view: View) -> str:
    names = view.state.result("review").judged_against if "review" in view.modes else ()
    return md.labelled(view.say("The code was judged against:"), ", ".join(map(md.code, names)))


def _open_decisions(view: View) -> str:
    """A blocker shows its own options, so this only adds the command for it."""
    say, blocking = view.say, {one.id for one in view.gate.blockers}
    if not view.open_decisions:
        return ""
    listed = [one for one in view.open_decisions if one.id not in blocking]
    entries = [points.entry(view, one, 600) for one in listed[:EXPLAINED]]
    entries += [points.line(view, one) for one in listed[EXPLAINED:]]
    hint = say("**To decide:** comment `/multimind decide {id} TEXT`.", id=view.open_decisions[0].id)
    if view.state.choice_on(view.open_decisions[0].id):
        hint += " " + say("To take an option as it stands, TEXT is `A` or `B`.")
    section = md.titled(f"### {say('Open decisions')}", md.bullets(view.at_most(LISTED, entries)))
    return md.paragraphs(section, f"> {hint}")


def _unseen(view: View) -> str:
    files = [f"{md.code(file.path)} · {md.text(file.reason)}" for file in view.state.external_files]
    return md.titled(f"**{view.say('Not read:')}**", md.bullets(files))


def _opening(view: View) -> str:
    """The commit that was debated, and what is new."""
    state, say = view.state, view.say
    results = [state.result(mode) for mode in view.modes if state.is_debated(mode)]
    head = state.authors_head
    debated = list(dict.fromkeys(result.commit for result in results))
    shas = ", ".join(md.code(sha[:7]) for sha in debated)
    if not debated or len(results) < len(view.modes):
        facts = [say("Commit {sha}", sha=md.code(head[:7]))]
    elif head in debated:
        facts = [say("Debated {sha}", sha=shas)]
    else:
        facts = [
            say(
                "Debated {sha}, and carried to {head}, whose diff is the same",
                sha=shas,
                head=md.code(head[:7]),
            )
        ]
    if results:
        seats = min(result.finishers for result in results)
        facts.append(say("{n} of {total} seats", n=seats, total=state.seating.seats))
    if state.debates > 1 and view.gate.cause != "debating":
        facts.append(_progress(view))
    if state.started_afresh:
        facts.append(say("started afresh, as the earlier record was lost"))
    return " · ".join(facts)


def _progress(view: View) -> str:
    """What the latest debate changed."""
    latest = view.state.debates
    new = sum(points.is_new(view, point) for point in view.actions)
    closed = [point.status for point in _closed_points(view) if point.main.closed_in >= latest]
    fixed = sum(status not in ("withdrawn", "ignored") for status in closed)
    counts = {"new": new, "fixed": fixed, "open": len(view.actions) - new}
    if "withdrawn" in closed:
        return view.say(
            "{new} new, {fixed} fixed, {withdrawn} withdrawn, {open} still open",
            withdrawn=closed.count("withdrawn"),
            **counts,
        )
    return view.say("{new} new, {fixed} fixed, {open} still open", **counts)


def _trouble(view: View) -> str:
    state, gate, say = view.state, view.gate, view.say
    problems, absent, advice = (
        view.at_most(LISTED, obstacles(view)),
        state.seating.absent,
        state.seating.advice,
    )
    lead = ""
    if gate.cause not in ("pass", "blocked") or state.incomplete_modes():
        lead = with_commands(description(view))
    elif problems and not state.settings_problem:
        lead = say("The last debate failed, so the verdict of the one before it stands.")
    shown = []
    if problems and gate.cause != "override":  # what to do first stays in sight
        shown = [*problems, *(advice[:1] or absent)]
    elif not (
        absent and (state.incomplete_modes() or any(state.result(mode).failure for mode in view.modes))
    ):
        shown = list(advice)  # with enough seats, it warns of models that are about to end
    folded = [line for line in (*problems, *advice, *absent) if line not in shown]
    title = say("Details") if problems else say("Seats that were out")
    return md.paragraphs(
        lead, md.bullets(map(md.text, shown)), md.fold(title, md.bullets(map(md.text, folded)))
    )


def _words(view: View, field: str, outdated: bool = False) -> str:
    blocks = []
    for mode in view.modes:
        result = view.state.result(mode)
        if (result.outdated or not view.state.is_debated(mode)) != outdated:
            continue
        labels = [] if field == "summary" else [view.say("Recommendation")]
        if len(view.modes) > 1:
            labels.append(view.term(mode))
        words = md.text(getattr(result, field))
        blocks.append(md.labelled(" · ".join(labels) + ".", words) if labels else words)
    return md.paragraphs(*blocks)


def _outdated_words(view: View) -> str:
    words = md.paragraphs(*(_words(view, field, outdated=True) for field in ("summary", "recommendation")))
    return md.fold(view.say("What the panel wrote before this changed"), words)


def _blockers(view: View) -> str:
    blockers = view.gate.blockers
    shown = [points.section(view, one) for one in blockers[:FULL_BLOCKERS]]
    rest = _entries(view, blockers[FULL_BLOCKERS:])
    more = md.bullets(view.at_most(2 * LISTED, rest))
    title = view.say("More blockers ({n})", n=len(rest))
    return md.paragraphs(*shown, md.fold(title, more))


def _entries(view: View, listed: Sequence[TrackedPoint]) -> list[str]:
    """For a fold. Far down a long list there is room for one line each."""
    explained = [points.entry(view, one, 240) for one in listed[:EXPLAINED]]
    return [*explained, *(points.line(view, one) for one in listed[EXPLAINED:])]


def way_out(view: View) -> str:
    gate, say = view.gate, view.say
    overflow = ""
    if gate.unrecorded:
        overflow = "> " + say.count(
            gate.unrecorded,
            "**{n} more blocker** found no room in this comment. {report} lists it. "
            "Push fixes, split the pull request, or comment `/multimind waive overflow REASON`.",
            "**{n} more blockers** found no room in this comment. {report} lists them. "
            "Push fixes, split the pull request, or comment `/multimind waive overflow REASON`.",
            report=_report_link(view) or say("The report"),
        )
    if gate.cause != "blocked":
        return overflow
    votable = [one for one in gate.blockers if one.main.file_digest and not one.point.secret]
    if votable and view.only_requirements:
        words = say(
            "**To go ahead:** update the document, contest a point with "
            "`/multimind challenge {id} ARGUMENT`, or accept it with `/multimind waive {id} REASON`.",
            id=votable[0].id,
        )
    elif votable:
        words = say(
            "**To merge:** push a fix, contest a point with `/multimind challenge {id} ARGUMENT`, "
            "or accept it with `/multimind waive {id} REASON`.",
            id=votable[0].id,
        )
    elif any(one.main.file_digest for one in gate.blockers):
        words = say(
            "**To merge:** push a fix, or comment `/multimind waive {id} REASON`.", id=gate.blockers[0].id
        )
    else:
        words = say("**To merge:** comment `/multimind waive {id} REASON`.", id=gate.blockers[0].id)
    return md.paragraphs(overflow, f"> {words}")


def _not_blocking(view: View) -> tuple[list[TrackedPoint], list[TrackedPoint]]:
    """Every other open point, as the rapporteur may name any: those in sight, and those in a fold."""
    actions = view.actions[len(view.gate.blockers) :]
    decisions = {one.id for one in view.open_decisions}
    ranked = sorted(
        (one for one in (*actions, *view.lesser) if one.id not in decisions),
        key=lambda one: RANK[one.point.priority],
    )
    shown = [one for one in ranked if one.action or one.point.priority != "P2"][:OTHER_ACTIONS]
    ids = {one.id for one in shown}
    return shown, [one for one in ranked if one.id not in ids]


def _other_actions(view: View) -> str:
    say, (shown, _) = view.say, _not_blocking(view)
    title = (
        say("Worth settling, and not blocking")
        if view.only_requirements
        else say("Worth fixing, and not blocking")
    )
    return md.titled(f"### {title}", md.bullets(points.entry(view, one) for one in shown))


def _further_points(view: View) -> str:
    say, (_, rest) = view.say, _not_blocking(view)
    forgotten = sum(view.state.result(mode).forgotten for mode in view.modes)
    more = say.count(
        forgotten, "The report has {n} lesser point more.", "The report has {n} lesser points more."
    )
    return md.paragraphs(
        md.fold(
            say("More points ({n})", n=len(rest)), md.bullets(view.at_most(LISTED, _entries(view, rest)))
        ),
        more if forgotten else "",
    )


def _not_upheld(view: View) -> str:
    """Those that the rapporteur names by their id all the same."""
    results = [view.state.result(mode) for mode in view.modes]
    named = {id_ for one in results for id_ in re.findall(r"\bF\d+\b", f"{one.summary} {one.recommendation}")}
    lines = [
        f"{view.name(one.point)} · {view.term(one.point.outcome)} · {view.links_to(one)}"
        for one in view.points
        if one.id in named and not one.point.stands and one.status not in CLOSED
    ]
    return md.fold(view.say("Not upheld ({n})", n=len(lines)), md.bullets(view.at_most(LISTED, lines)))


def _closed_points(view: View) -> list[TrackedPoint]:
    return sorted((one for one in view.points if one.status in CLOSED), key=lambda one: -one.main.closed_in)


def _closed(view: View) -> str:
    say, icons = view.say, {"waived": "🖊️", "withdrawn": "↩️"}
    heard = [
        one
        for one in view.points
        if one.status == "rejected" and view.state.proofs.get(one.id, Proof()).heard_on
    ]
    lines = []
    for one in (*_closed_points(view), *heard, *(one for one in view.points if one.status == "waived")):
        status = "withdrawn" if one in heard else one.status
        tested = map(md.text, proofs.as_text(view, one.id) if one.status != "waived" else ())
        lines.append(
            " · ".join([f"{icons.get(status, '✅')} {view.name(one.point)}", view.standing(status), *tested])
        )
    left = {one.id for one in (*view.undecided, *view.gate.blockers)}
    decided = (one for one in view.points if one.status == "open" and one.id not in left)
    lines += [f"⚖️ {view.name(one.point)} · {say('decided')}" for one in decided]
    if len(lines) > OTHER_ACTIONS:
        return md.fold(say("Closed ({n})", n=len(lines)), md.bullets(view.at_most(2 * LISTED, lines)))
    return md.titled("### " + say("Closed"), md.bullets(lines))


def _decisions(view: View) -> str:
    state = view.state
    standing = [place.waiver for place in state.places if place.waiver]
    decisions = {decision.comment: decision for decision in (*state.decisions[-LISTED:], *standing)}
    lines = [
        view.decision(decision.but(reason=clip(decision.reason, 300))) for decision in decisions.values()
    ]
    if any(decision.comment not in decisions for decision in state.decisions):
        lines.insert(0, view.say("Earlier decisions are in the report."))
    return md.titled("### " + view.say("Decisions"), md.bullets(lines))


def _agreement(view: View) -> str:
    say, split = view.say, {place.point.lead for place, one in view.divergences if one.kind != "choice"}
    upheld = [one.point for one in view.points if one.status == "open" and one.point.outcome == "upheld"]
    consensus = [f"{view.name(point)} · {view.backing(point)}" for point in upheld if point.id not in split]
    shown = {one.id for one in view.ties}
    others = (pair for pair in view.divergences if pair[1].kind != "choice" and pair[0].id not in shown)
    divergences = [view.divergence(place.point, friction) for place, friction in others]
    return md.paragraphs(
        md.fold(say("Consensus ({n})", n=len(consensus)), md.bullets(view.at_most(LISTED, consensus))),
        md.fold(say("Divergences ({n})", n=len(divergences)), md.bullets(divergences)),
    )


def _brief(view: View) -> str:
    words = brief(view, "review")
    return md.fold(brief_title(view, "review"), words and md.block(words, "text"))


def _report_link(view: View) -> str:
    if url := view.state.report.summary_url:
        return f"[{view.say('Full report, in the job summary')}]({url})"
    return f"[{view.say('Full report')}]({view.report_url})" if view.report_url else ""


def _footer(view: View) -> str:
    state, say = view.state, view.say
    facts = [_report_link(view)]
    if state.set_aside:
        facts.append(say.count(state.set_aside, "{n} file set aside", "{n} files set aside"))
    cost = md.text(say.money(state.spending.cost_usd))
    if state.spending.unpriced:
        facts.append(say("Cost so far: {cost}, and calls of unknown price", cost=cost))
    elif state.debates:
        facts.append(say("Cost so far: {cost}", cost=cost))
    if state.gate_not_required:
        context = Scope(view.job).context
        facts.append(say("`{context}` is not a required check, so it stops no merge", context=context))
    if "prd" in view.modes and not state.undebated():
        facts.append(say("`/multimind next` drafts the architecture"))
    facts.append(md.code(f"{say.command} help"))
    return f"<sub>{' · '.join(filter(None, facts))}</sub>"
