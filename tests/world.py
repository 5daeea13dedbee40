"""Runs the Action on a made-up repository, with scripted seats.

By default the forge and the panel are fakes in memory. A test with the mark `journey` gets the real clients
instead, and the stand-in servers over HTTP.
"""

import contextlib
import io
import itertools
import json
import re
from dataclasses import dataclass
from pathlib import Path

from bot import action
from bot.forge.github.api import Api
from bot.forge.github.forge import GitHubForge
from bot.gate.codec import Codec
from bot.gate.scope import Scope
from tests.cast import Cast
from tests.fakes.forge import FakeForge, Killed
from tests.fakes.panel import FakeModels
from tests.servers.github import GitHub, outputs
from tests.servers.models import ModelServer, WrongKey
from tests.shop import BASE

GATE = "multimind/gate"
SETTINGS = ".github/multimind.yml"


@dataclass
class Write:
    what: str
    calls_before: int
    calls_are_over: bool = False  # no model was asked after it


@dataclass
class Ran:
    exit: int
    log: str
    environ: dict
    calls: list  # to the models
    writes: list  # to the fake forge

    @property
    def outputs(self):
        return outputs(self.environ)

    @property
    def summary(self):
        return Path(self.environ["GITHUB_STEP_SUMMARY"]).read_text(encoding="utf-8")

    @property
    def result(self):
        return json.loads((Path(self.environ["GITHUB_WORKSPACE"]) / self.outputs["result-file"]).read_text())

    def prompts(self, shape=None):
        return "\n".join(call.prompt for call in self.calls if shape in (None, call.shape))


class World:
    def __init__(self, github, models, folder, forge=None):
        """Without a fake `forge`, runs reach `github` and `models` over HTTP."""
        self.github, self.models, self.cast, self.folder = github, models, models.script, folder
        self.forge = forge
        self.waits = forge.pauses if forge else []
        self.inputs = {"panel": "current"}  # of every run
        self._runs = itertools.count()

    def environ(self, event, keys=True, **inputs):
        environ = self.github.environ(event, self.folder / f"run-{next(self._runs)}")
        environ |= {name: value for name, value in self.models.environ().items() if keys or "KEY" not in name}
        inputs = self.inputs | inputs
        return environ | {f"INPUT_{name.upper().replace('_', '-')}": value for name, value in inputs.items()}

    def run(self, event, killed_after=None, variables=(), **options):
        environ = self.environ(event, **options) | {"MULTIMIND_DEBUG": "1"} | dict(variables)
        out, before, writes = io.StringIO(), len(self.models.requests), []

        def wrote(what):
            writes.append(Write(what, len(self.models.requests)))
            if len(writes) == killed_after:
                raise Killed

        def connect(runner):
            if self.forge:
                return self.forge.session(runner.scrub, wrote)
            api = Api(self.github.url, runner.environ["GITHUB_TOKEN"], sleep=self.waits.append)
            return GitHubForge(api, self.github.name, runner.scrub)

        panel = {"open_panel": self.models.open_panel} if self.forge else {}
        status = action.run(environ, out, connect=connect, **panel)
        for write in writes:
            write.calls_are_over = write.calls_before == len(self.models.requests)
        return Ran(status, out.getvalue(), environ, self.models.requests[before:], writes)

    def run_until_write(self, event, number, **options):
        """Kills the run just as that write has reached GitHub. False if it ended sooner."""
        try:
            self.run(event, killed_after=number, **options)
        except Killed:
            return True
        return False

    def open(self, files, *claims, **details):
        """Opens a pull request and runs the Action on it."""
        self.cast.claims += claims
        pull = self.github.open_pull(files, **details)
        self.opened = self.run(pull.event("opened"))
        return pull

    def push(self, pull, files, **options):
        pull.push(files)
        return self.run(pull.event("synchronize"), **options)

    def say(self, pull, body, by="colleague", reply_to=None, **options):
        return self.run(pull.say(body, by, reply_to), **options)

    def settings(self, text):
        self.github.commit("main", {SETTINGS: text})

    def outage(self, on=True):
        self.cast.fault = lambda request: WrongKey() if on else None

    def during(self, shape, act):
        """Does something once, while a model is being asked."""
        once = [act]

        def fault(request):
            if request.shape == shape and request.seat == "claude" and once:
                once.pop()()

        self.cast.fault = fault

    def status(self, pull, job=""):
        return self.github.newest(pull.sha, Scope(job).context) or {}

    def gate(self, pull, job=""):
        return self.status(pull, job).get("state")

    def reason(self, pull, job=""):
        return self.status(pull, job)["description"]

    def ours(self, pull, job=""):
        mine = (one for one in pull.comments if one["user"]["login"] == self.github.viewer)
        return [one for one in mine if one["body"].startswith(Codec(pull.number, job).marker)]

    def comment(self, pull, job=""):
        """The words of our one comment, without its state."""
        (only,) = self.ours(pull, job)
        return only["body"].split("\n", 2)[2]

    def state(self, pull, job=""):
        (only,) = self.ours(pull, job)
        return Codec(pull.number, job).parse(only["body"])

    def id_of(self, pull, title, job=""):
        return next(one.id for one in self.state(pull, job).points if title in one.point.title)

    def report(self, pull, job=""):
        """Its words, without its dossier."""
        report = self.state(pull, job).report
        text = self.github.read(report.branch, report.path)
        return text and text.partition("\n<!-- multimind:dossier")[0]

    def thread(self, pull, words):
        """The inline comment that holds these words."""
        return next(one for one in pull.review_comments if words in one["body"])

    def last_reply(self, pull):
        body = pull.comments[-1]["body"]
        assert body.startswith("<!-- multimind:reply")
        return body


@contextlib.contextmanager
def open_world(folder, files=BASE, prefix="", over_http=False):
    github = GitHub(folder / "github", files, prefix)
    github.protect("main", checks=[GATE])
    if not over_http:
        yield World(github, FakeModels(Cast()), folder, FakeForge(github))
        return
    with github, ModelServer(Cast()) as models:
        yield World(github, models, folder)


def suggestions(pull):
    """The drafted ones."""
    return [one for one in pull.review_comments if one["body"].startswith("<!-- multimind:draft")]


def with_suggestions(world, pull):
    """The head's files as they are once all of those are accepted."""
    files = {}
    for one in sorted(suggestions(pull), key=lambda one: -one["line"]):
        lines = files.setdefault(one["path"], world.github.read(pull.sha, one["path"]).splitlines(True))
        new = re.search(r"(`{3,})suggestion\n(.*)\1", one["body"], re.DOTALL)[2]
        lines[(one.get("start_line") or one["line"]) - 1 : one["line"]] = new.splitlines(True)
    return {path: "".join(lines) for path, lines in files.items()}
