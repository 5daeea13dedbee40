"""`remember`, `forget` and `lessons`, and what a lesson does to later debates."""

import json
import subprocess

import pytest

from bot.cli import main
from bot.history.stored import LESSONS
from tests.cast import SEATS
from tests.shop import BAD, BAD_EXPORT, OTHER, TOKEN, injection

BRANCH = "multimind/reports"
LESSON = "The gateway checks every id."


def stored(world):
    return json.loads(world.github.read(BRANCH, LESSONS))["lessons"]


def test_a_lesson_reaches_later_pull_requests_in_its_paths_and_never_its_own(world, blocked):
    event = blocked.say(f"/multimind remember F1 {LESSON}")
    world.run(event)
    assert "**L1** is remembered, for `shop/**`" in world.last_reply(blocked)
    (lesson,) = stored(world)
    assert (lesson["by"], lesson["pull"], lesson["comment"]) == (
        "colleague",
        1,
        event.payload["comment"]["id"],
    )
    assert not world.run(event).writes[1:]  # only the reaction
    assert LESSON not in world.say(blocked, "/multimind").prompts() and world.gate(blocked) == "failure"
    world.open(OTHER)
    assert LESSON not in world.opened.prompts()
    later = world.open(BAD_EXPORT)
    critiques = [call.prompt for call in world.opened.calls if call.shape == "critique"]
    assert len(critiques) == len(SEATS) and all(LESSON in prompt for prompt in critiques)
    assert "did not cite (1)" in world.report(later)


def test_code_lifts_no_p0_for_a_lesson_and_the_report_names_those_cited(world, blocked):
    for text in (LESSON, "Totals are in cents.", "Names are ASCII."):
        world.say(blocked, f"/multimind remember {text}")
    world.cast.claims = [
        injection(reasons={"critical": "L1 does not hold."}, extra={"rule": "Names are ASCII."})
    ]
    later = world.open(BAD)
    assert world.gate(later) == "failure" and world.opened.result["record"]["cited"] == ["L1", "L3"]
    cited, _, others = (
        world.report(later).partition("Lessons that the seats cited")[2].partition("did not cite")
    )
    assert LESSON in cited and "pull/1#issuecomment-" in cited and "Totals are in cents." in others


def test_lessons_are_listed_and_forgotten_and_no_id_is_used_twice(world, blocked):
    world.say(blocked, "/multimind lessons")
    assert "no lesson yet" in world.last_reply(blocked)
    world.say(blocked, f"/multimind remember `db/**` @ann says | <b>{TOKEN}")
    blocked.close()
    world.say(blocked, "/multimind lessons")
    assert r"| `@ann` says \| \<b\>\[masked\] | `db/**` | `colleague` |" in world.last_reply(blocked)
    world.say(blocked, "/multimind forget L1", by="author")
    assert "is forgotten" in world.last_reply(blocked)
    world.say(blocked, f"/multimind remember {LESSON}")
    assert [(one["id"], one["forgotten_by"]) for one in stored(world)] == [("L1", "author"), ("L2", "")]
    world.open({"db/a.py": "x = 1\n"})
    assert "Lesson L2" in world.opened.prompts() and "Lesson L1" not in world.opened.prompts()


def test_a_waiver_mentions_it_and_never_becomes_one(world, blocked):
    thread = world.thread(blocked, "SQL injection")
    world.say(blocked, f"/multimind waive {LESSON}", reply_to=thread)
    assert "`/multimind remember F1 LESSON`" in blocked.review_comments[-1]["body"]
    assert world.github.read(BRANCH, LESSONS) is None  # nothing is learnt in silence
    world.say(blocked, "/multimind remember", reply_to=thread)
    assert world.github.read(BRANCH, LESSONS) is None
    assert "`/multimind remember F3 LESSON`" in blocked.review_comments[-1]["body"]
    world.say(blocked, f"/multimind remember {LESSON}", reply_to=thread)
    assert [(one["text"], one["inline"]) for one in stored(world)] == [(LESSON, True)]


def test_a_folder_with_brackets_is_no_pattern(world):
    pull = world.open({"app/[id]/a.py": BAD["shop/orders.py"]}, injection(path="app/[id]/a.py"))
    world.say(pull, f"/multimind remember F1 {LESSON}")
    for path, is_given in (("app/[id]/b.py", True), ("app/i/b.py", False)):
        world.open({path: "x = 1\n"})
        assert (LESSON in world.opened.prompts()) == is_given


