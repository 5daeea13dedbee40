"""The report: the verdict and what to do about it, then everything that was said."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from bot.debate.checklist import checklist
from bot.gate.dossier import Dossier, updated
from bot.gate.state import DebateEntry
from bot.record.base import Mode
from bot.record.debate import Debate, Hearing
from bot.record.panel import Seat
from bot.record.run import Run
from bot.render import history
from bot.render import markdown as md
from bot.render.actions import actions, open_decisions
from bot.render.brief import brief, brief_title
from bot.render.comment import scores_and_risks, with_commands
from bot.render.lessons import lessons_of
from bot.render.open_points import what_to_do
from bot.render.rounds import Rounds
from bot.render.status import description, headline, obstacles, requirements_verdict
from bot.render.view import View


def file_name(day: datetime, topic: str, number: int | None = None, job: str = "") -> str:
    """Only lower-case letters, digits and dashes of the topic reach the path."""
    ascii_topic = unicodedata.normalize("NFKD", topic[:200]).encode("ascii", "ignore").decode().lower()
    slug = "-".join(re.findall("[a-z0-9]+", ascii_topic))[:50].strip("-") or "debate"
    # A dot is in no slug, so no title can give one job the path of another.
    return f"{day:%Y-%m-%d}-{f'pr-{number}-' if number else ''}{slug}{f'.{job}' if job else ''}.md"


def report(run: Run, view: View) -> str:
    """Of one run that stands alone."""
    entry = DebateEntry(summary=run.summary(view.state.debates), run=run)
    state = view.state.but(delivery=view.state.delivery.but(debates=(entry,)))
    return full_report(updated(Dossier(), state, view.settings), view)


def full_report(dossier: Dossier, view: View, versions: Sequence[str] = ()) -> str:
    """Of a pull request's whole life. `versions` are the commits that hold its earlier reports."""
    say, newest = view.say, dossier.runs[-1] if dossier.runs else None
    title = f"# {say('Multi-Mind debate')}"
    debates = [found[1] for found in map(dossier.shown, view.modes) if found]
    sections = [
        f"{title} · {md.text(newest.topic)}" if newest else title,
        f"## {say('Executive summary')}",
        _verdict(dossier, view),
        *(_words(debate, view) for debate in debates),
        scores_and_risks(view),
        *(_caveats(newest, view) if newest else ()),
        actions(dossier, view),
        open_decisions(dossier, view),
        history.closed_blockers(dossier, view),
        md.titled(f"## {say('Next step')}", md.paragraphs(*(_next_step(one, view) for one in debates))),
        lessons_of(newest, view.links.repository if view.links else "", say) if newest else "",
        md.titled(f"## {say('The full record')}", _record(dossier, view, versions)),
        md.titled(
            f"---\n\n# {say('The report before this one, as it was written')}", dossier.inherited.strip()
        ),
    ]
    return md.paragraphs(*sections) + "\n"


def _record(dossier: Dossier, view: View, versions: Sequence[str]) -> str:
    """Everything that was said, in folds."""
    say, newest = view.say, dossier.runs[-1] if dossier.runs else None
    sections = [_metadata(newest, view, versions) if newest else ""]
    for run, debate in filter(None, map(dossier.shown, view.modes)):
        prefix = f"{view.term(debate.mode)} · " if len(view.modes) > 1 else ""
        if run is not newest:
            sections.append(f"### {prefix}{say('From an earlier debate')}")
        rounds = Rounds(debate, run.seats, replace(view, commit=run.commit), prefix)
        sections += [rounds.all(), _checklist(debate, view, prefix)]
    sections += [_challenge(hearing, view) for hearing in dossier.hearings]
    return md.paragraphs(*sections, history.earlier_points(dossier, view), history.debates(dossier, view))


def _challenge(hearing: Hearing, view: View) -> str:
    debate = Debate(mode=hearing.point.mode, next_id=0, points=(hearing.point,))
    id_ = hearing.point.lead
    title = (
        view.say("Challenge of {id}", id=id_)
        if hearing.comment
        else view.say("Hearing of the test of {id}", id=id_)
    )
    rounds = Rounds(debate, (), view)
    place = md.code(view.place(hearing.point))
    return md.fold(
        title, md.paragraphs(place, rounds.frictions.turns(hearing.friction), rounds.looks(hearing.looks))
    )


def _verdict(dossier: Dossier, view: View) -> str:
    say, gate = view.say, view.gate
    blockers = [f"{view.name(one.point)} · {view.links_to(one)}" for one in gate.blockers]
    if gate.unrecorded:
        blockers.append(say("and {n} more, for which the comment had no room", n=gate.unrecorded))
    status = with_commands(description(view))
    if view.only_requirements and gate.cause == "blocked" and not view.state.undebated():
        status = what_to_do(view)
    return md.paragraphs(
        f"**{headline(view)}**",
        md.bullets(blockers),
        status if view.links else "",
        requirements_verdict(view),
        md.titled(say("Why there is no valid debate:"), md.bullets(map(md.text, obstacles(view)))),
        md.titled(say("What people decided:"), md.bullets(map(view.decision, dossier.decisions))),
    )


