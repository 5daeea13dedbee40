import json

import pytest

from bot.cli import main
from bot.errors import UserError
from bot.forge.github.address import open_pull
from tests.cast import Cast
from tests.servers.models import ModelServer
from tests.shop import BAD_ORDERS, injection

CLOSED = {"GITHUB_API_URL": "http://127.0.0.1:9"}


@pytest.mark.parametrize(
    "address",
    [
        "acme/my.shop#12",
        " acme/my.shop#12\n",
        "https://github.com/acme/my.shop/pull/12",
        "www.GitHub.com/acme/my.shop/pull/12/files?w=1",
        "https://github.com/acme/my.shop/pull/12#issuecomment-1",
        "https://github.com/acme/my.shop/pull/12.diff",
    ],
)
def test_the_ways_to_name_a_pull_request(address):
    repository, number = open_pull(address, CLOSED)
    assert (repository.name, number) == ("acme/my.shop", 12)


@pytest.mark.parametrize("address", ["", "12", "acme/shop", "acme/..#1", "a/b#1x", "github.com/a/b/issues/1"])
def test_anything_else_is_refused(address):
    with pytest.raises(UserError, match="OWNER/REPO#N"):
        open_pull(address, CLOSED)


def test_the_token_goes_only_to_the_server_that_is_set_up():
    url, server = "https://git.example/acme/shop/pull/1", {"GITHUB_SERVER_URL": "https://Git.example/"}
    with pytest.raises(UserError, match=r"git\.example is not"):
        open_pull(url, CLOSED)
    with pytest.raises(UserError, match="GITHUB_API_URL"):
        open_pull(url, server)
    assert open_pull(url, CLOSED | server)[0].api.url == CLOSED["GITHUB_API_URL"]


@pytest.fixture
def review(github, tmp_path, monkeypatch, capsys):
    def review(address="acme/shop#1", token=github.token):
        with ModelServer(Cast(injection())) as models:
            for name, value in (models.environ() | {"GITHUB_API_URL": github.url, "GH_TOKEN": token}).items():
                monkeypatch.setenv(name, value)
            monkeypatch.chdir(tmp_path)
            return main(["review", "--pr", address, "--panel", "current", "--json", "-"]), capsys.readouterr()

    github.open_pull({"shop/orders.py": BAD_ORDERS})
    return review


@pytest.mark.parametrize("private", [True, False])
def test_review_debates_a_pull_request_and_writes_nothing_to_github(github, review, tmp_path, private):
    github.private = private
    status, printed = review(f"{github.web}/pull/1", github.token if private else "")
    assert status == 1
    assert "SQL injection" in (tmp_path / json.loads(printed.out)["report"]).read_text()
    others = [
        request
        for request in github.requests
        if request.method != "GET" and "git-upload-pack" not in request.path
    ]
    assert all(
        one.path == "/graphql" and one.body["query"].split("(")[0].strip() == "query" for one in others
    )


def test_the_base_cannot_choose_who_is_paid(github, review):
    github.commit("main", {".github/multimind.yml": "seats: {kimi: {enabled: false}}\n"})
    seats = json.loads(review()[1].out)["seats"]
    assert [seat["status"] for seat in seats] == ["active"] * 6


@pytest.mark.parametrize("options", [{"address": "acme/shop#2"}, {"address": "acme/other#1"}, {"token": ""}])
def test_a_pull_request_out_of_sight_is_bad_input(review, options):
    status, printed = review(**options)
    assert (status, "a private repository needs GITHUB_TOKEN" in printed.err) == (2, True)


def test_a_spent_rate_limit_is_no_verdict(github, review):
    github.on("GET", "/pulls/1", status=429, headers={"Retry-After": "3000"})
    status, printed = review()
    assert (status, printed.out, "rate limit" in printed.err) == (3, "", True)
