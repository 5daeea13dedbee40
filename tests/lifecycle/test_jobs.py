"""Several jobs on one pull request: with names, and without."""

import re

import pytest

from tests.cast import Claim
from tests.shop import (
    BAD,
    GOOD,
    OTHER,
    PRD,
    injection,
)
from tests.world import GATE

BOTH = BAD | {"docs/prd.md": PRD}
CODE, SPECS = {"name": "code", "config": "code.yml"}, {"name": "Specs", "mode": "prd"}


def everywhere(world, event, jobs=(CODE, SPECS)):
    return [world.run(event, **inputs) for inputs in jobs]


def gates(world, pull):
    return [world.gate(pull, job) for job in ("code", "specs")]


def replies(pull):
    return [one["body"] for one in pull.comments if one["body"].startswith("<!-- multimind:reply")]


@pytest.fixture
def pull(world):
    """Each of the two jobs has an F1."""
    world.github.commit("main", {"code.yml": "ignore: [docs/]\n"})
    world.cast.claims = [injection(), Claim("Cards never expire", "docs/prd.md", "never expires")]
    pull = world.github.open_pull(BOTH)
    world.opened = everywhere(world, pull.event("opened"))
    return pull


def test_each_named_job_has_its_own_status_comment_report_and_result(world, pull):
    assert (gates(world, pull), world.gate(pull), len(pull.commits())) == (["failure"] * 2, None, 1)
    assert (
        world.reason(pull, "code") == "Blocked by F1. Push a fix, or comment /multimind/code waive F1 REASON."
    )
    for job, own, other in (("code", "SQL", "Cards"), ("specs", "Cards", "SQL")):
        for text in (world.comment(pull, job), world.report(pull, job)):
            assert (own in text, other in text) == (True, False)
        assert not re.search(r"`/multimind[ `]", world.comment(pull, job))
        assert f"`multimind/gate/{job}` is not a required check" in world.comment(pull, job)
    for name in ("report-path", "result-file", "comment-url"):
        assert len({ran.outputs[name] for ran in world.opened}) == 2


def test_a_fix_clears_only_its_own_job_and_thread(world, pull):
    pull.push(GOOD)
    everywhere(world, pull.event("synchronize"))
    assert (gates(world, pull), len(pull.resolved)) == (["success", "failure"], 1)


def test_a_decision_reaches_the_job_that_it_names(world, pull):
    everywhere(world, pull.say("/multimind/SPECS waive F1 That is the offer."))
    (reply,) = replies(pull)
    assert gates(world, pull) == ["failure", "success"] and "`/multimind/specs remember F1 LESSON`" in reply


def test_a_reply_reaches_the_job_whose_thread_it_is_in(world, pull):
    everywhere(world, pull.say("/multimind waive Staff only.", reply_to=world.thread(pull, "SQL")))
    assert gates(world, pull) == ["success", "failure"]


@pytest.mark.parametrize(
    "command",
    ["/multimind waive F1", "/multimind/cod waive F1", "/multimind override", "/multimind/cdoe review"],
)
def test_a_command_that_names_no_job_changes_nothing_and_gets_one_answer(world, pull, command):
    everywhere(world, pull.say(f"{command} Fine."))
    (reply,) = replies(pull)
    assert gates(world, pull) == ["failure"] * 2
    assert "`/multimind/code " in reply and "`/multimind/specs " in reply


def test_a_bare_command_has_every_job_debate_and_a_named_one_only_its_own(world, pull):
    assert [bool(ran.calls) for ran in everywhere(world, pull.say("/multimind"))] == [True, True]
    assert [bool(ran.calls) for ran in everywhere(world, pull.say("/multimind/specs"))] == [False, True]


def test_a_job_without_a_name_beside_named_ones_takes_the_bare_decisions(world, pull):
    world.run(pull.event("opened"), mode="review")
    assert len(pull.commits()) == 1  # its report would leave the others' statuses behind
    jobs = (CODE, SPECS, {"mode": "review"})
    everywhere(world, pull.say(f"/multimind waive {world.id_of(pull, 'SQL')} Staff only."), jobs)
    assert (gates(world, pull), len(pull.resolved), len(replies(pull))) == (["failure"] * 2, 1, 1)


def test_one_jobs_lost_record_is_not_anothers(world, pull):
    pull.comments.remove(*world.ours(pull, "code"))
    pull.push(OTHER)
    everywhere(world, pull.event("synchronize"))
    assert gates(world, pull) == ["error", "failure"]


