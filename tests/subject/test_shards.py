"""A PRD may lie in several files."""

import pytest

from bot.code.trees import MemoryTree
from bot.settings import Settings
from bot.subject.shards import named_by
from tests.making import github_token
from tests.shop import revision

INDEX, GOALS, RULES = "docs/prd/index.md", "docs/prd/goals.md", "docs/prd/the rules.md"
SHARDS = {
    INDEX: "# Contents\n\n- [Rules](./the%20rules.md#expiry)\n- [Goals](goals.md)\n- [Up](../setup.md)\n",
    GOALS: "# Goals\n\nSell more cards. See the [rules](<the rules.md>).\n\nSoon.\n",
    RULES: "# Rules\n\nA card never expires.\n",
    "docs/prd/template.md": "# Title\n",
    "docs/setup.md": "Install it.\n",
}


@pytest.mark.parametrize(
    ("name", "found"),
    [(INDEX, [INDEX, RULES, GOALS]), ("docs/prd", [INDEX, RULES, GOALS]), (GOALS, [GOALS]), ("src", [])],
)
def test_a_folder_or_an_index_stands_for_its_shards(name, found):
    assert named_by(name, MemoryTree(SHARDS), Settings()) == found


@pytest.mark.parametrize(
    ("index", "text", "shard"),
    [
        ("prd.adoc", "= Cards\n\ninclude::parts/a.adoc[leveloffset=+1]\n", "parts/a.adoc"),
        ("index.md", "- [Mail](mail-template.md)\n", "mail-template.md"),
        ("index.rst", "Cards\n=====\n\n.. toctree::\n\n   parts/a\n", "parts/a.rst"),
    ],
)
def test_an_index_gives_whatever_it_lists_in_any_markup(index, text, shard):
    assert named_by(index, MemoryTree({index: text, shard: "A."}), Settings()) == [index, shard]


def beside_an_edit(base, **options):
    subject = revision({GOALS: "Sell fewer.\n"}, base, **options).subject("prd")
    assert [file.path for file in subject.files] == [GOALS]
    return "\n".join(f"{each.heading}\n{each.text}" for each in subject.requirements)


def test_an_edited_shard_comes_with_the_others_masked():
    shown = beside_an_edit(SHARDS | {RULES: f"A card never expires. {github_token()}"})
    assert "A card never expires. [masked" in shown
    assert "Install it." not in shown


def test_an_ignored_shard_stays_out():
    assert RULES not in beside_an_edit(SHARDS, settings=Settings(ignore=["*rules.md"]))


def test_separate_prds_in_one_folder_are_only_named():
    shown = beside_an_edit({path: SHARDS[path] for path in (GOALS, RULES)})
    assert (RULES in shown, "never expires" in shown) == (True, False)
