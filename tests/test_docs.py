"""Holds the examples and the reference tables to the code."""

import json
import pkgutil
import re
import shlex
from pathlib import Path

import pytest
import yaml

from bot import data
from bot.cli import parser
from bot.forge.command_text import find_command
from bot.history.stats import FATES, Figures, SeatFigures
from bot.lifecycle.commands import COMMANDS
from bot.paths import matches
from bot.render.result import result
from bot.settings import SeatSettings, Settings, SkipRule, parse_settings
from tests.cast import Cast
from tests.shop import (
    BAD_EXPORT,
    BAD_ORDERS,
    CALLER,
    FIXED_ORDERS,
    ORDERS,
    WITH_CALLER,
    debated,
    injection,
    twin,
)

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
OTHER_PAGES = [ROOT / "CHANGELOG.md", ROOT / "benchmarks/README.md"]
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def rows(name, heading):
    """The table rows of a section that start with code, by that code."""
    section = page(name).split(f"## {heading}\n")[1].split("\n## ")[0]
    cells = (line.strip("|").split("|") for line in section.split("\n") if line.startswith("| `"))
    return {first.strip(" `"): [cell.strip(" `") for cell in rest] for first, *rest in cells}


def anchors(text):
    return {
        re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
        for title in re.findall(r"^#+ (.*)", text, re.MULTILINE)
    }


@pytest.mark.parametrize("file", [*PAGES, *OTHER_PAGES], ids=lambda file: str(file.relative_to(ROOT)))
def test_links_lead_somewhere(file):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page(file)):
        target = file.parent / path if path else file
        assert target.exists(), path
        assert not anchor or anchor in anchors(page(target)), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    assert all(f"(docs/{file.name})" in page("README.md") for file in PAGES[1:])


def test_the_guides_workflow_is_the_one_that_init_writes():
    written = data.read("templates/workflow.yml").replace("<action>", "OWNER/REPO@REF")
    assert yaml.safe_load(blocks(page("docs/guide.md"), "yaml")[0]) == yaml.safe_load(written)


def test_example_commands_parse():
    lines = [line for file in PAGES for block in blocks(page(file), "sh") for line in block.split("\n")]
    commands = [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("multimind ")]
    assert len([parser().parse_args(words) for words in commands]) > 3


@pytest.mark.parametrize("name", ["guide.md", "settings.md", "providers.md", "security.md"])
def test_example_settings_are_valid(name):
    texts = [block for block in blocks(page(f"docs/{name}"), "yaml") if "\njobs:" not in block]
    examples = [parse_settings(text.encode()) for text in texts]
    assert examples
    assert Settings() not in examples


def test_the_tables_name_every_setting_with_its_default():
    table = rows("docs/settings.md", "Keys")
    assert set(table) == set(Settings.model_fields)
    defaults = "\n".join(f"{key}: {cells[0]}" for key, cells in table.items() if cells[0])
    assert parse_settings(defaults.encode()).model_dump() == Settings().model_dump()
    assert set(rows("docs/settings.md", "Seats")) == set(SeatSettings.model_fields)
    assert set(rows("docs/settings.md", "Skip rules")) == set(SkipRule.model_fields)


def test_the_tables_name_every_input_and_output():
    assert set(rows("docs/settings.md", "The Action's inputs")) == set(ACTION["inputs"])
    assert set(rows("docs/settings.md", "The Action's outputs")) == set(ACTION["outputs"])


def test_every_command_and_flag_is_documented():
    manual = page("docs/commands.md") + page("docs/evaluation.md")
    (commands,) = (action.choices for action in parser()._actions if action.dest == "command")
    for name, command in commands.items():
        flags = {flag for action in command._actions for flag in action.option_strings} - {"-h", "--help"}
        assert f"`multimind {name}" in page("docs/commands.md")
        assert [flag for flag in flags if flag not in manual] == []


def test_the_comment_commands_are_those_of_the_help():
    documented = {find_command(comment).verb for comment in rows("docs/commands.md", "On a pull request")}
    assert documented == {command.verb for command in COMMANDS}


