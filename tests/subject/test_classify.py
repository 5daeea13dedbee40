from dataclasses import replace

import pytest

from bot.code.trees import MemoryTree
from bot.record.subject import Change
from bot.settings import Settings
from bot.subject.classify import classify_changes, is_prd, matches
from tests.making import CountingTree, added, edited, lines, parse_patch
from tests.shop import revision

IGNORING = Settings(ignore=["private/**"])
LARGE = "1,2\n" * 30_000


def sort(*changes, base=None, **options):
    return classify_changes(changes, IGNORING, base, **options)


def kept(classified):
    return {mode: [change.path for change in changes] for mode, changes in classified.changes.items()}


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (added("web/yarn.lock"), "lock file"),
        (added("private/prd.md"), "ignore"),
        (added("docs/debates/2026-01-01-prd.md"), "report"),
        (added("logo.PNG"), "binary"),
        (added("app.min.js"), "minified"),
        (added("rows.csv", LARGE), "data file"),
        (Change("rows.json", "added", unread="unavailable"), "data file"),
        (Change("b.py", "renamed", old_path="a.py"), "renamed"),
    ],
)
def test_set_aside(change, reason):
    result = sort(change)
    assert (result.changes, result.digests) == ({}, {})
    assert [(each.path, each.excused, reason in each.reason) for each in result.not_read] == [
        (change.path, True, True)
    ]


@pytest.mark.parametrize(
    "change",
    [
        added("gen.py", "# @generated. DO NOT EDIT.\n"),
        added("docs/debates/run.py"),
        added("rows.csv"),
        added("package.json", LARGE),
        added("big.py", LARGE),
        added("a.png/run.py"),
        Change("a.py", "added", unread="binary"),
        Change("b.sh", "renamed", old_path="a.sh", mode="100755", old_mode="100644"),
        Change("b.sh", "renamed", old_path="a.sh", old_mode="100755"),
    ],
)
def test_nothing_else_excuses_a_file(change):
    assert kept(sort(change)) == {"review": [change.path]}


def test_the_base_attributes_are_read_as_git_reads_them():
    root = "*.pb.go linguist-generated=true\nlib/** linguist-vendored\nlib/ours.py -linguist-vendored\n"
    root += "gen linguist-generated\nflat/* linguist-generated\n*.py -diff\n# *.py linguist-generated\n"
    files = {".gitattributes": root, "own/.gitattributes": "*.pb.go linguist-generated=false\r\n"}
    base = CountingTree(files | {"other/.gitattributes": "* linguist-generated"})
    read = ["lib/ours.py", "own/a.pb.go", "gen/a.py", "x.pb.go/a.py", "flat/deep/a.py"]
    result = sort(*map(added, ["api/a.pb.go", "lib/x/y.py", "flat/a.py", *read]), base=base)
    assert kept(result) == {"review": read}
    assert base.batches == [sorted(files)]


def test_code_moved_to_an_excused_path_is_a_removal_without_its_text():
    result = sort(edited("private/auth.py", old_path="auth.py"))
    assert result.changes == {"review": (Change("auth.py", "removed"),)}
    assert result.aside == ()


@pytest.mark.parametrize("old", ["docs/debates/a.md", "a.png", "gen/a.py", "rows.csv"])
def test_a_file_moved_out_of_an_excused_path_is_read_whole(old):
    base = MemoryTree({".gitattributes": "gen/** linguist-generated"})
    result = sort(
        Change("run.py", "renamed", old_path=old), base=base, head=MemoryTree({"run.py": "evil()\n"})
    )
    assert lines(result.changes["review"][0]) == [("+", 1, "evil()")]


def test_a_file_moved_out_of_an_ignored_path_is_neither_shown_nor_excused():
    result = sort(edited("rows.csv", old_path="private/a.csv"), head=MemoryTree({"rows.csv": "1\n"}))
    assert result.changes == {
        "review": (Change("rows.csv", "added", blob=edited("x").blob, unread="unavailable"),)
    }
    assert (list(result.withheld), result.not_read) == (["rows.csv"], ())


def test_modes():
    changes = (added("a.py"), added("prd.md"), added("uv.lock"), Change("old-prd.md", "removed"))
    assert kept(sort(*changes)) == {"review": ["a.py", "old-prd.md"], "prd": ["prd.md"]}
    assert kept(sort(*changes, mode="review")) == {"review": ["a.py", "prd.md", "old-prd.md"]}
    only = sort(*changes, mode="prd", prd_paths=["./docs/debates/idea.md"])
    assert (kept(only), only.not_read) == ({"prd": ["prd.md", "docs/debates/idea.md"]}, ())


def test_a_path_that_comes_twice_keeps_both_texts():
    (change,) = sort(added("a.py"), edited("a.py")).changes["review"]
    assert (change.status, len(change.hunks)) == ("added", 2)


