"""Blockers for which the comment has no room. They are counted by file, and the count keeps the gate shut.

No seat can be asked about a blocker that is not recorded. So it counts until its file has changed and has
been read again, or until a debate finds it again and it is recorded.
"""

from collections import Counter
from collections.abc import Iterable

from bot.gate.commit import Commit
from bot.gate.state import ModeResult, State, path_key
from bot.gate.tracked import TrackedPlace
from bot.gate.verdict import blocks
from bot.record.debate import Debate

KEY_LENGTH = 8  # of a file's digest
MAX_FILES = 500
CHANGED = "changed"  # the file has changed since the vote, so the next debate reads it in any case
ANYWHERE = "anywhere"  # the file is not known, and only a waiver ends the count


def with_dropped(result: ModeResult, blockers: Iterable[TrackedPlace]) -> ModeResult:
    counts = Counter(result.unrecorded)
    for place in blockers:
        key = _key(place.point.path, CHANGED if place.edited else place.file_digest)
        has_room = key in counts or len(counts) < MAX_FILES
        counts[key if place.file_digest and has_room else ANYWHERE] += 1
    return _with_counts(result, counts)


def after_debate(result: ModeResult, before: State, debate: Debate, commit: Commit) -> ModeResult:
    """Counts what is still unrecorded after a valid debate. `before` is the state without its votes."""
    digests = commit.digests[debate.mode]
    unchanged = {ANYWHERE, *(digest[:KEY_LENGTH] for digest in digests.values())}
    unread = {path_key(path) for path in commit.unread} | ({""} if debate.unread else set())
    counts: Counter[str] = Counter()
    for key, count in before.result(debate.mode).unrecorded.items():
        version, _, file = key.partition(" ")  # format 2 did not name the file, so it may be any unread one
        if version in unchanged or file in unread:
            counts[key] = count
    for point in (point for point in debate.points if not point.follows and before.place(point.id) is None):
        lost_its_room_meanwhile = point.number < before.next_id
        if lost_its_room_meanwhile or blocks(point, commit.settings):
            key = _key(point.path, digests.get(point.path, ""))
            counts[key if key in counts else key.partition(" ")[0]] -= 1
    return _with_counts(result, +counts)


def _key(path: str, digest: str) -> str:
    return f"{digest[:KEY_LENGTH]} {path_key(path)}"


def _with_counts(result: ModeResult, counts: Counter[str]) -> ModeResult:
    """Stores the counts, and marks their files as not read so that a debate can find them again."""
    versions = {key.partition(" ")[0] for key in counts}
    read = result.read and tuple(digest for digest in result.read if digest[:KEY_LENGTH] not in versions)
    return result.but(unrecorded=dict(counts), read=read)
