"""Finds the paths that a seat means, by name or by glob. It names no file that a seat may not read."""

import difflib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from fnmatch import translate
from functools import cached_property
from itertools import islice

from bot.code.codebase import Codebase
from bot.diff.listing import one_line
from bot.paths import name_of, without_braces

MAX_PATH_CHARS = 1000
_MAX_GLOBS = 16
_HINTS = 3
_PREFIX = re.compile(r"^(?:\./|/)+")
_LINES = re.compile(r"(?::|#L)(\d{1,9})(?:[-:]L?(\d{1,9}))?$")


def tidy_path(target: str) -> str:
    path = target[:MAX_PATH_CHARS].strip().strip("`'\"").replace("\\", "/")
    return unicodedata.normalize("NFC", _PREFIX.sub("", _LINES.sub("", path)))


def lines_in(target: str) -> tuple[int, int]:
    """Returns the range of lines in a target such as `app.py:10-42`, or zeros if it has none."""
    found = _LINES.search(target[:MAX_PATH_CHARS].strip())
    return (int(found[1]), int(found[2] or 0)) if found else (0, 0)


class FileNames:
    def __init__(self, codebase: Codebase) -> None:
        self._codebase, self._repository = codebase, codebase.repository

    def resolve(self, target: str) -> str | None:
        """Returns the one file that the target can mean. A renamed file also goes by its old name."""
        if target in self._codebase.debated or self._repository.holds(target):
            return target
        path = tidy_path(target)
        for name in dict.fromkeys([path, re.sub(r"^[ab]/", "", path)]):
            known = [pair for pair in self._by_name.get(name_of(name), ()) if self._may_name(pair[1])]
            exact = [real for alias, real in known if alias == name]
            if exact:
                return exact[0]
            by_suffix = {real for alias, real in known if alias.endswith("/" + name)}
            changed = by_suffix.intersection(self._codebase.debated)
            if len(changed or by_suffix) == 1:
                return (changed or by_suffix).pop()
        return None

    def is_ambiguous(self, target: str) -> bool:
        """Tells whether a target that does not resolve is still the end of some file's path."""
        path = tidy_path(target)
        known = self._by_name.get(name_of(path), ())
        return any(alias.endswith("/" + path) and self._may_name(real) for alias, real in known)

    def nearest(self, target: str) -> list[str]:
        path = tidy_path(target)[-200:]
        name = name_of(path.rstrip("/"))
        if not name:
            return []
        # Comparing every name would take too long, and a slip seldom spoils both ends.
        start, end = name[:1].lower(), name.partition(".")[0][-3:].lower()
        alike = [each for each in self._by_name if each.lower().startswith(start) or end in each.lower()]
        names = difflib.get_close_matches(name, alike, n=10)
        folders = set(path.split("/"))
        found = [
            (rank, -len(folders.intersection(real.split("/"))), real)
            for rank, each in enumerate(names)
            for _, real in self._by_name[each]
        ]
        paths = dict.fromkeys(real for _, _, real in sorted(found))
        return list(islice(filter(self._repository.allows, paths), _HINTS))

    def matching(self, glob: str) -> Iterator[str]:
        """`*` crosses folders, and a plain word matches any path that holds it."""
        glob = tidy_path(glob)
        glob = "" if glob == "." else glob
        # fnmatch's patterns never backtrack far, whatever the glob; those of `.gitignore` matchers can.
        globs = [each.replace("**/", "*") for each in without_braces(glob)[:_MAX_GLOBS]]
        globs += [each.replace("[", "[[]") for each in globs]  # brackets may be part of a name
        pattern = re.compile("|".join(map(translate, globs)), re.IGNORECASE)
        for path in self._repository.paths:
            plain = unicodedata.normalize("NFC", path)
            found = glob.lower() in plain.lower() or pattern.match(plain) or pattern.match(name_of(plain))
            if found and self._repository.allows(path):
                yield path

    def _may_name(self, path: str) -> bool:
        return path in self._codebase.debated or self._repository.allows(path)

    @cached_property
    def _by_name(self) -> dict[str, list[tuple[str, str]]]:
        """Maps each file name to its paths as a seat may write them, each paired with the real path."""
        changes = self._codebase.changes
        pairs = [(path, path) for path in dict.fromkeys([*self._repository.paths, *self._codebase.debated])]
        pairs += [(one_line(path).replace("\\", "/"), path) for path in changes if not path.isprintable()]
        pairs += [(change.old_path, path) for path, change in changes.items() if change.old_path]
        by_name = defaultdict(list)
        for alias, real in pairs:
            plain = unicodedata.normalize("NFC", alias)
            by_name[name_of(plain)].append((plain, real))
        return dict(by_name)
