"""Reads a commit's earlier statuses, which outlive a deleted comment and exist where none was written.

Every `history` here has the newest status first.
"""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from bot.gate.state import State
from bot.gate.verdict import GateStatus


class Origin(NamedTuple):
    """Says where a run comes from, so that a second job of the same name can be told from the first."""

    trigger: str  # what started it
    step: str  # its place in the workflows
    run: str
    policy: str = ""  # see `Scope`

    @property
    def mark(self) -> str:
        return ".".join(hash_of(part)[:6] for part in self)


@dataclass(frozen=True)
class Marks:
    """The facts that a status carries for later runs, beside its words for people."""

    origin: str = ""  # see `Origin`
    next_id: int = 1
    # `lost`: the record was lost. `author`: a skip rule matched the author. `fork`: a fork's pass was taken
    # back. `second`: two jobs have this status.
    cause: str = ""
    undebated: bool = False  # it waits for a first debate, and holds up no other pull request of this commit
    key: str = ""  # the hash of the key in a comment that the run may be about to create
    command: int = 0  # the comment whose decision the run has recorded
    seal: str = ""  # and the hash of the receipt in its reply

    @classmethod
    def of(cls, state: State, origin: Origin) -> "Marks":
        cause = "lost" if state.wait == "lost" else "author" if "authors" in state.skipped_by else ""
        return cls(origin.mark, state.next_id, cause, undebated=state.wait == "draft" and not state.debates)


@dataclass(frozen=True)
class Posted:
    """One pull request's verdict on a commit, as a status records it."""

    status: GateStatus
    marks: Marks
    pull: int | None = None  # None where the status does not tell, and 0 where it only repeats another
    comment: int | None = None  # that it links to; None when the run had none
    words: str = ""
    url: str = ""
    context: str = ""
    created_at: str = ""
    shown: tuple[GateStatus, str] | None = None  # the status and the words that people saw

    @property
    def stands_in(self) -> bool:
        """Tells whether the status showed something else than one pull request's own verdict."""
        return self.pull == 0 or self.shown not in (None, (self.status, self.words))


def hash_of(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:24]


def of_pull(history: Iterable[Posted], number: int) -> list[Posted]:
    """Leaves out the statuses of other pull requests that hold the same commit."""
    return [posted for posted in history if posted.pull in (None, number)]


def shows_a_blocker(history: Iterable[Posted]) -> bool:
    return any(posted.status == "failure" or posted.marks.cause == "lost" for posted in history)


def began_without_a_comment(history: Iterable[Posted]) -> bool:
    """Tells whether a run found no comment here, and so has searched all earlier commits for blockers."""
    return any(
        posted.status != "error" and posted.comment is None and posted.marks.cause != "fork"
        for posted in history
    )


def awaits_comment(history: Sequence[Posted], key: str) -> bool:
    """Tells whether a run announced a comment with that key, and no status has linked to a comment since."""
    since_the_last_link = takewhile(lambda posted: posted.comment is None, history)
    return any(posted.marks.key == hash_of(key) for posted in since_the_last_link)


def skipped_for_its_author(history: Sequence[Posted]) -> bool:
    return bool(history) and history[0].marks.cause == "author"


def has_a_second_job(history: Iterable[Posted], origin: Origin) -> bool:
    """Tells whether one event has started two jobs that set this status.

    They are two steps, or one step of a matrix. A step that comes back with other inputs is the same job.
    """
    trigger, step, run, policy = origin.mark.split(".")

    def is_another(other: Sequence[str]) -> bool:
        if len(other) != len(origin) or other[0] != trigger:
            return False
        return other[1] != step or (other[2] == run and other[3] != policy)

    return any(one.marks.cause == "second" or is_another(one.marks.origin.split(".")) for one in history)


def was_shown(history: Iterable[Posted], before: str, next_id: int = 0) -> bool:
    """Tells whether the gate had a status when a person wrote, and had given out the ids below `next_id`."""
    return any(posted.created_at <= before and posted.marks.next_id >= next_id for posted in history)
