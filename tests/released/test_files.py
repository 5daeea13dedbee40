"""The files that a released version wrote open whole."""

import json
import shutil

import pytest
import yaml

from bot.assist.saved import parse_result
from bot.evaluate.casefile import parse_cases
from bot.evaluate.store import Store
from bot.render.result import result
from bot.settings import Settings, parse_settings
from tests.cast import Cast
from tests.evaluate.running import evaluate
from tests.released.pulls import V1, V2
from tests.servers.models import ModelServer
from tests.shop import debated, injection, overpay
from tests.tools import ROOT

RESULTS = ["action-result.json", "review-result.json", "prd-result.json"]


def within(old, new):
    """Whether every key of the old value is in the new one, with the same value."""
    if isinstance(old, dict):
        return all(key in new and within(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(within, old, new))
    return old == new


@pytest.mark.parametrize("version", [V1, V2], ids=["v1", "v2"])
@pytest.mark.parametrize("name", RESULTS)
def test_a_result_opens_with_all_that_was_said(version, name):
    data = (version / name).read_bytes()
    assert within(json.loads(data)["record"], parse_result(data, name).run.model_dump(mode="json"))


def test_a_result_keeps_its_keys():
    old, new = json.loads((V1 / RESULTS[1]).read_bytes()), json.loads(result(*debated(Cast(injection())), ""))
    assert old.keys() <= new.keys()
    for key in ("seats", "points", "frictions"):
        assert old[key][0].keys() <= new[key][0].keys()
    assert within({key: old["points"][0][key] for key in ("id", "priority", "status")}, new["points"][0])


def test_saved_debates_open_whole():
    (folder,) = (V1 / "eval/saved").iterdir()
    conditions = json.loads((folder / "panel.json").read_bytes())
    del conditions["schema_version"]
    files = [file for file in folder.iterdir() if file.name != "panel.json"]
    assert len(files) == 3
    for file in files:
        saved = json.loads(file.read_bytes())
        outcome = Store(folder.parent, conditions).load(*file.stem.rsplit("-", 1))
        del saved["schema_version"], saved["case"]
        assert within(saved, outcome.model_dump(mode="json"))


def test_cases_get_the_same_scores_beside_their_saved_debates(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(V1 / "eval", tmp_path / "eval"))
    old = json.loads((V1 / "eval/scores.json").read_bytes())
    with ModelServer(Cast(injection(), overpay(vote="major"))) as server:
        for name, value in server.environ().items():
            monkeypatch.setenv(name, value)
        new = evaluate("cases/cases.yml", "--out", "saved", "--panel", "current")
    for key in ("name", "found", "unmatched", "precision", "recall"):
        assert [row[key] for row in new["scores"]] == [row[key] for row in old["scores"]]


def test_cases_that_name_commits_open():
    faulty, ordinary = parse_cases((V2 / "cases.yml").read_bytes(), "cases.yml").cases
    assert (faulty.commit[:7], faulty.fix[:7], len(faulty.defects)) == ("62899c7", "93ddc48", 1)
    assert (ordinary.commit[:7], len(ordinary.defects)) == ("6434460", 0)


@pytest.mark.parametrize("version", [V1, V2], ids=["v1", "v2"])
def test_the_settings_and_the_workflow_of_init_still_fit(version):
    settings = parse_settings((version / "init/settings.yml").read_bytes())
    assert (settings.language, settings.fail_on) == ("en", Settings().fail_on)
    (step,) = yaml.safe_load((version / "init/workflow.yml").read_text())["jobs"]["debate"]["steps"]
    inputs = yaml.safe_load((ROOT / "action.yml").read_text())["inputs"]
    assert step["with"].keys() <= inputs.keys()
    assert not any(one.get("required") for one in inputs.values())
