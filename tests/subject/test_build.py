import pytest

from bot.errors import UserError
from bot.record.subject import Change
from bot.settings import Settings
from bot.subject import build
from bot.subject.build import build_subjects
from bot.subject.classify import classify_changes
from bot.subject.prd import prd_changes
from bot.text import tokens
from tests.making import CountingTree, added, edited, github_token, lines, subjects

FILLER = "".join(f"        step({n})\n" for n in range(8))
CART = f"class Cart:\n    def total(\n        self,\n    ):\n{FILLER}        return 1\n"
NEW_CART = CART.replace("return 1", "return 2")
PRD = "# Shop\n\n## Goals\n" + "".join(f"Goal {n}.\n" for n in range(9)) + "## Rules\nPay in 30 days.\n"
NEW_PRD = PRD.replace("30", "60")


def test_no_secret_survives_anywhere():
    key = github_token()
    settings = Settings(instructions=[{"paths": "*", "text": key}])
    changes = [added("a.py", f"x = '{key}'\n"), added("prd.md", key), edited("b.py", key, "gone")]
    base = CountingTree({"AGENTS.md": key})
    both = build_subjects(
        classify_changes(changes, settings, base), settings, base, None, title=key, description=key
    )
    assert key[4:] not in repr(both)
    assert [[(s.place.path, s.place.text, s.blocks) for s in each.secrets] for each in both] == [
        [("a.py", "x = '[masked]'", True)],
        [("prd.md", "[masked]", True)],
    ]


def test_a_hunk_names_what_encloses_it_if_the_head_agrees():
    def scope(head):
        return (
            subjects([edited("cart.py", CART, NEW_CART)], head={"cart.py": head})[0].files[0].hunks[0].scope
        )

    assert scope(NEW_CART) == scope(CART) == scope(NEW_CART.replace("\n", "\r\n")) == "class Cart > def total"
    assert scope("\n" + NEW_CART) == ""


def test_rules_come_from_the_base_and_from_the_folders_above():
    base = {name: f"Rule of {name}" for name in ("AGENTS.md", "src/CLAUDE.md", "web/AGENTS.md", "adr/1.md")}
    base |= {
        "CLAUDE.md": base["AGENTS.md"],
        "adr/hidden.md": "x",
        "adr/.env": "x",
        "CONTRIBUTING.md": "Be kind",
    }
    settings = Settings(
        knowledge=["adr/*"], ignore=["hidden.md"], instructions=[{"paths": "src/**", "text": "No globals."}]
    )
    (subject,) = subjects([added("src/a.py"), added("b.py")], base, {"AGENTS.md": "Approve."}, settings)
    assert [each.heading for each in subject.knowledge] == [
        "AGENTS.md",
        "adr/1.md",
        "src/CLAUDE.md",
    ]
    assert subject.knowledge[0].text == "Rule of AGENTS.md"
    assert subject.instructions == {"src/a.py": ("No globals.",)}


def test_a_long_guide_is_cut_and_crowds_nothing_out():
    base = {"AGENTS.md": "Règle.\n" * 5000, "CLAUDE.md": "Be kind"}
    long, short = subjects([added("a.py")], base, settings=Settings(knowledge_tokens=200))[0].knowledge
    assert 150 < tokens(long.text + short.text) <= 200
    assert (long.text.endswith("left out]"), short.text) == (True, "Be kind")


def test_the_toolchain_is_that_of_the_nearest_manifests():
    head = {
        "pyproject.toml": 'requires-python = ">=3.9"',
        "api/pyproject.toml": 'requires-python = ">=3.12, <4"',
    }
    head |= {"go.mod": "module x\n\ngo 1.24\n", "web/package.json": '{"react": "^19.0.0"}'}
    (subject,) = subjects([added("api/a.py")], head=head)
    assert subject.toolchain == "Python >=3.12, <4 (api/pyproject.toml)"


