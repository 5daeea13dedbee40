"""What scripted debates cost, beside an earlier revision: python -m benchmarks.cost [REPOSITORY...]

README.md has the method. A missed target is a result, and only a failed run exits with 1.
"""

import argparse
import contextlib
import io
import json
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks import BenchError, require
from benchmarks.billing import dollars_by_round
from benchmarks.installs import Install, install_ours, install_revision
from benchmarks.project import project
from benchmarks.script import ordinary_cast
from benchmarks.stage import ACTION, kept_on_loopback, run
from tests.cast import SEATS, Cast
from tests.servers.github import GitHub, Pull, outputs
from tests.servers.github.git import EMPTY_TREE, SUBMODULE
from tests.servers.github.server import Reply
from tests.servers.github.server import Request as GitHubRequest
from tests.servers.models import KEYS, ModelServer
from tests.world import SETTINGS, World

BASELINE = "357438a"
MAX_VARIANTS = 60  # of a small change, whose digest chooses the seats that read it
MERGES = 25
BLOCKER_EVERY = 8
Files = Mapping[str, str | bytes | None]


class Cost(NamedTuple):
    rounds: Counter[int]  # dollars
    verdicts: list[str]
    readers: frozenset[str] = frozenset()

    @property
    def dollars(self) -> float:
        return self.rounds.total()


class _GitHubWithArchives(GitHub):
    """Also serves a commit as an archive, which is how the default baseline reads a repository."""

    def _handle(self, request: GitHubRequest, inside: bool) -> Reply:
        if "/tarball/" in request.path:
            address = f"{self.server_url}/_archive/{self.git.resolve(request.path.partition('/tarball/')[2])}"
            return Reply(None, 302, {"Location": address})
        if request.path.startswith("/_archive/"):
            sha = request.path.removeprefix("/_archive/")
            return Reply(self.git.run("archive", "--format=tar.gz", "-1", "--prefix=top/", sha).stdout)
        return super()._handle(request, inside)


@dataclass
class Side:
    install: Install
    has_effort: bool  # the baseline keeps its defaults

    @contextlib.contextmanager
    def repository(self, files: Files, effort: str) -> Iterator[World]:
        # No cap may trim a debate, since the two sides estimate differently.
        settings = {"max_cost_usd": 1000} | ({"effort": effort} if self.has_effort else {})
        with (
            tempfile.TemporaryDirectory(prefix="multimind-cost-") as folder,
            _GitHubWithArchives(Path(folder, "github"), {**files, SETTINGS: json.dumps(settings)}) as github,
            ModelServer(Cast()) as models,
        ):
            yield World(github, models, Path(folder))

    def debate(self, world: World, pull: Pull, event: str = "opened") -> Cost:
        environ = world.environ(pull.event(event), keys=False, openrouter_api_key=KEYS["openrouter"])
        with kept_on_loopback() as guard:
            taken, log = run(world, self.install, ACTION, environ | guard)
        verdict = outputs(environ).get("verdict")
        require(verdict != "incomplete", f"{self.install.folder.name} did not finish {pull.title!r}:\n{log}")
        return Cost(dollars_by_round(taken.calls), [verdict], frozenset(call.seat for call in taken.calls))


def two_lines(side: Side) -> Cost:
    made = project(300)
    path = made.sites[0].path
    with side.repository(made.base, "auto") as world:

        def variant(n: int) -> Cost:
            pull = _open(world, {path: made.base[path].replace("%d rows", f"%d rows in step {n}", 1)})
            return _checked(side.debate(world, pull), "pass")

        return _mean_over_seats(variant)


def first_debate(side: Side, effort: str) -> Cost:
    made = project(300)
    with side.repository(made.base, effort) as world:
        return _checked(side.debate(world, _open(world, made.change, has_blocker=True)), "blocked")


def fix(side: Side) -> Cost:
    made = project(300)
    with side.repository(made.base, "auto") as world:

        def variant(n: int) -> Cost:
            pull = _open(world, made.change, has_blocker=True)
            _checked(side.debate(world, pull), "blocked")
            blocker = world.models.script.claims[0]
            blocker.fixed_by_change = True
            mended = blocker.quote.replace("in rows", f"in rows_of(tenant, {n})")
            pull.push({blocker.path: made.change[blocker.path].replace(blocker.quote, mended)})
            return _checked(side.debate(world, pull, "synchronize"), "pass")

        return _mean_over_seats(variant)


def merges(side: Side, repository: Path) -> Cost:
    """Opens each commit of the main line as a pull request on its parent, and adds their costs up."""
    listed = _git(repository, "rev-list", "--first-parent", f"--max-count={MERGES + 1}", "HEAD")
    commits, costs = listed.decode().split()[::-1], []
    require(len(commits) > MERGES, f"{repository} needs {MERGES + 1} commits on its main line.")
    with side.repository({}, "auto") as world:
        files, modes = _changes(repository, EMPTY_TREE, commits[0])
        for n in range(1, MERGES + 1):
            world.github.commit("main", files, modes=modes)
            files, modes = _changes(repository, commits[n - 1], commits[n])
            pull = _open(world, files, n % BLOCKER_EVERY == 0, title=commits[n][:10], modes=modes)
            costs.append(side.debate(world, pull))
    return _total(costs)


