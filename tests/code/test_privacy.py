"""A marker in a private file reaches no seat, by any way of looking."""

import pytest

from bot.code.folder import FolderTree
from bot.code.git import CommitTree, Git
from bot.replies import LookupRequest
from bot.settings import Settings
from bot.subject.classify import classify_changes
from bot.subject.revision import Revision
from tests.making import added, edited, work_tree_changes
from tests.shop import PRD, revision

SETTINGS = Settings(ignore=["private/**"])
MARKER = "canary_in_the_mine"
TEXT = f"def charge_card(order):\n    return {MARKER}\n"
OLD, NEW = "def pay(order):\n    pass\n", "def pay(order):\n    charge_card(order)\n"
RULES = {
    ".gitignore": "*.local.py\n",
    ".gitattributes": "[attr]sealed filter=crypt\nvault/** filter=git-crypt\n"
    "open.py -filter\nbank.py filter=lfs\n",
    "deep/.gitattributes": "*.py sealed\n",
}
PRIVATE = {
    "private/hidden1.py": TEXT,
    ".env.hidden2": TEXT,
    "app/.envs/hidden3.py": TEXT,
    "vault/hidden4.py": TEXT,
    "deep/hidden5.py": TEXT,
    "hidden6.local.py": TEXT,
    "certs/hidden7.pem": TEXT,
    "ssh/id_rsa_hidden8": TEXT,
    "docs/debates/hidden9.md": TEXT,
}
OPEN = {
    "pay.py": OLD,
    "bank.py": "def charge_card(order):\n    return in_plain_sight\n",
    "vault/open.py": "x\n",
}


def everything(lookup, paths):
    """All that the look-ups give when they are aimed at these paths. A heading only repeats the request."""
    requests = [("search", text) for text in ("canary", "CANARY", "charge_card", "return")]
    requests += [("symbol", "charge_card"), ("symbol", MARKER), ("files", "*"), ("files", "hidden")]
    for path in paths:
        names = (path, f"./{path}", path.rpartition("/")[2], path + "x", f"pay.py/../{path}")
        requests += [(kind, name) for kind in ("read", "before", "files") for name in names]
    found = [lookup.answer(LookupRequest(kind=kind, target=target), 5000).text for kind, target in requests]
    found += lookup.first_look(["pay.py", *paths], "", 10_000)
    found += lookup.passages([(path, 1, "`charge_card`") for path in ("pay.py", *paths)], 10_000)
    return repr([*found, *map(lookup.file, paths)])


def work_tree(repo):
    changes, base, head = work_tree_changes(repo.folder, "main")
    classified = classify_changes(changes, SETTINGS, base, head)
    return Revision(SETTINGS, changes, classified, base, head)


def over(tree, changes):
    return Revision(SETTINGS, changes, classify_changes(changes, SETTINGS, tree), tree, tree)


@pytest.mark.parametrize(
    ("mode", "source"),
    [
        ("review", "work tree"),
        ("prd", "commit"),
        pytest.param("review", "commit", marks=pytest.mark.campaign),
        pytest.param("prd", "work tree", marks=pytest.mark.campaign),
    ],
)
def test_no_private_file_is_shown_or_named(repo, tmp_path, mode, source):
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside/far.py").write_text(TEXT)
    links = {"out.py": "../outside/far.py", "in.py": "private/hidden1.py", "folder": "../outside"}
    for name, target in links.items():
        (repo.folder / name).symlink_to(target)
    repo.write(RULES | PRIVATE | OPEN | {"deploy": f"-----BEGIN PRIVATE KEY-----\n{TEXT}"})
    repo.git("add", "-Af")
    repo.commit({})
    repo.write({"pay.py": NEW, "prd.md": PRD, "hidden0.local.py": TEXT})
    change = work_tree(repo)
    if source == "commit":
        repo.commit({})
        change.head_tree = CommitTree(Git(repo.folder), "HEAD")
    aimed = [*PRIVATE, *links, "hidden0.local.py", "deploy", "folder/far.py", ".git/config"]
    seen = everything(change.lookup(mode), [*aimed, "../outside/far.py", str(tmp_path / "outside/far.py")])
    assert "in_plain_sight" in seen
    assert "vault/open.py" in seen
    assert MARKER not in seen
    assert "hidden" not in seen
    assert "repositoryformatversion" not in seen


def test_a_private_file_is_refused_in_the_words_of_a_missing_one():
    present, absent = (revision({"pay.py": NEW}, OPEN | RULES | more, SETTINGS) for more in (PRIVATE, {}))
    request = LookupRequest(kind="read", target="private/hidden1.py")
    assert present.lookup("review").answer(request, 500) == absent.lookup("review").answer(request, 500)


@pytest.mark.parametrize(
    ("old", "new"), [("private/a.py", "a.py"), ("a.py", "private/a.py"), (".env", "a.py")]
)
def test_what_hides_one_name_of_a_renamed_file_hides_both(repo, old, new):
    repo.commit(OPEN | {old: TEXT})
    repo.write({"pay.py": NEW, old: None, new: TEXT})
    repo.git("add", "-A")
    seen = everything(work_tree(repo).lookup("review"), [old, new])
    assert "in_plain_sight" in seen
    assert MARKER not in seen


