"""What a debate's votes do to the places of a pull request's points."""

from collections.abc import Iterator

from bot.gate.commit import Commit
from bot.gate.state import State
from bot.gate.track_place import anchored
from bot.gate.tracked import TrackedPlace
from bot.gate.verdict import blocks
from bot.record.debate import Debate
from bot.record.point import Point

MAX_FIX_FILES = 10


def apply_votes(state: State, debate: Debate, commit: Commit) -> State:
    """Applies a debate's votes. `state` is at the debated commit, and already counts this debate."""
    state = state.but(places=tuple(one for one in state.places if not _is_superseded(one, debate, commit)))
    actions = {point.lead for point in debate.actions}
    places = list(_secrets_removed(state, debate, commit))
    if not debate.invalid_reasons:
        spared = filter(None, map(state.place, debate.passed_over))
        places += [place.but(passed_over_on=state.digest) for place in spared]
    for point in (point for point in debate.points if not point.follows):
        earlier = state.place(point.id)
        if earlier is None and point.number < state.next_id and debate.invalid_reasons and not point.secret:
            continue  # it lost its room while the debate ran, and is counted among the unrecorded
        if earlier is None:
            places.append(_new(point, point.lead in actions, state, commit))
        elif point.secret:
            places.append(_found_again(earlier, _new(point, point.id in actions, state, commit)))
        elif debate.invalid_reasons:
            continue
        elif earlier.status == "rejected":
            places.append(_reconsidered(earlier, point, point.lead in actions, state, commit))
        else:
            places.append(_voted_again(earlier, point, state, commit))
    return state.with_places(places)


def voted(place: TrackedPlace, point: Point, state: State, commit: Commit) -> TrackedPlace:
    """Records a vote that left the place standing, in which a seat may have quoted lines that it lacked."""
    lacked_lines = place.point.stale or not place.anchor
    place = place.but(point=point.but(decision=""), judged_on=state.digest, voted_at=state.authors_head)
    place = place.but(
        supporting_files=_supporting_files(point, commit), support_changed=False, passed_over_on=""
    )
    if lacked_lines and point.place and not point.stale:
        return anchored(place, point.place, commit)
    return place


def after_a_hearing(place: TrackedPlace, point: Point, state: State, commit: Commit) -> TrackedPlace:
    """Records the votes of a round 3 that a challenge or a test has called for."""
    covered = is_covered(place, point)
    place = voted(place, point, state, commit).but(action=place.action or point.priority is not None)
    if covered:
        return place
    return place.but(status="rejected" if point.outcome == "rejected" else "open", waiver=None)


def is_covered(place: TrackedPlace, point: Point) -> bool:
    """Tells whether a waiver that came while the seats voted still holds: it is not for a graver point."""
    return place.status == "waived" and point.blocking_rank >= place.point.blocking_rank


def _new(point: Point, action: bool, state: State, commit: Commit) -> TrackedPlace:
    place = TrackedPlace(
        point=point,
        status="rejected" if point.outcome == "rejected" and point.exemption != "unfinished" else "open",
        action=action,
        raised_in=state.debates,
        commit=commit.sha,
        base_path=next((change.old_path for change in commit.changes if change.path == point.path), None),
        file_digest=commit.digests[point.mode].get(point.path, ""),
        supporting_files=_supporting_files(point, commit),
        judged_on=state.digest,
        voted_at=state.authors_head,
    )
    return anchored(place, point.place, commit) if point.place else place


def _supporting_files(point: Point, commit: Commit) -> dict[str, str]:
    """Lists the files that a point rests on, or those that a rejected one was refuted with."""
    if point.stands:
        passages = [*point.support, *point.support_gone]
    else:
        passages = [one for vote in point.votes.values() if vote.stance == "reject" for one in vote.support]
    paths = dict.fromkeys(passage.path for passage in passages)
    return {path: version for path in paths if (version := commit.versions.get(path, ""))}


def _found_again(earlier: TrackedPlace, secret: TrackedPlace) -> TrackedPlace:
    secret = secret.but(raised_in=earlier.raised_in)
    return secret.but(status="waived", waiver=earlier.waiver) if earlier.waiver else secret


def _is_superseded(place: TrackedPlace, debate: Debate, commit: Commit) -> bool:
    """Tells whether a place is dropped. One that was never upheld gives way to a new reading of its file."""
    point = place.point
    if point.mode != debate.mode or point.secret:
        return False
    if place.status == "rejected":  # and a rejection, to the finding that reopens it
        return any(new.place_of == point.lead and new.is_at(point) for new in _counted(debate))
    if place.status != "open" or blocks(point, commit.settings):
        return False
    read_again = not debate.invalid_reasons and point.path in debate.paths
    return point.exemption == "unfinished" or (read_again and not point.stands)


def _counted(debate: Debate) -> Iterator[Point]:
    return (point for point in debate.points if point.exemption != "unfinished")


def _secrets_removed(state: State, debate: Debate, commit: Commit) -> Iterator[TrackedPlace]:
    found = {point.id for point in debate.points}
    searched = commit.subjects[debate.mode].searched
    for place in state.places:
        point = place.point
        stands = point.secret and point.mode == debate.mode and place.status in ("open", "waived")
        if stands and point.path in searched and place.id not in found:
            yield place.but(status="fixed", closed_in=state.debates, waiver=None)


def _reconsidered(
    place: TrackedPlace, point: Point, action: bool, state: State, commit: Commit
) -> TrackedPlace:
    """Records a fresh vote on a place that had been rejected. To people it is new, if it is upheld."""
    place = voted(place.but(edited=False), point, state, commit)
    return place.but(status="open", action=action, raised_in=state.debates) if point.stands else place


def _voted_again(place: TrackedPlace, point: Point, state: State, commit: Commit) -> TrackedPlace:
    place = place.but(edited=False)
    if point.stands:
        return place if is_covered(place, point) else voted(place, point, state, commit).reopened()
    # It keeps its old priority and what changed, for the day when the fix is taken back.
    digests, read = commit.digests[point.mode], set(state.result(point.mode).read or ())
    return place.but(
        point=place.point.but(votes=point.votes),
        status="fixed" if place.point.stale or point.mended else "withdrawn",
        closed_on=state.digest,
        voted_at=state.authors_head,
        closed_in=state.debates,
        fixed_in=tuple(path for path, digest in digests.items() if digest not in read)[:MAX_FIX_FILES],
        digests_before_fix=tuple(sorted(read.difference(digests.values())))[:MAX_FIX_FILES],
    )
