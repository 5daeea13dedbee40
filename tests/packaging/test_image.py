"""The Dockerfile's entry point debates a pull request, with only what a runner gives a container.

Its own steps run in a new virtual environment. `make image` tries the real image, with Docker or buildah.
"""

import json
import os
import re
import shutil
import sys
from pathlib import Path

from pathspec import GitIgnoreSpec

from tests.packaging.installing import plant_a_bot
from tests.servers.github import outputs
from tests.shop import BAD_ORDERS, injection
from tests.tools import INSTALLER, ROOT, run
from tests.world import open_world

IMAGE, BUILDER = os.environ.get("REAL_IMAGE"), os.environ.get("REAL_BUILDER", "docker")
BUILDAH_SETTINGS = INSTALLER | {
    name: value
    for name, value in os.environ.items()
    if name.startswith(("BUILDAH_", "CONTAINERS_", "STORAGE_"))
}
STEPS = re.findall(r"(?m)^([A-Z]+) (.*)", (ROOT / "Dockerfile").read_text().replace("\\\n", ""))


def in_context(path):
    """Unlike git, Docker anchors each pattern at the top, and the last one that matches always wins."""
    for line in reversed((ROOT / ".dockerignore").read_text().split()):
        if GitIgnoreSpec.from_lines([f"/{line.removeprefix('!')}"]).match_file(path):
            return line.startswith("!")
    return True


def built_in_a_virtual_environment(folder):
    run(sys.executable, "-m", "venv", folder / "python")
    path, work = f"{folder / 'python/bin'}{os.pathsep}{os.defpath}", folder / "work"
    for name, words in STEPS:
        assert name in ("FROM", "WORKDIR", "COPY", "RUN", "ENTRYPOINT")
        if name == "COPY":
            *sources, target = words.split()
            for source in (ROOT / source for source in sources):
                files = [file for file in (source, *source.rglob("*")) if file.is_file()]
                for file in (file for file in files if in_context(file.relative_to(ROOT))):
                    copy = work / target / (file.name if file == source else file.relative_to(source))
                    copy.parent.mkdir(parents=True, exist_ok=True)
                    shutil.copy(file, copy)
        elif name == "RUN" and words.startswith("apt-get"):
            for program in re.search(r"--no-install-recommends ([^&]+)", words)[1].split():
                (folder / "python/bin" / program).symlink_to(shutil.which(program))
        elif name == "RUN":
            run("/bin/sh", "-c", words, cwd=work, env=INSTALLER | {"PATH": path})
    shutil.rmtree(work)
    assert list(folder.glob("python/lib/*/site-packages/bot/__pycache__/action.*.pyc"))
    entry = json.loads(dict(STEPS)["ENTRYPOINT"])
    # Only the programs that the Dockerfile installs are at hand.
    own = {"PATH": str(folder / "python/bin"), "HOME": str(folder)}
    return lambda environ: run(*entry, env=environ | own, cwd=environ["GITHUB_WORKSPACE"])


def in_docker(environ):
    folder = Path(environ["GITHUB_WORKSPACE"]).parent
    options = ["--rm", "--network=host", f"--volume={folder}:{folder}", f"--workdir={folder}/workspace"]
    return run(
        "docker", "run", *options, *(f"--env={name}={value}" for name, value in environ.items()), IMAGE
    )


def in_buildah(environ):
    """`buildah run` ignores the image's entry point, so that is read from the image and given to it."""

    def buildah(*arguments):
        return run("buildah", *arguments, env=BUILDAH_SETTINGS)

    folder = Path(environ["GITHUB_WORKSPACE"]).parent
    options = ["--network=host", f"--volume={folder}:{folder}", f"--workingdir={folder}/workspace"]
    options += [f"--env={name}={value}" for name, value in environ.items()]
    entry = json.loads(buildah("inspect", "--type=image", IMAGE))["OCIv1"]["config"]["Entrypoint"]
    container = buildah("from", "--pull=never", IMAGE).strip()
    try:
        return buildah("run", *options, container, "--", *entry)
    finally:
        buildah("rm", container)


def test_the_entry_point_debates_beside_a_checkout_that_has_its_own_bot(tmp_path):
    builders = {"docker": in_docker, "buildah": in_buildah}
    start = builders[BUILDER] if IMAGE else built_in_a_virtual_environment(tmp_path)
    with open_world(tmp_path, over_http=True) as world:
        world.cast.claims = [injection()]
        pull = world.github.open_pull({"shop/orders.py": BAD_ORDERS})
        key = world.models.environ()["OPENROUTER_API_KEY"]
        environ = world.environ(pull.event("opened"), keys=False, openrouter_api_key=key)
        workspace = Path(environ["GITHUB_WORKSPACE"])
        plant_a_bot(workspace)
        log = start(environ | {"PYTHONPATH": str(workspace)})
        assert world.gate(pull) == "failure", log
        assert "SQL injection" in world.comment(pull)
        assert "SQL injection" in world.report(pull)
    assert json.loads((workspace / outputs(environ)["result-file"]).read_text())["verdict"] == "blocked"
    assert [line for line in log.splitlines() if key in line] == [f"::add-mask::{key}"]
