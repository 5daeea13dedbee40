"""Which team documents the seats get, and which of their sections."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.code.folder import FolderTree
from bot.code.git import CommitTree, Git
from bot.record.subject import Passage
from bot.settings import Settings
from bot.subject import team_documents
from bot.subject.excerpts import LEFT_OUT, excerpts
from bot.text import tokens
from tests.making import added, subjects

INSTALL = "## Installation\n\n" + "git clone the-project\npip install the-project\n\n" * 60
STORY = "The project began in a garage, long ago.\n\n" * 40


def knowledge(base, changed="src/refunds.py", **settings):
    (subject,) = subjects([added(changed)], base, settings=Settings(**settings))
    return {each.heading: each.text for each in subject.knowledge}


def test_rules_at_the_end_of_a_guide_come_before_its_installation_steps():
    guide = f"# Contributing\n\n{INSTALL}## History\n\n{STORY}## Conventions\n\nAmounts are whole cents."
    text = knowledge({"AGENTS.md": guide}, knowledge_tokens=300)["AGENTS.md"]
    assert text.endswith(f"{LEFT_OUT}\n## Conventions\n\nAmounts are whole cents.")
    assert "pip install" not in text


def test_a_rule_under_no_telling_title_is_known_by_its_words_and_keeps_its_title():
    guide = f"## Notes\n\n{STORY}Never log a card number. You must mask it.\n\n{STORY}"
    text = knowledge({"AGENTS.md": guide}, knowledge_tokens=100)["AGENTS.md"]
    assert "Never log a card number." in text and "Notes" in text


def test_a_section_about_the_changed_files_wins_over_one_about_others():
    guide = "".join(
        f"## {area}\n\n" + "It is kept in its own table.\n" * 2 for area in ["Mail"] * 40 + ["Refunds"]
    )
    assert "## Refunds" in knowledge({"AGENTS.md": guide}, knowledge_tokens=200)["AGENTS.md"]


def test_the_guide_for_reviews_and_chosen_documents_come_before_the_others():
    base = {
        name: f"{name}\n{STORY[:420]}" for name in ("AGENTS.md", "CLAUDE.md", "src/REVIEW.md", "adr/1.md")
    }
    found = knowledge(base, knowledge=["adr/*"], knowledge_tokens=220)
    assert list(found) == ["adr/1.md", "src/REVIEW.md"]


@pytest.mark.parametrize(
    ("path", "front", "applies"),
    [
        (".cursor/rules/a.mdc", "globs:\nalwaysApply: true", True),
        (".cursor/rules/a.mdc", "globs: *.ts,*.py\nalwaysApply: false", True),
        (".cursor/rules/team/a.mdc", 'globs: ["web/**", "src/**/*.{py,pyi}"]', True),
        (".cursor/rules/a.mdc", "globs:\n  - web/**\n  - 'src/**'\ndescription: Money", True),
        ("src/.cursor/rules/a.mdc", "globs: /refunds.py", True),
        (".cursor/rules/a.mdc", "globs: web/**, *.ts\nalwaysApply: false", False),
        (".cursor/rules/a.mdc", "globs:\ndescription: *.py\nalwaysApply: false", False),
        ("web/.cursor/rules/a.mdc", "alwaysApply: true", False),
        (".claude/rules/money/a.md", "description: Money", True),
        (".claude/rules/a.md", 'paths:\n  # ours\n  - "src/**/*.py" # all', True),
        (".claude/rules/a.md", "paths: web/**", False),
        (".github/instructions/a.instructions.md", 'applyTo: "**/*.ts,**/*.py"', True),
        (".github/instructions/py/a.instructions.md", "applyTo: '**'", True),
        (".github/instructions/a.instructions.md", "applyTo: web/**", False),
        (".github/instructions/a.instructions.md", "description: Money", False),
        (".github/instructions/a.instructions.md", "applyTo: '**'\nexcludeAgent: code-review", False),
    ],
)
def test_a_rule_is_read_where_its_tool_would_attach_it(path, front, applies):
    rule = f"---\n{front}\n---\nUse cents.\n".replace("\n", "\r\n")
    assert knowledge({path: rule}) == ({path: "Use cents."} if applies else {})


def test_a_cursor_rule_that_the_settings_name_is_always_read():
    assert knowledge({".cursor/rules/a.mdc": "Use cents."}) == {}
    assert knowledge({".cursor/rules/a.mdc": "Use cents."}, knowledge=["*.mdc"])


def test_the_contributors_guide_is_read_only_when_the_settings_name_it():
    base = {"CONTRIBUTING.md": "Fork it.", ".claude/CLAUDE.md": "Use cents.", ".claude/rules/a.md": "Log."}
    assert list(knowledge(base)) == [".claude/CLAUDE.md", ".claude/rules/a.md"]
    assert "CONTRIBUTING.md" in knowledge(base, knowledge=["CONTRIBUTING.md"])


def test_imports_are_followed_but_not_from_code_and_not_into_private_files():
    private = [".env", "deploy.pem", "vault/a.md", "notes.local.md", "hr/pay.md"]
    base = {
        name: f"Text of {name}" for name in [*private, "a b.md", "quoted.md", "docs/tax.md", "tax.md"]
    } | {
        ".gitignore": "*.local.md",
        ".gitattributes": "vault/** filter=crypt",
        "CLAUDE.md": "See @docs/money.md. Not `@quoted.md`, me@quoted.md or\n```\n@quoted.md\n```\n"
        + " ".join(f"@{name}" for name in [*private, "../out.md", "/etc/hosts", "~/mine.md"]),
        "docs/money.md": "(@tax.md), **@../a\\ b.md** and @../CLAUDE.md",
    }
    assert list(knowledge(base, ignore=["hr/"])) == ["CLAUDE.md", "docs/money.md", "docs/tax.md", "a b.md"]


@pytest.mark.parametrize("code", ["~~~\n@docs/a.md\n~~~", "    @docs/a.md", "``@docs/a.md``"])
def test_no_form_of_code_holds_an_import(code):
    guide = f"For example:\n\n{code}\n\nSee @docs/__b__.md."
    base = {"CLAUDE.md": guide, "docs/a.md": "Quoted.", "docs/__b__.md": "Imported."}
    assert list(knowledge(base)) == ["CLAUDE.md", "docs/__b__.md"]


@pytest.mark.parametrize("in_commit", [True, False])
def test_links_are_followed_within_the_repository(repo, tmp_path, in_commit):
    (tmp_path / "outside.md").write_text("Outside.")
    repo.write(
        {"ai/main.md": "@more.md", "ai/more.md": "More.", "ai/rules/a.md": "Log.", "src/a.pem": "Key."}
    )
    links = {
        "AGENTS.md": "CLAUDE.md",
        "CLAUDE.md": "./ai/main.md",
        ".claude": "ai",
        "REVIEW.md": "../outside.md",
        "src/REVIEW.md": tmp_path / "outside.md",
        "src/AGENTS.md": "a.pem",
        "src/CLAUDE.md": "CLAUDE.md",
    }
    for name, target in links.items():
        (repo.folder / name).symlink_to(target)
    repo.commit({})
    base = CommitTree(Git(repo.folder), "HEAD") if in_commit else FolderTree(repo.folder)
    found = {each.heading: each.text for each in team_documents.knowledge(["src/a.py"], Settings(), base)}
    assert found == {"AGENTS.md": "@more.md", ".claude/rules/a.md": "Log.", "ai/more.md": "More."}


def test_the_toolchain_is_that_of_the_changed_files_language():
    base = {
        "pyproject.toml": 'requires-python = ">=3.8"',
        "Cargo.toml": '[workspace.package]\nedition = "2024"',
        "crates/a/Cargo.toml": "edition.workspace = true",
    }
    (subject,) = subjects([added("crates/a/lib.rs"), added("README.md")], base)
    assert subject.toolchain == "Rust edition 2024 (Cargo.toml)"


rows = st.sampled_from(["", "# Rules", "## Setup", "You must é.", "pip install x", "字" * 900, "word " * 30])


@given(st.lists(st.lists(rows, min_size=1, max_size=30), max_size=4), st.integers(0, 600))
def test_the_budget_always_holds(documents, budget):
    found = excerpts([Passage(f"{n}.md", "\n".join(each)) for n, each in enumerate(documents)], (), budget)
    assert sum(tokens(each.heading) + tokens(each.text) for each in found) <= budget
