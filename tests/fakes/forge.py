"""The `Forge` protocol, answered straight from the repository that a test has set up.

`tests/forge/test_fake.py` holds it to what the real client does against the stand-in server.

    forge.on("post_status", error=TransientError("…"), times=2)    # the next two fail
    forge.on("edit", before=lambda: pull.push({"a": "b"}))         # somebody acts just before the next
"""

import functools
import re
from collections.abc import Callable
from dataclasses import dataclass

from bot.code.changes import changes_between
from bot.code.git import CommitTree, Git
from bot.code.trees import MemoryTree
from bot.forge.command_text import MARKER
from bot.forge.errors import BranchRefusedError, DeniedError, ForgeError, TransientError
from bot.forge.github import statuses
from bot.forge.github.conversation import REACTIONS, position_of
from bot.forge.github.events import merge_group
from bot.forge.model import Branch, CheckRun, Comment, Pull
from tests.servers.github import rest_pulls, shapes
from tests.servers.github.server import RefusedError

TRIES = 4


class Killed(BaseException):
    """The runner has died: nothing catches this, and no last word is written."""


@dataclass
class Fault:
    methods: str  # a pattern for their names
    error: Exception | None = None
    took_effect: bool = False
    before: Callable | None = None
    times: int | None = 1
    skip: int = 0
    holding: str = ""  # words that the arguments must hold
    fired: int = 0

    def takes(self, name, arguments):
        if not re.fullmatch(self.methods, name) or self.fired == self.times:
            return False
        if self.holding and self.holding not in repr(arguments):
            return False
        self.skip -= 1
        self.fired += self.skip < 0
        return self.skip < 0


def request(permission, writes=False, one_try=False):
    """Makes a method count as a request, which needs that permission and may meet a fault."""

    def decorate(method):
        @functools.wraps(method)
        def send(self, *arguments, **options):
            session, name = self.session, method.__name__
            session.forge.calls.append(name)
            faults = [fault for fault in session.forge.faults if fault.takes(name, arguments)]
            for fault in (fault for fault in faults if fault.before):
                fault.before()
            failure = next((fault for fault in faults if fault.error), None)
            session.hub.tick()
            try:
                session.check(permission, "write" if writes else "read")
                if failure is None or failure.took_effect:
                    result = method(self, *arguments, **options)
            finally:
                if writes:
                    session.wrote(name)
            if failure:
                failure.error.was_retried = not one_try
                raise failure.error
            return result

        return send

    return decorate


class FakeForge:
    """What all runs share. Each run gets a `Session`, which is what implements the protocol."""

    def __init__(self, hub):
        self.hub, self.faults, self.calls, self.pauses = hub, [], [], []

    def on(self, methods, **how):
        if not how.get("before"):
            how.setdefault("error", TransientError("GitHub answered {status}. Try again.", status=502))
        self.faults.append(fault := Fault(methods, **how))
        return fault

    def session(self, scrub=str, wrote=lambda name: None):
        return Session(self, scrub, wrote)


