"""The runner's side of the Action: inputs, outputs, the job summary and workflow commands."""

import contextlib
import os
import secrets
from collections.abc import Mapping
from pathlib import Path
from typing import Literal, TextIO

from bot.gate.history import Origin
from bot.i18n import Words
from bot.providers.environment import keys_in, value_of, without_keys
from bot.providers.services import SERVICES
from bot.render.plain import log_line

MAX_SUMMARY_BYTES = 1_000_000
MAX_ANNOTATION = 4000


class ActionsRunner:
    def __init__(self, environ: Mapping[str, str], out: TextIO) -> None:
        """Its own copy of `environ` gains the keys that came as inputs."""
        self.environ, self.out = dict(environ), out
        names = {service.key_variable: service.action_input for service in SERVICES}
        for variable, name in (names | {"GITHUB_TOKEN": "github-token"}).items():
            self.environ[variable] = self.input(name) or value_of(environ, variable)
        self._keys = keys_in(self.environ)
        server = (environ.get("GITHUB_SERVER_URL") or "https://github.com").rstrip("/")
        self.repository_url = f"{server}/{environ.get('GITHUB_REPOSITORY', '')}"
        run = environ.get("GITHUB_RUN_ID")
        self.run_url = f"{self.repository_url}/actions/runs/{run}" if run else ""
        self.action = environ.get("GITHUB_ACTION_REPOSITORY", "")
        workflow = environ.get("GITHUB_WORKFLOW_REF", "").partition("@")[0] or environ.get("GITHUB_WORKFLOW")
        self.origin = Origin(
            trigger="",
            step=f"{workflow} {environ.get('GITHUB_JOB')} {environ.get('GITHUB_ACTION')}",
            run=f"{run} {environ.get('GITHUB_RUN_ATTEMPT')}",
        )
        self._summarised = 0
        self.unwritten: set[str] = set()  # the files that failed, by their variable or name

    def input(self, name: str) -> str:
        """Reads one of the workflow's inputs, which is empty when it is not set."""
        variable = f"INPUT_{name.upper()}"
        return value_of(self.environ, variable) or value_of(self.environ, variable.replace("-", "_"))

    def mask_keys(self) -> None:
        for key in self._keys:
            print(f"::add-mask::{_escaped(key)}", file=self.out, flush=True)

    def scrub(self, text: str) -> str:
        return without_keys(text, self._keys)

    def annotate(self, level: Literal["notice", "warning", "error"], words: str, **where: object) -> None:
        properties = ",".join(
            f"{name}={_escaped(log_line(str(value))).replace(':', '%3A').replace(',', '%2C')}"
            for name, value in where.items()
        )
        message = _escaped(log_line(self.scrub(words))[:MAX_ANNOTATION])
        print(f"::{f'{level} {properties}'.strip()}::{message}", file=self.out, flush=True)

    def outputs(self, values: Mapping[str, str]) -> None:
        delimiter = f"end_{secrets.token_hex(12)}"
        lines = (
            f"{name}<<{delimiter}\n{value}\n{delimiter}\n" if "\n" in value else f"{name}={value}\n"
            for name, value in values.items()
        )
        self._append("GITHUB_OUTPUT", "".join(lines).encode(errors="replace"))

    def summarise(self, markdown: str) -> None:
        """Adds to the job summary. GitHub drops one that is too long, so it is cut after a paragraph."""
        data = self.scrub(markdown).encode(errors="replace") + b"\n\n"
        room = MAX_SUMMARY_BYTES - self._summarised
        if len(data) > room:
            data = data[: max(room, 0)].rpartition(b"\n\n")[0] + "\n\n…\n".encode()
        self._summarised += len(data)
        self._append("GITHUB_STEP_SUMMARY", data)

    def save_result(self, text: str, job: str = "") -> str:
        """Returns a path relative to the workspace, as only that is the same on the host."""
        workspace = Path(self.environ.get("GITHUB_WORKSPACE") or ".")
        name = f"multimind-result-{job}.json" if job else "multimind-result.json"
        file = workspace / name
        try:
            file.unlink(missing_ok=True)  # a checkout could have put a link here
            with file.open("x", encoding="utf-8") as stream:
                stream.write(self.scrub(text))
        except OSError as error:
            self._not_written(name, error)
            return ""
        # A file of root's would break the runner's clean-up.
        with contextlib.suppress(OSError, AttributeError):
            owner = workspace.stat()
            os.chown(file, owner.st_uid, owner.st_gid)
        return name

    def _append(self, variable: str, data: bytes) -> None:
        if path := self.environ.get(variable):
            try:
                with Path(path).open("ab") as file:
                    file.write(data)
            except OSError as error:
                self._not_written(variable, error)

    def _not_written(self, name: str, error: OSError) -> None:
        self.unwritten.add(name)
        say = Words(self.input("language") or "en")
        values = {"name": name, "cause": error.strerror}
        self.annotate("error", say("{name} cannot be written: {cause}. Check the runner's disk.", **values))


def _escaped(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")
