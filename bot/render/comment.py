"""The one comment: the synthesis, made from the state alone so that any run can rewrite it."""

import re

from bot.gate.scope import Scope
from bot.render import closed_points, open_points, points
from bot.render import markdown as md
from bot.render.status import description, headline, obstacles, requirements_verdict
from bot.render.view import View
from bot.text import clip

LISTED = 30
MAIN_RISKS = 3
OPENING_WORDS = 60
_WORD = re.compile(r"\w\S*")
_COMMAND = re.compile(
    r"/multimind(?:/[\w-]+)?(?: (?:[a-z]+ (?:F\d+|overflow|[A-Z]+)|override) [A-Z]+\b)?"
    r"|\b(?:max_cost_usd(?:_per_month)?|on_incomplete|fail_on)\b"
)


def comment(view: View, room: int) -> str:
    """Drops whole sections, the least needed first, until it fits."""
    heading = "## " + " · ".join(filter(None, ["Multi-Mind", md.text(view.job), headline(view)]))
    listing, to_do = open_points.listing(view), open_points.what_to_do(view)
    # Long titles must not push what to do out of the opening.
    is_short = len(_WORD.findall(f"{heading} {listing} {to_do}")) <= OPENING_WORDS
    sections = [
        (0, heading),
        (1, _trouble(view)),
        *([(1, listing), (0, to_do)] if is_short else [(0, to_do), (1, listing)]),
        (3, requirements_verdict(view)),
        (2, closed_points.waived(view)),
        (2, open_points.explained(view, blocking=True)),
        (2, open_points.more_blockers(view)),
        (2, open_points.how_to_contest(view)),
        (3, open_points.explained(view, blocking=False)),
        (5, open_points.more_points(view)),
        (4, _unseen(view)),
        (5, closed_points.closed(view)),
        (2, closed_points.decisions(view)),
        (6, _synthesis(view)),
        (7, closed_points.not_upheld(view)),
        (6, scores_and_risks(view)),
        (6, _judged_against(view)),
    ]
    shortened = f"*{view.say('This comment is shortened to fit. The report has everything.')}*"
    for most in range(7, -1, -1):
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


def _unseen(view: View) -> str:
    files = [f"{md.code(file.path)} · {md.text(file.reason)}" for file in view.state.external_files]
    return md.titled(f"**{view.say('Not read:')}**", md.bullets(files))


def _debated(view: View) -> str:
    """Names the commit that was debated, who read it, and what is new."""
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
    if readers := next((result.readers for result in results if result.readers), ()):
        words = say(
            "{seats} read this small change, and `/multimind` calls all seats", seats=", ".join(readers)
        )
        facts.append(words)
    elif results:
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
    closed = [point.status for point in closed_points.closed_points(view) if point.main.closed_in >= latest]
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
    if gate.cause not in ("pass", "blocked", "advisory") or state.incomplete:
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


def _synthesis(view: View) -> str:
    """Gives the rapporteur's words. They are folded if they repeat the points, or are out of date."""
    say, current = view.say, _words(view, outdated=False)
    if open_points.in_sight(view):
        current = md.fold(say("The panel's summary"), current)
    outdated = md.fold(say("What the panel wrote before this changed"), _words(view, outdated=True))
    return md.paragraphs(current, outdated)


def _words(view: View, outdated: bool) -> str:
    blocks = []
    for mode in view.modes:
        result = view.state.result(mode)
        if (result.outdated or not view.state.is_debated(mode)) == outdated:
            summary = md.text(result.summary)
            blocks.append(md.labelled(f"{view.term(mode)}.", summary) if len(view.modes) > 1 else summary)
            blocks.append(md.labelled(f"{view.say('Recommendation')}.", md.text(result.recommendation)))
    return md.paragraphs(*blocks)


def _footer(view: View) -> str:
    state, say = view.state, view.say
    facts = [view.report_link]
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
    if any(one.point.mode == "review" for one in view.actions):
        facts.append(say("`multimind findings` briefs a coding agent"))
    if "prd" in view.modes and not state.undebated():
        facts.append(say("`/multimind next` drafts the architecture"))
    facts.append(md.code(f"{say.command} help"))
    return f"<sub>{_debated(view)}<br>{' · '.join(filter(None, facts))}</sub>"
