"""A look-up never says "no such file" or "none" of what it did not look at."""

import re

import pytest

from bot.cli import main
from tests.cast import Cast
from tests.servers.models import ModelServer
from tests.shop import BAD, BASE

TEXT = "export function formatPrice() { return inPlainSight }\n"
DENIAL = re.compile(r"no such file|\bnone\b|no line holds", re.IGNORECASE)


def looks(path):
    return [[("read", path, 0, 0), ("search", "formatPrice", 0, 0), ("symbol", "formatPrice", 0, 0)]]


def answers(calls):
    prompt = next(call.prompt for call in calls if "What you asked to see:" in call.prompt)
    return "".join(
        re.findall(r"<data-\w+>(.*?)</data-", prompt.partition("What you asked to see:")[2], re.DOTALL)
    )


@pytest.fixture
def look_at(repo, monkeypatch):
    def look_at(path):
        repo.write({"shop/orders.py": f"x = {len(repo.git('log'))}\n"})  # an edit, whatever is committed
        monkeypatch.chdir(repo.folder)
        with ModelServer(Cast()) as server:
            for name, value in server.environ().items():
                monkeypatch.setenv(name, value)
            server.script.lookups = {"critique": looks(path)}
            main(["review", "--base", "HEAD", "--out", str(repo.folder.parent / "out")])
            return answers(server.requests)

    repo.commit(BASE | {".github/multimind.yml": "panel: current\nignore: [billing/]\n"})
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


def test_a_minified_file_is_named_as_not_searched(world):
    world.github.commit("main", {"app.min.js": TEXT})
    world.cast.lookups = {"critique": looks("app.min.js")}
    world.open(BAD)
    assert "such as app.min.js" in answers(world.opened.calls) and not DENIAL.search(
        answers(world.opened.calls)
    )
