"""Asks git, in a way that runs none of a repository's hooks, filters or helpers."""

import os
import subprocess
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path

from bot.code.trees import MAX_FILE_BYTES
from bot.errors import UserError
from bot.text import clip, decode

# Any other filter may encrypt: git-crypt, transcrypt and the like each choose their own name.
PLAIN_FILTERS = frozenset({"lfs", "nbstripout"})
_CONFIG = {
    "core.fsmonitor": "false",
    "core.hooksPath": os.devnull,
    "core.quotePath": "false",
    "core.bigFileThreshold": str(MAX_FILE_BYTES),  # larger files are called binary, not compared
    "diff.relative": "false",
    "diff.interHunkContext": "0",
    "protocol.allow": "never",  # a partial clone would fetch, and so run the configured transport
}


class Git:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def run(self, *arguments: str, given: bytes = b"") -> bytes:
        done = self._call(arguments, self._config, given)
        if done.returncode:
            problem = clip(" ".join(decode(done.stderr).split()), 300)
            raise UserError("git {command} failed: {problem}", command=arguments[0], problem=problem)
        return done.stdout

    def ask(self, *arguments: str) -> str | None:
        """The answer's one line, or None if git says no."""
        done = self._call(arguments, _CONFIG)
        return None if done.returncode else os.fsdecode(done.stdout).removesuffix("\n")

    def names(self, *arguments: str) -> list[str]:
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

    def filters(self, names: Iterable[str], attribute: str = "filter") -> dict[str, str]:
        """That attribute of each file that has one. Only git knows the rules outside the tree."""
        given = b"".join(os.fsencode(name) + b"\0" for name in names)
        words = self.run("check-attr", "-z", "--stdin", attribute, given=given).split(b"\0")
        pairs = zip(words[::3], words[2::3], strict=False)
        return {decode(path): decode(name) for path, name in pairs if name not in (b"unspecified", b"unset")}

    def has_filter(self, name: str) -> bool:
        """Whether git would run a program of that name on `git add`."""
        return any(self.ask("config", "--get", f"filter.{name}.{key}") for key in ("clean", "process"))

    @cached_property
    def _config(self) -> dict[str, str]:
        """No switch turns filters off, so each configured one is emptied."""
        keys = (self.ask("config", "-z", "--name-only", "--get-regexp", r"^filter\.") or "").split("\0")
        emptied = {"clean": "", "smudge": "", "process": "", "required": "false"}
        drivers = {key.rpartition(".")[0] for key in keys if key}
        if any("=" in driver for driver in drivers):
            raise UserError("A git filter with = in its name cannot be turned off. Name a diff file instead.")
        return _CONFIG | {f"{driver}.{key}": value for driver in drivers for key, value in emptied.items()}

    def _call(
        self, arguments: Sequence[str], config: Mapping[str, str], given: bytes = b""
    ) -> subprocess.CompletedProcess[bytes]:
        env = {name: value for name, value in os.environ.items() if name != "GIT_DIFF_OPTS"}
        env |= {"GIT_OPTIONAL_LOCKS": "0", "LC_ALL": "C"}
        options = (word for key, value in config.items() for word in ("-c", f"{key}={value}"))
        command = ["git", "-C", str(self.folder), *options, *arguments]
        try:
            return subprocess.run(command, input=given, env=env, capture_output=True, check=False)
        except OSError:
            raise UserError("git is not installed. Install it, or name a diff file to review.") from None


class CommitTree:
    def __init__(self, git: Git, commit: str) -> None:
        self._git, self._commit = git, commit

    def paths(self) -> Collection[str]:
        return self._blobs.keys()

    def read(self, paths: Sequence[str]) -> Mapping[str, bytes]:
        wanted = {path: blob for path in paths if (blob := self._blobs.get(path))}
        if not wanted:
            return {}
        output = self._git.run("cat-file", "--batch", given="\n".join([*wanted.values(), ""]).encode())
        files, at = {}, 0
        for path in wanted:
            start = output.index(b"\n", at) + 1
            size = output[at:start].split()[-1]
            at = start
            if size.isdigit():
                files[path] = output[start : start + int(size)]
                at += int(size) + 1
        return files

    @cached_property
    def _blobs(self) -> dict[str, str | None]:
        """None for what is not to be read: a link, a submodule or a file over the cap."""
        blobs = {}
        for entry in filter(None, self._git.run("ls-tree", "-rlz", "--full-tree", self._commit).split(b"\0")):
            facts, _, path = entry.partition(b"\t")
            mode, _, blob, size = facts.decode().split()
            readable = mode.startswith("100") and size.isdigit() and int(size) <= MAX_FILE_BYTES
            blobs[decode(path)] = blob if readable else None
        return blobs


class HiddenEditsTree(CommitTree):
    """The staged versions of the files that are marked `--skip-worktree` or `--assume-unchanged`."""

    def __init__(self, git: Git) -> None:
        super().__init__(git, "")

    def read(self, paths: Sequence[str]) -> Mapping[str, bytes]:
        return {path: data for path, data in super().read(paths).items() if len(data) <= MAX_FILE_BYTES}

    @cached_property
    def _blobs(self) -> dict[str, str | None]:
        blobs = {}
        for entry in self._git.names("-v", "--stage"):
            facts, _, path = entry.partition("\t")
            tag, mode, blob, _ = facts.split()
            if tag == "S" or tag.islower():
                blobs[decode(os.fsencode(path))] = blob if mode.startswith("100") else None
        return blobs
