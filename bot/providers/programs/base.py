"""Runs a program for one try: in an empty folder, with one seat's credentials and no others."""

import json
import re
import subprocess
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from bot.providers import failures, processes
from bot.providers.attempt import Attempt, RawReply, TryError
from bot.providers.environment import value_of
from bot.providers.failures import RouteError
from bot.providers.route import Route
from bot.providers.services import PROGRAMS

_NOT_LOGGED_IN = r"not logged in|/login|auth method|authorization is required|invalid api key"
_STATUS = r"(?:status|error|code|HTTP)\W{1,4}([45]\d\d)\b"


@dataclass(frozen=True)
class Launch:
    arguments: list[str]
    variables: dict[str, str]
    prompt: str


@dataclass(frozen=True)
class Output:
    status: int
    out: str
    err: str


@dataclass
class ProgramConnector(ABC):
    route: Route
    environ: Mapping[str, str]

    @abstractmethod
    def launch(self, attempt: Attempt, files: Path) -> Launch:
        """Builds the command. It may write into `files`, which is not the folder that the program runs in."""

    @abstractmethod
    def read(self, output: Output) -> RawReply: ...

    async def send(self, attempt: Attempt) -> RawReply:
        try:
            with tempfile.TemporaryDirectory(prefix="multimind-", ignore_cleanup_errors=True) as files:
                return self.read(await self._run(self.launch(attempt, Path(files)), Path(files, "empty")))
        except OSError as error:
            raise self._broken(str(error)) from None

    def failed(self, message: str, output: Output, status: int = 0) -> TryError:
        """Explains a program's failure. It passes on its service's errors, with the status in their text."""
        quoted = message or "\n".join((output.err or output.out).strip().splitlines()[-3:])
        stated = re.search(_STATUS, quoted, re.IGNORECASE)
        status = 401 if re.search(_NOT_LOGGED_IN, quoted, re.IGNORECASE) else status
        status = status or (int(stated[1]) if stated else 0)
        if status or message:
            return failures.rejected(self.route, status, quoted)
        return self._broken(quoted or f"exit status {output.status}")

    def _broken(self, detail: str) -> TryError:
        return RouteError(
            "{service} did not run ({detail}). Update it with: npm install -g {package}",
            self.route,
            detail,
            package=PROGRAMS[self.route.model.maker].package,
        )

    async def _run(self, launch: Launch, folder: Path) -> Output:
        folder.mkdir()
        names = PROGRAMS[self.route.model.maker].credentials
        variables = {name: value_of(self.environ, name) for name in names} | launch.variables
        environ = processes.basic_environment(self.environ) | {k: v for k, v in variables.items() if v}
        command = [self.route.program, *launch.arguments]
        process = await processes.start(command, environ, folder=folder, stderr=subprocess.PIPE)
        try:
            out, err = await process.communicate(launch.prompt.encode(errors="replace"))
        finally:
            await processes.end(process)
        return Output(process.returncode or 0, out.decode(errors="replace"), err.decode(errors="replace"))


def write_file(path: Path, text: str) -> str:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", errors="replace")
    return str(path)


def json_objects(text: str) -> list[object]:
    """Finds the JSON objects that start a line. Programs print notices around them."""
    found = []
    for opening in re.finditer(r"^\{", text, re.MULTILINE):
        try:
            found.append(json.JSONDecoder().raw_decode(text, opening.start())[0])
        except (ValueError, RecursionError):
            continue
    return found
