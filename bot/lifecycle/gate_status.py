"""Posts a job's status. A pass never hides another job's verdict, nor that of another open pull request."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.forge.github.api import GitHubError
from bot.forge.github.repository import Repository
from bot.forge.github.runner import Runner
from bot.forge.github.statuses import MAX_DESCRIPTION, Statuses, fitted
from bot.gate import history, shared_head
from bot.gate.history import Marks, Posted
from bot.gate.scope import Scope
from bot.gate.state import State
from bot.gate.verdict import GateStatus
from bot.i18n import Words
from bot.render.status import DEBATING, HELD

MAX_PASSES = 3


class StatusWriter:
    def __init__(
        self,
        repository: Repository,
        statuses: Statuses,
        scope: Scope,
        number: int,
        runner: Runner,
        say: Words,
    ) -> None:
        self._repository, self._statuses, self._scope, self._number = repository, statuses, scope, number
        self._runner, self._say = runner, say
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
        *,
        for_another: bool = False,
        receipt: tuple[int, str] | None = None,
    ) -> bool:
        """False when this run has just said the same. Without `url`, the status links to the run.

        `for_another` says that only another job's blockers keep this one from passing. `receipt` is the
        command that this run has carried out, and the seal of its reply.
        """
        marks = replace(Marks.of(state or State(), self._scope.policy), held=for_another)
        marks = replace(marks, command=receipt[0], seal=receipt[1]) if receipt else marks
        # A report commit starts no run, so what others say of it is on the commit below.
        below = [state.authors_head] if state and sha in state.own else []
        earlier = self._history(sha, below) if status == "success" else []
        if held := history.held_by_a_rival(history.of_pull(earlier, self._number), self._scope.policy):
            status, words, marks = held, self._say(HELD), replace(marks, held=True)
        last = self._posted.get(sha)
        is_the_same = last and (last.status, last.words, last.url) == (status, words, url)
        if last and is_the_same and marks.seal in ("", last.marks.seal):
            return False
        self.send(sha, Posted(status, marks, pull=self._number, words=words, url=url), earlier, below)
        if marks.held and not for_another:
            self._runner.annotate("warning", words)
        return True

    def send(self, sha: str, own: Posted, earlier: Sequence[Posted] = (), below: Sequence[str] = ()) -> None:
        """Posts this pull request's verdict as it is. `earlier` is what is known of the commit's statuses."""
        self._tried[sha] = own
        if not own.url:
            own = replace(own, marks=replace(own.marks, key=history.hash_of(self.key)))
        linked = replace(own, url=own.url or self._runner.run_url)
        shown = self._worst(sha, [linked, *earlier])
        self._statuses.post(sha, shown or linked, own=linked)
        self._posted[sha], self._shown[sha] = own, (shown or own).status
        self.settle(sha, below)

    def settle(self, sha: str, below: Sequence[str] = ()) -> None:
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
            marks = Marks.of(state, self._scope.policy)
            tried = Posted("pending", marks, pull=self._number, words=self._say(DEBATING))
        with suppress(GitHubError):
            self.send(sha, replace(tried, url=""))

    def link_to_comment(self, sha: str, url: str) -> None:
        """Repeats this run's status with a link to the comment that it has just created."""
        with suppress(GitHubError):
            self.send(sha, replace(self._tried[sha], url=url))

    def last(self, sha: str) -> GateStatus | None:
        """What this run has left on that commit."""
        return self._shown.get(sha)

    def _history(self, sha: str, below: Sequence[str]) -> list[Posted]:
        return [one for commit in (sha, *below) for one in self._statuses.history(commit)]

    def _worst(self, sha: str, posted: Sequence[Posted]) -> Posted | None:
        """What the commit should show. None where only one pull request has a say, or none is open."""
        verdicts = shared_head.latest_by_pull(posted)
        if len(verdicts) < 2 and not any(one.stands_in for one in posted[:1]):
            return None
        pulls = self._repository.api.each(self._repository.pull, list(verdicts))
        at_this_head = [verdicts[pull.number] for pull in pulls if pull.open and pull.sha == sha]
        if not at_this_head:
            return None
        worst = shared_head.worst(at_this_head)
        return with_its_number(worst, self._say) if len(at_this_head) > 1 else worst


def with_its_number(verdict: Posted, say: Words) -> Posted:
    """The verdict in words that name its pull request."""
    name = say("In #{n}: ", n=verdict.pull)
    return replace(verdict, words=name + fitted(verdict.words, MAX_DESCRIPTION - len(name)))
