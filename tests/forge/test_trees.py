import pytest

from bot.forge.github.reading import foreign_revision
from bot.forge.github.trees import ARCHIVE_FROM, MAX_BLOB_REQUESTS, CommitTree
from bot.settings import Settings
from tests.servers.drip import Drip
from tests.shop import BAD, ORDERS

NAMED_GZIP = b"\x1f\x8b\x08\x08\0\0\0\0\0\x03"  # a file's name follows, and ends only at a zero
DRIPPING = {
    "body": b"HTTP/1.1 200 OK\r\n\r\n" + NAMED_GZIP,
    "headers": b"HTTP/1.1 200 OK\r\nX-Slow: ",
    "redirect": b"HTTP/1.1 302 Found\r\nLocation: /next\r\nContent-Length: 9999\r\n\r\n",
}


def numbered(count):
    return {f"many/{n}.py": f"n = {n}\n".encode() for n in range(count)}


def asked(github, part):
    return sum(part in request.path for request in github.requests)


def test_a_blob_is_fetched_once_and_a_link_only_when_asked(github, repository):
    sha = github.commit("main", {"copy.py": ORDERS, "link": "copy.py"}, modes={"link": "120000"})
    tree, paths = CommitTree(repository, sha), ["shop/orders.py", "copy.py", "link", "absent", "shop"]
    assert tree.read(paths) == tree.read(paths) == dict.fromkeys(paths[:2], ORDERS.encode())
    assert len(github.requests) == 2
    assert tree.read(["link"], links=True) == {"link": b"copy.py"}


def test_a_truncated_tree_still_has_the_folders_that_matter(github, repository):
    near = {
        "z/é #1/a.py": b"a\n",
        "z/.gitattributes": b"b\n",
        ".github/multimind.yml": b"c\n",
        "zz.md": b"d\n",
    }
    sha = github.commit("main", near | {".a/b": "", "y/far.py": ""})
    github.limits.tree_entries = 2
    tree = CommitTree(repository, sha, ["z/é #1/a.py", "gone/b.py", "zz.md/was-a-folder.py"])
    assert tree.read([*near, "y/far.py"]) == near
    assert not tree.whole


def test_many_files_come_in_one_archive(github, repository):
    files = numbered(ARCHIVE_FROM)
    assert CommitTree(repository, github.commit("main", files)).read(list(files)) == files
    assert (asked(github, "/tarball/"), asked(github, "/blobs/")) == (1, 0)


def test_attributes_cannot_hide_or_rewrite_a_file_through_the_archive(github, repository):
    files = numbered(ARCHIVE_FROM) | {"hidden.py": b"evil()\n", "rewritten.py": b"$Format:%s$\n"}
    attributes = {".gitattributes": "hidden.py export-ignore\nrewritten.py export-subst\n"}
    assert CommitTree(repository, github.commit("main", files | attributes)).read(list(files)) == files
    assert asked(github, "/blobs/") == 2


def test_without_the_archive_requests_are_capped_and_the_rest_is_absent(github, repository):
    files = numbered(MAX_BLOB_REQUESTS + 5)
    github.on("GET", "/_codeload/", drop=True, times=None)
    found = CommitTree(repository, github.commit("main", files)).read(list(files))
    assert found.items() <= files.items()
    assert len(found) == asked(github, "/blobs/") == MAX_BLOB_REQUESTS


def test_the_token_does_not_follow_the_archive_to_another_server(github, repository, tmp_path):
    with type(github)(tmp_path, {"there.py": "a\n"}) as other:
        address = f"{other.server_url}/_codeload/main?token=x"
        github.on("GET", "/tarball/", status=302, headers={"Location": address})
        archive = CommitTree(repository, github.tip("main")).archive(lambda _: True)
    assert list(archive.paths()) == ["there.py"]
    assert "authorization" not in other.requests[0].headers


@pytest.mark.parametrize("part", DRIPPING)
def test_a_dripping_archive_is_given_up_within_the_deadline(github, repository, part):
    pull = github.open_pull(BAD)
    revision = foreign_revision(repository, pull.number, Settings(deadline_minutes=0.1))
    with Drip(DRIPPING[part], b"a") as slow:
        github.on("GET", "/tarball/", status=302, headers={"Location": slow.url})
        lookup = revision.lookup("review")
        passages = lookup.passages([("shop/orders.py", 2, "`find` is unsafe")], 1000)
    assert not slow.ran_dry
    assert "db.query" in passages[0].text
    assert lookup.caveat()


def test_an_archive_that_used_up_its_time_is_not_asked_for_again(github, repository):
    files = numbered(ARCHIVE_FROM)
    tree = CommitTree(repository, github.commit("main", files))
    tree.archive_seconds = 0.3
    with Drip(DRIPPING["body"], b"a") as slow:
        github.on("GET", "/tarball/", status=302, headers={"Location": slow.url}, times=None)
        assert tree.read(list(files)) == files
        assert tree.archive(lambda _: True) is None
    assert not slow.ran_dry
    assert asked(github, "/tarball/") <= 1
