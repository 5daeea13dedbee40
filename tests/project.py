"""A git repository in which the command line runs, with scripted seats."""

import contextlib
import json
import os
import sys

from bot.cli import main
from tests.cast import Cast
from tests.fakes.connector import scripted_models
from tests.making import Repository
from tests.shop import BASE, injection


class Project(Repository):
    def __init__(self, folder, server):
        super().__init__(folder)
        self.server = server

    def review(self, *arguments):
        result = self.folder.parent / "result.json"
        status = main(["review", *arguments, "--out", str(result.parent / "out"), "--json", str(result)])
        found = json.loads(result.read_text())["not_read"] if status != 2 else []
        return status, {file["path"]: file["reason"] for file in found}

    @property
    def sent(self):
        return "\n".join(request.prompt for request in self.server.requests)

    def filter(self, name, clean, pattern="private/*"):
        """`clean` is Python that makes the stored bytes from `data`."""
        script = self.folder.parent / f"{name}.py"
        script.write_text(
            f"import base64, hashlib, sys\ndata = sys.stdin.buffer.read()\nsys.stdout.buffer.write({clean})\n"
        )
        self.git("config", f"filter.{name}.clean", f"{sys.executable} -I -S {script}")
        self.write({".gitattributes": f"{pattern} filter={name}\n"})

    def touch(self, path):
        os.utime(self.folder / path, (1e9, 1e9))


@contextlib.contextmanager
def open_project(tmp_path, monkeypatch, request):
    (tmp_path / "project").mkdir()
    monkeypatch.chdir(tmp_path / "project")
    with scripted_models(Cast(injection()), monkeypatch, request) as server:
        project = Project(tmp_path / "project", server)
        project.commit(BASE | {".github/multimind.yml": "panel: current\n"}, "Start")
        yield project
