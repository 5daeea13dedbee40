"""The workflow that `init` writes is the one that the other tests assume."""

import json
import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest
import yaml

from bot.cli import parser
from bot.commands.init import WORKFLOW, forks_workflow, workflow
from bot.forge.github.events import read_event
from bot.settings import Settings
from tests.forge.descriptions import examples
from tests.servers.github import PERMISSIONS, TRIGGERS, Event, GitHub
from tests.tools import ROOT, actionlint, missing, npm_package, run

TEXT = workflow("acme/multi-mind@v0")
WRITTEN = yaml.safe_load(TEXT)
(JOB,) = WRITTEN["jobs"].values()
EXPRESSION = re.compile(r"\$\{\{(.*?)\}\}", re.DOTALL)


@pytest.fixture
def github(tmp_path):
    with GitHub(tmp_path) as github:
        yield github


def evaluated(expressions, events):
    if not shutil.which("node"):
        missing("Node.js is not installed, and this check runs GitHub's expression library")
    contexts = [
        {
            "event_name": e.name,
            "event": e.payload,
            "sha": e.sha or "main",
            "repository": e.payload["repository"]["full_name"],
        }
        for e in events
    ]
    script, library = Path(__file__).with_name("evaluate.mjs"), npm_package("@actions/expressions")
    return json.loads(
        run("node", script, library, input=json.dumps({"expressions": expressions, "contexts": contexts}))
    )


def groups(events, job=JOB):
    """For each event the concurrency group that its job joins, or None where no job starts."""
    group = job["concurrency"]["group"]
    values = evaluated([f"!!({job['if']})", *EXPRESSION.findall(group)], events)
    return [
        EXPRESSION.sub("{}", group).format(*parts)
        if starts == "true" and event.payload["action"] in TRIGGERS[event.name]
        else None
        for event, (starts, *parts) in zip(events, values, strict=True)
    ]


def test_triggers_and_permissions():
    assert WRITTEN[True] == {name: {"types": types} for name, types in TRIGGERS.items()}  # YAML reads `on` so
    assert (WRITTEN["permissions"], JOB["permissions"]) == ({}, PERMISSIONS)


def test_nothing_cancels_a_debate_before_its_own_deadline():
    assert "concurrency" not in WRITTEN
    assert (set(JOB["concurrency"]), JOB["concurrency"]["queue"]) == ({"group", "queue"}, "max")
    assert JOB["timeout-minutes"] == 30 > Settings().deadline_minutes


def test_a_job_starts_exactly_when_the_action_has_something_to_do(github, tmp_path):
    pull = github.open_pull({"a.py": "a\n"})
    github.commit("release", {})
    events = [pull.event(action) for action in TRIGGERS["pull_request"]]
    pull.retarget("release")
    events += [pull.event("edited"), pull.enqueue(), pull.say("Thanks"), pull.say("/multimind", "ci[bot]")]
    events += [
        pull.say(body) for body in ("/multimind", "Once more:\r\n/MultiMind review", "  /multimind hlep")
    ]
    for name in TRIGGERS:
        for payload in examples(name):
            events.append(Event(name, payload))
            if "comment" in payload:
                events.append(Event(name, payload | {"comment": payload["comment"] | {"body": "/multimind"}}))
    wanted = [read_event(github.environ(event, tmp_path)) is not None for event in events]
    assert [group is not None for group in groups(events)] == wanted
    assert wanted.count(True) > 25 < wanted.count(False)


def test_debates_take_turns_and_decisions_do_not_wait_for_them(github):
    pull, other = (github.open_pull({name: "a\n"}) for name in "ab")
    place = {"path": "a", "line": 1, "commit_id": pull.sha}
    pull.add_review("", "colleague", "COMMENTED", pull.sha, [("Why?", place)])
    inline = {"reply_to": pull.review_comments[0]}
    debates = [
        pull.event("synchronize"),
        pull.say("/multimind"),
        pull.say("/multimind challenge No.", **inline),
    ]
    decisions = [pull.say("So.\n/MULTIMIND Override Outage"), pull.say("/multimind waive Fine.", **inline)]
    queued = [pull.enqueue(), other.enqueue()]
    assert groups([*debates, *decisions, other.event("opened"), *queued]) == [
        *["multimind-1-debate"] * 3,
        *["multimind-1-decision"] * 2,
        "multimind-2-debate",
        *(f"multimind-{event.sha}-debate" for event in queued),
    ]


