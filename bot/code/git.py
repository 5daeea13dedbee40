"""Asks git, in a way that runs none of a repository's hooks, filters or helpers."""

import os
import re
import shutil
import subprocess
import tempfile
import weakref
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from bot.code.trees import MAX_FILE_BYTES
from bot.errors import UserError
from bot.paths import decode_path
from bot.record.subject import LINK
from bot.text import clip, decode

# Any other filter may encrypt: git-crypt, transcrypt and the like each choose their own name.
PLAIN_FILTERS = frozenset({"lfs", "nbstripout"})
SAFE_CONFIG = {
    "core.fsmonitor": "false",
    "core.hooksPath": os.devnull,
    "core.quotePath": "false",
    "core.bigFileThreshold": str(MAX_FILE_BYTES),  # larger files are called binary, not compared
    "diff.relative": "false",
    "diff.interHunkContext": "0",
    "protocol.allow": "never",  # a partial clone would fetch, and so run the configured transport
}
_NO_PATH_INSIDE = re.compile(r"^/|^$|\0|(?:^|/)\.\.(?:/|$)")  # git would refuse the whole question


class Git:
    """A repository on this machine, read with the user's own git settings."""

    is_partial = False  # whether the content of its files is fetched only on demand

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def run(self, *arguments: str, given: bytes = b"", config: Mapping[str, str] = {}) -> bytes:
        """Returns git's output, or raises an error in git's own words."""
        done = self._call(arguments, {**self._config, **config}, given)
        if done.returncode:
            problem = clip(" ".join(decode(done.stderr).split()), 300)
            raise UserError("git {command} failed: {problem}", command=arguments[0], problem=problem)
        return done.stdout

    def ask(self, *arguments: str) -> str | None:
        """Returns the one line of git's answer, or None if git says no."""
        done = self._call(arguments, SAFE_CONFIG)
        return None if done.returncode else os.fsdecode(done.stdout).removesuffix("\n")

    def names(self, *arguments: str) -> list[str]:
        """Returns what `git ls-files` lists with these arguments."""
        return [os.fsdecode(name) for name in self.run("ls-files", "-z", *arguments).split(b"\0") if name]

    def commit(self, ref: str) -> str | None:
        return self.ask("rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}")

    def merge_base(self, base: str, head: str, base_name: str) -> str:
        if not (found := self.ask("merge-base", base, head)):
            raise UserError(
                "{ref} shares no commit with this branch. In a shallow clone, run git fetch --unshallow.",
                ref=base_name,
            )
        return found

    def is_ancestor(self, commit: str, of: str) -> bool:
        return self.ask("merge-base", "--is-ancestor", "--end-of-options", commit, of) is not None

    def missing(self, objects: Collection[str]) -> set[str]:
        """Returns those of the object ids that the repository does not hold."""
        answers = self.run("cat-file", "--batch-check", given=as_lines(objects)) if objects else b""
        return {line.split()[0] for line in answers.decode().splitlines() if line.endswith(" missing")}

    def fetch_on_demand(self, blobs: Iterable[str]) -> None:
        """Lets a partial repository fetch these blobs. The user's own repository never fetches."""

    def attribute(self, attribute: str, paths: Iterable[str], *options: str) -> dict[str, str]:
        """Returns the value of a git attribute for each of the paths that has one."""
        inside = (path for path in paths if not _NO_PATH_INSIDE.search(path))
        given = b"".join(os.fsencode(path) + b"\0" for path in inside)
        words = self.run("check-attr", "-z", "--stdin", *options, attribute, given=given).split(b"\0")
        pairs = zip(words[::3], words[2::3], strict=False)
        return {
            decode_path(path): decode_path(value)
            for path, value in pairs
            if value not in (b"unspecified", b"unset")
        }

    def has_filter(self, name: str) -> bool:
        """Tells whether git would run a program of that name on `git add`."""
        return any(self.ask("config", "--get", f"filter.{name}.{key}") for key in ("clean", "process"))

    @cached_property
    def _config(self) -> dict[str, str]:
        """Empties each configured filter, because no switch turns them all off."""
        keys = (self.ask("config", "-z", "--name-only", "--get-regexp", r"^filter\.") or "").split("\0")
        emptied = {"clean": "", "smudge": "", "process": "", "required": "false"}
        drivers = {key.rpartition(".")[0] for key in keys if key}
        if any("=" in driver for driver in drivers):
            raise UserError("A git filter with = in its name cannot be turned off. Name a diff file instead.")
        return SAFE_CONFIG | {f"{name}.{key}": value for name in drivers for key, value in emptied.items()}

    def _environment(self) -> dict[str, str]:
        inherited = {name: value for name, value in os.environ.items() if name != "GIT_DIFF_OPTS"}
        return inherited | {"GIT_OPTIONAL_LOCKS": "0", "LC_ALL": "C"}

    def _command(self, arguments: Sequence[str], config: Mapping[str, str]) -> list[str]:
        options = (word for key, value in config.items() for word in ("-c", f"{key}={value}"))
        return ["git", "-C", str(self.folder), *options, *arguments]

    def _call(
        self, arguments: Sequence[str], config: Mapping[str, str], given: bytes = b""
    ) -> subprocess.CompletedProcess[bytes]:
        command, environment = self._command(arguments, config), self._environment()
        try:
            return subprocess.run(command, input=given, env=environment, capture_output=True, check=False)
        except FileNotFoundError:
            raise UserError("git is not installed. Install it, or name a diff file to review.") from None
        except OSError as error:
            problem = error.strerror
            raise UserError(
                "git {command} failed: {problem}", command=arguments[0], problem=problem
            ) from None


