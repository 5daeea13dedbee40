"""The five rounds of one debate, as sections of the report. What the report has said above is only named."""

from collections.abc import Sequence

from bot.debate.converge import PLACES
from bot.debate.tally import camps
from bot.record.debate import Debate, Look, Reading
from bot.record.panel import Seat
from bot.record.point import Point
from bot.render import markdown as md
from bot.render.frictions import Frictions
from bot.render.view import ROUNDS, View, look_words
from bot.replies import Risk, Weakness

MAX_LISTED = 200


class Rounds:
    def __init__(self, debate: Debate, seats: Sequence[Seat], view: View, prefix: str = "") -> None:
        self.debate, self.view, self.say, self.prefix = debate, view, view.say, prefix
        self.seats = {seat.id: seat for seat in seats}
        self.findings = {finding.id: finding for finding in debate.findings}
        self.frictions = Frictions(debate.frictions, {point.id: point for point in debate.points}, view)
        # For each finding that only repeats a point, that point's id.
        self.repeats = {twin: point.id for point in debate.points for twin in point.twins}
        self.repeats |= {point.id: point.follows for point in debate.points if point.follows}

    def all(self) -> str:
        """Writes each round in a fold."""
        say, debate = self.say, self.debate
        critiques = md.paragraphs(*map(self._critique, debate.readings))
        bodies = (critiques, self._ballot(), self.frictions.debates(), self._rankings(), self._consensus())
        sections = []
        for number, (title, body) in enumerate(zip(ROUNDS, bodies, strict=True), 1):
            if debate.rounds < number:
                body = md.paragraphs(
                    say("This round did not finish.") if body else say("This round was not held."), body
                )
            empty = (
                say("There was nothing new to read.") if number == 1 else say("There was nothing to dispute.")
            )
            first_look = self._first_look() if number == 1 else ""
            looks = self.looks([look for look in debate.looks if look.round == number])
            sections.append(
                md.fold(self.prefix + say(title), md.paragraphs(body or empty, first_look, looks))
            )
        return md.paragraphs(*sections)

    def looks(self, looks: Sequence[Look]) -> str:
        by_seat: dict[str, dict[str, None]] = {}
        for look in looks:
            by_seat.setdefault(look.seat, {})[md.code(look_words(look.request))] = None
        lines = (f"{self._seat(seat)} · {', '.join(asked)}" for seat, asked in by_seat.items())
        return md.fold(self.say("What the seats looked up ({n})", n=len(looks)), md.bullets(lines))

    def _first_look(self) -> str:
        shown = self.debate.first_look
        title = self.say("What code showed every seat beside the change ({n})", n=len(shown))
        return md.fold(title, md.bullets(self.view.at_most(MAX_LISTED, list(map(md.code, shown)))))

    def _seat(self, id_: str) -> str:
        return f"{self.seats[id_].emoji} {id_}" if id_ in self.seats else id_

    def _critique(self, reading: Reading) -> str:
        say, critique = self.say, reading.critique
        persona = md.text(say.known(self.seats[reading.seat].persona))
        title = [self._seat(reading.seat), persona, f"{self.view.score(critique.score)}/10"]
        if self.debate.parts > 1:
            title.append(say("part {n} of {total}", n=reading.part, total=self.debate.parts))
        strengths = [_entry(md.text(one.title), md.text(one.detail)) for one in critique.strengths]
        weaknesses = [self._weakness(*pair) for pair in zip(critique.weaknesses, reading.ids, strict=True)]
        return md.paragraphs(
            "### " + " · ".join(title),
            md.text(critique.score_reason),
            md.titled(f"**{say('Strengths')}**", md.bullets(strengths)),
            md.titled(f"**{say('Weaknesses')}**", md.bullets(weaknesses)),
            md.titled(f"**{say('Risks')}**", md.bullets(map(self._risk, critique.risks))),
        )

    def _risk(self, risk: Risk) -> str:
        say, title = self.say, md.text(risk.title) or "…"
        return _entry(
            say("{title} · probability: {level}", title=title, level=self.view.term(risk.probability)),
            md.text(risk.scenario),
            md.labelled(say("Mitigation:"), md.text(risk.mitigation)),
        )

    def _weakness(self, weakness: Weakness, id_: str | None) -> str:
        view, say, severity = self.view, self.say, self.view.term(weakness.severity)
        fix = md.labelled(view.fix_label(self.debate.mode), md.text(weakness.fix))
        if id_ is None:
            where = md.code(f"{weakness.path}:{weakness.line}")
            head = [md.text(weakness.title), severity, where, say("over the limit of five, so not voted on")]
            return _entry(" · ".join(head), md.text(weakness.detail), fix)
        finding = self.findings[id_]
        head = [view.name(finding), severity, view.link(finding)]
        if id_ in self.repeats:
            adds = any(variant.id == id_ for point in self.debate.points for variant in point.variants)
            same = " · ".join([*head, say("same as {id}", id=self.repeats[id_])])
            return _entry(same, md.text(weakness.detail), fix) if adds else same
        rule_label = say("Rule:") if finding.rule_found else say("Rule, not found:")
        rule = md.labelled(rule_label, md.text(weakness.rule))
        if self._is_explained_above(id_):  # where only what code has found is shown
            return _entry(
                " · ".join(head), *view.cites(finding.but(support=())), "" if finding.rule_found else rule
            )
        quote = md.with_code(f"**{say('Quote:')}**", weakness.quote) if weakness.quote.strip() else ""
        words = [md.text(weakness.detail), quote, *view.cites(finding)]
        return _entry(" · ".join(head), *words, rule, fix)

    def _is_explained_above(self, id_: str) -> bool:
        return any(one.main.id == id_ for one in (*self.view.actions, *self.view.lesser, *self.view.ties))

    def _ballot(self) -> str:
        say, debate, view = self.say, self.debate, self.view
        voters = [seat for seat in self.seats if any(seat in finding.votes for finding in debate.findings)]
        if not voters:
            return ""
        cells = {"reject": "✗", "unsure": "?"}
        counted = [finding for finding in debate.findings if finding.id not in self.repeats]
        rows = [
            [
                view.name(finding),
                *(
                    "" if vote is None else cells.get(vote.position) or view.term(vote.severity)
                    for vote in map(finding.votes.get, voters)
                ),
                view.priority(finding),
            ]
            for finding in counted
        ]
        reasons = [f"**{finding.id}**\n{self._reasons(finding)}".strip() for finding in counted]
        return md.paragraphs(
            self.frictions.camps(),
            f"### {say('The ballot')}",
            say("A severity confirms the finding, ✗ rejects it, and ? is unsure."),
            md.table([say("Finding"), *voters, say("Result")], rows),
            md.fold(say("The reason for every vote"), md.bullets(reasons)),
        )

    def _reasons(self, finding: Point) -> str:
        return md.bullets(
            _entry(f"{seat} · *{self.view.vote(vote)}* · {md.text(vote.reason)}", *self.view.cites(vote))
            for seat, vote in finding.votes.items()
        )

    def _rankings(self) -> str:
        say, view, places = self.say, self.view, len(PLACES)
        tops = [
            [self._seat(seat), *(pick.id for pick in picks), *[""] * (places - len(picks))]
            for seat, picks in self.debate.rankings.items()
        ]
        ranked = sorted((one for one in self.debate.points if one.backers), key=lambda one: one.urgency[1:])
        rows = [
            [str(n), view.name(point), say.number(point.score, 2), ", ".join(point.backers)]
            for n, point in enumerate(ranked, 1)
        ]
        return md.paragraphs(
            md.table([say("Seat"), say("First"), say("Second"), say("Third")], tops),
            md.table([say("Rank"), say("Point"), say("Weighted score"), say("Seats")], rows),
        )

    def _consensus(self) -> str:
        say, debate, view = self.say, self.debate, self.view
        if not debate.points and debate.rounds < 3:
            return ""
        own = [point for point in debate.points if not point.follows]
        consensus = [self._agreed(point) for point in own if point.outcome == "upheld" and point.votes]
        actions = [f"[ ] {view.name(point)} · **{view.priority(point)}**" for point in debate.actions]
        others = [f"{view.name(one)} · {view.priority(one)}" for one in own if one.outcome != "upheld"]
        sections = [
            (say("Consensus"), md.bullets(consensus)),
            (say("Debate results"), self.frictions.results()),
            (say("Divergences"), self.frictions.divergences()),
            (say("Actions"), md.bullets(actions)),
            (say("Not upheld"), md.bullets(others)),
            (say("Final recommendation"), md.text(debate.recommendation)),
        ]
        signature = debate.rapporteur and say("Rapporteur: {seat}.", seat=self._seat(debate.rapporteur))
        return md.paragraphs(
            *(f"### {title}\n\n{body or say('None.')}" for title, body in sections), signature or ""
        )

    def _agreed(self, point: Point) -> str:
        if len(point.confirmers) < len(point.votes):
            kind = self.say("majority")
        elif camps(point.votes):
            kind = self.say("all confirm it, and differ on how grave it is")
        else:
            kind = self.say("unanimous")
        raised = self.say("Raised by {seats}.", seats=", ".join(point.finders))
        return f"{self.view.name(point)} · {kind} · {raised}"


def _entry(*lines: str) -> str:
    return md.lines(*lines) or "…"
