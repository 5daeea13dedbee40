"""The five rounds, in order."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.debate import ballot, converge, critique, effort, evidence, frictions, options, prompts, tally
from bot.debate.argue import Objection, Round3
from bot.debate.checklist import PASS_MARK, checklist
from bot.debate.context import DebateContext, plain_id
from bot.debate.merge import merge, relation_to_open
from bot.debate.secrets import for_the_seats, secret_points
from bot.record.debate import Debate, DebatePlan, EarlierPoint, Friction, Hearing, Look, Relation
from bot.record.panel import QUORUM
from bot.record.point import Point


def debate(context: DebateContext, plan: DebatePlan) -> Debate:
    subject, say = context.subject, context.settings.say
    secrets = secret_points(subject, plan.secret_ids, plan.first_id, say)
    next_id = max([plan.first_id, *(point.number + 1 for point in secrets)])
    known = [*plan.known, *(_known_secret(for_the_seats(point, subject)) for point in secrets)]
    record = Debate(
        mode=subject.mode,
        next_id=next_id,
        unread=tuple(file for file in subject.not_read if not file.excused),
        judged_against=(*subject.specs, *subject.issues),
    )
    # Code's word on a secret needs no seat.
    if secrets and not (subject.files or subject.not_read or plan.reopened or plan.watched):
        return record.but(rounds=5, points=tuple(secrets), finishers=tuple(context.ids()))
    context.resting = effort.resting_seats(context, plan)
    record = _rounds_1_to_3(context, plan, record, known)
    plan = _after_the_reading(plan, record)
    record = _argue_the_options(context, plan, _verdict(context, plan, record))
    record = record.but(points=tuple(sorted([*secrets, *record.points], key=lambda point: point.urgency)))
    if record.rounds == 3:
        record = _rounds_4_and_5(context, plan, record)
    met = sum(done for _, done in checklist(record))
    if met < PASS_MARK and not record.invalid_reasons:
        record = record.but(invalid_reasons=(say("The debate met only {n} of its 9 checks.", n=met),))
    notes = [f"{file.path} · {file.reason}" for file in subject.not_read if file.excused]
    if context.resting and record.readings:
        readers = ", ".join(record.finishers)
        notes.append(say("This change is small, so only {seats} read it (effort: auto).", seats=readers))
    notes += filter(None, [context.lookup.caveat()] if record.findings or context.looks else [])
    return record.but(notes=(*record.notes, *notes), looks=_looks(context), rested=tuple(context.resting))


def rehear(context: DebateContext, places: Sequence[Point], objection: Objection) -> list[Hearing]:
    """Round 3 again, on a point's places, with an objection. Each stands unless the votes lift it."""
    if not objection.by_test:
        context.progress.round(context.subject.mode, 3)
    challenges = [Friction(id=one.id, kind="challenge", camps=tally.camps(one.votes)) for one in places]
    argued = Round3(context, [evidence.refreshed(context, one) for one in places], challenges, objection)
    argued.run()
    invalid = tuple(_stopped(context) or _unheard(context, argued.unheard()))
    return [
        Hearing(
            point=before if invalid else tally.decide(argued.points[before.id], before),
            friction=argued.frictions[before.id],
            invalid_reasons=invalid,
            looks=_looks(context) if before is places[0] else (),
        )
        for before in places
    ]


def _looks(context: DebateContext) -> tuple[Look, ...]:
    """Seat by seat, and not in the order in which their calls happened to end."""
    seats = [seat.id for seat in context.panel.seats()]
    return tuple(sorted(context.looks, key=lambda look: seats.index(look.seat)))


def _known_secret(secret: Point) -> EarlierPoint:
    def relation(twin: Point) -> Relation:
        return "repeat" if twin.is_at(secret) and relation_to_open(secret, twin) == "repeat" else "apart"

    note = (
        "a masked secret, reported by code" if secret.priority == "P0" else "a masked value, maybe a secret"
    )
    return EarlierPoint(secret, note, relation)


def _rounds_done(context: DebateContext, number: int) -> int:
    """A round counts only if it ended with a quorum, and was not cut off."""
    return number if context.can_go_on else number - 1


