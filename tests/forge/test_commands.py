import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.forge.github.commands import Command, parse_command


@pytest.mark.parametrize(
    ("body", "command"),
    [
        ("/multimind", Command("debate")),
        ("  /MultiMind \r\n\r\nThanks!", Command("debate")),
        ("/multimind.", Command("debate")),
        ("/multimind Review the SQL", Command("review", words="the SQL")),
        ("/multimind prd docs/PRD.md", Command("prd", words="docs/PRD.md")),
        ("/multimind waive f3: it's fine\r\nreally", Command("waive", "F3", "it's fine\nreally")),
        ("/multimind\u00a0waive **F3** — why", Command("waive", "F3", "why")),
        ("/multimind waive F3\n\n```\nproof\n```", Command("waive", "F3", "```\nproof\n```")),
        ("/multimind waive F3x is fine", Command("waive", words="F3x is fine")),
        ("> F3 is wrong?\n\n/multimind challenge F3 Yes.", Command("challenge", "F3", "Yes.")),
        ("```\n/multimind\n```\n/multimind help", Command("help")),
        ("/multimind override F3 is down", Command("override", words="F3 is down")),
        ("/multimind wave F3 fine", Command("unknown", words="wave")),
    ],
)
def test_commands(body, command):
    assert parse_command(body) == command


@pytest.mark.parametrize(
    "body",
    [
        "",
        "Try /multimind",
        "`/multimind`",
        "> /multimind",
        "    /multimind",
        "\t/multimind",
        "/multiminded",
        "/multimind/gate is red",
        "```\n/multimind\n```",
        "````\n```\n/multimind\n````",
        "~~~sh\n/multimind",
        "- ```\n  /multimind\n  ```",
        "<!--\n/multimind\n-->",
        "<pre>\n/multimind\n</pre>",
        "<!-- multimind:reply 1 -->\n/multimind",
    ],
)
def test_what_is_no_command(body):
    assert parse_command(body) is None


@given(st.text())
def test_nothing_quoted_is_a_command(words):
    lines = f"{words}\n/multimind waive F1 Fine.".replace("\r", "\n").split("\n")
    assert parse_command("\n".join(f"> {line}" for line in lines)) is None
