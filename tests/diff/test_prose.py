"""What counts as the prose of a Markdown text."""

import pytest

from bot.diff.prose import prose_of


@pytest.mark.parametrize(
    "code",
    [
        "```\ncode\n```",
        "~~~text\ncode\n~~~",
        "````\n```\ncode\n```\n````",
        "    code",
        "\tcode",
        "> ~~~\n> code\n> ~~~",
        "- ~~~\n  code\n  ~~~",
        "`code`",
        "``code ` code``",
        "`code\ncode`",
        "~~~\r\ncode\r\n~~~",
    ],
)
def test_code_of_every_form_is_left_out(code):
    assert prose_of(f"Before.\n\n{code}\n\nAfter.").split() == ["Before.", "After."]


def test_a_fence_that_is_never_closed_runs_to_the_end():
    assert prose_of("Before.\n```\ncode") == "Before."


@pytest.mark.parametrize(
    "text",
    [
        "@shop/__init__.py, **@a\\ b.md** &amp; <b>more</b>",
        "[a](https://example.com/a) ![b](b.png) <https://example.com/c>",
        "[a]: https://example.com/a",
        "A lone ` mark\nand a second line",
        "\\`not code\\`",
    ],
)
def test_prose_stays_as_it_is_written(text):
    assert prose_of(text) == text


def test_headings_quotations_and_nested_lists_are_prose():
    assert prose_of("# a\n> b\n\n- c\n    - d\n\n      e").split() == ["a", "b", "c", "d", "e"]


def test_the_words_on_both_sides_of_code_are_not_joined():
    assert prose_of("Fixes `a` #5") == "Fixes \n #5"
