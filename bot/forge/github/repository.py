"""Reads a repository on GitHub: its pull requests, branches, rules and people."""

import base64
from typing import Any
from urllib.parse import quote

from bot.forge.errors import ForgeError
from bot.forge.github.api import Api, GitHubError
from bot.forge.github.events import is_fork, merge_group
from bot.forge.model import Branch, MergeGroup, Pull

CONTENTS = "contents: read"
PULLS = "pull-requests: write"
MAX_COMPARED_FILES = 300  # GitHub cuts a comparison there, with no sign
# How GitHub refuses a feature that the owner's plan lacks. It names Pro or Team.
_NOT_IN_THE_PLAN = "upgrade to github"
_OTHER_CHECKS = ("workflows", "code_scanning", "required_deployments", "code_quality")


class Repository:
    def __init__(self, api: Api, name: str) -> None:
        self.api, self.name = api, name
        self.path = f"/repos/{name}"

    def pull(self, number: int) -> Pull:
        pull = self.api.find(f"{self.path}/pulls/{number}", PULLS)
        if pull is None:
            raise ForgeError(
                "GitHub has no pull request {name}#{number} that this token can see. "
                "Check the name; a private repository needs GITHUB_TOKEN.",
                name=self.name,
                number=number,
            )
        return parsed_pull(pull)

    def open_pulls(self) -> list[Pull]:
        return list(map(parsed_pull, self.api.pages(f"{self.path}/pulls", PULLS)))

    def pulls_from(self, owner: str, branch: str) -> list[Pull]:
        query = {"head": f"{owner}:{branch}", "state": "all", "sort": "updated", "direction": "desc"}
        pulls = self.api.find(f"{self.path}/pulls", PULLS, **query)
        if pulls is None:
            raise ForgeError(
                "GitHub does not show {name}. A private repository needs GITHUB_TOKEN.", name=self.name
            )
        return list(map(parsed_pull, pulls))

    def merge_groups(self, base: str) -> list[MergeGroup]:
        branches = self.branches_starting(f"gh-readonly-queue/{base}/")
        groups = (merge_group(name, sha) for name, sha in branches.items())
        return [group for group in groups if group and group.base == base]

    def branches_starting(self, prefix: str) -> dict[str, str]:
        """Gives the tip of each branch whose name starts with the prefix."""
        refs = self.api.get(f"{self.path}/git/matching-refs/heads/{quote(prefix)}", CONTENTS)
        return {ref["ref"].removeprefix("refs/heads/"): ref["object"]["sha"] for ref in refs}

    def branch(self, name: str) -> Branch | None:
        branch = self.api.find(f"{self.path}/branches/{quote(name)}", CONTENTS)
        if branch is None:
            return None
        required = (branch.get("protection") or {}).get("required_status_checks")
        checks = None if branch.get("protected") else frozenset[str]()
        if required is not None:
            checks = frozenset(
                [*required.get("contexts", ()), *(c["context"] for c in required.get("checks", ()))]
            )
        return Branch(branch["commit"]["sha"], bool(branch.get("protected")), checks)

    def required_checks(self, name: str, branch: Branch | None) -> frozenset[str] | None:
        """Joins what classic protection and rulesets require."""
        if branch is None or branch.checks is None:
            return None
        try:
            rules = list(self.api.pages(f"{self.path}/rules/branches/{quote(name)}", CONTENTS))
        except ForgeError as error:
            # A private repository on the Free plan can have no ruleset.
            has_none = isinstance(error, GitHubError) and _NOT_IN_THE_PLAN in str(error).lower()
            return branch.checks if has_none else None
        return branch.checks.union(*map(_checks_of, rules))

    def file(self, path: str, commit: str) -> bytes | None:
        found = self.api.find(f"{self.path}/contents/{quote(path)}", CONTENTS, ref=commit)
        if not isinstance(found, dict) or found["type"] != "file":
            return None
        return (
            base64.b64decode(found["content"])
            if found.get("encoding") == "base64"
            else self.blob(found["sha"])
        )

    def blob(self, sha: str) -> bytes:
        return base64.b64decode(self.api.get(f"{self.path}/git/blobs/{sha}", CONTENTS)["content"])

    def compare(self, old: str, new: str) -> Any:
        """Compares two commits. Returns None when one of them is gone."""
        return self.api.find(f"{self.path}/compare/{old}...{new}", CONTENTS, per_page=1)

    def files_written(self, old: str, new: str) -> list[str] | None:
        compared = self.compare(old, new)
        if not compared or compared["status"] != "ahead":
            return None
        files = compared.get("files", ())
        only_writes = all(file["status"] in ("added", "modified") for file in files)
        return (
            [file["filename"] for file in files] if only_writes and len(files) < MAX_COMPARED_FILES else None
        )

    def commits(self, number: int) -> list[str]:
        return [commit["sha"] for commit in self.api.pages(f"{self.path}/pulls/{number}/commits", PULLS)]

    def is_approved(self, number: int) -> bool:
        reviews = self.api.pages(f"{self.path}/pulls/{number}/reviews", PULLS)
        return any(review["state"] == "APPROVED" for review in reviews)

    def role(self, login: str) -> str | None:
        found = self.api.find(f"{self.path}/collaborators/{quote(login, safe='')}/permission", CONTENTS)
        if found is None or found["permission"] not in ("admin", "write"):
            return None
        maintains = found["permission"] == "write" and found.get("role_name") == "maintain"
        return "maintain" if maintains else str(found["permission"])


def parsed_pull(pull: Any) -> Pull:
    user = pull["user"] or {}
    return Pull(
        number=pull["number"],
        title=pull["title"],
        description=pull["body"] or "",
        author=user.get("login", ""),
        by_bot=user.get("type") == "Bot",
        open=pull["state"] == "open",
        draft=bool(pull.get("draft")),
        labels=tuple(label["name"] for label in pull.get("labels", ())),
        base=pull["base"]["ref"],
        base_sha=pull["base"]["sha"],
        head=pull["head"]["ref"],
        sha=pull["head"]["sha"],
        fork=is_fork(pull),
        merged=bool(pull.get("merged_at")),
        default_branch=pull["base"]["repo"]["default_branch"],
    )


def _checks_of(rule: Any) -> list[str]:
    if rule["type"] == "required_status_checks":
        return [check["context"] for check in rule["parameters"]["required_status_checks"]]
    return [rule["type"]] if rule["type"] in _OTHER_CHECKS else []
