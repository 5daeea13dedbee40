"""Reads the code of a pull request, or of one commit, by fetching it from GitHub with git."""

from collections.abc import Collection, Mapping

from bot.code.changes import changes_between, renames_between
from bot.code.git import CommitTree
from bot.forge.errors import DeniedError, ForgeError
from bot.forge.github.clone import Clone, CommitGoneError
from bot.forge.github.repository import Repository
from bot.forge.model import Pull
from bot.forge.reading import PullCode
from bot.record.subject import Tree

DEFAULT_DEADLINE_MINUTES = 20
WHOLE_SHARE = 0.1  # of the deadline; a debate can go on without the whole repository, but not without time
FURTHER_SHARE = 0.25  # for all later downloads together


def read_pull(
    repository: Repository, pull: Pull, base_tip: str, deadline_minutes: float = DEFAULT_DEADLINE_MINUTES
) -> PullCode:
    """Fetches the head, the merge base and the base's tip, within a share of the run's deadline."""
    # Once merged, the head is part of the base's tip, and only the recorded base shows the change.
    compared = repository.compare(base_tip if pull.open else pull.base_sha, pull.sha)
    if compared is None:
        raise ForgeError(
            "GitHub finds no commit that the pull request shares with {base}. Rebase it, or run this again.",
            base=pull.base,
        )
    merge_base = compared["merge_base_commit"]["sha"]
    clone = _clone_with(repository, {pull.sha, merge_base, base_tip}, deadline_minutes)
    return _FetchedPull(clone, pull.sha, merge_base, base_tip)


def read_commit(repository: Repository, commit: str) -> Tree:
    """Fetches the files of one commit, or raises `ForgeError`."""
    return CommitTree(_clone_with(repository, {commit}, DEFAULT_DEADLINE_MINUTES), commit)


def _clone_with(repository: Repository, commits: Collection[str], deadline_minutes: float) -> Clone:
    """Fetches the commits whole. If that fails, it fetches their lists of files, and content on demand."""
    clone = Clone(repository, deadline_minutes * 60 * WHOLE_SHARE)
    try:
        clone.fetch_commits(commits)
        clone.seconds_left = deadline_minutes * 60 * FURTHER_SHARE
    except (DeniedError, CommitGoneError):
        raise
    except ForgeError:
        clone.delete()
        clone = Clone(repository, deadline_minutes * 60 * FURTHER_SHARE, is_partial=True)
        clone.fetch_commits(commits)
    return clone


class _FetchedPull:
    def __init__(self, clone: Clone, head: str, merge_base: str, base_tip: str) -> None:
        self._clone, self.merge_base = clone, merge_base
        self.head, self.base = CommitTree(clone, head), CommitTree(clone, base_tip)
        before = self.base if merge_base == base_tip else CommitTree(clone, merge_base)
        self.changes = changes_between(clone, before, self.head)

    def renames(self, since: str) -> Mapping[str, str]:
        if since in ("", self.head.commit):
            return {}
        try:
            self._clone.fetch_commits({since})
        except CommitGoneError:
            return {}
        return renames_between(self._clone, since, self.head.commit)

    def at(self, commit: str) -> PullCode | None:
        try:
            self._clone.fetch_commits({commit})
            return _FetchedPull(self._clone, commit, self.merge_base, self.base.commit)
        except ForgeError:  # without it the seats read more, which is no reason to stop
            return None

    def blob(self, path: str) -> str:
        return self.head.blob(path)
