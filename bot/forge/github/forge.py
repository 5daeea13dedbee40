"""GitHub behind the `Forge` protocol."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from bot.forge.github import commits, statuses
from bot.forge.github.api import Api, GitHubError, Item, T
from bot.forge.github.code import read_commit, read_pull
from bot.forge.github.conversation import GitHubConversation
from bot.forge.github.issues import closed_issues
from bot.forge.github.repository import Repository
from bot.forge.model import CheckRun, Pull
from bot.forge.reading import PullCode
from bot.gate.history import Posted
from bot.record.subject import Passage, Tree

_STATUSES = "statuses: write"


class GitHubForge(Repository):
    def __init__(self, api: Api, name: str, scrub: Callable[[str], str] = str) -> None:
        """`scrub` takes the keys out of a comment."""
        super().__init__(api, name)
        self._scrub = scrub

    def conversation(self, number: int) -> GitHubConversation:
        return GitHubConversation(self, number, self._scrub)

    def closed_issues(self, pull: Pull) -> list[Passage]:
        return closed_issues(self, pull)

    def tree(self, commit: str) -> Tree:
        return read_commit(self, commit)

    def code(self, pull: Pull, base_tip: str, deadline_minutes: float) -> PullCode:
        return read_pull(self, pull, base_tip, deadline_minutes)

    def commit(self, branch: str, tip: str | None, files: Mapping[str, str], message: str) -> str | None:
        return commits.commit(self, branch, tip, files, message)

    def statuses(self, sha: str) -> list[Posted]:
        try:
            return list(
                map(statuses.parsed, self.api.pages(f"{self.path}/commits/{sha}/statuses", _STATUSES))
            )
        except GitHubError as error:
            if error.status not in (404, 422):
                raise
            return []

    def post_status(self, sha: str, context: str, shown: Posted, own: Posted | None) -> None:
        self.api.send("POST", f"{self.path}/statuses/{sha}", _STATUSES, statuses.fields(context, shown, own))

    def check_runs(self, sha: str) -> list[CheckRun]:
        return [
            CheckRun(
                run["name"], (run["app"] or {}).get("slug") == "github-actions", run["details_url"] or ""
            )
            for run in self.api.pages(f"{self.path}/commits/{sha}/check-runs", "checks: read", "check_runs")
        ]

    def each(self, read: Callable[[Item], T], items: Sequence[Item]) -> Iterator[T]:
        return self.api.each(read, items)

    def retrying(self, action: Callable[[], T]) -> T:
        return self.api.retrying(action)

    def pause(self, seconds: float) -> None:
        self.api.sleep(seconds)

    def hurry(self) -> None:
        self.api.hurry()
