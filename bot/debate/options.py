"""Frictions about a choice: the seats confirm a point, and split on how to settle it.

Camp A backs the finder's fix, and camp B what a voter offered instead. No quote settles a choice, so a seat
may concede to reasons alone. The outcome changes the point's fix, and never its priority.
"""

import random
from collections.abc import Mapping, Sequence

from bot.debate import prompts
from bot.debate.context import DebateContext, plain_id
from bot.record.debate import TURNS, Camp, Friction, Speech
from bot.record.panel import Call
from bot.record.point import Point, Vote
from bot.replies import Option, OptionArguments
from bot.text import clip

SAMPLE = 2  # arguments shown from each camp, so that its size stays hidden
Backing = Mapping[str, Option]  # by seat


def camps(point: Point, seats: Sequence[str]) -> tuple[Camp, ...]:
    """Returns the two camps of a P0 or P1 whose confirmers split on its fix, or none."""
    if point.priority not in ("P0", "P1") or not (point.fix and point.fix_flaws):
        return ()
    confirmers = (seat for seat in point.confirmers if seat in seats)
    return _camps(point, {seat: "B" if point.votes[seat].fix_flaw else "A" for seat in confirmers})


def argue(context: DebateContext, points: Sequence[Point], frictions: Sequence[Friction]) -> list[Friction]:
    """Holds up to three turns on each friction. One ends early when its seats all back one option."""
    by_id = {point.id: point for point in points}
    argued = {friction.id: friction.but(last_camps=friction.camps) for friction in frictions}
    material = _material(context, [by_id[id_] for id_ in argued]) if argued else ""
    open_ = list(argued)
    for turn in range(1, TURNS + 1):
        if not (open_ and context.can_go_on):
            break
        context.progress.turn(turn, [(by_id[id_], argued[id_]) for id_ in open_])
        calls = _calls(context, turn, material, [(by_id[id_], argued[id_]) for id_ in open_])
        for call, reply in context.ask(calls):
            said = {plain_id(one.id): one for one in reversed(reply.arguments)}
            for id_ in (id_ for id_ in call.ids if id_ in said):
                speech = _speech(turn, call.seat, argued[id_], said[id_].option, said[id_].argument)
                argued[id_] = argued[id_].but(speeches=(*argued[id_].speeches, speech))
        for id_ in list(open_):
            argued[id_] = _counted(by_id[id_], argued[id_].but(turns=turn))
            # A seat that has dropped out has not conceded, but nobody is left to argue its side.
            sides = {side for seat, side in _backing(argued[id_]).items() if seat in context.ids()}
            if len(sides) < 2 or turn == TURNS:
                open_.remove(id_)
                context.progress.closed(argued[id_])
    return list(argued.values())


def settled(point: Point, friction: Friction | None) -> Point:
    """Gives the point the option that won. A fix that is still faulted gets no ready-made replacement."""
    if friction and friction.chosen == "A":
        return point.but(fix_flaws=())
    if friction and friction.chosen == "B":
        point = point.but(fix=friction.camps[1].position, replacement="", rewordings=())
        return point.but(fix_flaws=(), variants=())
    return point.but(replacement="", rewordings=()) if point.fix_flaws else point


def _camps(point: Point, backing: Backing) -> tuple[Camp, ...]:
    positions: dict[Option, str] = {"A": point.fix, "B": point.fix_flaws[0]}
    pair = tuple(
        Camp(side=side, seats=tuple(seat for seat in backing if backing[seat] == side), position=position)
        for side, position in positions.items()
    )
    return pair if all(camp.seats for camp in pair) else ()


def _backing(friction: Friction) -> Backing:
    """Says which option each seat backed last."""
    backing: dict[str, Option] = dict.fromkeys(friction.camps[0].seats, "A")
    backing |= dict.fromkeys(friction.camps[1].seats, "B")
    return backing | {speech.seat: speech.option for speech in friction.speeches if speech.option}


def _speech(turn: int, seat: str, friction: Friction, option: Option, argument: str) -> Speech:
    vote = Vote(stance="confirm", severity="major", reason=argument)
    conceded = _backing(friction)[seat] != option
    return Speech(turn=turn, seat=seat, vote=vote, option=option, change="counted" if conceded else None)


def _counted(point: Point, friction: Friction) -> Friction:
    backing = _backing(friction)
    if split := _camps(point, backing):
        return friction.but(last_camps=split)
    return friction.but(last_camps=(), status="resolved", chosen=next(iter(backing.values())))


def _material(context: DebateContext, points: Sequence[Point]) -> str:
    background = prompts.background_of(context.subject, points, context.window)
    cards = prompts.joined(*(prompts.card(point, context.window) for point in points))
    found = context.passages(
        points, [place for point in points for place in point.support], background + cards
    )
    return prompts.joined(background, prompts.passages("The cited passages", found))


def _calls(
    context: DebateContext, turn: int, material: str, agenda: Sequence[tuple[Point, Friction]]
) -> list[Call[OptionArguments]]:
    calls = []
    for seat in context.seats():
        if own := [(point, friction) for point, friction in agenda if seat.id in _backing(friction)]:
            ids = [point.id for point, _ in own]
            task = prompts.prompt(
                "options",
                turn=turn,
                goal=prompts.note(f"turn_{turn}"),
                points=prompts.joined(*(_card(context, turn, seat.id, *pair) for pair in own)),
                ids=", ".join(ids),
            )
            calls.append(context.call(seat, OptionArguments, material, task, ids, reused=1))
    return calls


def _card(context: DebateContext, turn: int, seat: str, point: Point, friction: Friction) -> str:
    # A seat's latest argument counts. Before its first, an objector's is what it said on the ballot.
    latest = {one: vote.fix_flaw for one, vote in point.votes.items() if vote.fix_flaw != point.fix_flaws[0]}
    latest |= {speech.seat: speech.vote.reason for speech in friction.speeches}
    rows = [prompts.card(point, context.window)]
    for camp in friction.last_camps:
        others = [latest[one] for one in camp.seats if one != seat and latest.get(one)]
        sample = random.Random(f"{point.id} {turn}").sample(others, min(SAMPLE, len(others)))
        rows.append(prompts.fence(f"Option {camp.side}", clip(camp.position, prompts.MAX_CHARS)))
        reasons = "\n".join(f"- {clip(reason, prompts.MAX_CHARS)}" for reason in sample)
        rows.append(prompts.fence(f"For option {camp.side}", reasons))
    rows.append(prompts.fence("What you said last", clip(latest.get(seat, ""), prompts.MAX_CHARS)))
    rows.append(prompts.note("own_option", option=_backing(friction)[seat]))
    return "\n".join(filter(None, rows))
