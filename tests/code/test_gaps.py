"""A look-up never says "no such file" or "none" of what it did not look at."""

import re

import pytest

from bot.code.worktree import changes_since, repository_at
from bot.replies import LookupRequest
from bot.settings import Settings
from bot.subject.classify import classify_changes
from bot.subject.revision import Revision
from tests.shop import BAD, BASE, revision

SETTINGS = Settings(ignore=["billing/"])
TEXT = "export function formatPrice() { return inPlainSight }\n"
DENIAL = re.compile(r"no such file|\bnone\b|no line holds", re.IGNORECASE)


def answers(change, path):
    requests = {"read": path, "search": "formatPrice", "symbol": "formatPrice"}
    asked = (LookupRequest(kind=kind, target=target) for kind, target in requests.items())
    return "\n".join(change.lookup("review").answer(request, 2000).text for request in asked)


@pytest.fixture
def look_at(repo):
    def look_at(path):
        repo.write({"shop/orders.py": f"x = {len(repo.git('log'))}\n"})  # an edit, whatever is committed
        changes, base, head, _ = changes_since(repository_at(repo.folder), "HEAD", SETTINGS)
        classified = classify_changes(changes, SETTINGS, base, head)
        return answers(Revision(SETTINGS, changes, classified, base, head), path)

    repo.commit(BASE)
    return look_at


def test_tracked_source_in_an_ignored_folder_is_read(repo, look_at):
    repo.commit({"web/src/lib/format.ts": TEXT})
    repo.commit({".gitignore": "lib/\n"})
    assert look_at("web/src/lib/format.ts").count("inPlainSight") == 3


@pytest.mark.parametrize(
    ("path", "rule"),
    [
        ("format.local.ts", "*.local.ts"),
        ("private/format.ts", "private/"),
        ("billing/format.ts", ""),
        (".env.format", ""),
    ],
)
def test_a_file_that_is_withheld_is_not_denied(repo, look_at, path, rule):
    repo.commit({path: TEXT})
    repo.commit({".gitignore": rule})
    said = look_at(path)
    assert "inPlainSight" not in said and not DENIAL.search(said)


def test_what_lies_behind_a_link_or_is_untracked_is_not_denied(repo, look_at):
    (repo.folder / "shared").symlink_to("../shared")
    repo.commit({})
    assert not DENIAL.search(look_at("shared/format.ts"))
    repo.commit({"shared": None})
    assert len(DENIAL.findall(look_at("notes.txt"))) > 2  # with nothing left out, absence is an answer
    repo.write({"notes.txt": TEXT})
    assert not DENIAL.search(look_at("notes.txt"))


def test_a_minified_file_is_named_as_not_searched():
    said = answers(revision(BAD, BASE | {"app.min.js": TEXT}), "app.min.js")
    assert "such as app.min.js" in said and not DENIAL.search(said)
