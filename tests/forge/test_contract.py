"""Our requests, and the stand-in's replies and events, against what GitHub publishes.

The descriptions give shapes, not behaviour. The wording and type of most errors are the stand-in's guesses,
and no published example covers `edited` on a pull request.
"""

import json
import re

import graphql
import pytest

from tests.cast import Cast
from tests.forge.descriptions import breaches, examples, graphql_schema, operation_of
from tests.servers.github import TRIGGERS, Event, GitHub, graph
from tests.servers.github.server import Reply, Request
from tests.servers.models import ModelServer
from tests.shop import BAD_ORDERS, BAD_REFUNDS, BASE, FIXED_ORDERS, injection, overpay
from tests.world import SETTINGS, World, open_world

OPERATIONS = {
    *(
        "git/create-commit",
        "git/create-ref",
        "git/create-tree",
    ),
    *("issues/create-comment", "issues/delete-comment", "issues/get-comment", "issues/list-comments"),
    *("issues/update-comment", "pulls/create-reply-for-review-comment", "pulls/create-review"),
    *(
        "pulls/create-review-comment",
        "pulls/get",
        "pulls/list-commits",
    ),
    *("pulls/list-review-comments", "pulls/list-reviews", "reactions/create-for-issue-comment"),
    *("reactions/create-for-pull-request-review-comment", "repos/compare-commits"),
    *("repos/create-commit-status", "repos/get-branch"),
    *("repos/get-branch-rules", "repos/get-collaborator-permission-level", "repos/get-commit"),
    *("repos/get-content", "repos/list-commit-statuses-for-ref"),
    *("checks/list-for-ref", "git/list-matching-refs", "pulls/list"),
}


def live_two_pull_requests(world):
    github = world.github
    github.commit("main", {SETTINGS: "knowledge: [RULES.md]\n", "RULES.md": "Amounts are in cents.\n"})
    github.protect("main", checks=["multimind/gate"], ruleset=True)
    github.on("POST", "/graphql", body="createCommitOnBranch", drop=True, took_effect=True)
    github.on("POST", "/reviews$", status=422, message="Unprocessable Entity")
    files = {"shop/orders.py": BAD_ORDERS, "shop/refunds.py": BAD_REFUNDS, "README.md": None}
    details = {"labels": ["a b"], "body": f"Closes #{github.open_issue('Find orders').number}"}
    pull = world.open(files | {"docs/shop.md": BASE["README.md"]}, injection(), overpay(), **details)
    pull.add_comment(world.ours(pull)[0]["body"], github.viewer)  # the copy that a race leaves
    world.say(pull, "/multimind help", reply_to=pull.review_comments[0])
    world.say(pull, "/multimind", by="reader")
    world.push(pull, {"shop/orders.py": FIXED_ORDERS})
    world.say(pull, f"/multimind waive {world.id_of(pull, 'Refund')} The gateway caps it.")
    world.run(pull.enqueue())
    fork = github.open_pull({"shop/orders.py": BAD_ORDERS}, fork=True, author="stranger")
    fork.approve()
    world.say(fork, "/multimind")
    world.run(fork.run_requested())
    fork.comments.clear()
    fork.push({"shop/more.py": "more = 1\n"})
    world.run(fork.event("synchronize", name="pull_request_target"))
    github.add_check_run(github.tip("main"), "deploy", "success")
    github.commit("taken", {})
    world.run(github.open_pull({"a.py": "a = 1\n"}).event("opened"), report_branch="taken/reports")


def test_every_request_and_reply_of_a_life_is_as_github_describes(tmp_path):
    with open_world(tmp_path, over_http=True) as world:
        live_two_pull_requests(world)

    requests = [r for r in world.github.requests if r.status and ".git/" not in r.path]
    distinct = {(r.method, r.path, r.text, str(r.query), str(r.reply.body)): r for r in requests}.values()
    found = {breach for request in distinct for breach in breaches(request)}
    assert not found, "\n".join(sorted(found))
    assert {operation_of(r)[0]["operationId"] for r in requests if r.path != "/graphql"} == OPERATIONS
    queries = " ".join(r.body["query"] for r in requests if r.path == "/graphql")
    assert all(
        name in queries
        for name in ("viewer", "closingIssuesReferences", "createCommitOnBranch", "resolveReviewThread")
    )
    assert {r.headers["x-github-api-version"] for r in requests} == {"2022-11-28"}


@pytest.mark.parametrize(
    ("method", "path", "body", "reply", "breach"),
    [
        ("GET", "/repos/a/b/pull/1", None, {}, "is not described"),
        ("GET", "/repos/a/b/pulls/one", None, {}, "is not of type 'integer'"),
        ("GET", "/repos/a/b/git/blobs/1", None, {"sha": "1"}, "'content' is a required property"),
        ("POST", "/repos/a/b/statuses/1", {"state": "passed"}, {}, "'passed' is not one of"),
        ("POST", "/repos/a/b/pulls/1/reviews", {"comments": [{"lines": 1}]}, {}, "no field lines"),
        ("POST", "/graphql", {"query": "{ viewer { logn } }"}, {}, "logn"),
        ("POST", "/graphql", {"query": "query($id: ID!) { node(id: $id) { id } }"}, {}, "$id"),
    ],
)
def test_the_check_notices_a_breach(method, path, body, reply, breach):
    assert breach in "\n".join(breaches(Request(method, path, body, 200, reply=Reply(reply))))