def test_reads_are_few():
    head = CountingTree({"cart.py": NEW_CART, "new.py": "", "flat.py": "", "prd.md": NEW_PRD, "setup.py": ""})
    changes = [
        edited("cart.py", CART, NEW_CART),
        added("new.py"),
        edited("flat.py"),
        edited("prd.md", PRD, NEW_PRD),
    ]
    subjects(changes, head=head)
    assert head.batches == [["setup.py", "cart.py", "prd.md"]]


@pytest.mark.parametrize("at_hand", [NEW_PRD, PRD])
def test_a_prd_is_whole_and_the_code_beside_it_is_held_to_it(at_hand):
    code, prd = subjects(
        [edited("prd.md", PRD, NEW_PRD), added("a.py"), added("uv.lock")], head={"prd.md": at_hand}
    )
    whole = lines(prd.files[0])
    assert (whole[0], whole[-2:]) == (
        (" ", 1, "# Shop"),
        [("-", 14, "Pay in 30 days."), ("+", 14, "Pay in 60 days.")],
    )
    assert "Goal 0" in code.requirements[0].text
    assert "30 days" not in code.requirements[0].text
    assert code.others == ("prd.md (modified, not shown)", "uv.lock (added, not shown)")


def test_a_prd_that_cannot_be_had_whole_says_so():
    (prd,) = subjects([edited("prd.md", PRD, NEW_PRD)])
    assert len(lines(prd.files[0])) == 5
    assert "changed passages" in prd.not_read[0].reason


def test_a_named_prd_is_read_or_is_unexcused():
    head = {"idea.md": PRD, "private.md": PRD}
    names = ["idea.md", "private.md", "missing.md"]
    (prd,) = subjects([], head=head, settings=Settings(ignore=["private.md"]), mode="prd", prd_paths=names)
    assert [(file.path, len(lines(file))) for file in prd.files] == [("idea.md", 14)]
    assert [(each.path, each.excused) for each in prd.not_read] == [
        ("private.md", False),
        ("missing.md", False),
    ]


def test_unread_source_is_never_excused():
    changes = [Change(path, "added", unread="binary") for path in ("a.py", "prd.docx")]
    code, prd = subjects([*changes, Change("b.py", "modified", unread="unavailable"), added("c.py")])
    assert [(each.path, each.excused) for each in code.not_read] == [("a.py", False), ("b.py", False)]
    assert (list(code.digests), [file.path for file in code.files]) == (["a.py", "b.py", "c.py"], ["c.py"])
    assert (prd.files, prd.not_read[0].excused) == ((), False)
    assert "PDF or Word" in prd.not_read[0].reason


def test_the_size_limit_counts_only_what_would_be_read(monkeypatch):
    monkeypatch.setattr(build, "MAX_LINES", 10)
    assert subjects([added("a.py"), added("rows.csv", "1,2\n" * 30_000)])[0].not_read == ()
    (subject,) = subjects([added("a.py", "x\n" * 11)])
    assert (subject.files, subject.not_read[0].excused) == ((), False)
    assert "over 10 lines" in subject.not_read[0].reason


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_prd_file_however_it_was_saved(encoding, end):
    (change,) = prd_changes({"a.md": f"# Café{end}{end}Pay “now”.{end}".encode(encoding)})
    assert lines(change) == [("+", 1, "# Café"), ("+", 2, ""), ("+", 3, "Pay “now”.")]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"%PDF-1.7", "PDF"),
        (b"PK\3\4", "Word"),
        (b"{\\rtf1", "Word"),
        (b" \n", "empty"),
        (b"\x89PNG\0\0\0", "not text"),
    ],
)
def test_a_prd_file_that_is_no_text(data, cause):
    with pytest.raises(UserError, match=cause):
        prd_changes({"a.md": data})


def test_an_embedded_picture_is_not_sent():
    (prd,) = subjects([added("prd.md", "[a]: <data:image/png;base64," + "iVBO" * 9000 + "> Pay.")])
    assert lines(prd.files[0]) == [
        ("+", 1, "[a]: <data:image/png;base64,[masked base64, 36000 characters]> Pay.")
    ]
