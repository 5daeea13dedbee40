"""Tools that stay out of the tests' environment. Each is installed into the ignored `.cache/` at first use.

`python -m tests.tools actionlint FILE...` runs that linter, for the Makefile.
"""

import fcntl
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
CACHE = ROOT / ".cache"
ACTIONLINT = "1.7.12"
LITELLM = "1.108.22"
NPM = {
    "@actions/expressions": "0.3.61",
    "@octokit/graphql-schema": "16.0.0",
    "@octokit/openapi": "24.0.0",
    "@octokit/webhooks-examples": "7.6.1",
}
# Taken before any test replaces HOME: an installer needs the user's mirrors and certificates, and no key.
INSTALLER = {
    name: value
    for name, value in os.environ.items()
    if re.fullmatch(
        r"PATH|HOME|TMPDIR|\w+_PROXY|\w+_CA_\w+|(PIP|NPM_CONFIG|SSL|CONDA|MAMBA|XDG)_\w+", name, re.IGNORECASE
    )
}


def missing(words):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(words)


def run(*command, env=INSTALLER, status=0, **options):
    done = subprocess.run([str(word) for word in command], env=env, capture_output=True, text=True, **options)
    assert done.returncode == status, f"{command} exited with {done.returncode}\n{done.stdout}\n{done.stderr}"
    return done.stdout


def npm_package(name):
    def install(folder):
        if not shutil.which("npm"):
            missing(f"npm is not installed, and this check needs {name} from it")
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            run(
                "npm", "install", "--ignore-scripts", "--no-audit", "--prefix", scratch, f"{name}@{NPM[name]}"
            )
            package = Path(scratch, "node_modules", name)
            for file in package.glob("generated/*.json"):  # 400 MB, of which one file is needed
                if file.name != "api.github.com.json":
                    file.unlink()
            package.rename(folder)

    return _installed(f"{name.replace('/', '-')}-{NPM[name]}", install)


def actionlint():
    return _from_conda_forge("actionlint", f"actionlint={ACTIONLINT}")


def bubblewrap():
    return _from_conda_forge("bwrap", "bubblewrap")


def act():
    return _from_conda_forge("act", "act")


def _from_conda_forge(program, package):
    def install(folder):
        if not shutil.which("micromamba"):
            missing(f"{program} is not on PATH, and there is no micromamba to install it with")
        run("micromamba", "create", "-y", "--no-rc", "-p", folder, "-c", "conda-forge", package)

    return shutil.which(program) or _installed(package.replace("=", "-"), install) / "bin" / program


def litellm():
    def install(folder):
        run(sys.executable, "-m", "venv", folder)
        run(folder / "bin" / "pip", "install", "--quiet", "--no-compile", f"litellm[proxy]=={LITELLM}")

    return _installed(f"litellm-{LITELLM}", install) / "bin" / "litellm"


def _installed(name, install):
    """Several test processes may ask at once, and an install may have been interrupted."""
    CACHE.mkdir(exist_ok=True)
    folder = CACHE / name
    with (CACHE / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / ".installed").exists():
            shutil.rmtree(folder, ignore_errors=True)
            install(folder)
            (folder / ".installed").touch()
    return folder


if __name__ == "__main__":
    try:
        sys.exit(subprocess.call([{"actionlint": actionlint}[sys.argv[1]](), *sys.argv[2:]]))
    except pytest.skip.Exception as skipped:
        print(f"Skipped: {skipped.msg}.")
    except pytest.fail.Exception as failed:
        sys.exit(f"{failed.msg}.")
