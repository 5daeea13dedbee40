"""What `review` and `prd` read in repositories as people keep them: filters, submodules, commits."""

import hashlib
from pathlib import Path

import pytest

from bot.cli import main
from tests.making import Repository, some_in_a_campaign
from tests.project import open_project
from tests.shop import BAD_ORDERS, FIXED_ORDERS, PRD

MARK = "launch-plan-in-the-clear"


@pytest.fixture
def project(tmp_path, monkeypatch, request):
    with open_project(tmp_path, monkeypatch, request) as project:
        yield project


ENCRYPTING = {
    "git-crypt": r"b'\0GITCRYPT\0' + data[::-1]",
    "crypt": "base64.b64encode(b'Salted__' + data)",
    "ours": "base64.b64encode(b'Salted__' + data)",  # known only by what it stores
}


@pytest.mark.parametrize("name", some_in_a_campaign(["git-crypt", "ours"], ["crypt"]))
@pytest.mark.parametrize("edit", ["touched", "edited", "staged", "committed", "moved"])
def test_what_git_stores_encrypted_reaches_no_model(project, name, edit):
    project.filter(name, ENCRYPTING[name])
    project.commit({"private/plan.py": f"plan = '{MARK}'\n"})
    project.git("switch", "-qc", "topic")
    path = "private/plan.py"
    if edit == "moved":
        path = "private/moved.py"
        project.git("mv", "private/plan.py", path)
    elif edit != "touched":
        project.write({path: f"plan = '{MARK} 2'\n"})
    if edit in ("staged", "committed"):
        project.git("add", path)
    if edit == "committed":
        project.commit({})
    project.touch(path)
    project.write({"shop/orders.py": BAD_ORDERS})
    assert project.review() == (1, dict.fromkeys([path, "private/plan.py"], "git stores it encrypted"))
    assert MARK not in project.sent


def test_nor_by_a_new_file_a_diff_a_document_or_a_rule_file(project, tmp_path, capsys):
    project.filter("git-crypt", ENCRYPTING["git-crypt"], "*.md")
    project.commit({"AGENTS.md": f"Always {MARK}.\n", "prd.md": f"{PRD}\n{MARK}\n"})
    project.write({"new.md": MARK, "shop/orders.py": BAD_ORDERS})
    project.git("add", "-N", "new.md")
    assert project.review() == (1, {"new.md": "git stores it encrypted"})
    decrypted = f"diff --git a/x.md b/x.md\n--- a/x.md\n+++ b/x.md\n@@ -1 +1 @@\n-a\n+{MARK}\n"
    (tmp_path / "a.diff").write_bytes(project.git("diff", "shop") + decrypted.encode())
    assert project.review(str(tmp_path / "a.diff")) == (1, {"x.md": "git stores it encrypted"})
    assert main(["prd", "prd.md"]) == 2
    assert "git stores prd.md encrypted" in capsys.readouterr().err
    assert MARK not in project.sent


def test_nor_by_a_diff_driver_that_decrypts(project, tmp_path):
    project.commit({".gitattributes": "*.yml diff=ours\n", "vars.yml": "$ANSIBLE_VAULT;1.1\n01\n"})
    project.git("config", "diff.ours.textconv", f"sed s/02/{MARK}/")
    project.write({"vars.yml": "$ANSIBLE_VAULT;1.1\n02\n"})
    (tmp_path / "a.diff").write_bytes(project.git("diff"))
    assert MARK in (tmp_path / "a.diff").read_text()
    assert project.review(str(tmp_path / "a.diff")) == (0, {"vars.yml": "git stores it encrypted"})


def test_a_report_in_a_folder_of_the_teams_choice_is_not_debated_next(project):
    project.commit({".github/multimind.yml": "panel: current\nreport_dir: notes\n"})
    project.write({"shop/orders.py": BAD_ORDERS})
    assert [main(["review"]), main(["review"])] == [1, 1]
    assert list(project.review()[1].values()) == ["debate report"] * 2


