"""What stays on the user's machine: untracked files, hidden edits, and ignored files by any name."""

import subprocess

import pytest

from tests.project import open_project
from tests.shop import BAD, GOOD, ORDERS, PRD, REFUNDS, WEB

MARK = "never-to-leave-this-machine"
SETTINGS = ".github/multimind.yml"
DUMP = f"INSERT INTO customers (name)\nVALUES ('{MARK}');\n"


@pytest.fixture
def project(tmp_path, monkeypatch, request):
    with open_project(tmp_path, monkeypatch, request) as project:
        yield project


def by_each_route(project, route):
    if route == "work tree":
        return project.review("--base", "main")
    (file := project.folder.parent / "change.diff").write_bytes(project.git("diff", "main"))
    return project.review(str(file))


@pytest.mark.parametrize("route", ["work tree", "diff file"])
def test_of_untracked_files_only_source_code_and_prds_are_read(project, capsys, route):
    project.commit({SETTINGS: "panel: current\nknowledge: ['*.txt']\n"})
    private = dict.fromkeys(["customers.csv", "notes.txt", "CLAUDE.md", "TODO"], f"find {MARK}\n")
    private |= {"backup.sql": DUMP, "large.csv": f"{MARK}\n" * 9000}
    read = {"shop/new.py": "new = 1\n", "docs/gift-prd.md": PRD, "run": "#!/bin/sh\nstart_it\n"}
    project.write(GOOD | private | read | {"add.sql": "ALTER TABLE orders ADD note text;\n"})
    project.server.script.lookups["critique"] = [[("read", path, 0, 0) for path in private]]

    status, not_read = by_each_route(project, route)
    assert status == 0 and MARK not in project.sent
    if route == "work tree":
        assert all(words in project.sent for words in ("new = 1", "never expires", "start_it", "ADD note"))
        assert set(not_read) == set(private) and "git add -N" in not_read["notes.txt"]
        assert "customers.csv" in capsys.readouterr().err
        project.git("add", "-N", "notes.txt")
        assert "notes.txt" not in project.review()[1] and MARK in project.sent


@pytest.mark.parametrize(
    ("flag", "route"),
    [("--skip-worktree", "work tree"), ("--assume-unchanged", "work tree"), ("--skip-worktree", "diff file")],
)
def test_an_edit_that_git_was_told_to_overlook_stays_local(project, flag, route):
    project.commit({"shop/web.py": WEB, "AGENTS.md": "Amounts are in cents.\n"})
    project.git("switch", "-qc", "topic")
    project.commit(GOOD | {"shop/refunds.py": REFUNDS + "LIMIT = 5\n"})
    hidden = ["shop/web.py", "shop/refunds.py", "AGENTS.md"]
    project.git("update-index", flag, *hidden)
    project.write({path: (project.folder / path).read_text() + f"find('{MARK}')\n" for path in hidden})
    project.server.script.lookups["critique"] = [[("read", path, 0, 0) for path in hidden]]

    assert by_each_route(project, route)[0] == 0
    assert MARK not in project.sent
    assert all(words in project.sent for words in ("LIMIT = 5", "address bar", "in cents"))


@pytest.mark.parametrize(
    ("pattern", "path"),
    [
        ("app/[tenant]/billing/**", "app/[tenant]/billing/pay.ts"),
        ("app/[user-id]/*.[jt]s", "app/[user-id]/pay.ts"),
        ("app/[[...slug]]/", "app/[[...slug]]/pay.ts"),
        ("{a,b}/*.ts", "{a,b}/pay.ts"),
        ("#drafts/", "#drafts/pay.ts"),
    ],
)
def test_a_pattern_matches_the_name_that_it_spells_out(project, pattern, path):
    project.commit({SETTINGS: f"panel: current\nignore: ['{pattern}']\n"})
    project.write({path: f"pay('{MARK}')\n"})
    assert project.review("--base", "HEAD") == (0, {path: "matches the ignore setting"})


@pytest.mark.parametrize("command", ["git diff --no-index", "diff -ruN"])
@pytest.mark.parametrize("absolute", [False, True])
def test_ignore_holds_in_a_diff_of_two_folders(project, command, absolute):
    project.commit({SETTINGS: "panel: current\nignore: ['shop/billing/**']\n"})
    old = {"shop/orders.py": ORDERS, "shop/billing/edited.py": "1\n", "shop/billing/gone.py": f"{MARK} = 0\n"}
    new = BAD | {"shop/billing/edited.py": f"{MARK}\n", "shop/billing/added.py": f"'{MARK}'\n" * 9}
    for side, files in {"old": old, "new": new}.items():
        project.write({f"../{side}/copy/{path}": text for path, text in files.items()})
    above = project.folder.parent
    sides = [f"{above}/{side}/copy" if absolute else f"{side}/copy" for side in ("old", "new")]
    diff = subprocess.run([*command.split(), *sides], cwd=above, capture_output=True, check=False).stdout
    (above / "change.diff").write_bytes(diff)

    _, not_read = project.review(str(above / "change.diff"))
    assert MARK not in project.sent and "SELECT" in project.sent and len(not_read) == 3


def test_in_an_ordinary_diff_a_pattern_still_starts_at_the_root(project):
    project.commit({SETTINGS: "panel: current\nignore: ['vendor/**']\n"})
    project.git("switch", "-qc", "topic")
    project.commit({"shop/vendor/new.py": "new = 1\n"})
    assert by_each_route(project, "diff file") == (0, {})
