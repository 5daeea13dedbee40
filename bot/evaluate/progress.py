"""How far an evaluation is: a line for each case, and on a terminal a bar below them."""

from typing import TYPE_CHECKING

from bot.evaluate.scoring import Counts
from bot.render.log import Log
from bot.render.plain import one_line
from bot.render.view import ROUNDS, TERMS
from bot.text import clip

if TYPE_CHECKING:
    from rich.console import Console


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

    def close(self) -> None:
        pass


class Bar(Tracker):
    def __init__(self, display: Log, done: int, total: int, console: "Console") -> None:
        from rich import progress

        super().__init__(display, done, total)
        self._bar = progress.Progress(
            progress.SpinnerColumn(),
            progress.BarColumn(bar_width=20),
            progress.MofNCompleteColumn(),
            progress.TimeElapsedColumn(),
            progress.TextColumn("{task.description}", markup=False),
            console=console,
            transient=True,
            refresh_per_second=4,
        )
        self._task = self._bar.add_task("", total=total, completed=done)
        self._id = ""

    def begin(self, id_: str) -> None:
        self._id = clip(one_line(id_), 30)
        self._bar.update(self._task, description=self._id, completed=self._done)
        self._bar.start()

    def round(self, number: int) -> None:
        words = f"{self._id} · {self._say(ROUNDS[number - 1])}"
        self._bar.update(self._task, description=words, completed=self._done + (number - 1) / len(ROUNDS))

    def end(self, id_: str, result: Counts | str, cost_usd: float) -> None:
        self.close()
        super().end(id_, result, cost_usd)

    def close(self) -> None:
        if self._bar.live.is_started:
            self._bar.stop()


def tracker_for(display: Log, done: int, total: int) -> Tracker:
    console = getattr(display, "console", None)  # only a terminal has one
    return Bar(display, done, total, console) if console else Tracker(display, done, total)
