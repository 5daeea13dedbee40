"""Asks the rapporteur for a draft, sends a faulty one back, and falls back on the other seats."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import TypeVar

from bot.debate import prompts
from bot.debate.converge import rapporteurs
from bot.debate.looking import Looking
from bot.errors import ExplainedError
from bot.providers.panel import LivePanel
from bot.record.base import Mode
from bot.record.panel import Call, R, Seat
from bot.record.point import Point
from bot.render.log import Log
from bot.secrets.detect import mask
from bot.text import clip

T = TypeVar("T")
TRIES = 3  # for each seat
MAX_FAULTY = 2 * TRIES  # in all
MAX_MATERIAL_TOKENS = 48_000
MAX_QUOTE_CHARS = 8000


class FaultyDraftError(ExplainedError):
    """Its English words go back to the model."""


@dataclass(frozen=True)
class Rapporteur:
    panel: LivePanel
    display: Log
    last: Sequence[str] = ()  # the seats that dropped out of the debate

    def seats(self, mode: Mode) -> list[Seat]:
        active = [seat for seat in self.panel.seats() if seat.status == "active"]
        return sorted(rapporteurs(active, mode), key=lambda seat: seat.id in self.last)

    def draft(
        self,
        mode: Mode,
        shape: type[R],
        material: Callable[[int], str],
        task: str,
        build: Callable[[R], T],
        looking: Callable[[Seat], Looking] | None = None,
    ) -> tuple[Seat, T]:
        """`material` is given its room in tokens, and `build` may raise `FaultyDraftError`."""
        say = self.display.say
        system = prompts.prompt("draft-system", today=datetime.now(UTC).date(), language=say.language)
        faults: list[FaultyDraftError] = []
        for seat in self.seats(mode):
            shown, again = material(min(seat.window * 3 // 4, MAX_MATERIAL_TOKENS)), ""
            for _ in range(min(TRIES, MAX_FAULTY - len(faults))):
                self.display.line(say("{seat} is drafting…", seat=seat.id))
                call = Call(seat.id, shape, system, shown, prompts.joined(task, again))
                looks = looking(seat) if looking else None
                call, follow = (looks.opened(call), looks.follow) if looks else (call, None)
                (reply,) = self.panel.ask([call], lambda *_: None, follow)
                if reply is None:
                    self.explain_silence(seat.id)
                    break
                try:
                    return seat, build(reply)
                except FaultyDraftError as fault:
                    faults.append(fault)
                    self.display.line(fault.words(say), 2)
                    again = prompts.prompt(
                        "draft-again", reason=prompts.fence("The reason", mask(str(fault)))
                    )
        raise ExplainedError("No seat gave a draft that can be used.")

    def explain_silence(self, name: str) -> None:
        if why := self.panel.halted():
            raise ExplainedError("{problem}", problem=why)
        for seat in self.panel.seats():
            if seat.id == name and seat.reason:
                self.display.line(f"{name} · {seat.reason}", 2)


def cards(points: Sequence[Point], max_tokens: int) -> str:
    def card(point: Point) -> str:
        quoted = prompts.quoted(point.place, MAX_QUOTE_CHARS) if point.place else ""
        removed = point.place is not None and point.place.removed
        words = [
            f"{prompts.headline(point)} ({point.priority})",
            clip(point.detail, prompts.MAX_CHARS),
            quoted and f"{'Lines that the change removed' if removed else 'Evidence'}:\n{quoted}",
            point.decision and f"The team has decided, and this overrules the proposal: {point.decision}",
            point.fix and f"Proposed fix: {clip(point.fix, prompts.MAX_CHARS)}",
            *(f"Against that fix: {clip(flaw, prompts.MAX_CHARS)}" for flaw in point.fix_flaws),
            *(f"It rests on {one.path}:{one.line}:\n{clip(one.text, 400)}" for one in point.support),
            *(f"Also: {clip(f'{one.detail} {one.fix}', prompts.MAX_CHARS)}" for one in point.variants),
        ]
        return prompts.shortened(mask("\n".join(filter(None, words))), max_tokens // len(points))

    return prompts.fence("The panel's points", prompts.joined(*map(card, points)))
