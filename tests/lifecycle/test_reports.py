"""Where a report is committed, and what it must never cost."""

import pytest

from bot.commands.init import workflow
from tests.making import some_in_a_campaign
from tests.released.pulls import restore
from tests.shop import BAD, GOOD, INJECTED, OTHER, injection
from tests.world import suggestions

REPORTS = "multimind/reports"
CI = ".github/workflows/ci.yml"
JOBS = "\njobs: {tests: {runs-on: ubuntu-latest, steps: [{run: make}]}}\n"
NOTE = "We checked this by hand.\n"


@pytest.mark.parametrize("fate", ["waived", "major", "reject", "advisory"])
def test_a_report_with_an_unfixed_finding_is_never_merged(world, fate):
    world.inputs["fail_on"] = "never" if fate == "advisory" else ""
    pull = world.open(BAD, injection(vote=fate if fate in ("major", "reject") else "critical"))
    if fate == "waived":
        world.say(pull, "/multimind waive F1 Only staff can search.")
    assert (world.gate(pull), len(pull.commits())) == ("success", 1)
    assert world.state(pull).report.branch == REPORTS and "SQL injection" in world.report(pull)


def test_nor_is_one_whose_fix_was_taken_back(world, blocked):
    world.push(blocked, GOOD)
    path = world.state(blocked).report.path
    assert "SQL injection" in world.github.read(blocked.sha, path)
    world.push(blocked, BAD)
    assert world.gate(blocked) == "failure"
    world.say(blocked, "/multimind waive F1 Only staff can search.")
    blocked.merge()
    assert "SQL injection" not in world.github.read("main", path) and "SQL injection" in world.report(blocked)


def stack_it(github, pull):
    github.protect("release", checks=["tests"])
    github.commit("release", {})
    pull.retarget(github.open_pull(OTHER, base="release").branch)


def bind_it_for_main(github, pull):
    github.protect("main", checks=["tests"])
    github.commit("feature", {})
    pull.retarget("feature")


AT_STAKE = {
    "a failed status": lambda github, pull: github.set_status(pull.sha, "tests", "failure"),
    "a running check": lambda github, pull: github.add_check_run(pull.sha, "tests"),
    "a check of the last push": lambda github, pull: (
        github.add_check_run(pull.sha, "build", "success", app="circleci"),
        pull.push(OTHER),
    ),
    "a workflow of the base": lambda github, pull: github.commit("main", {CI: "on: [pull_request]" + JOBS}),
    "a workflow of the head": lambda github, pull: pull.push({CI: "on: {push: {branches: ['ch*']}}" + JOBS}),
    "another job of ours": lambda github, pull: pull.push({CI: workflow("acme/multi-mind@v0", "web")}),
    "no permission to see checks": lambda github, pull: github.permissions.pop("checks"),
    "a pull request on top": lambda github, pull: github.open_pull(OTHER, base=pull.branch),
    "the same head": lambda github, pull: (
        github.commit("release", {}),
        github.open_pull({}, branch=pull.branch, base="release"),
    ),
    "a check below the stack": stack_it,
    "a check of the default branch": bind_it_for_main,
}


@pytest.mark.parametrize("case", AT_STAKE)
def test_auto_never_costs_a_head_another_check(world, case):
    pull = world.github.open_pull(GOOD)
    AT_STAKE[case](world.github, pull)
    head = pull.sha
    world.run(pull.event("opened"))
    assert (pull.sha, world.gate(pull), world.state(pull).report.branch) == (head, "success", REPORTS)


def test_auto_commits_to_the_head_where_nothing_is_at_stake(world):
    github = world.github
    others = "on: {push: {branches: [main], tags: ['v*']}, schedule: [{cron: '0 0 * * *'}]}" + JOBS
    github.commit("main", {".github/workflows/multimind.yml": workflow("acme/multi-mind@v0"), CI: others})
    github.add_check_run(github.tip("main"), "tests", "success")
    github.open_pull(OTHER)
    pull = github.open_pull(GOOD)
    github.add_check_run(pull.sha, "debate")
    world.run(pull.event("opened"))
    assert world.state(pull).report.branch == pull.branch


