"""The workflow that `init --proof` writes: linted, and run by act in host mode against the stand-ins."""

import json
import os
import re
import sys
from pathlib import Path

import pytest
import yaml

from bot import data
from bot.commands.init import workflow
from bot.commands.init_proof import with_proof_jobs
from tests.rounding import FAULTY, PATH, SOUND, rounding, settings
from tests.tools import ROOT, act, actionlint, run

ACTION = "acme/multi-mind@v0"


def written(stacks, name=""):
    """Neither act nor actionlint knows the key `queue`."""
    return with_proof_jobs(workflow(ACTION, name), ACTION, stacks).replace("      queue: max\n", "")


def test_only_the_job_without_secrets_has_the_code_and_hear_takes_the_debates_turn(tmp_path):
    (file := tmp_path / "multimind.yml").write_text(text := written(data.load("proof.yml")["stacks"], "api"))
    run(actionlint(), file)
    debate, prove, hear = yaml.safe_load(text)["jobs"].values()
    assert "secrets." not in json.dumps(prove) and prove["permissions"] == {"contents": "read"}
    assert prove["steps"][0]["with"]["persist-credentials"] is False
    assert [len(job["steps"]) for job in (debate, hear)] == [1, 1]
    assert (hear["concurrency"], hear["permissions"]) == (debate["concurrency"], debate["permissions"])
    assert hear["steps"][0]["with"]["name"] == "api"


def composite(folder, inputs, command, outputs=()):
    """Stands in for an action that host mode cannot run."""
    step = {"id": "it", "shell": "bash", "run": command}
    step["env"] = {f"INPUT_{name.upper().replace('-', '_')}": f"${{{{ inputs.{name} }}}}" for name in inputs}
    values = {name: {"value": f"${{{{ steps.it.outputs.{name} }}}}"} for name in outputs}
    folder.mkdir()
    action = {"name": folder.name, "inputs": inputs, "outputs": values}
    (folder / "action.yml").write_text(
        yaml.safe_dump(action | {"runs": {"using": "composite", "steps": [step]}})
    )


@pytest.mark.campaign
@pytest.mark.journey
@pytest.mark.parametrize(
    ("set_up", "gate", "words"), [("true", "failure", "Proved"), ("false", "success", "gave nothing")]
)
def test_the_three_jobs_prove_a_point_and_a_failed_one_leaves_the_votes(world, tmp_path, set_up, gate, words):
    world.github.commit("main", {PATH: SOUND})
    world.settings(settings())
    world.cast.claims = [rounding(vote="major", heard=("critical", "lost a euro"))]
    pull = world.github.open_pull({PATH: FAULTY})
    environ = world.environ(pull.event("opened"))

    ours, checkout = tmp_path / "multi-mind", tmp_path / "checkout"
    declared = yaml.safe_load((ROOT / "action.yml").read_text())
    composite(ours, declared["inputs"], f"{sys.executable} -m bot action", declared["outputs"])
    for name in ("prove/action.yml", "bot/proof/runner.py"):
        (ours / name).parent.mkdir(parents=True)
        (ours / name).write_bytes((ROOT / name).read_bytes())
    clone = f'git clone -q {world.github.git.folder} . && git checkout -q "$INPUT_REF"'
    composite(checkout, {name: {} for name in ("ref", "fetch-depth", "persist-credentials")}, clone)
    (tmp_path / "flow.yml").write_text(written([{"steps": f"- run: '{set_up}'\n"}]))
    (tmp_path / "empty").mkdir()

    variables = {
        name: value for name, value in environ.items() if re.fullmatch(r"\w+_URL|GITHUB_REPOSITORY", name)
    }
    variables["RUNNER_ENVIRONMENT"] = "github-hosted"
    secrets = {"GITHUB_TOKEN": world.github.token, "OPENROUTER_API_KEY": environ["OPENROUTER_API_KEY"]}
    log = run(
        *(act(), "pull_request", "-W", tmp_path / "flow.yml", "-e", environ["GITHUB_EVENT_PATH"]),
        *(
            "-P",
            "ubuntu-latest=-self-hosted",
            "--no-cache-server",
            "--no-skip-checkout",
            "--container-daemon-socket=-",
        ),
        *(f"--local-repository={ACTION}={ours}", f"--local-repository=actions/checkout@v6={checkout}"),
        *(f"--env={name}={value}" for name, value in variables.items()),
        *(f"--secret={name}={value}" for name, value in secrets.items()),
        env={
            "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
            "HOME": os.environ["HOME"],
            "ACT_DISABLE_VERSION_CHECK": "1",
        },
        cwd=tmp_path / "empty",
        status=int(set_up == "false"),
    )
    assert (world.gate(pull), words in world.comment(pull)) == (gate, True), log
