"""A status belongs to a commit, which may be two pull requests' head, a fork's, or a merge group."""

import pytest

from tests.released.pulls import restore
from tests.shop import BAD, BAD_REFUNDS, GOOD, OTHER, injection, overpay
from tests.world import GATE


def one_head(world, order=(0, 1), branch="change-1", **details):
    """The first brings the injection to main. The second's base has it already, so it is clean."""
    github = world.github
    world.cast.claims = [injection()]
    github.commit("release", BAD)
    sha = github.git.write_files(github.tip("release"), OTHER, "Rename the shop", "author")
    for name in {"change-1", branch}:
        assert github.git.move(f"refs/heads/{name}", sha, None)
    pulls = github.open_pull({}), github.open_pull({}, base="release", branch=branch, **details)
    for n in order:
        world.run(pulls[n].event("opened"), report="branch")
    return pulls


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_a_commit_shows_the_worst_verdict_of_its_pull_requests(world, order):
    blocked, clean = one_head(world, order)
    assert (world.gate(clean), "No blocker" in world.comment(clean)) == ("failure", True)
    assert world.reason(clean).startswith("In #1: Blocked by F1.")
    assert "/pull/1?" in world.status(clean)["target_url"]
    assert "success" not in [one["state"] for one in world.github.statuses(clean.sha)][2:]
    world.say(blocked, "/multimind waive F1 Staff only.", report="branch")
    assert world.gate(clean) == "success"


def test_two_runs_at_once_leave_the_worst_verdict(world):
    blocked, clean = one_head(world, order=())
    meanwhile = blocked.event("opened")
    world.forge.on("post_status", holding="'success'", before=lambda: world.run(meanwhile))
    world.run(clean.event("opened"), report="branch")
    assert world.gate(clean) == "failure"


def test_two_runs_at_once_that_pass_leave_no_pending(world):
    first, second = one_head(world, order=())
    world.cast.claims = []
    meanwhile = first.event("opened")
    world.forge.on("post_status", skip=1, before=lambda: world.run(meanwhile, report="branch"))
    world.run(second.event("opened"), report="branch")
    assert world.gate(second) == "success"


@pytest.mark.parametrize("how", ["closed", "synchronize"])
def test_the_status_is_set_again_when_the_blocked_one_closes_or_moves(world, how):
    blocked, clean = one_head(world, branch="other")
    blocked.close() if how == "closed" else blocked.push({"more.py": "more = 1\n"})
    world.run(blocked.event(how))
    assert (world.gate(clean), world.reason(clean)) == ("success", "Passed: the debate left no blocker.")


def test_a_clean_one_that_closes_leaves_the_failure(world):
    blocked, clean = one_head(world)
    clean.close()
    world.run(clean.event("closed"))
    assert world.reason(blocked).startswith("Blocked by F1.")


def test_a_draft_holds_up_nobody_and_keeps_no_pass_of_another(world):
    passed, draft = one_head(world, order=(), draft=True)
    world.cast.claims = []
    for pull in (passed, draft):
        world.run(pull.event("opened"), report="branch")
    assert world.gate(passed) == "success"
    passed.close()
    world.run(passed.event("closed"))
    assert "mark the pull request ready" in world.reason(draft)


def test_a_report_commit_does_not_shed_the_other_verdict(world):
    _, clean = one_head(world, order=(0,))
    world.run(clean.event("opened"), report="pull-request")
    assert world.gate(clean) == "failure"


@pytest.fixture
def fork(world):
    """A fork's pull request that has passed against the branch release."""
    world.github.commit("release", {})
    pull = world.open(GOOD, fork=True, author="stranger", base="release")
    world.say(pull, "/multimind", fail_on="p1")
    assert world.gate(pull) == "success"
    return pull


def follow(world, pull):
    """With the permissions of the workflow for forks, no key, and none of the other workflow's inputs."""
    held = world.github.permissions
    world.github.permissions = {"contents": "read", "pull-requests": "read", "statuses": "write"}
    ran = world.run(pull.run_requested(), keys=False)
    world.github.permissions = held
    assert (ran.exit, ran.calls) == (0, []), ran.log
    return ran


def test_a_fork_loses_its_pass_when_its_base_changes(world, fork):
    assert follow(world, fork).writes == []
    fork.retarget("main")
    follow(world, fork)
    assert (fork.can_merge(), world.reason(fork).endswith("Comment /multimind.")) == (False, True)
    world.say(fork, "/multimind", fail_on="p1")
    assert (follow(world, fork).writes, fork.can_merge()) == ([], True)


def test_a_fork_cannot_return_to_a_commit_that_passed_against_another_base(world, fork):
    passed = fork.sha
    fork.push(OTHER)
    fork.retarget("main")
    world.say(fork, "/multimind")
    fork.force_push(passed)
    follow(world, fork)
    assert not fork.can_merge()


@pytest.mark.parametrize(
    ("author", "first_closes", "status"),
    [("stranger", True, "pending"), ("stranger", False, "pending"), ("somebody", False, "success")],
)
def test_a_forks_new_pull_request_inherits_no_pass_and_holds_up_no_stranger(
    world, fork, author, first_closes, status
):
    assert world.github.git.move("refs/forks/2/again", fork.sha, None)
    if first_closes:
        fork.close()
    follow(world, world.github.open_pull({}, fork=True, author=author, branch="again"))
    assert world.gate(fork) == status


def test_a_pass_of_the_last_release_is_kept_and_taken_back_alike(world):
    pull = restore(world, "v2/fork")
    assert follow(world, pull).writes == []
    world.github.commit("release", {})
    pull.retarget("release")
    follow(world, pull)
    assert world.gate(pull) == "pending"


def test_a_run_that_is_no_forks_is_left_alone(world, blocked):
    before = len(world.forge.calls)
    world.run(blocked.run_requested())
    assert len(world.forge.calls) == before


@pytest.mark.parametrize("groups_ran", [False, True])
def test_a_merge_group_follows_the_gates_of_its_pull_requests(world, groups_ran):
    world.inputs["report"] = "branch"
    first, second, third = map(world.open, (OTHER, BAD, {"shop/refunds.py": BAD_REFUNDS}))
    groups = [first.enqueue()]
    groups += [second.enqueue(behind=groups[0])]
    groups += [third.enqueue(behind=groups[1])]

    def gates(run):
        for group in groups if run else ():
            assert world.run(group).calls == []
        return [world.github.newest(group.sha, GATE)["state"] for group in groups]

    assert not groups_ran or gates(run=True) == ["success"] * 3
    world.cast.claims = [injection(), overpay(vote="minor")]
    world.say(second, "/multimind")
    assert gates(run=not groups_ran) == ["success", "failure", "failure"]
    assert world.github.gate(groups[2].sha)["description"].startswith("In #2: Blocked by F1.")
    world.say(second, "/multimind waive F1 Staff only.")
    assert gates(run=False) == ["success"] * 3
