"""Checks what a seat cites beside its quote: supporting passages, and the rule that a finding rests on."""

import re
from collections.abc import Iterable, Sequence

from bot.debate.context import DebateContext
from bot.record.point import Point, Rewording, Vote
from bot.record.subject import Passage, Place, Subject
from bot.replies import Argument, BallotVote, Support, Wording
from bot.subject import cite
from bot.text import clip

MAX_SUPPORT = 4  # of one finding, vote or argument
MAX_POINT_SUPPORT = 8
MIN_FLAW_CHARS = 15  # "None." is no objection


def verified(context: DebateContext, cited: Sequence[Support]) -> tuple[tuple[Place, ...], tuple[str, ...]]:
    """The real lines of the passages that code finds, and where the seat said that the others were."""
    places, unfound = [], []
    for one in [one for one in cited if one.quote.strip()][:MAX_SUPPORT]:
        file = context.lookup.file(one.path) or cite.find_file(context.subject, one.path)
        place = cite.locate_in(file, one.quote, one.line) if file else None
        # One plain word is in every file, and shows nothing.
        if place and cite.is_phrase(one.quote):
            places.append(place.but(exact=False))
        else:
            unfound.append(f"{clip(one.path, 100)}:{one.line}")
    return distinct(places), tuple(unfound)


def rewordings(context: DebateContext, offered: Sequence[Wording]) -> tuple[Rewording, ...]:
    """Keeps the new words for each passage that code finds in the subject."""
    found = (
        one for one in offered[:MAX_SUPPORT] if cite.locate(context.subject, one.path, one.quote, one.line)
    )
    return tuple(Rewording(old=one.quote, new=one.replacement) for one in found if one.replacement.strip())


def refreshed(context: DebateContext, point: Point) -> Point:
    """An earlier point, with its supporting passages sought again in the code as it is now."""
    found, gone = [], []
    for place in (*point.support, *point.support_gone):
        file = context.lookup.file(place.path)
        if file is None:  # it may have become a file that no seat may read
            gone.append(place.but(text=""))
            continue
        now = cite.locate_in(file, place.whole_words, place.line)
        if now and now.removed == place.removed:
            found.append(now.but(exact=False, contradicted=place.contradicted))
        else:
            gone.append(place)
    still_there = tuple(one for one in point.rewordings if cite.in_subject(context.subject, one.old))
    return point.but(support=tuple(found), support_gone=tuple(gone), rewordings=still_there)


def distinct(places: Iterable[Place], beside: Place | None = None) -> tuple[Place, ...]:
    """Without those that an earlier one, or the quoted lines, hold already."""
    kept: list[Place] = []
    for place in places:
        if not any(other and _holds(other, place) for other in (beside, *kept)):
            kept.append(place)
    return tuple(kept)


def vote_of(context: DebateContext, point: Point, said: BallotVote | Argument) -> Vote:
    """Reads a vote. A rule that code did not find makes nothing critical, and no contradiction is minor."""
    severity = said.severity
    if severity == "critical" and point.rule_missing and not said.stands_without_rule:
        severity = "major"
    if severity == "minor" and point.contradiction:
        severity = "major"
    flaw = said.fix_flaw.strip() if isinstance(said, BallotVote) and said.stance == "confirm" else ""
    reason = said.reason if isinstance(said, BallotVote) else said.argument
    support, unfound = verified(context, said.support)
    return Vote(
        stance=said.stance,
        severity=severity,
        reason=reason,
        support=support,
        unfound=unfound,
        fix_flaw=flaw if len(flaw) >= MIN_FLAW_CHARS else "",
    )


def with_voters_support(point: Point) -> Point:
    """What the seats that confirm a point have found becomes part of its chain."""
    found = (place for vote in point.votes.values() if vote.stance == "confirm" for place in vote.support)
    return point.but(support=distinct((*point.support, *found), point.place)[:MAX_POINT_SUPPORT])


def source_of(context: DebateContext, rule: str, support: Sequence[Place]) -> str:
    """Names where a rule stands: among the team's rules, in the subject, or in a supporting file."""
    if not rule.strip():
        return ""
    subject = context.subject
    if source := next((one.heading for one in team_rules(subject) if cite.occurs(rule, [one.text])), ""):
        return re.sub(r" \(.*\)$", "", source)  # a heading may end in a remark for the seats
    supporting = filter(None, map(context.lookup.file, dict.fromkeys(place.path for place in support)))
    files = (*subject.files, *supporting) if cite.is_phrase(rule) else ()
    return next((file.path for file in files if cite.locate_in(file, rule, 0)), "")


def team_rules(subject: Subject) -> list[Passage]:
    """Lists the texts in which a team's rule may stand, each under the name of its source."""
    lessons = (Passage(f"lesson {lesson.id}", lesson.text) for lesson in subject.lessons)
    instructions = dict.fromkeys(text for texts in subject.instructions.values() for text in texts)
    return [
        *subject.knowledge,
        *subject.requirements,
        *lessons,
        *(Passage("instructions", one) for one in instructions),
    ]


def _holds(outer: Place, inner: Place) -> bool:
    return outer.overlaps(inner) and outer.line <= inner.line and inner.end_line <= outer.end_line
