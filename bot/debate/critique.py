"""Round 1: every seat reads every part alone, and the weaknesses become findings."""

import hashlib
import random
from collections.abc import Sequence
from dataclasses import replace

from bot.debate import evidence, prompts
from bot.debate.context import DebateContext
from bot.diff.interdiff import PUSHED, narrowed
from bot.record.debate import DebatePlan, Reading
from bot.record.panel import Call
from bot.record.point import GRAVITY, Point
from bot.record.subject import Change, Part, Passage, Subject
from bot.replies import Critique, Weakness
from bot.subject import cite
from bot.subject.split import split
from bot.text import clip, tokens

MAX_WEAKNESSES = 5
MIN_PART_TOKENS = 500
FIELDS_OF_THE_OTHER_MODE = {"review": ("contradicts", "more_wording"), "prd": ("test",)}
FIRST_LOOK_SHARE = 8  # it takes at most this fraction of the smallest window


def parts_of(context: DebateContext, plan: DebatePlan) -> list[Part]:
    subject = context.subject
    background = prompts.background(subject, subject.instructions, context.window)
    room = (
        context.window
        - context.overhead
        - tokens(background)
        - tokens(_task(context, plan, 1, 2, bool(plan.earlier)))
    )
    # A document's parts cannot be judged apart, so it is cut only when it has to be, or the team says so.
    whole = subject.mode == "prd" and "part_tokens" not in context.settings.model_fields_set
    size = max(room if whole else min(context.settings.part_tokens, room), MIN_PART_TOKENS)
    key = subject.mode, size, None if plan.only is None else frozenset(plan.only)
    if key not in context.splits:
        context.splits[key] = split(replace(subject, files=to_read(subject, plan)), size, plan.only)
    widened = key, context.settings.first_look_tokens
    if widened not in context.splits:
        parts = context.splits[key]
        context.splits[widened] = [replace(one, first_look=_first_look(context, one, room)) for one in parts]
    return context.splits[widened]


def to_read(subject: Subject, plan: DebatePlan) -> tuple[Change, ...]:
    """Gives the subject's files, and of those that the seats have read before only what is new."""
    return tuple(
        narrowed(file, plan.earlier[file.path]) if file.path in plan.earlier else file
        for file in subject.files
    )


