"""One virtual environment for each side, from one interpreter, under the ignored `.cache/`."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks import BenchError, require

ROOT = Path(__file__).resolve().parent.parent
CACHE = ROOT / ".cache" / "bench"
PEER_VERSION = "0.49.0"
PYTHON = "3.12"  # PR-Agent 0.49 installs on nothing older


@dataclass(frozen=True)
class Install:
    folder: Path

    @property
    def python(self) -> Path:
        return self.folder / "bin" / "python"

    @property
    def packages(self) -> Path:
        return next(self.folder.glob("lib/python*/site-packages"))

    def size(self) -> int:
        """In bytes, with the bytecode, and without the interpreter and pip."""
        files = (path for path in self.folder.rglob("*") if path.is_file() and not path.is_symlink())
        return sum(path.stat().st_size for path in files)

    def pip(self, *arguments: object) -> None:
        pip = [sys.executable, "-m", "pip", "--python", self.python, "--disable-pip-version-check"]
        _run(*pip, "install", "--quiet", "--compile", *arguments)


def find_python(named: str | None) -> tuple[str, str]:
    """The interpreter and its version."""
    for program in [named] if named else _candidates():
        try:
            version = _run(program, "--version").split()[-1]
        except (BenchError, IndexError):
            continue
        if version.startswith(f"{PYTHON}."):
            return program, version
    raise BenchError(
        f"{f'{named} is not' if named else 'There is no'} Python {PYTHON}, which both sides run on. "
        f"Install it, or name it: make bench ARGS='--python /path/to/python{PYTHON}'"
    )


def install_ours(python: str, source: Path = ROOT, name: str = "multimind") -> Install:
    """The Dockerfile's two steps. The second is always repeated, so that today's code is measured."""
    lock = source / "requirements" / "image.txt"
    options = ["--require-hashes", "--only-binary", ":all:", "--no-deps", "--requirement", lock]
    install = _environment(name, python, options, lock.read_text())
    install.pip("--no-index", "--no-build-isolation", "--no-deps", "--force-reinstall", source)
    return _compiled(install, "bot")


def install_revision(python: str, revision: str) -> Install:
    """Installs a revision of this repository, with the packages that it had locked."""
    with tempfile.TemporaryDirectory(prefix="multimind-baseline-") as folder:
        archive = Path(folder, "source.tar")
        _run("git", "-C", ROOT, "archive", "--output", archive, "--end-of-options", revision)
        _run("tar", "-xf", archive, "-C", folder)
        return install_ours(python, Path(folder), "baseline")


def install_peer(python: str) -> Install:
    wanted = f"pr-agent[github]=={PEER_VERSION}"
    return _compiled(_environment("pr-agent", python, [wanted], wanted), "pr_agent")


def _environment(name: str, python: str, arguments: Sequence[object], recipe: str) -> Install:
    install, recipe = Install(CACHE / name), _run(python, "-c", "import sys; print(sys.version)") + recipe
    stamp = CACHE / f"{name}.installed"
    if not (install.python.exists() and stamp.exists() and stamp.read_text() == recipe):
        print(f"Installing {name} into {install.folder.relative_to(ROOT)}", file=sys.stderr)
        stamp.unlink(missing_ok=True)
        _run(python, "-m", "venv", "--clear", "--without-pip", install.folder)
        install.pip(*arguments)
        stamp.write_text(recipe)
    return install


def _compiled(install: Install, package: str) -> Install:
    require(any((install.packages / package).rglob("*.pyc")), f"pip did not byte-compile {package}.")
    return install


def _candidates() -> Iterator[str]:
    yield from filter(None, map(shutil.which, (f"python{PYTHON}", "python3")))
    # pyenv's shim refuses a version that is installed but not selected.
    pyenv = Path(os.environ.get("PYENV_ROOT") or Path.home() / ".pyenv")
    yield from map(str, sorted(pyenv.glob(f"versions/{PYTHON}.*/bin/python")))


def _run(*command: object) -> str:
    words = [str(word) for word in command]
    try:
        done = subprocess.run(words, capture_output=True, text=True)
    except OSError as error:
        raise BenchError(f"{words[0]} cannot be started: {error.strerror}.") from None
    require(done.returncode == 0, f"{' '.join(words)} failed:\n{done.stderr[-2000:]}")
    return done.stdout
