"""The transition that makes a state small enough for its comment. What it drops never lets a defect pass.

Words are cut first. Then lesser and closed places are forgotten, and then the digests of the files. Last,
blockers are dropped and counted, and the count keeps the gate shut. What people decided always stays.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from bot.gate import overflow
from bot.gate.state import HeldDebate, ModeResult, State
from bot.gate.tracked import Decision, TrackedPlace
from bot.gate.verdict import blocks, is_blocker
from bot.record.run import Run
from bot.record.subject import Place
from bot.settings import Settings
from bot.text import clip

Fits = Callable[[State], bool]
# Characters in one text: of a place that can still be argued over, and of any other.
FULL, SHORT, SHORTEST = (1200, 300), (300, 0), (80, 0)  # with less, the seats could not vote on it again
MAX_DECISIONS = 30  # that keep their words when room is short; the report has the others'
MAX_PATH = 200


def fit(state: State, settings: Settings, fits: Fits) -> State:
    """The fullest state that `fits`. What is kept only for the report is left to `with_owed_debates`."""
    state = _without_rounds(state)
    if fits(whole := _clipped(state, FULL, settings)):
        return whole
    # The earlier ones are in the ledger, unless a write failed.
    state = state.but(spending=state.spending.but(charges=state.spending.charges[-1:]))
    without_digests = state.but(
        results={
            mode: one.but(read=None, names=()) if one.read else one for mode, one in state.results.items()
        }
    )
    for whole in (state, without_digests):
        for limits in (FULL, (1200, 0), (500, 0), SHORT):
            if fits(smaller := _clipped(whole, limits, settings)):
                return smaller
        short = _clipped(whole, SHORT, settings)
        if kept := _most_places(short, settings, fits, at_least=_count_vital(short, settings)):
            return kept
    short = _clipped(without_digests, SHORTEST, settings)
    waived = [place for place in short.places if place.status == "waived"]
    # Decisions may take more than the state's share of the comment. Then no open point is recorded.
    return _most_places(short, settings, fits, at_least=len(waived)) or _keeping(short, waived, settings)


def with_owed_debates(fitted: State, state: State, fits: Fits) -> State:
    """Adds what was said in the debates that the report does not hold yet, as far as there is room."""
    owed = state.delivery
    if not owed.debates and not owed.hearings:
        return fitted
    for debates in _shorter_and_shorter(owed.debates):
        fuller = fitted.but(delivery=fitted.delivery.but(debates=debates, hearings=owed.hearings))
        if fits(fuller):
            return fuller
    return fitted


def _without_rounds(state: State) -> State:
    debates = tuple(one.but(run=None) for one in state.delivery.debates)
    return state.but(delivery=state.delivery.but(debates=debates, hearings=()))


def _shorter_and_shorter(debates: tuple[HeldDebate, ...]) -> Iterator[tuple[HeldDebate, ...]]:
    yield debates
    for limit in (400, 120):
        yield tuple(one.but(run=one.run and _clipped_run(one.run, limit)) for one in debates)


def _clipped_run(run: Run, limit: int) -> Run:
    def shorter(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: one if key == "path" else shorter(one) for key, one in value.items()}
        if isinstance(value, list):
            return [shorter(one) for one in value]
        return clip(value, limit) if isinstance(value, str) else value

    return Run.model_validate(shorter(run.model_dump(mode="json")))


def _worth(place: TrackedPlace, settings: Settings) -> int:
    """Lower is kept longer. Up to 2, forgetting the place would change the verdict or undo a decision."""
    if place.status == "waived":
        return 0
    if is_blocker(place, settings):
        return 1 if place.point.secret else 2
    if place.status != "rejected" and blocks(place.point, settings):  # it comes back if its fix is taken back
        return 3
    return 4 if place.action else 5


def _count_vital(state: State, settings: Settings) -> int:
    return sum(_worth(place, settings) <= 2 for place in state.places)


def _most_places(state: State, settings: Settings, fits: Fits, at_least: int) -> State | None:
    """The state with as many of its places as fit; None if that is fewer than `at_least`."""
    ranked = sorted(state.places, key=lambda place: (_worth(place, settings), -place.settled))

    def too_many(count: int) -> bool:
        return not fits(_keeping(state, ranked[:count], settings))

    if too_many(at_least):
        return None
    count = bisect_left(range(len(ranked) + 1), True, lo=at_least + 1, key=too_many) - 1
    return _keeping(state, ranked[:count], settings)


def _keeping(state: State, kept: Sequence[TrackedPlace], settings: Settings) -> State:
    ids = {place.id for place in kept}
    dropped = [place for place in state.places if place.id not in ids]
    forgotten = Counter(
        place.point.mode
        for place in dropped
        if place.status == "open" and place.point.priority and not blocks(place.point, settings)
    )
    for mode in {place.point.mode for place in dropped}:
        result = state.result(mode)
        result = result.but(forgotten=result.forgotten + forgotten[mode])
        blockers = (place for place in dropped if place.point.mode == mode and is_blocker(place, settings))
        result = overflow.with_dropped(result, blockers)
        if not state.current(mode) and any(_worth(place, settings) <= 3 for place in dropped):
            # A push could return to the debated diff, and to a blocker that nothing remembers.
            result = result.but(digest="", read=())
        state = state.with_result(mode, result)
    delivery = state.delivery.but(notified=tuple(id_ for id_ in state.delivery.notified if id_ in ids))
    earlier = (decision.but(reason="…", answer="") for decision in state.decisions[:-MAX_DECISIONS])
    return state.but(
        places=tuple(place for place in state.places if place.id in ids),
        decisions=(*earlier, *state.decisions[-MAX_DECISIONS:]),
        delivery=delivery,
    )


def _clipped(state: State, limits: tuple[int, int], settings: Settings) -> State:
    limit = limits[0]
    return state.but(
        places=tuple(_clipped_place(place, limits, settings) for place in state.places),
        results={mode: _clipped_result(result, limit) for mode, result in state.results.items()},
        # The newest keeps its words, as the report and the reply take them from here.
        decisions=tuple(
            _clipped_decision(one, FULL[0] if one is state.decisions[-1] else limit)
            for one in state.decisions
        ),
        override=state.override and _clipped_decision(state.override, limit),
        why=clip(state.why, 2000),
    )


def _clipped_decision(decision: Decision, limit: int) -> Decision:
    return decision.but(reason=clip(decision.reason, limit), answer=clip(decision.answer, limit // 2))


def _clipped_place(place: TrackedPlace, limits: tuple[int, int], settings: Settings) -> TrackedPlace:
    point, lines = place.point, place.point.place
    # Such a place may have to be voted on again: now, or once its waiver lapses or its fix is taken back.
    arguable = blocks(point, settings) or (place.action and place.status == "open")
    room = limits[0] if arguable and place.status != "rejected" else limits[1]
    reason_room = room // 4 if room > SHORTEST[0] else 0

    def cut(text: str, most: int = room) -> str:
        return clip(text, most) if most else ""

    def passages(places: Sequence[Place]) -> tuple[Place, ...]:
        return tuple(one.but(text=cut(one.text, reason_room)) for one in places if reason_room)

    point = point.but(
        title=cut(point.title, min(limits[0], 200)),
        detail=cut(point.detail),
        fix=cut(point.fix),
        test=cut(point.test),
        rule=cut(point.rule),
        path=point.path if lines else cut(point.path, MAX_PATH),
        quote="" if lines else cut(point.quote),
        replacement=point.replacement if len(point.replacement) <= room else "",
        place=lines and lines.but(text=cut(lines.text)),
        support=passages(point.support),
        support_gone=passages(point.support_gone),
        unfound=(),
        fix_flaws=tuple(cut(flaw, room // 2) for flaw in point.fix_flaws[:1] if room),
        variants=tuple(
            one.but(detail=cut(one.detail, room // 2), fix=cut(one.fix, room // 4))
            for one in point.variants
            if room > SHORT[0]
        ),
        votes={
            seat: vote.but(reason=cut(vote.reason, reason_room), support=(), unfound=())
            for seat, vote in point.votes.items()
        },
    )
    rests_on = place.rests_on if reason_room else {}
    return place.but(
        point=point, rests_on=rests_on, waiver=place.waiver and _clipped_decision(place.waiver, limits[0])
    )


def _clipped_result(result: ModeResult, limit: int) -> ModeResult:
    divergences = tuple(
        friction.but(
            recommendation=clip(friction.recommendation, limit),
            last_camps=tuple(c.but(position=clip(c.position, limit // 2)) for c in friction.last_camps),
        )
        for friction in result.divergences
    )
    failure = result.failure
    return result.but(
        summary=clip(result.summary, 2 * limit),
        recommendation=clip(result.recommendation, 2 * limit),
        failure=failure and failure.but(reasons=tuple(clip(one, 2 * limit) for one in failure.reasons)),
        unread=result.unread[: max(limit // 50, 1)],
        divergences=divergences,
    )