class Session:
    def __init__(self, forge, scrub, wrote):
        self.session, self.forge, self.hub, self.git = self, forge, forge.hub, forge.hub.git
        self.name, self.scrub, self.wrote = forge.hub.name, scrub, wrote

    def check(self, permission, level):
        held = self.hub.permissions.get(permission)
        if held != "write" and (level == "write" or (held != "read" and self.hub.private)):
            need = "write" if level == "write" or permission in ("statuses", "pull-requests") else "read"
            raise DeniedError(
                "GitHub refused the token. It needs the permission {permission}.",
                permission=f"`{permission}: {need}`",
            )

    @request("pull-requests")
    def pull(self, number):
        return _pull(self.hub.pulls[number])

    @request("pull-requests")
    def open_pulls(self):
        return [_pull(pull) for pull in reversed(self.hub.pulls.values()) if pull.open]

    @request("pull-requests")
    def pulls_from(self, owner, branch):
        pulls = (pull for pull in reversed(self.hub.pulls.values()) if pull.branch == branch)
        return [_pull(pull) for pull in pulls if pull.head_repository.startswith(f"{owner}/")]

    @request("pull-requests")
    def commits(self, number):
        return list(self.hub.pulls[number].commits())

    @request("pull-requests")
    def is_approved(self, number):
        return any(review["state"] == "APPROVED" for review in self.hub.pulls[number].reviews)

    def closed_issues(self, pull):
        assert not self.hub.issues, "Linked issues are GitHub's own business: mark this test as a journey."
        return []

    def conversation(self, number):
        return FakeConversation(self, self.hub.pulls[number])

    @request("contents")
    def merge_groups(self, base):
        groups = (
            merge_group(ref.removeprefix("refs/heads/"), self.git.ref(ref))
            for ref in sorted(self.git.history)
        )
        return [group for group in groups if group and group.base == base]

    @request("contents")
    def role(self, login):
        role = self.hub.roles.get(login)
        return role if role in ("admin", "maintain", "write") else None

    @request("contents")
    def branch(self, name):
        protections = self.hub.protections[name]
        classic = frozenset(check for one in protections if not one.ruleset for check in one.checks)
        return Branch(sha, bool(protections), classic) if (sha := self.hub.tip(name)) else None

    @request("contents")
    def required_checks(self, name, branch):
        assert not any(one.rules for one in self.hub.protections[name]), "Mark this test as a journey."
        return frozenset(self.hub.required(name)) if branch else None

    @request("contents")
    def file(self, path, commit):
        entry = self.hub.entries(commit).get(path)
        return self.git.get(entry[1], "blob") if entry else None

    @request("contents")
    def files_written(self, old, new):
        if old == new or self.git.merge_base(old, new) != old:
            return None
        differences = self.git.differences(old, new)
        return [one.path for one in differences] if all(one.kind in "AM" for one in differences) else None

    @request("contents")
    def tree(self, commit):
        return Files(self.hub, commit)

    @request("contents")
    def code(self, pull, base_tip, deadline_minutes):
        return Code(self.hub, self.git.merge_base(base_tip, pull.sha), base_tip, pull.sha)

    @request("contents", writes=True)
    def commit(self, branch, tip, files, message):
        if self.hub.refuses(branch):
            raise BranchRefusedError("{problem}", problem=f"The branch {branch} takes no commit.")
        if self.hub.tip(branch) != tip:
            return None
        sha = self.git.write_files(tip, files, message, self.hub.viewer)
        assert self.git.move(f"refs/heads/{branch}", sha, tip)
        return sha

    @request("statuses")
    def statuses(self, sha):
        return [statuses.parsed(status) for status in reversed(self.hub.statuses(sha))]

    @request("statuses", writes=True)
    def post_status(self, sha, context, shown, own):
        sent = statuses.fields(context, shown, own)
        self.hub.set_status(
            sha, context, sent["state"], sent["description"], sent.get("target_url"), self.hub.viewer
        )

    @request("checks")
    def check_runs(self, sha):
        runs = reversed(self.hub.check_runs[sha])
        return [
            CheckRun(run["name"], run["app"]["slug"] == "github-actions", run["details_url"]) for run in runs
        ]

    def each(self, read, items):
        return map(read, items)

    def retrying(self, action):
        for _ in range(TRIES - 1):
            try:
                return action()
            except TransientError as error:
                if error.was_retried:
                    raise
        return action()

    def pause(self, seconds):
        self.forge.pauses.append(seconds)

    def hurry(self):
        pass


