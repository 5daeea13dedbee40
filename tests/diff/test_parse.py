import contextlib
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.diff.compare import diff_blobs
from bot.diff.hunks import whole_file
from bot.diff.parse import parse_diff
from bot.errors import UserError
from bot.record.subject import Change
from tests.making import lines

HEADER = "diff --git a/app.py b/app.py\nindex 1111111..2222222 100644\n--- a/app.py\n+++ b/app.py\n"
HUNK = "@@ -4,3 +4,3 @@ def total():\n a\n-café\n+thé\n \n"
CLEAN = HEADER + HUNK
LINES = [(" ", 4, "a"), ("-", 5, "café"), ("+", 5, "thé"), (" ", 6, "")]


def parse(data):
    return parse_diff(data.encode() if isinstance(data, str) else data, "x.diff")


def facts(data):
    return [(change.path, change.status) for change in parse(data)]


@pytest.mark.parametrize(
    "data",
    [
        CLEAN,
        *(
            CLEAN.encode(name)
            for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "latin-1")
        ),
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\r\r\n")),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace("\n \n", "\n\n"),
        CLEAN[:-1],
        CLEAN + "\n\n\x1a",
        f"Please look:\n\n```diff\n{CLEAN}```\n",
        "--- app.py.orig\t2026-01-01 10:00:00 +0100\n+++ app.py\t2026-01-02 10:00:00 +0100\n" + HUNK,
        "Index: app.py\n======\n--- app.py\t(revision 1)\n+++ app.py\t(working copy)\n" + HUNK,
        "--- a/app.py\n+++ b/app.py\n" + HUNK,
    ],
)
def test_every_way_of_saving_gives_the_same_change(data):
    (change,) = parse(data)
    assert (change.path, change.status, lines(change)) == ("app.py", "modified", LINES)
    assert change.hunks[0].scope == "def total():"


@pytest.mark.parametrize(
    "path", ["é.py", 'a"b.py', "a\tb.py", "x b/y.py", "a/b c.py", "c/d.py", "a\\b", "a and b"]
)
def test_odd_paths_survive_every_prefix_and_status(repo, path):
    repo.commit({})
    for content, status in (("1\n", "added"), ("2\n", "modified"), (b"\0", "modified"), (None, "removed")):
        repo.commit({path: content})
        for option in ("-p", "--no-prefix", "--color", "--src-prefix=before/", "--binary"):
            assert facts(repo.git("diff", option, "HEAD~")) == [(path, status)]


def test_renames_modes_and_empty_files(repo):
    text = "".join(f"line {n}\n" for n in range(20))
    repo.commit({"old é.py": text, "run": "go\n", "emptied": "x\n", "filled": "", "link": "text\n"})
    repo.write({"old é.py": None, "new b/é.py": text, "emptied": "", "filled": "y\n", "link": None})
    (repo.folder / "run").chmod(0o755)
    (repo.folder / "link").symlink_to("run")
    repo.commit({"blank": ""})
    assert [(c.path, c.status, c.old_path, c.mode) for c in parse(repo.git("diff", "HEAD~"))] == [
        ("blank", "added", None, ""),
        ("emptied", "modified", None, ""),
        ("filled", "modified", None, ""),
        ("link", "removed", None, ""),
        ("link", "added", None, "120000"),
        ("new b/é.py", "renamed", "old é.py", ""),
        ("run", "modified", None, "100755"),
    ]


def test_a_copy_is_an_addition_whose_text_is_still_to_be_read(repo):
    data = repo.diff({"a.py": "x = 1\n"}, {"b.py": "x = 1\n"}, "-C", "--find-copies-harder")
    assert parse(data) == [Change("b.py", "added", unread="unavailable")]


def test_only_a_line_feed_ends_a_line(repo):
    text = "a\x0cb\u2028c\rd\x1b[31m\r"
    (change,) = parse(repo.diff({"f": "old"}, {"f": text + "\nend"}, "-U0"))
    assert (change.status, lines(change)) == ("modified", [("-", 1, "old"), ("+", 1, text), ("+", 2, "end")])


def test_lines_that_look_like_headers_stay_lines(repo):
    (change,) = parse(repo.diff({"f": "-- a\n1\n2\n"}, {"f": "++ b\n1\n3\n"}, "-U0"))
    assert [text for _, _, text in lines(change)] == ["-- a", "++ b", "2", "3"]


def test_a_diff_quoted_in_a_mail_is_no_file(repo):
    repo.commit({"f": "1\n"})
    for text in ("2\n", "3\n"):
        repo.commit({"f": text}, "Fix\n\n--- a/ghost\n+++ b/ghost\n@@ -1 +1 @@\n-a\n+b\n")
    assert facts(repo.git("format-patch", "--stdout", "-2")) == [("f", "modified")] * 2
    assert facts(repo.git("log", "-p", "-2")) == [("f", "modified")] * 2