def test_a_named_job_takes_turns_with_itself_alone(github):
    pull = github.open_pull({"a": "a\n"})
    (job,) = yaml.safe_load(workflow("acme/multi-mind@v0", "pay"))["jobs"].values()
    events = [pull.event("opened"), pull.say("/multimind/pay"), pull.say("/multimind/pay waive F1 Fine.")]
    assert groups(events, job) == [f"multimind/pay-1-{lane}" for lane in ("debate", "debate", "decision")]


@pytest.mark.parametrize("name", ["", "pay"])
def test_on_a_server_no_run_cancels_one_whose_work_it_would_not_do(github, name):
    pull = github.open_pull({"a": "a\n"})
    (job,) = yaml.safe_load(workflow("acme/multi-mind@v0", name, on_a_server=True))["jobs"].values()
    assert set(job["concurrency"]) == {"group"}
    pushes = [pull.event(action) for action in ("opened", "synchronize", "labeled", "unlabeled")]
    commands = [pull.say(f"/multimind {words}") for words in ("help", "waive F1 Fine.", "waive F2 Fine.")]
    lanes = ["push", "push", "label", "label", *(one.payload["comment"]["id"] for one in commands)]
    prefix = f"multimind/{name}" if name else "multimind"
    assert groups([*pushes, *commands], job) == [f"{prefix}-1-{lane}" for lane in lanes]


def test_every_form_of_it_passes_the_linters(tmp_path):
    files, tools = [], Path(sys.executable).parent
    for write in (workflow, forks_workflow):
        for name, on_a_server in (("", False), ("payments", False), ("payments", True)):
            files.append(tmp_path / f"{write.__name__}-{name}-{on_a_server}.yml")
            files[-1].write_text(write("acme/multi-mind@v0", name, on_a_server))
    (tmp_path / "zizmor.yml").write_text("rules: {unpinned-uses: {config: {policies: {acme/*: ref-pin}}}}")
    run(tools / "check-jsonschema", "--builtin-schema", "vendor.github-workflows", *files)
    run(tools / "zizmor", "--offline", "--config", tmp_path / "zizmor.yml", *files)
    run(actionlint(), "-config-file", ROOT / ".github/actionlint.yaml", *files, cwd=tmp_path)
    advice = (ROOT / "docs/guide.md").read_text().partition("`-ignore '")[2].partition("'`")[0]
    run(actionlint(), f"-ignore={advice or 'nothing'}", *files, cwd=tmp_path)


@pytest.mark.parametrize("name", ["", "pay"])
def test_the_workflow_for_forks_follows_the_other_and_starts_for_forks_alone(github, tmp_path, name):
    followed, written = (
        yaml.safe_load(write("acme/multi-mind@v0", name)) for write in (workflow, forks_workflow)
    )
    assert written[True] == {"workflow_run": {"workflows": [followed["name"]], "types": ["requested"]}}
    (job,) = written["jobs"].values()
    assert (job["steps"][0].get("with", {}).get("name", ""), "secrets" in str(job)) == (name, False)
    own, fork = github.open_pull({"a": "a\n"}), github.open_pull({"a": "a\n"}, fork=True, author="stranger")
    events = [fork.run_requested(), fork.run_requested("issue_comment"), own.run_requested()]
    events += [Event("workflow_run", payload) for payload in examples("workflow_run")]
    wanted = [read_event(github.environ(event, tmp_path)) is not None for event in events]
    assert [starts == "true" for (starts,) in evaluated([f"!!({job['if']})"], events)] == wanted
    assert wanted[:3] == [True, False, False]


def test_our_own_pull_requests_get_the_same_workflow():
    ours = yaml.safe_load((ROOT / WORKFLOW).read_text())
    steps = ours["jobs"]["debate"]["steps"]
    assert steps[-1] == JOB["steps"][0] | {"uses": "./"}
    assert ours == WRITTEN | {"jobs": {"debate": JOB | {"steps": steps}}}


def test_the_live_check_uses_commands_that_exist():
    lines = re.findall(r"(?m)^ +multimind ([^|\n]+)", (ROOT / ".github/workflows/live.yml").read_text())
    assert [parser().parse_args(shlex.split(line)).command for line in lines] == ["doctor", "eval"]
