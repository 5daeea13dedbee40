"""Rounds 4 and 5: the weighted ranking, and the rapporteur's words."""

from collections.abc import Sequence

from bot.debate import prompts, tally
from bot.debate.context import DebateContext, plain_id
from bot.debate.secrets import for_the_seats
from bot.diff.hunks import size_of
from bot.diff.listing import one_line
from bot.i18n import Words
from bot.record.base import Mode
from bot.record.debate import Camp, Debate, Friction
from bot.record.panel import Seat
from bot.record.point import GRAVITY, Point
from bot.record.subject import Passage
from bot.replies import Pick, Ranking, Synthesis
from bot.subject.context import within
from bot.text import CHARS_PER_TOKEN, clip, tokens

PLACES = (1, 2 / 3, 1 / 3)
RAPPORTEUR = "claude"
CHANGE_TOKENS = 2400
CHANGE_FILES = 20
RISK_TOKENS = 2000


def rank(context: DebateContext, debate: Debate) -> Debate:
    candidates = [point for point in debate.leads if not point.secret and point.outcome != "rejected"]
    entries = _fitting(context, [_entry(point, debate.frictions) for point in candidates])
    if not entries:
        return debate
    if len(entries) == 1:  # it is first for every seat, so none is asked
        score = round(sum(seat.weight[debate.mode] for seat in context.seats()), 4)
        return debate.but(
            points=tuple(p.but(score=score) if p is candidates[0] else p for p in debate.points)
        )
    # In the order of their ids: the order of priority would tell how the seats voted.
    offered = sorted(zip(candidates, entries, strict=False), key=lambda pair: pair[0].number)
    ids = [point.id for point, _ in offered]
    material = prompts.joined(*(entry for _, entry in offered))
    task = prompts.prompt("ranking", ids=", ".join(ids))
    rankings = {}
    for call, reply in context.ask(
        [context.call(seat, Ranking, material, task, ids) for seat in context.seats()]
    ):
        picks: dict[str, Pick] = {}
        for pick in reply.top:
            if (id_ := plain_id(pick.id)) in ids:
                picks.setdefault(id_, Pick(id=id_, reason=pick.reason))
        rankings[call.seat] = tuple(picks.values())[: len(PLACES)]
    weights = {seat.id: seat.weight[debate.mode] for seat in context.panel.seats()}
    shares: dict[str, dict[str, float]] = {}
    for seat, top in rankings.items():
        for pick, share in zip(top, PLACES, strict=False):
            shares.setdefault(pick.id, {})[seat] = weights[seat] * share
    points = []
    for point in debate.points:
        own = shares.get(point.id, {})
        points.append(point.but(score=round(sum(own.values()), 4), backers=tuple(own)))
    return debate.but(rankings=rankings, points=tuple(sorted(points, key=lambda point: point.urgency)))


def has_anything_to_say(debate: Debate) -> bool:
    """Tells whether a rapporteur is needed. Of code in which nothing stands, the counts say it all."""
    return (
        debate.mode == "prd"
        or any(point.stands for point in debate.points)
        or any(friction.status == "divergence" for friction in debate.frictions)
    )


def plain_summary(debate: Debate, has_earlier_points: bool, say: Words) -> str:
    if has_earlier_points:
        return say("This debate adds no point. The earlier ones that are listed as open still stand.")
    if debate.findings:
        return say("The panel upheld none of the findings that it voted on.")
    return say("The seats found no defect in what they read.")


def rapporteurs(seats: Sequence[Seat], mode: Mode) -> list[Seat]:
    return sorted(seats, key=lambda seat: (seat.id != RAPPORTEUR, -seat.weight[mode]))


