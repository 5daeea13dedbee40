import threading
import time

import pytest

from bot.errors import UserError
from bot.forge.errors import DeniedError, ForgeError, TransientError
from bot.forge.github.api import AT_ONCE, Api
from bot.forge.github.repository import Repository
from tests.servers.drip import Drip
from tests.servers.github import GitHub

BRANCH = "/branches/main"
LIMITED = {"status": 403, "message": "You have exceeded a secondary rate limit."}


@pytest.mark.parametrize("fault", [{"status": 500}, {"status": 502}, {"status": 504}, {"drop": True}])
def test_an_outage_is_tried_again_with_growing_waits(github, repository, waits, fault):
    github.on("GET", BRANCH, times=3, **fault)
    assert (repository.branch("main").sha, waits) == (github.tip("main"), [1, 2, 4])


def test_an_outage_that_lasts_is_an_error_and_not_an_absence(github, repository):
    github.on("GET", BRANCH, times=None)
    with pytest.raises(TransientError, match="502"):
        repository.branch("main")
    assert len(github.requests) == 4


@pytest.mark.parametrize(
    ("fault", "wait"),
    [
        (LIMITED | {"headers": {"Retry-After": "17"}}, 17),
        (LIMITED, 60),
        ({"status": 429}, 60),
        ({"status": 403, "headers": {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": "1030"}}, 30),
        ({"status": 403, "headers": {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": "900"}}, 1),
    ],
)
def test_a_rate_limit_is_waited_out_as_github_asks(github, repository, waits, monkeypatch, fault, wait):
    monkeypatch.setattr(time, "time", lambda: 1000)
    github.on("GET", BRANCH, **fault)
    assert (repository.branch("main").sha, waits) == (github.tip("main"), [wait])


def test_each_has_its_reads_under_way_at_once_and_keeps_their_order(repository):
    together = threading.Barrier(AT_ONCE, timeout=30)  # The timeout only ends a test that has failed.

    def read(number):
        together.wait()
        return -number

    numbers = range(2 * AT_ONCE)
    assert list(repository.api.each(read, numbers)) == [-number for number in numbers]


def test_patience_is_for_the_whole_run(github, repository, waits):
    github.on("GET", BRANCH, **LIMITED, headers={"Retry-After": "200"})
    repository.branch("main")
    github.on("GET", BRANCH, **LIMITED, headers={"Retry-After": "200"})
    with pytest.raises(TransientError, match="rate limit"):
        repository.branch("main")
    assert waits == [200]


def test_a_cancelled_run_tries_once(github, repository, waits):
    github.on("GET", BRANCH)
    repository.api.hurry()
    with pytest.raises(TransientError):
        repository.branch("main")
    assert (waits, len(github.requests)) == ([], 1)


def test_a_missing_permission_is_named_and_not_tried_again(github, repository):
    del github.permissions["contents"]
    with pytest.raises(DeniedError, match="`contents: read`"):
        repository.branch("main")
    assert len(github.requests) == 1


def test_a_wrong_token_is_not_repeated_in_the_error(github):
    with pytest.raises(ForgeError, match="does not accept the token") as raised:
        Repository(Api(github.url, "ghp_wrong"), github.name).branch("main")
    assert "ghp_wrong" not in str(raised.value)


@pytest.mark.parametrize("token", ["two words", "line\nbreak", "é"])
def test_a_damaged_token_is_refused_before_any_request(github, token):
    with pytest.raises(UserError, match="stray character"):
        Api(github.url, token)


@pytest.mark.parametrize(
    "url", ["github.example", "ftp://127.0.0.1", "http://", "http://127.0.0.1:x", "http://["]
)
def test_a_damaged_address_is_refused_before_any_request(url):
    with pytest.raises(UserError, match="GITHUB_API_URL"):
        Api(url, "token")


@pytest.mark.parametrize("count", [0, 100, 250])
def test_every_page_is_read(github, repository, count):
    pull = github.open_pull({"a": "a\n"})
    for n in range(count):
        pull.add_comment(str(n))
    listed = repository.api.pages(f"{repository.path}/issues/1/comments", "")
    assert [one["body"] for one in listed] == [str(n) for n in range(count)]


@pytest.mark.parametrize("took_effect", [False, True])
def test_a_doubtful_post_happens_once(github, repository, took_effect):
    pull, api, path = github.open_pull({"a": "a\n"}), repository.api, f"{repository.path}/issues/1/comments"
    github.on("POST", "/comments", drop=True, took_effect=took_effect)
    made = api.once(
        lambda: api.request("POST", path, "", {"body": "Hi"}), lambda: next(api.pages(path, ""), None)
    )
    assert [made] == pull.comments


def test_an_enterprise_server_gets_rest_and_graphql_at_its_own_paths(tmp_path):
    with GitHub(tmp_path, prefix="/api/v3") as github:
        api = Api(github.url + "/", github.token)
        assert Repository(api, github.name).branch("main").sha == github.tip("main")
        assert api.graphql("{ viewer { login } }", "") == {"viewer": {"login": github.viewer}}


def test_required_checks_join_protection_and_rulesets(github, repository):
    def required():
        return repository.required_checks("release/1#x", repository.branch("release/1#x"))

    github.commit("release/1#x", {})
    assert required() == set()
    github.protect("release/1#x", checks=["build"])
    github.protect(
        "release/1#x", checks=["lint"], ruleset=True, rules=[{"type": "workflows"}, {"type": "deletion"}]
    )
    assert required() == {"build", "lint", "workflows"}
    github.on("GET", "/rules/", status=403, message="Repository access blocked")
    assert required() is None


@pytest.mark.parametrize("plan", ["Pro", "Team"])
def test_a_plan_without_rulesets_has_no_rules(github, repository, plan):
    github.on("GET", "/rules/", status=403, message=f"Upgrade to GitHub {plan} to enable this feature.")
    assert repository.required_checks("main", repository.branch("main")) == set()


def test_only_write_access_is_a_role(github, repository):
    github.roles["helper"] = "triage"
    logins = ("admin", "maintainer", "colleague", "helper", "reader", "stranger")
    assert [repository.role(login) for login in logins] == ["admin", "maintain", "write", None, None, None]


def test_a_file_is_read_whatever_its_name_or_size(github, repository):
    files = {"a b/é#?.md": b"[not JSON", "large.md": b"x" * 1_100_000, "empty": b""}
    sha = github.commit("main", files)
    assert {path: repository.file(path, sha) for path in files} == files
    assert (repository.file("shop", sha), repository.file("absent", sha)) == (None, None)


def test_a_reply_that_drips_is_given_up(monkeypatch):
    monkeypatch.setattr("bot.forge.github.connections.WHOLE_REQUEST", 0.01)
    with Drip(b"HTTP/1.1 200 OK\r\nContent-Length: 9999\r\n\r\n", b" ") as slow:
        with pytest.raises(TransientError, match="did not answer"):
            Api(slow.url, "token", sleep=lambda _: None).get("/repos/acme/shop", "contents: read")
        assert not slow.ran_dry
