"""Finds the decisions that a status vouches for and the comment has lost, and puts them back."""

from collections.abc import Callable

from bot.forge.protocol import Conversation
from bot.gate import receipts
from bot.gate.arrival import HeadUpdate
from bot.gate.decisions import is_recorded
from bot.gate.history import of_pull
from bot.gate.state import State
from bot.gate.waived_files import without_waived_files
from bot.lifecycle.statuses import Statuses

MAX_HEADS = 2  # a run that overwrites a decision has moved the head once at most


class LostDecisions:
    def __init__(
        self,
        statuses: Statuses,
        conversation: Conversation,
        number: int,
        read_head: Callable[[State], HeadUpdate | None],
    ) -> None:
        """`read_head` gives a state's head, if this run can read it."""
        self._statuses, self._conversation, self._number = statuses, conversation, number
        self._read_head = read_head
        self._heads: list[str] = []

    def replayed(self, state: State) -> State:
        if state.head and state.head not in self._heads:
            self._heads = [*self._heads, state.head][-MAX_HEADS:]
        seals = {
            posted.marks.seal
            for sha in self._heads
            for posted in of_pull(self._statuses.last_seen(sha), self._number)
            if posted.marks.seal and not is_recorded(state, posted.marks.command)
        }
        if not seals:
            return state
        replies = (*self._conversation.comments(), *self._conversation.comments(inline=True))
        found = filter(None, (receipts.receipt_in(reply.body, seals) for reply in replies))
        before = state
        for receipt in sorted(found, key=lambda one: one.decision.comment):
            state = receipts.replay(state, receipt)
        update = self._read_head(state) if state.waived_files != before.waived_files else None
        return without_waived_files(state, update.commit) if update else state
