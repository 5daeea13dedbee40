"""docs/evaluation.md says what the code does."""

import re
from pathlib import Path

import pytest

from bot.cli import main
from bot.evaluate.casefile import parse_cases, parse_recorded
from bot.evaluate.cases import Case, CaseFile, Defect
from tests.evaluate.running import evaluate, write_cases

PAGE = (Path(__file__).parents[2] / "docs" / "evaluation.md").read_text(encoding="utf-8")


def example(language):
    return re.search(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)[1].encode()


def test_the_examples_are_read():
    assert [case.needs_judge for case in parse_cases(example("yaml"), "page").cases] == [False, True, False]
    (entry,) = parse_recorded(example("json"), "page")
    assert (entry.counts("a-tool").found, entry.counts("a-tool").unmatched) == (1, 1)


def test_every_flag_and_key_is_there(models, capsys):
    with pytest.raises(SystemExit):
        main(["eval", "--help"])
    flags = set(re.findall(r"--[a-z-]+[a-z]", capsys.readouterr().out)) - {"--help"}
    result = evaluate(write_cases(), "--limit", "1")
    keys = {*CaseFile.model_fields, *Case.model_fields, *Defect.model_fields, *result, *result["scores"][0]}
    assert [name for name in flags | keys if f"`{name}" not in PAGE] == []
