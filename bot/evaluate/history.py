"""Cases from a repository's history: the commits that brought a bug in, and ordinary ones beside them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest

from bot.code.git import Git
from bot.errors import UserError
from bot.evaluate.as_it_stood import as_it_stood
from bot.evaluate.cases import Case, Defect, Span
from bot.evaluate.causes import Fix
from bot.evaluate.commits import Commit, History, fix_test, read_log
from bot.evaluate.source_lines import is_source, spans_of
from bot.record.subject import Change
from bot.settings import Settings
from bot.subject.build import unread_causes

MAX_COMMITS = 5000  # searched for fixes
MAX_LOG = 30_000  # a cause may be much older than its fix
MAX_CAUSE_LINES = 800  # a larger commit costs several debates, and is often a move or an import
MAX_BLAMES = 500  # fixes
MAX_ORDINARY_TRIES = 200
TOO_NEW = 200  # commits, or a tenth of a short history: nobody has had the time to find their bugs


def recent_commits(git: Git, revisions: str) -> list[Commit]:
    if git.ask("rev-parse", "--verify", "--quiet", "HEAD") is None:
        raise UserError("--from-git needs a git repository with commits. Run this in one.")
    return read_log(git, revisions, MAX_COMMITS)


def cases_from_git(
    git: Git, recent: Sequence[Commit], settings: Settings, most: int, grep: str | None
) -> list[Case]:
    """Alternates faulty cases with ordinary ones, about three to two. Without a cause there are none."""
    if not recent:
        return []
    miner = _Miner(git, History(read_log(git, recent[0].sha, MAX_LOG)), settings)
    ordinary_count = (2 * most + 2) // 5
    faulty = list(islice(miner.faulty(recent, grep), most - ordinary_count))
    ordinary = [miner.ordinary_near(case) for case in faulty[:ordinary_count]]
    return [case for pair in zip_longest(faulty, ordinary) for case in pair if case]


class _Miner:
    def __init__(self, git: Git, history: History, settings: Settings) -> None:
        self._git, self._history, self._settings = git, history, settings
        self._taken: set[str] = set()  # every cause that was found, and the ordinary commits
        self._fixes: set[str] = set()

    def faulty(self, recent: Sequence[Commit], grep: str | None) -> Iterator[Case]:
        """Yields the faulty cases. Named causes come first, as the team's own word is surer than blame."""
        is_fix = fix_test(grep)
        # A revert changes every line of its cause, so it does not tell where the bug was.
        commits = [each for each in recent if len(each.parents) == 1 and not each.is_revert]
        possible = (each for each in commits if is_fix(each) or (not grep and each.tells_of_a_bug))
        yield from self._cases("named", possible, Fix.accused_cause)
        for how, cause_of in (("named", Fix.mentioned_cause), ("blamed", Fix.blamed_cause)):
            unexplained = (each for each in commits if is_fix(each) and each.sha not in self._fixes)
            yield from self._cases(how, islice(unexplained, MAX_BLAMES), cause_of)

    def ordinary_near(self, faulty: Case) -> Case | None:
        """Finds a clean case of the same age and if possible size, so that neither gives the label away."""
        commits, at = self._history.commits, self._history.place[faulty.commit or ""]
        size = self._size(commits[at])
        settled = range(min(TOO_NEW, len(commits) // 10), len(commits))
        nearest = (commits[index] for index in sorted(settled, key=lambda index: abs(index - at)))
        unsuspected = list(islice(filter(self._is_unsuspected, nearest), MAX_ORDINARY_TRIES))
        alike = (commit for commit in unsuspected if size / 2 <= self._size(commit) <= size * 2)
        for commit in chain(alike, unsuspected):
            if self._readable(commit):
                self._taken.add(commit.sha)
                return Case(id=f"ordinary-{commit.sha[:10]}", commit=commit.sha, defects=())
        return None

    def _cases(
        self, how: str, fixes: Iterable[Commit], cause_of: Callable[[Fix], Commit | None]
    ) -> Iterator[Case]:
        for commit in fixes:
            fix = Fix(self._git, self._history, commit)
            if not (cause := cause_of(fix)):
                continue
            self._fixes.add(commit.sha)
            is_new = cause.sha not in self._taken
            self._taken.add(cause.sha)
            if is_new and (changes := self._readable(cause)):
                defect = Defect(text=commit.story, at=_places(fix, cause, changes))
                yield Case(id=f"{how}-{cause.sha[:10]}", commit=cause.sha, fix=commit.sha, defects=(defect,))

    def _is_unsuspected(self, commit: Commit) -> bool:
        if len(commit.parents) != 1 or commit.is_revert:
            return False
        return not any(commit.sha in known for known in (self._taken, self._fixes, self._history.mentioned))

    def _size(self, commit: Commit) -> int:
        """Counts a commit's changed lines of source, without tests."""
        counts = self._git.ask(
            "diff-tree", "-r", "-z", "--numstat", "--no-renames", commit.parents[0], commit.sha
        )
        rows = (row.split("\t", 2) for row in (counts or "").split("\0") if row)
        return sum(
            int(added) + int(removed) for added, removed, path in rows if added != "-" and is_source(path)
        )

    def _readable(self, commit: Commit) -> Sequence[Change]:
        """Returns what the panel would read, or nothing if that is no source, too much or not all of it."""
        if not 0 < self._size(commit) <= MAX_CAUSE_LINES:
            return ()
        classified = as_it_stood(self._git, commit, self._settings).as_sorted
        changes = classified.changes.get("review", ())
        size = sum(line.kind != " " for change in changes for line in change.lines)
        if size > MAX_CAUSE_LINES or not any(is_source(change.path) for change in changes):
            return ()
        return () if unread_causes("review", classified, self._settings) else changes


def _places(fix: Fix, cause: Commit, changes: Sequence[Change]) -> tuple[Span, ...]:
    """Lists the cause's lines that the fix mends. There are none for, say, a caller that the cause forgot."""
    mended = {(origin.path, origin.line) for origin in fix.lines_from(cause)}
    spans: list[Span] = []
    for change in changes:
        added = (line.number for line in change.lines if line.kind == "+")
        spans += spans_of(change.path, (number for number in added if (change.path, number) in mended))
    return tuple(spans)