class FakeConversation:
    def __init__(self, session, pull):
        self.session, self._pull, self._us = session, pull, session.hub.viewer

    @request("pull-requests")
    def comments(self, *, inline=False):
        return list(map(self._comment, self._pull.review_comments if inline else self._pull.comments))

    @request("pull-requests")
    def comment(self, id_):
        return next((self._comment(one) for one in self._pull.comments if one["id"] == id_), None)

    @request("pull-requests", writes=True, one_try=True)
    def create(self, body):
        return self._comment(self._pull.add_comment(self._text(body), self._us))

    @request("pull-requests", writes=True, one_try=True)
    def edit(self, id_, body):
        for comment in (one for one in self._pull.comments if one["id"] == id_):
            comment["body"] = self._text(body)
            return self._comment(comment)
        return None

    @request("pull-requests", writes=True)
    def delete(self, id_):
        self._pull.comments[:] = [one for one in self._pull.comments if one["id"] != id_]

    @request("pull-requests", writes=True)
    def react(self, event, reaction):
        made = {"comment_id": event.comment, "content": REACTIONS[reaction]}
        self._pull.reactions += [] if made in self._pull.reactions else [made]

    @request("pull-requests", writes=True)
    def reply(self, event, body):
        if event.inline:
            wanted = event.parent or event.comment
            parent = next(one for one in self._pull.review_comments if one["id"] == wanted)
            self._pull.add_reply(parent, self._text(body), self._us)
        else:
            self._pull.add_comment(self._text(body), self._us)

    @request("pull-requests")
    def reviews(self):
        return list(map(self._comment, self._pull.reviews))

    @request("pull-requests", writes=True)
    def review(self, commit, body, comments):
        if commit not in self._pull.commits():
            raise ForgeError("GitHub answered {status}: {message}", status=422, message="Unknown commit")
        placed = []
        for comment in comments:
            try:
                placed.append(
                    (self._text(comment.body), rest_pulls._place(self._pull, commit, position_of(comment)))
                )
            except RefusedError:
                continue
        self._pull.add_review(self._text(body), self._us, "COMMENTED", commit, placed)
        return len(placed)

    @request("contents", writes=True)
    def resolve(self, comments):
        self._pull.resolved |= set(comments)

    def _text(self, body):
        assert 0 < len(body) <= self.session.hub.limits.comment
        return self.session.scrub(body)

    def _comment(self, item):
        author, body = item["user"]["login"], item["body"]
        is_ours = author == self._us and body.startswith(MARKER)
        return Comment(item["id"], author, body, item["html_url"], is_ours, item.get("in_reply_to_id"))


class Files(MemoryTree):
    def __init__(self, hub, commit):
        self.entries = {path: entry for path, entry in hub.entries(commit).items() if entry[0] != "40000"}
        self._git = hub.git
        readable = {path: sha for path, (mode, sha) in self.entries.items() if mode.startswith("100")}
        super().__init__({path: hub.git.get(sha, "blob") for path, sha in readable.items()})

    def paths(self):
        return self.entries.keys()

    def link(self, path):
        mode, sha = self.entries[path]
        return self._git.get(sha, "blob").decode() if mode == "120000" else ""


_CHANGES = {}  # by the ids of two trees, which many tests have in common


class Code:
    def __init__(self, hub, merge_base, base_tip, head):
        self.base, self.head, self._hub, self._sha = Files(hub, base_tip), Files(hub, head), hub, head
        self.merge_base, self._base_tip = merge_base, base_tip
        trees = hub.git.commit(merge_base).tree, hub.git.commit(head).tree
        if trees not in _CHANGES:
            git = Git(hub.git.folder)
            _CHANGES[trees] = changes_between(git, CommitTree(git, merge_base), CommitTree(git, head))
        self.changes = _CHANGES[trees]

    def renames(self, since):
        old, new = set(self._hub.entries(since)), set(self._hub.entries(self._sha))
        differences = self._hub.git.differences(since, self._sha) if old - new and new - old else ()
        return {one.old_path: one.path for one in differences if one.kind == "R"}

    def at(self, commit):
        return (
            Code(self._hub, self.merge_base, self._base_tip, commit) if self._hub.git.commit(commit) else None
        )

    def blob(self, path):
        return self.head.entries.get(path, ("", ""))[1]


def _pull(pull):
    return Pull(
        number=pull.number,
        title=pull.title,
        description=pull.body or "",
        author=pull.author,
        by_bot=shapes.user(pull.hub, pull.author)["type"] == "Bot",
        open=pull.open,
        draft=pull.draft,
        labels=tuple(pull.labels),
        base=pull.base,
        base_sha=pull.base_sha,
        head=pull.branch,
        sha=pull.sha,
        fork=pull.fork,
        merged=bool(pull.merged),
        default_branch="main",
    )
