"""Transitions to a new head: carry the verdict, or follow each place into the new diff."""

import hashlib
import json
import re
from collections.abc import Mapping

from bot.gate.commit import Commit
from bot.gate.overflow import KEY_LENGTH
from bot.gate.state import State, path_key
from bot.gate.track_place import follow
from bot.gate.waived_files import without_waived_files
from bot.paths import is_report
from bot.record.base import Mode
from bot.text import clip

MAX_HEADS = 20
MAX_EXTERNAL = 5


def move_to_commit(state: State, commit: Commit) -> State:
    """Brings the state to this commit. It does nothing to a state that is already there."""
    digests = {mode: _digest(commit.base, files) for mode, files in commit.digests.items()}
    state = _with_todays_digests(state, commit, digests)
    same_diff = digests == state.diff_digests and commit.base == state.base
    paths = {change.path for change in commit.changes if not is_report(change.path, commit.settings)}
    if same_diff:
        moved = _carried(state, commit.sha)
    elif commit.base == state.base and commit.sha not in (state.authors_head, *state.report_commits):
        moved = _new_head(state, commit.sha)
    else:  # another base; or the same head, seen for the first time or under other settings
        moved = unknown_diff(state, commit.sha, commit.base)
    moved = moved.but(
        diff_digests=digests,
        set_aside=len(paths.difference(*commit.digests.values())),
        external_files=tuple(
            file.but(path=clip(file.path, 120)) for file in commit.external_files[:MAX_EXTERNAL]
        ),
        places_commit=commit.sha,
    )
    if not same_diff and state.diff_digests is not None:
        moved = _without_attempts(moved)
    # The same diff may lie at other line numbers, and a file that is set aside may have changed.
    if not same_diff or commit.sha not in (state.places_commit, *state.report_commits):
        places = (follow(place, commit, moved) for place in state.places)
        moved = moved.but(places=tuple(filter(None, places)))
    return _with_file_digests(moved, commit)


def unknown_diff(state: State, sha: str, base: str) -> State:
    """Moves the state to a head whose diff is not known, or not yet. Its blockers stay."""
    if base != state.base:  # a debate against another base read another diff
        results = {mode: result.but(read=()) for mode, result in state.results.items()}
        return _new_head(state.but(results=results, base=base), sha)
    return _joined(state, sha) if sha in state.heads else _new_head(state, sha)


def add_report_commit(state: State, sha: str, onto: str) -> State:
    """Counts a commit that only adds a report as the same head, unless a push has come since."""
    if state.head != onto:
        return state
    return _joined(state.but(report_commits=tuple(dict.fromkeys((*state.report_commits, sha)))), sha)


def _carried(state: State, sha: str) -> State:
    """Carries the verdict to another commit with the same diff, but no override and no failed attempt."""
    if sha in state.heads:
        return _joined(state, sha)
    return _new_head(state, sha) if state.undebated() else _joined(state, sha).but(override=None)


def _joined(state: State, sha: str) -> State:
    """Counts the commit as one head with those before it."""
    heads = (*(head for head in state.heads if head != sha), sha)[-MAX_HEADS:]
    return state.but(heads=heads, report_commits=tuple(one for one in state.report_commits if one in heads))


def _new_head(state: State, sha: str) -> State:
    return _without_attempts(state).but(heads=(sha,), report_commits=(), diff_digests=None, override=None)


def _without_attempts(state: State) -> State:
    """Forgets why the last diff had no valid debate. Only a lost record stays lost."""
    results = {mode: result.but(failure=None) for mode, result in state.results.items()}
    return state.but(results=results, wait="lost" if state.wait == "lost" else None, why="", skipped_by=())


def _with_file_digests(state: State, commit: Commit) -> State:
    """Restores the file digests that were dropped for lack of room, while the debated diff is at hand."""
    for mode, files in commit.digests.items():
        result = state.result(mode)
        if (
            result.read is None
            and state.is_debated(mode)
            and not (result.unread or result.unrecorded or result.readers)
        ):
            names = tuple(map(path_key, files))
            state = state.with_result(mode, result.but(read=tuple(files.values()), names=names))
    return state


def _with_todays_digests(state: State, commit: Commit, digests: Mapping[Mode, str]) -> State:
    """Replaces what an earlier release stored for these very PRDs, so that an upgrade needs no debate."""
    former, files = commit.former_digests, commit.digests.get("prd", {})
    todays = {_digest(commit.base, former): digests.get("prd", ""), **commit.former_versions}
    for path in former.keys() & files.keys():
        todays |= {former[path]: files[path], f"{former[path][:KEY_LENGTH]} ": f"{files[path][:KEY_LENGTH]} "}
    todays = {old: new for old, new in todays.items() if old != new}
    if not (former and todays):
        return state
    # A digest may stand in a dozen fields, alone or joined to another, and means the same in each.
    stored = json.dumps(state.model_dump(mode="json", by_alias=True))
    text, count = re.subn("|".join(todays), lambda old: todays[old[0]], stored)
    if not count:
        return state
    state = State.model_validate(json.loads(text))
    return without_waived_files(state, commit) if state.diff_digests == digests else state


def _digest(base: str, files: Mapping[str, str]) -> str:
    return hashlib.sha256("\n".join([base, *sorted(files.values())]).encode()).hexdigest()[:20]