def _open(world: World, files: Files, has_blocker: bool = False, **details: object) -> Pull:
    pull = world.github.open_pull(files, **details)
    world.models.script = ordinary_cast(pull.files(), has_blocker)
    return pull


def _total(costs: Collection[Cost]) -> Cost:
    return Cost(sum((one.rounds for one in costs), Counter()), [v for one in costs for v in one.verdicts])


def _checked(cost: Cost, verdict: str) -> Cost:
    require(cost.verdicts == [verdict], f"The verdict should be {verdict}, and is {cost.verdicts[0]}.")
    return cost


def _mean_over_seats(variant: Callable[[int], Cost]) -> Cost:
    """Averages variants in which every seat reads equally often, since the seats' prices differ widely."""
    by_readers: dict[frozenset[str], Cost] = {}
    for cost in map(variant, range(MAX_VARIANTS)):
        by_readers[cost.readers] = cost
        if len({sum(seat in readers for readers in by_readers) for seat in SEATS}) == 1:
            rounds = _total(by_readers.values()).rounds
            return Cost(
                Counter({n: dollars / len(by_readers) for n, dollars in rounds.items()}), cost.verdicts
            )
    raise BenchError(f"The seats did not take even turns in {MAX_VARIANTS} small changes.")


def _changes(repository: Path, old: str, new: str) -> tuple[Files, dict[str, str]]:
    """Reads the new contents and modes of the files that differ. A deleted file's content is None."""
    fields = _git(repository, "diff-tree", "-r", "-z", old, new).decode(errors="replace").split("\0")
    files: dict[str, str | bytes | None] = {}
    modes, blobs = {}, {}
    for entry, path in zip(fields[:-1:2], fields[1::2], strict=True):
        _, mode, _, sha, kind = entry.split()
        if path == SETTINGS:
            continue
        files[path] = None if kind == "D" else sha
        if kind != "D":
            modes[path] = mode
            blobs |= {} if mode == SUBMODULE else {path: sha}
    contents = io.BytesIO(_git(repository, "cat-file", "--batch", given="\n".join(blobs.values())))
    for path in blobs:
        size = contents.readline().split()[-1]
        require(size.isdigit(), f"{repository} lacks the content of {path}. Use a full clone.")
        files[path] = contents.read(int(size) + 1)[:-1]
    return files, modes


def _git(repository: Path, *arguments: str, given: str = "") -> bytes:
    done = subprocess.run(["git", "-C", repository, *arguments], input=given.encode(), capture_output=True)
    require(done.returncode == 0, f"git cannot read {repository}: {done.stderr.decode(errors='replace')}")
    return done.stdout


def rows(ours: Side, baseline: Side, repositories: list[Path]) -> Iterator[tuple[str, ...]]:
    def both(measure: Callable[[Side], Cost]) -> tuple[Cost, Cost]:
        now, before = measure(ours), measure(baseline)
        require(now.verdicts == before.verdicts, f"The verdicts differ: {now.verdicts}, {before.verdicts}.")
        return now, before

    def row(
        name: str, now: Cost, before: Cost, target: float, firsts: tuple[Cost, ...] = ()
    ) -> tuple[str, ...]:
        ratio = now.dollars / (firsts[0] if firsts else before).dollars
        beside = f" of its first debate; baseline {before.dollars / firsts[1].dollars:.2f}×" if firsts else ""
        outcome = f"{target}×, {'met' if ratio <= target else '**missed**'}"
        return name, _cell(now), _cell(before), f"{ratio:.2f}×{beside}", outcome

    yield row("a clean two-line change, `auto`", *both(two_lines), 0.3)
    yield row("300 lines with a P0, `full`", *both(partial(first_debate, effort="full")), 0.8)
    yield row("its one-line fix, `auto`", *both(fix), 0.4, both(partial(first_debate, effort="auto")))
    for repository in repositories:
        head = _git(repository, "rev-parse", "--short=10", "HEAD").decode().strip()
        now, before = both(partial(merges, repository=repository))
        name = f"{MERGES} merges up to `{head}`, {now.verdicts.count('blocked')} blocked, `auto`"
        yield row(name, now, before, 0.45)


def _cell(cost: Cost) -> str:
    return f"${cost.dollars:.2f} ({' + '.join(f'{cost.rounds[number]:.2f}' for number in range(1, 6))})"


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.cost", description=__doc__.partition(":")[0])
    parser.add_argument("repositories", nargs="*", type=Path, metavar="REPOSITORY", help="a clone to replay")
    parser.add_argument("--baseline", default=BASELINE, metavar="REVISION", help=f"(default: {BASELINE})")
    arguments = parser.parse_args()
    try:
        for repository in arguments.repositories:  # before minutes are spent on the other rows
            _git(repository, "rev-parse", "--verify", f"HEAD~{MERGES}")
        baseline = Side(install_revision(sys.executable, arguments.baseline), has_effort=False)
        ours = Side(install_ours(sys.executable), has_effort=True)
        print(f"| change | now (rounds 1 to 5) | {arguments.baseline} | ratio | target |\n{'|---' * 5}|")
        for row in rows(ours, baseline, arguments.repositories):
            print(f"| {' | '.join(row)} |", flush=True)
    except BenchError as error:
        print(f"benchmarks.cost: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
