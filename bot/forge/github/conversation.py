"""The comments, reviews and reactions of one pull request on GitHub."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import Any

from bot.forge.command_text import MARKER
from bot.forge.errors import ForgeError, TransientError
from bot.forge.github.api import GitHubError
from bot.forge.github.repository import PULLS, Repository
from bot.forge.model import CommandEvent, Comment, LineComment, Reaction

JOB_ACCOUNT = "github-actions[bot]"
REACTIONS: dict[Reaction, str] = {"seen": "eyes", "done": "+1", "refused": "confused"}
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


class GitHubConversation:
    def __init__(self, repository: Repository, number: int, scrub: Callable[[str], str]) -> None:
        self._repository, self._api, self._number, self._scrub = repository, repository.api, number, scrub
        self._issue = f"{repository.path}/issues/{number}"
        self._pull = f"{repository.path}/pulls/{number}"
        self._login = ""

    def comments(self, *, inline: bool = False) -> list[Comment]:
        return self._list(f"{self._pull if inline else self._issue}/comments")

    def comment(self, id_: int) -> Comment | None:
        found = self._api.find(f"{self._repository.path}/issues/comments/{id_}", PULLS)
        return self._parsed(found) if found else None

    def create(self, body: str) -> Comment:
        created = self._api.request("POST", f"{self._issue}/comments", PULLS, self._body(body))
        self._login = created["user"]["login"]  # nothing tells better who we are
        return self._parsed(created)

    def edit(self, id_: int, body: str) -> Comment | None:
        path = f"{self._repository.path}/issues/comments/{id_}"
        try:
            return self._parsed(self._api.request("PATCH", path, PULLS, self._body(body)))
        except GitHubError as error:
            if error.status == 404:
                return None
            raise

    def delete(self, id_: int) -> None:
        self._api.send("DELETE", f"{self._repository.path}/issues/comments/{id_}", PULLS)

    def react(self, event: CommandEvent, reaction: Reaction) -> None:
        path = f"{self._repository.path}/{'pulls' if event.inline else 'issues'}/comments/{event.comment}"
        self._api.send("POST", f"{path}/reactions", PULLS, {"content": REACTIONS[reaction]})

    def reply(self, event: CommandEvent, body: str) -> None:
        listed = f"{self._pull if event.inline else self._issue}/comments"
        path = f"{listed}/{event.parent or event.comment}/replies" if event.inline else listed
        self._post_once(path, self._body(body), listed)

    def reviews(self) -> list[Comment]:
        return self._list(f"{self._pull}/reviews")

    def review(self, commit: str, body: str, comments: Sequence[LineComment]) -> int:
        """Posts a review. If GitHub refuses it for one bad position, each comment goes out alone."""
        placed = [position_of(comment) | self._body(comment.body) for comment in comments]
        path, review = f"{self._pull}/reviews", {"commit_id": commit, "event": "COMMENT", **self._body(body)}
        try:
            self._post_once(path, review | {"comments": placed}, path)
        except GitHubError as error:
            if error.status != 422 or not comments:
                raise
        else:
            return len(comments)
        self._post_once(path, review, path)
        taken, path = 0, f"{self._pull}/comments"
        for comment in placed:
            with suppress(ForgeError):  # the review's text lists the point
                self._post_once(path, comment | {"commit_id": commit}, path)
                taken += 1
        return taken

    def resolve(self, comments: Collection[int]) -> None:
        listed = self._api.pages(f"{self._pull}/comments", PULLS)
        nodes, after = {one["node_id"] for one in listed if one["id"] in comments}, None
        owner, name = self._repository.name.split("/")
        while nodes:
            data = self._graphql(_THREADS, PULLS, owner=owner, name=name, number=self._number, after=after)
            threads = data["repository"]["pullRequest"]["reviewThreads"]
            for thread in threads["nodes"]:
                if not thread["isResolved"] and any(
                    one["id"] in nodes for one in thread["comments"]["nodes"]
                ):
                    self._graphql(_RESOLVE, "contents: write", id=thread["id"])
            if not threads["pageInfo"]["hasNextPage"]:
                return
            after = threads["pageInfo"]["endCursor"]

    def _list(self, path: str) -> list[Comment]:
        items = (item for item in self._api.pages(path, PULLS) if item["user"])
        return sorted(map(self._parsed, items), key=lambda comment: comment.id)

    def _parsed(self, item: Any) -> Comment:
        author, body = (item["user"] or {}).get("login", ""), item["body"] or ""
        # GraphQL may name a bot without its suffix.
        is_ours = body.startswith(MARKER) and author in (self._own_login(), f"{self._own_login()}[bot]")
        return Comment(item["id"], author, body, item["html_url"], is_ours, item.get("in_reply_to_id"))

    def _own_login(self) -> str:
        if not self._login:
            try:
                self._login = self._graphql("query { viewer { login } }", PULLS)["viewer"]["login"]
            except TransientError:
                raise
            except ForgeError:
                self._login = JOB_ACCOUNT
        return self._login

    def _post_once(self, path: str, fields: dict[str, Any], listed: str) -> None:
        """Posts a comment or a review. After a doubtful try, it is sought by the markers that start it."""
        lines = fields["body"].splitlines(keepends=True)
        markers = "".join(takewhile(lambda line: line.startswith("<!--"), lines))
        self._api.once(
            lambda: self._api.request("POST", path, PULLS, fields),
            lambda: any(one.is_ours and one.body.startswith(markers) for one in self._list(listed)) or None,
        )

    def _graphql(self, query: str, need: str, **variables: object) -> Any:
        return self._api.retrying(lambda: self._api.graphql(query, need, **variables))

    def _body(self, body: str) -> dict[str, Any]:
        return {"body": self._scrub(body)}


def position_of(comment: LineComment) -> dict[str, Any]:
    side = "LEFT" if comment.removed else "RIGHT"
    start = {"start_line": comment.first, "start_side": side} if comment.last > comment.first else {}
    return {"path": comment.path, "line": comment.last, "side": side, **start}
