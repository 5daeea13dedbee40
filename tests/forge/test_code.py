"""A pull request's code, fetched with git from the stand-in GitHub."""

import gc
import subprocess
import threading
from pathlib import Path
from unittest import mock

import pytest

from bot.code.git import CommitTree
from bot.code.repository import RepositoryFiles
from bot.diff.interdiff import edits_of
from bot.diff.listing import label
from bot.forge.errors import DeniedError, ForgeError, TransientError
from bot.forge.github.api import Api
from bot.forge.github.clone import Clone, clone_url
from bot.forge.github.code import read_commit, read_pull
from bot.forge.github.forge import GitHubForge
from bot.forge.pull_rules import foreign_revision
from bot.replies import LookupRequest
from bot.settings import Settings
from bot.subject.aside import search_aside
from bot.subject.left_behind import with_lines_left_behind
from tests.released.digests import DIGESTS, open_every_kind
from tests.servers.github import GitHub
from tests.shop import BAD, BAD_ORDERS, INJECTED, ORDERS, REFUNDS, TOKEN

LARGE = "".join(f"value_{n} = '{'x' * 60}'\n" for n in range(800))


@pytest.fixture
def read(repository):
    return lambda pull: foreign_revision(repository, pull.number, Settings()).classified


def fetched(repository, pull):
    return read_pull(repository, repository.pull(pull.number), pull.hub.tip("main"))


def ask(lookup, kind, target):
    return lookup.answer(LookupRequest(kind=kind, target=target), 2000).text


def asked(github, part):
    return sum(part in request.path for request in github.requests)


def code(classified):
    return {change.path: change for change in classified.changes.get("review", ())}


def lines(change, kind="+"):
    return [line.text.strip() for hunk in change.hunks for line in hunk.lines if line.kind == kind]


def aside(classified):
    return {one.path: one.reason for one in classified.not_read}


def test_the_change_is_taken_from_the_merge_base(github, read):
    names = ['é "q".py', "a b/c\td.py", "x b/y.py"]
    pull = github.open_pull(
        {"shop/orders.py": BAD_ORDERS, "README.md": None} | {n: f"{n!r}\n" for n in names}
    )
    github.commit("main", {"shop/refunds.py": "moved_on = True\n"})
    changes = code(read(pull))
    statuses = {"shop/orders.py": "modified", "README.md": "removed"} | dict.fromkeys(names, "added")
    assert {path: change.status for path, change in changes.items()} == statuses
    assert lines(changes["shop/orders.py"]) == [INJECTED]


def test_a_file_that_git_calls_binary_is_compared_with_the_merge_base(github, read):
    github.commit("main", {"wide.ps1": "kept = 0\n".encode("utf-16")})
    pull = github.open_pull({"wide.ps1": "kept = 0\nnew = 1\n".encode("utf-16")})
    github.commit("main", {"wide.ps1": "moved_on = 0\n"})
    change = code(read(pull))["wide.ps1"]
    assert (lines(change), lines(change, "-"), change.unread) == (["new = 1"], [], None)


def test_a_file_over_the_cap_is_not_fetched_and_is_named_as_unread(github, repository, monkeypatch):
    for module in ("bot.code.git", "bot.forge.github.clone"):
        monkeypatch.setattr(f"{module}.MAX_FILE_BYTES", 5000)
    huge = "7" * 5000 + "\n"
    github.commit("main", {"was_huge": huge + "!", "moved.py": huge + "#"})
    files = {
        "prices.csv": huge,
        "prices.py": huge,
        "logo.png": b"\0png",
        "moved.py": None,
        "to.py": huge + "#",
    }
    pull = github.open_pull(files | BAD | {"was_huge": None, "was_huge/now_a_folder.py": "evil()\n"})
    revision = foreign_revision(repository, pull.number, Settings())
    assert set(aside(revision.as_sorted)) == {"prices.csv", "logo.png", "to.py"}
    assert {path: change.unread for path, change in code(revision.as_sorted).items()} == {
        "shop/orders.py": None,
        "was_huge/now_a_folder.py": None,
        **dict.fromkeys(["prices.py", "was_huge"], "unavailable"),
    }
    assert revision.head_tree.git.missing([revision.blob("prices.py")])


