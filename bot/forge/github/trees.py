"""The files of one commit on GitHub, read with as few requests as will do."""

import time
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple
from urllib.parse import quote

from bot.code.trees import MAX_FILE_BYTES
from bot.diff.compare import blob_id
from bot.forge.github.api import TIMEOUT_SECONDS
from bot.forge.github.connections import USER_AGENT
from bot.forge.github.repository import CONTENTS, Repository
from bot.forge.github.time_limit import hanging_up_after
from bot.paths import folders_above
from bot.record.subject import Tree

ARCHIVE_FROM = 50  # files; one archive then costs less of the hourly limit than their blobs
ARCHIVE_SECONDS = 120.0  # until the settings are known
MAX_BLOB_REQUESTS = 200
MAX_FOLDERS = 100


class TreeEntry(NamedTuple):
    mode: str
    sha: str
    size: int


class CommitTree:
    def __init__(self, repository: Repository, commit: str, near: Iterable[str] = ()) -> None:
        """`near` names the paths whose folders matter most, for a tree too large to list at once."""
        self._repository, self._commit, self._near = repository, commit, near
        self._blobs: dict[str, bytes] = {}
        self._requests = 0
        self.whole = True
        self.archive_seconds = ARCHIVE_SECONDS  # what is left, for all of this tree's downloads

    @cached_property
    def entries(self) -> dict[str, TreeEntry]:
        api, path = self._repository.api, f"{self._repository.path}/git/trees/{self._commit}"
        listing = api.get(path, CONTENTS, recursive=1)
        entries = _entries(listing, "")
        if listing["truncated"]:
            self.whole = False
            folders = {"", ".github/", *(folder for near in self._near for folder in folders_above(near))}
            nearest = sorted(folders, key=lambda name: (name.count("/"), name))[:MAX_FOLDERS]
            # A folder's own listing comes after its parent's, which shows if a file has taken its place.
            for _, level in groupby(nearest, lambda name: name.count("/")):
                for inside in api.each(self._listed, [one for one in level if one[:-1] not in entries]):
                    entries |= inside
        return entries

    def paths(self) -> Collection[str]:
        return self.entries.keys()

    def read(self, paths: Sequence[str], links: bool = False) -> Mapping[str, bytes]:
        """With `links`, a symbolic link reads as its target's name, as it does in a diff."""
        modes = ("100644", "100755", "120000") if links else ("100644", "100755")
        found = {path: self.entries[path] for path in paths if path in self.entries}
        wanted = {path: e.sha for path, e in found.items() if e.mode in modes and e.size <= MAX_FILE_BYTES}
        missing = {path for path, sha in wanted.items() if sha not in self._blobs}
        if len(missing) >= ARCHIVE_FROM and (archive := self.archive(missing.__contains__, MAX_FILE_BYTES)):
            self._blobs |= {blob_id(data): data for data in archive.read(list(missing)).values()}
        shas = [sha for sha in dict.fromkeys(wanted.values()) if sha not in self._blobs]
        shas = shas[: max(MAX_BLOB_REQUESTS - self._requests, 0)]
        for sha, data in zip(shas, self._repository.api.each(self._repository.blob, shas), strict=True):
            self._requests += 1
            self._blobs[sha] = data
        return {path: self._blobs[sha] for path, sha in wanted.items() if sha in self._blobs}

    def archive(self, keep: Callable[[str], bool], max_file: int | None = None) -> Tree | None:
        """None when it cannot be had in time. `.gitattributes` may leave files out, or rewrite them."""
        if self.archive_seconds <= 0:
            return None
        started = time.monotonic()
        try:
            return self._download(keep, max_file)
        finally:
            self.archive_seconds -= time.monotonic() - started

    def _listed(self, folder: str) -> dict[str, TreeEntry]:
        path = f"{self._repository.path}/git/trees/{self._commit}"
        if folder:
            path += ":" + quote(folder.rstrip("/"), safe="")
        listing = self._repository.api.find(path, CONTENTS)
        return _entries(listing, folder) if listing else {}

    def _download(self, keep: Callable[[str], bool], max_file: int | None) -> Tree | None:
        import httpx2 as httpx

        from bot.code.archive import tree_from_archive

        api = self._repository.api
        headers = {"User-Agent": USER_AGENT} | ({"Authorization": f"Bearer {api.token}"} if api.token else {})
        url = f"{api.url}{self._repository.path}/tarball/{self._commit}"
        limits = {"max_file": max_file} if max_file else {}
        timeout = min(TIMEOUT_SECONDS, self.archive_seconds)
        try:
            # PyGithub cannot stream. httpx drops the token when a redirect leaves the host.
            with (
                httpx.Client(follow_redirects=True, timeout=timeout) as client,
                hanging_up_after(self.archive_seconds) as trace,
                client.stream("GET", url, headers=headers, extensions={"trace": trace}) as reply,
            ):
                return tree_from_archive(reply.iter_bytes(), keep, **limits) if reply.is_success else None
        except httpx.HTTPError:
            return None


def _entries(listing: Any, folder: str) -> dict[str, TreeEntry]:
    files = (item for item in listing["tree"] if item["type"] != "tree")
    return {
        folder + item["path"]: TreeEntry(item["mode"], item["sha"], item.get("size", 0)) for item in files
    }
