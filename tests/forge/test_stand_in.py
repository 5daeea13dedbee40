"""The stand-in refuses what GitHub refuses. Other tests prove little unless it does."""

import httpx2 as httpx
import pytest

from tests.servers.github import GitHub

LINES = "".join(f"line {n}\n" for n in range(1, 41))


@pytest.fixture
def http(github):
    with httpx.Client(base_url=github.api, headers={"Authorization": f"Bearer {github.token}"}) as client:
        yield client


def test_lists_are_paged_with_links_that_keep_the_prefix(tmp_path):
    with GitHub(tmp_path, prefix="/api/v3") as github:
        pull, headers = github.open_pull({"a": "a\n"}), {"Authorization": f"token {github.token}"}
        for n in range(130):
            pull.add_comment(str(n))
        assert len(httpx.get(f"{pull.issue_url}/comments", headers=headers).json()) == 30
        first = httpx.get(f"{pull.issue_url}/comments?per_page=500", headers=headers)
        last = httpx.get(first.links["next"]["url"], headers=headers)
        assert [one["body"] for one in first.json() + last.json()] == [str(n) for n in range(130)]
        assert (len(first.json()), set(last.links)) == (100, {"prev", "first"})
        assert httpx.get(f"{github.server_url}/repos/acme/shop", headers=headers).status_code == 404


def test_a_large_change_gets_no_diff_and_a_cut_comparison(github, http):
    small, large = (github.open_pull({f"f{n}": f"{n}\n" for n in range(count)}) for count in (300, 301))
    diff = {"Accept": "application/vnd.github.diff"}
    assert http.get(small.url, headers=diff).text.count("diff --git") == 300
    refused = http.get(large.url, headers=diff)
    assert (refused.status_code, refused.json()["errors"][0]["code"]) == (406, "too_large")
    assert len(http.get(f"/compare/main...{large.sha}").json()["files"]) == 300
    assert "files" not in http.get(f"/compare/main...{large.sha}?page=2").json()


@pytest.mark.parametrize(
    ("fields", "status"),
    [
        ({"description": "é" * 140}, 201),
        ({"description": "x" * 141}, 422),
        ({"description": "🙂"}, 422),
        ({"state": "neutral"}, 422),
        ({"target_url": "docs/report.md"}, 422),
    ],
)
def test_a_status_is_validated(github, http, fields, status):
    assert (
        http.post(f"/statuses/{github.tip('main')}", json={"state": "success"} | fields).status_code == status
    )


def test_statuses_and_comments_have_limits(github, http):
    pull = github.open_pull({"a": "a\n"})
    for _ in range(999):
        github.set_status(pull.sha, "default")
    assert [http.post(f"/statuses/{pull.sha}", json={"state": "error"}).status_code for _ in "ab"] == [
        201,
        422,
    ]
    posted = [http.post("/issues/1/comments", json={"body": "x" * size}) for size in (65_536, 65_537, 0)]
    assert [reply.status_code for reply in posted] == [201, 422, 422]


@pytest.mark.parametrize(
    ("place", "status"),
    [
        ({"line": 8}, 200),
        ({"line": 9}, 422),
        ({"start_line": 2, "line": 8}, 200),
        ({"start_line": 5, "line": 30}, 422),
        ({"start_line": 5, "line": 5}, 422),
        ({"line": 5, "path": "README.md"}, 422),
    ],
)
def test_one_comment_outside_a_hunk_loses_the_whole_review(github, http, place, status):
    github.commit("main", {"a": LINES})
    pull = github.open_pull({"a": LINES.replace("line 5\n", "five\n").replace("line 30\n", "thirty\n")})
    comments = [{"path": "a", "body": "So.", "line": 5}, {"path": "a", "body": "So."} | place]
    assert (
        http.post("/pulls/1/reviews", json={"event": "COMMENT", "comments": comments}).status_code == status
    )
    assert len(pull.review_comments) == (2 if status == 200 else 0)


def test_a_forks_token_reads_and_cannot_write(github, http, tmp_path):
    pull = github.open_pull({"a": "a\n"}, fork=True)
    token = github.environ(pull.event("opened"), tmp_path)["INPUT_GITHUB-TOKEN"]
    http.headers["Authorization"] = f"Bearer {token}"
    assert (http.get("/pulls/1").status_code, github.tip(pull.branch)) == (200, None)
    assert http.post("/issues/1/comments", json={"body": "Hello"}).status_code == 403
    assert http.post(f"/statuses/{pull.sha}", json={"state": "success"}).status_code == 403


def test_git_accepts_the_history_that_people_make(github):
    github.commit("main", {"a": LINES, "a.b/c": "", "a-b": b"\0"})
    pull = github.open_pull({"a": LINES.replace("line 5\n", "five\n"), "shop/orders.py": None})
    github.commit("main", {"a": LINES.replace("line 30\n", "thirty\n")})
    pull.rebase()
    github.commit("main", {"later": "x\n"})
    pull.merge_base_in()
    assert {"five", "thirty"} <= set(github.read(pull.sha, "a").split())
    assert [(file["filename"], file["changes"]) for file in pull.files()] == [("a", 2), ("shop/orders.py", 6)]
    assert github.git.run("rev-parse", pull.branch).stdout.decode().strip() == pull.sha
    assert github.git.run("fsck", "--strict").stderr == b""
