"""Reads a diff file so that `ignore` holds even when the diff compares folders outside the project.

`git diff --no-index old new` names the project's `app/pay.py` as `new/app/pay.py`. Nothing in the diff
says where the project's part of that path starts, so each ending of it is held against `ignore`.
"""

import os
from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.diff.headers import NO_FILE
from bot.diff.parse import DiffEntry, parse_entries
from bot.diff.series import refuse_series
from bot.paths import folders_above, matches
from bot.record.subject import Change


def changes_in(data: bytes, name: str, ignore: Sequence[str], tracked: Collection[str]) -> list[Change]:
    """An ignored file gets the name under which it is ignored. `tracked` are the project's files."""
    entries = parse_entries(data, name)
    refuse_series(entries, name)
    if not ignore:
        return [entry.change for entry in entries]
    folders = {folder for path in tracked for folder in folders_above(path)} - {""}
    is_from_the_root = not any(map(_compares_two_places, entries)) and any(
        _starts_at_the_root(entry, folders) for entry in entries
    )
    if is_from_the_root:
        return [entry.change for entry in entries]
    return [_as_ignored(entry, ignore, folders) for entry in entries]


def _compares_two_places(entry: DiffEntry) -> bool:
    return entry.change.status == "modified" and entry.old != entry.new


def _starts_at_the_root(entry: DiffEntry, folders: Collection[str]) -> bool:
    """An added file looks the same in both kinds of diff, so only its first folder can tell."""
    if entry.change.status == "modified":
        return True
    path = entry.change.path
    top, slash, _ = path.partition("/")
    # git drops the first slash of an absolute path.
    return not slash or (top + slash in folders and not os.path.lexists(f"/{path}"))


def _as_ignored(entry: DiffEntry, ignore: Sequence[str], folders: Collection[str]) -> Change:
    change = entry.change
    if change.status == "modified" and not _compares_two_places(entry):
        return change
    old, new = (_ignored_ending(side, ignore, folders) for side in (entry.old, entry.new))
    if path := old if change.status == "removed" else new:
        return replace(change, path=path)
    return replace(change, old_path=old) if old else change


def _ignored_ending(path: str, ignore: Sequence[str], folders: Collection[str]) -> str | None:
    path = "" if path == NO_FILE else path.replace("\\", "/")
    for above in folders_above(path):
        ending = path.removeprefix(above)
        if ending and matches(ignore, ending):
            return ending
        if above and ending[: ending.rfind("/") + 1] in folders:  # this is the project's name for it
            break
    return None
