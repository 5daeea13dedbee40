"""A debate on a terminal: the seats, a live tree of the rounds, then the synthesis."""

import time
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import TextIO

from rich.console import Console
from rich.live import Live
from rich.padding import Padding
from rich.panel import Panel
from rich.spinner import Spinner
from rich.table import Table
from rich.text import Text
from rich.tree import Tree

from bot.i18n import Words
from bot.record.base import Mode
from bot.record.debate import TURNS, Camp, Friction
from bot.record.panel import Seat
from bot.record.point import Point
from bot.record.run import Run
from bot.render import proofs, settling
from bot.render.log import Log, counts, seat_count, troubles
from bot.render.plain import one_line, visible
from bot.render.status import headline
from bot.render.view import ROUNDS, TERMS, View, side_name
from bot.replies import LookupRequest
from bot.text import clip

_COLOURS = {"pass": "green", "blocked": "red", "incomplete": "yellow", "P0": "red", "P1": "yellow"}


@dataclass(frozen=True)
class _Clock:
    """A round's title, with the time since the run began. The live tree draws it anew as it refreshes."""

    title: Text
    started: float

    def __rich__(self) -> Text:
        minutes, seconds = divmod(int(time.monotonic() - self.started), 60)
        return Text.assemble(self.title, (f"  {minutes}:{seconds:02}", "dim"))