def test_dropping_the_rule_does_not_lay_a_file_open(project):
    project.filter("git-crypt", ENCRYPTING["git-crypt"])
    project.commit({"private/plan.py": f"plan = '{MARK}'\n"})
    project.write({".gitattributes": "# none\n", "private/plan.py": f"plan = '{MARK} 2'\n"})
    assert "run git add" in project.review()[1]["private/plan.py"]
    assert MARK not in project.sent


def test_of_an_unknown_filter_only_the_stored_form_is_read(project):
    project.filter("tidy", f"data.replace(b'{MARK}', b'REMOVED')", "shop/*")
    project.commit({})
    project.write({"shop/orders.py": f"{BAD_ORDERS}# {MARK}\n"})
    status, not_read = project.review()
    assert status == 3 and "run git add" in not_read["shop/orders.py"]
    project.git("add", "shop/orders.py")
    assert project.review() == (1, {})
    assert "REMOVED" in project.sent and MARK not in project.sent


def pointer(data):
    digest = hashlib.sha256(data).hexdigest()
    return f"version https://git-lfs.github.com/spec/v1\noid sha256:{digest}\nsize {len(data)}\n"


def test_a_file_in_lfs_is_named_only_when_its_content_changed(project, capsys):
    project.commit({".gitattributes": "*.weights filter=lfs\n", "a.weights": pointer(b"\0one")})
    project.git("switch", "-qc", "topic")
    project.write({"a.weights": b"\0one"})
    assert project.review() == (0, {})
    project.write({"a.weights": b"\0two", "b.weights": b"\0new"})
    project.git("add", "-N", "b.weights")
    assert project.review() == (0, dict.fromkeys(["a.weights", "b.weights"], "its content is in Git LFS"))
    assert "Not read: a.weights · its content is in Git LFS" in capsys.readouterr().err


@pytest.mark.parametrize("path", ["shop/orders.py", "docs/prd.md", "Dockerfile"])
def test_source_cannot_be_hidden_in_lfs(project, path):
    project.write({".gitattributes": f"{path} filter=lfs\n", path: pointer(b"hidden")})
    status, not_read = project.review()
    assert status == 3 and "its text is in Git LFS" in not_read[path]


def test_a_submodule_is_named_whether_edited_or_moved_on(project, tmp_path):
    (tmp_path / "lib").mkdir()
    Repository(tmp_path / "lib").commit({"a.py": "1\n", ".gitattributes": "*.py filter=x\n"})
    project.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", str(tmp_path / "lib"), "lib")
    project.commit({})
    project.git("switch", "-qc", "topic")
    assert project.review() == (0, {})
    project.write({"lib/a.py": "2\n"})
    project.git("-C", "lib", "config", "filter.x.clean", f"touch {tmp_path}/ran; cat")
    assert project.review()[1]["lib"].startswith("submodule")
    assert not (tmp_path / "ran").exists()
    project.git("-C", "lib", "commit", "-qam", "Two")
    assert project.review()[1]["lib"].startswith("submodule")


@pytest.mark.parametrize("checkout", ["branch", "clone", "detached"])
def test_a_base_that_is_the_branch_itself_is_no_pass(project, tmp_path, monkeypatch, capsys, checkout):
    if checkout == "clone":
        project.git("switch", "-qc", "topic")
    project.commit({"shop/orders.py": BAD_ORDERS})
    if checkout == "clone":
        project.git("clone", "-q", ".", str(tmp_path / "clone"))
        monkeypatch.chdir(tmp_path / "clone")
    if checkout == "detached":
        project.git("switch", "-q", "--detach")
    Path("shot.png").write_bytes(b"\0")
    assert project.review()[0] == 2
    assert "is this branch itself, so nothing was compared" in capsys.readouterr().err
    assert project.review("--base", "HEAD")[0] == 0
    Path("note.py").write_text("x = 1\n")
    project.review()
    assert "so only uncommitted changes are read" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["SHA", "topic~", "main..topic~", "main...topic~", "main~..SHA"])
