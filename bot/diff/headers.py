"""The lines above a file's hunks: its paths, status and mode."""

import codecs
import re
from dataclasses import dataclass, field

from bot.errors import UserError
from bot.paths import decode_path
from bot.record.subject import Change, Hunk

NO_FILE = "/dev/null"
GIT_FIELD = re.compile(
    r"(old mode|new mode|deleted file mode|new file mode|copy from|copy to|rename from|rename to"
    r"|similarity index|dissimilarity index|index) (.*)"
)
_QUOTED = r'"(?:[^"\\]|\\.)*+"'
_ESCAPE = re.compile(rb'\\([0-3][0-7]{2}|[abfnrtv"\\])')
_TIME = re.compile(r" \d{4}-\d\d-\d\d \d\d:\d\d:\d\d(?:\.\d+)?(?: [-+]\d{4})?$")
_EPOCH = re.compile(r"\s(?:1970-01-01|1969-12-31) \d\d:[03]0:00|\sThu Jan  1 00:00:00 1970|\t\(nonexistent\)")
_PREFIXES = ("a/", "b/", "c/", "i/", "o/", "w/", "1/", "2/")


@dataclass
class Header:
    line: int
    git: str | None = None  # what follows "diff --git"
    fields: dict[str, str] = field(default_factory=dict)
    old: str | None = None  # what follows "---"
    new: str | None = None  # what follows "+++"
    binary: bool = False

    def change(self, hunks: tuple[Hunk, ...]) -> Change:
        old, new = self._paths()
        path = old if new == NO_FILE else new
        if not path or path == NO_FILE:
            raise UserError("the header at line {line} names no file", line=self.line)
        ids, _, mode = self.fields.get("index", "").partition(" ")
        mode = self.fields.get("new mode") or self.fields.get("new file mode") or mode
        blob = ids.partition("..")[2]
        copied = "copy to" in self.fields
        added = copied or old == NO_FILE or "new file mode" in self.fields or _absent(self.old, hunks, "+")
        removed = new == NO_FILE or "deleted file mode" in self.fields or _absent(self.new, hunks, "-")
        renamed = "rename to" in self.fields and not (added or removed)
        if not (hunks or self.binary or self._whole_without_hunks(blob)):
            raise UserError("the file at line {line} has a header but no hunk", line=self.line)
        return Change(
            path,
            "added" if added else "removed" if removed else "renamed" if renamed else "modified",
            hunks,
            old_path=old if renamed else None,
            mode="" if mode == "100644" else mode,
            old_mode=self.fields.get("old mode", ""),
            blob=blob if blob.strip("0") else "",
            unread="binary" if self.binary else "unavailable" if copied and not hunks else None,
        )

    def sides(self) -> tuple[str, str]:
        """Returns the old and the new name with the compared folders, which `change` may leave out."""
        is_from_git = "rename to" in self.fields or (self.git is not None and _twice_named(self.git))
        if is_from_git or self.old is None or self.new is None:
            return self._paths()
        old, new = _named(self.old), _named(self.new)
        return (old[2:] if old.startswith(_PREFIXES) else old), (
            new[2:] if new.startswith(_PREFIXES) else new
        )

    def _whole_without_hunks(self, blob: str) -> bool:
        """Tells whether the header is all there is, as for a rename, a new mode or an empty file."""
        if self.new is not None:
            return False
        if "deleted file mode" in self.fields:
            return True
        if "new file mode" in self.fields:
            return blob[:7] in ("", "e69de29", "473a0f4")  # the empty blob, in SHA-1 and SHA-256
        return not blob and not self.fields.keys().isdisjoint({"rename to", "copy to", "new mode"})

    def _paths(self) -> tuple[str, str]:
        for verb in ("rename", "copy"):
            if f"{verb} from" in self.fields and f"{verb} to" in self.fields:
                return _unquoted(self.fields[f"{verb} from"]), _unquoted(self.fields[f"{verb} to"])
        if self.git is not None and (path := _twice_named(self.git)):
            return path, path
        if self.old is None or self.new is None:
            raise UserError("the paths at line {line} cannot be told apart", line=self.line)
        return _without_prefixes(_named(self.old), _named(self.new))


def _absent(side: str | None, hunks: tuple[Hunk, ...], kind: str) -> bool:
    """`diff -N` dates a missing file at the epoch. So do reproducible builds, hence the look at the lines."""
    return bool(side and _EPOCH.search(side)) and all(
        line.kind == kind for hunk in hunks for line in hunk.lines
    )


def _twice_named(both: str) -> str | None:
    """Outside a rename git names one path twice, so the cut is near the middle, whatever the path holds."""
    middle = len(both) // 2
    for cut in sorted(range(max(middle - 20, 0), middle + 20), key=lambda cut: abs(cut - middle)):
        if both[cut : cut + 1] == " ":
            old, new = _unquoted(both[:cut]), _unquoted(both[cut + 1 :])
            if old == new:
                return new  # --no-prefix
            if "/" in new and old.partition("/")[2] == new.partition("/")[2]:
                return new.partition("/")[2]
    return None


def _named(side: str) -> str:
    quoted = re.match(_QUOTED, side)
    if quoted:
        return _unquoted(quoted[0])
    return side.partition("\t")[0] if "\t" in side else _TIME.sub("", side.rstrip()).rstrip()


def _without_prefixes(old: str, new: str) -> tuple[str, str]:
    if NO_FILE in (old, new):
        return old.removeprefix("a/").removeprefix("./"), new.removeprefix("b/").removeprefix("./")
    old, new = old.removeprefix("./"), new.removeprefix("./")
    same_below = old != new and "/" in new and old.partition("/")[2] == new.partition("/")[2]
    if same_below or (old[:2] != new[:2] and old.startswith(_PREFIXES) and new.startswith(_PREFIXES)):
        return old.partition("/")[2], new.partition("/")[2]
    return old, new


def _unquoted(path: str) -> str:
    if not re.fullmatch(_QUOTED, path):
        return path
    escaped = path[1:-1].encode(errors="replace")
    return decode_path(
        _ESCAPE.sub(lambda m: codecs.decode(m[0], "unicode_escape").encode("latin-1"), escaped)
    )
