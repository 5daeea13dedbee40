import pytest

from bot.forge.errors import DeniedError, ForgeError
from bot.history.remote import ReportBranch

PATH, TEXT, SHARED = "docs/debates/report.md", "# Débat\n", "multimind/reports"
COMMIT = {"method": "POST", "path": "/graphql", "body": "createCommitOnBranch"}


def shared(repository, files=None):
    return ReportBranch(repository, SHARED).commit(lambda _: files or {PATH: TEXT}, "Record")


@pytest.fixture
def commit_onto(repository):
    return lambda branch, tip: repository.commit(branch, tip, {PATH: TEXT}, "Record")


@pytest.fixture
def pull(github):
    return github.open_pull({"a.py": "a\n"})


def test_the_report_is_one_commit_on_the_debated_head(github, commit_onto, pull):
    head, before = pull.sha, github.ls(pull.sha)
    assert commit_onto(pull.branch, head) == pull.sha
    assert (github.git.commit(pull.sha).parents, github.read(pull.sha, PATH)) == ((head,), TEXT)
    assert github.ls(pull.sha) == sorted([*before, PATH])


@pytest.mark.parametrize("rewind", [False, True])
def test_it_gives_way_to_a_push_or_a_rewind(github, commit_onto, pull, rewind):
    github.on(
        **COMMIT, before=lambda: pull.force_push(github.tip("main")) if rewind else pull.push({"b": ""})
    )
    assert commit_onto(pull.branch, pull.sha) is None
    assert PATH not in github.ls(pull.sha)


@pytest.mark.parametrize("took_effect", [False, True])
def test_a_lost_reply_leaves_one_commit(github, commit_onto, pull, took_effect):
    github.on(**COMMIT, status=502, took_effect=took_effect)
    assert commit_onto(pull.branch, pull.sha) == pull.sha
    assert len(pull.commits()) == 2


@pytest.mark.parametrize(
    "files",
    [{PATH: TEXT, "a.py": "evil()\n"}, {PATH: "Another text\n"}, {"a.py": None, PATH: TEXT}],
)
def test_a_look_alike_commit_is_not_taken_for_ours(github, commit_onto, pull, files):
    github.on(**COMMIT, drop=True, before=lambda: pull.push(files, "Record", by=github.viewer))
    assert commit_onto(pull.branch, pull.sha) is None


def test_the_report_branch_starts_with_no_history_and_keeps_other_reports(github, repository):
    first = shared(repository)
    assert (github.git.commit(first).parents, github.ls(SHARED)) == ((), [PATH])
    shared(repository, {"other.md": "Other"})
    assert github.ls(SHARED) == [PATH, "other.md"]


def test_races_for_the_report_branch_lose_nobodys_report(github, repository):
    github.on("POST", "/git/refs", before=lambda: github.commit(SHARED, {"one.md": "1"}))
    github.on(**COMMIT, before=lambda: github.commit(SHARED, {"two.md": "2"}))
    assert shared(repository) == github.tip(SHARED)
    assert {PATH, "one.md", "two.md"} <= set(github.ls(SHARED))


def test_a_lost_reply_to_starting_the_branch_leaves_one_commit(github, repository):
    github.on("POST", "/git/refs", drop=True, took_effect=True)
    assert github.git.history[f"refs/heads/{SHARED}"] == [shared(repository)]


def test_a_missing_permission_is_named(github, repository, commit_onto, pull):
    github.permissions["contents"] = "read"
    for commit in (lambda: commit_onto(pull.branch, pull.sha), lambda: shared(repository)):
        with pytest.raises(DeniedError, match="contents: write"):
            commit()


@pytest.mark.parametrize("ruleset", [False, True])
def test_a_protected_branch_is_not_blamed_on_the_token(github, commit_onto, pull, ruleset):
    github.protect(pull.branch, refuse_pushes=True, ruleset=ruleset)
    with pytest.raises(ForgeError, match=r"protected branch|rule violations"):
        commit_onto(pull.branch, pull.sha)
