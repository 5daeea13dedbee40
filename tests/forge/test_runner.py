"""The runner's files are written after the gate is set, so a failed write must not undo the run."""

from pathlib import Path

import pytest

from tests.shop import BAD, injection


@pytest.mark.parametrize(
    ("variable", "status"), [("GITHUB_STEP_SUMMARY", 0), ("GITHUB_WORKSPACE", 0), ("GITHUB_OUTPUT", 2)]
)
def test_a_file_that_cannot_be_written_hides_no_verdict(world, variable, status):
    world.cast.claims = [injection()]
    pull = world.github.open_pull(BAD)
    ran = world.run(pull.event("opened"), variables={variable: str(world.folder / "gone" / "file")})
    assert (ran.exit, world.gate(pull)) == (status, "failure")
    assert "F1 [P0]" in ran.log
    assert "cannot be written: No such file or directory. Check the runner's disk." in ran.log
    if variable != "GITHUB_OUTPUT":
        outputs = Path(ran.environ["GITHUB_OUTPUT"]).read_text()
        assert "verdict=blocked\n" in outputs
        assert ("multimind-result.json" in outputs) == (variable != "GITHUB_WORKSPACE")
