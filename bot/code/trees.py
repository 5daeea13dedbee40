"""Holds files in memory, and sets the limits on reading any tree."""

import posixpath
from collections.abc import Collection, Iterable, Mapping, Sequence

from bot.paths import folder_of, folders_above
from bot.record.subject import Tree

MAX_FILE_BYTES = 10_000_000
MAX_SEARCHED_FILE_BYTES = 1_000_000
MAX_SEARCHED_BYTES = 250_000_000
_MAX_LINKS = 8


class MemoryTree:
    def __init__(self, files: Mapping[str, bytes | str]) -> None:
        self._files = {path: data.encode() if isinstance(data, str) else data for path, data in files.items()}

    def paths(self) -> Collection[str]:
        return self._files.keys()

    def read(self, paths: Sequence[str]) -> Mapping[str, bytes]:
        found = (path for path in paths if path in self._files)
        return {path: self._files[path] for path in found if len(self._files[path]) <= MAX_FILE_BYTES}

    def link(self, path: str) -> str:
        return ""


def read_present(tree: Tree | None, paths: Iterable[str]) -> Mapping[str, bytes]:
    """Reads those of the files that exist, in one batch. There may be no tree at all."""
    wanted = list(dict.fromkeys(paths))
    return tree.read(wanted) if tree and wanted else {}


def behind_links(tree: Tree, path: str) -> str:
    """Returns the path that links lead to. If they leave the tree or go in a circle, it cannot be read."""
    for _ in range(_MAX_LINKS):
        steps = (*(folder[:-1] for folder in folders_above(path)), path)
        step = next((step for step in steps if step in tree.paths()), "")
        if not (target := step and tree.link(step)):
            break
        path = posixpath.normpath(posixpath.join(folder_of(step), target) + path.removeprefix(step))
    return path