def test_the_stand_ins_schema_is_a_part_of_githubs():
    def signature(field):
        return str(field.type), {name: str(one.type) for name, one in getattr(field, "args", {}).items()}

    ours = {n: t for n, t in graph.schema().type_map.items() if not graphql.is_introspection_type(t)}
    for name, type_ in ours.items():
        real = graphql_schema().type_map[name]
        for field_name, field in getattr(type_, "fields", {}).items():
            (kind, arguments), (real_kind, real_arguments) = map(signature, (field, real.fields[field_name]))
            assert (kind, arguments.items() <= real_arguments.items()) == (real_kind, True), field_name


def test_the_stand_ins_events_have_the_fields_of_real_ones(github):
    pull = github.open_pull({"a.py": "a\n"}, labels=["bug"])
    place = {"path": "a.py", "line": 1, "side": "RIGHT", "commit_id": pull.sha, "diff_hunk": "@@"}
    pull.add_review("", "colleague", "COMMENTED", pull.sha, [("Why?", place)])
    events = [pull.event(action) for action in TRIGGERS["pull_request"] if action != "edited"]
    events += [pull.say("Hello"), pull.say("So.", reply_to=pull.review_comments[0]), pull.enqueue()]
    events.append(pull.run_requested())
    # No published example is a comment on a pull request or a reply, and they predate four fields.
    unseen = {("issue", "pull_request"), ("issue", "draft"), ("comment", "in_reply_to_id")}
    unseen |= {("label", "archived_at"), ("label", "archived_by")}
    unseen |= {("pull_request", "draft"), ("pull_request", "auto_merge")}

    def fields(payload):
        return {
            (top, name) for top, value in payload.items() for name in (value if type(value) is dict else [""])
        }

    for event in events:
        real = [one for one in examples(event.name) if one["action"] == event.payload["action"]]
        invented = fields(event.payload) - unseen - set().union(*map(fields, real))
        assert {one for one in invented if one[0] != "repository"} == set(), event.name


@pytest.fixture
def real(tmp_path):
    """Runs a published payload, with only its commits replaced by ones that the stand-in has."""

    def real(name, payload):
        repository = payload["repository"]["full_name"]
        with GitHub(tmp_path, BASE, name=repository) as github, ModelServer(Cast(injection())) as models:
            github.commit("main", {SETTINGS: "skip: [{labels: [release]}]"})  # so that a label matters
            github.roles[payload["sender"]["login"]] = "admin"
            about = payload.get("pull_request") or payload.get("issue") or {"number": 1}
            if "merge_group" in payload:
                payload["merge_group"]["head_ref"] = re.sub(
                    r"pr-\d+", "pr-1", payload["merge_group"]["head_ref"]
                )
            pulls = [github.open_pull({"shop/orders.py": BAD_ORDERS}) for _ in range(about["number"])]
            head = payload.get("merge_group", {}).get("head_sha") or about.get("head", {}).get("sha", "none!")
            before = {"before": github.tip("main")} if "before" in payload else {}
            event = Event(name, json.loads(json.dumps(payload | before).replace(head, pulls[-1].sha)))
            world = World(github, models, tmp_path)
            return world.run(event), world, pulls[-1]

    return real


@pytest.mark.parametrize("name", TRIGGERS)
def test_every_published_event_ends_as_it_should(real, name):
    assert examples(name)
    for payload in examples(name):
        ran, world, pull = real(name, payload)
        assert ran.exit == 0, ran.log
        if name == "merge_group":
            assert (world.gate(pull), ran.calls) == ("error", [])  # its pull request had no debate
        elif payload["action"] == "closed":
            assert (ran.writes, ran.calls) == ([], [])
        elif name == "pull_request" and payload["action"] in TRIGGERS[name]:
            assert (world.gate(pull), ran.outputs["verdict"]) == ("failure", "blocked"), payload["action"]
        else:
            assert (world.github.requests, ran.calls) == ([], []), payload["action"]


def test_a_command_in_a_published_comment_event_counts_only_on_a_pull_request(real):
    for payload in examples("issue_comment"):
        payload["comment"]["body"] = "/multimind"
        assert real("issue_comment", payload)[1].github.requests == []
        payload["issue"]["pull_request"] = {"url": payload["issue"]["url"].replace("issues", "pulls")}
        _, world, pull = real("issue_comment", payload)
        assert world.gate(pull) == ("failure" if payload["action"] == "created" else None)


def test_a_command_in_a_published_inline_comment_event_is_obeyed(real):
    for payload in examples("pull_request_review_comment"):
        payload["comment"]["body"] = "/multimind"
        _, world, pull = real("pull_request_review_comment", payload)
        assert world.gate(pull) == ("failure" if payload["action"] == "created" else None)
