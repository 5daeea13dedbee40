"""The one comment: the synthesis, made from the state alone so that any run can rewrite it."""

import re

from bot.gate.state import Entry
from bot.record.base import Mode
from bot.render import markdown as md
from bot.render.brief import brief, brief_title
from bot.render.status import description, headline, obstacles
from bot.render.view import View
from bot.text import clip

FULL_BLOCKERS = 5  # the rest are folded, so that the comment fits a screen
OTHER_ACTIONS = 5
LISTED = 30
_COMMAND = re.compile(
    r"/multimind(?: (?:waive F\d+|override) [A-Z]+)?|\b(?:max_cost_usd|on_incomplete|fail_on)\b"
)


def comment(view: View, room: int) -> str:
    """Drops whole sections, the least needed first, until it fits."""
    sections = [
        (0, f"## Multi-Mind · {headline(view)}"),
        (0, _opening(view)),
        (1, _trouble(view)),
        (3, _words(view, "summary")),
        (2, _blockers(view)),
        (0, _way_out(view)),
        (4, _other_actions(view)),
        (5, _closed(view)),
        (2, _decisions(view)),
        (6, _words(view, "recommendation")),
        (8, _outdated_words(view)),
        (7, _agreement(view)),
        *((9, _brief(view, mode)) for mode in view.modes),
        (0, _footer(view)),
    ]
    for most in range(9, -1, -1):
        body = md.paragraphs(*(section for need, section in sections if need <= most))
        if len(body) <= room:
            break
    return body


def point_in_full(view: View, entry: Entry) -> str:
    """Why, and the fix."""
    point, say = entry.point, view.say
    return md.paragraphs(
        md.text(clip(point.detail, 900)),
        md.labelled(say("Rule:"), md.text(clip(point.rule, 400)) if point.rule_found else ""),
        md.labelled(say("Fix:"), md.text(clip(point.fix, 600))),
    )


def with_commands(sentence: str) -> str:
    return _COMMAND.sub(r"`\g<0>`", sentence)


def _opening(view: View) -> str:
    """The commit that was debated, and what is new."""
    state, say = view.state, view.say
    parts = [state.part(mode) for mode in view.modes if state.current(mode)]
    head = state.authors_head
    debated = list(dict.fromkeys(part.commit for part in parts))
    shas = ", ".join(md.code(sha[:7]) for sha in debated)
    if not debated or len(parts) < len(view.modes):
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
    if parts:
        facts.append(say("{n} of {total} seats", n=min(part.finishers for part in parts), total=state.seats))
    if state.debates > 1 and view.gate.cause != "debating":
        new = sum(entry.raised == state.debates for entry in view.actions)
        fixed = sum(entry.settled >= state.debates for entry in _fixed(view))
        facts.append(
            say(
                "{new} new, {fixed} fixed, {open} still open",
                new=new,
                fixed=fixed,
                open=len(view.actions) - new,
            )
        )
    if state.afresh:
        facts.append(say("started afresh, as the earlier record was lost"))
    return " · ".join(facts)


def _trouble(view: View) -> str:
    state, gate, say = view.state, view.gate, view.say
    problems, absent, advice = obstacles(view), list(state.absent), list(state.advice)
    lead = ""
    if gate.cause not in ("pass", "blocked") or state.missing():
        lead = with_commands(description(view))
    elif problems and not state.problem:
        lead = say("The last debate failed, so the verdict of the one before it stands.")
    if gate.cause == "override":
        shown = []
    else:  # what to do first stays in sight
        shown = [*problems[:LISTED], *(advice[:1] or absent)] if problems else []
    folded = [line for line in (*problems[:LISTED], *advice, *absent) if line not in shown]
    title = say("Details") if problems else say("Seats that were out")
    return md.paragraphs(
        lead, md.bullets(map(md.text, shown)), md.fold(title, md.bullets(map(md.text, folded)))
    )


def _words(view: View, field: str, outdated: bool = False) -> str:
    blocks = []
    for mode in view.modes:
        part = view.state.part(mode)
        if (part.outdated or not view.state.current(mode)) == outdated:
            labels = [view.say("Recommendation")] * (field != "summary") + [view.term(mode)] * (
                len(view.modes) > 1
            )
            words = md.text(getattr(part, field))
            blocks.append(md.labelled(" · ".join(labels) + ".", words) if labels else words)
    return md.paragraphs(*blocks)


def _outdated_words(view: View) -> str:
    words = md.paragraphs(*(_words(view, field, outdated=True) for field in ("summary", "recommendation")))
    return md.fold(view.say("What the panel wrote before this changed"), words)


def _age(view: View, entry: Entry) -> str:
    if view.state.debates < 2:
        return ""
    return " · " + (view.say("new") if entry.raised == view.state.debates else view.say("still open"))


