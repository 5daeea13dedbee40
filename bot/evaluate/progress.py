"""Shows how far an evaluation is, with a line for each case and each round."""

from bot.evaluate.scoring import Counts
from bot.render.log import Log
from bot.render.view import ROUNDS, TERMS


class Tracker:
    def __init__(self, display: Log, done: int, total: int) -> None:
        self._display, self._say = display, display.say
        self._done, self._total = done, total

    def begin(self, id_: str) -> None:
        self._display.line(f"[{self._done + 1}/{self._total}] {id_}")

    def round(self, number: int) -> None:
        self._display.line(self._say(ROUNDS[number - 1]), 2)

    def end(self, id_: str, result: Counts | str, cost_usd: float) -> None:
        """`result` is why the case has no score, if it has none."""
        self._done += 1
        say = self._say
        if isinstance(result, str):
            words = say("not scored. {why}", why=result)
        else:
            words = say(
                "{verdict}, {found} of {defects} defects found, {unmatched} unmatched",
                verdict=say(TERMS["blocked" if result.blocked else "pass"]),
                found=result.found,
                defects=result.defects,
                unmatched=result.unmatched,
            )
        self._display.line(f"[{self._done}/{self._total}] {id_} · {say.money(cost_usd)} · {words}")
