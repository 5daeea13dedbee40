"""Runs a plan's tests on the change, on its merge base and on the fixed change, and reads only exit statuses.

Both doors use it. On GitHub it runs as a script in a job without secrets, so it needs nothing but git and the
standard library of Python 3.8. Every side is put at the same path, where an editable install looks for it.
"""

from __future__ import annotations

import base64
import contextlib
import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import zlib
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

VERSION = 1
REPEATS = 2  # a racy test can pass on faulty code
MAX_OUTPUT_BYTES = 5_000_000
KEPT_BYTES = 6000
MAX_NEW_PROCESSES = 500
POLL_SECONDS = 0.02
NOT_A_COMMAND = (126, 127)  # the shell's statuses for a program that it cannot start
THE_JOBS_OWN = ("ACTIONS_", "GITHUB_", "PROOF_PLAN")  # variables that no test gets
# Python trusts cached bytecode whose source has the same size and second, as the other side's may have.
VARIABLES = {"PYTHONDONTWRITEBYTECODE": "1", "CI": "true", "NO_COLOR": "1"}
# How pytest, Node, Go and Cargo say that they ran no test, and that they did run one.
RAN_NONE = re.compile(
    r"\b[1-9]\d* (skipped|deselected|xfailed)\b|\bpass 0\b|\b0 passed|no tests to run|--- SKIP"
)
RAN_SOME = re.compile(r"\b[1-9]\d* passed\b|\bpass [1-9]|--- PASS|^ok\s+\S+\s+\S+$", re.MULTILINE)
UNITTEST_RAN_NONE = re.compile(r"^Ran (\d+) tests? in .*\s+OK \(skipped=\1\)", re.MULTILINE)


class NotTestedError(Exception):
    """Ends one test, or all. Its argument is one of the reasons in `bot/record/proof.py`."""


class Workspace:
    """A folder whose sources can be made those of any tree. The git folder's own index is left alone."""

    def __init__(self, folder: Path, git_folder: Path, index: Path) -> None:
        self.folder, self.git_folder, self._index = folder.resolve(), git_folder, index
        self._set_up: set[str] = set()

    def git(self, *arguments: str, given: bytes = b"") -> bytes:
        environ = {"PATH": os.environ.get("PATH", os.defpath), "GIT_CONFIG_NOSYSTEM": "1"}
        environ.update(GIT_DIR=str(self.git_folder), GIT_INDEX_FILE=str(self._index))
        settings = ["-c", f"core.hooksPath={os.devnull}", "-c", "core.fsmonitor=false"]
        command = ["git", *settings, f"--work-tree={self.folder}", *arguments]
        done = subprocess.run(command, input=given, env=environ, cwd=self.folder, capture_output=True)
        if done.returncode:
            raise NotTestedError("checkout", done.stderr.decode(errors="replace"))
        return done.stdout

    def tree_without(self, commit: str, paths: Sequence[str]) -> str:
        """Makes a tree that lacks these files. It leaves that tree in the index."""
        self.git("read-tree", commit)
        self.git(
            "update-index", "-z", "--force-remove", "--stdin", given=os.fsencode("\0".join([*paths, ""]))
        )
        return self.git("write-tree").decode().strip()

    def keep_what_is_here(self) -> None:
        """Spares the untracked files that the set-up has made from each later cleaning."""
        self._set_up = self._untracked()

    def switch_to(self, tree: str) -> None:
        """Restores clean sources. What git ignores stays, so that dependencies and builds do."""
        self.git("read-tree", "--reset", "-u", tree)
        for name in self._untracked() - self._set_up:
            remove(self.folder / name.rstrip("/"))

    def new_file(self, name: str, may_exist: bool) -> Path:
        file = self.folder / name
        inside = file.resolve() == file and self.folder in file.parents
        if not inside or ".git" in name.lower().split("/") or (file.exists() and not may_exist):
            raise NotTestedError("path")
        return file

    def _untracked(self) -> set[str]:
        names = self.git("ls-files", "-z", "--others", "--exclude-standard", "--directory")
        return set(os.fsdecode(names).split("\0")) - {""}


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path, ignore_errors=True)
    else:
        with contextlib.suppress(OSError):
            path.unlink()


