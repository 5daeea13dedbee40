import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.code.trees import MemoryTree
from bot.replies import LookupRequest
from bot.settings import Settings
from bot.subject.classify import classify_changes
from bot.subject.revision import Revision
from bot.text import tokens
from tests.making import edited, github_token, lines
from tests.shop import PRD, revision

OLD = "RATE = 1\n\n\ndef total(cart):\n    check(cart)\n    audit(cart)\n    return cart.net\n\n\nEND = 1\n"
NEW = OLD.replace("    check(cart)\n    audit(cart)\n", "    audit_cart(cart)\n")
ACCENTED = unicodedata.normalize("NFD", "docs/résumé.md")
BASE = {
    "shop/cart.py": OLD,
    "shop/api.py": "from shop.cart import total\n\n\ndef post(cart):\n    return total(cart)\n",
    "shop/long.py": "".join(f"def step_{n}():\n    return {n}\n\n\n" for n in range(100)),
    "shop/gone.py": "legacy = True\n",
    "shop/keys.py": f"TOKEN = '{github_token()}'\n",
    "other/api.py": "x = 1\n",
    "config/app.yml": "retries: 3\nTimeout: 5 (a|b)\n",
    "windows.txt": "größe = 1\r\n".encode("utf-16"),
    "picture.dat": b"\x89\0\0\1\2" * 9,
    "yarn.lock": "left-pad 1\n",
    ACCENTED: "# Summary\n",
}
CHANGE = {
    "shop/cart.py": NEW,
    "shop/gone.py": None,
    "shop/new.py": "fresh = 1\n",
    "yarn.lock": "left-pad 2\n",
}


@pytest.fixture(scope="module", params=["review", "prd"])
def lookup(request):
    return revision(CHANGE | {"docs/prd.md": PRD}, BASE).lookup(request.param)


def ask(lookup, kind, target, first=0, last=0, budget=2000):
    return lookup.answer(LookupRequest(kind=kind, target=target, first=first, last=last), budget).text


def test_read_gives_numbered_lines_of_the_head(lookup):
    assert ask(lookup, "read", "shop/cart.py", 4, 6) == (
        "4   def total(cart):\n5 +     audit_cart(cart)\n6       return cart.net\nThe file has 9 lines."
    )
    assert ask(lookup, "read", "config/app.yml") == "1   retries: 3\n2   Timeout: 5 (a|b)"
    assert ask(lookup, "read", "windows.txt") == "1   größe = 1"
    assert ask(lookup, "read", "yarn.lock") == "1 + left-pad 2"


def test_a_long_file_without_a_range_gives_its_start_and_an_outline(lookup):
    text = ask(lookup, "read", "shop/long.py", budget=1200)
    assert text.startswith("  1   def step_0():")
    assert "-400 are left out; ask for a range.\nOutline:\n1-2 step_0\n" in text
    assert text.endswith("397-398 step_99")


@pytest.mark.parametrize(
    ("target", "first", "last", "expected"),
    [
        ("shop/long.py", 6, 5, "  5   def step_1():\n  6       return 1\nThe file has 400"),
        ("shop/long.py", -4, 1, "  1   def step_0():\nThe file has 400"),
        ("shop/long.py", 900, 950, "no such lines. Those at hand run from 1 to 400"),
        ("./long.py:5-5", 0, 0, "This is shop/long.py.\n  5   def step_1():\nThe file"),
        ("shop/crat.py", 0, 0, "Nearest: shop/cart.py"),
        ("api.py", 0, 0, "Nearest: other/api.py, shop/api.py"),
        ("../shop/cart.py", 0, 0, "No such file can be read. Nearest: shop/cart.py"),
        ("/etc/hostname", 0, 0, "No such file can be read."),
        ("shop/gone.py", 0, 0, "Use `before`"),
        ("picture.dat", 0, 0, "no plain text file"),
        (" ", 0, 0, "The target is empty"),
    ],
)
def test_an_odd_read_gets_help(lookup, target, first, last, expected):
    assert expected in ask(lookup, "read", target, first, last)


