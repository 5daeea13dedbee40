"""Commits a report or the ledger's files, without ever overwriting somebody's push."""

import base64
import random
import time
from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import quote

from bot.diff.compare import blob_id
from bot.forge.github.api import DeniedError, GitHubError, TransientError
from bot.forge.github.repository import CONTENTS, Repository

# A try fails only when another run's succeeds, so the tries must outnumber the commits of a crowd.
TRIES = 100
MAX_SECONDS = 240
MAX_PAUSE_SECONDS = 20
_NEED = "contents: write"
_COMMIT = """
mutation($input: CreateCommitOnBranchInput!) {
  createCommitOnBranch(input: $input) { commit { oid } }
}"""


class CannotCreateError(GitHubError):
    """The report branch cannot be created, and another try would not help."""


def commit_to_shared(
    repository: Repository,
    branch: str,
    files: Callable[[str | None], Mapping[str, str]],
    message: str,
    may_exist: bool = False,
) -> str | None:
    """Commits to a branch that other runs write to as well, and creates it if need be.

    `files` is asked again for each tip, which is None before the first commit. If it gives no file,
    nothing is committed and the tip is returned.
    """
    deadline = time.monotonic() + MAX_SECONDS
    for attempt in range(TRIES):
        if attempt:  # runs that collided must not collide again
            repository.api.sleep(random.uniform(0, min(2**attempt, MAX_PAUSE_SECONDS)))
        found = repository.branch(branch)
        tip = found.sha if found else None
        if not (changed := files(tip)):
            return tip
        committer = Committer(repository, changed, message, may_exist)
        try:
            sha = committer.onto(branch, tip) if tip else committer.start(branch)
        except (DeniedError, TransientError):
            raise
        except GitHubError as error:
            if error.status not in (403, 409, 422):
                raise
            cause = _refusal(branch, error)
            if tip:
                raise cause from None
            raise CannotCreateError("{problem}", problem=_clash(repository, branch) or cause) from None
        if sha:
            return sha
        if time.monotonic() > deadline:
            break
    raise TransientError("Other runs kept changing the branch {branch}. Try again.", branch=branch)


def _refusal(branch: str, error: GitHubError) -> GitHubError:
    return GitHubError(
        "The branch {branch} takes no commit from the bot ({why}). Exempt it from your rulesets and "
        "branch protection, or name another branch with the input report-branch.",
        branch=branch,
        why=error,
    )


def _clash(repository: Repository, branch: str) -> GitHubError | None:
    """git keeps branches as files, so it cannot have both `a` and `a/b`. GitHub's refusal does not say so."""
    top = branch.partition("/")[0]
    refs = repository.api.get(f"{repository.path}/git/matching-refs/heads/{quote(top)}", CONTENTS)
    for other in (ref["ref"].removeprefix("refs/heads/") for ref in refs):
        if branch.startswith(f"{other}/") or other.startswith(f"{branch}/"):
            return GitHubError(
                "git cannot have a branch {branch} beside the branch {other}. "
                "Rename that one, or name another branch with the input report-branch.",
                branch=branch,
                other=other,
            )
    return None


class Committer:
    def __init__(
        self, repository: Repository, files: Mapping[str, str], message: str, may_exist: bool = False
    ) -> None:
        """`may_exist` says that a run which was stopped may have made this very commit."""
        self._may_exist = may_exist
        self._repository, self._api = repository, repository.api
        self._files = {path: text.encode(errors="replace") for path, text in files.items()}
        self._message = message

    def onto(self, branch: str, tip: str) -> str | None:
        """The new commit; None when the branch has moved on from `tip`."""
        if self._may_exist and all(
            self._repository.file(path, tip) == data for path, data in self._files.items()
        ):
            return tip
        change = {
            "branch": {"repositoryNameWithOwner": self._repository.name, "branchName": branch},
            "expectedHeadOid": tip,
            "message": {"headline": self._message},
            "fileChanges": {
                "additions": [
                    {"path": path, "contents": base64.b64encode(data).decode()}
                    for path, data in self._files.items()
                ]
            },
        }
        try:
            return self._api.once(
                lambda: str(
                    self._api.graphql(_COMMIT, _NEED, input=change)["createCommitOnBranch"]["commit"]["oid"]
                ),
                lambda: self._landed(branch, tip),
            )
        except GitHubError as error:
            if error.kind == "STALE_DATA":
                return None
            raise

    def start(self, branch: str) -> str | None:
        """A branch with no parent, so that it holds our files alone. None when another run was first."""

        def post(kind: str, **body: object) -> Any:
            return self._api.send("POST", f"{self._repository.path}/git/{kind}", _NEED, body)

        blobs = [
            {"path": path, "mode": "100644", "type": "blob", "content": data.decode()}
            for path, data in self._files.items()
        ]
        tree = post("trees", tree=blobs)
        sha = str(post("commits", message=self._message, tree=tree["sha"], parents=[])["sha"])
        try:
            post("refs", ref=f"refs/heads/{branch}", sha=sha)
        except GitHubError as error:
            if error.status != 422:
                raise
            found = self._repository.branch(branch)
            if found is None and "already exists" not in str(error):
                raise
            return sha if found and found.sha == sha else None
        return sha

    def _landed(self, branch: str, tip: str) -> str | None:
        """A message or an author can be faked, so the commit is known by its parent and its content."""
        commit = self._api.get(f"{self._repository.path}/commits/heads/{quote(branch)}", CONTENTS)
        files = [
            (file["filename"], file["sha"], file["status"] != "renamed") for file in commit.get("files", ())
        ]
        # A file that we wrote as it already was is not listed.
        ours = bool(files) and set(files) <= {
            (path, blob_id(data), True) for path, data in self._files.items()
        }
        return (
            str(commit["sha"]) if ours and [parent["sha"] for parent in commit["parents"]] == [tip] else None
        )
