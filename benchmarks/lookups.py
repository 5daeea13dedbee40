"""CPU time and memory of a first look and 100 look-ups: python -m benchmarks.lookups REPOSITORY

The change is the work tree's against `--base`. At ten times, every file is also there in nine more folders.
"""

import argparse
import json
import random
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bot.code.git import Git
from bot.code.names import names_in
from bot.code.worktree import changes_since, find_base
from bot.paths import is_code
from bot.replies import LookupRequest
from bot.settings import Settings
from bot.subject.classify import classify_changes
from bot.subject.revision import Revision
from bot.subject.split import split

MIX = {"read": 35, "search": 30, "symbol": 25, "before": 5, "files": 5}
ANSWER_TOKENS = 2000
_WHO = ("-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com")


def requests_for(root: Path) -> list[LookupRequest]:
    """Seeded: paths of source files, and names out of them. Every fifth search finds nothing."""
    chance = random.Random(1)
    sources = [name for name in Git(root).names() if is_code(name) and (root / name).is_file()]
    requests = []
    for kind, count in MIX.items():
        for number in range(count):
            path = chance.choice(sources)
            text = (root / path).read_text(errors="replace")
            name = chance.choice(names_in(text[len(text) // 2 :]) or ["main"])
            targets = {
                "search": name if number % 5 else f"{name} is nowhere",
                "symbol": name,
                "files": f"**/{Path(path).name[:3]}*",
            }
            first, last = (20, 120) if number % 2 else (0, 0)
            requests.append(LookupRequest(kind=kind, target=targets.get(kind, path), first=first, last=last))
    chance.shuffle(requests)
    return requests


def cpu_seconds() -> float:
    """Git's too."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def measure(root: Path, base_ref: str, requests: list[LookupRequest]) -> dict[str, float]:
    settings = Settings()
    git = Git(root)
    changes, base, head, _ = changes_since(git, find_base(git, base_ref).commit, settings)
    classified = classify_changes(changes, settings, base, head)
    if "review" not in classified.changes:
        sys.exit(f"No code has changed since {base_ref}. Name an earlier commit with --base.")
    revision = Revision(settings, changes, classified, base, head)
    part = split(revision.subject("review"), settings.part_tokens)[0]
    start = cpu_seconds()
    lookup = revision.lookup("review")
    lookup.first_look(part.paths, part.text, settings.first_look_tokens)
    looked = cpu_seconds()
    for request in requests:
        lookup.answer(request, ANSWER_TOKENS)
    answered = cpu_seconds()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    for request in requests:
        if request.kind in ("search", "symbol"):
            Git(root).ask("grep", "-nIF", "-e", request.target)
    return {
        "files": len(head.paths()),
        "first look, s": looked - start,
        "look-ups, s": answered - looked,
        "both, s": answered - start,
        "peak memory, MiB": peak,
        "git grep, s": cpu_seconds() - answered,
    }


def tenfold(root: Path, base_ref: str, folder: Path) -> None:
    """A repository of the base and nine copies of it, with the same change in its work tree."""
    source, git = Git(root), Git(folder)
    commit = source.run("merge-base", base_ref, "HEAD").decode().strip()
    archive = source.run("archive", commit)
    for place in (folder, *(folder / f"copy{number}" for number in range(9))):
        place.mkdir(exist_ok=True)
        subprocess.run(["tar", "-x", "-C", place], input=archive, check=True)
    git.run("init", "-q", "-b", "main")
    git.run("add", "-Af")
    subprocess.run(["git", *_WHO, "-c", "gc.auto=0", "commit", "-qm", "Base"], cwd=folder, check=True)
    for change in changes_since(source, commit, Settings())[0]:
        (folder / (change.old_path or change.path)).unlink(missing_ok=True)
        if change.status != "removed":
            (folder / change.path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(root / change.path, folder / change.path, follow_symlinks=False)


def report(root: Path, base_ref: str, requests: list[LookupRequest], repeats: int) -> dict[str, float]:
    """Medians. Each run is a process of its own, so that nothing is cached and the peak is its own."""
    command = [sys.executable, "-m", "benchmarks.lookups", str(root), "--base", base_ref, "--one-run"]
    given = json.dumps([request.model_dump() for request in requests]).encode()
    runs = []
    for _ in range(repeats):
        run = subprocess.run(command, input=given, stdout=subprocess.PIPE, check=False)
        if run.returncode:
            sys.exit(run.returncode)
        runs.append(json.loads(run.stdout))
    return {name: statistics.median(run[name] for run in runs) for name in runs[0]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path)
    parser.add_argument("--base", default="HEAD~", help="what the work tree is compared with")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--one-run", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    root = arguments.repository.resolve()
    if arguments.one_run:
        requests = [LookupRequest(**request) for request in json.load(sys.stdin)]
        print(json.dumps(measure(root, arguments.base, requests)))
        return
    requests = requests_for(root)
    once = report(root, arguments.base, requests, arguments.repeats)
    with tempfile.TemporaryDirectory() as folder:
        tenfold(root, arguments.base, Path(folder))
        ten_times = report(Path(folder), "main", requests, arguments.repeats)
    print("| | 1× | 10× | ratio |\n|---|---|---|---|")
    for name, figure in once.items():
        digits = 2 if name.endswith(", s") else 0
        large = ten_times[name]
        print(f"| {name} | {figure:,.{digits}f} | {large:,.{digits}f} | {large / figure:.1f} |")


if __name__ == "__main__":
    main()
