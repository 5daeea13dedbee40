"""Scripted seats. Their words test our code, and are no model's opinion.

`Cast(*claims)` is a script for `ModelServer`; `ScriptedPanel(cast)` seats it without HTTP.
"""

import re
from dataclasses import dataclass, field
from types import SimpleNamespace

from bot.record.panel import Seat, Usage

SEATS = ("claude", "gpt", "gemini", "deepseek", "glm", "kimi")
WEIGHTS = dict(zip(SEATS, (1.5, 1.5, 1.2, 1.2, 1.3, 1.0), strict=True))
LAST_TURN = "That was the last of the look-ups."
_PUSHED = re.compile(r"^@@ since the last debate.*?^@@", re.MULTILINE | re.DOTALL)
_CARD = re.compile(r"^## (F\d+)\n(.*?)(?=^## F\d+\n|\Z)", re.MULTILINE | re.DOTALL)


@dataclass
class Claim:
    """A weakness, who raises it, and how each seat votes: critical, major, minor, reject or unsure."""

    title: str
    path: str
    quote: str
    by: tuple = ("claude",)
    vote: str = "critical"
    votes: dict = field(default_factory=dict)  # by seat, where it differs from `vote`; None is no vote
    later: dict = field(default_factory=dict)  # by seat, in round 3: (position, quote)
    cue: str | None = None  # it is raised when this is in the prompt; by default, the quote
    when_changed: str | None = "reject"  # the vote once its lines have changed; None for the same as before
    extra: dict = field(default_factory=dict)  # more fields for the weakness
    reasons: dict = field(default_factory=dict)  # by position
    caused_by_change: bool = False
    fixed_by_change: bool = False
    in_vote: dict = field(default_factory=dict)  # by seat: more fields for its vote
    offers: dict = field(default_factory=dict)  # by seat: the option that it offers instead of the fix
    backs: dict = field(default_factory=dict)  # by seat: the option that it concedes to
    proof: dict | None = None  # the reply when its test is asked for
    heard: tuple | None = None  # every seat's (position, quote) once it has seen that test
    in_argument: dict = field(default_factory=dict)  # and for its argument

    def weakness(self):
        severity = self.vote if self.vote in ("major", "minor") else "critical"
        words = {"detail": f"Scripted detail of: {self.title}.", "fix": "Scripted fix."}
        place = {"path": self.path, "line": 1, "quote": self.quote}
        return {"title": self.title, "severity": severity, **words, **place, **self.extra}

    def position(self, seat, card):
        if "have since changed" in card and self.when_changed:
            return self.when_changed
        return self.votes.get(seat, self.vote)


