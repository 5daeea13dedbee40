"""Webhook payloads, as a workflow run finds them in its event file."""

import copy
from dataclasses import dataclass

from tests.servers.github import shapes


@dataclass(frozen=True)
class Event:
    name: str
    payload: dict

    @property
    def sha(self):
        """The head that the event names; a comment in the conversation names none."""
        if "merge_group" in self.payload:
            return self.payload["merge_group"]["head_sha"]
        return self.payload.get("pull_request", {}).get("head", {}).get("sha")


def event(hub, name, action, sender, **fields):
    hub.tick()
    common = {"repository": shapes.repository(hub, hub.name), "sender": shapes.user(hub, sender)}
    return Event(name, copy.deepcopy({"action": action, **fields, **common}))


def pull_event(pull, action, sender, name, changes=None, label=None):
    fields = {}
    if action == "synchronize":
        fields = {"before": pull.before, "after": pull.sha}
    elif action == "edited":
        fields = {"changes": {"title": {"from": "An earlier title"}} if changes is None else changes}
    elif action in ("labeled", "unlabeled"):
        known = {one["name"]: one for one in shapes.labels(pull)}
        label = label or next(reversed(known), "label")
        fields = {"label": known.get(label, {"name": label})}
    return event(
        pull.hub, name, action, sender, number=pull.number, pull_request=shapes.pull_request(pull), **fields
    )


def comment_event(pull, comment):
    sender = comment["user"]["login"]
    if "path" not in comment:
        return event(pull.hub, "issue_comment", "created", sender, issue=shapes.issue(pull), comment=comment)
    left_out = ("additions", "deletions", "changed_files", "commits", "comments", "review_comments")
    left_out += ("merged", "merged_by", "mergeable", "mergeable_state", "maintainer_can_modify")
    brief = {name: value for name, value in shapes.pull_request(pull).items() if name not in left_out}
    return event(
        pull.hub, "pull_request_review_comment", "created", sender, pull_request=brief, comment=comment
    )


def queue_event(pull, ref, sha):
    commit = shapes.git_commit(pull.hub, sha)
    person = {name: commit["author"][name] for name in ("name", "email")}
    group = {
        "head_sha": sha,
        "head_ref": ref,
        "base_sha": pull.hub.tip(pull.base),
        "base_ref": f"refs/heads/{pull.base}",
        "head_commit": {
            "id": sha,
            "tree_id": commit["tree"]["sha"],
            "message": commit["message"],
            "timestamp": commit["author"]["date"],
            "author": person,
            "committer": person,
        },
    }
    return event(pull.hub, "merge_group", "checks_requested", pull.author, merge_group=group)


def run_event(pull, name):
    run = {
        "name": "Multi-Mind",
        "event": name,
        "head_branch": pull.branch,
        "head_sha": pull.sha,
        "head_repository": shapes.repository(pull.hub, pull.head_repository),
        "pull_requests": [] if pull.fork else [{"number": pull.number}],
    }
    return event(pull.hub, "workflow_run", "requested", pull.author, workflow_run=run)
