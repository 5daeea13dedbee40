import re

from hypothesis import given
from hypothesis import strategies as st

from bot.record.subject import Change, Hunk, Line, Subject
from bot.subject import cite
from bot.subject.split import split
from bot.text import tokens
from tests.making import added, parse_patch


def test_the_format():
    hunks = parse_patch("@@ -4,2 +4,2 @@ def f\n a\n-b\n+c\n@@ -20,0 +21 @@\n+d")
    files = (Change("a.py", "renamed", hunks, "old.py"), Change("run\n=== x", "modified", mode="100755"))
    (part,) = split(Subject("review", files, others=("uv.lock (added, not shown)",)), 1000)
    assert part.text.split("\n") == [
        "=== a.py (renamed from old.py)",
        *("@@ def f", " 4   a", "   - b", " 5 + c", "@@", "21 + d"),
        "=== run\\n=== x (modified, executable)",
    ]
    assert part.listing.endswith("executable)\nuv.lock (added, not shown)")


def test_code_starts_in_one_column_and_is_found_when_copied_with_its_gutter():
    hunks = parse_patch("@@ -99,2 +99,2 @@\n if paid:\n-    ship(order)\n+ship(order, now)")
    subject = Subject("review", (Change("a.py", "modified", hunks),))
    rows = split(subject, 1000)[0].text.split("\n")[1:]
    assert rows == [" 99   if paid:", "    -     ship(order)", "100 + ship(order, now)"]
    places = [cite.locate(subject, "a.py", quote, 0) for quote in (*rows, "\n".join(rows))]
    assert [(p.line, p.end_line, p.removed) for p in places] == [
        (99, 99, False),
        (100, 100, True),
        (100, 100, False),
        (99, 100, False),
    ]


def test_a_test_stays_with_its_code_and_every_part_lists_all():
    paths = ["src/cart.py", "src/pay.py", "tests/test_cart.py", "tests/test_pay.py"]
    subject = Subject("review", tuple(added(path, "step()\n" * 50) for path in paths))
    assert [part.paths for part in split(subject, 700)] == [tuple(paths[::2]), tuple(paths[1::2])]
    (part,) = split(subject, 700, only=["src/pay.py"])
    assert (part.paths, part.listing.count("(added)")) == (("src/pay.py",), 4)
    assert split(subject, 700, only=[]) == []


def test_a_prd_breaks_at_its_sections():
    text = "# Shop\n" + "".join(f"## Part {n}\n" + "A rule to keep.\n" * 40 for n in range(3))
    parts = split(Subject("prd", (added("prd.md", text),)), 500)
    assert [part.text.split("\n")[1:3] for part in parts[1:]] == [
        ["@@ Shop > Part 1", " 43 + ## Part 1"],
        ["@@ Shop > Part 2", " 84 + ## Part 2"],
    ]


def test_a_prd_that_fits_is_one_part_and_each_part_of_a_longer_one_has_its_outline():
    text = "# Shop\n" + "".join(f"## Part {n}\n" + "A rule to keep.\n" * 40 for n in range(3))
    subject = Subject("prd", (added("prd.md", text),))
    (whole,) = split(subject, 940)
    assert whole.listing == "prd.md (added)"
    parts = split(subject, 500)
    assert len(parts) == 3
    for part in parts:
        assert part.listing.split("\n")[1:] == [
            "Outline of prd.md, across all parts:",
            *("Shop (line 1)", "  Part 0 (line 2)", "  Part 1 (line 43)", "  Part 2 (line 84)"),
        ]


def test_an_outline_that_is_too_long_keeps_its_upper_levels():
    text = "".join(f"# Area {n}\n" + "## A detail\nA rule.\n" * 50 for n in range(3))
    parts = split(Subject("prd", (added("prd.md", text),)), 600)
    assert parts[-1].listing.split("\n")[2:] == ["Area 0 (line 1)", "Area 1 (line 102)", "Area 2 (line 203)"]
    assert all(tokens(part.listing) + tokens(part.text) <= 600 for part in parts)


def test_a_long_listing_counts_by_folder():
    parts = split(Subject("review", tuple(added(f"src/m{n % 2}/file{n}.py") for n in range(3000))), 2000)
    assert parts[0].listing.endswith("src/m0/ (1500 files)\nsrc/m1/ (1500 files)")
    assert sum(len(part.paths) for part in parts) == 3000


line_texts = st.builds(
    lambda piece, n: piece * n, st.sampled_from(["a", "é", "日本", "# x"]), st.integers(0, 900)
)


@given(
    st.lists(st.lists(st.lists(line_texts, max_size=8), max_size=3), max_size=5),
    st.integers(500, 3000),
    st.sampled_from(["review", "prd"]),
)
def test_every_line_is_read_once_and_every_part_fits(shape, budget, mode):
    expected, files = {}, []
    for index, hunks in enumerate(shape):
        path = f"{'d' * 90 * index}/f{index}"
        made = []
        for texts in hunks:
            start = len(expected) + 1
            made.append(Hunk(tuple(Line("+", n, text) for n, text in enumerate(texts, start)), "def f" * 50))
            expected |= dict(enumerate(texts, start))
        files.append(Change(path, "modified", tuple(made)))
    parts = split(Subject(mode, tuple(files)), budget)
    seen = {}
    for part in parts:
        assert tokens(part.listing) + tokens(part.text) <= budget
        assert part.text.startswith("=== ")
        assert part.text.count("=== ") == len(part.paths)
        for number, text in re.findall(r"^ *(\d+) \+ (.*)", part.text, re.MULTILINE):
            seen[int(number)] = seen.get(int(number), "") + text.strip("…")
    assert seen == expected
    assert {path for part in parts for path in part.paths} == {file.path for file in files}
