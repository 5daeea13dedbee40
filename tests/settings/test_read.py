import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.settings import Settings, overridden, parse_settings

CLEAN = """panel: current
ignore: ["vendor/**"]
max_cost_usd: 7.5
instructions:
  - {paths: "db/**", text: "Sûr à chaud."}
seats:
  kimi:
    enabled: false
"""
EXPECTED = Settings(
    panel="current",
    ignore=["vendor/**"],
    max_cost_usd=7.5,
    instructions=[{"paths": ["db/**"], "text": "Sûr à chaud."}],
    seats={"kimi": {"enabled": False}},
)


def parse(data):
    return parse_settings(data.encode() if isinstance(data, str) else data)


@pytest.mark.parametrize(
    "data",
    [
        *(CLEAN.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252")),
        CLEAN.replace("\n", "\r\n") + "\x1a",
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("  ", "\u00a0\u00a0"),
        CLEAN.replace("panel: current", "Panel: CURRENT  # newest").replace("false", "No"),
        CLEAN.replace('["vendor/**"]', "vendor/**"),
        CLEAN.replace("current", "current\t"),
        f"---\n{CLEAN}skip:\n...\n",
        f"{CLEAN}---\n",
    ],
)
def test_every_way_of_saving_gives_the_same_settings(data):
    assert parse(data) == EXPECTED


@pytest.mark.parametrize("text", ["", "\ufeff", "# nothing yet\n", "---\n"])
def test_an_empty_file_gives_the_defaults(text):
    assert parse(text) == Settings()


def test_values_stay_as_typed():
    read = parse("language: no\nseats: {gpt: &same {model: 4.10}, glm: {<<: *same, parallel: 2}}")
    assert (read.language, read.seats["glm"].model, read.seats["glm"].parallel) == ("no", "4.10", 2)


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 40))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("pannel: current", "nearest one is panel"),
        ("fail-on: p1", "nearest one is fail_on"),
        ("ignor:", "nearest one is ignore"),
        ("seats: {gpt: {modle: x}}", "seats.gpt.modle is not a setting. The nearest one is model"),
        ("seats: {price: {modle: x}}", "nearest one is model"),
        ("instructions: [{path: a, text: b}]", r"instructions\[1\].path is not"),
        ("panel: a\npanel: b", "line 2 sets panel a second time"),
        ("panel: newest", "one of 'classic', 'current'"),
        ("max_cost_usd: 7,5", "a plain number"),
        ("max_cost_usd: .inf", "a plain number"),
        ("max_cost_usd: 0", "above 0"),
        ("ignore:\n  - *.md", "line 2 is not valid YAML"),
        ("ignore:\n  - !keep.md", "line 2 .* quotes"),
        ("seats:\n\tgpt: {}", "Indent with spaces"),
        ("ignore: [“a”]", "curly quotes"),
        ("ignore: ['a\\b']", "forward slashes"),
        ("panel: current\n---\npanel: classic", "line 3 starts a second"),
        ("just words", "lines of key: value"),
        ("skip: [{}]", "skip everything"),
        ("seats: {gpt: {base_url: 'https://llm.example.com'}}", "need route"),
        ("a: &a [*a]", "alias holds itself"),
        ("[" * 5000, "nested too deeply"),
        ('panel: "\\U99999999"', "not valid YAML"),
        (BOMB, "repeated aliases"),
        (f"ignore: [&a {'x' * 50_000}{', *a' * 30}]", "expands to over 1000 kB"),
        (f"skip: [&a {{labels: [{'x' * 50_000}]}}{', {<<: *a}' * 30}]", "expands to over 1000 kB"),
        ("#" * 200_001, "over 200 kB"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_named(text, cause):
    with pytest.raises(UserError, match=f"^.github/multimind.yml: .*{cause}"):
        parse(text)


def test_flags_beat_the_file_and_empty_ones_do_not():
    assert overridden(EXPECTED, panel="", language=None) == EXPECTED
    changed = overridden(EXPECTED, panel="Classic", fail_on="never")
    assert (changed.panel, changed.fail_on.prd, changed.seats) == ("classic", "never", EXPECTED.seats)
    with pytest.raises(UserError, match="panel cannot be"):
        overridden(EXPECTED, panel="other")


KEYS = [*Settings.model_fields, "gpt", "weight", "price", "paths", "text", "review", "<<"]
PIECES = [
    *(f"{key}: " for key in KEYS),
    *"{}[],\n\t'\"-|>?!",
    "\n  ",
    "&a ",
    "*a ",
    "!!set ",
    "1",
    "~",
    "\\u",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12).map("".join) | st.binary())
def test_anything_gives_settings_or_a_sentence(data):
    with contextlib.suppress(UserError):
        read = parse(data)
        assert overridden(read, panel=read.panel) == read
