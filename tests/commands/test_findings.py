"""`multimind findings` on a pull request, over HTTP."""

import json
import subprocess

import pytest

from bot.cli import main
from bot.forge.github.host import repository_in
from tests.shop import BAD, BAD_EXPORT, BAD_REFUNDS, GOOD, OTHER, injection, overpay

pytestmark = pytest.mark.journey


@pytest.fixture
def pull(world, tmp_path, monkeypatch):
    """Has two P0s, and a clone with its branch checked out."""
    pull = world.open(BAD | {"shop/refunds.py": BAD_REFUNDS}, injection(), overpay())
    clone = tmp_path / "clone"
    subprocess.run(["git", "clone", "-q", "-b", pull.branch, world.github.git.folder, clone], check=True)
    monkeypatch.chdir(clone)
    subprocess.run(["git", "remote", "set-url", "origin", f"{world.github.url}/acme/shop.git"], check=True)
    addresses = {"GITHUB_API_URL": world.github.url, "GITHUB_TOKEN": world.github.token}
    for name, value in (addresses | world.models.environ()).items():
        monkeypatch.setenv(name, value)
    return pull


@pytest.mark.parametrize("source", [[], ["--pr", "acme/shop#1"]])
def test_it_prints_the_comments_open_points_and_calls_no_model(world, pull, capsys, source):
    sql, refund = world.id_of(pull, "SQL"), world.id_of(pull, "Refund")
    world.say(pull, f"/multimind waive {refund} Fine.")
    calls = len(world.models.requests)
    assert main(["findings", *source]) == 1
    brief = capsys.readouterr().out
    assert f"1. {sql} [P0] SQL injection in find" in brief and f"Waived, and left out: {refund}." in brief
    assert "Refund can" not in brief and len(world.models.requests) == calls


def test_the_laptop_goes_on_from_the_pull_requests_ids_and_waivers(world, pull, tmp_path):
    sql, refund = world.id_of(pull, "SQL"), world.id_of(pull, "Refund")
    world.say(pull, f"/multimind waive {refund} Fine.")
    saved, calls = tmp_path / "result.json", len(world.models.requests)
    since = ["review", "--since", str(saved), "--panel", "current"]
    main(["findings", "--json", str(saved)])
    assert (main(since), len(world.models.requests)) == (1, calls)
    (tmp_path / "clone/shop/orders.py").write_text(GOOD["shop/orders.py"])
    assert main(since) == 0
    points = json.loads(saved.read_text())["points"]
    assert {one["id"]: one["status"] for one in points} == {sql: "fixed", refund: "waived"}


def git(*words):
    subprocess.run(["git", "-c", "user.name=Test", "-c", "user.email=test@example.com", *words], check=True)


def go_on(world, change=lambda: None):
    """Saves the findings, makes the change, and gives the exit status and the calls of `--since`."""
    main(["findings", "--pr", "acme/shop#1", "--json", "../result.json"])
    change()
    before = len(world.models.requests)
    return main(["review", "--since", "../result.json", "--panel", "current"]), world.models.requests[before:]


def test_the_laptop_goes_on_after_an_amend(world, pull):
    assert go_on(world, lambda: git("commit", "--amend", "-m", "Other words")) == (1, [])


def test_a_local_base_that_lags_adds_nobody_elses_commits(world, pull):
    git("branch", "main", "origin/main")
    world.github.commit("main", BAD_EXPORT)
    pull.rebase()
    world.run(pull.event("synchronize"))
    git("fetch", world.github.git.folder, "+refs/heads/*:refs/remotes/origin/*")
    git("reset", "--hard", f"origin/{pull.branch}")
    assert go_on(world) == (1, [])


def test_a_forks_own_main_is_not_taken_for_the_base(world, pull):
    git("update-ref", "refs/remotes/upstream/main", "origin/main")
    git("update-ref", "refs/remotes/origin/main", "HEAD")
    git("switch", "-C", "main")
    assert go_on(world) == (1, [])


def test_a_lost_record_does_not_keep_the_laptop_from_a_verdict(world, pull):
    pull.comments.remove(*world.ours(pull))
    world.run(pull.event("synchronize"))
    world.cast.claims = []
    assert go_on(world)[0] == 0


def test_a_private_repository_asks_for_a_token(pull, monkeypatch, capsys):
    monkeypatch.delenv("GITHUB_TOKEN")
    assert main(["findings"]) == 2 and "needs GITHUB_TOKEN" in capsys.readouterr().err


def test_a_comment_that_no_status_vouches_for_is_not_read(world, pull, capsys):
    (ours,) = world.ours(pull)
    pull.say(ours["body"], "stranger")
    pull.comments.remove(ours)
    assert main(["findings"]) == 2 and "no debate on record" in capsys.readouterr().err


def test_a_commit_without_a_debate_is_no_pass(world, pull, capsys):
    clean = world.open(OTHER)
    assert main(["findings", "--pr", "acme/shop#2"]) == 0 and "No point is open." in capsys.readouterr().out
    clean.push(GOOD)
    assert main(["findings", "--pr", "acme/shop#2"]) == 3 and "has had no debate" in capsys.readouterr().out


def test_a_branch_without_a_pull_request_is_named(pull, capsys):
    subprocess.run(["git", "switch", "-qc", "other"], check=True)
    assert main(["findings"]) == 2 and "other has no pull request" in capsys.readouterr().err


def test_review_of_a_debated_pull_request_says_that_its_ids_are_others(pull, capsys):
    main(["review", "--pr", "acme/shop#1", "--dry-run"])
    assert "multimind findings --pr acme/shop#1" in capsys.readouterr().err


@pytest.mark.parametrize(
    "remote",
    [
        "git@github.com:acme/my.shop.git",
        "git@github.com-work:acme/my.shop",
        "ssh://git@ssh.github.com:443/acme/my.shop.git",
        "https://me:password@github.com/acme/my.shop/",
    ],
)
def test_a_remote_is_read_as_people_write_it(remote):
    assert repository_in(remote) == "https://github.com/acme/my.shop"
