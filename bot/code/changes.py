"""Asks git what a change is. The command line and the Action both read their changes here."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from bot.code.git import CommitTree, Git
from bot.diff.compare import diff_blobs
from bot.diff.parse import MAX_DIFF_BYTES, parse_diff
from bot.paths import MAX_DATA_CHARS, decode_path, extension, listed
from bot.record.subject import SUBMODULE, Change, Tree

_PLAIN_FILE, _NO_FILE = "100644", "000000"
_PATCH = (
    *("diff", "--no-color", "--no-ext-diff", "--no-textconv", "--src-prefix=a/", "--dst-prefix=b/"),
    *("--submodule=short", "--ignore-submodules=dirty", "--full-index", "-M", "-U3"),
)
_EXACT_RENAMES = "-M100%"  # git finds these by their ids, and so without their content
_Status = Literal["added", "modified", "removed", "renamed"]
_STATUSES: dict[str, _Status] = {"A": "added", "D": "removed", "R": "renamed"}


class _Entry(NamedTuple):
    """One changed file as git lists it, without its text."""

    change: Change
    names: list[bytes]
    blobs: list[str]


def changes_between(git: Git, base: CommitTree, head: CommitTree) -> list[Change]:
    """Returns every file that differs between two commits. One whose content is not at hand is unread."""
    entries = list(_entries(git, base.commit, head.commit, _EXACT_RENAMES))
    changes = patched_changes(git, (base.commit, head.commit, "--", *_exclusions(git, entries)), base, head)
    listed_changes = {entry.change.path: entry.change for entry in entries}
    patched = {path for change in changes for path in change.paths}
    return [
        *(_with_identity(change, listed_changes.get(change.path, change)) for change in changes),
        *(change for path, change in listed_changes.items() if path not in patched),
    ]


def renames_between(git: Git, old: str, new: str) -> dict[str, str]:
    """Maps the old name of each file that was renamed between two commits to its new one."""
    entries = [each for each in _entries(git, old, new, _EXACT_RENAMES) if each.change.status != "modified"]
    if {"added", "removed"} <= {entry.change.status for entry in entries}:
        entries += _entries(git, "-M", old, new, "--", *_exclusions(git, entries))
    return {entry.change.old_path: entry.change.path for entry in entries if entry.change.old_path}


def patched_changes(git: Git, arguments: Sequence[str], base: Tree, head: Tree) -> list[Change]:
    """Reads the output of `git diff` with these arguments. `base` and `head` are its two sides."""
    output = git.run(*_PATCH, *arguments, config={"core.quotePath": "true"})
    changes = []
    # Each file is parsed by itself, so that a huge one cannot keep the others from being read.
    for patch in re.split(rb"\n(?=diff --git )", output) if output else ():
        if len(output) > MAX_DIFF_BYTES and len(patch) > MAX_DATA_CHARS:
            header = patch.partition(b"\n--- ")[0] + b"\nGIT binary patch\n"
            changes += [replace(each, unread="unavailable") for each in parse_diff(header, "git diff")]
        else:
            changes += parse_diff(patch.removesuffix(b"\n") + b"\n", "git diff")
    # git also calls UTF-16 binary, and any file that is very large or marked -diff.
    doubtful = [each for each in changes if each.unread == "binary" and not _has_binary_name(each)]
    old = base.read([each.old_path or each.path for each in doubtful if each.status != "added"])
    new = head.read([each.path for each in doubtful if each.status != "removed"])
    compared = {
        each: diff_blobs(each, old.get(each.old_path or each.path), new.get(each.path)) for each in doubtful
    }
    return [compared.get(change, change) if change.unread else change for change in changes]


def _entries(git: Git, *arguments: str) -> Iterator[_Entry]:
    fields = iter(git.run("diff-tree", "-r", "-z", "--raw", "--no-abbrev", *arguments).split(b"\0")[:-1])
    for facts in fields:
        old_mode, mode, old_blob, blob, letter = facts.decode().removeprefix(":").split()
        status = _STATUSES.get(letter[0], "modified")
        names = [next(fields), next(fields)] if status == "renamed" else [next(fields)]
        change = Change(
            decode_path(names[-1]),
            status,
            old_path=decode_path(names[0]) if status == "renamed" else None,
            mode="" if mode in (_PLAIN_FILE, _NO_FILE) else mode,
            old_mode="" if old_mode == mode or _NO_FILE in (old_mode, mode) else old_mode,
            blob=old_blob if status == "removed" else blob,
            unread=None if old_blob == blob else "unavailable",
        )
        sides = ((old_mode, old_blob), (mode, blob))
        yield _Entry(change, names, [each for kind, each in sides if kind not in (_NO_FILE, SUBMODULE)])


def _exclusions(git: Git, entries: Sequence[_Entry]) -> list[str]:
    """Returns pathspecs that leave out the files whose content is missing, as git would fail on them."""
    git.fetch_on_demand(blob for each in entries if not _has_binary_name(each.change) for blob in each.blobs)
    missing = git.missing({blob for entry in entries for blob in entry.blobs})
    unreadable = (entry for entry in entries if not missing.isdisjoint(entry.blobs))
    return [f":(top,literal,exclude){os.fsdecode(name)}" for entry in unreadable for name in entry.names]


def _with_identity(change: Change, as_listed: Change) -> Change:
    """Adds the id and the mode that a patch without hunks omits. They are all that its digest has."""
    if change.hunks or (change.status != "removed" and change.blob):
        return change
    return replace(change, blob=as_listed.blob, mode="" if change.status == "removed" else as_listed.mode)


def _has_binary_name(change: Change) -> bool:
    return extension(change.path) in listed("binary")
