"""The commit status `multimind/gate`."""

from dataclasses import dataclass

from bot.gate.verdict import Status
from bot.github.repository import Repository
from bot.text import clip

CONTEXT = "multimind/gate"
MAX_DESCRIPTION = 140
_NEED = "statuses: write"


@dataclass(frozen=True)
class Posted:
    status: str
    description: str
    url: str
    created_at: str


def post_gate(repository: Repository, sha: str, status: Status, description: str, url: str = "") -> None:
    words = "".join(character for character in description if character <= "\uffff")
    body = {"state": status, "context": CONTEXT, "description": clip(words, MAX_DESCRIPTION)}
    repository.api.send(
        "POST", f"{repository.path}/statuses/{sha}", _NEED, body | ({"target_url": url} if url else {})
    )


def gate_history(repository: Repository, sha: str) -> list[Posted]:
    """The newest first."""
    return [
        Posted(one["state"], one["description"] or "", one["target_url"] or "", one["created_at"])
        for one in repository.api.pages(f"{repository.path}/commits/{sha}/statuses", _NEED)
        if one["context"] == CONTEXT
    ]
