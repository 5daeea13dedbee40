"""Brings the state to a new head: carries the verdict, or follows each point into the new diff."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Protocol

from bot.gate.state import Entry, State
from bot.record.base import Mode
from bot.record.subject import Change, Place, Subject
from bot.subject import cite
from bot.subject.paths import is_report

MAX_HEADS = 20


class Head(Protocol):
    """One commit of a pull request. What costs requests is asked for only when the diff has changed."""

    @property
    def sha(self) -> str: ...

    @property
    def base(self) -> str: ...

    @property
    def changes(self) -> Sequence[Change]:
        """Every changed file, those that are set aside too."""
        ...

    @property
    def digests(self) -> Mapping[Mode, Mapping[str, str]]: ...

    @property
    def subjects(self) -> Sequence[Subject]: ...

    def renames(self, since: str) -> Mapping[str, str]: ...


def advance(state: State, head: Head) -> State:
    """Does nothing to a state that is already at this head and base."""
    wanted = {mode: _digest(head.base, files) for mode, files in head.digests.items()}
    paths = {change.path for change in head.changes if not is_report(change.path)}
    aside = len(paths.difference(*head.digests.values()))
    if wanted == state.wanted and head.base == state.base:
        if head.sha in state.heads or not state.missing():
            carried = at(state, head.sha).but(set_aside=aside)
            return carried if head.sha in state.heads else carried.but(override=None)
        return _afresh(state, head.sha).but(wanted=wanted, set_aside=aside)
    # A debate against another base read another diff.
    parts = state.parts if head.base == state.base else {m: p.but(read=()) for m, p in state.parts.items()}
    moved = _afresh(state.but(parts=parts), head.sha).but(base=head.base, wanted=wanted, set_aside=aside)
    if state.wanted is None and head.sha in state.heads:  # this head was known, and only its diff was not
        moved = moved.but(heads=state.heads, own=state.own, override=state.override)
    entries = [_follow(entry, head, state.head, moved) for entry in state.entries]
    return moved.but(entries=tuple(entry for entry in entries if entry))


def unknown_diff(state: State, sha: str) -> State:
    """The state for a head whose diff cannot be read. Its blockers stay."""
    return at(state, sha) if sha in state.heads else _afresh(state, sha)


def at(state: State, sha: str) -> State:
    """Counts the commit as one head with those before it."""
    heads = (*(head for head in state.heads if head != sha), sha)[-MAX_HEADS:]
    return state.but(heads=heads, own=tuple(own for own in state.own if own in heads))


def _afresh(state: State, sha: str) -> State:
    parts = {mode: part.but(gaps=()) for mode, part in state.parts.items()}
    wait = "lost" if state.wait == "lost" else None
    return state.but(heads=(sha,), own=(), wanted=None, parts=parts, override=None, wait=wait, why="")


def _digest(base: str, files: Mapping[str, str]) -> str:
    return hashlib.sha256("\n".join([base, *sorted(files.values())]).encode()).hexdigest()[:20]


def _follow(entry: Entry, head: Head, since: str, state: State) -> Entry | None:
    """None for a point that is no longer worth remembering."""
    point = entry.point
    if point.held == "unfinished":
        return None
    change = _file_of(entry, head, since)
    if change is None:
        if entry.status in ("open", "waived") and (entry.action or point.priority in ("P0", "P1")):
            return entry.but(status="gone", settled=state.debates + 1, waiver=None)
        return entry if entry.status in ("fixed", "gone") else None
    mode = next(
        (mode for mode in (point.mode, *head.digests) if change.path in head.digests.get(mode, ())), None
    )
    digest = head.digests[mode][change.path] if mode else ""
    edited = digest != entry.file
    place = _lines_of(entry, head, change.path)
    followed = entry.but(
        point=point.but(path=change.path, mode=mode or point.mode, stale=bool(entry.anchor) and not place),
        origin=change.old_path,
        file=digest,
        edited=entry.edited or edited,
    )
    if place:
        found = place.but(exact=point.place.exact if point.place else False)
        followed = followed.but(point=followed.point.but(place=found, line=place.line), commit=head.sha)
    lines_changed = edited and not place
    if entry.status == "rejected":
        return None if lines_changed else followed
    if entry.status == "fixed":
        # Taking the fix back, whole or only for these lines, brings the point back.
        undone = state.digest == entry.judged or (point.stale and place is not None)
        return (
            followed.but(status="open")
            if undone
            else followed.but(point=followed.point.but(stale=point.stale))
        )
    if entry.status == "gone" or (entry.status == "waived" and lines_changed and not point.secret):
        return followed.but(status="open", waiver=None)
    return followed


def _file_of(entry: Entry, head: Head, since: str) -> Change | None:
    """The point's file in the new diff, followed through renames."""
    names = [entry.point.path, *([entry.origin] if entry.origin else [])]
    by_path = {change.path: change for change in head.changes}
    by_old_path = {change.old_path: change for change in head.changes if change.old_path}
    same = next((index[name] for name in names for index in (by_path, by_old_path) if name in index), None)
    if (same and same.status != "removed") or entry.point.place is None:
        return same
    if entry.status in ("open", "waived") and (renamed := head.renames(since).get(entry.point.path)):
        return by_path.get(renamed, same)
    # A force-push hides a rename from git, and the lines themselves still show where the file went.
    if entry.anchor and not entry.point.place.removed:
        for file in (file for subject in head.subjects for file in subject.files):
            place = cite.relocate(file, entry.anchor, entry.point.line)
            if place and place.touched:
                return by_path.get(file.path, file)
    return same or next((file for s in head.subjects for file in s.files if file.path == names[0]), None)


def _lines_of(entry: Entry, head: Head, path: str) -> Place | None:
    if not entry.anchor:
        return None
    files = (file for subject in head.subjects for file in subject.files if file.path == path)
    return next(filter(None, (cite.relocate(file, entry.anchor, entry.point.line) for file in files)), None)
