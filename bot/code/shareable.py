"""The part of a work tree that may leave this machine."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from pathlib import Path

from bot.code.folder import FolderTree, read_in
from bot.code.git import Git, HiddenEditsTree
from bot.paths import decode_path, extension, is_code, is_prd, name_of
from bot.settings import Settings
from bot.text import decode

_STYLE_SHEETS = (".css", ".less", ".sass", ".scss")
_BUILD_FILES = ("cmakelists.txt", "containerfile", "dockerfile", "makefile")
_SQL_ROWS = re.compile(r"\b(?:INSERT|REPLACE)\b[^;]{0,2000}?\bVALUES\b|\bFROM stdin\b", re.IGNORECASE)


def is_source_or_prd(root: Path, name: str, settings: Settings) -> bool:
    """Tells whether a file is read even though git does not track it. SQL that holds rows may be a dump."""
    ending = extension(name)
    if ending == ".sql":
        data = read_in(root, name)
        return data is not None and not _SQL_ROWS.search(decode(data))
    if is_code(name) or ending in _STYLE_SHEETS or name_of(name).lower() in _BUILD_FILES:
        return True
    if is_prd(decode_path(name), settings):
        return True
    return not ending and (read_in(root, name) or b"").startswith(b"#!")


class ShareableTree(FolderTree):
    """It has no untracked file but source code and PRDs, and no edit that git was told to overlook."""

    def __init__(self, root: Path, settings: Settings) -> None:
        super().__init__(root)
        self._settings, self._staged = settings, HiddenEditsTree(Git(self._root))

    def paths(self) -> Collection[str]:
        return self._shareable.keys()

    def read(self, paths: Sequence[str]) -> Mapping[str, bytes]:
        files = super().read([path for path in paths if path in self._shareable])
        hidden = () if self.tracked is None else self._staged.paths()
        plain = {path: data for path, data in files.items() if path not in hidden}
        return {**plain, **self._staged.read([path for path in files if path in hidden])} if hidden else plain

    def as_on_disk(self, paths: Sequence[str]) -> list[str]:
        """Lists those of the files that may be shared just as they lie in the folder."""
        on_disk = super().read(paths)
        return [path for path, data in self.read(paths).items() if data == on_disk.get(path)]

    @cached_property
    def _shareable(self) -> dict[str, None]:
        tracked = self.tracked
        return dict.fromkeys(
            path
            for path in super().paths()
            if tracked is None or path in tracked or is_source_or_prd(self._root, path, self._settings)
        )
