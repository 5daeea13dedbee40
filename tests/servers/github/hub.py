"""The repository acme/shop as a test sees it, and the way from a request to its reply."""

import itertools
import json
import tempfile
import threading
import time
from collections import defaultdict
from dataclasses import dataclass
from email.utils import formatdate
from pathlib import Path

from tests.servers.github import rest_git, rest_pulls, runner, shapes, smart_http
from tests.servers.github.git import FOLDER, Git
from tests.servers.github.graph import execute
from tests.servers.github.issues import Issue
from tests.servers.github.pull import Pull
from tests.servers.github.routing import DENIED, Call, dispatch
from tests.servers.github.server import Fault, RefusedError, Server

START = 1_768_467_600  # 2026-01-15, 09:00 UTC
ROUTES = [*rest_git.ROUTES, *rest_pulls.ROUTES]


@dataclass
class Limits:
    pull_files: int = 3000
    compared_files: int = 300
    commits: int = 250
    diff_files: int = 300
    diff_lines: int = 20_000
    patch_bytes: int = 500_000
    content_bytes: int = 1024 * 1024
    tree_entries: int = 100_000
    statuses: int = 1000
    comment: int = 65_536


@dataclass
class Protection:
    checks: tuple
    ruleset: bool
    refuse_pushes: bool
    rules: tuple


