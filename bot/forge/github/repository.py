"""A repository on GitHub: its pull requests, branches, rules and people."""

import base64
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from bot.forge.github.api import Api, GitHubError
from bot.forge.github.events import MergeGroup, is_fork
from bot.paths import is_report
from bot.settings import Settings

CONTENTS = "contents: read"
PULLS = "pull-requests: write"
MAX_REPORTS = 50  # far below the 300 files at which a comparison is cut
MAX_LISTED_FILES = 3000
# How GitHub refuses a feature that the owner's plan lacks. It names Pro or Team.
_NOT_IN_THE_PLAN = "upgrade to github"
_OTHER_CHECKS = ("workflows", "code_scanning", "required_deployments", "code_quality")


@dataclass(frozen=True)
class Pull:
    number: int
    title: str
    description: str
    author: str
    by_bot: bool
    open: bool
    draft: bool
    labels: tuple[str, ...]
    base: str
    base_sha: str
    head: str
    sha: str
    fork: bool
    changed_files: int
    merged: bool = False


@dataclass(frozen=True)
class Branch:
    sha: str
    protected: bool
    checks: frozenset[str] | None  # required by classic protection; None when GitHub does not say


class Repository:
    def __init__(self, api: Api, name: str) -> None:
        self.api, self.name = api, name
        self.path = f"/repos/{name}"

    def pull(self, number: int) -> Pull:
        pull = self.api.find(f"{self.path}/pulls/{number}", PULLS)
        if pull is None:
            raise GitHubError(
                "GitHub has no pull request {name}#{number} that this token can see. "
                "Check the name; a private repository needs GITHUB_TOKEN.",
                name=self.name,
                number=number,
            )
        user = pull["user"] or {}
        return Pull(
            number=number,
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
            changed_files=pull["changed_files"],
            merged=bool(pull.get("merged")),
        )

    def pulls_from(self, owner: str, branch: str) -> list[int]:
        """The latest pull requests from that account's branch, open or closed."""
        query = {"head": f"{owner}:{branch}", "state": "all", "sort": "updated", "direction": "desc"}
        return [pull["number"] for pull in self.api.get(f"{self.path}/pulls", PULLS, **query)]

    def merge_groups(self, base: str) -> list[MergeGroup]:
        refs = self.api.get(f"{self.path}/git/matching-refs/heads/gh-readonly-queue/{quote(base)}/", CONTENTS)
        groups = (MergeGroup.of(ref["ref"], ref["object"]["sha"]) for ref in refs)
        return [group for group in groups if group and group.base == base]

    def files(self, pull: Pull) -> list[Any]:
        expected = min(pull.changed_files, MAX_LISTED_FILES)
        return list(self.api.pages(f"{self.path}/pulls/{pull.number}/files", PULLS, expected))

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
        """What classic protection and rulesets require together; None when that is not known."""
        if branch is None or branch.checks is None:
            return None
        try:
            rules = list(self.api.pages(f"{self.path}/rules/branches/{quote(name)}", CONTENTS))
        except GitHubError as error:
            # A private repository on the Free plan can have no ruleset.
            has_none = error.status == 403 and _NOT_IN_THE_PLAN in str(error.values.get("message")).lower()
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

    def has_folder(self, path: str, commit: str) -> bool:
        return bool(self.api.find(f"{self.path}/contents/{quote(path.rstrip('/'))}", CONTENTS, ref=commit))

    def blob(self, sha: str) -> bytes:
        return base64.b64decode(self.api.get(f"{self.path}/git/blobs/{sha}", CONTENTS)["content"])

    def compare(self, old: str, new: str) -> Any:
        """None when one of the commits is gone."""
        return self.api.find(f"{self.path}/compare/{old}...{new}", CONTENTS, per_page=1)

    def only_adds_reports(self, old: str, new: str, settings: Settings) -> bool:
        """Whether the new commit lies on top of the old one, and changes nothing but reports."""
        compared = self.compare(old, new)
        files = compared.get("files", ()) if compared and compared["status"] == "ahead" else ()
        reports = (
            file["status"] in ("added", "modified") and is_report(file["filename"], settings)
            for file in files
        )
        return 0 < len(files) <= MAX_REPORTS and all(reports)

    def commits(self, number: int) -> list[str]:
        return [commit["sha"] for commit in self.api.pages(f"{self.path}/pulls/{number}/commits", PULLS)]

    def reviews(self, number: int) -> Iterator[Any]:
        return self.api.pages(f"{self.path}/pulls/{number}/reviews", PULLS)

    def role(self, login: str) -> str | None:
        """admin, maintain or write; None for anybody else."""
        found = self.api.find(f"{self.path}/collaborators/{quote(login, safe='')}/permission", CONTENTS)
        if found is None or found["permission"] not in ("admin", "write"):
            return None
        maintains = found["permission"] == "write" and found.get("role_name") == "maintain"
        return "maintain" if maintains else str(found["permission"])


def _checks_of(rule: Any) -> list[str]:
    if rule["type"] == "required_status_checks":
        return [check["context"] for check in rule["parameters"]["required_status_checks"]]
    return [rule["type"]] if rule["type"] in _OTHER_CHECKS else []
