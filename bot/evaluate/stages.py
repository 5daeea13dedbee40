"""What one debate would have told a team at each stage: one seat, all seats, the ballot, the end."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from bot.evaluate.places import defect_at, span_of
from bot.evaluate.scoring import Counts, Row, Stage, count
from bot.evaluate.store import Judgement, Outcome
from bot.evaluate.trials import Trial
from bot.gate.verdict import blocks
from bot.record.debate import Debate
from bot.record.panel import Usage
from bot.record.point import Point, Priority

_CLAIMED: Mapping[str, Priority] = {"critical": "P0", "major": "P1", "minor": "P2"}


@dataclass(frozen=True)
class Measured:
    trial: Trial
    outcome: Outcome
    judgement: Judgement | None = None

    def matches(self, point: Point) -> set[int]:
        judged = self.judgement.matches.get(point.id, ()) if self.judgement else ()
        return defect_at(span_of(point, self.trial.revision.changes), self.trial.case.defects) | set(judged)

    def counts(self, stage: Stage, seat: str = "") -> Counts:
        points = [point for debate in self.outcome.run.debates for point in reported(debate, stage, seat)]
        last = {"ballot": 2, "debate": 5}.get(stage, 1)
        usage = Usage.total(
            usage
            for number, seats in self.outcome.rounds.items()
            for name, usage in seats.items()
            if number <= last and seat in ("", name)
        )
        counts = count([self.matches(point) for point in points], len(self.trial.case.defects))
        blocked = any(blocks(point, self.trial.revision.settings) for point in points)
        return replace(counts, blocked=blocked, usage=usage)


def reported(debate: Debate, stage: Stage, seat: str = "") -> list[Point]:
    """Lists what a stage would report, at its priorities. Secrets need no model, so every stage has them."""
    secrets = [point for point in debate.points if point.secret]
    points = [point for point in debate.leads if not point.secret]
    if stage == "debate":
        return secrets + [point for point in points if point.priority]
    if stage == "ballot":
        # The finding that leads a point still has the ballot's votes and evidence.
        kept = {point.id: point.ballot_priority for point in points if point.ballot_priority}
        return secrets + [each.but(priority=kept[each.id]) for each in debate.findings if each.id in kept]
    own = (finding for finding in debate.findings if not seat or seat in finding.finders)
    return secrets + [
        each.but(priority=_CLAIMED[each.severity], disputed=False, exemption=None) for each in own
    ]


def everything_said(debates: Iterable[Debate]) -> list[Point]:
    return [point for debate in debates for point in reported(debate, "union")]


def rows(measured: Sequence[Measured], seats: Collection[str]) -> list[Row]:
    stages: list[tuple[Stage, str]] = [("seat", seat) for seat in seats]
    stages += [("union", ""), ("ballot", ""), ("debate", "")]
    return [
        Row(stage, seat or stage, {each.trial.case.id: each.counts(stage, seat) for each in measured})
        for stage, seat in stages
    ]
