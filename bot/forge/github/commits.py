"""Commits files to a branch on GitHub, without ever overwriting somebody's push."""

import base64
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

from bot.diff.compare import blob_id
from bot.forge.errors import BranchRefusedError
from bot.forge.github.api import GitHubError
from bot.forge.github.repository import CONTENTS, Repository

_NEED = "contents: write"
_COMMIT = """
mutation($input: CreateCommitOnBranchInput!) {
  createCommitOnBranch(input: $input) { commit { oid } }
}"""


def commit(
    repository: Repository, branch: str, tip: str | None, texts: Mapping[str, str], message: str
) -> str | None:
    """Commits on top of `tip`, or starts the branch. Returns None if somebody else was first."""
    files = {path: text.encode(errors="replace") for path, text in texts.items()}
    try:
        if tip:
            return _commit_on(repository, branch, tip, files, message)
        return _start(repository, branch, files, message)
    except GitHubError as error:
        if error.kind == "STALE_DATA":
            return None
        if error.status not in (403, 409, 422):
            raise
        if not tip and (other := _branch_in_the_way(repository, branch)):
            raise BranchRefusedError(
                "git cannot have a branch {branch} beside the branch {other}. "
                "Rename that one, or name another branch with the input report-branch.",
                branch=branch,
                other=other,
            ) from None
        raise BranchRefusedError(
            "The branch {branch} takes no commit from the bot ({why}). Exempt it from your rulesets and "
            "branch protection, or name another branch with the input report-branch.",
            branch=branch,
            why=error,
        ) from None


def _commit_on(
    repository: Repository, branch: str, tip: str, files: Mapping[str, bytes], message: str
) -> str:
    additions = [{"path": path, "contents": base64.b64encode(data).decode()} for path, data in files.items()]
    change = {
        "branch": {"repositoryNameWithOwner": repository.name, "branchName": branch},
        "expectedHeadOid": tip,
        "message": {"headline": message},
        "fileChanges": {"additions": additions},
    }
    api = repository.api
    return api.once(
        lambda: str(api.graphql(_COMMIT, _NEED, input=change)["createCommitOnBranch"]["commit"]["oid"]),
        lambda: _landed(repository, branch, tip, files),
    )


def _landed(repository: Repository, branch: str, tip: str, files: Mapping[str, bytes]) -> str | None:
    """Finds our commit by its parent and its content, since a message or an author can be faked."""
    found = repository.api.get(f"{repository.path}/commits/heads/{quote(branch)}", CONTENTS)
    changed = {
        (file["filename"], file["sha"], file["status"] != "renamed") for file in found.get("files", ())
    }
    # A file that we wrote as it already was is not listed.
    is_ours = changed and changed <= {(path, blob_id(data), True) for path, data in files.items()}
    return str(found["sha"]) if is_ours and [one["sha"] for one in found["parents"]] == [tip] else None


def _start(repository: Repository, branch: str, files: Mapping[str, bytes], message: str) -> str | None:
    """Starts a branch with no parent, so that it holds our files alone."""

    def post(kind: str, **body: object) -> Any:
        return repository.api.send("POST", f"{repository.path}/git/{kind}", _NEED, body)

    blobs = [
        {"path": path, "mode": "100644", "type": "blob", "content": data.decode()}
        for path, data in files.items()
    ]
    sha = str(post("commits", message=message, tree=post("trees", tree=blobs)["sha"], parents=[])["sha"])
    try:
        post("refs", ref=f"refs/heads/{branch}", sha=sha)
    except GitHubError as error:
        found = repository.branch(branch) if error.status == 422 else None
        if found is None and "already exists" not in str(error):
            raise
        return sha if found and found.sha == sha else None
    return sha


def _branch_in_the_way(repository: Repository, branch: str) -> str | None:
    """Finds a branch `a` that forbids `a/b`, or the reverse. GitHub's refusal does not name it."""
    others = repository.branches_starting(branch.partition("/")[0])
    return next((one for one in others if branch.startswith(f"{one}/") or one.startswith(f"{branch}/")), None)
