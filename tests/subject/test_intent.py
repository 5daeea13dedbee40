"""The specs on the base that a change points to."""

import pytest

from bot.code.trees import MemoryTree
from bot.record.subject import Passage
from bot.settings import Settings
from bot.subject.build import REQUIREMENT_TOKENS, build_subjects
from bot.subject.classify import classify_changes
from bot.text import tokens
from tests.making import added, edited, github_token

CARDS, SEARCH, LOGIN = (
    "docs/prd/gift-cards.md",
    "specs/002-search/spec.md",
    ".kiro/specs/login/requirements.md",
)
OTHERS = (
    "docs/adr/README.md",
    "docs/rfcs/shop-12.md",
    "docs/prd/cards.md",
    "tasks/prd-mail.md",
    "src/tax/PRD.md",
    "PRD.md",
)
NO_SPECS = (
    "README.md",
    "spec-parser/notes.md",
    "requirements.txt",
    "specs/002-search/tasks.md",
    "docs/prd/template.md",
)
BASE = {path: f"Text of {path}" for path in (CARDS, SEARCH, LOGIN, *OTHERS, *NO_SPECS)}


def requirements(changes=(), base=BASE, head=None, settings=None, **pointers):
    settings, trees = settings or Settings(), (MemoryTree(base), MemoryTree(head or {}))
    classified = classify_changes([added("app.py"), *changes], settings, trees[0])
    return build_subjects(classified, settings, *trees, **pointers)[0].requirements


def paths(*changes, **options):
    return [each.heading.partition(" (")[0] for each in requirements(changes, **options)]


@pytest.mark.parametrize(
    ("description", "found"),
    [
        (f"Builds `{CARDS}`.", [CARDS]),
        (f"See [it](https://github.com/acme/shop/blob/main/{CARDS}#goal)", [CARDS]),
        ("As gift-cards.md says.", [CARDS]),
        ("Part of specs/002-search/", [SEARCH]),
        ("See src/tax/PRD.md", ["src/tax/PRD.md"]),
        ("See README.md, spec-parser/notes.md, requirements.txt and docs/prd/template.md", []),
        ("Gift cards, search and login", []),
        ("", []),
    ],
)
def test_the_description_points_to_a_spec(description, found):
    assert paths(description=description) == found


@pytest.mark.parametrize(
    ("branch", "found"),
    [
        ("feature/gift-card-mailing", [CARDS]),
        ("002-search", [SEARCH]),
        ("ann/login", [LOGIN]),
        ("SHOP-12-hurry", ["docs/rfcs/shop-12.md"]),
        ("SHOP-13-hurry", []),
        ("feature/docs-spec", []),
        ("main", []),
    ],
)
def test_the_branch_points_to_a_spec(branch, found):
    assert paths(branch=branch) == found


@pytest.mark.parametrize(
    ("changed", "found"),
    [
        ("specs/002-search/tasks.md", [SEARCH]),
        (".kiro/specs/login/design.md", [LOGIN]),
        ("tasks/tasks-prd-mail.md", ["tasks/prd-mail.md"]),
        ("src/tax/rates.py", ["src/tax/PRD.md"]),
        ("docs/rfcs/other.md", []),
        ("README.md", []),
    ],
)
def test_a_changed_sibling_points_to_a_spec(changed, found):
    assert paths(edited(changed)) == found


def test_the_text_is_the_bases_and_masked_and_the_description_is_no_part_of_it():
    base, head = {CARDS: f"Never expires. {github_token()}"}, {CARDS: "Anything goes."}
    (spec,) = requirements(base=base, head=head, description=f"Cards may expire, whatever {CARDS} says.")
    assert spec.text == "Never expires. [masked]"


def test_an_ignored_spec_stays_out():
    assert paths(description=CARDS, settings=Settings(ignore=["docs/prd/"])) == []


def test_a_prd_that_the_change_edits_is_given_once_as_it_now_reads():
    change = edited(CARDS, BASE[CARDS] + "\n", "New text\n")
    (prd,) = requirements([change], head={CARDS: "New text\n"}, description=CARDS)
    assert prd == Passage(CARDS, "1 + New text")


def test_a_long_spec_keeps_its_requirements_and_leaves_room_for_an_issue():
    long = "## Background\n\n" + "Some history.\n\n" * 9000 + "## Acceptance\n\nA card must last."
    issue = Passage("issue #7", "Cards for all.")
    spec, kept = requirements(base={CARDS: long}, description=CARDS, issues=lambda: [issue])
    assert (spec.text.endswith("A card must last."), kept) == (True, issue)
    assert tokens(spec.text) <= REQUIREMENT_TOKENS


FRENCH, SPACED = "docs/spécifications/échéances.md", "docs/Product specs/prd/Gift cards (v2).md"
CHANGE, CURRENT = "openspec/changes/add-2fa", "openspec/specs/auth/spec.md"
PROPOSED = [f"{CHANGE}/proposal.md", f"{CHANGE}/specs/auth/spec.md"]
ARCHIVED = "openspec/changes/archive/2026-01-05-lockout/specs/auth/spec.md"
GIFTS, SHARD = "docs/cahier-des-charges-cartes-cadeaux.md", "docs/prd/loyalty/points.md"
REAL = dict.fromkeys(
    [FRENCH, SPACED, CURRENT, *PROPOSED, ARCHIVED, GIFTS, SHARD, "docs/prd/cards.md"], "Text"
)
REAL |= {"docs/prd/Old gift cards.md": "Text", "docs/prd/loyalty/index.md": "- [Points](./points.md#earning)"}


@pytest.mark.parametrize(
    ("pointer", "found"),
    [
        ({"branch": "feat/echeances"}, [FRENCH]),
        ({"branch": "feat/échéances"}, [FRENCH]),
        ({"branch": "carte-cadeau"}, [GIFTS]),
        ({"description": f"Voir {FRENCH}."}, [FRENCH]),
        ({"description": "Voir e\u0301che\u0301ances.md"}, [FRENCH]),
        ({"description": f"Builds {SPACED} at last"}, [SPACED]),
        (
            {"description": "[It](https://a.example/docs/prd/Old%20gift%20cards.md)"},
            ["docs/prd/Old gift cards.md"],
        ),
        ({"description": "See Old gift cards.md"}, ["docs/prd/Old gift cards.md"]),
        ({"branch": "fix-auth"}, [CURRENT]),
        ({"branch": "add-2fa"}, PROPOSED),
        ({"description": f"Builds {CHANGE}/"}, PROPOSED),
        ({"branch": "lockout", "description": ARCHIVED}, []),
        ({"branch": "loyalty"}, ["docs/prd/loyalty/index.md", SHARD]),
    ],
)
def test_specs_are_found_as_teams_name_them(pointer, found):
    assert [each.heading.rpartition(" (")[0] for each in requirements(base=REAL, **pointer)] == found


def test_the_tasks_of_an_openspec_change_point_to_its_proposal_and_deltas():
    assert paths(edited(f"{CHANGE}/tasks.md"), base=REAL) == PROPOSED