class Runner:
    """`wrapper` is the sandbox's command, which gets the shell's command as its further arguments."""

    def __init__(
        self,
        workspace: Workspace,
        trees: Mapping[str, str],
        wrapper: Sequence[str],
        environ: Mapping[str, str],
        seconds: float,
        should_stop: Callable[[], object] = bool,
    ) -> None:
        self._workspace, self._trees, self._wrapper = workspace, trees, wrapper
        self._environ, self._should_stop = {**environ, **VARIABLES}, should_stop
        self._deadline = time.monotonic() + seconds
        self._output = ""

    def run(self, test: Mapping[str, Any]) -> dict[str, Any]:
        """Runs a test on its sides, for as long as another side could add to what is known."""
        result: dict[str, Any] = {"passed": {}, "output": "", "why": ""}
        try:
            for side in test["sides"]:
                passed = result["passed"][side] = self._run_side(test, side)
                if side == "change":
                    result["output"] = self._output
                    if any(passed) and not test.get("every_side"):
                        break
        except NotTestedError as error:
            result["why"] = error.args[0]
            result["output"] = result["output"] or "".join(error.args[1:])
        return result

    def _run_side(self, test: Mapping[str, Any], side: str) -> list[bool]:
        passed: list[bool] = []
        for _ in range(REPEATS):
            self._workspace.switch_to(self._trees["base" if side == "base" else "change"])
            files = [self._workspace.new_file(one["path"], test["replaces"]) for one in test["files"]]
            try:
                self._write(test, files, side)
                if test["prepare"] and not self._passes(test["prepare"], test["prepare_seconds"]):
                    raise NotTestedError("prepare", self._output)
                command = test["run"].replace("{test}", shlex.quote(test["target"]))
                passed.append(self._passes(command, test["seconds"]))
                if passed[-1] and _ran_nothing(self._output):  # a test that is skipped has not passed
                    passed[-1] = False
                    if side == "change":
                        raise NotTestedError("skipped", self._output)
            finally:
                for file in (file for file in files if file.resolve() == file):  # git may ignore its folder
                    remove(file)
        return passed

    def _write(self, test: Mapping[str, Any], files: Sequence[Path], side: str) -> None:
        try:
            for file, written in zip(files, test["files"]):  # noqa: B905
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(written["content"].encode(errors="replace"))
        except OSError:
            raise NotTestedError("path") from None
        if side == "fix":
            self._workspace.git("apply", "--index", "--whitespace=nowarn", given=test["patch"].encode())

    def _passes(self, command: str, seconds: float) -> bool:
        with tempfile.TemporaryFile() as output:
            process = subprocess.Popen(
                [*self._wrapper, "/bin/sh", "-c", command],
                cwd=self._workspace.folder,
                env=self._environ,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
            try:
                self._watch(process, output.fileno(), time.monotonic() + seconds)
            finally:
                with contextlib.suppress(ProcessLookupError, PermissionError):
                    os.killpg(process.pid, signal.SIGKILL)
                process.wait()
            start = max(os.fstat(output.fileno()).st_size - KEPT_BYTES, 0)
            tail = os.pread(output.fileno(), KEPT_BYTES, start).decode(errors="replace")
        # Half a line could be half a secret, which nothing would recognise.
        self._output = tail.partition("\n")[2] if start else tail
        if process.returncode in NOT_A_COMMAND:
            raise NotTestedError("command", self._output)
        return process.returncode == 0

    def _watch(self, process: subprocess.Popen[bytes], output: int, limit: float) -> None:
        most_processes = _count_processes() + MAX_NEW_PROCESSES
        while True:
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(POLL_SECONDS)
            if os.fstat(output).st_size > MAX_OUTPUT_BYTES:
                raise NotTestedError("flood")
            if _count_processes() > most_processes and self._is_the_cause(process):
                raise NotTestedError("forks")
            if process.returncode is not None:
                return
            if time.monotonic() > self._deadline or self._should_stop():
                raise NotTestedError("deadline")
            if time.monotonic() > limit:
                raise NotTestedError("timeout")

    def _is_the_cause(self, process: subprocess.Popen[bytes]) -> bool:
        """A job has its machine to itself. Beside a sandbox, other programs start processes too."""
        return not self._wrapper or _count_descendants(process.pid) > MAX_NEW_PROCESSES // 2


def _count_processes() -> int:
    """Counts those of the whole machine, as a test's children can leave its group and root has no limit."""
    return len(os.listdir("/proc")) if Path("/proc/self").exists() else 0  # noqa: PTH208


def _count_descendants(pid: int) -> int:
    """Counts the processes under this one. A sandbox adopts the orphans inside it, so none is missed."""
    children: dict[int, list[int]] = {}
    for name in filter(str.isdigit, os.listdir("/proc")):  # noqa: PTH208
        with contextlib.suppress(OSError, IndexError):
            parent = int(Path("/proc", name, "stat").read_bytes().rpartition(b")")[2].split()[1])
            children.setdefault(parent, []).append(int(name))
    found = [pid]
    for one in found:
        found += children.pop(one, [])
    return len(found) - 1


def _ran_nothing(output: str) -> bool:
    """Tells whether the runner says that it skipped every test. A long output may have lost a pass."""
    if UNITTEST_RAN_NONE.search(output):
        return True
    return len(output) < KEPT_BYTES // 2 and bool(RAN_NONE.search(output)) and not RAN_SOME.search(output)


def encode(values: object) -> str:
    """Packs a plan or its results into one word. GitHub would drop an output that seems to hold a secret."""
    return base64.b64encode(zlib.compress(json.dumps(values).encode(), 9)).decode()


def decode(word: str) -> Any:
    """Returns None for anything that `encode` did not make."""
    try:
        return json.loads(zlib.decompressobj().decompress(base64.b64decode(word), 5_000_000))
    except (ValueError, zlib.error, RecursionError):
        return None


def in_a_checkout(plan: Mapping[str, Any], folder: Path, environ: Mapping[str, str]) -> dict[str, Any]:
    """Runs the plan in the job's own checkout, after the team's set-up steps."""
    if environ.get("RUNNER_ENVIRONMENT") != "github-hosted" and environ.get("SINGLE_USE") != "true":
        raise NotTestedError("self_hosted")
    if environ.get("GITHUB_EVENT_NAME") != "pull_request":
        raise NotTestedError("comment_run")
    with tempfile.TemporaryDirectory() as scratch:
        workspace = Workspace(folder, folder.resolve() / ".git", Path(scratch) / "index")
        if workspace.git("rev-parse", "HEAD").decode().strip() != plan["commit"]:
            raise NotTestedError("other_commit")
        commits = {"base": plan["base"], "change": plan["commit"]}
        trees = {side: workspace.tree_without(commit, plan["remove"]) for side, commit in commits.items()}
        workspace.git("read-tree", "HEAD")
        workspace.git("update-index", "-q", "--refresh")  # so that unchanged files keep their dates
        workspace.git("read-tree", "--reset", "-u", trees["change"])
        if plan["remove"]:
            _keep_only(workspace, list(trees.values()))
        workspace.keep_what_is_here()
        visible = {name: value for name, value in environ.items() if not name.startswith(THE_JOBS_OWN)}
        runner = Runner(workspace, trees, (), visible, plan["seconds"])
        return {test["id"]: runner.run(test) for test in plan["tests"]}


def _keep_only(workspace: Workspace, trees: Sequence[str]) -> None:
    """Replaces the history with these trees, so that no test can ask git for a file that was removed."""
    pack = workspace.git("pack-objects", "--revs", "--stdout", "-q", given="\n".join([*trees, ""]).encode())
    shutil.rmtree(workspace.git_folder)
    workspace.git("init", "--quiet")
    workspace.git("index-pack", "--stdin", given=pack)


def main() -> int:
    plan = decode(os.environ.get("PROOF_PLAN", ""))
    if not isinstance(plan, dict) or plan.get("version") != VERSION:
        print(
            "::error::The plan is empty, or from another version. Use one version of Multi-Mind in all jobs."
        )
        return 1
    results = {"plan": plan["id"], "commit": plan["commit"], "tests": {}, "why": ""}
    try:
        results["tests"] = in_a_checkout(plan, Path.cwd(), os.environ)
    except NotTestedError as error:
        results["why"] = error.args[0]
    # A test's output is never printed, as the runner would obey the commands in it.
    for id_, result in results["tests"].items():
        print(id_, result["why"] or result["passed"])
    with Path(os.environ["GITHUB_OUTPUT"]).open("a") as outputs:
        outputs.write(f"results={encode(results)}\n")
    if results["why"]:
        print(
            f"::error::No test was run ({results['why']}). The comment on the pull request says what to do."
        )
    return 1 if results["why"] else 0


if __name__ == "__main__":
    sys.exit(main())