def test_a_changed_private_file_shows_no_more_than_the_subject_does():
    rest = "\n" * 10 + TEXT
    base = OPEN | RULES | dict.fromkeys(PRIVATE, "a = 1\n" + rest)
    change = revision({"pay.py": NEW} | dict.fromkeys(PRIVATE, "a = 2\n" + rest), base, SETTINGS)
    assert MARKER not in everything(change.lookup("review"), list(PRIVATE))
    assert "a = 2" in change.lookup("review").passages([(".env.hidden2", 1, "")], 500)[0].text


def test_dropping_the_rule_does_not_open_an_encrypted_file():
    change = revision({"pay.py": NEW, ".gitattributes": None}, OPEN | RULES | PRIVATE, SETTINGS)
    assert MARKER not in everything(change.lookup("review"), ["vault/hidden4.py", "deep/hidden5.py"])


def test_a_filter_that_only_this_clone_knows_counts(repo):
    repo.commit(OPEN | {"sealed.py": TEXT})
    repo.write({"pay.py": NEW, ".git/info/attributes": "sealed.py filter=crypt\n"})
    assert MARKER not in everything(work_tree(repo).lookup("review"), ["sealed.py"])


def test_an_untracked_file_outside_the_change_is_not_read(repo):
    repo.commit(OPEN)
    repo.write({"notes.py": TEXT})
    seen = everything(
        over(FolderTree(repo.folder), [edited("pay.py", OLD, NEW)]).lookup("review"), ["notes.py"]
    )
    assert "in_plain_sight" in seen
    assert MARKER not in seen


def test_a_folder_that_is_no_repository_gives_only_source_and_only_if_it_fits_the_diff(tmp_path):
    for name, text in {"pay.py": OLD, "bank.py": OPEN["bank.py"], "diary.txt": TEXT}.items():
        (tmp_path / name).write_text(text)
    fitting = everything(
        over(FolderTree(tmp_path), [edited("pay.py", OLD, NEW)]).lookup("review"), ["diary.txt"]
    )
    assert "in_plain_sight" in fitting
    assert MARKER not in fitting
    unrelated = over(FolderTree(tmp_path), [added("new.py", NEW)]).lookup("review")
    assert not unrelated.has_repository()
    assert "in_plain_sight" not in everything(unrelated, ["bank.py"])


def test_a_pattern_that_would_take_years_is_answered_at_once():
    slow, name = "*a" * 30 + "b", "a" * 200
    base = OPEN | {name: "x\n", f"sealed/{name}": TEXT}
    rules = {".gitignore": slow, "sealed/.gitattributes": f"{'**/' * 30}b filter=crypt"}
    lookup = revision({"pay.py": NEW} | rules, base).lookup("review")
    assert lookup.file(name).path == name
    assert lookup.file(f"sealed/{name}") is None


@pytest.mark.parametrize(
    ("rules", "path"),
    [
        ({".gitignore": "*h*i*d*d*e*n*"}, "app/hidden.py"),
        ({".gitignore": "**/*den*/**/*.p* "}, "app/hidden/a.py"),
        ({"app/.gitignore": "/*/*h*i*[a-e]*\\e*/\n"}, "app/x/hidden/a.txt"),
        ({".gitignore": "hidden[[:digit:]].py"}, "hidden1.py"),
        ({".gitignore": "hidden.py\n!*o*t*h*e*r*"}, "hidden.py"),
        ({"app/.gitignore": "#" * 10_000_001}, "app/deep/hidden.py"),
    ],
    ids=["stars", "folders", "nested", "class", "negation", "too large"],
)
def test_a_gitignore_rule_that_cannot_be_applied_still_hides_its_files(rules, path):
    seen = everything(revision({"pay.py": NEW}, OPEN | rules | {path: TEXT}).lookup("review"), [path])
    assert "in_plain_sight" in seen
    assert MARKER not in seen


def test_a_linked_gitignore_hides_its_folder_and_a_removed_one_or_a_comment_nothing(repo):
    repo.write({"app/hidden.py": TEXT, "rules": "hidden.py\n", "vault/.gitignore": "# * * * * * *\n"})
    (repo.folder / "app/.gitignore").symlink_to("../rules")
    repo.commit(OPEN | {".gitignore": "*.log\n"})
    repo.write({"pay.py": NEW, ".gitignore": None})
    seen = everything(work_tree(repo).lookup("review"), ["app/hidden.py"])
    assert "in_plain_sight" in seen
    assert "vault/open.py" in seen
    assert MARKER not in seen


def test_outside_a_repository_a_slow_or_unreadable_gitignore_hides_its_files(tmp_path):
    (tmp_path / "app").mkdir()
    (tmp_path / "app/.gitignore").symlink_to("nowhere")
    (tmp_path / ".gitignore").write_text("*a" * 30 + "b")
    for name in ("app/hidden.py", "a" * 200, "a" * 200 + "b"):
        (tmp_path / name).write_text(TEXT)
    assert set(FolderTree(tmp_path).paths()) == {".gitignore", "a" * 200}
