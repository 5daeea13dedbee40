"""Lists and reads the files that look-ups may use. Their text is not yet masked."""

import threading
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

from bot.code.attributes import RULES_FILE, Attributes
from bot.code.folder import FolderTree
from bot.code.git import CommitTree
from bot.code.ignore_rules import IGNORE_FILE, IgnoreRules
from bot.code.privacy import is_kept_private, is_key, is_private_name
from bot.code.trees import MAX_SEARCHED_BYTES, MAX_SEARCHED_FILE_BYTES, read_present
from bot.errors import ExplainedError
from bot.i18n import phrase
from bot.paths import extension, folders_above, is_built, is_code, listed, name_of
from bot.record.subject import LINK, SUBMODULE, Change, Tree
from bot.settings import Settings
from bot.text import decode, is_wide

NO_REPOSITORY = phrase(
    "The rest of the repository could not be read, so the seats saw only the changed lines."
)
_NOT_DOWNLOADED = phrase(
    "The repository could not be downloaded, so the seats could read single files but not search."
)
_TOO_LARGE = phrase("The repository is too large to search whole for definitions and callers.")
_BATCH = 200


class RepositoryFiles:
    def __init__(
        self,
        settings: Settings,
        changes: Sequence[Change],
        head: Tree | None,
        base: Tree | None = None,
        withheld: Collection[str] = (),
    ) -> None:
        self._settings, self._head, self._base = settings, head, base
        self._withheld = withheld
        self.changes = {change.path: change for change in changes}
        self.caveats: dict[str, None] = {}
        self.was_refused = False
        self.lock = threading.RLock()  # seats look things up at the same time
        self._ignore_rules = IgnoreRules(lambda path: self._ignore_files.get(path, b""))
        self._allowed: dict[str, bool] = {}
        self._encrypted: dict[str, bool] = {}
        self._is_partial = isinstance(head, CommitTree) and head.git.is_partial

    @cached_property
    def exists(self) -> bool:
        edited = {path for path, change in self.changes.items() if change.status == "modified"}
        if edited:  # a folder that holds none of the edited files is some other project
            return not edited.isdisjoint(self.all_paths)
        if isinstance(self._head, FolderTree) and self._head.tracked is None:
            return False  # nothing ties this folder to the change, and it may be somebody's home
        return bool(self.all_paths)

    @property
    def can_search(self) -> bool:
        return self._all_texts is not None

    @property
    def can_search_everything(self) -> bool:
        return self.can_search and _TOO_LARGE not in self.caveats

    @cached_property
    def paths(self) -> Sequence[str]:
        """The paths are sorted. Each must still pass `allows`, which is too slow to ask of them all."""
        known = self.all_paths if self.exists else ()
        return sorted(path for path in {*known, *self.changes} if self._allows_name(path))

    @cached_property
    def all_paths(self) -> Collection[str]:
        """Lists the head's paths, including those that no seat may see."""
        try:
            return self._head.paths() if self._head else ()
        except ExplainedError:
            return ()

    def holds_more_than(self, paths: Collection[str]) -> bool:
        return self.exists and any(path not in paths for path in self.all_paths)

    def holds(self, path: str) -> bool:
        known = path in self.changes or (self.exists and path in self.all_paths)
        return known and self.allows(path)

    def allows(self, path: str) -> bool:
        if path not in self._allowed:
            change = self.changes.get(path)
            names = change.paths if change else [path]
            self._allowed[path] = self._allows_name(path) and not any(map(self._git_hides, names))
        return self._allowed[path]

    def withholds(self, path: str) -> bool:
        """Tells whether a rule keeps this path from look-ups, or it lies behind a link or a submodule."""
        if path in self._barred or is_private_name(path, self._settings):
            return True
        is_behind = any(folder[:-1] in self.all_paths for folder in folders_above(path))
        return is_behind or (self.exists and (self._ignore_rules.ignores(path) or self._git_hides(path)))

    @cached_property
    def hides_files(self) -> bool:
        """Tells whether any file is missing from what look-ups may list."""
        if ".gitmodules" in self.all_paths or (isinstance(self._head, FolderTree) and not self._head.whole):
            return True
        return not all(map(self.allows, (*self.changes, *self.all_paths)))

    def read(self, path: str) -> bytes | None:
        """Returns a text file of the head, in UTF-8."""
        if not self.exists:
            self.caveats[NO_REPOSITORY] = None
            return None
        if not self.holds(path):
            return None
        if path in self.searched:
            return self.searched[path]
        return _as_text(self._read_one(self._head, path))

    def read_base(self, path: str) -> bytes | None:
        if self._base is self._head or not (self.exists and self.allows(path)):
            return None
        return _as_text(self._read_one(self._base, path))

    @property
    def searched(self) -> Mapping[str, bytes]:
        """These texts only tell which files to open. Each must still pass `allows`."""
        return self._all_texts or {}

    @cached_property
    def _all_texts(self) -> dict[str, bytes] | None:
        if not self.exists or self._head is None or self._is_partial:
            self.caveats[_NOT_DOWNLOADED if self.exists else NO_REPOSITORY] = None
            return None
        tops = {path.partition("/")[0] for path in self.changes}

        def urgency(path: str) -> tuple[bool, bool, bool]:
            return path not in self.changes, not is_code(path), path.partition("/")[0] not in tops

        try:
            return self._read_all(self._head, sorted(filter(worth_searching, self.paths), key=urgency))
        except ExplainedError:
            self.caveats[NO_REPOSITORY] = None
            return None

    def _read_all(self, tree: Tree, paths: Sequence[str]) -> dict[str, bytes]:
        files: dict[str, bytes] = {}
        left = MAX_SEARCHED_BYTES
        for start in range(0, len(paths), _BATCH):
            if left < 0:
                self.caveats[_TOO_LARGE] = None
                break
            for path, data in tree.read(paths[start : start + _BATCH]).items():
                if len(data) <= MAX_SEARCHED_FILE_BYTES and (text := _as_text(data)) is not None:
                    files[path] = text
                    left -= len(text)
        return files

    def _read_one(self, tree: Tree | None, path: str) -> bytes | None:
        try:
            return read_present(tree, [path]).get(path)
        except ExplainedError:
            self.was_refused = True
            return None

    def _allows_name(self, path: str) -> bool:
        if path in self._barred or is_private_name(path, self._settings):
            return False
        if path in self._changed_names or not isinstance(self._head, FolderTree):
            return True
        return is_code(path) if self._head.tracked is None else path in self._head.tracked

    @cached_property
    def _changed_names(self) -> Collection[str]:
        """Returns both names of every changed file."""
        return {path for change in self.changes.values() for path in change.paths}

    @cached_property
    def _barred(self) -> Collection[str]:
        barred = set(self._withheld)
        if isinstance(self._head, FolderTree):
            barred |= self._head.filtered
        for change in self.changes.values():
            # A renamed file's two names hold the same text, so what hides one hides both.
            private = any(name in barred or is_private_name(name, self._settings) for name in change.paths)
            if private or change.mode in (LINK, SUBMODULE) or change.unread == "encrypted":
                barred.update(change.paths)
        return barred

    def _git_hides(self, path: str) -> bool:
        return self.exists and (self._may_be_encrypted(path) or is_kept_private(path, self._ignore_rules))

    def _may_be_encrypted(self, path: str) -> bool:
        """Asks git about all known files at once, and later about any other path that a seat names."""
        if path not in self._encrypted:
            paths = {path} if self._encrypted else {path, *self.all_paths, *self._changed_names}
            encrypted = self._encrypted_among(paths)
            self._encrypted |= {each: each in encrypted for each in paths}
        return self._encrypted[path]

    def _encrypted_among(self, paths: Collection[str]) -> set[str]:
        """The base's attributes count too, or a change could lay a file open by dropping its rule."""
        changes_rules = RULES_FILE in map(name_of, self._changed_names)
        try:
            rules = [Attributes(self._head, paths), Attributes(self._base if changes_rules else None, paths)]
        except ExplainedError:
            self.was_refused = True
            return set(paths)
        return {path for each in rules for path in paths if each.may_be_encrypted(path)}

    @cached_property
    def _ignore_files(self) -> Mapping[str, bytes | None]:
        """Reads every `.gitignore` in one batch. One that cannot be read maps to None."""
        removed = {path for path, change in self.changes.items() if change.status == "removed"}
        paths = [path for path in self.all_paths if name_of(path) == IGNORE_FILE and path not in removed]
        try:
            return {**dict.fromkeys(paths), **read_present(self._head, paths)}
        except ExplainedError:
            self.was_refused = True
            return dict.fromkeys(paths)


def worth_searching(path: str) -> bool:
    return extension(path) not in listed("binary") and not is_built(path)


def _as_text(data: bytes | None) -> bytes | None:
    """Returns the text in UTF-8, or None for binary data and for a key."""
    if data is None or (b"\0" in data[:8000] and not is_wide(data)):
        return None
    if not data.isascii() or b"\0" in data[:200]:
        recoded = decode(data).encode(errors="replace")
        data = data if recoded == data else recoded  # one copy in memory, not two
    return None if is_key(data) else data
