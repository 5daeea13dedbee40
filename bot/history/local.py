"""The report branch as a clone has it. Nothing is fetched."""

from collections.abc import Callable, Sequence

from bot.code.git import CommitTree, Git
from bot.history.lessons import Book
from bot.history.specs import SpecRecord, record_path
from bot.history.stored import LESSONS, parse
from bot.record.lesson import Lesson
from bot.record.spec import SpecPoint


def find_branch(git: Git, branch: str) -> str | None:
    """Finds the branch's commit. The remote's copy comes first, since only the Action writes there."""
    refs = (f"refs/remotes/upstream/{branch}", f"refs/remotes/origin/{branch}", branch)
    return next(filter(None, map(git.commit, refs)), None)


def read_files(git: Git, commit: str, keep: Callable[[str], bool]) -> dict[str, bytes]:
    tree = CommitTree(git, commit)
    return dict(tree.read(list(filter(keep, tree.paths()))))


def read_lessons(git: Git, branch: str) -> Sequence[Lesson]:
    commit = find_branch(git, branch)
    data = read_files(git, commit, LESSONS.__eq__).get(LESSONS) if commit else None
    return parse(Book, data, LESSONS).kept if data is not None else ()


def read_spec_points(git: Git, branch: str, document: str) -> Sequence[SpecPoint]:
    commit, path = find_branch(git, branch), record_path(document)
    data = read_files(git, commit, path.__eq__).get(path) if commit else None
    return parse(SpecRecord, data, path).points(is_merged=lambda _: False) if data is not None else ()
