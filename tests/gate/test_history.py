"""What earlier statuses tell."""

import pytest

from bot.forge.github.statuses import fitted
from bot.gate.history import Marks, Posted, held_by_a_rival, of_pull, shows_a_blocker
from bot.i18n import Words
from bot.render import status


def posted(text):
    """`b:failure a:held`, the newest first."""
    pairs = (word.split(":") for word in text.split())
    return [
        Posted("error" if state == "held" else state, Marks(job, held=state == "held"))
        for job, state in pairs
    ]


@pytest.mark.parametrize(
    ("history", "held"),
    [
        ("", None),
        ("a:failure", None),  # its own
        (":failure", None),  # from a release that set no marks
        ("b:failure", "failure"),
        ("a:pending b:error", "error"),
        ("b:pending b:success", "pending"),
        ("b:success b:failure", None),
        ("b:held a:failure", None),
        ("c:pending b:failure", "failure"),
    ],
)
def test_when_another_job_holds_job_as_success(history, held):
    assert held_by_a_rival(posted(history), "a") == held


def test_a_stacked_pull_requests_failure_is_not_ours():
    history = [Posted("failure", Marks(), pull=2), Posted("pending", Marks())]
    assert [shows_a_blocker(of_pull(history, number)) for number in (1, 2)] == [False, True]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_longest_name_cuts_no_command_short(language):
    say = Words(language, "n" * 20)
    for template in (*status._FIXED.values(), status.MOVED, status.HELD):
        words = say(template)
        assert words.endswith(fitted(words)), words
        assert fitted(words).count(say.command) == words.count(say.command), words
