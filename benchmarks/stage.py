"""Runs either side as a process of its own against the stand-ins, and checks that it did its whole job."""

import contextlib
import json
import re
import shutil
import socketserver
import subprocess
import sys
import tempfile
import threading
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks import require
from benchmarks.installs import Install
from benchmarks.project import project
from benchmarks.script import PEER_HEADER, Script
from tests.cast import SEATS
from tests.servers.github import Pull, outputs
from tests.servers.models import KEYS, Request
from tests.world import World, open_world

STOPWATCH = Path(__file__).with_name("stopwatch.py")
ACTION = ["-I", "-u", "-m", "bot", "action"]  # as the image starts it


@dataclass(frozen=True)
class Taken:
    wall: float  # seconds, from before the interpreter starts until it has exited
    cpu: float
    peak_mib: float  # of resident memory
    calls: Sequence[Request]  # to the models
    requests: int  # to GitHub


@dataclass(frozen=True)
class Sides:
    ours: Install
    peer: Install

    @contextlib.contextmanager
    def stage(self, lines: int, findings: int, looks: bool = False) -> Iterator["Stage"]:
        made = project(lines)
        with (
            tempfile.TemporaryDirectory(prefix="multimind-bench-") as folder,
            open_world(Path(folder), made.base, prefix="/api/v3", over_http=True) as world,
        ):
            world.models.script = Script(made.sites, findings, looks)
            yield Stage(self, world, made.change, lines, findings)


@dataclass
class Stage:
    sides: Sides
    world: World
    change: Mapping[str, str]
    lines: int
    findings: int

    def open_pull(self) -> Pull:
        pull = self.world.github.open_pull(self.change, title="Charge fees on overdue rows")
        # This also has git compute the diff before the clock starts.
        changed = sum(file["changes"] for file in pull.files())
        require(changed == self.lines, f"The pull request has {changed} lines, and should have {self.lines}.")
        return pull

    def debate(self, pull: Pull, more: Mapping[str, str] = {}) -> Taken:
        """Runs our Action as the image starts it, with one OpenRouter key."""
        environ = self.world.environ(pull.event("opened"), keys=False, openrouter_api_key=KEYS["openrouter"])
        taken, _ = run(self.world, self.sides.ours, ACTION, environ | more)
        said = outputs(environ)
        require(said.get("verdict") == "blocked", f"Our debate should end blocked, and gave {said}.")
        require(self.world.gate(pull) == "failure" and self.world.report(pull), "We published no verdict.")
        voted = {call.seat for call in taken.calls if call.shape == "ranking"}
        require(voted == set(SEATS), f"Only {sorted(voted)} finished our debate.")
        turns = Counter(call.seat for call in taken.calls if call.shape == "argument")
        require(min(turns[seat] for seat in SEATS) == 3, f"Our debate should take three turns: {turns}.")
        points = len(re.findall(r"^## F\d+$", _ballots_of(SEATS[0], taken.calls), re.MULTILINE))
        require(points == self.findings, f"Our debate had {points} findings, and not {self.findings}.")
        return taken

    def review(self, pull: Pull, more: Mapping[str, str] = {}) -> Taken:
        """PR-Agent's Action with its defaults, less `describe` and `improve`."""
        github, peer = self.world.github, self.sides.peer
        environ = github.environ(pull.event("opened"), self.world.folder / f"peer-{pull.number}") | {
            "GITHUB_TOKEN": github.token,
            "GITHUB__BASE_URL": github.url,
            "OPENAI_KEY": KEYS["responses"],
            "OPENAI__API_BASE": self.world.models.base_url,
            "GITHUB_ACTION_CONFIG__AUTO_REVIEW": "true",
            "GITHUB_ACTION_CONFIG__AUTO_DESCRIBE": "false",
            "GITHUB_ACTION_CONFIG__AUTO_IMPROVE": "false",
            "LITELLM_LOCAL_MODEL_COST_MAP": "True",
            "TIKTOKEN_CACHE_DIR": str(peer.packages / "litellm" / "litellm_core_utils" / "tokenizers"),
        }
        taken, log = run(self.world, peer, ["-m", "pr_agent.servers.github_action_runner"], environ | more)
        require(len(taken.calls) == 1, f"PR-Agent made {len(taken.calls)} model calls:\n{log}")
        posted = any(PEER_HEADER in comment["body"] for comment in pull.comments)
        require(posted, f"PR-Agent posted no review:\n{log}")
        # A job's token cannot read /user on GitHub either, and the repository has no settings for it.
        refused = [f"{r.method} {r.path}" for r in github.requests if r.status >= 400]
        refused = [one for one in refused if not one.endswith((" /user", "/.pr_agent.toml"))]
        require(not refused, f"The stand-in GitHub refused PR-Agent: {refused}")
        return taken


def run(world: World, install: Install, arguments: list[str], environ: dict[str, str]) -> tuple[Taken, str]:
    """Runs one side in a process of its own, and returns what it took and the end of its log."""
    github, models = world.github, world.models
    github.requests.clear()
    models.requests = []
    folder = Path(environ["GITHUB_WORKSPACE"]).parent
    programs = folder / "programs"  # git alone, so that no model program can take a seat
    programs.mkdir()
    (programs / "git").symlink_to(shutil.which("git") or "git")
    done = subprocess.run(
        [sys.executable, "-I", "-S", STOPWATCH, folder / "taken.json", install.python, *arguments],
        env=environ | {"PATH": str(programs), "HOME": str(folder), "LANG": "C.UTF-8"},
        cwd=environ["GITHUB_WORKSPACE"],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    log = done.stdout.decode(errors="replace")
    (folder / "log").write_text(log, encoding="utf-8")
    require(done.returncode == 0, f"{install.python} could not be timed:\n{log[-3000:]}")
    used = json.loads((folder / "taken.json").read_text())
    require(used.pop("status") == 0, f"{install.folder.name} failed:\n{log[-3000:]}")
    return Taken(**used, calls=models.requests, requests=len(github.requests)), log[-3000:]


@contextlib.contextmanager
def kept_on_loopback() -> Iterator[dict[str, str]]:
    """Variables that send any other request to a proxy of ours, which fails the benchmark."""
    strays = []

    class Proxy(socketserver.StreamRequestHandler):
        def handle(self) -> None:
            strays.append(self.rfile.readline(200).decode(errors="replace").strip())

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Proxy) as proxy:
        threading.Thread(target=proxy.serve_forever, args=(0.01,), daemon=True).start()
        address = f"http://127.0.0.1:{proxy.server_address[1]}"
        try:
            yield {"HTTP_PROXY": address, "HTTPS_PROXY": address, "NO_PROXY": "127.0.0.1"}
        finally:
            proxy.shutdown()
    require(not strays, f"A run tried to reach the network: {strays}")


def _ballots_of(seat: str, calls: Sequence[Request]) -> str:
    return "\n".join(call.prompt for call in calls if (call.seat, call.shape) == (seat, "ballot"))
