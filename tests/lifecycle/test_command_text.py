import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.forge.command_text import find_command
from bot.lifecycle.commands import command_for, id_and_words


@pytest.mark.parametrize(
    ("body", "command"),
    [
        ("/multimind", ("", "", "")),
        ("  /MultiMind \r\n\r\nThanks!", ("", "", "Thanks!")),
        ("/multimind.", ("", "", "")),
        ("/multimind Review the SQL", ("review", "", "the SQL")),
        ("/multimind prd docs/PRD.md", ("prd", "", "docs/PRD.md")),
        ("/multimind waive f3: it's fine\r\nreally", ("waive", "F3", "it's fine\nreally")),
        ("/multimind\u00a0waive **F3** — why", ("waive", "F3", "why")),
        ("/multimind waive F3\n\n```\nproof\n```", ("waive", "F3", "```\nproof\n```")),
        ("/multimind waive F3x is fine", ("waive", "", "F3x is fine")),
        ("> F3 is wrong?\n\n/multimind challenge F3 Yes.", ("challenge", "F3", "Yes.")),
        ("```\n/multimind\n```\n/multimind help", ("help", "", "")),
        ("/multimind override F3 is down", ("override", "", "F3 is down")),
        ("/multimind ask F2 Who calls it?", ("ask", "F2", "Who calls it?")),
        ("/multimind why F2", ("ask", "F2", "")),
        ("/multimind why?", ("ask", "", "")),
        ("/multimind why is this critical?", ("ask", "", "Why is this critical?")),
        ("/multimind Explain f2: in short", ("ask", "F2", "in short")),
        ("/multimind/api remember F2 Staff only.", ("remember", "F2", "Staff only.")),
        ("/multimind forget l3", ("forget", "L3", "")),
        ("/multimind???", ("help", "", "")),
        ("/multimind ... is it real?", ("ask", "", "... is it real?")),
        ("/multimind wave F3 fine", ("help", "", "F3 fine")),
    ],
)
def test_commands(body, command):
    text = find_command(body)
    assert (command_for(text).verb, *id_and_words(text)) == command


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
    assert find_command(body) is None


@given(st.text())
def test_nothing_quoted_is_a_command(words):
    lines = f"{words}\n/multimind waive F1 Fine.".replace("\r", "\n").split("\n")
    assert find_command("\n".join(f"> {line}" for line in lines)) is None