def test_a_digest_follows_the_text_and_not_its_place():
    def digest(patch="@@ -1 +1 @@\n-a\n+b", **facts):
        change = replace(Change("a.py", "modified", parse_patch(patch)), **facts)
        return sort(change).digests["review"][change.path]

    assert digest() == digest("@@ -7 +9 @@ def f():\n-a\n+b", blob="1")
    others = [digest("@@ -1 +1 @@\n-a\n+c"), digest("@@ -1 +1 @@\n+a\n-b"), digest(mode="100755")]
    others += [digest(path="b.py"), *(digest("", unread="binary", blob=blob) for blob in "12")]
    assert len({digest(), *others}) == 7


PRDS = """
    PRD.md docs/checkout_prd.rst CheckoutPRD.txt PRDv2.md docs/prds/a/b.mdx product-requirements-v2.md prd.pdf
    specs/001-login/spec.md .specify/specs/001-login/spec.md prd/login.docx apps/web/prd/login.md
    .kiro/specs/login/requirements.md .kiro/specs/web/login/requirements.md .kiro/specs/crash/bugfix.md
    openspec/changes/add-2fa/proposal.md web/openspec/changes/add-2fa/specs/auth/spec.md
    openspec/specs/auth/spec.md openspec/changes/archive-orders/proposal.md docs/prd/login.adoc
    docs/cahier-des-charges.md CahierDesCharges_v2.md cahier_des_charges/paiement.md docs/prd/README.md
    docs/Spécifications-fonctionnelles.md scripts/prd.txt .taskmaster/docs/login-prd.txt docs/prd/login.txt
    infra/docs/prd/backups.md docs/prd/config/themes.md apps/accounts/PRD.md
"""
NOT_PRDS = """
    upgrade.md sprdsheet.md prd.py deploy/prd/app.yml prd-template.md templates/prd.md tasks-prd-a.md
    create-prd.md .claude/prd.md requirements-prd.txt prd/mockup.pdf specs/login/spec.md
    envs/prd/README.md services/api/prd/README.md k8s/overlays/prd/notes.md docs/envs/prd/access.md
    config/prd/allowed-ips.txt api/prd/origins.txt origins.prd.txt config/prd.txt docs/prd/allowed-ips.txt
    HOSTS_PRD.txt docs/runbook-prd.md skills/prd/SKILL.md skills/prd/references/guide.md docs/prd/AGENTS.md
    plugin/commands/prd.md .agents/prd.md prd.prompt.md .kiro/steering/prd.md .kiro/specs/login/tasks.md
    openspec/changes/add-2fa/tasks.md openspec/changes/archive/2026-01-05-add-2fa/specs/auth/spec.md
"""


@pytest.mark.parametrize("path", PRDS.split())
def test_default_prds(path):
    assert is_prd(path, Settings())


@pytest.mark.parametrize("path", NOT_PRDS.split())
def test_not_prds(path):
    assert not is_prd(path, Settings())


def test_own_prd_paths_replace_the_defaults():
    own = Settings(prd_paths=["product/**"])
    assert [is_prd(path, own) for path in ("product/a.adoc", "product/a.png", "prd.md")] == [
        True,
        False,
        False,
    ]


def test_globs():
    globs = ["*.{md,txt}", "db/**", "!db/keep.sql"]
    assert [matches(globs, path) for path in ("a/b.txt", "db/a/b", "db/keep.sql", "a.py")] == [1, 1, 0, 0]
    assert matches(["private/**"], "private/a\nb")
    assert matches(["{!,a}", "[z-a]"], "a")
    assert not matches([], "a")


MINIFIED = "/*! A licence */\n" + "var a=function(b){return b+1};" * 200 + "\n"


@pytest.mark.parametrize(
    ("path", "text", "is_read"),
    [
        ("web/tsconfig.app.tsbuildinfo", '{"version":"5.6"}', False),
        ("dist/assets/index-BxQz_L-a.js", MINIFIED, False),
        ("build/static/css/main.3f2a1b9c.chunk.css", MINIFIED, False),
        ("dist/assets/index-BxQz1LmA.js", "export const pay = () => 1;\n" * 200, True),
        ("dist/index.js", MINIFIED, True),
        ("build/deploy-everything.js", MINIFIED, True),
        ("build/PaymentForm.js", MINIFIED, True),
        ("src/index-BxQz1LmA.js", MINIFIED, True),
    ],
    ids=lambda value: str(value)[:40],
)
def test_build_output_is_set_aside_but_nothing_that_may_be_source(path, text, is_read):
    for change in (revision({path: text}, {}), revision({path: None}, {path: text})):
        assert [file.path for file in change.classified.not_read] == ([] if is_read else [path])


def test_a_bundle_that_is_edited_in_place_is_read():
    path = "dist/assets/index-BxQz1LmA.js"
    assert path in revision({path: MINIFIED + MINIFIED}, {path: MINIFIED}).digests["review"]
