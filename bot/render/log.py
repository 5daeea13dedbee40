"""A debate's progress and its outcome as plain lines."""

import os
from collections import Counter
from collections.abc import Collection, Sequence
from typing import TextIO

from bot.i18n import Words
from bot.record.base import Mode
from bot.record.debate import Friction
from bot.record.panel import Seat, absences
from bot.record.point import Point
from bot.record.run import Run
from bot.render import proofs, settling
from bot.render.plain import log_line
from bot.render.report import cost
from bot.render.status import headline, obstacles
from bot.render.view import ROUNDS, TERMS, View, look_words
from bot.replies import LookupRequest


class Log:
    def __init__(self, stream: TextIO, say: Words) -> None:
        self.stream, self.say = stream, say

    def line(self, words: str, indent: int = 0) -> None:
        try:
            print(" " * indent + log_line(words), file=self.stream, flush=True)
        except OSError:  # nobody reads on, but the debate is paid for and must reach its report
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.stream.fileno())

    def seated(self, seats: Sequence[Seat]) -> None:
        self.line(seat_count(seats, self.say))
        for seat in seats:
            self.line(
                f"{seat.id} · {seat.model} · {seat.route if seat.status == 'active' else seat.reason}", 2
            )

    def round(self, mode: Mode, number: int) -> None:
        self.line(f"[{self.say(TERMS[mode])}] {self.say(ROUNDS[number - 1])}")

    def step(self, title: str) -> None:
        """Starts a step that follows the five rounds."""
        self.line(title)

    def note(self, words: str) -> None:
        self.line(words, 2)

    def turn(self, number: int, agenda: Sequence[tuple[Point, Friction]]) -> None:
        self.line(f"{self.say('Turn {n}', n=number)} · {', '.join(point.id for point, _ in agenda)}", 2)

    def asked(self, seats: Collection[str]) -> None:
        pass

    def looked(self, seat: str, requests: Sequence[LookupRequest]) -> None:
        self.line(self.look_line(seat, requests), 2)

    def look_line(self, seat: str, requests: Sequence[LookupRequest]) -> str:
        return self.say("{seat} looks up: {what}", seat=seat, what=", ".join(map(look_words, requests)))

    def answered(self, seat: str, ok: bool) -> None:
        self.line(
            self.say("{seat} answered", seat=seat) if ok else self.say("{seat} gave no answer", seat=seat), 2
        )

    def closed(self, friction: Friction) -> None:
        self.line(f"{friction.id} · {self.ending(friction)}", 2)

    def ending(self, friction: Friction) -> str:
        words = f"{self.say(TERMS[friction.kind])}, {self.say(TERMS[friction.status])}"
        return f"{words}, {self.say('option {letter}', letter=friction.chosen)}" if friction.chosen else words

    def close(self) -> None:
        pass

    def outcome(self, run: Run, view: View, report: str | None) -> None:
        say = self.say
        self.line(headline(view))
        for words in (*troubles(run, view), *(debate.summary for debate in run.debates if debate.summary)):
            self.line(words, 2)
        for action in view.left_to_do:
            point = action.point
            self.line(f"{point.id} [{view.priority(point)}] {view.title(point)} ({view.places(action)})", 2)
            why = [point.detail, *settling.as_text(view, point)] if action in view.gate.blockers else []
            for words in (*why, *proofs.as_text(view, point.id)):
                self.line(words, 4)
        for debate in run.debates:
            if debate.recommendation:
                self.line(f"{say('Recommendation')} · {debate.recommendation}", 2)
        for row in counts(run, view):
            self.line(" · ".join(row))
        if report:
            self.line(say("Report: {path}", path=report))


def seat_count(seats: Sequence[Seat], say: Words) -> str:
    active = sum(seat.status == "active" for seat in seats)
    return "Multi-Mind · " + say("{n} of {total} seats", n=active, total=len(seats))


def troubles(run: Run, view: View) -> list[str]:
    dropped = absences(seat for seat in run.seats if seat.usage.calls)
    notes = [note for debate in run.debates for note in debate.notes]
    unseen = [
        view.say("Not read: {path} · {reason}", path=file.path, reason=file.reason)
        for file in view.state.external_files
    ]
    return [*obstacles(view), *dropped, *notes, *unseen, *run.advice]


def counts(run: Run, view: View) -> list[list[str]]:
    """Counts what came of the run, in rows for the last box."""
    say, leads = view.say, [point for debate in run.debates for point in debate.leads]
    priorities = Counter(str(one.point.priority) for one in view.points if one.status == "open")
    frictions = [friction for debate in run.debates for friction in debate.frictions]
    divergent = {friction.id for friction in frictions if friction.status == "divergence"}
    agreed = sum(point.outcome == "upheld" and point.id not in divergent for point in leads)
    divergences = sum(friction.status == "divergence" for friction in frictions)
    outcome = [
        say.count(agreed, "{n} point of consensus", "{n} points of consensus"),
        say.count(len(frictions), "{n} friction", "{n} frictions"),
        say.count(divergences, "{n} divergence", "{n} divergences"),
        say.count(len(view.actions), "{n} action", "{n} actions"),
    ]
    found = [
        ", ".join(f"{priorities[priority]} {priority}" for priority in ("P0", "P1", "P2")),
        say.count(sum(len(debate.findings) for debate in run.debates), "{n} finding", "{n} findings"),
        say.count(len(run.not_read), "{n} file not read", "{n} files not read"),
    ]
    spent = [
        say.count(run.usage.calls, "{n} call", "{n} calls"),
        say("cost {cost}", cost=cost(run, view)),
        say("{n} s", n=say.number(run.seconds)),
    ]
    return [outcome, found, spent]
