"""Round 3: up to three turns on the open points. A vote changes only with evidence."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest

from bot.debate import evidence, prompts, tally
from bot.debate.context import DebateContext, plain_id
from bot.record.debate import TURNS, Friction, Speech, VoteChange
from bot.record.panel import Call
from bot.record.point import GRAVITY, Point
from bot.record.subject import Passage, Place
from bot.replies import Argument, Arguments
from bot.subject import cite
from bot.text import CHARS_PER_TOKEN, clip

BATCH = 20
SAMPLE = 2  # arguments shown from each camp, so that its size stays hidden
MAX_CITED = 8
PROVOCATEUR = "deepseek"


@dataclass(frozen=True)
class _Batch:
    """Points that are argued together. Their material is the same in every turn, so that it caches."""

    ids: Sequence[str]
    material: str
    support: Sequence[Place]  # whose surroundings it shows


@dataclass(frozen=True)
class Objection:
    """What reopens round 3: a person's argument, or a test with its result."""

    words: str
    by_test: bool = False


class Round3:
    def __init__(
        self,
        context: DebateContext,
        points: Sequence[Point],
        frictions: Sequence[Friction],
        objection: Objection | None = None,
    ) -> None:
        """An `objection` stands in for the attack that a challenge asks of a seat."""
        self.context, self.objection = context, objection
        self.points = {point.id: point for point in points}
        self.frictions = {friction.id: friction for friction in frictions}
        self.open = list(self.frictions)
        self.limit = min(prompts.MAX_CHARS, context.window * CHARS_PER_TOKEN // 40)
        self._passages: dict[str, list[str]] = {id_: [] for id_ in self.open}

    def run(self) -> None:
        for turn in range(1, TURNS + 1):
            if not (self.open and self.context.can_go_on):
                return
            self.context.progress.turn(turn, [(self.points[id_], self.frictions[id_]) for id_ in self.open])
            attacks = [id_ for id_ in self.open if turn == 1 and self._wants_attack(id_)]
            self._speak(turn, [id_ for id_ in self.open if id_ not in attacks], attacks)
            for id_ in list(self.open):
                self._count(id_, turn, may_close=id_ not in attacks and self.context.can_go_on)

    def unheard(self) -> list[str]:
        """The points on which no seat would speak."""
        return [
            id_
            for id_, friction in self.frictions.items()
            if not friction.speeches or (self._wants_attack(id_) and not self._attacked(id_))
        ]

    def _wants_attack(self, id_: str) -> bool:
        return self.frictions[id_].kind == "challenge" and not self.objection

    def _attacked(self, id_: str) -> bool:
        return any(speech.attack for speech in self.frictions[id_].speeches)

    def _speak(self, turn: int, for_all: Sequence[str], attacks: Sequence[str]) -> None:
        tried: dict[str, set[str]] = {id_: set() for id_ in attacks}
        agenda = {seat: list(for_all) for seat in self.context.ids()}
        # When an attacker fails or says nothing, the next seat takes the task over.
        while self.context.can_go_on:
            for id_ in attacks:
                if not self._attacked(id_) and (seat := self._attacker(id_, tried[id_])):
                    tried[id_].add(seat)
                    agenda.setdefault(seat, []).append(id_)
            if not any(agenda.values()):
                return
            for call, reply in self.context.investigate(3, self._calls(turn, agenda)):
                said = {plain_id(argument.id): argument for argument in reversed(reply.arguments)}
                for id_ in call.ids:
                    if id_ in said:
                        self._hear(turn, call.seat, id_, said[id_], attack=id_ in attacks)
            agenda = {}

    def _attacker(self, id_: str, tried: set[str]) -> str | None:
        finders = self.points[id_].finders
        left = [seat for seat in self.context.ids() if seat not in tried]
        return min(left, key=lambda seat: (seat in finders, seat != PROVOCATEUR), default=None)

    @cached_property
    def _batches(self) -> list[_Batch]:
        groups = self.context.batches(self.open, lambda id_: self._card(1, id_, ""), BATCH)
        return [self._batch(ids) for ids in groups]

    def _batch(self, ids: Sequence[str]) -> _Batch:
        context, subject = self.context, self.context.subject
        points, support = [self.points[id_] for id_ in ids], self._support(ids)
        if self.objection:  # A person may appeal to any of the team's documents.
            background = prompts.background(subject, [point.path for point in points], context.window)
        else:
            background = prompts.background_of(subject, points, context.window)
        claims = clip(f"{subject.title}\n\n{subject.description}".strip(), 3 * self.limit)
        author = prompts.fence("The author's title and description", claims)
        passages = self._shown(ids, points, support, background + author + self._task(1, ids, ""))
        return _Batch(
            ids, prompts.joined(background, prompts.passages("The cited passages", passages), author), support
        )

    def _shown(
        self, ids: Sequence[str], points: Sequence[Point], support: Sequence[Place], beside: str
    ) -> Sequence[Passage]:
        found = self.context.passages(points, support, beside)
        for id_ in ids:
            self._passages[id_] += [passage.text for passage in found]
        return found

    def _support(self, ids: Sequence[str]) -> tuple[Place, ...]:
        return evidence.distinct(p for id_ in ids for p in (*self.points[id_].support, *self._cited(id_)))

    def _cited(self, id_: str) -> list[Place]:
        """What seats have cited beyond the point's own support. The sides take turns, the newest first."""
        point = self.points[id_]
        votes = [*(speech.vote for speech in reversed(self.frictions[id_].speeches)), *point.votes.values()]
        sides = [
            evidence.distinct(
                place for vote in votes if (vote.stance == "confirm") == side for place in vote.support
            )
            for side in (False, True)
        ]
        in_turn = (place for pair in zip_longest(*sides) for place in pair if place)
        known = evidence.distinct(point.support, point.place)
        return list(evidence.distinct((*known, *in_turn), point.place)[len(known) :][:MAX_CITED])

    def _calls(self, turn: int, agenda: Mapping[str, Sequence[str]]) -> list[Call[Arguments]]:
        calls = []
        for batch in self._batches:
            wanted = [id_ for id_ in batch.ids if any(id_ in ids for ids in agenda.values())]
            new = [place for place in self._support(wanted) if place not in batch.support]
            found = self._shown(wanted, [], new, batch.material + self._task(turn, wanted, "")) if new else ()
            further = prompts.passages("Passages that were cited in this debate", found)
            without = self._unused_fields(batch.ids)
            for seat in self.context.seats():
                if ids := [id_ for id_ in wanted if id_ in agenda.get(seat.id, ())]:
                    task = prompts.joined(further, self._task(turn, ids, seat.id, without))
                    calls.append(
                        self.context.call(
                            seat,
                            Arguments,
                            batch.material,
                            task,
                            ids,
                            without=without,
                            reused=self._reused(turn, ids),
                        )
                    )
        return calls

    def _reused(self, turn: int, ids: Sequence[str]) -> int:
        """The material is cached where another turn may read it, or an earlier one has written it."""
        return 1 if turn > 1 or any(self._last_turn(id_) > 1 for id_ in ids) else 0

    def _unused_fields(self, ids: Sequence[str]) -> list[str]:
        """The same in every turn, since a new schema empties a cache."""
        wanted = {
            "assigned_case": any(map(self._wants_attack, ids)),
            "stands_without_rule": any(self.points[id_].rule_missing for id_ in ids),
        }
        return [name for name, is_wanted in wanted.items() if not is_wanted]

    def _task(self, turn: int, ids: Sequence[str], seat: str, without: Sequence[str] = ()) -> str:
        return prompts.prompt(
            "argument",
            self.context.subject.mode,
            turn=turn,
            goal=prompts.note(f"turn_{turn}"),
            points=prompts.joined(*(self._card(turn, id_, seat) for id_ in ids)),
            case="" if "assigned_case" in without else prompts.note("assigned_case"),
            support=prompts.note("support_argument") if self.context.has_repository else "",
            notes="" if "stands_without_rule" in without else prompts.note("stands_without_rule"),
            ids=", ".join(ids),
        )

    def _card(self, turn: int, id_: str, seat: str) -> str:
        point, friction = self.points[id_], self.frictions[id_]
        camps = tally.camps(tally.among(point.votes, self.context.ids()))
        lines = [prompts.card(point, self.context.window)]
        for camp in camps:
            members = [member for member in camp.seats if member != seat] or list(camp.seats)
            sample = random.Random(f"{id_} {turn}").sample(members, min(SAMPLE, len(members)))
            label = prompts.note(f"side_{camp.side}")
            reasons = (f"- {clip(point.votes[one].reason, self.limit)}" for one in sample)
            lines.append(prompts.fence(label, "\n".join(reasons)))
        for speech in (speech for speech in friction.speeches if speech.attack):
            lines.append(prompts.fence(prompts.note("attack"), clip(speech.vote.reason, self.limit)))
        lines.append(prompts.cited(prompts.note("cited"), self._cited(id_), self.context.window))
        if self.objection and self.objection.by_test:
            test = clip(self.objection.words, 12 * self.limit)
            lines += [prompts.fence(prompts.note("test"), test), prompts.note("test_question")]
        elif self.objection:
            lines.append(prompts.fence(prompts.note("person"), clip(self.objection.words, 4 * self.limit)))
        if turn == 1 and self._wants_attack(id_):
            lines.append(
                prompts.note("refute" if tally.count(point.votes, *GRAVITY) else "defend", point.mode)
            )
        else:
            question = ("real" if camps[0].side == "confirm" else "grave") if camps else "stands"
            lines.append(prompts.note(f"question_{question}", point.mode))
        if point.place is None or point.stale:
            lines.append(prompts.note("unverified", point.mode))
        if own := point.votes.get(seat):
            lines.append(prompts.note("own_vote", stance=own.stance, severity=own.severity))
        return "\n".join(line for line in lines if line)

    def _hear(self, turn: int, seat: str, id_: str, argument: Argument, attack: bool) -> None:
        point = self.points[id_]
        vote = evidence.vote_of(self.context, point, argument)
        if attack:  # the others read the case that was asked for, and not what the seat itself concludes
            vote = vote.but(reason=argument.assigned_case.strip() or vote.reason)
        before = point.votes.get(seat)
        change: VoteChange | None = None
        if before and before.position != vote.position and not attack:
            change = "counted" if vote.support or self._is_evidence(id_, argument.quote) else "ignored"
        # An attack is a task, not a belief: its words and its vote leave the seat's own in place.
        if not attack and change != "ignored":
            # A seat that holds its ground need not cite its passages again.
            kept = before.support if before and before.stance == vote.stance else ()
            support = evidence.distinct((*vote.support, *kept))[: evidence.MAX_SUPPORT]
            flaw = before.fix_flaw if before else ""
            point = point.but(votes=point.votes | {seat: vote.but(support=support, fix_flaw=flaw)})
        wants_lines = (point.place is None or point.stale) and vote.stance == "confirm"
        if wants_lines and (
            place := cite.locate(self.context.subject, point.path, argument.quote, point.line)
        ):
            point = point.but(place=place, path=place.path, line=place.line, stale=False, replacement="")
        self.points[id_] = point
        speech = Speech(turn=turn, seat=seat, vote=vote, quote=argument.quote, attack=attack, change=change)
        friction = self.frictions[id_]
        self.frictions[id_] = friction.but(speeches=(*friction.speeches, speech))

    def _is_evidence(self, id_: str, quote: str) -> bool:
        subject = self.context.subject
        texts = [*self._passages[id_], *(one.text for one in evidence.team_rules(subject))]
        texts += [place.text for place in self._support([id_])]
        if subject.mode == "review":  # the author may say there that a break is deliberate
            texts += [subject.title, subject.description]
        if self.objection and self.objection.by_test:
            texts.append(self.objection.words)
        return cite.occurs(quote, dict.fromkeys(texts)) or cite.in_subject(subject, quote)

    def _last_turn(self, id_: str) -> int:
        """A split over something that no seat calls more than minor is not worth a second turn."""
        is_small = self.frictions[id_].kind == "friction" and tally.stake(self.points[id_].votes) == "minor"
        return 1 if is_small else TURNS

    def _count(self, id_: str, turn: int, may_close: bool) -> None:
        camps = tally.camps(tally.among(self.points[id_].votes, self.context.ids()))
        resolved = may_close and not camps
        friction = self.frictions[id_].but(
            turns=turn, last_camps=camps, status="resolved" if resolved else "divergence"
        )
        self.frictions[id_] = friction
        if resolved or turn >= self._last_turn(id_):
            self.open.remove(id_)
            self.context.progress.closed(friction)