def _rounds_1_to_3(
    context: DebateContext, plan: DebatePlan, start: Debate, known: Sequence[EarlierPoint]
) -> Debate:
    """Holds the rounds that fix the verdict. When the resting seats join, all after round 1 starts again."""
    record = start
    for step in (_round_1, _round_2, _round_3):
        if context.can_go_on:
            so_far = _after_the_reading(plan, record)
            record = step(
                context, so_far, record, [one for one in known if one.point.id not in _before(so_far)]
            )
        if context.resting and effort.needs_all_seats(context, record):
            context.resting = ()
            return _rounds_1_to_3(context, plan, start, known)
    return record


def _after_the_reading(plan: DebatePlan, record: Debate) -> DebatePlan:
    """Reopens the watched points that round 1 has put on the ballot."""
    on_the_ballot = {point.id for point in record.findings}
    return replace(
        plan,
        reopened=(*plan.reopened, *(point for point in plan.watched if point.id in on_the_ballot)),
        known=tuple(one for one in plan.known if one.point.id not in on_the_ballot),
    )


def _round_1(
    context: DebateContext, plan: DebatePlan, record: Debate, known: Sequence[EarlierPoint]
) -> Debate:
    context.progress.round(record.mode, 1)
    parts = critique.parts_of(context, plan)
    readings, findings = critique.critique(context, plan, parts, record.next_id)
    named = {plain_id(id_) for reading in readings for id_ in reading.critique.bears_on}
    passed_over = [point.id for point in plan.watched if readings and point.id not in named]
    earlier = (*plan.reopened, *(point for point in plan.watched if point.id not in passed_over))
    reopened = [evidence.refreshed(context, point) for point in earlier]
    findings = [*(point.but(votes={}, twins=(), score=0, backers=()) for point in reopened), *findings]
    return record.but(
        rounds=_rounds_done(context, 1),
        parts=len(parts),
        paths=tuple(dict.fromkeys(path for part in parts for path in part.paths)),
        next_id=record.next_id + len(findings) - len(reopened),
        passed_over=tuple(passed_over),
        readings=tuple(readings),
        first_look=tuple(passage.heading for part in parts for passage in part.first_look),
        findings=tuple(findings),
        points=tuple(findings),
    )


def _round_2(
    context: DebateContext, plan: DebatePlan, record: Debate, known: Sequence[EarlierPoint]
) -> Debate:
    context.progress.round(record.mode, 2)
    voted, links = ballot.ballot(context, plan, record.findings, known)
    before = _before(plan)
    findings = [tally.decide(finding, before.get(finding.id)) for finding in voted]
    new = [finding for finding in findings if finding.id not in before]
    reopened = [finding for finding in findings if finding.id in before]
    points = [point.but(ballot_priority=point.priority) for point in merge(new, reopened, known, links)]
    short = [f.id for f in findings if len(f.votes) < QUORUM and _is_grave(f)] if context.can_go_on else []
    gap = context.settings.say("Fewer than three seats voted on {ids}.", ids=", ".join(short))
    return record.but(
        rounds=_rounds_done(context, 2),
        findings=tuple(findings),
        points=tuple(points),
        frictions=tuple(frictions.pick(points, context.ids(), plan.first_id)),
        invalid_reasons=(gap,) if short else (),
    )


def _round_3(
    context: DebateContext, plan: DebatePlan, record: Debate, known: Sequence[EarlierPoint]
) -> Debate:
    context.progress.round(record.mode, 3)
    argued = Round3(context, record.points, [one for one in record.frictions if one.kind != "choice"])
    argued.run()
    before = _before(plan)
    points = []
    silent, unheard = argued.unheard(), []
    for point in argued.points.values():
        if not point.follows:
            # Seats may have added their votes in the debate, and a quote may have been found in it.
            found_in_old_lines = ballot.is_older(point, plan, context.subject) and _was_unverified(
                point, record
            )
            older = point.exemption == "older" or found_in_old_lines
            point = tally.decide(point.but(exemption="older" if older else None), before.get(point.id))
        was_p0 = point.id in before and before[point.id].priority == "P0"
        if point.priority == "P0" and point.id in silent and not was_p0:
            unheard.append(point.id)
            point = tally.exempt(point, "unfinished")
        points.append(evidence.with_voters_support(point))
    return record.but(
        rounds=_rounds_done(context, 3),
        points=tuple(points),
        frictions=(*argued.frictions.values(), *(one for one in record.frictions if one.kind == "choice")),
        invalid_reasons=(*record.invalid_reasons, *(_unheard(context, unheard) if context.can_go_on else ())),
    )


