"""Reads and writes the one comment, which stores the state. Only `StateComment.update` changes it."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property

from bot.forge.errors import ForgeError
from bot.forge.model import Comment
from bot.forge.protocol import Conversation, Forge
from bot.gate import receipts
from bot.gate.codec import Codec
from bot.gate.fit import fit
from bot.gate.state import State
from bot.gate.verdict import judge
from bot.lifecycle.gate_status import StatusWriter
from bot.lifecycle.lost_decisions import LostDecisions
from bot.lifecycle.statuses import Statuses
from bot.lifecycle.vouching import vouched_for
from bot.render.comment import comment
from bot.render.status import description
from bot.render.view import View

MAX_BODY = 60_000
MAX_STATE = 30_000
MAX_PASSES = 5
Transition = Callable[[State], State]


class StateComment:
    def __init__(
        self,
        forge: Forge,
        conversation: Conversation,
        codec: Codec,
        statuses: Statuses,
        status: StatusWriter,
        lost: LostDecisions,
        head: str,
        view: Callable[[State], View],
    ) -> None:
        self._forge, self._conversation, self._codec = forge, conversation, codec
        self._statuses, self._status, self._lost, self._head = statuses, status, lost, head
        self._settings, self._view = view(State()).settings, view
        self._comment: Comment | None = None
        self._vouched_at = ""
        self._created: Comment | None = None  # by this run
        self._twins: list[Comment] = []  # any other that bears our marker
        self._last: State | None = None  # stands in when the comment is missing or damaged
        self._unsure = True  # whether the comments must be listed again
        self.shown: State | None = None  # what the gate was last posted for

    @cached_property
    def found(self) -> State | None:
        """Reads the state at the start of this run. Returns None when it is missing or damaged."""
        self._fetch()
        state = self._parsed()
        return state and self._lost.replayed(state)

    @property
    def latest(self) -> State | None:
        """Returns the last state that this run has read or written, with no request."""
        return self._last

    @property
    def is_damaged(self) -> bool:
        return any(not self._codec.parse(one.body) for one in (self._comment, *self._twins) if one)

    @property
    def url(self) -> str:
        return self._comment.url if self._comment else ""

    @property
    def has_a_start(self) -> bool:
        """Tells whether the state to go on from is known. Until then a write could hide a lost record."""
        return self.found is not None or self._last is not None

    def start_from(self, state: State) -> None:
        """Sets what `current` and `update` start from for as long as no state is stored."""
        self._last = state

    def current(self) -> State:
        self._fetch()
        return self._stored()

    def update(
        self, change: Transition, *, create: bool = True, gate: bool = True, command: int = 0
    ) -> State:
        """Reads, changes and writes the comment, posts the gate, and then reads again until both stand.

        A comment has no compare-and-swap. So `change` must do nothing to a state that already has it,
        and a change that another run overwrote is made again. The status vouches for the receipt of the
        decision in the comment `command`.
        """
        passed = judge(self._last or State(), self._settings).status == "success"
        created = self._created
        for _ in range(MAX_PASSES):
            state, written = self._forge.retrying(lambda: self._write(change, create))
            if self._unsure:  # a new comment may have a twin, and the older one counts
                continue
            posted = gate and self.post_gate(state.head, state, command)
            if gate:
                self.shown = state
            if not (written or posted) or self._comment is None:
                break
        if not gate and self._created != created:
            self._status.link_to_comment(self._vouched_at, self.url)
        if gate and passed and judge(state, self._settings).status == "failure":
            # A force-push could return to an earlier commit with this same diff, and to its success.
            for sha in state.heads:
                self.post_gate(sha, state)
        while self._twins:
            with suppress(ForgeError):  # the next run tries again
                self._conversation.delete(self._twins.pop().id)
        return state

    def receipt(self, state: State, command: int) -> str:
        return receipts.receipt_line(state, command, self._codec.scrub)

    def post_gate(self, sha: str, state: State, command: int = 0) -> bool:
        status = judge(state, self._settings).status
        words, line = description(self._view(state)), self.receipt(state, command)
        receipt = (command, receipts.seal(line)) if line else None
        return self._status.post(sha, status, words, state, self.url, receipt)

    def _write(self, change: Transition, create: bool) -> tuple[State, bool]:
        """Makes one pass. Returns the state as it is stored, and whether the comment was written."""
        self._fetch()
        state = self._lost.replayed(change(self._stored()))
        if self._comment is None and not create:
            return state, False
        if self._comment is None:
            self._vouched_at = state.head or self._head
            self._status.announce_comment(self._vouched_at, state)
        if self._parsed() is None:
            state = state.but(key=self._status.key, vouched_at="")
        state, words, body = self._composed(state.but(vouched_at=state.vouched_at or self._vouched_at))
        if self._comment and self._parsed() == state and self._comment.body.endswith(words):
            return state, False
        self._statuses.expire()  # this write may overwrite a decision, which only a status would then show
        if self._comment:
            self._comment = self._conversation.edit(self._comment.id, body)
            self._unsure = self._comment is None
        else:
            self._unsure = True  # also if the request times out: it may have taken effect
            self._comment = self._created = self._conversation.create(body)
        self._last = state
        return state, True

    def _composed(self, state: State) -> tuple[State, str, str]:
        """Returns the state that fits, the words for people, and the whole body."""
        header, state = self._codec.header, self._codec.scrubbed(state)
        fitted = fit(state, self._settings, lambda smaller: len(header(smaller)) <= MAX_STATE)
        hidden = header(fitted)
        words = self._codec.scrub(comment(self._view(fitted), MAX_BODY - len(hidden) - 1))
        if state.delivery.debates or state.delivery.hearings:
            # The rounds wait here for the report if there is room, so that a run that dies loses nothing.
            owed = fitted.delivery.but(debates=state.delivery.debates, hearings=state.delivery.hearings)
            fuller = header(fitted.but(delivery=owed))
            hidden = fuller if len(fuller) + len(words) < MAX_BODY else hidden
        body = f"{hidden}\n{words}"
        return self._codec.parse(body) or fitted, words, body

    def _fetch(self) -> None:
        if self._comment and not self._unsure and (fresh := self._conversation.comment(self._comment.id)):
            self._comment = fresh
            return
        listed = self._conversation.comments()
        marked = [one for one in listed if one.is_ours and one.body.startswith(self._codec.marker)]
        self._statuses.expire()
        others = [(one, self._codec.parse(one.body)) for one in marked if one != self._created]
        found = vouched_for(self._statuses, self._codec.number, self._head, others)
        created = self._created if self._created in marked else None
        if found and (created is None or (found.state and found.comment.id < created.id)):
            self._comment, self._vouched_at = found.comment, found.commit
        else:
            self._comment = created
        self._twins = [one for one in marked if one != self._comment]
        self._unsure = False

    def _stored(self) -> State:
        return self._lost.replayed(self._parsed() or self._last or State())

    def _parsed(self) -> State | None:
        state = self._codec.parse(self._comment.body) if self._comment else None
        self._last = state or self._last
        return state