def test_in_a_diff_over_the_cap_only_the_long_patches_are_unread(github, read, monkeypatch):
    monkeypatch.setattr("bot.code.changes.MAX_DIFF_BYTES", 1000)
    changes = code(read(github.open_pull(BAD | {"README.md": LARGE * 2})))
    assert (changes["README.md"].unread, lines(changes["shop/orders.py"])) == ("unavailable", [INJECTED])


@pytest.mark.parametrize("path", ["shop/orders.py", "renamed.py"])
@pytest.mark.parametrize("text", [ORDERS, ORDERS + "limit = 1\n"], ids=["alone", "edited"])
def test_the_seats_hear_of_a_lost_executable_bit(github, read, path, text):
    github.commit("main", {}, modes={"shop/orders.py": "100755"})
    pull = github.open_pull({"shop/orders.py": None} | {path: text}, modes={path: "100644"})
    assert label(code(read(pull))[path]).endswith(", no longer executable)")


@pytest.mark.parametrize("mode", ["100644", "100755"])
def test_a_pure_rename_is_set_aside_and_an_edited_one_is_read(github, read, mode):
    github.commit("main", {}, modes={"shop/orders.py": mode})
    gone = {"shop/orders.py": None, "shop/refunds.py": None}
    moved = {"new/orders.py": ORDERS, "new/refunds.py": REFUNDS + "limit = 1\n"}
    classified = read(github.open_pull(gone | moved, modes={"new/orders.py": mode}))
    assert aside(classified) == {"new/orders.py": "renamed, with no change to its text"}
    (change,) = code(classified).values()
    assert (change.old_path, lines(change)) == ("shop/refunds.py", ["limit = 1"])


def test_links_and_empty_files_are_read_and_a_submodule_is_named(github, read):
    files = {"shop/orders.py": "../secrets", "library": "1" * 40, "shop/__init__.py": ""}
    classified = read(github.open_pull(files, modes={"shop/orders.py": "120000", "library": "160000"}))
    changes = code(classified)
    assert aside(classified)["library"].startswith("submodule")
    assert {path: (change.mode, lines(change), change.unread) for path, change in changes.items()} == {
        "shop/orders.py": ("120000", ["../secrets"], None),
        "shop/__init__.py": ("", [], None),
    }


def test_a_merged_pull_request_still_shows_its_change(github, read):
    pull = github.open_pull({"large.py": LARGE, "shop/orders.py": LARGE + ORDERS})
    pull.merge()
    assert [len(lines(change)) for change in code(read(pull)).values()] == [800, 800]


def test_each_kind_of_change_has_the_digest_that_the_release_stored(github, read):
    assert read(open_every_kind(github)).digests == DIGESTS


def test_attributes_neither_hide_nor_rewrite_a_file(github, repository):
    rules = "hidden.py export-ignore\nrewritten.py export-subst ident\n*.py -diff\n"
    files = {".gitattributes": rules, "hidden.py": "find(db, 1)\n", "rewritten.py": "$Format:%s$ $Id$\n"}
    github.commit("main", files)
    lookup = foreign_revision(repository, github.open_pull(BAD).number, Settings()).lookup("review")
    assert "hidden.py" in ask(lookup, "symbol", "find")
    assert ask(lookup, "read", "rewritten.py") == "1   $Format:%s$ $Id$"
    assert (asked(github, "/git-upload-pack"), lookup.caveat()) == (1, None)


def test_renames_are_followed_from_an_earlier_head_unless_it_is_gone(github, repository):
    pull = github.open_pull({"first.py": LARGE})
    earlier = pull.sha
    pull.force_push(github.commit("other", {"second.py": LARGE + "more = 1\n"}))
    assert fetched(repository, pull).renames(earlier) == {"first.py": "second.py"}
    github.git.forget(earlier)
    assert fetched(repository, pull).renames(earlier) == {}


def test_an_earlier_head_is_fetched_once_for_its_renames_and_its_diff(github, repository):
    pull = github.open_pull({"first.py": LARGE})
    earlier = pull.sha
    pull.push({"first.py": None, "second.py": LARGE})
    found = fetched(repository, pull)
    assert found.renames(earlier) == {"first.py": "second.py"}
    github.requests.clear()
    assert [change.path for change in found.at(earlier).changes] == ["first.py"]
    assert github.requests == []