class ScratchRepository(Git):
    """A temporary bare repository. It reads none of the user's git settings, and its folder goes with it."""

    def __init__(self) -> None:
        super().__init__(Path(tempfile.mkdtemp(prefix="multimind-")))
        self.delete = weakref.finalize(self, shutil.rmtree, self.folder, ignore_errors=True)
        self.run("init", "--quiet", "--bare", "--template=")

    @cached_property
    def _config(self) -> dict[str, str]:
        return SAFE_CONFIG | {"core.ignoreCase": "false"}

    def _environment(self) -> dict[str, str]:
        needed = {
            name: os.environ[name] for name in ("PATH", "SYSTEMROOT", "GIT_EXEC_PATH") if name in os.environ
        }
        isolation = {"GIT_CONFIG_NOSYSTEM": "1", "GIT_ATTR_NOSYSTEM": "1", "HOME": str(self.folder)}
        return needed | isolation | {"LC_ALL": "C"}


def as_lines(words: Iterable[str]) -> bytes:
    return "".join(f"{word}\n" for word in words).encode()


class _TreeEntry(NamedTuple):
    blob: str
    is_readable: bool  # A link, a submodule or a file over the cap is not.
    is_link: bool = False


class CommitTree:
    """The files of one commit."""

    def __init__(self, git: Git, commit: str) -> None:
        self.git, self.commit = git, commit

    def paths(self) -> Collection[str]:
        return self._entries.keys()

    def blob(self, path: str) -> str:
        """Returns the git id of a file, or an empty string if there is no such file."""
        return entry.blob if (entry := self._entries.get(path)) else ""

    def read(self, paths: Sequence[str]) -> Mapping[str, bytes]:
        wanted = {path: each.blob for path in paths if (each := self._entries.get(path)) and each.is_readable}
        return self._blobs(wanted)

    def link(self, path: str) -> str:
        entry = self._entries.get(path)
        return decode_path(self._blobs({path: entry.blob}).get(path, b"")) if entry and entry.is_link else ""

    def _blobs(self, wanted: Mapping[str, str]) -> Mapping[str, bytes]:
        if not wanted:
            return {}
        self.git.fetch_on_demand(wanted.values())
        output = self.git.run("cat-file", "--batch", given=as_lines(wanted.values()))
        files, at = {}, 0
        for path in wanted:
            start = output.index(b"\n", at) + 1
            size = output[at:start].split()[-1]
            at = start
            if size.isdigit():
                files[path] = output[start : start + int(size)]
                at += int(size) + 1
        return {path: data for path, data in files.items() if len(data) <= MAX_FILE_BYTES}

    @cached_property
    def _entries(self) -> dict[str, _TreeEntry]:
        sizes = () if self.git.is_partial else ("--long",)  # git needs a file's content to tell its size
        entries = {}
        for line in self.git.run("ls-tree", "-rz", *sizes, "--full-tree", self.commit).split(b"\0")[:-1]:
            facts, _, path = line.partition(b"\t")
            mode, _, blob, *size = facts.decode().split()
            is_small = not size or (size[0].isdigit() and int(size[0]) <= MAX_FILE_BYTES)
            entries[decode_path(path)] = _TreeEntry(blob, mode.startswith("100") and is_small, mode == LINK)
        return entries


class HiddenEditsTree(CommitTree):
    """The staged versions of the files that are marked `--skip-worktree` or `--assume-unchanged`."""

    def __init__(self, git: Git) -> None:
        super().__init__(git, "")

    @cached_property
    def _entries(self) -> dict[str, _TreeEntry]:
        entries = {}
        for line in self.git.names("-v", "--stage"):
            facts, _, path = line.partition("\t")
            tag, mode, blob, _ = facts.split()
            if tag == "S" or tag.islower():
                entries[decode_path(path)] = _TreeEntry(blob, mode.startswith("100"))
        return entries
