from pathlib import Path

import pytest

from bot.code.folder import FolderTree, project_root
from bot.errors import UserError
from bot.settings import Settings
from bot.subject.classify import classify_changes
from tests.making import lines, work_tree_changes


def test_everything_since_the_merge_base(repo):
    repo.commit({"src/a.py": "1\n", "b.py": "1\n", ".gitignore": "*.tmp\n"})
    repo.git("switch", "-qc", "topic")
    repo.commit({"src/a.py": "2\n"})
    repo.git("switch", "-q", "main")
    repo.commit({"later.py": "1\n"})
    repo.git("switch", "-q", "topic")
    repo.git("config", "diff.noprefix", "true")
    repo.git("config", "color.ui", "always")
    repo.write({"b.py": "3\n", "é new.py": "4\n", "x.tmp": "5\n", ".env.local": "6\n"})
    changes, base, work = work_tree_changes(repo.folder / "src", None)
    assert {each.path: lines(each)[-1][2] for each in changes} == {
        "b.py": "3",
        "src/a.py": "2",
        "é new.py": "4",
    }
    assert base.read(["src/a.py", "later.py", "b.py"]) == {"src/a.py": b"1\n", "b.py": b"1\n"}
    assert work.read(["b.py", "x.tmp", ".env.local"]) == {"b.py": b"3\n"}
    assert project_root(repo.folder / "src") == repo.folder


def test_no_program_of_the_repository_runs(repo, tmp_path):
    repo.commit({"a.py": "1\n", ".gitattributes": "*.py filter=x diff=x\n"})
    program = tmp_path / "program"
    program.write_text(f"#!/bin/sh\ntouch {tmp_path}/ran\n")
    program.chmod(0o755)
    for key in ("filter.x.clean", "filter.x.process", "diff.x.textconv", "diff.external", "core.fsmonitor"):
        repo.git("config", key, str(program))
    repo.git("config", "filter.x.required", "true")
    repo.write({"a.py": "2\n"})
    (change,), _, work = work_tree_changes(repo.folder, "main")
    assert (change.unread, change.hunks, work.read(["a.py"])) == ("unstaged", (), {})
    assert not (tmp_path / "ran").exists()


def test_the_users_own_ignore_and_attribute_files_count(repo):
    repo.commit({"a.py": "1\n", "sealed.py": "1\n"})
    settings = Path.home() / ".config/git"
    settings.mkdir(parents=True)
    (settings / "ignore").write_text("scratch.py\n")
    (settings / "attributes").write_text("sealed.py filter=git-crypt\n")
    repo.write(dict.fromkeys(("a.py", "sealed.py", "scratch.py"), "2\n"))
    changes, _, work = work_tree_changes(repo.folder, "main")
    assert {change.path: change.unread for change in changes} == {"a.py": None, "sealed.py": "encrypted"}
    assert list(work.read(["a.py", "sealed.py", "scratch.py"])) == ["a.py"]


def test_large_data_stops_nothing_and_hidden_text_is_read(repo):
    repo.commit({"old.csv": "1\n", "a.py": "1\n", ".gitattributes": "a.py -diff\n", "a.png": "run()\n"})
    repo.git("mv", "a.png", "b.py")
    rows = "1,2,3,4\n" * 2_200_000
    repo.write({"old.csv": rows, "a.py": "2\n"})
    changes, base, work = work_tree_changes(repo.folder, None)
    result = classify_changes(changes, Settings(), base, work)
    assert [lines(each)[-1][2] for each in result.changes["review"]] == ["2", "run()"]
    assert [each.path for each in result.not_read] == ["old.csv"]


def test_links_are_not_followed(repo, tmp_path):
    repo.commit({})
    (tmp_path / "outside.py").write_text("private\n")
    (repo.folder / "link.py").symlink_to("../outside.py")
    (change,), _, work = work_tree_changes(repo.folder, None)
    assert (change.mode, lines(change)) == ("120000", [("+", 1, "../outside.py")])
    assert work.read(["link.py", "../outside.py"]) == {}


def test_each_obstacle_is_named(repo, tmp_path, monkeypatch):
    def refused(cause, folder=repo.folder, ref=None):
        with pytest.raises(UserError, match=cause):
            work_tree_changes(folder, ref)

    refused("not in a git repository", tmp_path)
    refused("no commit yet")
    repo.commit({"a": "1"})
    refused("no branch or commit nope", ref="nope")
    refused("no branch or commit --help", ref="--help")
    repo.git("branch", "-m", "odd")
    refused("--base REF")
    repo.git("switch", "-q", "--orphan", "apart")
    repo.commit({"b": "1"})
    refused("shares no commit", ref="odd")
    repo.git("config", "filter.a=b.clean", "cat")
    refused("cannot be turned off", ref="apart")
    monkeypatch.setenv("PATH", "")
    refused("git is not installed")


def test_a_plain_folder_honours_gitignore(tmp_path):
    files = {".gitignore": "*.log\nout/\n", "a/.gitignore": "!keep.log\n", "a/keep.log": "", "a/b.py": ""}
    for path, text in (
        files | dict.fromkeys(["x.log", "out/a.py", ".env", "a/.env.local", ".ssh/a"], "")
    ).items():
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_text(text)
    assert set(FolderTree(tmp_path).paths()) == set(files)
