"""Unread files that a person has accepted, each for as long as it is unchanged."""

import hashlib
from collections.abc import Iterable

from bot.gate.commit import Commit
from bot.gate.state import State
from bot.paths import matches

MAX_SINGLY = 300  # beyond this, the files of one waiver share a digest, and a change to one ends it for all


def digests_to_waive(state: State, pattern: str, commit: Commit) -> tuple[str, ...]:
    """Returns what the state must remember of the files that a waiver names, if it names a new one."""
    waived = waived_paths(state, commit)
    named = {path: digest for path, digest in _unread(commit).items() if _names(pattern, path)}
    new = tuple(digest for path, digest in named.items() if path not in waived)
    return (_as_one(named.values()),) if new and len(state.waived_files) + len(new) > MAX_SINGLY else new


def waived_paths(state: State, commit: Commit) -> set[str]:
    if not state.waived_files:
        return set()
    unread, digests = _unread(commit), set(state.waived_files)
    waived = {path for path, digest in unread.items() if digest in digests}
    for pattern in {decision.files for decision in state.decisions if decision.files}:
        named = [path for path in unread if _names(pattern, path)]
        if _as_one(unread[path] for path in named) in digests:
            waived.update(named)
    return waived


def without_waived_files(state: State, commit: Commit) -> State:
    """Takes the waived files off each list of unread ones. `state` is at that commit."""
    waived = waived_paths(state, commit)
    for mode in commit.digests:
        unread = commit.subjects[mode].not_read
        left = tuple(file for file in unread if not file.excused and file.path not in waived)
        result = state.result(mode)
        if state.is_debated(mode):
            result = result.but(unread=left)
        if result.failure:
            result = result.but(failure=result.failure.but(unread=bool(left)))
        state = state.with_result(mode, result)
    return state


def _unread(commit: Commit) -> dict[str, str]:
    """Maps the path of each file that a debate should read, and cannot, to its digest."""
    return {
        file.path: digests[file.path]
        for mode, digests in commit.digests.items()
        for file in commit.subjects[mode].not_read
        if not file.excused
    }


def _as_one(digests: Iterable[str]) -> str:
    return hashlib.sha256(" ".join(sorted(digests)).encode()).hexdigest()[:20]


def _names(pattern: str, path: str) -> bool:
    """Tells whether the pattern names the file. A plain path names that file alone."""
    return path == pattern or ("*" in pattern and matches([pattern], path))
