"""`/multimind fix`: suggestions where GitHub allows them, and a patch that applies to the head."""

import base64
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.assist.edits import replacements
from bot.assist.files import File
from tests.cast import Claim
from tests.shop import BAD, BAD_ORDERS, INJECTED, PRD, TOKEN, injection
from tests.world import suggestions, with_suggestions

BOUND = 'return db.query("SELECT id FROM orders WHERE customer = ?", [customer])'
EDIT = ("shop/orders.py", INJECTED, BOUND)
MENDED = BAD_ORDERS.replace(INJECTED, BOUND)


def patched(world, pull, repo, reply, *paths):
    """The files once the reply's patch is applied, as its words say."""
    repo.commit({path: world.github.read(pull.sha, path) for path in paths})
    encoded = re.search(r"```text\n(.*?)\n```", reply, re.DOTALL)
    shown = re.search(r"```diff\n(.*?\n)```", reply, re.DOTALL)[1].encode()
    repo.write({"fix.patch": base64.b64decode(encoded[1]) if encoded else shown})
    repo.git("apply", "fix.patch")
    return [(repo.folder / path).read_bytes().decode() for path in paths]


def test_a_fix_within_the_diff_is_one_click(world, blocked, repo):
    world.cast.edits, head = [EDIT], blocked.sha
    ran = world.say(
        blocked, "/multimind fix Bind the value.", reply_to=world.thread(blocked, "SQL injection")
    )
    assert (ran.exit, len(ran.calls), blocked.sha, world.gate(blocked)) == (0, 1, head, "failure")
    assert "Bind the value." in ran.prompts()
    assert with_suggestions(world, blocked) == {"shop/orders.py": MENDED}
    reply = blocked.review_comments[-1]["body"]
    assert "untested, and nothing was pushed" in reply and "untested" in suggestions(blocked)[0]["body"]
    assert patched(world, blocked, repo, reply, "shop/orders.py") == [MENDED]
    assert not world.run(blocked.say("/multimind fix F7")).calls


def test_an_edit_outside_the_diff_needs_the_patch(world, blocked, repo):
    world.cast.edits = [EDIT, ("shop/orders.py", "line.count for", "line.units for")]
    world.say(blocked, "/multimind fix")
    reply = world.last_reply(blocked)
    assert "only 1 of its 2 edits" in reply and "take the patch" in suggestions(blocked)[0]["body"]
    assert patched(world, blocked, repo, reply, "shop/orders.py") == [MENDED.replace(".count", ".units")]


def test_line_ends_that_a_comment_would_lose_still_apply(world, repo):
    text = BAD_ORDERS.replace("\n", "\r\n")
    pull = world.open({"shop/win.py": text}, injection(path="shop/win.py"))
    world.cast.edits = [("shop/win.py", INJECTED, BOUND)]
    world.say(pull, "/multimind fix F1")
    assert not suggestions(pull)
    assert patched(world, pull, repo, world.last_reply(pull), "shop/win.py") == [MENDED.replace("\n", "\r\n")]


@pytest.mark.journey
def test_suggestions_that_github_refuses_are_not_promised(world, blocked):
    world.cast.edits = [EDIT]
    world.github.on("POST", "/pulls/1/(reviews|comments)$", body="suggestion", status=422, times=None)
    world.say(blocked, "/multimind fix F1")
    assert "cannot show it as a suggestion" in world.last_reply(blocked)


def test_a_prd_gets_proposed_wording(world):
    pull = world.open({"docs/prd.md": PRD}, Claim("No end", "docs/prd.md", "A gift card never expires."))
    world.cast.edits = [("docs/prd.md", "never expires", "expires after five years")]
    world.say(pull, "/multimind fix F1")
    assert with_suggestions(world, pull) == {
        "docs/prd.md": PRD.replace("never expires", "expires after five years")
    }


def test_no_secret_and_no_ignored_file_gets_into_a_draft(world):
    world.settings("ignore: [private/]")
    files = {
        "shop/orders.py": BAD_ORDERS.replace("\n", f"  # {TOKEN}\n", 1),
        "private/a.py": "plan = 'MARK'\n",
    }
    pull = world.open(files, injection())
    world.say(pull, "/multimind fix F1")
    assert "No edit mends a leaked secret" in world.last_reply(pull)
    world.cast.edits = [EDIT]
    ran = world.say(pull, "/multimind fix")
    assert len(ran.calls) == 1 and TOKEN not in ran.prompts() and "MARK" not in ran.prompts()
    assert "would show a secret" in world.last_reply(pull)
    assert all(TOKEN not in one["body"] for one in (*pull.comments, *pull.review_comments))


@pytest.mark.parametrize(
    ("edits", "words"),
    [([], "proposes no edit"), ([("shop/orders.py", "absent", "x")], "No seat gave a draft")],
)
def test_a_draft_that_fails_says_so_and_is_paid_for(world, blocked, edits, words):
    world.cast.edits, before = edits, world.state(blocked).spending.cost_usd
    world.say(blocked, "/multimind fix")
    assert words in world.last_reply(blocked) and world.state(blocked).spending.cost_usd > before


def test_with_nothing_open_no_seat_is_asked(world):
    pull = world.open(BAD)
    assert not world.say(pull, "/multimind fix").calls and "no open point" in world.last_reply(pull)


LINES = st.lists(st.sampled_from(["a\n", "b\n", "c\n", "\n"]), max_size=8)


@given(LINES.filter(bool), LINES)
def test_the_replacements_make_the_new_file_and_never_overlap(old, new):
    lines, above = list(old), len(old) + 1
    for one in reversed(replacements(File("a.py", "".join(old).encode()), "".join(new).encode())):
        assert 1 <= one.first <= one.last < above
        lines[one.first - 1 : one.last], above = [f"{line}\n" for line in one.lines], one.first
    assert lines == new