def _blockers(view: View) -> str:
    shown = [
        md.paragraphs(
            f"### {entry.id} · {md.text(view.title(entry.point))}",
            f"**{view.priority(entry.point)}** · {view.link(entry.point)}{_age(view, entry)} · "
            + view.backing(entry.point),
            view.evidence(entry.point),
            point_in_full(view, entry),
        )
        for entry in view.gate.blockers[:FULL_BLOCKERS]
    ]
    rest = view.gate.blockers[FULL_BLOCKERS:]
    more = md.bullets(_line(view, entry) for entry in rest[: 2 * LISTED])
    return md.paragraphs(*shown, md.fold(view.say("More blockers ({n})", n=len(rest)), more))


def _way_out(view: View) -> str:
    if view.gate.status != "failure":
        return ""
    blockers = view.gate.blockers
    first = next((entry for entry in blockers if not entry.point.secret), None)
    if first is None:
        return "> " + view.say(
            "**To merge:** push a fix, or comment `/multimind waive {id} REASON`.", id=blockers[0].id
        )
    return "> " + view.say(
        "**To merge:** push a fix, contest a point with `/multimind challenge {id} ARGUMENT`, "
        "or accept it with `/multimind waive {id} REASON`.",
        id=first.id,
    )


def _line(view: View, entry: Entry) -> str:
    point = entry.point
    line = f"{view.name(point)} · {view.priority(point)} · {view.link(point)}{_age(view, entry)}"
    return f"{line} · {view.backing(point)}" if point.held or point.disputed else line


def _other_actions(view: View) -> str:
    others = view.actions[len(view.gate.blockers) :]
    first = [
        "<br>".join(filter(None, [_line(view, entry), md.text(clip(entry.point.fix, 240))]))
        for entry in others[:OTHER_ACTIONS]
    ]
    rest = [_line(view, entry) for entry in others[OTHER_ACTIONS:]]
    return md.paragraphs(
        md.titled("### " + view.say("Worth fixing, and not blocking"), md.bullets(first)),
        md.fold(view.say("More actions ({n})", n=len(rest)), md.bullets(rest[:LISTED])),
    )


def _fixed(view: View) -> list[Entry]:
    closed = (entry for entry in view.state.entries if entry.status in ("fixed", "gone"))
    return sorted(closed, key=lambda entry: -entry.settled)


def _closed(view: View) -> str:
    say = view.say
    waived = (entry for entry in view.state.entries if entry.status == "waived")
    lines = [f"✅ {view.name(entry.point)} · {view.standing(entry)}" for entry in _fixed(view)]
    lines += [f"🖊️ {view.name(entry.point)} · {view.standing(entry)}" for entry in waived]
    if len(lines) > OTHER_ACTIONS:
        return md.fold(say("Closed ({n})", n=len(lines)), md.bullets(lines[: 2 * LISTED]))
    return md.titled("### " + say("Closed"), md.bullets(lines))


def _decisions(view: View) -> str:
    state = view.state
    standing = [entry.waiver for entry in state.entries if entry.waiver]
    decisions = {decision.comment: decision for decision in (*state.decisions[-LISTED:], *standing)}
    lines = [
        view.decision(decision.but(reason=clip(decision.reason, 300))) for decision in decisions.values()
    ]
    return md.titled("### " + view.say("Decisions"), md.bullets(lines))


def _agreement(view: View) -> str:
    state, say = view.state, view.say
    upheld = [e.point for e in state.entries if e.status == "open" and e.point.outcome == "upheld"]
    consensus = [f"{view.name(point)} · {view.backing(point)}" for point in upheld[:LISTED]]
    divergences = [
        view.divergence(entry.point, friction)
        for mode in view.modes
        for friction in state.part(mode).divergences
        if (entry := state.entry(friction.id)) and entry.status not in ("fixed", "gone")
    ]
    return md.paragraphs(
        md.fold(say("Consensus ({n})", n=len(upheld)), md.bullets(consensus)),
        md.fold(say("Divergences ({n})", n=len(divergences)), md.bullets(divergences)),
    )


def _brief(view: View, mode: Mode) -> str:
    words = brief(view, mode)
    return md.fold(brief_title(view, mode), words and md.block(words, "text"))


def _footer(view: View) -> str:
    state, say = view.state, view.say
    facts = [f"[{say('Full report')}]({view.report_url})"] if view.report_url else []
    if state.report.summary_url:
        facts = [f"[{say('Full report, in the job summary')}]({state.report.summary_url})"]
    if state.set_aside:
        facts.append(say.count(state.set_aside, "{n} file set aside", "{n} files set aside"))
    cost = md.text(say.money(state.cost_usd))
    if state.unpriced:
        facts.append(say("Cost so far: {cost}, and calls of unknown price", cost=cost))
    elif state.debates:
        facts.append(say("Cost so far: {cost}", cost=cost))
    if state.optional:
        facts.append(say("`multimind/gate` is not a required check, so it stops no merge"))
    return f"<sub>{' · '.join([*facts, '`/multimind help`'])}</sub>"
