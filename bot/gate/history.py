"""What a commit's earlier statuses tell. They outlive a deleted comment, and exist where none was written."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile

from bot.gate.state import State
from bot.gate.verdict import GateStatus


@dataclass(frozen=True)
class Marks:
    """The facts that a status carries for later runs, beside its words for people."""

    policy: str = ""  # of the job that set it
    next_id: int = 1
    # `lost`: the record was. `author`: a skip rule matched the author. `fork`: a fork's pass was taken back.
    cause: str = ""
    held: bool = False  # the job itself has passed, and the status is so because of another
    undebated: bool = False  # it waits for a first debate, and holds up no other pull request of this commit
    key: str = ""  # the hash of the key in a comment that the run may be about to create
    command: int = 0  # the comment whose decision the run has recorded
    seal: str = ""  # and the hash of the receipt in its reply

    @classmethod
    def of(cls, state: State, policy: str) -> "Marks":
        if state.wait == "lost":
            return cls(policy, state.next_id, "lost")
        cause = "author" if "authors" in state.skipped_by else ""
        return cls(policy, state.next_id, cause, undebated=state.wait == "draft" and not state.debates)


@dataclass(frozen=True)
class Posted:
    """One pull request's verdict on a commit, as a status records it."""

    status: GateStatus
    marks: Marks
    created_at: str = ""
    pull: int | None = None  # None where the status does not tell, and 0 where it only repeats another
    comment: int | None = None  # that it links to; None when the run had none
    words: str = ""
    url: str = ""
    shown: tuple[GateStatus, str] | None = None  # the status and the words that people saw

    @property
    def stands_in(self) -> bool:
        """Whether the status showed something else than one pull request's own verdict."""
        return self.pull == 0 or self.shown not in (None, (self.status, self.words))


def hash_of(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()[:24]


def of_pull(history: Iterable[Posted], number: int) -> list[Posted]:
    """A status belongs to a commit, which a stacked pull request shares."""
    return [posted for posted in history if posted.pull in (None, number)]


def shows_a_blocker(history: Iterable[Posted]) -> bool:
    return any(posted.status == "failure" or posted.marks.cause == "lost" for posted in history)


def began_without_a_comment(history: Iterable[Posted]) -> bool:
    """Such a run has looked for blockers in all the commits before this one."""
    return any(
        posted.status != "error" and posted.comment is None and posted.marks.cause != "fork"
        for posted in history
    )


def awaits_comment(history: Sequence[Posted], key: str) -> bool:
    """Whether a run announced a comment with that key, and no status has linked to a comment since."""
    since_the_last_link = takewhile(lambda posted: posted.comment is None, history)
    return any(posted.marks.key == hash_of(key) for posted in since_the_last_link)


def skipped_for_its_author(history: Sequence[Posted]) -> bool:
    """`history` has the newest first, here and below."""
    return bool(history) and history[0].marks.cause == "author"


def rivals(history: Sequence[Posted], policy: str) -> list[Posted]:
    """The last word of each other job that shares this status."""
    newest = {posted.marks.policy: posted for posted in reversed(history)}
    return [posted for other, posted in newest.items() if other not in ("", policy)]


def held_by_a_rival(history: Sequence[Posted], policy: str) -> GateStatus | None:
    """The status that stands in for this job's `success`, as another job has not passed."""
    statuses = {posted.status for posted in rivals(history, policy) if not posted.marks.held}
    worst_first: tuple[GateStatus, ...] = ("failure", "error", "pending")
    return next((status for status in worst_first if status in statuses), None)


def showed(history: Iterable[Posted], before: str, next_id: int = 0) -> bool:
    """Whether the gate had spoken when a person wrote, and had by then given out the ids below `next_id`."""
    return any(posted.created_at <= before and posted.marks.next_id >= next_id for posted in history)
