"""Finds the decisions that a status vouches for and the comment has lost, and puts them back."""

from collections.abc import Callable

from bot.forge.github.conversation import Conversation
from bot.forge.github.statuses import Statuses
from bot.gate import receipts
from bot.gate.commit import Commit
from bot.gate.decisions import is_recorded
from bot.gate.history import of_pull
from bot.gate.state import State
from bot.gate.waived_files import without_waived_files

MAX_HEADS = 2  # a run that overwrites a decision has moved the head once at most


class LostDecisions:
    def __init__(
        self,
        statuses: Statuses,
        conversation: Conversation,
        number: int,
        commit: Callable[[State], Commit | None],
    ) -> None:
        """`commit` gives a state's head, if this run can read it."""
        self._statuses, self._conversation, self._number = statuses, conversation, number
        self._commit = commit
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
        replies = self._conversation.replies() if seals else []
        found = filter(None, (receipts.receipt_in(reply.body, seals) for reply in replies))
        before = state
        for receipt in sorted(found, key=lambda one: one.decision.comment):
            state = receipts.replay(state, receipt)
        commit = self._commit(state) if state.waived_files != before.waived_files else None
        return without_waived_files(state, commit) if commit else state
