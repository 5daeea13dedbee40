import pytest

from bot.code.trees import MemoryTree
from bot.diff.outline import definition, sections
from bot.settings import Settings
from bot.subject.classify import classify_changes
from bot.subject.revision import Revision
from bot.text import tokens
from tests.making import CountingTree, added, edited, github_token
from tests.shop import revision

SETTINGS = Settings(ignore=["private/**"])
FILLER = "".join(f"    step({n})\n" for n in range(100))
OLD = f"def pay(order):\n{FILLER}    check(order)\n    charge(order)\n{FILLER}"
NEW = OLD.replace("    check(order)\n    charge(order)", "    charge_card(order)")
HEAD = {
    "pay.py": NEW,
    "bank.py": f"@retry\ndef charge_card(order):\n    send('{github_token()}')\n\ndef other():\n    pass\n",
    "api.py": "from pay import pay\n\ndef post(order):\n    pay(order)\n",
    "private/bank.py": "def charge_card(order):\n    hidden()\n",
    "node_modules/x.js": "function charge_card() { hidden() }",
    ".env.py": "charge_card = hidden",
}
WANTED = [("pay.py", 102, "`pay` calls charge_card(order) unchecked")]


def lookup(head=HEAD, changes=None):
    changes = changes or [edited("pay.py", OLD, NEW)]
    classified = classify_changes(changes, SETTINGS, None)
    return Revision(SETTINGS, changes, classified, None, head and MemoryTree(head)).lookup("review")


def texts(passages):
    return {passage.heading: passage.text for passage in passages}


def test_surroundings_definitions_and_callers():
    code = lookup()
    found = texts(code.passages(WANTED, 10_000))
    assert (
        "    -     check(order)\n    -     charge(order)\n102 +     charge_card(order)"
        in found["pay.py:54-152"]
    )
    assert found["bank.py:1-3"] == "1   @retry\n2   def charge_card(order):\n3       send('[masked]')"
    assert found["api.py:1-4"].endswith("4       pay(order)")
    assert "hidden" not in repr(found)
    assert code.passages([(path, 1, "") for path in ("private/bank.py", ".env.py", "../x")], 1000) == []
    assert code.caveat() is None


@pytest.mark.parametrize("budget", [60, 100, 300, 700, 1500])
def test_cited_lines_come_first_and_the_budget_holds(budget):
    found = lookup().passages([*WANTED, *WANTED, ("pay.py", 5, "")], budget)
    assert sum(tokens(f"{each.heading}\n{each.text}\n") for each in found) <= budget
    rows = [row for each in found if each.heading.startswith("pay.py") for row in each.text.split("\n")]
    assert {"102 +     charge_card(order)", "  5       step(3)"} <= set(rows)
    assert len(rows) == len(set(rows))


def test_a_quoted_removed_line_is_found_by_its_old_number():
    assert texts(lookup().passages([("pay.py", 102, "check(order) is gone")], 20)) == {
        "pay.py (removed lines)": "    -     check(order)"
    }


@pytest.mark.parametrize(
    ("head", "caveat"),
    [
        (None, "could not be read"),
        ({"bank.py": HEAD["bank.py"]}, "could not be read"),
        ({"pay.py": "x\n"}, "differ"),
    ],
)
def test_without_a_matching_head_only_hunks_are_shown(head, caveat):
    code = lookup(head)
    assert list(texts(code.passages(WANTED, 10_000))) == ["pay.py:99-105"]
    assert caveat in code.caveat()


def test_the_head_is_not_fetched_without_need():
    change = revision({"prd.md": "Rule.\n" * 500, "a.py": "x = 1\n"})
    change.head_tree = head = CountingTree({"other.py": "x = 1\n"})
    document = change.lookup("prd")
    assert list(texts(document.passages([("prd.md", 3, "find_me()")], 10_000))) == ["prd.md:1-500"]
    code = change.lookup("review")
    assert (code.passages([], 1000), code.caveat(), any(head.batches)) == ([], None, False)


def test_a_file_moved_out_of_an_ignored_path_stays_hidden():
    changes = [edited("pay.py", OLD, NEW), edited("moved.py", old_path="private/bank.py")]
    code = lookup({"pay.py": NEW, "moved.py": HEAD["private/bank.py"]}, changes)
    assert "hidden" not in repr(code.passages([*WANTED, ("moved.py", 1, "")], 10_000))


def test_a_huge_line_is_cut_around_the_quote():
    quote = "eval(request.query.expression)"
    code = lookup(None, [added("a.js", "a;" * 500_000 + quote + "b;" * 5000)])
    assert quote in code.passages([("a.js", 1, quote)], 1000)[0].text


@pytest.mark.parametrize(
    "line",
    [
        "    async def pay(self):",
        "export default async function pay(order) {",
        "export const pay = async (order: Order): Promise<void> => {",
        "func (s *Shop) pay(order Order) error {",
        "pub(crate) async fn pay<T>(order: T) {",
        "  public static List<String> pay(Order order) throws Bad {",
        "static int *pay(struct order *o)",
        "  def self.pay",
        "  async pay(order) {",
        "type pay struct {",
    ],
)
def test_definitions(line):
    assert definition(line)[1] == "pay"


@pytest.mark.parametrize(
    "line",
    [
        "if (pay(x)) {",
        "return pay(x)",
        "x = pay(y)",
        "pay(x)",
        "it('pays', () => {",
        "the class of all things",
    ],
)
def test_not_definitions(line):
    assert definition(line) is None


def test_headings_of_each_format():
    text = (
        "Shop\n====\n\nGoals\n-----\n```\n# comment\n```\n\n2.1 Paying\n\n1. Open the cart\n2. Pay\n## Risks"
    )
    assert sections(text.split("\n")) == {
        0: "Shop",
        3: "Shop > Goals",
        9: "Shop > Goals > 2.1 Paying",
        13: "Shop > Risks",
    }


def test_a_row_of_tildes_is_a_fence_unless_it_underlines_a_title():
    assert sections(["Run:", "~~~", "# comment", "~~~", "", "Limits", "~~~~~~", "", "# End"]) == {
        5: "Limits",
        8: "End",
    }