class Terminal(Log):
    """Untrusted text goes in as `Text`, which rich does not read as markup."""

    def __init__(self, stream: TextIO, say: Words) -> None:
        super().__init__(stream, say)
        self.console = Console(file=stream, highlight=False, markup=False, emoji=False)
        self._live: Live | None = None
        self._round = self._step = self._calls = Tree("")
        self._frictions: dict[tuple[str, bool], tuple[Tree, str]] = {}
        self._started = time.monotonic()
        self._waiting: Counter[str] = Counter()
        self._failed: set[str] = set()
        self._looks: dict[str, Tree] = {}

    def seated(self, seats: Sequence[Seat]) -> None:
        table = Table.grid(padding=(0, 2))
        for seat in seats:
            active = seat.status == "active"
            cells = (
                seat.id,
                self.say.known(seat.persona),
                seat.model,
                seat.route if active else seat.reason or "",
            )
            table.add_row(*(Text(one_line(cell)) for cell in cells), style="" if active else "dim")
        self.console.print(Panel(table, title=Text(seat_count(seats, self.say), "bold"), expand=False))

    def round(self, mode: Mode, number: int) -> None:
        self.step(self.say(ROUNDS[number - 1]), self.say(TERMS[mode]))

    def step(self, title: str, beside: str = "") -> None:
        self.close()
        label = _Clock(Text.assemble((title, "bold"), (beside and f"  {beside}", "dim")), self._started)
        self._round = self._step = Tree(label, guide_style="dim")
        self._frictions = {}
        self._live = Live(self._round, console=self.console, refresh_per_second=8)
        self._live.start()

    def note(self, words: str) -> None:
        self._round.add(Text(one_line(words)))

    def turn(self, number: int, agenda: Sequence[tuple[Point, Friction]]) -> None:
        """Shows each friction in its place, with its camps as they stand now."""
        say = self.say
        for point, friction in agenda:
            if friction.key not in self._frictions:
                label = f"{point.id} {clip(one_line(point.title), 50)}".strip()
                self._frictions[friction.key] = self._round.add(""), label
            turn = say("turn {n} of {total}", n=number, total=TURNS)
            self._show_friction(
                friction,
                friction.last_camps or friction.camps,
                f"{say(TERMS[friction.kind])}, {turn}",
                "cyan",
            )
        # The calls of earlier turns give way, since a live tree cannot scroll.
        if self._step is not self._round:
            self._round.children.remove(self._step)
        self._step = self._round.add(Text(say("Turn {n}", n=number)))

    def asked(self, seats: Collection[str]) -> None:
        self._waiting, self._failed = Counter(seats), set()
        self._calls, self._looks = self._step.add(""), {}
        self._show_calls()

    def looked(self, seat: str, requests: Sequence[LookupRequest]) -> None:
        line = Text(one_line(self.look_line(seat, requests)), "dim", no_wrap=True, overflow="ellipsis")
        if seat not in self._looks:  # one line a seat, since a live tree cannot scroll
            self._looks[seat] = self._calls.add("")
        self._looks[seat].label = line

    def answered(self, seat: str, ok: bool) -> None:
        self._waiting[seat] -= 1
        self._failed |= set() if ok else {seat}
        self._show_calls()

    def closed(self, friction: Friction) -> None:
        colour = "green" if friction.status == "resolved" else "yellow"
        self._show_friction(friction, friction.last_camps, self.ending(friction), colour)

    def close(self) -> None:
        if self._live:
            self._live.stop()
            self._live = None

    def outcome(self, run: Run, view: View, report: str | None) -> None:
        self.close()
        show, say = self.console.print, self.say
        for debate in run.debates:
            if debate.summary:
                show(Text("\n" + one_line(debate.summary)))
        for action in (*view.actions, *view.ties):
            point = action.point
            colour = _COLOURS.get(point.priority or "", "cyan")
            show(
                Text.assemble(
                    "\n",
                    (f"{point.id} {view.priority(point)} ", f"bold {colour}"),
                    (one_line(view.title(point)), "bold"),
                )
            )
            lines = [Text(one_line(view.places(action)), "cyan")]
            if action in view.gate.blockers or point.contradiction or point.is_tied:
                lines += [Text(visible(view.excerpt(point)), "dim"), Text(one_line(point.detail))]
                lines += [Text(words, "cyan") for words in view.support_lines(point)]
            lines += [Text(one_line(words)) for words in settling.as_text(view, point)]
            lines += [Text(one_line(words), "magenta") for words in proofs.as_text(view, point.id)]
            lines.append(Text(view.backing(point), "dim"))
            show(Padding(Text("\n").join(lines), (0, 0, 0, 3), expand=False))
        for n, point in enumerate(one.point for one in view.lesser):
            show(Text("\n" * (n == 0) + one_line(f"{point.id} {view.priority(point)} {view.title(point)}")))
        for debate in run.debates:
            if debate.recommendation:
                show(
                    Text.assemble(
                        "\n", (f"{say('Recommendation')} · ", "bold"), one_line(debate.recommendation)
                    )
                )
        for words in troubles(run, view):
            show(Text("\n" + one_line(words), "yellow"))
        box = [" · ".join(row) for row in counts(run, view)]
        box += [say("Report: {path}", path=report)] if report else []
        title = Text(headline(view).split(" ", 1)[1], "bold")
        show()
        show(
            Panel(
                Text("\n".join(map(one_line, box))),
                title=title,
                border_style=_COLOURS[view.gate.verdict],
                expand=False,
            )
        )

    def _show_friction(self, friction: Friction, camps: Sequence[Camp], state: str, colour: str) -> None:
        node, label = self._frictions[friction.key]
        node.label, node.children = Text.assemble(label, (f"  {state}", colour)), []
        for letter, camp in zip("AB", camps, strict=False):
            name = self.say("Camp {letter}", letter=letter)
            side = "" if friction.kind == "choice" else f"{side_name(camp, self.say)} · "
            words = f"{name} ({', '.join(camp.seats)}) · {side}{camp.position}"
            node.add(Text(one_line(words), "dim", no_wrap=True, overflow="ellipsis"))

    def _show_calls(self) -> None:
        line = Text()
        for seat, left in self._waiting.items():
            mark, style = ("✗", "red") if seat in self._failed else ("…", "dim") if left else ("✓", "green")
            line.append(f"{mark} {seat}{f' ({left})' if left > 1 else ''}  ", style)
        self._calls.label = Spinner("dots", line) if any(self._waiting.values()) else line