def test_a_commit_or_range_is_read_with_its_own_tree(project, name):
    project.commit({"shop/web.py": "def was_here(db):\n    return find(db, 'a')\n"})
    project.git("switch", "-qc", "topic")
    project.commit({"shop/orders.py": BAD_ORDERS}, "Search the orders")
    sha = project.git("rev-parse", "--short", "HEAD").decode().strip()
    project.commit({"shop/orders.py": FIXED_ORDERS, "shop/later.py": f"find('{MARK}')\n"})
    project.git("switch", "-q", "main")
    project.commit({"shop/elsewhere.py": f"find('{MARK}')\n"})
    project.write({"shop/web.py": f"find('{MARK}')\n"})
    assert project.review(name.replace("SHA", sha)) == (1, {})
    assert "was_here" in project.sent and MARK not in project.sent


def test_a_first_commit_is_all_new(project):
    assert project.review("HEAD")[0] == 0
    assert "shop/orders.py (added)" in project.sent


def test_each_wrong_commit_is_named(project, tmp_path, monkeypatch, capsys):
    def refusal(name):
        assert project.review(name)[0] == 2
        return capsys.readouterr().err

    project.commit({"a.py": "1\n"})
    assert "There is no file abc1234, and git knows no such commit" in refusal("abc1234")
    assert "There is no file ../a.diff" in refusal("../a.diff")
    assert "no branch or commit tpoic" in refusal("main..tpoic")
    assert "Put the older end first" in refusal("HEAD..HEAD~")
    project.git("clone", "-q", "--depth=1", f"file://{project.folder}", str(tmp_path / "shallow"))
    monkeypatch.chdir(tmp_path / "shallow")
    assert "git fetch --unshallow" in refusal("HEAD")


FOREIGN = {
    "gbk": "# 礼品卡\n\n礼品卡永不过期，用户可以在结账时使用余额。\n",
    "big5": "# 禮品卡\n\n禮品卡永不過期 使用者可以在結帳時使用餘額 也可以查詢交易紀錄\n",
    "shift_jis": "# ギフトカード\n\nカードに有効期限はありません。残高は支払いに使えます。\n",
    "euc_kr": "# 기프트 카드\n\n카드는 만료되지 않습니다. 잔액은 결제에 사용할 수 있습니다.\n",
    "cp1251": "# Подарочные карты\n\nКарта действует бессрочно.\n",
}


@pytest.mark.parametrize("encoding", FOREIGN)
@pytest.mark.parametrize("before", [None, PRD])
def test_a_prd_in_a_national_encoding_reaches_the_seats_as_text(project, encoding, before):
    path = "docs/Product Requirements Document.md"
    project.commit({path: before} if before else {})
    project.write({path: FOREIGN[encoding].encode(encoding)})
    assert project.review() == (0, {})
    assert FOREIGN[encoding].splitlines()[-1] in project.sent


@pytest.mark.parametrize(
    "data",
    ["Reçu émis « déjà » — créée à l'été…\n".encode("cp1252"), "Accept àâçéèêëîïôùûü in names.\n".encode()],
)
def test_western_accents_are_read(project, data):
    project.write({"prd.md": data})
    assert project.review() == (0, {})
    assert "émis" in project.sent or "àâçé" in project.sent


@pytest.mark.parametrize("name", ["plan", "plan/index.md"])
def test_a_folder_or_an_index_gives_the_shards_but_none_that_is_encrypted(project, name):
    project.filter("git-crypt", ENCRYPTING["git-crypt"], "*-private.md")
    index = "- [Rules](rules.md)\n- [Launch](launch-private.md)\n- [Later](empty.md)\n"
    project.commit({"plan/index.md": index, "plan/launch-private.md": MARK, "plan/empty.md": ""})
    project.write({"plan/rules.md": PRD})
    assert main(["prd", name]) == 0
    assert ("A gift card never expires." in project.sent, MARK in project.sent) == (True, False)


def test_a_folder_without_documents_is_refused(project, capsys):
    assert main(["prd", "shop"]) == 2
    assert "shop holds no Markdown" in capsys.readouterr().err
