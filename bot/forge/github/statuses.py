"""A job's commit status. Facts for later runs travel in the query of its link, never in its words."""

import re
from dataclasses import asdict
from typing import Any, get_args
from urllib.parse import parse_qsl, urlencode, urlsplit

from bot.forge.github.api import GitHubError
from bot.forge.github.repository import Repository
from bot.gate.history import Marks, Posted
from bot.gate.scope import Scope, name_in
from bot.gate.verdict import GateStatus
from bot.text import clip

MAX_DESCRIPTION = 140
_NEED = "statuses: write"
# Each mark's name in the link, and its field.
_MARKS = {"job": "policy", "next": "next_id"} | {
    name: name for name in ("cause", "held", "undebated", "key", "command", "seal")
}
# The first release set no marks, and these words of its own stand in for them. They never change.
_LOST_IN_FIRST_RELEASE = (
    "The record of earlier blockers is lost.",
    "Le registre des points bloquants est perdu.",
)
_AUTHOR_IN_FIRST_RELEASE = "(authors"


class Statuses:
    def __init__(self, repository: Repository, scope: Scope) -> None:
        self._repository, self._name, self._context = repository, scope.name, scope.context
        self._seen: dict[str, list[Posted]] = {}

    def post(self, sha: str, shown: Posted, own: Posted | None) -> None:
        """`own` is the verdict of the pull request that posts. The link keeps it if another is `shown`."""
        body = {"state": shown.status, "context": self._context, "description": fitted(shown.words)}
        if shown.url:
            body["target_url"] = _link(shown, own)
        self._seen.pop(sha, None)
        self._repository.api.send("POST", f"{self._repository.path}/statuses/{sha}", _NEED, body)

    def history(self, sha: str) -> list[Posted]:
        """This job's, the newest first."""
        self._seen[sha] = self.by_job(sha).get(self._name, [])
        return self._seen[sha]

    def last_seen(self, sha: str) -> list[Posted]:
        """The same, with no request if it was read since the last `expire`. A lost commit has none."""
        try:
            return self._seen[sha] if sha in self._seen else self.history(sha)
        except GitHubError as error:
            if error.status not in (404, 422):
                raise
            return []

    def expire(self) -> None:
        self._seen.clear()

    def by_job(self, sha: str) -> dict[str, list[Posted]]:
        """By the job's name, which is empty for one that has none."""
        found: dict[str, list[Posted]] = {}
        for one in self._repository.api.pages(f"{self._repository.path}/commits/{sha}/statuses", _NEED):
            if (name := name_in(one["context"])) is not None:
                found.setdefault(name, []).append(_posted(one))
        return found


def fitted(description: str, room: int = MAX_DESCRIPTION) -> str:
    """What GitHub accepts. The way out stands at the end, so an opening sentence goes before it does."""
    words = "".join(character for character in description if character <= "\uffff")
    while len(words) > room and ". " in words:
        words = words.partition(". ")[2]
    return clip(words, room)


def _link(shown: Posted, own: Posted | None) -> str:
    values: dict[str, object] = {"copy": 1}
    if own and (own.status, fitted(own.words)) != (shown.status, fitted(shown.words)):
        values = {"own": _link(own, own), "state": own.status, "words": fitted(own.words)}
    elif own:
        marks = asdict(own.marks)
        values = {name: marks[field] for name, field in _MARKS.items()} | {"pr": own.pull}
    query = urlencode({name: 1 if value is True else value for name, value in values.items() if value})
    return urlsplit(shown.url)._replace(query=query).geturl()


def _posted(status: Any) -> Posted:
    link, state, words = status["target_url"] or "", status["state"], status["description"] or ""
    shown, values = (state, words), dict(parse_qsl(urlsplit(link).query))
    if "copy" in values:
        return Posted(state, Marks(), status["created_at"], pull=0, words=words, shown=shown)
    if "own" in values and values.get("state") in get_args(GateStatus):
        link, state, words = values["own"], values["state"], values.get("words", "")
    url = urlsplit(link)
    values = dict(parse_qsl(url.query))
    if "next" not in values and words.startswith(_LOST_IN_FIRST_RELEASE):
        values["cause"] = "lost"
    elif "next" not in values and state == "success" and _AUTHOR_IN_FIRST_RELEASE in words:
        values["cause"] = "author"
    marks = Marks(
        policy=values.get("job", ""),
        next_id=_number("", values.get("next", "")) or 1,
        cause=values.get("cause", ""),
        held="held" in values,
        undebated="undebated" in values,
        key=values.get("key", ""),
        command=_number("", values.get("command", "")) or 0,
        seal=values.get("seal", ""),
    )
    pull = _number("", values.get("pr", "")) or _number(".*/pull/", url.path)
    return Posted(
        state, marks, status["created_at"], pull, _number("issuecomment-", url.fragment), words, link, shown
    )


def _number(before: str, text: str) -> int | None:
    found = re.fullmatch(f"{before}([0-9]{{1,18}})", text)
    return int(found[1]) if found else None
