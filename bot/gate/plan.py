"""What a head still needs: which modes to debate and with what plan, or why to wait."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import date
from fnmatch import fnmatchcase

from bot.gate import repeats
from bot.gate.state import ModeResult, State, Wait, path_key
from bot.gate.tracked import TrackedPlace
from bot.gate.verdict import blockers, blocks, is_blocker, overflowing
from bot.paths import matches
from bot.record.base import Mode
from bot.record.debate import DebatePlan
from bot.record.point import Point
from bot.settings import Settings, SkipRule

MAX_WATCHED = 20  # round 1 is asked about so many earlier points, and any more get their vote


@dataclass(frozen=True)
class PullFacts:
    """What a reason to wait can ask about a pull request."""

    author: str
    pusher: str | None  # None when the event does not tell who pushed this head
    labels: Collection[str]
    base: str
    head: str | None  # None for a fork, whose owner may give a branch any name
    paths: Collection[str]
    draft: bool = False


def reason_to_wait(settings: Settings, facts: PullFacts) -> tuple[Wait | None, tuple[str, ...]]:
    """Says why a push starts no debate, with the keys of the skip rule if that is the reason."""
    if rule := next((rule for rule in settings.skip if _matches(rule, facts)), None):
        return "skip", tuple(rule.model_dump(exclude_defaults=True))
    if facts.draft:
        return "draft", ()
    return "command" if settings.trigger == "command" else None, ()


def modes_to_debate(state: State, settings: Settings) -> list[Mode]:
    """Lists the modes that lack a valid debate, or hold a blocker whose diff has changed since its vote."""
    waiting = set(state.undebated())
    for place in (place for place in state.places if is_blocker(place, settings)):
        secret_may_be_gone = place.point.secret and place.edited and place.file_digest
        needs_a_vote = _needs_a_vote(place, state, settings) and not state.has_weighed(place)
        if secret_may_be_gone or needs_a_vote:
            waiting.add(place.point.mode)
    return [mode for mode in state.modes if mode in waiting]


def modes_to_debate_on_push(state: State, settings: Settings) -> list[Mode]:
    """Lists what a push debates. After an override or a lost record, it takes a person's command."""
    return [] if state.override or state.wait == "lost" else modes_to_debate(state, settings)


def has_answered(state: State, comment: int, modes: Collection[Mode], settings: Settings) -> bool:
    """Tells whether that command has had its debate. A repeated run then only finishes what is left."""
    failed = any(state.result(mode).failure for mode in modes)
    return (
        state.requested_in == comment
        and not failed
        and set(modes).isdisjoint(modes_to_debate(state, settings))
    )


def is_over_budget(state: State, estimate: float, settings: Settings) -> bool:
    """Tells whether the next debate would take the pull request past its allowance."""
    spent = state.spending.cost_usd
    return spent > 0 and estimate > 0 and spent + estimate > settings.max_cost_usd


def debate_plan(
    state: State,
    mode: Mode,
    digests: Mapping[str, str],
    settings: Settings,
    today: date,
    *,
    everything: bool = False,
    focus: str = "",
) -> DebatePlan:
    result, pushed = state.result(mode), not state.is_debated(mode)
    read = set(result.read or ())
    to_read = {path for path, digest in digests.items() if pushed and digest not in read}
    # Any of the other files may have relied on one that left, and no diff is left to show how.
    file_left = pushed and _has_lost_a_file(result, digests)
    places = [place for place in state.places if place.point.mode == mode]
    due = {place.id: place for place in places if _needs_a_vote(place, state, settings)}
    is_a_plain_push = mode == "review" and bool(read and to_read) and not (everything or file_left)
    watched = [place for place in due.values() if is_a_plain_push and _is_untouched(place, to_read)][
        :MAX_WATCHED
    ]
    voted = due.keys() - {place.id for place in watched}
    reopened = {
        place.id: with_its_decision(place.point, state)
        for place in places
        if place.id in voted or _rejection_is_in_doubt(place, file_left)
    }
    known = (repeats.known(place, state, settings) for place in places if place.id not in reopened)
    # Of two places for one secret, the open one comes last, and so counts.
    secrets = sorted((one for one in state.places if one.point.secret), key=lambda one: one.status == "open")
    return DebatePlan(
        today=today,
        first_id=state.next_id,
        only=None if everything or file_left or to_read == set(digests) else to_read,
        reopened=tuple(reopened.values()),
        watched=tuple(with_its_decision(place.point, state) for place in watched),
        all_seats=everything or bool(blockers(state, settings) or overflowing(state)),
        known=tuple(filter(None, known)),
        secret_ids={(place.point.path, place.point.secret): place.id for place in secrets},
        focus=focus,
    )


def may_read_in_part(state: State, digests: Mapping[str, str], merge_base: str) -> bool:
    """Tells whether it is enough to read what changed in a file. A point without room needs it whole."""
    result = state.result("review")
    if result.unrecorded or result.forgotten or _has_lost_a_file(result, digests):
        return False
    return bool(result.read) and result.merge_base == merge_base != ""


def with_its_decision(point: Point, state: State) -> Point:
    """Adds what a person has decided about the point, for the seats that vote on it again."""
    decision = state.decision_on(point.lead)
    return point.but(decision=decision.reason) if decision else point


def _needs_a_vote(place: TrackedPlace, state: State, settings: Settings) -> bool:
    """Tells whether the seats must vote again. An unchanged diff and a file set aside get no new vote."""
    if (
        place.status != "open"
        or place.point.secret
        or not place.file_digest
        or place.was_judged_on(state.digest)
    ):
        return False
    return blocks(place.point, settings) or (place.point.stands and (place.edited or place.support_changed))


def _is_untouched(place: TrackedPlace, changed: Collection[str]) -> bool:
    """Tells whether a push has left both the place's lines and what it rests on alone."""
    point = place.point
    rests_on_a_change = any(one.path in changed for one in (*point.support, *point.support_gone))
    return point.place is not None and not (point.stale or place.support_changed or rests_on_a_change)


def _has_lost_a_file(result: ModeResult, digests: Mapping[str, str]) -> bool:
    """Tells whether a debated file has left the diff. Without their names, any that changed may have."""
    if result.names:
        return not set(result.names) <= set(map(path_key, digests))
    return result.read is None or not set(result.read) <= set(digests.values())


def _rejection_is_in_doubt(place: TrackedPlace, file_left: bool) -> bool:
    """Tells whether the code that refuted a grave finding may be gone."""
    is_votable = place.status == "rejected" and place.file_digest and not place.point.secret
    return bool(is_votable and place.point.severity != "minor" and (file_left or place.support_changed))


def _matches(rule: SkipRule, facts: PullFacts) -> bool:
    """Tells whether all the keys of a skip rule match."""

    def among(names: Collection[str], wanted: Collection[str]) -> bool:
        return not wanted or bool({name.lower() for name in names} & {name.lower() for name in wanted})

    def branch(name: str | None, patterns: Collection[str]) -> bool:
        return not patterns or (name is not None and any(fnmatchcase(name, pattern) for pattern in patterns))

    return (
        among([facts.author] if facts.pusher == facts.author else [], rule.authors)
        and among(facts.labels, rule.labels)
        and branch(facts.base, rule.base)
        and branch(facts.head, rule.head)
        and (not rule.paths or all(matches(rule.paths, path) for path in facts.paths))
    )