def test_before_gives_the_old_lines_under_their_old_numbers(lookup):
    assert ask(lookup, "before", "shop/cart.py", 5, 7).startswith(
        " 5       check(cart)\n 6       audit(cart)\n 7       return cart.net\n"
    )
    assert ask(lookup, "before", "shop/gone.py") == "1   legacy = True"
    assert ask(lookup, "before", "other/api.py") == "This change does not touch it.\n1   x = 1"
    assert "is new in this change" in ask(lookup, "before", "shop/new.py")


def test_before_follows_a_rename_and_is_not_misled_by_a_base_that_moved_on():
    changes = [edited("new.py", OLD, NEW, old_path="old.py")]
    base, head = MemoryTree({"old.py": "moved on\n"}), MemoryTree({"new.py": NEW, "other.py": ""})
    change = Revision(Settings(), changes, classify_changes(changes, Settings(), base), base, head)
    for name in ("old.py", "new.py"):
        assert " 5       check(cart)" in ask(change.lookup("review"), "before", name)


def test_search_is_for_plain_text_in_any_text_file(lookup):
    count, lines = ask(lookup, "search", "(a|b)").split("\n", 1)
    assert count.startswith("Matches: 1 line in 1 file. Not searched: 1 file")
    assert lines == "--- config/app.yml:1-2\n1   retries: 3\n2   Timeout: 5 (a|b)"
    assert "windows.txt" in ask(lookup, "search", "größe")
    assert "differ in case" in ask(lookup, "search", "timeout")
    assert "were searched. The target is plain" in ask(lookup, "search", "ret.*s")


def test_a_search_that_finds_nothing_names_what_it_could_not_search_unless_that_is_private():
    large = "x = 1\n" * 200_000
    lookup = revision({"a.py": "y\n"}, {"table.py": large, ".env": large}).lookup("review")
    answer = ask(lookup, "search", "x = 1")
    assert "Not searched: 1 file" in answer and "such as table.py." in answer


def test_search_passes_over_removed_lines(lookup):
    assert ask(lookup, "search", "check(cart)").startswith("The text is not in")
    assert ask(lookup, "search", "legacy").startswith("The text is not in")


def test_search_counts_what_it_leaves_out(lookup):
    text = ask(lookup, "search", "def step_", budget=400)
    left = 100 - text.count("def step_")
    assert 0 < left < 100
    assert f"100 lines in 1 file. {left} left out, most in shop/long.py ({left})" in text


def test_a_search_tells_nothing_about_a_masked_secret(lookup):
    right, wrong = github_token()[:12], github_token(seed=2)[:12]
    for kind, start in (("search", ""), ("search", "TOKEN = '"), ("symbol", "")):
        assert ask(lookup, kind, start + right) == ask(lookup, kind, start + wrong)
    assert ask(lookup, "symbol", github_token()) == ask(lookup, "symbol", github_token(seed=2))
    assert ask(lookup, "search", "TOKEN = '[masked]'").endswith("1   TOKEN = '[masked]'")


@pytest.mark.parametrize("target", ["total", "cart.total()", "def total(cart)"])
def test_symbol_gives_definitions_and_uses(lookup, target):
    text = ask(lookup, "symbol", target)
    assert text.startswith("Defined at shop/cart.py:4-6.\nUses: 1 line in 1 file.\n")
    assert "5       return total(cart)" in text


def test_a_symbol_that_is_not_defined_or_not_there(lookup):
    assert ask(lookup, "symbol", "audit_cart").startswith("No definition was found")
    assert ask(lookup, "symbol", "tota").startswith("The name is not in")
    assert "one name" in ask(lookup, "symbol", "+++")


@pytest.mark.parametrize(
    ("glob", "expected"),
    [
        ("**/api.py", "other/api.py\nshop/api.py"),
        ("shop/{new,gone}.*", "shop/gone.py (removed)\nshop/new.py (added)"),
        ("config/", "config/app.yml"),
        ("*.rs", "None: no path matches."),
        ("*a" * 400 + "b", "None: no path matches."),
    ],
)
def test_files(lookup, glob, expected):
    assert ask(lookup, "files", glob) == expected


def test_files_says_when_there_are_more():
    many = revision({"a.py": "x\n"}, {f"many/{n}.py": "" for n in range(300)}).lookup("review")
    assert ask(many, "files", "*").endswith("These are 200 of over 200. Narrow the glob for the rest.")


