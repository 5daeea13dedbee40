"""A pull request, and what people do to it."""

from tests.servers.github import events, shapes

_PLACE = ("path", "line", "side", "start_line", "start_side", "commit_id", "diff_hunk")


class Pull:
    def __init__(
        self,
        hub,
        number,
        files,
        *,
        title="Change the shop",
        body="",
        author="author",
        branch=None,
        base="main",
        fork=False,
        draft=False,
        labels=(),
        modes=None,
    ):
        self.hub, self.number, self._git = hub, number, hub.git
        self.title, self.body, self.author, self.draft, self.labels = title, body, author, draft, list(labels)
        self.branch, self.base, self.fork = branch or f"change-{number}", base, fork
        self.head_repository = f"{author}/{hub.name.partition('/')[2]}" if fork else hub.name
        self.fork_gone = self.merged = False
        self.comments, self.reviews, self.review_comments, self.reactions = [], [], [], []
        self.resolved = set()
        self.url, self.issue_url = f"{hub.api}/pulls/{number}", f"{hub.api}/issues/{number}"
        self.web = f"{hub.web}/pull/{number}"
        self.created_at, self.closed_at, self._frozen, self._changes = hub.now, None, None, None
        self._ref = f"refs/forks/{number}/{self.branch}" if fork else f"refs/heads/{self.branch}"
        self.base_sha = hub.tip(base)  # as on GitHub, it lags behind the base's tip
        old = self._git.ref(self._ref)
        if files or modes or not old:
            sha = self._git.write_files(old or self.base_sha, files, title, author, modes)
            assert self._git.move(self._ref, sha, old)

    @property
    def open(self):
        return self._frozen is None

    @property
    def sha(self):
        return self._frozen or self._git.ref(self._ref)

    @property
    def before(self):
        return self._git.history[self._ref][-2:][0]

    def merge_base(self, head=None):
        return self._git.merge_base(self.hub.tip(self.base) if self.open else self.base_sha, head or self.sha)

    def files(self, head=None):
        return shapes.files(self.hub, self.merge_base(head), head or self.sha)

    def commits(self):
        return self._git.between(self.merge_base(), self.sha)

    def push(self, files, message="Push a change", modes=None, by=None):
        return self._move(lambda old: self._git.write_files(old, files, message, by or self.author, modes))

    def force_push(self, sha):
        return self._move(lambda _: sha)

    def rebase(self):
        """Like git, it changes nothing when the base has not moved. A conflict raises ConflictError."""
        return self._move(lambda old: self._git.rebase(old, self.hub.tip(self.base)))

    def merge_base_in(self):
        tip = self.hub.tip(self.base)
        if self.merge_base() == tip:
            return self.sha
        return self._move(lambda old: self._git.merge(old, tip, f"Merge branch '{self.base}'", self.author))

    def retarget(self, base):
        """The next `edited` event tells of it."""
        assert self.hub.tip(base), f"There is no branch {base}."
        self._changes = {"base": {"ref": {"from": self.base}, "sha": {"from": self.base_sha}}}
        self.base, self.base_sha = base, self.hub.tip(base)

    def approve(self, login="colleague"):
        return self.add_review("", login, "APPROVED", self.sha)

    def close(self):
        self.hub.tick()
        self._frozen, self.closed_at = self.sha, self.hub.now

    def reopen(self):
        assert not self.merged
        self._frozen = self.closed_at = None

    def merge(self):
        assert self.can_merge(), "The required checks have not passed."
        self.base_sha = self.hub.tip(self.base)
        sha = self._git.merge(self.base_sha, self.sha, f"Merge pull request #{self.number}", self.author)
        self.close()
        self.merged = self._git.move(f"refs/heads/{self.base}", sha, self.base_sha)
        return sha

    def can_merge(self, sha=None):
        """By the base's required checks alone, on the head or on a merge group's commit."""
        newest = (self.hub.newest(sha or self.sha, check) for check in self.hub.required(self.base))
        return all(status and status["state"] == "success" for status in newest)

    def enqueue(self, behind=None):
        """`behind` is the event of the group ahead of it."""
        assert self.can_merge(), "A pull request enters the queue only once its own head has passed."
        tip = behind.sha if behind else self.hub.tip(self.base)
        ref = f"refs/heads/gh-readonly-queue/{self.base}/pr-{self.number}-{tip}"
        sha = self._git.merge(tip, self.sha, f"Merge pull request #{self.number}", self.author)
        assert self._git.move(ref, sha, self._git.ref(ref))
        return events.queue_event(self, ref, sha)

    def event(self, action="opened", sender=None, name="pull_request", changes=None, label=None):
        if action == "edited" and changes is None:
            changes, self._changes = self._changes, None
        with self.hub.lock:
            return events.pull_event(self, action, sender or self.author, name, changes, label)

    def run_requested(self, name="pull_request"):
        """What a workflow hears that follows the runs of another."""
        return events.run_event(self, name)

    def say(self, body, by="colleague", reply_to=None):
        """`reply_to` is an inline comment, or its id."""
        with self.hub.lock:
            if reply_to is None:
                return events.comment_event(self, self.add_comment(body, by))
            wanted = reply_to["id"] if isinstance(reply_to, dict) else reply_to
            parent = next(one for one in self.review_comments if one["id"] == wanted)
            return events.comment_event(self, self.add_reply(parent, body, by))

    def add_comment(self, body, by="colleague"):
        self.hub.tick()
        self.comments.append(comment := shapes.issue_comment(self, body, by))
        return comment

    def add_review(self, body, by, state, sha, comments=()):
        """`comments` are pairs of a body and a place."""
        self.hub.tick()
        self.reviews.append(review := shapes.review(self, body, by, state, sha))
        if state != "PENDING":
            self.review_comments += [
                shapes.review_comment(self, text, by, review["id"], place) for text, place in comments
            ]
        return review

    def add_reply(self, parent, body, by):
        place = {name: parent[name] for name in _PLACE if name in parent}
        place["in_reply_to_id"] = parent.get("in_reply_to_id", parent["id"])
        self.add_review("", by, "COMMENTED", self.sha, [(body, place)])
        return self.review_comments[-1]

    def _move(self, make):
        with self.hub.lock:
            old = self._git.ref(self._ref)
            if (new := make(old)) != old:
                assert self._git.move(self._ref, new, old)
                self.base_sha = self.hub.tip(self.base) if self.open else self.base_sha
            return new