def test_in_the_merge_queue_each_job_goes_by_its_own_gate(world):
    pull = world.open(GOOD)
    world.run(pull.event("reopened"), name="code")
    event = pull.enqueue()
    for job, status in (("code", "success"), ("absent", "error")):
        assert world.run(event, name=job).outputs["gate"] == status
        assert world.github.newest(event.sha, f"{GATE}/{job}")["state"] == status


@pytest.mark.parametrize("name", ["gate", "a/b", "two words", "x" * 21, "-->"])
def test_a_bad_name_is_explained(world, name):
    ran = world.run(world.github.open_pull(GOOD).event("opened"), name=name)
    assert (ran.exit, "Use up to 20 letters" in ran.log, ran.calls) == (2, True, [])


def test_another_jobs_report_commit_does_not_end_a_debate(world):
    world.cast.claims = [injection()]
    pull = world.github.open_pull(BAD)
    event = pull.event("opened")
    world.during("ballot", lambda: pull.push({"docs/debates/other.md": "# Report\n"}))
    world.run(event, name="code")
    assert (len(pull.commits()), world.gate(pull, "code")) == (2, "failure")


RUN = {"GITHUB_RUN_ID": "7"}
SECOND_JOBS = {
    "another job": {"variables": RUN | {"GITHUB_JOB": "specs"}, "mode": "prd"},
    "another step": {"variables": RUN | {"GITHUB_ACTION": "__acme_multi-mind_2"}, "fail_on": "never"},
    "another workflow": {"variables": {"GITHUB_WORKFLOW_REF": "acme/shop/.github/workflows/b.yml@main"}},
    "a matrix": {"variables": RUN, "config": "other.yml"},
}


@pytest.mark.parametrize("second", SECOND_JOBS.values(), ids=SECOND_JOBS)
@pytest.mark.parametrize("first", ["passes", "is blocked", "fails"])
def test_a_second_job_without_a_name_gets_an_error_and_no_pass(world, first, second):
    world.github.commit("main", {"other.yml": "ignore: [shop/]\n"})
    world.cast.claims = [injection()] * (first == "is blocked")
    pull = world.github.open_pull(BOTH)
    event = pull.event("opened")
    world.outage(first == "fails")
    world.run(event, variables=RUN, report="branch")
    world.outage(False)
    comment = world.comment(pull)
    ran = world.run(event, **second)
    assert (ran.exit, ran.calls, ran.outputs["gate"], world.gate(pull)) == (2, [], "error", "error")
    assert "name" in world.reason(pull) and world.comment(pull) == comment
    world.say(pull, "/multimind override Trust me.")
    assert world.gate(pull) == "error"


def test_a_push_frees_the_job_that_is_left(world):
    pull = world.github.open_pull(GOOD)
    event = pull.event("opened")
    world.run(event, variables=RUN, report="branch")
    world.run(event, **SECOND_JOBS["another job"])
    world.push(pull, {})
    assert world.gate(pull) == "success"


def test_a_job_whose_inputs_changed_is_no_second_job(world, blocked):
    ran = world.say(blocked, "/multimind", fail_on="never")
    assert (ran.exit, world.gate(blocked)) == (0, "success")


def test_a_second_job_does_not_waive_for_one_that_refuses(world):
    world.github.commit("main", {"strict.yml": "waivers: {by: maintainers}\n"})
    jobs = ({"config": "strict.yml"}, SECOND_JOBS["another job"])
    world.cast.claims = [injection()]
    pull = world.github.open_pull(BAD)
    everywhere(world, pull.event("opened"), jobs)
    everywhere(world, pull.say("/multimind waive F1 Trust me."), jobs)
    world.push(pull, {}, **jobs[0])
    assert world.gate(pull) == "failure"


def test_named_jobs_that_report_on_the_pull_request_all_have_a_status(world):
    jobs = [{"name": name, "report": "pull-request"} for name in ("one", "two")]
    pull = world.github.open_pull(GOOD)
    everywhere(world, pull.event("opened"), jobs)
    first = [world.gate(pull, name) for name in ("one", "two")]
    everywhere(world, pull.say("/multimind"), jobs)
    assert (first, [world.gate(pull, name) for name in ("one", "two")]) == (["success"] * 2,) * 2


def test_an_ignored_blocker_closes_after_the_one_jobs_inputs_changed(world, blocked):
    world.inputs["mode"] = "review"
    world.settings("ignore: ['shop/orders.py']")
    world.push(blocked, GOOD)
    world.push(blocked, OTHER)
    assert (world.gate(blocked), "have shared this comment" in world.comment(blocked)) == ("success", False)
