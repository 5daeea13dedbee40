"""The contract of `Forge`: the fake and the real client, against the stand-in server, tell the same story."""

import re
from dataclasses import replace

from bot.forge.command_text import CommandText
from bot.forge.errors import ForgeError
from bot.forge.github.api import Api
from bot.forge.github.forge import GitHubForge
from bot.forge.model import CommandEvent, LineComment
from bot.forge.protocol import Conversation, Forge
from bot.gate.history import Marks, Posted
from tests.fakes.forge import FakeForge
from tests.servers.github import GitHub
from tests.shop import BAD, BASE

OURS = "<!-- multimind:test {} -->\nThe key is KEY."


class Recorded:
    """Notes what each call to the wrapped object returns or raises."""

    def __init__(self, wrapped, told):
        self._wrapped, self._told = wrapped, told

    def __getattr__(self, name):
        def call(*arguments, **options):
            try:
                result = getattr(self._wrapped, name)(*arguments, **options)
            except ForgeError as error:
                self._told.append((name, type(error).__name__, error.values.get("permission")))
                return None
            self._told.append((name, None if name in ("conversation", "code", "tree", "each") else result))
            return result

        return call


def story(github, real_or_fake):
    """Returns every answer, with ids, times and ports left out, as those differ."""
    told = []
    forge = Recorded(real_or_fake, told)
    github.protect("main", checks=["multimind/gate"])
    github.protect("main", checks=["tests"], ruleset=True)
    pull = github.open_pull(
        BAD | {"README.md": None, "READ.md": BASE["README.md"], "a.bin": b"\0"}, labels=["x"]
    )
    github.open_pull({"b.py": "b\n"}, fork=True, author="some[bot]", draft=True, branch="theirs")
    first, base = pull.sha, github.tip("main")
    pull.push({"shop/refunds.py": None, "shop/back.py": BASE["shop/refunds.py"]})
    pull.approve()

    read = forge.pull(1)
    forge.open_pulls(), forge.pulls_from("some[bot]", "theirs"), forge.pulls_from("acme", "theirs")
    forge.commits(1), forge.is_approved(1), forge.is_approved(2), forge.closed_issues(read)
    told.append(list(forge.each(real_or_fake.role, ["admin", "maintainer", "colleague", "reader", "nobody"])))
    forge.role("admin"), forge.branch("change-1"), forge.branch("gone")
    forge.required_checks("main", forge.branch("main")), forge.required_checks("gone", None)
    forge.file("shop/orders.py", first), forge.file("shop", first), forge.file("gone", "refs/heads/gone")
    code, tree = forge.code(read, base, 20), forge.tree(base)
    told.append((code.changes, code.renames(first), code.blob("a.bin"), code.blob("gone")))
    told += [
        (sorted(one.paths()), dict(one.read(["a.bin", "README.md"]))) for one in (code.head, code.base, tree)
    ]

    start = forge.commit("reports", None, {"a.md": "é\n"}, "Start")
    later = forge.commit("reports", start, {"b.md": "b\n"}, "More")
    (
        forge.commit("reports", start, {"c.md": "c\n"}, "Late"),
        forge.commit("reports", None, {"c.md": ""}, "Late"),
    )
    forge.commit("main", base, {"c.md": "c\n"}, "Refused")
    forge.files_written(start, later), forge.files_written(later, start), forge.files_written(base, first)

    own = Posted("success", Marks(next_id=3, key="k"), 1, words="Passed.", url=f"{pull.web}#issuecomment-7")
    for shown, recorded in ((own, own), (replace(own, status="failure", words="No."), own), (own, None)):
        forge.post_status(pull.sha, "multimind/gate", shown, recorded)
    github.set_status(pull.sha, "tests")
    github.add_check_run(pull.sha, "deploy", app="other")
    forge.statuses(pull.sha), forge.statuses("f" * 40), forge.check_runs(pull.sha)
    pull.enqueue()
    forge.merge_groups("main"), forge.merge_groups("other")

    talk = Recorded(forge.conversation(1), told)
    asked = pull.add_comment(OURS.format(0), "colleague")
    kept, dropped = talk.create(OURS.format(1)), talk.create(OURS.format(2))
    talk.edit(kept.id, OURS.format(3)), talk.delete(dropped.id), talk.edit(dropped.id, "Gone.")
    talk.comment(kept.id), talk.comment(dropped.id)
    lines = [
        LineComment("shop/orders.py", 1, 2, OURS.format(4)),
        LineComment("shop/orders.py", 90, 90, OURS.format(5)),
    ]
    talk.review(pull.sha, OURS.format(6), lines[:1]), talk.review(pull.sha, OURS.format(7), lines[1:])
    thread = pull.review_comments[0]["id"]
    event = CommandEvent(1, CommandText("ask"), asked["id"], "colleague", "", False, None, False)
    for one in (event, replace(event, comment=thread, inline=True)):
        talk.react(one, "seen"), talk.react(one, "seen"), talk.reply(one, OURS.format(8 + one.inline))
    talk.resolve([thread]), talk.comments(), talk.comments(inline=True), talk.reviews()
    told.append((pull.resolved == {thread}, [one["content"] for one in pull.reactions]))

    github.permissions = {"contents": "read", "pull-requests": "read"}
    (
        forge.statuses(pull.sha),
        forge.check_runs(pull.sha),
        talk.create("No."),
        forge.commit("reports", later, {"d": ""}, "No"),
    )
    forge.retrying(lambda: 1), forge.pause(0), forge.hurry()
    return [re.sub(r"[0-9a-f]{40}|\d{4,}|\d\d:\d\d:\d\d", "…", repr(one)) for one in told]


def scrub(text):
    return text.replace("KEY", "***")


def test_the_fake_and_the_real_client_agree_on_every_method(tmp_path):
    with GitHub(tmp_path / "real", BASE) as github:
        real = story(github, GitHubForge(Api(github.url, github.token), github.name, scrub))
    with GitHub(tmp_path / "fake", BASE) as github:
        fake = story(github, FakeForge(github).session(scrub))
    assert fake == real
    methods = {name for one in (Forge, Conversation) for name in vars(one) if not name.startswith("_")}
    assert methods == {found[1] for one in real if (found := re.match(r"\('(\w+)', ", one))}
    assert any("The key is ***." in one for one in real)
