"""Makes a state small enough for its comment, without ever letting a defect pass.

Words are cut first, and then the least important places are dropped. A dropped blocker is counted, and the
count keeps the gate shut. What people decided always stays.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence

from bot.gate import overflow
from bot.gate.state import ModeResult, State
from bot.gate.tracked import Decision, TrackedPlace
from bot.gate.verdict import blocks, is_blocker
from bot.record.subject import Place
from bot.settings import Settings
from bot.text import clip

Fits = Callable[[State], bool]
# Characters in one text: of a place that can still be argued over, and of any other.
FULL, SHORT = (1200, 300), (120, 0)  # with less, the seats could not vote on it again
MAX_FILES = 500  # of a larger change, the next debate reads everything
MAX_DECISIONS = 30  # that keep their words when room is short; the report has the others'
MAX_PATH = 200
_RISK_TEXTS = ("title", "scenario", "mitigation")


def fit(state: State, settings: Settings, fits: Fits) -> State:
    """Returns the fullest state that `fits`, without the rounds that it holds for the report."""
    debates = tuple(one.but(run=None) for one in state.delivery.debates)
    state = state.but(delivery=state.delivery.but(debates=debates, hearings=()))
    if sum(len(result.read or ()) for result in state.results.values()) > MAX_FILES:
        state = state.but(results={mode: one.but(read=None, names=()) for mode, one in state.results.items()})
    whole = _clipped(state, FULL, settings)
    # Tests give way before any point's words do, and the least urgent first. The report keeps them.
    for kept in range(sum(bool(proof.files) for proof in state.proofs.values()), -1, -1):
        if fits(state := _with_tests(whole, kept)):
            return state
    short = _clipped(_without_extras(state), SHORT, settings)
    ranked = sorted(short.places, key=lambda place: (_worth(place, settings), -place.closed_in))
    # Waivers stay even where they take more than the state's share of the comment.
    waived = sum(place.status == "waived" for place in ranked)

    def is_too_many(count: int) -> bool:
        return not fits(_keeping(short, ranked[:count], settings))

    count = bisect_left(range(len(ranked) + 1), True, lo=waived + 1, key=is_too_many) - 1
    return _keeping(short, ranked[:count], settings)


def _with_tests(state: State, count: int) -> State:
    """Keeps the files of that many tests, and the results of all whose point is recorded."""
    points = sorted(
        (one for one in state.points if one.id in state.proofs), key=lambda one: one.status != "open"
    )
    kept = [one.id for one in points if state.proofs[one.id].files][:count]
    proofs = {one.id: state.proofs[one.id] for one in points}
    bare = {id_: one.but(files=(), patch="", output="") for id_, one in proofs.items() if id_ not in kept}
    return state.but(proofs=proofs | bare)


def _without_extras(state: State) -> State:
    """Drops what the ledger and the report have too: earlier charges, and the words of earlier decisions."""
    earlier = (
        one if one.kind == "decide" else one.but(reason="…", answer="")
        for one in state.decisions[:-MAX_DECISIONS]
    )
    return state.but(
        spending=state.spending.but(charges=state.spending.charges[-1:]),
        decisions=(*earlier, *state.decisions[-MAX_DECISIONS:]),
    )


def _worth(place: TrackedPlace, settings: Settings) -> int:
    """Ranks a place; the lower are kept longer. Up to 2, to drop it would change the verdict."""
    if place.status == "waived":
        return 0
    if is_blocker(place, settings):
        return 1 if place.point.secret else 2
    if place.status != "rejected" and blocks(place.point, settings):  # it comes back if its fix is taken back
        return 3
    return 4 if _is_pressing(place) else 5 if place.point.stands else 6


def _is_pressing(place: TrackedPlace) -> bool:
    return place.action or place.point.priority == "P1" or place.point.is_tied


def _keeping(state: State, kept: Sequence[TrackedPlace], settings: Settings) -> State:
    """Drops all other places, and counts those that people must still hear of."""
    ids = {place.id for place in kept}
    dropped = [place for place in state.places if place.id not in ids]
    forgotten = Counter(
        place.point.mode
        for place in dropped
        if place.status == "open" and place.point.stands and not blocks(place.point, settings)
    )
    for mode in {place.point.mode for place in dropped}:
        result = state.result(mode)
        result = result.but(forgotten=result.forgotten + forgotten[mode])
        blockers = (place for place in dropped if place.point.mode == mode and is_blocker(place, settings))
        result = overflow.with_dropped(result, blockers)
        if not state.is_debated(mode) and any(_worth(place, settings) <= 3 for place in dropped):
            # A push could return to the debated diff, and to a blocker that nothing remembers.
            result = result.but(digest="", read=())
        state = state.with_result(mode, result)
    delivery = state.delivery.but(notified=tuple(id_ for id_ in state.delivery.notified if id_ in ids))
    return state.but(places=tuple(place for place in state.places if place.id in ids), delivery=delivery)


def _clipped(state: State, limits: tuple[int, int], settings: Settings) -> State:
    limit = limits[0]
    return state.but(
        places=tuple(_clipped_place(place, limits, settings) for place in state.places),
        results={mode: _clipped_result(result, limit) for mode, result in state.results.items()},
        # The newest keeps its words for the report and the reply, and a `decide` for the seats.
        decisions=tuple(
            _clipped_decision(one, FULL[0] if one is state.decisions[-1] or one.kind == "decide" else limit)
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
    is_worth_words = _is_pressing(place) if limits == FULL else place.action
    arguable = blocks(point, settings) or (is_worth_words and place.status == "open")
    room = limits[0] if arguable and place.status != "rejected" else limits[1]
    reason_room = room // 4 if room > SHORT[0] else 0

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
        rewordings=tuple(one for one in point.rewordings if max(len(one.old), len(one.new)) <= room),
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
            seat: vote.but(reason=cut(vote.reason, reason_room), support=(), unfound=(), fix_flaw="")
            for seat, vote in point.votes.items()
        },
    )
    rests_on = place.supporting_files if reason_room else {}
    return place.but(
        point=point,
        supporting_files=rests_on,
        waiver=place.waiver and _clipped_decision(place.waiver, limits[0]),
    )


def _clipped_result(result: ModeResult, limit: int) -> ModeResult:
    divergences = tuple(
        friction.but(
            recommendation=clip(friction.recommendation, limit),
            last_camps=tuple(c.but(position=clip(c.position, limit)) for c in friction.last_camps),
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
        risks=tuple(
            one.model_copy(update={name: clip(getattr(one, name), limit // 4) for name in _RISK_TEXTS})
            for one in result.risks
        ),
    )