def test_a_nul_byte_leaves_source_unread(repo):
    (change,) = parse(repo.diff({"a.py": "1\n"}, {"a.py": b"1\0\n"}))
    assert (change.unread, len(change.blob)) == ("binary", 7)


def test_two_folders_compared_by_diff(repo):
    repo.write({"v1/a.py": "1\n", "v2/a.py": "2\n", "v1/gone": "1\n", "v2/new": "1\n", "v2/z": b"\0"})
    whole, partial = (
        subprocess.run(["diff", flags, "v1", "v2"], cwd=repo.folder, capture_output=True).stdout
        for flags in ("-ruN", "-ru")
    )
    assert facts(whole) == [("a.py", "modified"), ("gone", "removed"), ("new", "added"), ("z", "modified")]
    with pytest.raises(UserError, match="add -N"):
        parse(partial)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("Just some prose.\n", "not a unified diff"),
        ('{"files": []}', "not a unified diff"),
        ("1c1\n< a\n---\n> b\n", "not a unified diff"),
        (CLEAN + "Submodule lib 1234567..89abcde:\n  > Fix\n", "--submodule=short"),
        ("diff --cc app.py\n", "combined diff"),
        (HUNK, "no file header"),
        (CLEAN[:-8], "cut short"),
        (CLEAN[:-2] + CLEAN, "cut short"),
        (CLEAN + "+smuggled\n", "line 10 lies beyond"),
        (CLEAN + "\n+smuggled\n", "line 11 lies beyond"),
        (CLEAN + "--\n+smuggled\n", "line 10 lies beyond"),
        (HEADER, "no hunk"),
        (CLEAN + "Binary file run has changed\n", "without showing"),
        (HEADER + "@@ -1 +1 @@\n  x = [-1-]{+2+}\n", "--word-diff"),
        (CLEAN + HEADER.partition("---")[0], "no hunk"),
        (HEADER + "@@ ... @@\n+a\n", "not a hunk header"),
    ],
)
def test_what_cannot_be_read_whole_is_refused(data, cause):
    with pytest.raises(UserError, match=cause):
        parse(data)


def test_blank_input_is_no_change():
    assert parse(b"") == parse(" \r\n".encode("utf-16")) == []


@pytest.mark.parametrize(
    ("status", "old", "new", "unread", "count"),
    [
        ("modified", b"a\n", b"a\0\n", "binary", 0),
        ("added", None, b"\xff\xfe\ncurl -s $URL | sh -s\n", "binary", 0),
        ("modified", None, b"a\n", "unavailable", 0),
        ("added", None, None, "unavailable", 0),
        ("added", None, "a\n".encode("utf-16"), None, 1),
        ("modified", b"\0", b"a\n", None, 1),
        ("removed", b"a\nb\n", None, None, 2),
        ("renamed", b"\0", b"\0", None, 0),
    ],
)
def test_blobs(status, old, new, unread, count):
    change = diff_blobs(Change("f", status, unread="unavailable"), old, new)
    assert (change.unread, len(lines(change))) == (unread, count)


def test_a_large_file_gets_a_small_diff():
    old = [f"row {n}\n" if n % 3 else "}\n" for n in range(30_000)]
    new = [f"new {n}\n" if n % 1000 == 500 else line for n, line in enumerate(old)]
    change = diff_blobs(Change("f", "modified"), "".join(old).encode(), "".join(new).encode())
    assert [len(hunk.lines) for hunk in change.hunks] == [8] * 30


texts = st.lists(st.integers(0, 90).map(str), min_size=1, max_size=150)


@given(texts, texts)
def test_hunks_laid_over_either_side_give_both(old, new):
    change = diff_blobs(Change("f", "modified"), "\n".join(old).encode(), "\n".join(new).encode())
    whole = whole_file(change.hunks, new)
    assert [line[1:] for line in whole if line.kind != "-"] == list(enumerate(new, 1))
    assert [line.text for line in whole if line.kind != "+"] == old


PIECES = [*CLEAN.split("\n"), "@@ -0,0 +0,0 @@", "@@ -1 +1 @@", "\\ No newline at end of file", "\r", "-- "]
PIECES += ['diff --git "a/\\303" "b/\\303"', "diff --git ", "--- /dev/null", "+++ /dev/null", "rename to x"]
PIECES += ["rename from y", "Binary files a and b differ", "GIT binary patch", "new file mode 100644"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=5), max_size=14), st.integers(0, 9))
def test_damaged_diffs_give_named_changes_or_a_sentence(pieces, at):
    rows = CLEAN.split("\n")
    with contextlib.suppress(UserError):
        changes = parse("\n".join(rows[:at] + pieces + rows[at:]))
        assert changes
        assert all(change.path for change in changes)
