"""What every text is made from, and the pieces that several of them share."""

import hashlib
import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import quote

from bot.debate.tally import majority
from bot.gate.proofs import contradicted
from bot.gate.state import State
from bot.gate.tracked import CLOSED, Decision, Status, TrackedPlace, TrackedPoint
from bot.gate.verdict import Gate, judge, level
from bot.i18n import Words, phrase
from bot.paths import TEXT_DOCUMENTS
from bot.record.base import Mode
from bot.record.debate import Camp, Friction
from bot.record.point import Claim, Evidence, Point, Vote
from bot.record.subject import Place
from bot.render import markdown as md
from bot.render.plain import one_line, visible
from bot.replies import LookupRequest
from bot.settings import Settings
from bot.text import clip

EVIDENCE_LINES = 8
SUPPORT_LINES = 5
MAX_PLACES = 10
PARAGRAPH_CHARS = 1200
TERMS = {
    "review": phrase("Code"),
    "prd": phrase("Requirements"),
    "critical": phrase("critical"),
    "major": phrase("major"),
    "minor": phrase("minor"),
    "lesser": phrase("less than critical"),
    "confirm": phrase("confirm"),
    "reject": phrase("reject"),
    "unsure": phrase("unsure"),
    "high": phrase("high"),
    "medium": phrase("medium"),
    "low": phrase("low"),
    "upheld": phrase("upheld"),
    "rejected": phrase("rejected"),
    "unconfirmed": phrase("unconfirmed"),
    "friction": phrase("friction"),
    "challenge": phrase("challenge"),
    "choice": phrase("choice"),
    "resolved": phrase("resolved"),
    "divergence": phrase("divergence"),
    "pass": phrase("pass"),
    "blocked": phrase("blocked"),
    "incomplete": phrase("incomplete"),
}
_STANDINGS: dict[Status, str] = {
    "open": phrase("still open"),
    "waived": phrase("waived"),
    "rejected": phrase("rejected"),
    "fixed": phrase("fixed"),
    "withdrawn": phrase("withdrawn: the panel took it back, and its lines are unchanged"),
    "lifted": phrase("fixed elsewhere, or no longer upheld"),
    "gone": phrase("fixed: its file left the diff"),
    "ignored": phrase("closed without a vote: its lines changed, in a file that is now ignored"),
}
ROUNDS = (
    phrase("Round 1: critique"),
    phrase("Round 2: frictions"),
    phrase("Round 3: targeted debate"),
    phrase("Round 4: convergence"),
    phrase("Round 5: consensus"),
)


def look_words(request: LookupRequest) -> str:
    """Such as `read src/app.py:10-40`. The kinds keep their names in every language."""
    has_lines = request.kind in ("read", "before") and request.first > 0 and request.last >= request.first
    return f"{request.kind} {clip(request.target, 80)}" + (
        f":{request.first}-{request.last}" if has_lines else ""
    )


def side_name(camp: Camp, say: Words) -> str:
    return say("option {letter}", letter=camp.side) if camp.side in ("A", "B") else say(TERMS[camp.side])


@dataclass(frozen=True)
class Links:
    repository: str  # its web address
    number: int

    def file(self, commit: str, path: str) -> str:
        return f"{self.repository}/blob/{quote(commit)}/{quote(path, errors='replace')}"

    def lines(self, commit: str, place: Place) -> str:
        if place.removed:
            file = hashlib.sha256(place.path.encode(errors="replace")).hexdigest()
            return f"{self.repository}/pull/{self.number}/files#diff-{file}L{place.line}"
        # A rendered document has no line numbers.
        plain = (
            "?plain=1" if re.search(r"\.(md|mdx|markdown|rst|adoc|ipynb|csv|svg)$", place.path, re.I) else ""
        )
        end = f"-L{place.end_line}" if place.end_line > place.line else ""
        return f"{self.file(commit, place.path)}{plain}#L{place.line}{end}"


