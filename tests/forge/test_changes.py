import pytest

from bot.forge.github.changes import MovedError
from bot.forge.github.reading import foreign_revision
from bot.settings import Settings
from tests.shop import BAD_ORDERS, INJECTED, ORDERS, REFUNDS

LARGE = "".join(f"value_{n} = '{'x' * 60}'\n" for n in range(8000))


@pytest.fixture
def read(repository):
    return lambda pull: foreign_revision(repository, pull.number, Settings()).classified


def code(classified):
    return {change.path: change for change in classified.changes.get("review", ())}


def lines(change, kind="+"):
    return [line.text.strip() for hunk in change.hunks for line in hunk.lines if line.kind == kind]


def aside(classified):
    return {one.path: one.reason for one in classified.not_read}


def test_the_change_is_taken_from_the_merge_base_and_needs_no_blob(github, read):
    names = ['é "q".py', "a b/c\td.py", "x b/y.py"]
    pull = github.open_pull(
        {"shop/orders.py": BAD_ORDERS, "README.md": None} | {n: f"{n!r}\n" for n in names}
    )
    github.commit("main", {"shop/refunds.py": "moved_on = True\n"})
    changes = code(read(pull))
    statuses = {"shop/orders.py": "modified", "README.md": "removed"} | dict.fromkeys(names, "added")
    assert {path: change.status for path, change in changes.items()} == statuses
    assert lines(changes["shop/orders.py"]) == [INJECTED]
    assert not [request for request in github.requests if "/blobs/" in request.path]


def test_files_past_the_three_thousandth_are_read(github, read):
    many = {f"many/{n // 100}/{n}.py": f"n = {n}\n" for n in range(3060)}
    changes = code(read(github.open_pull(many | {"shop/orders.py": BAD_ORDERS, "shop/refunds.py": None})))
    assert (len(changes), [path for path in changes if changes[path].unread]) == (3062, [])
    assert lines(changes["shop/orders.py"]) == [INJECTED]
    assert changes["shop/refunds.py"].status == "removed"
    assert len(github.requests) < 50


def test_files_that_neither_the_list_nor_the_trees_show_are_unread(github, read):
    github.limits.pull_files = github.limits.tree_entries = 2
    changes = code(read(github.open_pull({f"{name}/a.py": f"{name} = 1\n" for name in "abcde"})))
    assert {path: change.unread for path, change in changes.items()} == {
        "a/a.py": None,
        "b/a.py": None,
        "(+3)": "unavailable",
    }


def test_a_file_with_no_patch_is_compared_with_the_merge_base(github, read):
    github.commit("main", {"large.py": "kept = 0\n"})
    pull = github.open_pull({"large.py": "kept = 0\n" + LARGE})
    github.commit("main", {"large.py": "moved_on = 0\n"})
    assert pull.files()[0]["changes"] == 0
    change = code(read(pull))["large.py"]
    assert (len(lines(change)), lines(change, "-"), change.unread) == (8000, [], None)


@pytest.mark.parametrize("cut", [lambda patch: patch[: patch.index("\n@@")], lambda patch: patch[:-200]])
def test_a_patch_that_is_cut_short_is_not_believed(github, read, cut):
    github.commit("main", {"large.py": LARGE})
    pull = github.open_pull({"large.py": LARGE.replace("value_5 ", "first ").replace("value_900 ", "last ")})
    whole = pull.files()
    pull.files = lambda: [file | {"patch": cut(file["patch"])} for file in whole]
    assert [line.split()[0] for line in lines(code(read(pull))["large.py"])] == ["first", "last"]


def test_a_huge_data_file_is_set_aside_and_huge_code_is_unread_with_no_download(github, read):
    huge = ("7," * 500_000 + "\n") * 17
    classified = read(github.open_pull({"prices.csv": huge, "prices.py": huge, "logo.png": b"\0png"}))
    assert set(aside(classified)) == {"prices.csv", "logo.png"}
    assert {path: change.unread for path, change in code(classified).items()} == {"prices.py": "unavailable"}
    assert not [request for request in github.requests if "/blobs/" in request.path]


def test_a_nul_byte_does_not_excuse_code(github, read):
    assert (
        code(read(github.open_pull({"shop/orders.py": BAD_ORDERS + "#\0"})))["shop/orders.py"].unread
        == "binary"
    )


@pytest.mark.parametrize("mode", ["100644", "100755"])
def test_a_pure_rename_is_set_aside_and_an_edited_one_is_read(github, read, mode):
    github.commit("main", {}, modes={"shop/orders.py": mode})
    gone = {"shop/orders.py": None, "shop/refunds.py": None}
    moved = {"new/orders.py": ORDERS, "new/refunds.py": REFUNDS + "limit = 1\n"}
    classified = read(github.open_pull(gone | moved, modes={"new/orders.py": mode}))
    assert aside(classified) == {"new/orders.py": "renamed, with no change to its text"}
    (change,) = code(classified).values()
    assert (change.old_path, lines(change)) == ("shop/refunds.py", ["limit = 1"])


@pytest.mark.parametrize(("old", "new"), [("100644", "100755"), ("100755", "100644")])
@pytest.mark.parametrize("path", ["shop/orders.py", "renamed.py"])
def test_a_change_of_mode_alone_is_read(github, read, old, new, path):
    github.commit("main", {}, modes={"shop/orders.py": old})
    change = code(read(github.open_pull({"shop/orders.py": None} | {path: ORDERS}, modes={path: new})))[path]
    assert (change.mode, change.hunks, change.unread) == (new, (), None)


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
    assert [len(lines(change)) for change in code(read(pull)).values()] == [8000, 8000]


def test_a_push_while_the_files_are_listed_is_noticed(github, read):
    pull = github.open_pull({"shop/orders.py": BAD_ORDERS})
    github.on("GET", "/files", before=lambda: pull.push({"shop/orders.py": ORDERS + "\n"}))
    with pytest.raises(MovedError):
        read(pull)


@pytest.mark.parametrize(
    "decoy",
    [
        {"shop/orders.py": ORDERS + "\n"},
        {"shop/orders.py": None},
        {"shop/orders.py": ORDERS, "harmless.py": "a = 1\n"},
    ],
)
def test_a_push_there_and_back_while_the_files_are_listed_is_noticed(github, read, decoy):
    pull = github.open_pull({"shop/orders.py": BAD_ORDERS})
    head = pull.sha
    github.on("GET", "/files", before=lambda: pull.push(decoy))
    github.on("GET", "/pulls/1$", skip=1, before=lambda: pull.force_push(head))
    with pytest.raises(MovedError):
        read(pull)
