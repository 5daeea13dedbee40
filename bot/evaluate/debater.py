"""Debates one case at a time, and notes what each round took."""

from collections.abc import Callable, Collection, Mapping
from contextlib import AbstractContextManager, ExitStack
from dataclasses import replace

from bot.evaluate.store import Outcome
from bot.evaluate.trials import Trial
from bot.i18n import Words
from bot.pipeline import DebateRunner
from bot.providers.panel import LivePanel, open_panel
from bot.providers.signals import halt_on_signals
from bot.record.base import Mode
from bot.record.debate import Unwatched
from bot.record.panel import Usage
from bot.record.proof import Proof
from bot.record.run import Run
from bot.settings import Settings

Opener = Callable[[float], AbstractContextManager[LivePanel]]  # given the dollars spent so far
Prove = Callable[[DebateRunner, Run], dict[str, Proof]]


def opener_of(settings: Settings, environ: Mapping[str, str], local: str | None = None) -> Opener:
    return lambda spent_usd: open_panel(settings, environ, local=local, spent_usd=spent_usd)


class CaseDebater:
    """Gives each case a whole panel and a fresh deadline. A local model stays loaded between cases."""

    def __init__(self, opener: Opener, is_local: bool, say: Words, prove: Prove | None = None) -> None:
        self._opener, self._is_local, self._say, self._prove = opener, is_local, say, prove
        self._open = ExitStack()
        self._panel: LivePanel | None = None

    def _ready(self, spent_usd: float) -> LivePanel:
        """Opens a panel, unless the last one has a local model and all its seats."""
        panel = self._panel
        if not (panel and self._is_local and all(seat.status == "active" for seat in panel.seats())):
            self.close()
            panel = self._panel = self._open.enter_context(self._opener(spent_usd))
        panel.prepare()
        return panel

    def debate(self, trial: Trial, spent_usd: float, on_round: Callable[[int], None]) -> tuple[Outcome, bool]:
        """Debates one case, and also tells whether a signal stopped it."""
        panel = self._ready(spent_usd)
        meter = _Meter(panel, on_round, self._say)
        revision = replace(trial.revision)  # a copy, so that the code read for this debate is let go
        with halt_on_signals(panel, self._say):
            runner = DebateRunner(revision, panel)
            run = runner.run(trial.case.id, trial.case.id, meter)
            proofs = self._prove(runner, run) if self._prove and revision.proves else {}
        meter.book()
        seats = tuple(seat.but(usage=meter.total(seat.id)) for seat in run.seats)
        invalid_reasons = [gap for debate in run.debates for gap in debate.invalid_reasons]
        if not invalid_reasons and (why := panel.halted()):
            invalid_reasons = [why]  # the verdict stands, but its cost would be too low
        if invalid_reasons:
            invalid_reasons += [
                f"{seat.id} · {seat.reason}" for seat in seats if seat.status == "out" and seat.usage.calls
            ]
        if panel.halted():
            self.close()
        outcome = Outcome(
            run=run.but(seats=seats),
            rounds=meter.rounds,
            proofs=proofs,
            invalid_reasons=tuple(dict.fromkeys(invalid_reasons)),
        )
        return Outcome.model_validate_json(panel.scrub(outcome.model_dump_json())), panel.interrupted

    def close(self) -> None:
        self._panel = None
        self._open.close()


class _Meter(Unwatched):
    def __init__(self, panel: LivePanel, on_round: Callable[[int], None], say: Words) -> None:
        self._panel, self._on_round, self._say = panel, on_round, say
        self._booked = {seat.id: seat.usage for seat in panel.seats() if seat.status == "active"}
        self._round = 1
        self.rounds: dict[int, dict[str, Usage]] = {}

    def round(self, mode: Mode, number: int) -> None:
        self.book()
        self._round = number
        self._on_round(number)
        if number <= 2 and (lost := self._lost()):
            # Without its critique this would be another panel, so the rest is not worth paying for.
            self._panel.halt(self._say("Round 1 lacks the critique of {seats}.", seats=", ".join(lost)))

    def book(self) -> None:
        """Charges the round in progress with all that was used since the last booking."""
        charged = self.rounds.setdefault(self._round, {})
        for seat in self._panel.seats():
            if (before := self._booked.get(seat.id)) and seat.usage != before:
                charged[seat.id] = Usage.total([charged.get(seat.id, Usage()), _since(before, seat.usage)])
                self._booked[seat.id] = seat.usage

    def total(self, seat: str) -> Usage:
        return Usage.total(charged[seat] for charged in self.rounds.values() if seat in charged)

    def _lost(self) -> Collection[str]:
        return [seat.id for seat in self._panel.seats() if seat.id in self._booked and seat.status == "out"]


def _since(before: Usage, now: Usage) -> Usage:
    return Usage(
        calls=now.calls - before.calls,
        input_tokens=now.input_tokens - before.input_tokens,
        output_tokens=now.output_tokens - before.output_tokens,
        cost_usd=None if now.cost_usd is None else now.cost_usd - (before.cost_usd or 0),
    )