class GitHub:
    def __init__(self, folder, files=None, prefix="", name="acme/shop"):
        self.name, self.prefix, self.private = name, prefix, True
        self.token = "ghs_15368_" + "stand-in.job-token." * 4 + "0"
        self.read_token = "ghs_15368_" + "stand-in.fork-token." * 4 + "0"
        self.permissions = dict(runner.PERMISSIONS)
        self.roles = {"admin": "admin", "maintainer": "maintain", "reader": "read"}
        self.roles |= {"author": "write", "colleague": "write"}
        self.viewer = "github-actions[bot]"
        self.limits = Limits()
        self.plan = "team"
        self.delay = 0
        self.pulls = {}
        self.issues = []
        self.protections = defaultdict(list)
        self.lock, self.ids, self.time = threading.RLock(), itertools.count(1001), START
        self._statuses, self.check_runs = defaultdict(list), defaultdict(list)
        Path(folder).mkdir(parents=True, exist_ok=True)
        self.git = Git(Path(tempfile.mkdtemp(".git", "github-", folder)), self.tick)
        self.commit("main", {"README.md": "# Shop\n"} if files is None else files, "Start", author="admin")
        self._live_at("http://127.0.0.1:9")  # until it is entered, nothing answers

    def __enter__(self):
        self.requests, self.faults = [], []  # only now, so that a test against the fake cannot rely on them
        self._server = Server(self._answer)
        self._live_at(f"http://127.0.0.1:{self._server.server_address[1]}")
        return self

    def _live_at(self, address):
        self.server_url = address
        self.url = self.server_url + self.prefix
        self.graphql_url = self.url.removesuffix("/v3") + "/graphql"
        self.api, self.web = f"{self.url}/repos/{self.name}", f"{self.server_url}/{self.name}"

    def __exit__(self, *_):
        self._server.stop()
        if self._server.crashes:
            raise self._server.crashes[0]

    def tick(self):
        with self.lock:
            self.time += 1
            return self.time

    @property
    def now(self):
        return shapes.date(self.time)

    def commit(self, branch, files, message="Change files", modes=None, author="colleague"):
        """A new branch starts from main. None deletes a file; a submodule's content is its SHA."""
        with self.lock:
            old = self.tip(branch)
            sha = self.git.write_files(old or self.tip("main"), files, message, author, modes)
            assert self.git.move(f"refs/heads/{branch}", sha, old)
            return sha

    def tip(self, branch):
        return self.git.ref(f"refs/heads/{branch}")

    def entries(self, ref):
        sha = self.git.resolve(ref)
        return self.git.walk(self.git.commit(sha).tree) if sha else {}

    def read(self, ref, path):
        entry = self.entries(ref).get(path)
        data = entry and self.git.get(entry[1], "blob")
        return None if data is None else data.decode(errors="replace")

    def ls(self, ref):
        return sorted(path for path, (mode, _) in self.entries(ref).items() if mode != FOLDER)

    def protect(self, branch, checks=(), ruleset=False, refuse_pushes=False, rules=()):
        """Required checks refuse a direct commit too. `rules` are further rules of a ruleset, in full."""
        self.protections[branch].append(Protection(tuple(checks), ruleset, refuse_pushes, tuple(rules)))

    def required(self, branch):
        return {check for protection in self.protections[branch] for check in protection.checks}

    def refuses(self, branch):
        return any(one.refuse_pushes or one.checks for one in self.protections[branch])

    def statuses(self, sha):
        return self._statuses[sha]

    def set_status(self, sha, context, state="success", description=None, target_url=None, by="ci[bot]"):
        self.tick()
        status = shapes.status(self, sha, context, state, description, target_url, by)
        self._statuses[sha].append(status)
        return status

    def add_check_run(self, sha, name, conclusion=None, app="github-actions"):
        """With no conclusion it is still running."""
        self.check_runs[sha].append(shapes.check_run(self, sha, name, conclusion, app))

    def newest(self, sha, context):
        return next((one for one in reversed(self._statuses[sha]) if one["context"] == context), None)

    def gate(self, sha):
        return self.newest(sha, "multimind/gate")

    def open_pull(self, files, **details):
        with self.lock:
            pull = Pull(self, len(self.pulls) + 1, files, **details)
            self.pulls[pull.number] = pull
            return pull

    def open_issue(self, title, body="", author="colleague", repository=None):
        """Numbered from 9001, clear of the pull requests. An author of None is a deleted account."""
        issue = Issue(self, 9001 + len(self.issues), title, body, author, repository or self.name)
        self.issues.append(issue)
        return issue

    def environ(self, event, folder):
        return runner.environ(self, event, Path(folder))

    def on(self, method, path, **how):
        if not how.get("before") and not how.get("drop"):
            how.setdefault("status", 502)
        how.setdefault("message", DENIED if how.get("status") == 403 else "Server Error")
        self.faults.append(fault := Fault(method, path, **how))
        return fault

    def _answer(self, request):
        inside = self._enter(request)
        time.sleep(self.delay)
        with self.lock:
            self.requests.append(request)
            faults = [fault for fault in self.faults if fault.takes(request)]
        for fault in faults:
            if fault.before:
                fault.before()  # no lock is held: it may be a whole run against this server
        failure = next((fault for fault in faults if fault.status or fault.drop), None)
        with self.lock:
            self.tick()
            reply = self._handle(request, inside) if not failure or failure.took_effect else None
        if failure and failure.drop:
            return None
        if failure:
            reply = RefusedError(failure.status, failure.message, headers=failure.headers).reply
        reply.headers.setdefault("Date", formatdate(self.time, usegmt=True))
        request.status, request.reply = reply.status, reply
        return reply

    def _enter(self, request):
        """Parses the body and takes the prefix off the path. False for a path outside the API."""
        try:
            request.body = json.loads(request.text) if request.text else None
        except ValueError:
            request.body = request.text
        if self.server_url + request.path == self.graphql_url:
            request.path = "/graphql"
            return True
        inside = request.path.startswith(f"{self.prefix}/") and not smart_http.is_git(request)
        request.path = request.path.removeprefix(self.prefix)
        return inside and request.path != "/graphql"

    def _handle(self, request, inside):
        try:
            if not inside:
                return smart_http.serve(self, request)
            call = Call(self, request)
            return execute(call) if request.path == "/graphql" else dispatch(call, ROUTES)
        except RefusedError as error:
            return error.reply