class Cast:
    def __init__(self, *claims):
        self.claims = list(claims)
        self.fault = lambda request: None  # may return a fault, or a reply, in place of the scripted one
        self.lookups = {}  # by shape, or by seat and shape: for each turn, its (kind, target, first, last)s
        self.words = {"summary": "Scripted summary.", "recommendation": "Scripted recommendation."}
        self.explanation = {"answer": "Scripted answer.", "support": [], "in_doubt": False}
        self.sees_a_bearing = SEATS  # the seats that say that a push bears on each earlier point
        self.edits = []  # of a drafted fix: (path, search, replace)

    def __call__(self, request):
        other = self.fault(request) or self._look(request)
        return other or getattr(self, request.shape)(request.seat, request.prompt)

    def _look(self, request):
        turns = self.lookups.get((request.seat, request.shape)) or self.lookups.get(request.shape, ())
        done = request.prompt.count("What you asked to see:")
        if (
            done >= len(turns)
            or "you may look things up" not in request.prompt
            or LAST_TURN in request.prompt
        ):
            return None
        asked = [dict(zip(("kind", "target", "first", "last"), one, strict=False)) for one in turns[done]]
        return {"notes": "Scripted notes.", "lookups": asked}

    def critique(self, seat, prompt):
        subject, _, watched = prompt.partition("The subject:")[2].partition("- bears_on:")
        subject = _bare(_PUSHED.sub("", subject))
        raised = [
            c for c in self.claims if seat in c.by and _bare(c.quote if c.cue is None else c.cue) in subject
        ]
        return {
            "strengths": [{"title": "Scripted strength", "detail": "Scripted detail."}],
            "weaknesses": [claim.weakness() for claim in raised],
            "bears_on": re.findall(r"(?m)^(F\d+) ", watched) if seat in self.sees_a_bearing else [],
            "risks": [
                {"title": "Scripted risk", "scenario": "It.", "probability": "low", "mitigation": "So."}
            ],
            "score": 7,
            "score_reason": "Scripted score.",
        }

    def ballot(self, seat, prompt):
        cards = list(self._cards(prompt))
        named = [(id_, claim.title) for id_, claim, _ in cards]
        named += re.findall(r"^(F\d+) \S+ (.*?)(?: \(.*)?$", prompt, re.MULTILINE)
        votes = []
        for id_, claim, card in cards:
            if position := claim.position(seat, card):
                twins = [other for other, title in named if title == claim.title and other != id_]
                twin = min(twins, key=lambda other: int(other[1:]), default=None)
                vote = {"id": id_, "same_as": twin, "reason": _reason(claim, position), **_vote(position)}
                flags = [flag for flag in ("caused_by_change", "fixed_by_change") if getattr(claim, flag)]
                vote["fix_flaw"] = claim.offers.get(seat, "")
                votes.append(vote | dict.fromkeys(flags, True) | claim.in_vote.get(seat, {}))
        return {"votes": votes}

    def argument(self, seat, prompt):
        arguments = []
        for id_, claim, card in self._cards(prompt):
            position, quote = claim.later.get(seat, (claim.position(seat, card), ""))
            if claim.heard and "wrote a test for it" in card:
                position, quote = claim.heard
            if position:
                arguments.append(
                    {"id": id_, "argument": _reason(claim, position), "quote": quote, **_vote(position)}
                    | claim.in_argument.get(seat, {})
                )
        return {"arguments": arguments}

    def options(self, seat, prompt):
        return {
            "arguments": [
                {"id": id_, "argument": f"Scripted case for {option}.", "option": option}
                for id_, claim, card in self._cards(prompt)
                for option in [claim.backs.get(seat) or re.search(r"You back option (.)", card)[1]]
            ]
        }

    def proof(self, seat, prompt):
        ((_, claim, _),) = self._cards(prompt)
        return claim.proof or {"files": [], "cannot": "Scripted excuse."}

    def note(self, seat, prompt):
        return {
            "sections": [{"title": "Scripted approach", "paragraphs": ["Scripted design."], "bullets": []}]
        }

    def ranking(self, seat, prompt):
        """In the order of the cast's claims."""
        named = re.findall(r"^(F\d+) \S+ (.*)$", prompt, re.MULTILINE)
        ids = [id_ for claim in self.claims for id_, title in named if title == claim.title]
        return {"top": [{"id": id_, "reason": "Scripted rank."} for id_ in ids[:3]]}

    def synthesis(self, seat, prompt):
        ids = re.findall(r"F\d+", prompt.rpartition("Divergences:")[2].partition("\n")[0])
        advice = self.words.get("advice", "Scripted advice.")
        divergences = [{"id": id_, "recommendation": advice} for id_ in ids]
        return {key: self.words[key] for key in ("summary", "recommendation")} | {"divergences": divergences}

    def answer(self, seat, prompt):
        return self.explanation

    def patch(self, seat, prompt):
        edits = [dict(zip(("path", "search", "replace"), edit, strict=True)) for edit in self.edits]
        return {"edits": edits, "summary": "Scripted draft."}

    def _cards(self, prompt):
        """Claims of one title are twins, and a card's path tells them apart."""
        for id_, card in _CARD.findall(prompt):
            twins = [claim for claim in self.claims if f"\n{claim.title}\n" in card]
            if claim := next(
                (claim for claim in twins if f"\n{claim.path}:" in card), next(iter(twins), None)
            ):
                yield id_, claim, card


def _bare(text):
    return "".join(re.sub(r"(?m)^ *\d+ [+ ] ", "", text).split())


def _vote(position):
    confirms = position in ("critical", "major", "minor")
    return {"stance": "confirm" if confirms else position, "severity": position if confirms else "minor"}


def _reason(claim, position):
    return claim.reasons.get(position, f"Scripted reason for {position}.")


OUT, HALT = "out", "halt"  # what `Cast.fault` may return to a ScriptedPanel


class ScriptedPanel:
    def __init__(self, cast, seats=SEATS, window=128_000):
        self.cast, self.calls, self.reason, self.pressed = cast, [], None, False
        self._seats = {
            name: Seat(
                id=name,
                emoji="*",
                persona="Tester",
                focus={},
                weight=dict.fromkeys(("review", "prd"), WEIGHTS[name]),
                model=f"scripted-{n}",
                route="script",
                window=window,
            )
            for n, name in enumerate(seats)
        }

    def seats(self):
        return [
            seat.but(usage=Usage(calls=sum(call.seat == seat.id for call in self.calls)))
            for seat in self._seats.values()
        ]

    def prepare(self):
        pass

    def halted(self):
        return self.reason

    def halt(self, reason):
        self.reason = reason

    def is_pressed(self):
        return self.pressed

    def ask(self, calls, done, follow=None):
        replies = [converse(self._answer, call, follow) for call in calls]
        for call, reply in zip(calls, replies, strict=True):
            done(call, reply is not None)
        return replies

    def asked(self, shape, seat=None):
        return [call for call in self.calls if call.shape.name == shape and seat in (None, call.seat)]

    def _answer(self, call):
        if self.reason or self._seats[call.seat].status == "out":
            return None
        self.calls.append(call)
        reply = self.cast(SimpleNamespace(seat=call.seat, shape=call.shape.name, prompt=prompt_of(call)))
        if reply == OUT:
            self._seats[call.seat] = self._seats[call.seat].but(status="out", reason="Scripted outage.")
        elif reply == HALT:
            self.halt("Scripted deadline.")
        else:
            return call.shape.model_validate(reply)
        return None


def prompt_of(call):
    return "\n\n".join((call.system, *call.texts))


def converse(answer, call, follow):
    reply = answer(call)
    while reply and follow and (call := follow(call, reply)):
        reply = answer(call)
    return reply