@pytest.mark.parametrize("placement", ["branch", "pull-request"])
@pytest.mark.parametrize("edit", [lambda text: NOTE + text, lambda text: text + NOTE], ids=["above", "below"])
def test_a_persons_edit_of_a_report_is_kept(world, placement, edit):
    github, world.inputs["report"] = world.github, placement
    pull = world.open(BAD, injection())
    first = world.state(pull).report
    edited = edit(github.read(first.branch, first.path))
    github.commit(first.branch, {first.path: edited})
    world.push(pull, OTHER)
    world.push(pull, GOOD)

    beside = first.path.replace(".md", "_2.md")
    assert [path for path in github.ls(first.branch) if "debates" in path] == [first.path, beside]
    assert github.read(first.branch, first.path) == edited and beside in world.comment(pull)
    assert f"[1]({github.web}/blob/{first.commits[0]}/{first.path})" in world.report(pull)


@pytest.mark.parametrize("name", ["v2/blocked", "v2/fixed"])
@pytest.mark.parametrize("note", ["", NOTE])
def test_a_released_versions_report_is_replaced_unless_it_was_edited(world, name, note):
    pull, github = restore(world, name), world.github
    first = world.state(pull).report
    world.inputs["report"] = "branch" if first.branch == REPORTS else "pull-request"
    text = note + github.read(first.branch, first.path)
    github.commit(first.branch, {first.path: text})
    world.push(pull, OTHER)
    assert (github.read(first.branch, first.path) == text) == bool(note)
    assert (world.state(pull).report.path == first.path) != bool(note)


def test_an_edit_of_the_report_beside_an_edited_one_is_kept_too(world, blocked):
    edited = []
    for n in range(3):
        edited.append(world.state(blocked).report.path)
        world.github.commit(REPORTS, {edited[-1]: NOTE})
        world.push(blocked, {"README.md": f"{n}\n"})
    assert [world.github.read(REPORTS, path) for path in set(edited)] == [NOTE] * 3


def test_a_report_waits_its_turn_behind_thirty_others(world):
    github = world.github
    github.commit(REPORTS, {})
    others = iter(range(60))  # each has a report and a ledger entry

    def another_run():
        github.commit(REPORTS, {f"{next(others)}.md": ""})

    world.forge.on("commit", before=another_run, times=60)
    pull = world.open(BAD, injection())
    assert "SQL injection" in world.report(pull) and "::warning::" not in world.opened.log
    assert len(set(world.waits)) == 60


@pytest.mark.parametrize(
    "obstacle", some_in_a_campaign(["multimind", "protection"], ["multimind/reports/old", "ruleset"])
)
@pytest.mark.journey
def test_a_report_branch_that_is_refused_is_named_at_once(world, obstacle):
    github = world.github
    if obstacle != "ruleset":
        github.commit(REPORTS if obstacle == "protection" else obstacle, {})
    if "multimind" not in obstacle:
        github.protect(REPORTS, refuse_pushes=True, ruleset=obstacle == "ruleset")
    pull = world.open(BAD, injection())
    ran = world.opened

    assert (
        len([one for one in github.requests if "createCommit" in one.text or one.path.endswith("/git/refs")])
        == 1
    )
    assert (f"the branch {obstacle}." if "multimind" in obstacle else obstacle) in ran.log
    assert "report-branch" in ran.log and "Round 5" in ran.summary
    assert (world.gate(pull), world.waits) == ("failure", [])


def test_a_suggestion_never_breaks_the_files_indentation(world):
    pull = world.open(BAD, injection(extra={"replacement": "check(customer)\nreturn None"}))
    assert "```suggestion\n    check(customer)\n    return None\n```" in pull.review_comments[0]["body"]
    world.cast.edits = [("shop/orders.py", INJECTED, "check(customer)\nreturn None")]
    world.say(pull, "/multimind fix")
    assert suggestions(pull) == [] and "take the patch" in world.last_reply(pull)
