"""Look-ups on GitHub, with the archive and without."""

import pytest

from bot.code import repository as repository_files
from bot.forge.github.api import Api
from bot.forge.github.reading import foreign_revision
from bot.forge.github.repository import Repository
from bot.replies import LookupRequest
from bot.settings import Settings
from tests.servers.github import GitHub
from tests.shop import BAD, BASE

MORE = {f"notes/{n}.txt": f"note {n}\n" for n in range(10)}
SEALED = {".gitattributes": "*.yml filter=git-crypt\n", "sealed.yml": "canary\n"}


@pytest.fixture
def server(tmp_path):
    with GitHub(tmp_path / "github", BASE | MORE | SEALED) as github:
        yield github


@pytest.fixture
def lookup(server):
    repository = Repository(Api(server.url, server.token, sleep=lambda _: None), server.name)
    return foreign_revision(repository, server.open_pull(BAD).number, Settings()).lookup("review")


def ask(lookup, kind, target):
    return lookup.answer(LookupRequest(kind=kind, target=target), 2000).text


def asked(server, part):
    return sum(part in request.path for request in server.requests)


def test_one_archive_serves_every_look_up(server, lookup):
    blobs = asked(server, "/blobs/")
    assert "notes/3.txt" in ask(lookup, "search", "note 3")
    assert ask(lookup, "read", "notes/4.txt") == "1   note 4"
    assert "customer = ?" in ask(lookup, "before", "shop/orders.py")
    assert ask(lookup, "search", "canary").startswith("The text is not in the files that were searched")
    assert (asked(server, "/tarball/"), asked(server, "/blobs/")) == (1, blobs)
    assert lookup.caveat() is None


def test_without_it_files_are_read_one_by_one_and_search_says_so(server, lookup):
    server.on("GET", "/tarball/", status=404, times=None)
    assert ask(lookup, "read", "notes/4.txt") == "1   note 4"
    assert "6       return sum" in ask(lookup, "before", "shop/orders.py")
    assert ask(lookup, "files", "notes/1*").startswith("notes/1.txt\nSome files are private")
    assert "do not read this path" in ask(lookup, "read", "sealed.yml")
    for kind in ("search", "symbol"):
        assert ask(lookup, kind, "nowhere").startswith("Searching is unavailable")
    assert lookup.has_repository()
    assert "could read single files but not search" in lookup.caveat()
    assert asked(server, "/tarball/") == 1


def test_single_reads_are_bounded(server, lookup, monkeypatch):
    monkeypatch.setattr(repository_files, "MAX_SINGLE_READS", 5)
    server.on("GET", "/tarball/", status=404, times=None)
    blobs = asked(server, "/blobs/")
    answers = [ask(lookup, "read", path) for path in MORE]
    assert answers[0] == "1   note 0"
    assert answers[-1].startswith("No more files can be fetched")
    assert asked(server, "/blobs/") - blobs <= 5


def test_a_refused_file_is_an_answer_and_no_error(server, lookup):
    server.on("GET", "/tarball/", status=404, times=None)
    server.on("GET", "/blobs/", status=403, times=None)
    assert "could not be had" in ask(lookup, "read", "notes/4.txt")