def test_the_example_result_has_the_real_keys():
    def keys(value):
        value = value[0] if isinstance(value, list) else value
        return (
            {key: keys(one) for key, one in value.items() if key not in ("record", "memory")}
            if isinstance(value, dict)
            else None
        )

    cast = Cast(injection(extra={"support": [CALLER]}))
    real = result(
        *debated(cast, {"shop/orders.py": BAD_ORDERS, "yarn.lock": "x\n"}, base=WITH_CALLER), "report.md"
    )
    assert keys(json.loads(blocks(page("docs/commands.md"), "json")[0])) == keys(json.loads(real))


def test_every_key_of_the_statistics_is_documented():
    section = page("docs/commands.md").partition("## Statistics")[2]
    keys = (*Figures.model_fields, *SeatFigures.model_fields, *FATES)
    assert [key for key in keys if f"`{key}`" not in section] == []


def test_the_protocols_seats_are_the_panels():
    seats = data.load("panels.yml")["seats"]
    expected = {
        name: [s["persona"], *(f"{s['weight'][m]:.1f}" for m in ("review", "prd"))]
        for name, s in seats.items()
    }
    assert rows("docs/protocol.md", "The seats") == expected


def test_the_architecture_names_code_that_exists():
    text = page("docs/architecture.md")
    traced = re.findall(
        r"`((?:action|pipeline|lifecycle|gate|debate)\.[\w.]+)`", text.partition("## One push")[2]
    )
    assert len([pkgutil.resolve_name(f"bot.{name}") for name in traced]) > 10
    gate = "".join(file.read_text() for file in (ROOT / "bot/gate").glob("*.py"))
    arrows = {name for names in re.findall(r"--> \w+: (.*)", text) for name in names.split(", ")}
    assert arrows and [name for name in arrows if f"\ndef {name}(" not in gate] == []


def test_the_gates_example_is_what_happens(world):
    start = "".join(f"A{n} = {n}\n" for n in range(9))
    search = {"shop/search.py": BAD_EXPORT["shop/export.py"]}
    world.github.commit("main", {"shop/orders.py": start + ORDERS})
    pull = world.open({"shop/orders.py": start + BAD_ORDERS} | BAD_EXPORT, injection(), twin())
    start = "import os\n" * 300 + start
    world.github.commit("main", {"shop/orders.py": start + ORDERS})
    pull.rebase()
    steps = [
        lambda: world.opened,
        lambda: world.run(pull.event("synchronize")),
        lambda: world.push(pull, {"shop/orders.py": start + FIXED_ORDERS}),
        lambda: world.say(pull, "/multimind waive F1 Only staff can export."),
        lambda: world.cast.claims.append(twin(path="shop/search.py")) or world.push(pull, search),
        lambda: world.push(pull, dict.fromkeys(search)),
        lambda: world.push(pull, {"shop/orders.py": start + BAD_ORDERS}),
    ]
    told = re.findall(r"(?m)^\| \d\. .* \| (.*) \| `(\w+)`(?:: (F\d+))? \|$", page("docs/gate.md"))
    for step, (read, status, blocker) in zip(steps, told, strict=True):
        ran = step()
        blockers = "".join(point["id"] for point in ran.result["points"] if point["blocks"])
        subject = "".join(c.prompt.partition("The subject:")[2] for c in ran.calls if c.shape == "critique")
        files = sorted(set(re.findall(r"=== shop/(\w+\.py)", subject)))
        assert (ran.outputs["gate"], blockers, files) == (
            status,
            blocker,
            sorted(re.findall(r"\w+\.py", read)),
        )


def test_the_example_for_a_team_ignores_all_but_its_folder():
    section = page("docs/guide.md").partition("### Several jobs")[2]
    ignore = parse_settings(blocks(section, "yaml")[0].encode()).ignore
    paths = ("payments/api/a.py", "search/a.py", "README.md")
    assert [matches(ignore, path) for path in paths] == [False, True, True]
