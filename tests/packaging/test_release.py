"""The release's last step, on a real clone. Only `docker` is a stand-in."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.tools import ROOT, run

IMAGE = f"registry.invalid/acme/multi-mind@sha256:{'ab' * 32}"
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
DOCKER = """#!/bin/sh
[ "$1 $2" = "manifest inspect" ] && { [ "$PACKAGE" = public ] || [ -f "$DOCKER_CONFIG/config.json" ]; }
"""


class Clone:
    def __init__(self, folder):
        self.folder, self.origin, self.work = folder, folder / "origin", folder / "work"
        run("git", "init", "--bare", "--initial-branch=main", self.origin)
        run("git", "clone", self.origin, self.work)
        shutil.copy(ROOT / "action.yml", self.work)
        shutil.copytree(ROOT / ".github/workflows", self.work / ".github/workflows")
        self.commit()
        (folder / "docker").write_text(DOCKER)
        (folder / "docker").chmod(0o755)
        (folder / "config.json").write_text("{}")  # the job is logged in

    def commit(self):
        git = ("git", "-C", self.work, "-c", "user.name=A", "-c", "user.email=a@example.invalid")
        run(*git, "checkout", "-B", "main", *(["origin/main"] if self.refs() else []))
        run(*git, "add", ".")
        run(*git, "commit", "--allow-empty", "--message", "Work")
        run(*git, "push", "origin", "main")

    def release(self, version, image, package="public"):
        path = f"{self.folder}{os.pathsep}{os.environ['PATH']}"
        env = {"PATH": path, "PACKAGE": package, "DOCKER_CONFIG": self.folder, "TMPDIR": self.folder}
        command = [ROOT / ".ci/tag-release", version, image]
        return subprocess.run(command, cwd=self.work, env=env, capture_output=True, text=True)

    def refs(self):
        listed = run("git", "-C", self.origin, "for-each-ref", "--format=%(refname:short) %(objectname)")
        return dict(line.split() for line in listed.splitlines())

    def action(self, ref):
        return run("git", "-C", self.origin, "show", f"{ref}:action.yml")


@pytest.fixture
def clone(tmp_path):
    return Clone(tmp_path)


def test_the_tags_start_from_the_image_and_the_branch_still_builds(clone):
    assert clone.release("v0.2.0", IMAGE).returncode == 0
    assert clone.refs()["v0"] == clone.refs()["v0.2.0"]
    pinned = ACTION | {"runs": {"using": "docker", "image": f"docker://{IMAGE}"}}
    assert yaml.safe_load(clone.action("v0")) == pinned
    assert yaml.safe_load(clone.action("main"))["runs"]["image"] == "Dockerfile"
    checker = Path(sys.executable).with_name("check-jsonschema")
    (clone.folder / "action.yml").write_text(clone.action("v0"))
    run(checker, "--builtin-schema", "vendor.github-actions", clone.folder / "action.yml")


def test_without_an_image_the_tags_build(clone):
    assert clone.release("v0.2.0", "").returncode == 0
    assert clone.action("v0") == clone.action("v0.2.0") == clone.action("main")


@pytest.mark.parametrize("image", [IMAGE, ""])
def test_the_tags_push_no_workflow_and_name_their_source(clone, image):
    clone.release("v0.2.0", image)
    history = run("git", "-C", clone.origin, "log", "--name-only", "--format=%b", "v0")
    assert history.split() == ["From", f"{clone.refs()['main']}.", "action.yml"]


@pytest.mark.parametrize(
    ("image", "package", "words"),
    [(IMAGE, "private", "Make the package public"), (IMAGE[:-64], "public", "not an image with a digest")],
)
def test_no_tag_names_an_image_that_others_cannot_pull(clone, image, package, words):
    done = clone.release("v0.2.0", image, package)
    assert (done.returncode, words in done.stdout, set(clone.refs())) == (1, True, {"main"})


def test_only_the_major_tag_ever_moves(clone):
    clone.release("v0.2.0", IMAGE)
    clone.commit()
    before = clone.refs()
    assert (clone.release("v0.2.0", "").returncode, clone.refs()) == (1, before)
    assert clone.release("v0.3.0", IMAGE).returncode == 0
    after = clone.refs()
    assert after["v0"] == after["v0.3.0"] != after["v0.2.0"] == before["v0.2.0"]