def test_an_earlier_head_gives_its_masked_diffs_without_a_search_of_other_files(github, repository):
    gone_and_aside = {"shop/refunds.py": None, "package-lock.json": "{}\n"}
    pull = github.open_pull(gone_and_aside | {"a.py": f"token = '{TOKEN}'\n", "b.py": "b = 1\n"})
    earlier, then = pull.sha, foreign_revision(repository, pull.number, Settings())
    expected = {"a.py": (then.digests["review"]["a.py"], edits_of(then.file("a.py")))}
    pull.push({"a.py": "a = 1\n"})
    revision = foreign_revision(repository, pull.number, Settings())
    with (
        mock.patch("bot.subject.revision.search_aside", wraps=search_aside) as aside,
        mock.patch("bot.subject.revision.with_lines_left_behind", wraps=with_lines_left_behind) as behind,
    ):
        found = revision.earlier(earlier, ["a.py", "package-lock.json", "absent.py"])
    assert found == expected and TOKEN not in repr(found)
    assert (aside.call_count, behind.call_count) == (0, 0)


def test_four_commits_are_fetched_and_none_of_their_history(github, repository):
    merge_base = github.commit("main", {"a.py": "1\n"})
    pull = github.open_pull(BAD)
    debated = pull.sha
    pull.push({"b.py": "1\n"})
    pull.push({"b.py": "2\n"})
    github.commit("main", {"a.py": "2\n"})
    tip = github.commit("main", {"a.py": "3\n"})
    found = fetched(repository, pull)
    found.renames(debated)
    objects = found.head.git.run("cat-file", "--batch-all-objects", "--batch-check").decode().splitlines()
    assert {line[:40] for line in objects if " commit " in line} == {pull.sha, merge_base, tip, debated}
    assert (found.base.read(["a.py"]), found.head.read(["a.py"])) == ({"a.py": b"3\n"}, {"a.py": b"1\n"})


@pytest.mark.campaign
def test_among_120_000_files_the_last_one_is_read_and_its_call_is_found(github, repository):
    files = {f"pkg{n // 400}/module{n % 400}.py": "pass\n" for n in range(120_000)}
    github.commit("main", files | {"zoo/last.py": "find(db, 1)\n"})
    lookup = foreign_revision(repository, github.open_pull(BAD).number, Settings()).lookup("review")
    assert ask(lookup, "read", "zoo/last.py") == "1   find(db, 1)"
    assert "zoo/last.py" in ask(lookup, "symbol", "find")


def test_a_failure_is_not_taken_for_a_head_that_is_gone(github, repository):
    pull = github.open_pull(BAD)
    earlier = pull.sha
    pull.push({"a.py": "1\n"})
    found = fetched(repository, pull)
    github.on("GET", "/info/refs", times=None)
    with pytest.raises(TransientError, match="git could not fetch the code"):
        found.renames(earlier)


def test_a_fetch_that_fails_once_is_tried_again_whole(github, repository, waits):
    github.on("POST", "/git-upload-pack", status=502)
    assert not fetched(repository, github.open_pull(BAD)).head.git.is_partial
    assert waits == [1]


@pytest.mark.parametrize("token", ["", "ghp_wrong"])
def test_only_a_public_repository_is_read_without_its_token(github, token):
    with pytest.raises(DeniedError, match="contents: read"):
        read_commit(GitHubForge(Api(github.url, token), github.name), github.tip("main"))
    github.private = False
    assert (
        "README.md" in read_commit(GitHubForge(Api(github.url, ""), github.name), github.tip("main")).paths()
    )


def test_the_token_is_in_no_argument_or_file_and_the_folder_goes_by_itself(github, repository):
    with mock.patch("subprocess.Popen", wraps=subprocess.Popen) as started:
        tree = read_commit(repository, github.tip("main"))
    folder = tree.git.folder
    written = [file.read_bytes() for file in folder.rglob("*") if file.is_file()]
    seen = repr([written, [call.args for call in started.call_args_list]])
    login = github.requests[0].headers["authorization"].split()[1]
    assert ("'fetch'" in seen, github.token in seen, login in seen) == (True, False, False)
    del tree
    gc.collect()
    assert not folder.exists()


def test_the_token_follows_no_redirect(github, repository, tmp_path):
    with GitHub(tmp_path) as other:
        address = f"{other.web}.git/info/refs?service=git-upload-pack"
        github.on("GET", "/info/refs", status=302, headers={"Location": address}, times=None)
        with pytest.raises(ForgeError):
            read_commit(repository, github.tip("main"))
    assert other.requests == []


