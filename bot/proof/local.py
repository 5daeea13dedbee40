"""Runs a plan on this machine, in a throw-away copy of the project. The work tree is only read."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from bot import data
from bot.code.git import CommitTree, Git
from bot.errors import UserError
from bot.paths import name_of
from bot.proof.runner import NotTestedError, Runner, Workspace
from bot.proof.sandbox import Sandbox
from bot.record.subject import LINK, SUBMODULE
from bot.subject.revision import Revision


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="multimind-proof-", ignore_cleanup_errors=True) as folder:
        yield Path(folder).resolve()


@contextmanager
def open_copy(
    plan: Mapping[str, Any], revision: Revision, sandbox: Sandbox, should_stop: Callable[[], object] = bool
) -> Iterator[Runner]:
    """Copies the change's sources and the project's dependencies. No git folder enters the sandbox."""
    with scratch_folder() as scratch:
        copy, cache, project = scratch / "copy", scratch / "cache", Git(sandbox.project)
        workspace = Workspace(copy, scratch / "git", scratch / "index")
        try:
            for folder in (copy, cache):
                folder.mkdir()
            workspace.git("init", "--quiet", "--template=")
            objects = project.ask("rev-parse", "--path-format=absolute", "--git-path", "objects")
            (scratch / "git/objects/info/alternates").write_text(f"{objects}\n")
            if isinstance(revision.head_tree, CommitTree):
                change = revision.head_tree.commit
            else:
                change = _with_changes(workspace, revision, sandbox.project)
            sides = {"base": revision.merge_base, "change": change}
            trees = {side: workspace.tree_without(tree, plan["remove"]) for side, tree in sides.items()}
            workspace.git("read-tree", "--reset", "-u", trees["change"])
            _copy_dependencies(project, copy)
            workspace.keep_what_is_here()
        except (NotTestedError, OSError) as error:
            raise UserError(
                "The project could not be copied for the tests: {why}", why=error.args[-1]
            ) from None
        wrapper, environ = sandbox.wrapper(copy, cache), sandbox.environ(copy, cache)
        yield Runner(workspace, trees, wrapper, environ, plan["seconds"], should_stop)


def _with_changes(workspace: Workspace, revision: Revision, root: Path) -> str:
    """Makes a tree of the work tree as it was reviewed, without what git was told to overlook."""
    workspace.git("read-tree", revision.merge_base)
    modes = workspace.git("ls-files", "-z", "--stage").split(b"\0")
    executable = {os.fsdecode(line.partition(b"\t")[2]) for line in modes if line.startswith(b"100755")}
    entries = []
    for change in revision.changes:
        gone = change.path if change.status == "removed" else change.old_path
        entries += [f"0 {'0' * 40}\t{gone}"] if gone else []
        content = revision.head_tree.read([change.path]).get(change.path) if revision.head_tree else None
        if (root / change.path).is_symlink():
            content, change = os.fsencode((root / change.path).readlink()), replace(change, mode=LINK)
        if content is not None and change.status != "removed":
            blob = (
                workspace.git("hash-object", "-w", "--no-filters", "--stdin", given=content).decode().strip()
            )
            stays_executable = change.path in executable and not change.old_mode
            entries.append(
                f"{change.mode or ('100755' if stays_executable else '100644')} {blob}\t{change.path}"
            )
    workspace.git("update-index", "-z", "--index-info", given=os.fsencode("\0".join([*entries, ""])))
    return workspace.git("write-tree").decode().strip()


def _copy_dependencies(project: Git, copy: Path) -> None:
    """Of all that git does not track, only dependencies, build output and submodules get in."""
    lists = data.load("proof.yml")
    untracked = [name.rstrip("/") for name in project.names("--others", "--directory")]
    wanted = [name for name in untracked if any(fnmatch(name_of(name), one) for one in lists["dependencies"])]
    wanted += [entry.partition("\t")[2] for entry in project.names("--stage") if entry.startswith(SUBMODULE)]
    private = shutil.ignore_patterns(*lists["never_copied"])
    for name in wanted:
        source, target = project.folder / name, copy / name
        if target.resolve() != target:  # the change has put a link in its way
            continue
        target.parent.mkdir(parents=True, exist_ok=True)
        if source.is_dir() and not source.is_symlink():
            shutil.copytree(source, target, symlinks=True, ignore=private, dirs_exist_ok=True)
        elif not target.exists():
            shutil.copy2(source, target, follow_symlinks=False)