def _metadata(run: Run, view: View, versions: Sequence[str]) -> str:
    say, usage = view.say, run.usage
    frictions = [friction for debate in run.debates for friction in debate.frictions]
    active = sum(seat.status == "active" for seat in run.seats)
    source = md.code(run.source) + (f" · {md.code(run.commit[:12])}" if run.commit else "")
    facts = [
        (say("Date"), f"{run.started:%Y-%m-%d %H:%M %Z}"),
        (say("Mode"), " + ".join(md.code(debate.mode) for debate in run.debates)),
        (say("Subject"), source),
        (say("Seats"), f"{active}/{len(run.seats)}"),
        (say("Duration"), say("{n} s", n=say.number(run.seconds))),
        (
            say("Frictions"),
            say(
                "{n} debated, {resolved} resolved",
                n=len(frictions),
                resolved=sum(f.status == "resolved" for f in frictions),
            ),
        ),
        (
            say("Tokens"),
            say(
                "{sent} in, {received} out",
                sent=say.number(usage.input_tokens),
                received=say.number(usage.output_tokens),
            ),
        ),
        (say("Cost"), md.text(cost(run, view))),
        (
            say("Earlier versions"),
            ", ".join(
                f"[{n}]({view.links.file(commit, view.state.report.path_in(commit))})"
                for n, commit in enumerate(versions, 1)
                if view.links
            ),
        ),
    ]
    head = [
        say("Seat"),
        say("Persona"),
        say("Model"),
        say("Route"),
        say("Calls"),
        say("Tokens"),
        say("Cost"),
        say("Status"),
    ]
    not_read = [(md.code(file.path), md.text(file.reason)) for file in run.not_read]
    secrets = [(md.code(f"{s.place.path}:{s.place.line}"), md.text(s.kind)) for s in run.secrets]
    about = md.paragraphs(
        md.bullets(f"**{name}** · {value}" for name, value in facts if value),
        md.table(head, (_seat(seat, view) for seat in run.seats)),
    )
    return md.paragraphs(
        md.fold(say("Date, seats and cost"), about),
        md.fold(say("Not read ({n})", n=len(not_read)), md.table([say("File"), say("Reason")], not_read)),
        md.fold(say("Secrets masked ({n})", n=len(secrets)), md.table([say("Place"), say("Kind")], secrets)),
    )


def cost(run: Run, view: View) -> str:
    unpriced = [seat.id for seat in run.seats if seat.usage.calls and seat.usage.cost_usd is None]
    total = view.say.money(run.usage.cost_usd if run.usage.calls else 0)
    if unpriced and run.usage.cost_usd is not None:
        return view.say("{cost}, and unknown for {seats}", cost=total, seats=", ".join(unpriced))
    return total


def _seat(seat: Seat, view: View) -> list[str]:
    say, usage = view.say, seat.usage
    return [
        f"{seat.emoji}&nbsp;{seat.id}",
        md.text(say.known(seat.persona)),
        md.code(seat.model),
        md.text(seat.route),
        str(usage.calls),
        say.number(usage.input_tokens + usage.output_tokens),
        md.text(say.money(usage.cost_usd)) if usage.calls else "",
        say("active") if seat.status == "active" else say("out: {reason}", reason=md.text(seat.reason or "")),
    ]


def _words(debate: Debate, view: View) -> str:
    """The rapporteur's."""
    summary, label = md.text(debate.summary), view.say("Recommendation")
    if len(view.modes) > 1:
        summary = md.labelled(f"{view.term(debate.mode)}.", summary)
        label += f" · {view.term(debate.mode)}"
    words = md.paragraphs(summary, md.labelled(f"{label}.", md.text(debate.recommendation)))
    if view.state.result(debate.mode).outdated:  # it may advise what has since been settled
        return md.fold(view.say("What the panel wrote before this changed"), words)
    return words


def _caveats(run: Run, view: View) -> list[str]:
    """What limits the verdict stays in sight."""
    shared = [model for model, n in Counter(s.model for s in run.seats if s.usage.calls).items() if n > 1]
    notes = [
        view.say(
            "Several seats share the model {model}, so their votes are not independent.", model=md.code(model)
        )
        for model in shared
    ]
    return [*notes, *(md.text(note) for debate in run.debates for note in debate.notes)]


def _checklist(debate: Debate, view: View, prefix: str) -> str:
    checks = checklist(debate)
    title = view.say("Checklist: {n} of {total}", n=sum(met for _, met in checks), total=len(checks))
    return md.fold(
        prefix + title, md.bullets(f"[{'x' if met else ' '}] {view.say(name)}" for name, met in checks)
    )


def _advice(mode: Mode, view: View) -> str:
    say = view.say
    if mode == "review":
        return say("Work through the actions above, or hand this brief to a coding agent.")
    steps = [say("Settle the points above, and update the document.")] if view.actions or view.ties else []
    if view.links:
        return " ".join([*steps, say("For an architecture note, comment `/multimind next`.")])
    return " ".join([*steps, say("Hand this report and this brief to an architect.")])


def _next_step(debate: Debate, view: View) -> str:
    if words := brief(view, debate.mode):
        folded = md.fold(brief_title(view, debate.mode), md.block(words, "text"))
        return md.paragraphs(
            _advice(debate.mode, view), "" if view.links and debate.mode == "prd" else folded
        )
    return (
        view.say("Run the debate again.") if debate.invalid_reasons else view.say("There is nothing to fix.")
    )
