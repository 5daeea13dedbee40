"""A merge group passes, with no model call, while each of its pull requests passes on its own head."""

from collections.abc import Sequence
from dataclasses import replace

from bot.forge.model import MergeGroup
from bot.forge.protocol import Forge
from bot.gate import shared_head
from bot.gate.history import Marks, Posted, of_pull
from bot.i18n import Words
from bot.lifecycle.gate_status import with_its_number
from bot.lifecycle.statuses import Statuses
from bot.render.status import QUEUED, UNDEBATED

MAX_PASSES = 3


class MergeQueue:
    def __init__(self, forge: Forge, statuses: Statuses, say: Words, run_url: str) -> None:
        self._forge, self._statuses, self._say, self._run_url = forge, statuses, say, run_url

    def gate(self, group: MergeGroup) -> Posted:
        """Sets the status of a group that has just been formed."""
        return self._gate(group, _members(group, self._forge.merge_groups(group.base)))

    def follow(self, number: int, base: str) -> None:
        """Sets it again on each group that holds this pull request, whose own gate may have changed."""
        groups = self._forge.merge_groups(base)
        for group in groups:
            if number in (members := _members(group, groups)):
                self._gate(group, members)

    def _gate(self, group: MergeGroup, members: Sequence[int]) -> Posted:
        """Looks again after posting, as a pull request's own run may have spoken in between."""
        verdict = self._verdict(members)
        for _ in range(MAX_PASSES):
            self._statuses.post(group.sha, verdict, own=None)
            posted, verdict = verdict, self._verdict(members)
            if verdict.status == posted.status:
                break
        return verdict

    def _verdict(self, members: Sequence[int]) -> Posted:
        worst = shared_head.worst(map(self._own_gate, members))
        if worst.status == "success":
            return Posted("success", Marks(), words=self._say(QUEUED), url=self._run_url)
        return with_its_number(worst, self._say)

    def _own_gate(self, number: int) -> Posted:
        posted = of_pull(self._statuses.history(self._forge.pull(number).sha), number)
        last = posted[0] if posted else Posted("error", Marks(), words=self._say(UNDEBATED))
        return replace(last, marks=Marks(), pull=number)


def _members(group: MergeGroup, groups: Sequence[MergeGroup]) -> list[int]:
    """Lists the group's own pull request and those ahead of it, whose changes it holds too."""
    by_commit, members = {one.sha: one for one in groups}, [group.pull]
    while ahead := by_commit.pop(group.parent, None):
        group = ahead
        members.append(group.pull)
    return members
