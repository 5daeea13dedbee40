"""Reads GitHub's event. That needs no request, so an event that is none of ours costs nothing."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from bot.errors import UserError
from bot.forge.command_text import find_command
from bot.forge.model import CommandEvent, Event, ForkRun, MergeGroup, Push

_PUSHES = ("opened", "synchronize")
_OTHERS = ("reopened", "ready_for_review", "labeled", "unlabeled", "edited", "closed")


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
        return _push(payload, runs_as_the_base=name == "pull_request_target")
    if name in ("issue_comment", "pull_request_review_comment"):
        return _command(payload, inline=name != "issue_comment") if action == "created" else None
    raise UserError(
        "Multi-Mind does not run on {name} events. Use the triggers that multimind init writes.", name=name
    )


def _push(payload: Any, runs_as_the_base: bool) -> Push | None:
    action, pull = payload.get("action"), payload["pull_request"]
    in_a_forks_run = is_fork(pull) and not runs_as_the_base
    changes_no_base = action == "edited" and "base" not in payload.get("changes", {})
    if action not in _PUSHES + _OTHERS or changes_no_base or (action == "closed" and in_a_forks_run):
        return None
    pusher = payload["sender"]["login"] if action in _PUSHES else None
    before = payload.get("before") or ""
    return Push(pull["number"], action, pull["head"]["sha"], before, pusher, in_a_forks_run, runs_as_the_base)


def _queued(group: Any) -> MergeGroup:
    found = merge_group(group["head_ref"].removeprefix("refs/heads/"), group["head_sha"])
    if found is None:
        raise ValueError(group["head_ref"])
    return found


def merge_group(branch: str, sha: str) -> MergeGroup | None:
    """Reads a group from the name of its branch. Returns None for a branch that is not the queue's."""
    found = re.fullmatch(r"gh-readonly-queue/(.+)/pr-([0-9]{1,9})-([0-9a-f]+)", branch)
    return MergeGroup(sha, found[1], int(found[2]), found[3]) if found else None


def _fork_run(run: Any, repository: str) -> ForkRun | None:
    source = (run["head_repository"] or {}).get("full_name")
    if run["event"] != "pull_request" or source in (None, repository):
        return None
    return ForkRun(source.partition("/")[0], run["head_branch"])


def _command(payload: Any, inline: bool) -> CommandEvent | None:
    comment, subject = payload["comment"], payload["pull_request" if inline else "issue"]
    user = comment["user"] or {"type": "Bot"}
    if "Bot" in (user.get("type"), payload["sender"].get("type")) or not (
        inline or subject.get("pull_request")
    ):
        return None
    text = find_command(comment["body"] or "")
    if text is None:
        return None
    return CommandEvent(
        number=subject["number"],
        text=text,
        comment=comment["id"],
        author=user["login"],
        created_at=comment["created_at"],
        inline=inline,
        parent=comment.get("in_reply_to_id"),
        read_only=inline and is_fork(subject),
        path=comment.get("path") or "",
        line=comment.get("line") or 0,
    )


def is_fork(pull: Any) -> bool:
    """Tells whether the head is in another repository. A deleted fork leaves none."""
    return bool((pull["head"]["repo"] or {}).get("full_name") != pull["base"]["repo"]["full_name"])
