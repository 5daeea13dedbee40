"""Tells our comment from one that another workflow posted under the same account, with somebody's text.

A status that links to a comment vouches for it. A new comment has no such link yet, so its state holds a key
whose hash went into a status just before.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.forge.model import Comment
from bot.gate import history
from bot.gate.state import State
from bot.lifecycle.statuses import Statuses


class Vouched(NamedTuple):
    comment: Comment
    state: State | None  # None when it is damaged
    commit: str  # whose status vouches for it
    is_linked: bool


def vouched_for(
    statuses: Statuses, number: int, head: str, candidates: Sequence[tuple[Comment, State | None]]
) -> Vouched | None:
    """Picks the comment that counts: a readable one first, then a linked one, then the oldest."""
    found = (_vouched(statuses, number, head, comment, state) for comment, state in candidates)
    return min(
        filter(None, found), key=lambda one: (not one.state, not one.is_linked, one.comment.id), default=None
    )


def _vouched(
    statuses: Statuses, number: int, head: str, comment: Comment, state: State | None
) -> Vouched | None:
    named = (state.head, state.vouched_at, state.authors_head) if state else ()
    by_its_key = None
    for sha in (one for one in dict.fromkeys((*named, head)) if re.fullmatch("[0-9a-f]{40,64}", one)):
        posted = history.of_pull(statuses.last_seen(sha), number)
        if any(one.comment == comment.id for one in posted):
            return Vouched(comment, state, sha, is_linked=True)
        if state and history.awaits_comment(posted, state.key):
            by_its_key = Vouched(comment, state, sha, is_linked=False)
    return by_its_key