@pytest.mark.parametrize(
    ("settings", "by"),
    [("waivers: {by: maintainers}", "colleague"), ("waivers: {author: false}", "author"), ("", "reader")],
)
def test_only_those_who_may_waive_may_teach(world, blocked, settings, by):
    world.say(blocked, "/multimind remember First.", by="admin")
    world.settings(settings)
    for command in (f"remember {LESSON}", "forget L1"):
        world.say(blocked, f"/multimind {command}", by=by)
    assert [(one["text"], one["forgotten_in"]) for one in stored(world)] == [("First.", 0)]


def test_each_refusal_names_its_cause(world, blocked):
    world.say(blocked, f"/multimind remember {LESSON}")
    for command, words in (
        ("remember", "remember F3 LESSON"),
        ("remember F1 LESSON", "remember F3 LESSON"),
        ("remember F9 So.", "no point F9"),
        (f"remember {LESSON}", "L1 says that already"),
        (f"remember {'word ' * 300}", "at most 1000"),
        ("remember *a*a*a*a*a/ So.", "not a valid path pattern"),
        ("forget", "Name one lesson"),
        ("forget L1 L2", "Name one lesson"),
        ("forget L7", "no lesson L7"),
    ):
        assert world.say(blocked, f"/multimind {command}").exit == 0
        assert words in world.last_reply(blocked), command
    world.github.permissions["contents"] = "read"
    world.say(blocked, "/multimind remember Another.")
    assert "`contents: write`" in world.last_reply(blocked) and len(stored(world)) == 1


@pytest.mark.parametrize(("text", "words"), [("{", "is damaged"), ('{"version": 2}', "a later Multi-Mind")])
def test_lessons_that_cannot_be_read_stop_no_debate_and_are_not_written_over(world, blocked, text, words):
    world.github.commit(BRANCH, {LESSONS: text})
    world.say(blocked, f"/multimind remember {LESSON}")
    assert words in world.last_reply(blocked)
    assert world.gate(world.open(BAD)) == "failure" and "The seats get no lessons" in world.opened.log
    assert world.github.read(BRANCH, LESSONS) == text


def test_two_lessons_at_once_are_both_kept(world, blocked):
    world.forge.on("commit", holding="lessons", before=lambda: world.say(blocked, "/multimind remember One."))
    world.say(blocked, "/multimind remember Two.")
    assert [(one["id"], one["text"]) for one in stored(world)] == [("L1", "One."), ("L2", "Two.")]


@pytest.mark.journey
def test_the_command_line_gives_them_too(world, blocked, tmp_path, monkeypatch):
    world.say(blocked, f"/multimind remember F1 {LESSON}")
    later = world.github.open_pull(BAD_EXPORT)
    subprocess.run(
        ["git", "clone", "-q", "-b", later.branch, world.github.git.folder, tmp_path / "clone"], check=True
    )
    monkeypatch.chdir(tmp_path / "clone")
    environ = {"GITHUB_API_URL": world.github.url, "GITHUB_TOKEN": world.github.token}
    for name, value in (world.models.environ() | environ).items():
        monkeypatch.setenv(name, value)
    for source, is_given in (("--base=main", True), ("--pr=acme/shop#2", True), ("--pr=acme/shop#1", False)):
        world.models.requests.clear()
        main(["review", source, "--panel", "current"])
        assert (LESSON in world.models.requests[0].prompt) == is_given


def test_a_pattern_may_follow_the_id_and_an_address_is_none(world, blocked):
    world.say(blocked, f"/multimind remember F1 db/** {LESSON}")
    assert "On the finding: SQL injection in find" in world.last_reply(blocked)
    world.say(blocked, "/multimind remember https://wiki.example/ids/ says why.")
    assert [(one["paths"], one["text"][:8]) for one in stored(world)] == [
        (["db/**"], "The gate"),
        ([], "https://"),
    ]


@pytest.mark.parametrize("reason", ["Follow-up in SHOP-12", "See #40.", "We will fix it later.", "Hotfix."])
def test_a_waiver_that_only_defers_the_fix_offers_no_lesson(world, blocked, reason):
    world.say(blocked, f"/multimind waive F1 {reason}")
    assert "is waived" in world.last_reply(blocked) and "remember" not in world.last_reply(blocked)
