"""A stand-in GitHub on loopback, backed by a real bare git repository (git 2.38 or later).

    with GitHub(tmp_path, files={"shop.py": "old\\n"}) as github:      # acme/shop, branch main
        github.protect("main", checks=["multimind/gate"])
        pull = github.open_pull({"shop.py": "new\\n"})
        run(github.environ(pull.event("opened"), tmp_path / "run"), out)
        assert github.gate(pull.sha)["state"] == "success" and pull.can_merge()
        run(github.environ(pull.say("/multimind help"), tmp_path / "run"), out)

`GitHub` (hub.py) and `Pull` (pull.py) are what people do; they need no token and obey no protection.
`pull.sha` follows the branch, so it moves when the bot commits. An `Event` is a snapshot.
`github.environ` starts the output and summary files afresh; `outputs(environ)` reads them back.

`github.requests` lists what arrived. Its paths, like those that faults match, have no prefix and no query,
GraphQL is `POST /graphql`, and git fetches with `POST /acme/shop.git/git-upload-pack`.
Bodies are parsed JSON; a fault's `body` is searched in the raw text.

    github.on("POST", "/statuses/", status=502, times=2)
    github.on("POST", "/issues/1/comments$", drop=True, took_effect=True)
    github.on("POST", "/graphql", body="createCommitOnBranch", before=lambda: pull.push({"a": "b"}))

A fault with only `before` fails nothing. `times=None` is for ever. `on` returns the fault, whose `fired`
counts; `github.faults.clear()` ends them all. The clock is logical: one second for each request or event.
`github.limits` holds GitHub's size limits, which a test may lower. `github.delay` adds seconds to each
request. With `github.plan = "free"`, a private repository has no rulesets.
"""

from tests.servers.github.events import Event
from tests.servers.github.hub import GitHub
from tests.servers.github.pull import Pull
from tests.servers.github.runner import PERMISSIONS, TRIGGERS, outputs

__all__ = ["PERMISSIONS", "TRIGGERS", "Event", "GitHub", "Pull", "outputs"]
