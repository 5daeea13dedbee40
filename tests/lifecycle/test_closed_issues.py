"""The issues that a pull request closes, as requirements for its code."""

import pytest

from tests.shop import GOOD_EXPORT


@pytest.mark.journey
def test_the_comment_names_the_issues_that_the_code_was_judged_against(world):
    closed, mentioned = (world.github.open_issue(title).number for title in ("Export an order", "Export all"))
    pull = world.open(GOOD_EXPORT, body=f"Closes #{closed}, and see #{mentioned}.")
    assert f"**The code was judged against:** `issue #{closed}`" in world.comment(pull).split("\n")
