"""What started the run. It needs no request, so an event that is none of ours costs nothing."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bot.errors import UserError
from bot.forge.github.commands import Command, parse_command

_PUSHES = ("opened", "synchronize")
_OTHERS = ("reopened", "ready_for_review", "labeled", "unlabeled", "edited", "closed")


@dataclass(frozen=True)
class Push:
    """A pull request's head, base, labels or readiness changed, or it was closed."""

    number: int
    action: str
    sha: str
    before: str
    sender: str
    powerless: bool  # a fork's run: no secrets, and a token that cannot write

    @property
    def pusher(self) -> str | None:
        return self.sender if self.action in _PUSHES else None


@dataclass(frozen=True)
class CommandEvent:
    """A command, in the conversation or under an inline comment."""

    number: int
    command: Command
    comment: int
    author: str
    created_at: str
    inline: bool
    parent: int | None  # the inline comment that it answers
    powerless: bool
    path: str = ""  # of the line that an inline comment stands under
    line: int = 0


@dataclass(frozen=True)
class MergeGroup:
    """A commit of the merge queue, which adds one pull request to the base or to the group ahead."""

    sha: str
    base: str
    pull: int
    parent: str

    @classmethod
    def of(cls, ref: str, sha: str) -> "MergeGroup | None":
        """None for a branch that is not the queue's."""
        found = re.fullmatch(r"refs/heads/gh-readonly-queue/(.+)/pr-([0-9]{1,9})-([0-9a-f]+)", ref)
        return cls(sha, found[1], int(found[2]), found[3]) if found else None


@dataclass(frozen=True)
class ForkRun:
    """A run has started for a fork's branch, and cannot write. GitHub does not say for which pull request."""

    owner: str
    branch: str


Event = Push | CommandEvent | MergeGroup | ForkRun


def read_event(environ: Mapping[str, str]) -> Event | None:
    name, path = environ.get("GITHUB_EVENT_NAME"), environ.get("GITHUB_EVENT_PATH")
    if not name or not path or not environ.get("GITHUB_REPOSITORY"):
        raise UserError("multimind action runs inside GitHub Actions. On your machine, use multimind review.")
    try:
        return _event(name, json.loads(Path(path).read_bytes()))
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise UserError(
            "The {name} event in GITHUB_EVENT_PATH cannot be read ({cause}). Run the job again.",
            name=name,
            cause=type(error).__name__,
        ) from None


def _event(name: str, payload: Any) -> Event | None:
    action = payload.get("action")
    if name == "merge_group":
        return _queued(payload["merge_group"]) if action == "checks_requested" else None
    if name == "workflow_run":
        return _fork_run(payload["workflow_run"], payload["repository"]["full_name"])
    if name in ("pull_request", "pull_request_target"):
        if action not in _PUSHES + _OTHERS or (
            action == "edited" and "base" not in payload.get("changes", {})
        ):
            return None
        pull = payload["pull_request"]
        powerless = name == "pull_request" and is_fork(pull)
        if action == "closed" and powerless:
            return None
        before = payload.get("before") or ""
        return Push(
            pull["number"], action, pull["head"]["sha"], before, payload["sender"]["login"], powerless
        )
    if name in ("issue_comment", "pull_request_review_comment"):
        return _said(payload, inline=name != "issue_comment") if action == "created" else None
    raise UserError(
        "Multi-Mind does not run on {name} events. Use the triggers that multimind init writes.", name=name
    )


def _queued(group: Any) -> MergeGroup:
    found = MergeGroup.of(group["head_ref"], group["head_sha"])
    if found is None:
        raise ValueError(group["head_ref"])
    return found


def _fork_run(run: Any, repository: str) -> ForkRun | None:
    source = (run["head_repository"] or {}).get("full_name")
    if run["event"] != "pull_request" or source in (None, repository):
        return None
    return ForkRun(source.partition("/")[0], run["head_branch"])


def _said(payload: Any, inline: bool) -> CommandEvent | None:
    comment, subject = payload["comment"], payload["pull_request" if inline else "issue"]
    user = comment["user"] or {"type": "Bot"}
    if "Bot" in (user.get("type"), payload["sender"].get("type")) or not (
        inline or subject.get("pull_request")
    ):
        return None
    command = parse_command(comment["body"] or "")
    if command is None:
        return None
    return CommandEvent(
        number=subject["number"],
        command=command,
        comment=comment["id"],
        author=user["login"],
        created_at=comment["created_at"],
        inline=inline,
        parent=comment.get("in_reply_to_id"),
        powerless=inline and is_fork(subject),
        path=comment.get("path") or "",
        line=comment.get("line") or 0,
    )


def is_fork(pull: Any) -> bool:
    """A deleted fork leaves no head repository."""
    return bool((pull["head"]["repo"] or {}).get("full_name") != pull["base"]["repo"]["full_name"])
