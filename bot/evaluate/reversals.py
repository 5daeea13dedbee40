"""Cases from bug fixes: a fix, reversed, brings the bug back, but its removed lines show the right code."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from bot.code.git import CommitTree, Git
from bot.diff.compare import diff_blobs
from bot.diff.hunks import lines_of
from bot.errors import UserError
from bot.evaluate.cases import Case, Defect, Span
from bot.evaluate.commits import Commit, find_commit, fix_test
from bot.evaluate.places import on_new_side
from bot.evaluate.source_lines import MAX_FILES, MAX_LINES, code_changed, is_comment, spans_of
from bot.record.subject import Change
from bot.settings import Settings
from bot.subject.classify import classify_changes
from bot.subject.revision import Revision
from bot.text import decode


def reversed_cases(
    git: Git, recent: Sequence[Commit], revisions: str, settings: Settings, most: int, grep: str | None
) -> list[Case]:
    """`revisions` is the user's name for the `recent` commits."""
    cases = list(islice(_cases(git, filter(fix_test(grep), recent), settings), most))
    if not cases:
        raise UserError(
            "{revisions} has no commit whose subject tells of a fix and that changes at most {lines} lines "
            "of code. Name your team's word for a fix with --grep. "
            "In a shallow clone, run git fetch --unshallow.",
            revisions=revisions,
            lines=MAX_LINES,
        )
    return cases


def reversed_fix(git: Git, commit: str, settings: Settings) -> Revision:
    """Nothing that the fix brought may give it away: no title, no test, no note and no later file."""
    found = find_commit(git, commit)
    fix, before = found.sha, found.parents[0]
    paths, tree = code_changed(git, before, fix), CommitTree(git, before)
    buggy, fixed = tree.read(paths), CommitTree(git, fix).read(paths)
    changes = [
        diff_blobs(Change(path, "modified"), _without_new_comments(path, data, buggy[path]), buggy[path])
        for path, data in fixed.items()
        if path in buggy
    ]
    changes = [change for change in changes if change.hunks]
    return Revision(
        settings, changes, classify_changes(changes, settings, tree, mode="review"), tree, tree, before
    )


def _cases(git: Git, fixes: Iterable[Commit], settings: Settings) -> Iterator[Case]:
    for fix in fixes:
        if len(fix.parents) != 1 or not 0 < len(code_changed(git, fix.parents[0], fix.sha)) <= MAX_FILES:
            continue
        changes = reversed_fix(git, fix.sha, settings).as_sorted.changes.get("review", ())
        size = sum(line.kind != " " for change in changes for line in change.lines)
        places = tuple(span for change in changes for span in _changed_spans(change))
        if places and size <= MAX_LINES:
            yield Case(
                id=f"fix-{fix.sha[:10]}", revert=fix.sha, defects=(Defect(text=fix.subject, at=places),)
            )


def _without_new_comments(path: str, fixed: bytes, buggy: bytes) -> bytes:
    """A comment that came with the fix often describes the bug."""
    older = {line.strip() for line in lines_of(decode(buggy))}
    kept = (line for line in lines_of(decode(fixed)) if line.strip() in older or not is_comment(path, line))
    return "".join(f"{line}\n" for line in kept).encode(errors="replace")


def _changed_spans(change: Change) -> list[Span]:
    numbers = {
        number
        for hunk in change.hunks
        for line, number in on_new_side(hunk)
        if line.kind != " " and line.text.strip() and not is_comment(change.path, line.text)
    }
    return spans_of(change.path, numbers)
