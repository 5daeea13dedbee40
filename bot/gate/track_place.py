"""Follows one place into a new commit: its file, its lines, and whether it closes or comes back."""

from bot.gate.commit import Commit
from bot.gate.state import State
from bot.gate.tracked import CLOSED, CLOSED_BY_VOTE, TrackedPlace
from bot.record.subject import Change, Place
from bot.subject import cite


def follow(place: TrackedPlace, commit: Commit, state: State) -> TrackedPlace | None:
    """Follows a place into the commit, which `state` is at. Returns None if it can be forgotten."""
    if place.point.exemption == "unfinished":
        return None
    by_git = _file_by_name(place, commit)
    by_lines = None if by_git and by_git.status != "removed" else _file_by_lines(place, commit, state)
    change = by_lines or by_git
    if change is None or change.path in commit.with_same_text:
        return _without_its_file(place, state)
    if place.point.secret and place.point.priority == "P0" and change.path in commit.without_secrets:
        fixed = place.but(status="fixed", closed_in=state.debates + 1, waiver=None)
        return place if place.status in CLOSED else fixed.but(point=place.point.but(stale=True))
    moved, stands = _moved(place, change, commit)
    moved = moved.but(
        support_changed=any(
            commit.versions.get(path, "") != was for path, was in place.supporting_files.items()
        )
    )
    if place.status == "rejected":
        return moved if stands else None
    if place.status in CLOSED_BY_VOTE:
        if _is_undone(place, moved, commit, state):
            return moved.reopened()
        return moved.but(point=moved.point.but(stale=place.point.stale))
    # Lines that turn up in another file may be a copy, which nobody has waived.
    if place.status == "waived" and not by_lines and (stands or place.point.secret):
        return moved
    if _changed_out_of_sight(moved, commit):
        settled = place.closed_in if place.status == "ignored" else state.debates + 1
        return moved.but(status="ignored", closed_in=settled, waiver=None)
    return moved.reopened()


def anchored(place: TrackedPlace, lines: Place, commit: Commit) -> TrackedPlace:
    """Ties the place to these lines of the commit."""
    anchor, file = cite.anchor(lines), commit.files.get(lines.path)
    starts = [one.line for one in cite.occurrences(file, anchor)] if file else []
    nth = starts.index(lines.line) if len(starts) > 1 and lines.line in starts else None
    return place.but(anchor=anchor, copies=max(len(starts), 1), nth=nth, nearby="", commit=commit.sha)


def _without_its_file(place: TrackedPlace, state: State) -> TrackedPlace | None:
    if place.status in CLOSED:
        return place
    if place.status != "rejected" and place.point.stands:
        return place.but(status="gone", closed_in=state.debates + 1, waiver=None)
    return None


def _changed_out_of_sight(place: TrackedPlace, commit: Commit) -> bool:
    """Tells whether its lines changed in a file that the team excludes, on which no seat may vote."""
    by_the_team = place.point.path in commit.excluded and not place.moved_aside
    return by_the_team and place.point.stale and not place.file_digest


def _moved(place: TrackedPlace, change: Change, commit: Commit) -> tuple[TrackedPlace, bool]:
    """Finds the place in its file's new diff, and tells whether the lines that it was about still stand."""
    point, path = place.point, change.path
    mode = next((one for one in (point.mode, *commit.digests) if path in commit.digests.get(one, ())), None)
    digest = commit.digests[mode][path] if mode else ""
    if path in commit.unread and not point.secret:  # no seat could vote on it, though code can search it
        digest = ""
    edited = digest != place.file_digest
    place = place.but(
        point=point.but(path=path, mode=mode or point.mode),
        base_path=change.old_path,
        file_digest=digest,
        edited=place.edited or edited,
        moved_aside=not digest and (place.moved_aside or path != point.path),
    )
    if point.place is None or not place.anchor:
        return place, not edited
    file = commit.files.get(path)
    # Of a document that is set aside, only the changed passages are at hand.
    if file is None or (not digest and not point.place.touched):
        return place, True
    if lines := _same_lines(place, file, edited):
        lines = lines.but(exact=point.place.exact)
        place = place.but(point=place.point.but(place=lines, line=lines.line, stale=False))
        moved = anchored(place, lines, commit)
        return moved, moved.copies <= place.copies or not edited  # of a new copy, nobody can tell which it is
    same = cite.relocate(file, place.nearby, point.line) if place.nearby else None
    near = same or cite.nearest_change(file, point.line)
    point = place.point.but(stale=True, line=near.line if near else point.line)
    unchanged = bool(digest) and not edited
    return place.but(point=point, nearby=cite.anchor(near) if near else ""), bool(same) or unchanged


def _same_lines(place: TrackedPlace, file: Change, edited: bool) -> Place | None:
    """Finds its lines again. A rebase may shift them any distance, so equal lines go by their order."""
    found = cite.occurrences(file, place.anchor)
    if not edited and place.nth is not None and place.nth < len(found):
        return found[place.nth]
    return cite.relocate(file, place.anchor, place.point.line)


def _is_undone(place: TrackedPlace, moved: TrackedPlace, commit: Commit, state: State) -> bool:
    """Tells whether the fix was taken back: the whole of it, on these lines, or in a file of its own."""
    # Where the diff never changed, the fix was in a supporting file.
    if place.closed_on and place.closed_on == place.judged_on:
        return not moved.support_changed and not moved.point.stale
    if state.digest in (place.judged_on, place.passed_over_on):
        return True
    if moved.point.stale:
        return False
    digests = {path: digest for files in commit.digests.values() for path, digest in files.items()}
    lines_are_back = place.point.stale
    fix_left_the_diff = any(path not in digests for path in place.fixed_in)
    file_is_as_before = not set(place.digests_before_fix).isdisjoint(digests.values())
    return lines_are_back or fix_left_the_diff or file_is_as_before


def _file_by_name(place: TrackedPlace, commit: Commit) -> Change | None:
    """Finds the place's file in the new diff, through the renames that git knows of."""
    path = place.point.path
    by_path = {change.path: change for change in commit.changes}
    by_old_path = {change.old_path: change for change in commit.changes if change.old_path}
    candidates = (
        index.get(name) for name in (path, place.base_path or path) for index in (by_path, by_old_path)
    )
    same = next(filter(None, candidates), None)
    lost = same is None or same.status == "removed"
    if lost and place.point.place and place.status in ("open", "waived"):
        same = by_path.get(commit.renames.get(path, ""), same)
    # A document that a command names need not be among the changes.
    return same or commit.files.get(path)


def _file_by_lines(place: TrackedPlace, commit: Commit, state: State) -> Change | None:
    """Finds the file that now holds the place's lines, since a force-push hides a rename from git."""
    if not place.anchor or place.point.place is None or place.point.place.removed:
        return None
    taken = {other.point.path for other in state.places if other.anchor == place.anchor}
    for path in (path for files in commit.digests.values() for path in files if path not in taken):
        file = commit.files.get(path)
        lines = cite.relocate(file, place.anchor, place.point.line) if file else None
        if lines and lines.touched:
            return file
    return None
