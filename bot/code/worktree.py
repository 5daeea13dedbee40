"""Reads the change in a local work tree."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from bot.code.changes import patched_changes
from bot.code.filters import as_git_stores
from bot.code.folder import project_root, read_in
from bot.code.git import CommitTree, Git
from bot.code.shareable import ShareableTree, is_source_or_prd
from bot.diff.compare import diff_blobs
from bot.errors import UserError
from bot.paths import decode_path, extension, is_built, is_env_file, listed
from bot.record.subject import LINK, SUBMODULE, Change, Tree
from bot.settings import Settings

_DEFAULT_BRANCHES = ("origin/HEAD", "origin/main", "origin/master", "main", "master", "trunk", "develop")


class Base(NamedTuple):
    ref: str
    commit: str  # the merge base
    is_this_branch: bool  # or its copy on a remote, so that the branch's own commits are not compared


def repository_at(folder: Path) -> Git:
    root = project_root(folder)
    git = Git(root)
    if git.ask("rev-parse", "--is-inside-work-tree") != "true":
        if (root / ".git").exists():
            git.run("rev-parse", "--show-toplevel")  # git's own words say why, such as another owner
        raise UserError(
            "{folder} is not in a git repository. Run this in one, or name a diff file.", folder=folder
        )
    return git


def changes_since(
    git: Git, commit: str, settings: Settings
) -> tuple[list[Change], CommitTree, Tree, list[str]]:
    """Returns the changes, the base's tree, the work tree, and the untracked files that stay local."""
    base, work = CommitTree(git, commit), ShareableTree(git.folder, settings)
    changes, kept_local = patched_changes(git, (commit, "--"), base, work), []
    for name in git.names("--others", "--exclude-standard"):
        if _is_private(name):
            continue
        if name.endswith("/") or is_source_or_prd(git.folder, name, settings):
            changes.append(_untracked(git.folder, name))
        else:
            kept_local.append(decode_path(name))
    known = {change.path for change in changes}
    changes += [
        Change(path, "modified", mode=SUBMODULE) for path in _edited_submodules(git) if path not in known
    ]
    return as_git_stores(changes, git, base), base, work, kept_local


def find_base(git: Git, base_ref: str | None) -> Base:
    head = git.commit("HEAD")
    if not head:
        raise UserError("This repository has no commit yet. Commit once, or name a diff file.")
    refs = (base_ref, f"origin/{base_ref}") if base_ref else _DEFAULT_BRANCHES
    ref, tip = next(((ref, tip) for ref in refs if (tip := git.commit(ref))), ("", None))
    if tip is None and base_ref:
        raise UserError("git knows no branch or commit {ref}. Check the name, or fetch it.", ref=base_ref)
    if tip is None:
        raise UserError("No default branch was found. Name the one to compare with: --base REF.")
    found = git.merge_base(tip, head, ref)
    return Base(ref, found, found == head and _is_this_branch(git, ref))


def _is_this_branch(git: Git, ref: str) -> bool:
    """Tells whether the base is this branch. `HEAD` and a hash ask for uncommitted changes, and are not."""
    name = git.ask("rev-parse", "--verify", "--symbolic-full-name", "--end-of-options", ref)
    if ref in ("HEAD", "@") or not name:
        return False
    branch = git.ask("branch", "--show-current")
    if not branch:  # as CI checks out
        return git.commit(ref) == git.commit("HEAD")
    return re.fullmatch(rf"refs/(?:heads|remotes/[^/]+)/{re.escape(branch)}", name) is not None


def _edited_submodules(git: Git) -> Iterator[str]:
    """Yields the edited submodules. Each is asked apart, or git would run the filters that it configures."""
    entries = git.names("--stage") if (git.folder / ".gitmodules").exists() else []
    for name in (entry.partition("\t")[2] for entry in entries if entry.startswith(SUBMODULE)):
        inner = Git(git.folder / name)
        if inner.folder.is_symlink() or not (inner.folder / ".git").exists():
            continue
        if inner.run("status", "--porcelain", "--ignore-submodules=dirty") or any(_edited_submodules(inner)):
            yield decode_path(name)


def _is_private(name: str) -> bool:
    return is_env_file(name) and not name.endswith((".example", ".sample", ".template"))


def _untracked(root: Path, name: str) -> Change:
    file = root / name
    change = Change(decode_path(name), "added", unread="unavailable")
    if name.endswith("/"):  # a repository of its own, which git would add as a submodule
        return diff_blobs(replace(change, path=change.path[:-1], mode=SUBMODULE), None, b"Subproject\n")
    try:
        if file.is_symlink():
            return diff_blobs(replace(change, mode=LINK), None, os.fsencode(file.readlink()))
        facts = file.stat()
    except OSError:
        return change
    # What will be set aside anyway is not worth reading.
    if extension(name) in listed("binary") or is_built(name):
        return change
    executable = os.name == "posix" and facts.st_mode & 0o100
    return diff_blobs(replace(change, mode="100755" if executable else ""), None, read_in(root, name))