@dataclass(frozen=True)
class View:
    state: State
    settings: Settings
    links: Links | None = None  # None outside a pull request
    job: str = ""  # its name
    commit: str = ""  # where the line numbers of a debate's own points hold, if not at the head

    @cached_property
    def gate(self) -> Gate:
        return judge(self.state, self.settings)

    @property
    def say(self) -> Words:
        return Words(self.settings.language, self.job)

    @property
    def modes(self) -> list[Mode]:
        return self.state.modes

    @cached_property
    def points(self) -> list[TrackedPoint]:
        return self.state.points

    @cached_property
    def actions(self) -> list[TrackedPoint]:
        """What is left to do, the blockers first."""
        blocking = {point.id for point in self.gate.blockers}
        others = (one for one in self.undecided if one.point.priority and one.id not in blocking)
        return [*self.gate.blockers, *(one for one in others if one.action)]

    @cached_property
    def enforced(self) -> list[TrackedPoint]:
        """The blockers that hold the merge. Under `fail_on: never`, one is only advice."""
        return [one for one in self.gate.blockers if level(self.settings, one.point.mode) != "never"]

    @cached_property
    def unheard(self) -> set[str]:
        """The points whose test called for a hearing that could not be held."""
        return {place.point.lead for place in contradicted(self.state, self.settings)}

    @cached_property
    def waived(self) -> list[TrackedPoint]:
        return [one for one in self.points if one.status == "waived"]

    @cached_property
    def lesser(self) -> list[TrackedPoint]:
        """The other open points that have a priority."""
        actions = {point.id for point in self.actions}
        return [one for one in self.undecided if one.point.priority and one.id not in actions]

    @cached_property
    def ties(self) -> list[TrackedPoint]:
        """The points that may be major, and that have no priority because the seats were tied."""
        return [one for one in self.undecided if one.point.is_tied and not one.point.priority]

    @property
    def left_to_do(self) -> list[TrackedPoint]:
        """Every open point that stands, with the blockers first."""
        return [*self.actions, *self.lesser, *self.ties]

    @cached_property
    def open_decisions(self) -> list[TrackedPoint]:
        """The points that the panel leaves to a person: its ties, and the choices that it could not make."""
        return [*(one for one in self.undecided if self.state.choice_on(one.id)), *self.ties]

    @cached_property
    def undecided(self) -> list[TrackedPoint]:
        return [one for one in self.points if one.status == "open" and not self.state.decision_on(one.id)]

    @cached_property
    def divergences(self) -> list[tuple[TrackedPlace, Friction]]:
        return [
            (place, friction)
            for mode in self.modes
            for friction in self.state.result(mode).divergences
            if (place := self.state.place(friction.id))
            and place.status not in CLOSED
            and not self.state.decision_on(place.point.lead)
        ]

    @cached_property
    def only_requirements(self) -> bool:
        """Then the reader is a product manager."""
        return self.modes == ["prd"] and all(one.point.mode == "prd" for one in self.actions)

    @property
    def report_url(self) -> str:
        report = self.state.report
        return self.links.file(report.commits[-1], report.path) if self.links and report.commits else ""

    @property
    def report_link(self) -> str:
        if url := self.state.report.summary_url:
            return f"[{self.say('Full report, in the job summary')}]({url})"
        return f"[{self.say('Full report')}]({self.report_url})" if self.report_url else ""

    def rule(self, point: Point, limit: int = 9000) -> str:
        """Gives the rule that a point rests on, and where it stands, if code has found it."""
        words = clip(point.rule, limit) if point.rule_found else ""
        return f"{words} ({point.rule_source})" if words and point.rule_source else words

    def term(self, key: str) -> str:
        return self.say(TERMS[key])

    def title(self, claim: Claim) -> str:
        return clip(claim.title, 200) or clip(claim.detail, 80) or self.say("(no title)")

    def name(self, point: Point) -> str:
        name = f"**{point.id}** {md.text(self.title(point))}"
        return self.say("{name} (a place of {id})", name=name, id=point.place_of) if point.place_of else name

    def place(self, evidence: Evidence) -> str:
        if evidence.place is None:
            return self.say("{path}, quote not found", path=clip(evidence.path, 100) or "?")
        return self._lines(evidence.place)

    def places(self, point: TrackedPoint) -> str:
        """All that are open, as plain text."""
        others = (place.point for place in point.other_places if place.status == "open")
        return ", ".join(map(self.place, (point.point, *others)))

    def _lines(self, place: Place) -> str:
        lines = f"{place.line}-{place.end_line}" if place.end_line > place.line else place.line
        where = f"{place.path}:{lines}"
        return self.say("{place}, removed", place=where) if place.removed else where

    def link(self, point: Point) -> str:
        """To the lines of one of a debate's points."""
        if point.place is None:
            return self.say("{path}, quote not found", path=md.code(clip(point.path, 100) or "?"))
        tracked = self.state.place(point.id)
        commit = tracked.commit if point.stale and tracked else self.commit or self.state.head
        return self._link(commit, point.place)

    def link_to(self, place: TrackedPlace) -> str:
        return self._link(place.commit, place.point.place) if place.point.place else self.link(place.point)

    def links_to(self, point: TrackedPoint) -> str:
        """To each place that stands as the point does."""
        same = [place for place in point.other_places if place.status == point.status]
        return ", ".join(self.at_most(MAX_PLACES, [self.link_to(place) for place in (point.main, *same)]))

    def _link(self, commit: str, place: Place) -> str:
        words = md.code(self._lines(place))
        return f"[{words}]({self.links.lines(commit, place)})" if self.links else words

    def support(self, places: Sequence[Place], commit: str = "") -> list[str]:
        """Each passage as a link to its lines, and the lines."""
        commit = commit or self.commit or self.state.head
        return [self._cited(self._link(commit, place), place) for place in places]

    def cites(self, cited: Evidence | Vote) -> list[str]:
        """Links to the passages that a finding or a vote cites, and names those that code did not find."""
        links = ", ".join(self._link(self.commit or self.state.head, place) for place in cited.support)
        unfound = ", ".join(map(md.code, cited.unfound))
        return [
            md.labelled(self.say("Rests on:"), links),
            md.labelled(self.say("Cited, and not found:"), unfound),
        ]

    def _cited(self, link: str, place: Place) -> str:
        if "prd" in self.modes and place.path.lower().endswith(TEXT_DOCUMENTS) and place.text.strip():
            return f"{link}\n{md.quotation(_start_of(place, PARAGRAPH_CHARS))}"
        return md.with_code(link, _start_of(place), language_of(place.path))

    def passage(self, place: Place) -> str:
        """A link to the lines, and the lines themselves."""
        mode: Mode = "prd" if place.path.lower().endswith(TEXT_DOCUMENTS) else "review"
        point = Point(id="F0", mode=mode, place=place)
        return md.paragraphs(self._link(self.state.head, place), self._quoted(point, place.path))

    def support_lines(self, point: Point) -> list[str]:
        """As plain text. A passage of several lines stands under its place."""
        rows = []
        for place in point.support:
            label = self.say("It contradicts:") if place.contradicted else self.say("Rests on:")
            lead, words = one_line(f"{label} {self._lines(place)}"), _start_of(place)
            if "\n" in words:
                rows += [lead, *(f"   {row}" for row in words.split("\n"))]
            else:
                rows.append(f"{lead} {words}".strip())
        return rows

    def fix_label(self, mode: Mode) -> str:
        return self.say("Proposal:") if mode == "prd" else self.say("Fix:")

    def at_most(self, limit: int, lines: list[str]) -> list[str]:
        """A list that is cut says so."""
        if len(lines) <= limit:
            return lines
        return [*lines[:limit], self.say("and {n} more, in the report", n=len(lines) - limit)]

    def excerpt(self, point: Point) -> str:
        rows = textwrap.dedent(point.place.text).split("\n") if point.place else []
        width = PARAGRAPH_CHARS if point.mode == "prd" else 200
        shown = [clip(row, width) for row in rows[:EVIDENCE_LINES]]
        return "\n".join([*shown, "…"] if len(rows) > EVIDENCE_LINES else shown)

    def evidence(self, place: TrackedPlace) -> str:
        point = place.point
        if point.place is None or not point.place.text:
            return ""
        caveat = self._caveat(place) if place.status == "open" else ""
        return md.paragraphs(caveat and f"*{caveat}*", self._quoted(point, point.place.path))

    def _caveat(self, place: TrackedPlace) -> str:
        if place.moved_aside:
            return self.say(
                "Its file has moved to a path that the panel does not read. Move it back, or waive it."
            )
        if not place.file_digest:
            return self.say("The panel no longer reads this file, and cannot vote on it again.")
        if place.point.stale and place.edited:
            return self.say("These lines have since been edited, and the panel has yet to vote on that:")
        return (
            self.say("These lines have since been edited, and the point still stands:")
            if place.point.stale
            else ""
        )

    def _quoted(self, point: Point, path: str) -> str:
        if point.mode == "prd":
            return md.quotation(self.excerpt(point))
        return md.block(self.excerpt(point), language_of(path))

    def priority(self, point: Point) -> str:
        priority = point.priority or (self.say("tied") if point.is_tied else self.term(point.outcome))
        if point.exemption == "older":
            return self.say("{priority}, older than this change", priority=priority)
        if point.exemption == "unfinished":
            return self.say("{priority}, provisional", priority=priority)
        return self.say("{priority}, disputed", priority=priority) if point.disputed else priority

    def standing(self, status: Status) -> str:
        return self.say(_STANDINGS[status])

    def backing(self, point: Point) -> str:
        if point.secret:
            return self.say("Found by code, with no vote.")
        critical = point.priority == "P0" or point.disputed or majority(point.votes, "critical")
        seats = (
            [seat for seat, vote in point.votes.items() if vote.critical] if critical else point.confirmers
        )
        values = {"n": len(seats), "total": len(point.votes), "seats": ", ".join(seats) or "-"}
        if critical:
            return self.say("Critical for {n} of {total} seats: {seats}.", **values)
        return self.say("Confirmed by {n} of {total} seats: {seats}.", **values)

    def vote(self, vote: Vote) -> str:
        stance = self.term(vote.stance)
        return f"{stance}, {self.term(vote.severity)}" if vote.stance == "confirm" else stance

    def score(self, score: float) -> str:
        return self.say.number(score, 0 if score == round(score) else 1)

    def camp(self, camp: Camp) -> str:
        return f"*{side_name(camp, self.say)}* ({', '.join(camp.seats)}) · {md.text(camp.position)}"

    def divergence(self, point: Point, friction: Friction) -> str:
        advice = md.labelled(self.say("To settle it:"), md.text(friction.recommendation))
        return "\n- ".join(filter(None, [self.name(point), *map(self.camp, friction.last_camps), advice]))

    def decision(self, decision: Decision) -> str:
        values = {
            "who": md.code(decision.by),
            "id": decision.id,
            "sha": md.code(decision.head[:7]),
            "reason": md.text(decision.reason),
        }
        if decision.files:
            return self.say(
                "{who} waived the unread {files}: {reason}", files=md.code(decision.files), **values
            )
        if decision.unrecorded:
            return self.say(
                "{who} waived the {n} blockers that only the report listed: {reason}",
                n=decision.unrecorded,
                **values,
            )
        if decision.kind == "waive" and self._has_lapsed(decision):
            return self.say("{who} had waived {id}, until its lines changed: {reason}", **values)
        if decision.kind == "waive":
            return self.say("{who} waived {id}: {reason}", **values)
        if decision.kind == "unwaive":
            return self.say("{who} undid the waiver of {id}: {reason}", **values)
        if decision.kind == "decide":
            return self.say("{who} decided {id}: {reason}", **values)
        if decision.kind == "override":
            return self.say("{who} passed {sha} without a valid debate: {reason}", **values)
        if decision.lifted:
            ending = self.say("The panel gave way.")
        else:
            ending = self.say("The panel did not give way.")
        challenge = self.say("{who} challenged {id}: {reason}", **values)
        return f"{challenge}<br>**{ending}** {md.text(decision.answer)}".strip()

    def _has_lapsed(self, waiver: Decision) -> bool:
        point = self.state.point(waiver.id)
        later = (one for one in self.state.decisions if one.id == waiver.id and one.comment > waiver.comment)
        if point is None or point.status != "open" or any(one.kind == "unwaive" for one in later):
            return False
        return not any(place.waiver and place.waiver.comment == waiver.comment for place in point.places)


def _start_of(place: Place, width: int = 160) -> str:
    rows = textwrap.dedent(visible(place.text)).strip("\n").rstrip().split("\n")
    shown = [clip(row, width) for row in rows[:SUPPORT_LINES]]
    return "\n".join([*shown, "…"] if len(rows) > SUPPORT_LINES else shown)


def language_of(path: str) -> str:
    """GitHub would draw a block of `stl` or `math` instead of showing it."""
    extension = re.search(r"\.([A-Za-z]{1,4})$", path)
    return extension[1].lower() if extension and extension[1].lower() not in ("stl", "math") else ""
