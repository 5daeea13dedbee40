"""The command line's sandbox: bubblewrap, with loopback alone and nothing of the user's but toolchains."""

import os
import shlex
import shutil
import subprocess
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from bot import data
from bot.errors import UserError
from bot.text import clip, decode

PROBE_SECONDS = 60
_OFFLINE = {"CARGO_NET_OFFLINE": "true", "GOPROXY": "off", "GOTOOLCHAIN": "local", "LANG": "C.UTF-8"}


@dataclass(frozen=True)
class Sandbox:
    project: Path
    user_environ: Mapping[str, str]
    own_wrapper: str = ""  # from `--sandbox`

    def wrapper(self, copy: Path, cache: Path) -> list[str]:
        """Returns the command that shows the copy at the project's own path, and runs what follows it."""
        if self.own_wrapper:
            words = shlex.split(self.own_wrapper)
            return [
                word.replace("{copy}", str(copy)).replace("{project}", str(self.project)) for word in words
            ]
        program = shutil.which("bwrap", path=self.user_environ.get("PATH")) or "bwrap"
        command = [program, "--unshare-all", "--die-with-parent", "--cap-drop", "ALL", "--proc", "/proc"]
        command += ["--dev", "/dev", "--tmpfs", "/tmp"]
        for path in data.load("proof.yml")["system"]:
            command += ["--ro-bind-try", path, path]
        command += ["--tmpfs", str(self._home), "--bind", str(cache), str(self._home / ".cache")]
        for folder in self._toolchains():
            command += ["--ro-bind-try", str(folder), str(folder)]
        return [*command, "--bind", str(copy), str(self.project), "--chdir", str(self.project)]

    def environ(self, copy: Path, cache: Path) -> dict[str, str]:
        """Of the user's variables, only PATH gets in, behind the project's own virtual environment."""
        root, home = (copy, cache) if self.own_wrapper else (self.project, self._home)
        own = [
            str(root / name / "bin") for name in (".venv", "venv") if (copy / name / "pyvenv.cfg").exists()
        ]
        path = os.pathsep.join([*own, self.user_environ.get("PATH", os.defpath)])
        return {"PATH": path, "HOME": str(home), **_OFFLINE}

    def probe(self, scratch: Path) -> None:
        """Raises an error with the remedy unless a command runs in it. There is never a run without one."""
        try:
            command = [*self.wrapper(scratch, scratch), "/bin/sh", "-c", "echo ready"]
            environ = self.environ(scratch, scratch)
            done = subprocess.run(
                command, cwd=scratch, env=environ, capture_output=True, timeout=PROBE_SECONDS
            )
            problem = (
                "" if b"ready" in done.stdout else decode(done.stderr).strip() or f"exit {done.returncode}"
            )
        except (OSError, ValueError, subprocess.TimeoutExpired) as error:
            problem = str(error)
        if problem and self.own_wrapper:
            raise UserError(
                "The command of --sandbox ran no shell ({problem}). It must run its further arguments.",
                problem=clip(problem, 300),
            )
        if problem:
            raise UserError(
                "Tests run only in a sandbox, and bubblewrap does not work here ({problem}). "
                "Install the package bubblewrap. On Ubuntu 24.04, also give it an AppArmor profile that "
                "allows user namespaces. Elsewhere, name a sandbox of your own with --sandbox COMMAND.",
                problem=clip(problem, 300),
            )

    @property
    def _home(self) -> Path:
        return Path(self.user_environ.get("HOME") or "/home/user")

    def _toolchains(self) -> Iterator[Path]:
        """Lists the known toolchains of the home folder, and the programs of each that PATH leads into."""
        known = data.load("proof.yml")
        yield from (self._home / name for name in known["toolchains"])
        path = self.environ(self.project, self._home)["PATH"]
        # A virtual environment's Python is a link into another installation.
        programs = filter(
            None, (shutil.which(name, path=path) for name in ("python", "python3", "node", "go"))
        )
        folders = [*map(Path, path.split(os.pathsep)), *(Path(one).resolve().parent for one in programs)]
        for root in dict.fromkeys(folder.parent for folder in folders if folder.is_absolute()):
            is_a_toolchain = any(any(root.glob(mark)) for mark in known["toolchain_marks"])
            if (
                is_a_toolchain
                and not root.is_relative_to(self.project)
                and root not in (Path("/"), Path("/usr"))
            ):
                yield from (root / part for part in known["toolchain_parts"])
                yield from [root / "src"] if (root / "pkg/tool").is_dir() else []  # Go's own library
