"""What earlier statuses tell."""

import pytest

from bot.gate.history import Marks, Origin, Posted, has_a_second_job, of_pull, shows_a_blocker
from bot.i18n import Words
from bot.render import status


@pytest.mark.parametrize(
    ("earlier", "is_second"),
    [
        (Origin("push 2", "review", "run 2", "strict"), False),  # its own status
        (Origin("push 1", "other", "run 1", "lax"), False),  # the workflow has changed since
        (Origin("push 2", "review", "run 1", "lax"), False),  # run again with other inputs
        (Origin("push 2", "other", "run 2", "strict"), True),
        (Origin("push 2", "other", "run 3", "strict"), True),  # in another workflow
        (Origin("push 2", "review", "run 2", "lax"), True),  # a matrix
    ],
)
def test_a_second_job_is_told_from_one_whose_inputs_changed(earlier, is_second):
    ours = Origin("push 2", "review", "run 2", "strict")
    assert has_a_second_job([Posted("success", Marks(earlier.mark))], ours) == is_second


def test_the_status_of_an_earlier_release_is_no_second_job():
    assert not has_a_second_job([Posted("failure", Marks("0123456789ab"))], Origin("push", "review", "run"))


def test_a_stacked_pull_requests_failure_is_not_ours():
    history = [Posted("failure", Marks(), pull=2), Posted("pending", Marks())]
    assert [shows_a_blocker(of_pull(history, number)) for number in (1, 2)] == [False, True]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_longest_name_cuts_no_command_short(language):
    say = Words(language, "n" * 20)
    for template in (*status._FIXED.values(), status.MOVED, status.SECOND_JOB):
        words = say(template)
        assert words.endswith(status.fitted(words)), words
        assert status.fitted(words).count(say.command) == words.count(say.command), words
