"""The files of a folder on this machine."""

import os
import stat
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from bot.code.git import PLAIN_FILTERS, Git
from bot.code.ignore_rules import IgnoreRules
from bot.code.trees import MAX_FILE_BYTES
from bot.errors import UserError
from bot.paths import decode_path, is_built, is_env_file

MAX_WALKED_FILES = 50_000


def project_root(folder: Path) -> Path:
    """Returns the top of the repository that holds the folder, or else the folder."""
    folder = folder.resolve()
    return next((each for each in (folder, *folder.parents) if (each / ".git").exists()), folder)


def read_in(root: Path, name: str) -> bytes | None:
    folder, _, file = name.rpartition("/")
    return _read_files(root / folder, [file]).get(file)


def replace_file(path: Path, data: bytes) -> None:
    """Writes a file whole or not at all. A link is replaced instead of the file that it points to."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _read_files(folder: Path, names: Iterable[str]) -> dict[str, bytes]:
    """Reads files without following a link, which could lead out of the project, even as a folder."""
    files = {}
    with suppress(OSError, RuntimeError):
        for name in names if folder.resolve() == folder else ():
            file = folder / name
            with suppress(OSError):
                facts = file.lstat()
                if stat.S_ISREG(facts.st_mode) and facts.st_size <= MAX_FILE_BYTES:
                    with file.open("rb", buffering=0) as opened:
                        files[name] = opened.read()
    return files


class FolderTree:
    def __init__(self, root: Path) -> None:
        self._root = root.resolve()

    def paths(self) -> Collection[str]:
        return self._names.keys()

    def read(self, paths: Sequence[str]) -> Mapping[str, bytes]:
        by_folder: dict[str, dict[str, str]] = {}
        for path in (path for path in paths if path in self._names and path not in self.filtered):
            folder, _, file = self._names[path].rpartition("/")
            by_folder.setdefault(folder, {})[file] = path
        return {
            files[file]: data
            for folder, files in by_folder.items()
            for file, data in _read_files(self._root / folder, files).items()
        }

    def link(self, path: str) -> str:
        file = self._root / self._names.get(path, "")
        return decode_path(file.readlink().as_posix()) if file.is_symlink() else ""

    @cached_property
    def tracked(self) -> frozenset[str] | None:
        """Lists the files that git tracks, or is None outside a repository."""
        try:
            return frozenset(decode_path(name) for name in Git(self._root).names("--cached"))
        except UserError:
            return None

    @cached_property
    def whole(self) -> bool:
        """Tells whether `paths` lists every file of the folder."""
        if self.tracked is None:
            return False
        every = Git(self._root).names("--cached", "--others", "--directory")
        return {decode_path(name) for name in every} <= set(self.paths())

    @cached_property
    def filtered(self) -> frozenset[str]:
        """Lists the files that git may store encrypted. They lie here in the clear, and are never read."""
        if self.tracked is None:
            return frozenset()
        filters = Git(self._root).attribute("filter", self._names.values())
        return frozenset(path for path, name in filters.items() if name not in PLAIN_FILTERS)

    @cached_property
    def _names(self) -> dict[str, str]:
        try:
            names = Git(self._root).names("--cached", "--others", "--exclude-standard")
        except UserError:
            names = list(_walk(self._root))
        return {decode_path(name): name for name in names if not is_env_file(name)}


def _walk(root: Path) -> Iterator[str]:
    """Lists a folder that is no repository. Hidden folders are left out, as this may be somebody's home."""
    rules = IgnoreRules(lambda name: read_in(root, name) if os.path.lexists(root / name) else b"")
    seen = 0
    for folder, folders, files in os.walk(root):
        prefix = "" if Path(folder) == root else Path(folder).relative_to(root).as_posix() + "/"
        visible = (name for name in sorted(folders) if name == ".github" or not name.startswith("."))
        kept = (name for name in visible if not is_built(f"{name}/"))
        folders[:] = [name for name in kept if not rules.ignores(f"{prefix}{name}/")]
        yield from (prefix + name for name in files if not rules.ignores(prefix + name))
        seen += len(files) + 1
        if seen > MAX_WALKED_FILES:
            return
