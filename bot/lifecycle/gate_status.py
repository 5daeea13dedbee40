"""Posts a job's status. A pass never hides another job's verdict, nor that of another open pull request."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.forge.errors import ForgeError
from bot.forge.protocol import Forge
from bot.gate import history, shared_head
from bot.gate.history import Marks, Origin, Posted
from bot.gate.state import State
from bot.gate.verdict import GateStatus
from bot.i18n import Words
from bot.lifecycle.statuses import Statuses
from bot.render.status import DEBATING, MAX_DESCRIPTION, SECOND_JOB, fitted

MAX_PASSES = 3


class StatusWriter:
    def __init__(
        self, forge: Forge, statuses: Statuses, number: int, origin: Origin, run_url: str, say: Words
    ) -> None:
        self._forge, self._statuses, self._number = forge, statuses, number
        self._origin, self._run_url, self._say = origin, run_url, say
        self.key = secrets.token_hex(12)  # for a comment that this run creates: see `vouching.py`
        self._tried: dict[str, Posted] = {}
        self._posted: dict[str, Posted] = {}
        self._shown: dict[str, GateStatus] = {}

    def post(
        self,
        sha: str,
        status: GateStatus,
        words: str,
        state: State | None = None,
        url: str = "",
        receipt: tuple[int, str] | None = None,
    ) -> bool:
        """Posts the pull request's verdict, and returns False if this run has just said the same.

        Without `url`, the status links to the run. `receipt` is the command that this run has carried out,
        and the seal of its reply.
        """
        marks = Marks.of(state or State(), self._origin)
        marks = replace(marks, command=receipt[0], seal=receipt[1]) if receipt else marks
        last = self._posted.get(sha)
        if (
            last
            and (last.status, last.words, last.url) == (status, words, url)
            and marks.seal in ("", last.marks.seal)
        ):
            return False
        # A report commit starts no run, so what others say of it is on the commit below.
        below = [state.authors_head] if state and sha in state.report_commits else []
        earlier = self._history(sha, below) if status == "success" else []
        if history.has_a_second_job(history.of_pull(earlier, self._number), self._origin):
            self.post_second_job(sha, url)
            return False
        self.send(sha, Posted(status, marks, self._number, words=words, url=url), earlier, below)
        return True

    def post_second_job(self, sha: str, url: str = "") -> None:
        marks = Marks(self._origin.mark, cause="second")
        self.send(sha, Posted("error", marks, self._number, words=self._say(SECOND_JOB), url=url))

    def send(self, sha: str, own: Posted, earlier: Sequence[Posted] = (), below: Sequence[str] = ()) -> None:
        """Posts this pull request's verdict as it is. `earlier` is what is known of the commit's statuses."""
        self._tried[sha] = own
        if not own.url:
            own = replace(own, marks=replace(own.marks, key=history.hash_of(self.key)))
        linked = replace(own, url=own.url or self._run_url)
        shown = self._worst(sha, [linked, *earlier])
        self._statuses.post(sha, shown or linked, own=linked)
        self._posted[sha], self._shown[sha] = own, (shown or own).status
        self.show_the_worst(sha, below)

    def show_the_worst(self, sha: str, below: Sequence[str] = ()) -> None:
        """Has the commit show the worst verdict of its open pull requests, whatever was posted meanwhile."""
        for _ in range(MAX_PASSES):
            posted = self._history(sha, below)
            shown = self._worst(sha, posted)
            if shown is None or posted[0].shown == (shown.status, shown.words):
                return
            self._statuses.post(sha, shown, own=None)
            self._shown[sha] = shown.status

    def announce_comment(self, sha: str, state: State) -> None:
        """Sees that the commit's newest status holds the hash of `key`. The comment matters more."""
        if sha in self._posted and not self._posted[sha].url:
            return
        tried = self._tried.get(sha)
        if tried is None or tried.status == "success":
            marks = Marks.of(state, self._origin)
            tried = Posted("pending", marks, pull=self._number, words=self._say(DEBATING))
        with suppress(ForgeError):
            self.send(sha, replace(tried, url=""))

    def link_to_comment(self, sha: str, url: str) -> None:
        """Repeats this run's status with a link to the comment that it has just created."""
        with suppress(ForgeError):
            self.send(sha, replace(self._tried[sha], url=url))

    def last(self, sha: str) -> GateStatus | None:
        """Returns what this run has left on that commit."""
        return self._shown.get(sha)

    def _history(self, sha: str, below: Sequence[str]) -> list[Posted]:
        return [one for commit in (sha, *below) for one in self._statuses.history(commit)]

    def _worst(self, sha: str, posted: Sequence[Posted]) -> Posted | None:
        """Finds what the commit should show. Returns None where only one pull request has a say, or none."""
        verdicts = shared_head.latest_by_pull(posted)
        if len(verdicts) < 2 and not any(one.stands_in for one in posted[:1]):
            return None
        pulls = self._forge.each(self._forge.pull, list(verdicts))
        at_this_head = [verdicts[pull.number] for pull in pulls if pull.open and pull.sha == sha]
        if not at_this_head:
            return None
        worst = shared_head.worst(at_this_head)
        return with_its_number(worst, self._say) if len(at_this_head) > 1 else worst


def with_its_number(verdict: Posted, say: Words) -> Posted:
    """Has the verdict's words name its pull request."""
    name = say("In #{n}: ", n=verdict.pull)
    return replace(verdict, words=name + fitted(verdict.words, MAX_DESCRIPTION - len(name)))
