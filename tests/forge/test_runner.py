"""The runner's files are written after the gate is set, so a failed write must not undo the run."""

import io
from pathlib import Path

import pytest

from bot import action
from tests.shop import BAD, injection


@pytest.mark.parametrize(
    ("variable", "status"), [("GITHUB_STEP_SUMMARY", 0), ("GITHUB_WORKSPACE", 0), ("GITHUB_OUTPUT", 2)]
)
def test_a_file_that_cannot_be_written_hides_no_verdict(world, variable, status):
    world.cast.claims = [injection()]
    pull = world.github.open_pull(BAD)
    environ, out = world.environ(pull.event("opened")), io.StringIO()
    environ[variable] = str(world.folder / "gone" / "file")
    assert action.run(environ, out) == status
    assert world.gate(pull) == "failure"
    assert "F1 [P0]" in out.getvalue()
    assert "cannot be written: No such file or directory. Check the runner's disk." in out.getvalue()
    if variable != "GITHUB_OUTPUT":
        outputs = Path(environ["GITHUB_OUTPUT"]).read_text()
        assert "verdict=blocked\n" in outputs
        assert ("multimind-result.json" in outputs) == (variable != "GITHUB_WORKSPACE")