def test_no_hook_or_filter_runs_and_nothing_is_checked_out(github, repository, monkeypatch, tmp_path):
    program = tmp_path / "template/hooks/reference-transaction"
    program.parent.mkdir(parents=True)
    program.write_text(f"#!/bin/sh\ntouch {tmp_path}/ran\n")
    program.chmod(0o755)
    settings = dict.fromkeys(("filter.lfs.smudge", "diff.lfs.textconv", "diff.external"), program)
    settings["core.hooksPath"] = program.parent
    monkeypatch.setenv("GIT_CONFIG_PARAMETERS", " ".join(f"'{key}={to}'" for key, to in settings.items()))
    monkeypatch.setenv("GIT_TEMPLATE_DIR", str(tmp_path / "template"))
    github.commit("main", {".gitattributes": "*.py filter=lfs diff=lfs\n"})
    revision = foreign_revision(repository, github.open_pull(BAD).number, Settings())
    assert lines(code(revision.classified)["shop/orders.py"]) == [INJECTED]
    assert not (tmp_path / "ran").exists()
    assert not list(revision.head_tree.git.folder.rglob("*.py"))


def test_the_users_git_settings_are_not_read(github, read, monkeypatch):
    pull = github.open_pull(BAD)
    (Path.home() / ".gitconfig").write_text("not a valid line\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(Path.home() / ".gitconfig"))
    monkeypatch.setenv("GIT_DIR", str(Path.home() / "elsewhere"))
    assert lines(code(read(pull))["shop/orders.py"]) == [INJECTED]


@pytest.mark.parametrize(
    ("api", "server"),
    [
        ("https://api.github.com", "https://github.com"),
        ("https://api.acme.ghe.com", "https://acme.ghe.com"),
        ("https://api.acme.example:8443/api/v3", "https://api.acme.example:8443"),
    ],
)
def test_git_is_served_beside_the_api(api, server):
    assert clone_url(api, "acme/shop") == f"{server}/acme/shop.git"


def test_a_repository_that_takes_too_long_is_read_file_by_file(github, repository, monkeypatch):
    monkeypatch.setattr("bot.forge.github.code.WHOLE_SHARE", 0.0005)
    sealed = {".gitattributes": "*.yml filter=git-crypt\n", "sealed.yml": "canary\n"}
    github.commit("main", sealed | {"a.txt": "note a\n", "b.txt": "note b\n"})
    pull, given_up = github.open_pull(BAD | {"logo.png": b"\0png"}), threading.Event()
    github.on("POST", "/git-upload-pack", body="blob:limit", before=given_up.wait, drop=True)
    revision = foreign_revision(repository, pull.number, Settings())
    given_up.set()
    lookup = revision.lookup("review")
    assert lines(code(revision.classified)["shop/orders.py"]) == [INJECTED]
    assert ask(lookup, "read", "a.txt") == "1   note a"
    assert "customer = ?" in ask(lookup, "before", "shop/orders.py")
    assert ask(lookup, "files", "*.txt").startswith("a.txt\nb.txt\nSome files are private")
    assert "do not read this path" in ask(lookup, "read", "sealed.yml")
    assert ask(lookup, "search", "nowhere").startswith("Searching is unavailable")
    assert "could read single files but not search" in lookup.caveat()
    assert len(revision.head_tree.git.missing([revision.blob("b.txt"), revision.blob("logo.png")])) == 2
    github.on("GET", "/info/refs", status=403, times=None)
    assert "not to be had" in ask(lookup, "read", "b.txt")


def test_a_partial_clone_fetches_every_gitignore_at_once(github, repository):
    rules = {f"{folder}/.gitignore": f"{folder}.txt\n" for folder in "abc"}
    notes = [f"{folder}/{folder}.txt" for folder in "abc"]
    commit = github.commit("main", rules | dict.fromkeys([*notes, "a/open.txt"], "note\n"))
    clone = Clone(repository, 60, is_partial=True)
    clone.fetch_commits({commit})
    files = RepositoryFiles(Settings(), (), CommitTree(clone, commit))
    github.requests.clear()
    assert list(filter(files.allows, [*notes, "a/open.txt"])) == ["a/open.txt"]
    assert asked(github, "/info/refs") == 1