def _first_look(context: DebateContext, part: Part, room: int) -> tuple[Passage, ...]:
    left = room - tokens(part.text) - tokens(part.listing)
    budget = min(context.settings.first_look_tokens, context.window // FIRST_LOOK_SHARE, left // 2)
    if budget <= 0 or not context.has_repository:
        return ()
    return tuple(context.lookup.first_look(part.paths, part.text, budget))


def critique_calls(
    context: DebateContext, plan: DebatePlan, parts: Sequence[Part]
) -> list[list[Call[Critique]]]:
    """For each part, one call a seat. The title and the description stay out: they lull a reader."""
    calls = []
    reused = 2 if context.lookup_turns(1) else 0  # most seats look, and then all of this is sent again
    without = [*FIELDS_OF_THE_OTHER_MODE[context.subject.mode], *(() if plan.watched else ["bears_on"])]
    for n, part in enumerate(parts, 1):
        material = prompts.joined(
            prompts.background(context.subject, part.paths, context.window),
            prompts.passages(prompts.note("first_look", context.subject.mode), part.first_look),
            prompts.fence("All changed files", part.listing),
            prompts.fence("The subject", part.text),
            prompts.guessed_secrets(context.subject, part.paths),
        )
        task = _task(context, plan, n, len(parts), is_narrowed=PUSHED in part.text)
        calls.append(
            [
                context.call(seat, Critique, material, task, without=without, reused=reused)
                for seat in context.seats()
            ]
        )
    return calls


def critique(
    context: DebateContext, plan: DebatePlan, parts: Sequence[Part], first_id: int
) -> tuple[list[Reading], list[Point]]:
    """Asks the seats that have not read yet. Those that read before the rest joined keep their critiques."""
    by_part, done = critique_calls(context, plan, parts), context.critiques
    part_of = {id(call): n for n, calls in enumerate(by_part, 1) for call in calls}
    calls = [call for calls in by_part for call in calls if (part_of[id(call)], call.seat) not in done]
    done |= {(part_of[id(call)], call.seat): reply for call, reply in context.investigate(1, calls)}
    order = [seat.id for seat in context.panel.seats()]
    answers = sorted(done.items(), key=lambda answer: (answer[0][0], order.index(answer[0][1])))
    kept = [(n, index) for n, (_, reply) in enumerate(answers) for index in _gravest(reply.weaknesses)]
    # Seeded by the subject: the order gives no author away, and is the same on every run.
    seed = hashlib.sha256("".join(part.text for part in parts).encode(errors="replace")).digest()
    random.Random(seed).shuffle(kept)
    ids = {key: f"F{number}" for number, key in enumerate(kept, first_id)}
    readings = [
        Reading(
            seat=seat,
            part=part,
            critique=reply.model_copy(update={"notes": "", "lookups": []}),
            ids=tuple(ids.get((n, index)) for index in range(len(reply.weaknesses))),
        )
        for n, ((part, seat), reply) in enumerate(answers)
    ]
    findings = [
        _finding(context, id_, readings[n].seat, readings[n].critique.weaknesses[index])
        for (n, index), id_ in ids.items()
    ]
    return readings, findings


def _task(context: DebateContext, plan: DebatePlan, n: int, total: int, is_narrowed: bool) -> str:
    scope = prompts.note("part", n=n, total=total) if total > 1 else ""
    scope += prompts.note("changed_only") if plan.only is not None else ""
    scope += prompts.note("narrowed") if is_narrowed else ""
    watched = "\n".join(f"{prompts.headline(point)}: {clip(point.detail, 400)}" for point in plan.watched)
    focus = prompts.fence("Focus", clip(plan.focus, prompts.MAX_CHARS))
    reads, mode = context.has_repository, context.subject.mode
    return prompts.prompt(
        "critique",
        mode,
        scope=scope,
        watched=watched and prompts.note("watched", points=prompts.fence("Earlier findings", watched)),
        focus=focus and prompts.note("focus", focus=focus),
        method=prompts.note("method" if reads else "method_blind", mode),
        support=prompts.note("support_finding", mode) if reads else "",
    )


def _gravest(weaknesses: Sequence[Weakness]) -> list[int]:
    order = sorted(range(len(weaknesses)), key=lambda index: GRAVITY[weaknesses[index].severity])
    return order[:MAX_WEAKNESSES]


def _finding(context: DebateContext, id_: str, seat: str, weakness: Weakness) -> Point:
    subject = context.subject
    place = cite.locate(subject, weakness.path, weakness.quote, weakness.line)
    file = cite.find_file(subject, weakness.path)
    support, unfound = evidence.verified(context, weakness.support)
    is_prd = subject.mode == "prd"
    opposed, not_opposed = evidence.verified(context, weakness.contradicts if is_prd else ())
    support = (*(one.but(contradicted=True) for one in opposed), *support)
    rule_source = evidence.source_of(context, weakness.rule, support)
    return Point(
        id=id_,
        mode=subject.mode,
        title=weakness.title.strip(),
        detail=weakness.detail.strip(),
        fix=weakness.fix.strip(),
        test=weakness.test.strip(),
        path=place.path if place else file.path if file else weakness.path,
        line=place.line if place else weakness.line,
        quote=weakness.quote,
        severity=weakness.severity,
        place=place,
        replacement=weakness.replacement if place and place.exact else "",
        rule=weakness.rule.strip(),
        rule_found=bool(rule_source),
        rule_source=clip(rule_source, 200),
        support=evidence.distinct(support, place),
        unfound=(*not_opposed, *unfound),
        contradiction=bool(place and opposed),
        rewordings=evidence.rewordings(context, weakness.more_wording if is_prd else ()),
        finders=(seat,),
    )
