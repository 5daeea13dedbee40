"""What running a test costs beside the test itself, in a tree of 4,000 files: python -m benchmarks.proof

The baseline is the same empty command, run as often with no sandbox, no copy and no change of side.
"""

import os
import statistics
import subprocess
import time
from pathlib import Path

from bot.code.git import Git
from bot.code.worktree import changes_since
from bot.proof.local import open_copy, scratch_folder
from bot.proof.plan import make_plan, planned_test
from bot.proof.runner import REPEATS
from bot.proof.sandbox import Sandbox
from bot.record.proof import Proof, ProofFile
from bot.settings import Settings
from bot.settings.model import ProofCommand
from bot.subject.classify import classify_changes
from bot.subject.revision import Revision

FILES, CHANGED, RUNS = 4000, 20, 5
SIDES = ("change", "base")


def make_project(root: Path) -> Revision:
    paths = [root / f"package_{n // 40}/module_{n}.py" for n in range(FILES)]
    for n, path in enumerate(paths):
        path.parent.mkdir(exist_ok=True)
        path.write_text("".join(f"value_{n}_{line} = {line}\n" for line in range(100)))
    git, settings = Git(root), Settings()
    git.run("init", "-q")
    git.run("add", "-A")
    git.run("commit", "-qm", "Base", config={"user.name": "Benchmark", "user.email": "benchmark@example.com"})
    for path in paths[:CHANGED]:
        path.write_text("changed = True\n")
    base = git.commit("HEAD") or ""
    changes, before, after, _ = changes_since(git, base, settings)
    classified = classify_changes(changes, settings, before, after)
    return Revision(settings, changes, classified, before, after, merge_base=base)


def measure(root: Path, revision: Revision) -> tuple[float, float, float]:
    """Returns the seconds for the copy, for one side, and for the baseline's side."""
    proof = Proof(files=(ProofFile(path="test_it.py", content=""),), target="test_it.py")
    test = planned_test("F1", proof, ProofCommand(run="true {test}")) | {"sides": SIDES, "every_side": True}
    started = time.monotonic()
    with open_copy(make_plan([test], revision, 600), revision, Sandbox(root, os.environ)) as runner:
        copied = time.monotonic()
        result = runner.run(test)
        ran = time.monotonic()
    assert result["passed"] == {side: [True] * REPEATS for side in SIDES}, result
    bare = time.monotonic()
    for _ in range(REPEATS):
        subprocess.run(["/bin/sh", "-c", "true test_it.py"], check=True)
    return copied - started, (ran - copied) / len(SIDES), time.monotonic() - bare


def main() -> None:
    with scratch_folder() as root:
        revision = make_project(root)
        runs = [measure(root, revision) for _ in range(RUNS)]
    copy, side, bare = map(statistics.median, zip(*runs, strict=True))
    print(f"The plan and the copy, once: {copy:.2f} s. A side: {side:.2f} s. Without us: {bare:.3f} s.")


if __name__ == "__main__":
    main()