def _verdict(context: DebateContext, plan: DebatePlan, record: Debate) -> Debate:
    """Fixes the verdict. Without a finished round 3, no new point blocks and no earlier one is lifted."""
    seats, before = context.ids(), _before(plan)
    record = record.but(finishers=tuple(seats))
    if record.rounds < 3:
        points = [tally.exempt(point, "unfinished") for point in record.points if point.id not in before]
        return record.but(
            points=(*plan.reopened, *points), invalid_reasons=(*_stopped(context), *record.invalid_reasons)
        )
    outvoted = [
        point.id
        for point in record.points
        if point.priority != "P0"
        and not point.follows
        and tally.decide(point.but(votes=tally.among(point.votes, seats))).priority == "P0"
    ]
    gap = context.settings.say(
        "Only the votes of seats that dropped out keep {ids} from P0.", ids=", ".join(outvoted)
    )
    return record.but(invalid_reasons=(*record.invalid_reasons, gap)) if outvoted else record


def _argue_the_options(context: DebateContext, plan: DebatePlan, record: Debate) -> Debate:
    """Ends round 3. The verdict is fixed by now, so that nothing which happens here can change it."""
    urgent = {point.id for point in record.points if point.priority in ("P0", "P1") and record.rounds == 3}
    choices = [one for one in record.frictions if one.kind == "choice" and one.id in urgent]
    choices += frictions.late_choices(record, context.ids(), plan.first_id) if record.rounds == 3 else []
    argued = {friction.id: friction for friction in options.argue(context, record.points, choices)}
    return record.but(
        points=tuple(options.settled(point, argued.get(point.id)) for point in record.points),
        frictions=(*(one for one in record.frictions if one.kind != "choice"), *argued.values()),
    )


def _rounds_4_and_5(context: DebateContext, plan: DebatePlan, record: Debate) -> Debate:
    say = context.settings.say
    if record.asked_nothing:
        return record.but(rounds=5)
    if not context.cut:
        context.progress.round(record.mode, 4)
        record = converge.rank(context, record)
    if not context.cut:
        context.progress.round(record.mode, 5)
        if not converge.has_anything_to_say(record):
            earlier = any(one.point.stands and one.point.outcome != "rejected" for one in plan.known)
            return record.but(rounds=5, summary=converge.plain_summary(record, earlier, say))
        standing = [f"{prompts.headline(known.point)} ({known.note})" for known in plan.known]
        record = converge.synthesise(context, record.but(rounds=4), standing)
    if context.cut:
        note = say(
            "The last rounds were cut short, and the verdict stands. {why}", why=context.panel.halted()
        )
        return record.but(notes=(note,))
    if record.rapporteur is None:
        record = record.but(notes=(say("No seat could write the summary, and the verdict stands."),))
    return record.but(rounds=5)


def _before(plan: DebatePlan) -> Mapping[str, Point]:
    return {point.id: point for point in plan.reopened}


def _is_grave(finding: Point) -> bool:
    return finding.severity != "minor" or tally.count(finding.votes, "critical", "major") > 0


def _was_unverified(point: Point, record: Debate) -> bool:
    return any(earlier.id == point.id and earlier.place is None for earlier in record.points)


def _stopped(context: DebateContext) -> list[str]:
    say = context.settings.say
    if context.cut:
        return [context.panel.halted() or say("The debate was stopped.")]
    if not context.can_go_on:
        left = len(context.ids())
        if not any(seat.usage.calls for seat in context.panel.seats()):
            return [say("A debate needs three seats. Configured: {n}.", n=left)]
        return [say("A debate needs three seats to the end of round 3, and this one had {n}.", n=left)]
    return []


def _unheard(context: DebateContext, ids: Sequence[str]) -> list[str]:
    return [context.settings.say("No seat would argue {ids} in round 3.", ids=", ".join(ids))] if ids else []