def synthesise(context: DebateContext, debate: Debate, standing: Sequence[str]) -> Debate:
    """`standing` describes the earlier points that took no vote this time."""
    split = list(dict.fromkeys(one.id for one in debate.frictions if one.status == "divergence"))
    entries = [
        f"{_entry(point, debate.frictions, with_fix=True)}\nPriority: {point.priority or 'none'}."
        for point in (for_the_seats(lead, context.subject) for lead in debate.leads)
    ]
    remarks = [f"{r.critique.score:g}/10: {clip(r.critique.score_reason, 300)}" for r in debate.readings]
    subject = context.subject
    about = "\n".join([clip(subject.title, 300), *(file.path for file in subject.files)]).strip()
    material = prompts.joined(
        prompts.toolchain(subject),
        prompts.fence(
            "The author's title, and the files" if subject.title else "The files",
            prompts.shortened(about, 400),
        ),
        prompts.passages("The subject, shortened where it is long", _subject_in_short(context)),
        prompts.fence(
            "The risks that the seats named",
            prompts.shortened(_risks(debate), min(RISK_TOKENS, context.window // 16)),
        ),
        prompts.fence("The seats' scores", prompts.shortened("\n".join(remarks), context.window // 12)),
        prompts.fence("Earlier points", prompts.shortened("\n".join(standing), context.window // 12)),
        *(_fitting(context, entries) or ["The panel has no finding."]),
    )
    task = prompts.prompt(
        "synthesis",
        debate.mode,
        actions=", ".join(point.id for point in debate.actions) or "none",
        ids=", ".join(split) or "none",
    )
    for seat in rapporteurs(context.seats(), debate.mode):
        answers = context.ask([context.call(seat, Synthesis, material, task, split)])
        for reply in (reply for _, reply in answers if reply.summary.strip()):
            advice = {plain_id(one.id): one.recommendation for one in reply.divergences}
            return debate.but(
                rapporteur=seat.id,
                summary=reply.summary.strip(),
                recommendation=reply.recommendation.strip(),
                frictions=tuple(
                    one.but(recommendation=advice.get(one.id, "")) if one.status == "divergence" else one
                    for one in debate.frictions
                ),
            )
        if context.cut:
            break
    return debate


def subject_tokens(context: DebateContext) -> int:
    """Says how much of the subject the rapporteur reads. A document is judged as a whole."""
    return context.window // 4 if context.subject.mode == "prd" else min(CHANGE_TOKENS, context.window // 16)


def _subject_in_short(context: DebateContext) -> Sequence[Passage]:
    """The changed lines of the largest files; of a document or a small change, all the lines."""
    subject = context.subject
    budget = subject_tokens(context)
    files = sorted(subject.files, key=lambda file: -sum(len(hunk.lines) for hunk in file.hunks))
    size = size_of(hunk for file in files for hunk in file.hunks)
    whole = subject.mode == "prd" or size <= budget * CHARS_PER_TOKEN
    passages = []
    for file in files[:CHANGE_FILES]:
        rows = []
        for hunk in file.hunks:
            rows += [f"@@ {hunk.scope}"] if hunk.scope else []
            rows += [line.kind + line.text for line in hunk.lines if line.kind != " " or whole]
        passages.append(Passage(one_line(file.path), "\n".join(rows[:budget])))
    return within(passages, budget)


def _risks(debate: Debate) -> str:
    """Under a letter for each seat, so that a risk that several name shows as such. Each one's first lead."""
    letters = {
        seat: chr(ord("A") + n) for n, seat in enumerate(dict.fromkeys(r.seat for r in debate.readings))
    }
    rows = [
        (n, f"Seat {letters[reading.seat]}: {clip(risk.title, 100)}: {clip(risk.scenario, 400)}")
        for reading in debate.readings
        for n, risk in enumerate(reading.critique.risks[:3])
    ]
    return "\n".join(row for _, row in sorted(rows))


def _rating(point: Point) -> str:
    """The gravest severity that more than half of the seats that confirm it reach."""
    confirming = tally.among(point.votes, point.confirmers)
    levels = list(GRAVITY)
    reached = (level for n, level in enumerate(levels, 1) if tally.majority(confirming, *levels[:n]))
    return next(reached, "none")


def _entry(point: Point, frictions: Sequence[Friction], with_fix: bool = False) -> str:
    words = [prompts.headline(point), clip(point.detail, 500), clip(point.fix, 300) if with_fix else ""]
    if with_fix:
        against = prompts.note("against_fix", point.mode)
        words += [f"{against}: {clip(flaw, 300)}" for flaw in point.fix_flaws]
        # A voter cannot raise a finding, so what it found by looking would otherwise be lost.
        looked = [vote.reason for vote in point.votes.values() if vote.stance == "confirm" and vote.support]
        words += [f"A voter who looked further: {clip(reason, 400)}" for reason in looked[:1]]
    for one in point.variants:
        words.append(f"Also: {clip(one.detail, 400)} {clip(one.fix, 200) if with_fix else ''}".strip())
    evidence = "found" if point.place else "not found"
    ending = f"Outcome: {point.outcome}. Severity: {_rating(point)}. Evidence: {evidence}."
    for friction in (one for one in frictions if one.id == point.id and one.status == "divergence"):
        ending += (
            " The seats differ on how to settle it." if friction.kind == "choice" else " It is a divergence."
        )
        words += [_side(camp, friction) for camp in friction.last_camps]
    if point.mended and not point.stands:
        ending += " It was right when it was raised, and a push has since fixed it."
    if point.exemption == "older":
        ending += " It is older than this change, and does not block."
    text = "\n".join(filter(None, words))
    return f"{prompts.fence(point.id, text)}\n{ending}"


def _side(camp: Camp, friction: Friction) -> str:
    """Gives a camp's position and, in a choice, the last thing that was said for it."""
    said = [speech.vote.reason for speech in friction.speeches if speech.option == camp.side]
    return " ".join([f"{camp.side}: {clip(camp.position, 600)}", *(clip(one, 600) for one in said[-1:])])


def _fitting(context: DebateContext, entries: Sequence[str]) -> list[str]:
    """The first entries, as many as half the window takes."""
    room = min(context.window // 2, context.settings.part_tokens * 2)
    kept: list[str] = []
    for entry in entries:
        room -= tokens(entry)
        if room < 0 and kept:
            break
        kept.append(entry)
    return kept
