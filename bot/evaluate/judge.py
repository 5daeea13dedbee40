"""A model that tells whether a finding is a known defect, where the case gives no place."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.debate import prompts
from bot.debate.context import plain_id
from bot.debate.forecast import CARD_TOKENS, FINDINGS_PER_CRITIQUE, TASK_TOKENS
from bot.errors import UserError
from bot.evaluate.cases import Case
from bot.evaluate.debater import Opener, opener_of
from bot.evaluate.store import Judgement, digest
from bot.i18n import Words
from bot.providers.panel import LivePanel
from bot.providers.signals import halt_on_signals
from bot.record.panel import Call, Seat, Usage
from bot.record.point import Point
from bot.replies import Reply, Shape
from bot.secrets.detect import mask
from bot.settings import SeatSettings, Settings
from bot.settings.model import BUILT_IN_SEATS
from bot.text import clip, tokens

ASKS = 3
BATCH = 20
CLAIM_CHARS = 900


class Match(Shape):
    id: str
    reason: str
    defects: list[int]


class Matches(Reply):
    name = "matches"
    typical_tokens = 1500

    votes: list[Match]


@dataclass(frozen=True)
class Ruling:
    judgement: Judgement | None
    usage: Usage
    why_not: str = ""
    interrupted: bool = False


@dataclass(frozen=True)
class Judge:
    seat: Seat
    opener: Opener
    say: Words

    def key(self, case: Case) -> str:
        return digest(self.seat.model, _known(case), prompts.prompt("judge-system"))

    def estimate(self, case: Case, critiques: int) -> Usage:
        findings = FINDINGS_PER_CRITIQUE * critiques
        calls = -(-findings // BATCH)
        sent = calls * (TASK_TOKENS + tokens(_known(case))) + findings * CARD_TOKENS
        received, price = calls * Matches.typical_tokens, self.seat.price
        cost = price.of(sent, received) if price else None
        return Usage(calls=calls, input_tokens=sent, output_tokens=received, cost_usd=cost)

    def rule(self, case: Case, findings: Sequence[Point], spent_usd: float) -> Ruling:
        """A finding that the judge leaves out is asked again, and is never taken for a miss."""
        indexes = [index for index, defect in enumerate(case.defects) if not defect.at]
        votes: dict[str, Match] = {}
        with self.opener(spent_usd) as panel, halt_on_signals(panel, self.say):
            for _ in range(ASKS):
                left = [finding for finding in findings if finding.id not in votes]
                votes |= self._ask(panel, case, left, len(indexes))
            seat = next(seat for seat in panel.seats() if seat.id == self.seat.id)
            if missing := [finding.id for finding in findings if finding.id not in votes]:
                why = panel.halted() or seat.reason or ", ".join(missing)
                why_not = self.say("The judge did not match every finding: {why}", why=why)
                return Ruling(None, seat.usage, why_not, panel.interrupted)
        judgement = Judgement(
            matches={id_: tuple(indexes[n - 1] for n in vote.defects) for id_, vote in votes.items()},
            reasons={id_: vote.reason for id_, vote in votes.items()},
            usage=seat.usage,
        )
        return Ruling(judgement, seat.usage, interrupted=panel.interrupted)

    def _ask(self, panel: LivePanel, case: Case, findings: Sequence[Point], known: int) -> dict[str, Match]:
        size = max(min(BATCH, self.seat.window // 1000), 1)
        calls = [self._call(case, findings[at : at + size]) for at in range(0, len(findings), size)]
        return {
            plain_id(vote.id): vote
            for call, reply in zip(calls, panel.ask(calls, lambda *_: None), strict=True)
            for vote in (reply.votes if reply else ())
            if plain_id(vote.id) in call.ids and all(1 <= n <= known for n in vote.defects)
        }

    def _call(self, case: Case, findings: Sequence[Point]) -> Call[Matches]:
        """The judge is told neither who made a finding nor how the panel voted on it."""
        cards = (
            prompts.fence(each.id, f"{prompts.headline(each)}\n{clip(each.detail, CLAIM_CHARS)}")
            for each in findings
        )
        material = prompts.joined(prompts.fence("The known defects", _known(case)), *cards)
        ids = tuple(finding.id for finding in findings)
        task = prompts.prompt("judge", ids=", ".join(ids))
        return Call(self.seat.id, Matches, prompts.prompt("judge-system"), material, task, ids)


def find_judge(
    name: str, seats: Sequence[Seat], settings: Settings, environ: Mapping[str, str], opener: Opener
) -> Judge:
    """Finds the judge: a seat, by its name or its model's, or else any model. It makes no request."""
    seat = next((seat for seat in seats if name.lower() in (seat.id, seat.model.lower())), None)
    if seat is None:
        id_, own = _seated_alone(name, settings)
        opener = opener_of(own, environ)
        with opener(0) as panel:
            seat = next(seat for seat in panel.seats() if seat.id == id_)
    if seat.status == "out":
        raise UserError("The judge {name} cannot be called. {reason}", name=name, reason=seat.reason)
    return Judge(seat, opener, settings.say)


def _seated_alone(name: str, settings: Settings) -> tuple[str, Settings]:
    if (id_ := name.lower()) in (*BUILT_IN_SEATS, *settings.seats):  # a seat that takes no part
        wish = settings.seats.get(id_, SeatSettings()).model_copy(update={"enabled": True})
    else:
        # A name such as claude-… is tried on that maker's routes, any other on OpenRouter.
        id_ = next((seat for seat in BUILT_IN_SEATS if name.lower().startswith(f"{seat}-")), "judge")
        wish = SeatSettings(model=name)
    return id_, settings.model_copy(update={"seats": {id_: wish}})


def _known(case: Case) -> str:
    texts = (" ".join(mask(defect.text).split()) for defect in case.defects if not defect.at)
    return "\n".join(f"{n}. {text}" for n, text in enumerate(texts, 1))
