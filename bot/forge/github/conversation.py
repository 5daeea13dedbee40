"""Our own comments, reviews and reactions on one pull request."""

import contextlib
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, takewhile
from typing import Any

from bot.forge.github.api import GitHubError, TransientError
from bot.forge.github.events import CommandEvent
from bot.forge.github.repository import PULLS, Repository

JOB_ACCOUNT = "github-actions[bot]"
_THREADS = """
query($owner: String!, $name: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $name) {
    pullRequest(number: $number) {
      reviewThreads(first: 100, after: $after) {
        pageInfo { hasNextPage endCursor }
        nodes { id isResolved comments(first: 1) { nodes { id } } }
      }
    }
  }
}"""
_RESOLVE = "mutation($id: ID!) { resolveReviewThread(input: {threadId: $id}) { thread { id } } }"


@dataclass(frozen=True)
class Comment:
    id: int
    node: str
    body: str
    url: str


@dataclass(frozen=True)
class Remark:
    """Anybody's comment."""

    author: str
    body: str
    is_ours: bool


class Conversation:
    def __init__(self, repository: Repository, number: int, scrub: Callable[[str], str]) -> None:
        self._repository, self._api, self._number, self.scrub = repository, repository.api, number, scrub
        self._issue = f"{repository.path}/issues/{number}"
        self._pull = f"{repository.path}/pulls/{number}"

    def comments(self, start: str) -> list[Comment]:
        """Ours that start so, the oldest first."""
        return self._ours(self._api.pages(f"{self._issue}/comments", PULLS), start)

    def comment(self, id_: int) -> Comment | None:
        found = self._api.find(f"{self._repository.path}/issues/comments/{id_}", PULLS)
        return _comment(found) if found else None

    def create(self, body: str) -> Comment:
        created = _comment(
            found := self._api.send("POST", f"{self._issue}/comments", PULLS, self._body(body))
        )
        self.__dict__["login"] = found["user"]["login"]  # nothing tells better who we are
        return created

    def edit(self, id_: int, body: str) -> Comment | None:
        """None when somebody deleted it."""
        try:
            return _comment(
                self._api.send(
                    "PATCH", f"{self._repository.path}/issues/comments/{id_}", PULLS, self._body(body)
                )
            )
        except GitHubError as error:
            if error.status == 404:
                return None
            raise

    def delete(self, id_: int) -> None:
        with contextlib.suppress(GitHubError):  # the next run tries again
            self._api.send("DELETE", f"{self._repository.path}/issues/comments/{id_}", PULLS)

    def react(self, event: CommandEvent, content: str) -> None:
        kind = "pulls" if event.inline else "issues"
        path = f"{self._repository.path}/{kind}/comments/{event.comment}/reactions"
        with contextlib.suppress(GitHubError):
            self._api.send("POST", path, PULLS, {"content": content})

    def reply(self, event: CommandEvent, body: str) -> None:
        """The markers that start the body must be particular to this reply."""
        start = "".join(takewhile(lambda line: line.startswith("<!--"), body.splitlines(keepends=True)))
        listed = self._beside(event)
        path = f"{listed}/{event.parent or event.comment}/replies" if event.inline else listed
        self._post_once(path, self._body(body), listed, start)

    def replies(self) -> list[Comment]:
        """The bot's replies to commands, in the conversation and under inline comments."""
        items = (self._api.pages(f"{listed}/comments", PULLS) for listed in (self._issue, self._pull))
        return self._ours(chain(*items), "<!-- multimind:reply ")

    def has_reply(self, event: CommandEvent, start: str) -> bool:
        return bool(self._ours(self._api.pages(self._beside(event), PULLS), start))

    def remarks_before(self, event: CommandEvent) -> list[Remark]:
        """In the event's thread if it is inline, and else in the conversation. The oldest first."""
        if event.inline and not event.parent:
            return []
        items = (item for item in self._api.pages(self._beside(event), PULLS) if item["user"])
        return [
            Remark(item["user"]["login"], item["body"] or "", self._is_us(item["user"]))
            for item in sorted(items, key=lambda item: item["id"])
            if item["id"] < event.comment
            and (not event.inline or event.parent in (item["id"], item.get("in_reply_to_id")))
        ]

    def inline_comments(self) -> list[Comment]:
        return self._ours(self._api.pages(f"{self._pull}/comments", PULLS), "<!-- multimind:")

    def review(self, commit: str, body: str, comments: Sequence[Mapping[str, object]]) -> int:
        """How many of the comments GitHub took.

        One refused position gets the whole review refused; then each comment goes out alone.
        """
        comments = [{**comment, **self._body(str(comment["body"]))} for comment in comments]
        review = {"commit_id": commit, "event": "COMMENT", **self._body(body)}
        path, start = f"{self._pull}/reviews", body.partition("\n")[0]
        try:
            self._post_once(path, review | {"comments": comments}, path, start)
        except GitHubError as error:
            if error.status != 422 or not comments:
                raise
            self._post_once(path, review, path, start)
            taken = 0
            for comment in comments:
                path, start = f"{self._pull}/comments", str(comment["body"]).partition("\n")[0]
                with contextlib.suppress(GitHubError):  # the review's text lists the point
                    self._post_once(path, {**comment, "commit_id": commit}, path, start)
                    taken += 1
            return taken
        return len(comments)

    def has_review(self, start: str) -> bool:
        return bool(self._ours(self._api.pages(f"{self._pull}/reviews", PULLS), start))

    def resolve(self, comments: Collection[Comment]) -> None:
        """Resolves the threads that these comments open."""
        nodes = {comment.node for comment in comments}
        owner, name = self._repository.name.split("/")
        after = None
        while nodes:
            data = self._api.graphql(
                _THREADS, PULLS, owner=owner, name=name, number=self._number, after=after
            )
            threads = data["repository"]["pullRequest"]["reviewThreads"]
            for thread in threads["nodes"]:
                if not thread["isResolved"] and any(
                    first["id"] in nodes for first in thread["comments"]["nodes"]
                ):
                    self._api.graphql(_RESOLVE, "contents: write", id=thread["id"])
            if not threads["pageInfo"]["hasNextPage"]:
                return
            after = threads["pageInfo"]["endCursor"]

    @cached_property
    def login(self) -> str:
        try:
            return str(self._api.graphql("query { viewer { login } }", PULLS)["viewer"]["login"])
        except TransientError:
            raise
        except GitHubError:
            return JOB_ACCOUNT

    def _beside(self, event: CommandEvent) -> str:
        return f"{self._pull if event.inline else self._issue}/comments"

    def _ours(self, items: Iterable[Any], start: str) -> list[Comment]:
        marked = (item for item in items if (item["body"] or "").startswith(start) and item["user"])
        return sorted((_comment(item) for item in marked if self._is_us(item["user"])), key=lambda c: c.id)

    def _is_us(self, user: Any) -> bool:
        # GraphQL may name a bot without its suffix.
        return bool(user["login"] == self.login or user["login"] == f"{self.login}[bot]")

    def _post_once(self, path: str, body: object, listed: str, start: str) -> None:
        self._api.once(
            lambda: self._api.send("POST", path, PULLS, body),
            lambda: self._ours(self._api.pages(listed, PULLS), start) or None,
        )

    def _body(self, body: str) -> dict[str, str]:
        return {"body": self.scrub(body)}


def _comment(item: Any) -> Comment:
    return Comment(item["id"], item.get("node_id", ""), item["body"] or "", item["html_url"])
