"""Every kind of pull request ends in the right gate state, with a sentence that says what to do."""

import pytest

from tests.shop import BAD, GOOD, injection

BOT = "dependabot[bot]"
BUMP = {"package.json": '{"dependencies": {"left-pad": "2"}}\n', "package-lock.json": "{}\n"}
SKIP = f"skip: [{{authors: ['{BOT}'], paths: ['**/package*.json']}}]"


@pytest.mark.parametrize("gone", [False, True])
def test_a_fork_waits_for_a_maintainer_and_is_never_written_to(world, gone):
    world.cast.claims = [injection()]
    pull = world.github.open_pull(BAD, fork=True, author="stranger")
    pull.fork_gone, head = gone, pull.sha
    ran = world.run(pull.event("opened"), keys=False)
    assert (ran.exit, world.forge.calls, "/multimind" in ran.summary) == (0, [], True)
    assert world.say(pull, "/multimind", by="stranger").calls == []
    world.say(pull, "/multimind", report="pull-request")
    assert (world.gate(pull), pull.sha, world.state(pull).report.branch) == (
        "failure",
        head,
        "multimind/reports",
    )


def test_pull_request_target_debates_a_fork(world):
    pull = world.github.open_pull(GOOD, fork=True, author="stranger")
    world.run(pull.event("opened", name="pull_request_target"))
    assert world.gate(pull) == "success"


def test_nothing_left_to_review_passes_without_keys_or_noise(world):
    pull = world.github.open_pull({"package-lock.json": "{}\n", "logo.png": b"\x89PNG\0"})
    ran = world.run(pull.event("opened"), keys=False)
    assert (ran.outputs["verdict"], world.gate(pull), pull.comments) == ("pass", "success", [])


def test_dependabot_without_a_rule_or_a_key_is_told_what_to_do(world):
    pull = world.github.open_pull(BUMP, author=BOT)
    world.run(pull.event("opened"), keys=False)
    assert (world.gate(pull), "Dependabot secrets" in world.comment(pull)) == ("error", True)


def test_a_rule_by_author_holds_only_for_that_authors_push_and_paths(world):
    world.settings(SKIP)
    pull = world.open(BUMP, author=BOT)
    assert (world.opened.calls, world.gate(pull), pull.comments) == ([], "success", [])
    assert world.reason(pull).startswith("Not reviewed")
    assert world.run(pull.event("reopened", sender="colleague")).calls == []
    pull.push({"package.json": "{}\n"}, by="colleague")
    assert world.run(pull.event("synchronize", sender="colleague")).calls
    world.open(BUMP | GOOD, author=BOT)
    assert world.opened.calls


def test_a_command_debates_what_a_rule_skipped(world):
    world.settings(SKIP)
    assert world.say(world.open(BUMP, author=BOT), "/multimind").calls


def test_a_label_skips_and_its_removal_debates(world):
    world.settings("skip: [{labels: [Release], base: [main]}]")
    pull = world.open(BAD, injection(), labels=["release"])
    assert world.gate(pull) == "success"
    pull.labels.clear()
    world.run(pull.event("unlabeled", label="release"))
    assert world.gate(pull) == "failure"
    pull.labels.append("release")
    world.run(pull.event("labeled", label="release"))
    assert (world.push(pull, GOOD).calls, world.gate(pull)) == ([], "failure")  # a skip clears no blocker


def test_a_fork_cannot_earn_a_skip_by_its_branchs_name(world):
    world.settings("skip: [{head: [develop]}]")
    pull = world.github.open_pull(GOOD, fork=True, author="stranger", branch="develop")
    assert world.run(pull.event("opened", name="pull_request_target")).calls


def test_a_label_does_not_retry_a_failed_debate(world):
    world.outage()
    pull = world.open(GOOD)
    assert world.run(pull.event("labeled", label="bug")).calls == []


def test_a_draft_waits_until_it_is_ready(world):
    pull = world.open(GOOD, draft=True)
    assert (world.opened.calls, world.gate(pull), pull.comments) == ([], "pending", [])
    pull.draft = False
    world.run(pull.event("ready_for_review"))
    assert world.gate(pull) == "success"


def test_trigger_command_waits_for_each_new_diff(world):
    world.settings("trigger: command\non_incomplete: pass")
    pull = world.open(GOOD)
    assert (world.opened.calls, world.gate(pull)) == ([], "pending")
    world.say(pull, "/multimind")
    world.push(pull, {})
    assert world.gate(pull) == "success"
    assert (world.push(pull, BAD).calls, world.gate(pull)) == ([], "pending")


def test_a_closed_pull_request_costs_nothing(world):
    pull = world.github.open_pull(GOOD)
    event = pull.event("opened")
    pull.close()
    assert (world.run(event).calls, world.say(pull, "/multimind").calls, world.gate(pull)) == ([], [], None)
    assert "closed" in world.last_reply(pull)


def test_invalid_settings_on_the_base_leave_a_way_out(world):
    world.settings("fail_on: sometimes")
    pull = world.open(GOOD)
    assert (world.opened.exit, world.opened.calls, world.gate(pull)) == (2, [], "error")
    assert "sometimes" in world.comment(pull)
    world.say(pull, "/multimind help")
    assert "/multimind waive" in world.last_reply(pull)
    world.say(pull, "/multimind override It mends them.", by="maintainer")
    assert world.gate(pull) == "error"
    world.say(pull, "/multimind override It mends them.", by="admin")
    queued = pull.enqueue()
    world.run(queued)
    assert pull.can_merge(queued.sha)


def test_mended_settings_need_only_a_command(world):
    world.settings("fail_on: sometimes")
    pull = world.open(GOOD)
    world.settings("fail_on: p1")
    world.say(pull, "/multimind")
    assert world.gate(pull) == "success"


@pytest.mark.parametrize(
    "inputs", [{"mode": "all"}, {"report": "wiki"}, {"fail_on": "p3"}, {"config": "none.yml"}]
)
def test_a_wrong_input_is_named(world, inputs):
    pull = world.github.open_pull(GOOD)
    ran = world.run(pull.event("opened"), **inputs)
    assert (ran.exit, world.gate(pull)) == (2, "error")
    assert next(iter(inputs.values())) in ran.log


def test_a_long_draft_is_not_searched_for_a_lost_record_on_every_push(world):
    pull = world.github.open_pull(GOOD, draft=True)
    for _ in range(30):
        pull.push({})
    world.run(pull.event("opened"))
    world.forge.calls.clear()
    world.push(pull, {})
    assert 0 < world.forge.calls.count("statuses") < 10


def test_pull_request_target_takes_back_the_pass_of_a_retargeted_fork(world):
    world.github.commit("staging", BAD)
    world.cast.claims = [injection()]
    pull = world.github.open_pull({"NEWS.md": "News.\n"}, fork=True, author="stranger", base="staging")
    world.say(pull, "/multimind")
    assert world.gate(pull) == "success"
    pull.retarget("main")
    world.run(pull.event("edited", name="pull_request_target"))
    assert world.gate(pull) == "failure"