@pytest.mark.parametrize("name", ["shop/cart.py", "./shop/cart.py", "b/shop/cart.py", "cart.py"])
def test_a_file_is_whole_with_its_changes_marked(lookup, name):
    file = lookup.file(name)
    assert (file.path, len(file.hunks)) == ("shop/cart.py", 1)
    assert [text for kind, _, text in lines(file) if kind != "-"] == NEW.splitlines()
    assert [text for kind, _, text in lines(file) if kind != "+"] == OLD.splitlines()


def test_any_file_can_be_found_and_cited(lookup):
    assert lookup.file("docs/résumé.md").path == ACCENTED
    assert lines(lookup.file("keys.py")) == [(" ", 1, "TOKEN = '[masked]'")]
    assert lookup.file("api.py") is None  # there are two
    assert "retries: 3" in lookup.passages([("config/app.yml", 1, "")], 100)[0].text


def test_a_bare_diff_answers_from_its_hunks_and_says_so():
    changes = [edited("cart.py", OLD, NEW)]
    bare = Revision(Settings(), changes, classify_changes(changes, Settings(), None)).lookup("review")
    assert not bare.has_repository()
    for kind, target, expected in [
        ("read", "cart.py", "5 +     audit_cart(cart)"),
        ("before", "cart.py", "7       return cart.net"),
        ("search", "audit_cart", "5 +     audit_cart(cart)"),
        ("search", "elsewhere", "not in the files that were searched"),
        ("symbol", "total", "Defined at cart.py:4-6"),
        ("files", "*", "cart.py (modified)"),
        ("read", "api.py", "only the changed files"),
    ]:
        text = ask(bare, kind, target)
        assert expected in text
        assert "no repository" in text
    assert "could not be read" in bare.caveat()


PIECES = [*"/\\*?[]{},!\0\n\ud800é(.:", "../", "**", "shop", "cart.py", "total", "[masked]", "a" * 5000, ":9"]


@settings(max_examples=settings().max_examples // 2)
@given(
    kind=st.sampled_from(["read", "search", "symbol", "before", "files"]),
    target=st.text() | st.sampled_from(list(BASE)) | st.lists(st.sampled_from(PIECES)).map("".join),
    first=st.integers(),
    last=st.integers(),
    budget=st.integers(150, 3000),
)
def test_nonsense_gets_an_answer_within_the_budget(lookup, kind, target, first, last, budget):
    request = LookupRequest.model_construct(kind=kind, target=target, first=first, last=last)
    answer = lookup.answer(request, budget)
    assert answer.text
    assert answer.heading.isprintable()
    assert tokens(f"{answer.heading}\n{answer.text}") <= budget
    assert github_token() not in f"{answer.text}{lookup.file(target)}"


def test_a_common_text_stops_at_the_nearest_files():
    base = {f"far/{n}.py": "common = 1\n" for n in range(50)} | {"shop/near.py": "common = 2\n"}
    text = ask(revision({"shop/a.py": "x\n"}, base).lookup("review"), "search", "common")
    assert text.startswith("Matches: over 30 lines in 30 files.\n--- shop/near.py")


def test_symbol_finds_a_field():
    base = {"cart.go": "package shop\n\ntype Cart struct {\n\tNetTotal int\n}\n"}
    lookup = revision({"pay.go": "package shop\n\nvar due = cart.NetTotal\n"}, base).lookup("review")
    assert ask(lookup, "symbol", "Cart.NetTotal").startswith("Defined at cart.go:4-4.\nUses: 1 line")


@pytest.mark.parametrize("path", ["shop/api.py", "./shop/a*", "**/api.py"])
def test_a_search_keeps_to_its_path(lookup, path):
    text = lookup.answer(LookupRequest(kind="search", target="total(cart)", path=path), 2000).text
    assert "--- shop/api.py" in text
    assert "--- shop/cart.py" not in text


def test_a_search_in_no_file_does_not_claim_that_the_text_is_absent(lookup):
    text = lookup.answer(LookupRequest(kind="search", target="total", path="nowhere/"), 2000).text
    assert text.startswith("No file that can be searched matches")
