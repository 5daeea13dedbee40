"""A debate's frictions in the report: their camps, their turns, and how each ended."""

from collections.abc import Mapping, Sequence

from bot.i18n import Words
from bot.record.debate import Camp, Friction, Speech
from bot.record.point import Point
from bot.render import markdown as md
from bot.render.view import View


def question(friction: Friction, point: Point, say: Words) -> str:
    if friction.kind == "choice":
        return say("Which of two options should settle it?")
    if friction.kind == "challenge":
        return say("Does this point survive the strongest case on the other side?")
    if friction.camps[0].side == "critical":
        return say("Is it critical, or less grave?")
    if point.mode == "prd":
        return say("Is this a real flaw of this document?")
    return say("Is this a real defect of this change?")


class Frictions:
    def __init__(self, frictions: Sequence[Friction], points: Mapping[str, Point], view: View) -> None:
        self._frictions, self._points, self._view, self.say = frictions, points, view, view.say

    def camps(self) -> str:
        """Writes round 2: each friction's question, with the seats and the positions of its camps."""
        sections = []
        for friction in self._frictions:
            rows = [
                [", ".join(camp.seats) for camp in friction.camps],
                list(map(self._position, friction.camps)),
            ]
            table = md.table(self._camp_names(), rows) if friction.camps else ""
            sections += [
                self._heading(friction),
                question(friction, self._points[friction.id], self.say),
                table,
            ]
        return md.paragraphs(*sections)

    def debates(self) -> str:
        """Writes round 3."""
        argued = (friction for friction in self._frictions if friction.turns)
        return md.paragraphs(*(md.titled(self._heading(one), self.turns(one)) for one in argued))

    def turns(self, friction: Friction) -> str:
        """Writes each turn camp by camp, and then the result."""
        blocks = []
        for turn in range(1, friction.turns + 1):
            by_camp: dict[str, list[str]] = {}
            for speech in (speech for speech in friction.speeches if speech.turn == turn):
                by_camp.setdefault(self._camp_of(speech, friction), []).append(self._speech(speech))
            title = self.say("Turn {n}", n=turn)
            blocks += [
                md.titled(f"**{title} · {camp}**", md.bullets(by_camp[camp])) for camp in sorted(by_camp)
            ]
        result = f"{self._status(friction)} · {self._conclusion(friction)}"
        return md.paragraphs(*blocks, md.labelled(self.say("Result:"), result))

    def results(self) -> str:
        say, argued = self.say, (friction for friction in self._frictions if friction.turns)
        rows = ([self._name(one), self._status(one), self._conclusion(one)] for one in argued)
        return md.table([say("Friction"), say("Status"), say("Conclusion")], rows)

    def divergences(self) -> str:
        def cell(camp: Camp) -> str:
            return f"({', '.join(camp.seats)}) {self._position(camp)}"

        open_ = (friction for friction in self._frictions if friction.last_camps)
        rows = ([self._name(one), *map(cell, one.last_camps), md.text(one.recommendation)] for one in open_)
        return md.table([self.say("Divergence"), *self._camp_names(), self.say("Rapporteur's advice")], rows)

    def _camp_names(self) -> list[str]:
        return [self.say("Camp {letter}", letter=letter) for letter in "AB"]

    def _name(self, friction: Friction) -> str:
        return f"**{friction.id}** ({self._view.term(friction.kind)})"

    def _heading(self, friction: Friction) -> str:
        title = md.text(self._view.title(self._points[friction.id]))
        return f"### {friction.id} · {title} ({self._view.term(friction.kind)})"

    def _position(self, camp: Camp) -> str:
        words = md.text(camp.position)
        return words if camp.side in ("A", "B") else f"*{self._view.term(camp.side)}* · {words}"

    def _camp_of(self, speech: Speech, friction: Friction) -> str:
        if speech.attack:
            return self.say("Asked to argue the other side")
        sides, vote = [camp.side for camp in friction.camps], speech.vote
        side = speech.option or vote.stance
        if "critical" in sides and vote.stance == "confirm":
            return self._camp_names()[not vote.critical]
        return self._camp_names()[sides.index(side)] if side in sides else self._view.term(side).capitalize()

    def _speech(self, speech: Speech) -> str:
        say, head = self.say, [speech.seat]
        if not (speech.attack or speech.option):
            head.append(f"*{self._view.vote(speech.vote)}*")
        if speech.change == "counted":
            head.append(say("conceded") if speech.option else say("changed its vote"))
        elif speech.change:
            head.append(say("change not counted: its quote was not found"))
        # A quote matters to the reader where a changed vote rests on it.
        quote = md.with_code(f"**{say('Quote:')}**", speech.quote) if speech.change and speech.quote else ""
        return md.lines(
            " · ".join([*head, md.text(speech.vote.reason)]), quote, *self._view.cites(speech.vote)
        )

    def _status(self, friction: Friction) -> str:
        status = self._view.term(friction.status)
        return self.say.count(
            friction.turns, "{status} after {n} turn", "{status} after {n} turns", status=status
        )

    def _conclusion(self, friction: Friction) -> str:
        view, point = self._view, self._points[friction.id]
        if friction.kind != "choice":
            return f"{view.priority(point)} · {view.backing(point)}"
        if friction.chosen:
            return self.say("The seats chose option {letter}.", letter=friction.chosen)
        a, b = (len(camp.seats) for camp in friction.last_camps)
        return self.say("{a} for A and {b} for B, so a person decides.", a=a, b=b)
