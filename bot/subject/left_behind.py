"""Adds to a change the lines that still name a file which it renames or deletes, for the seats to quote."""

import hashlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, islice

from bot.code.dangling import Dangling, dangling
from bot.code.repository import RepositoryFiles
from bot.diff.hunks import file_lines, whole_file
from bot.diff.listing import one_line
from bot.paths import folder_of, is_code, is_report, listed, matches, name_of
from bot.record.subject import Change, Hunk, Line
from bot.settings import Settings
from bot.subject.classify import ClassifiedChanges

MAX_FILES = 40
MAX_LINES = 5  # in one file
CONTEXT = 2


def with_lines_left_behind(
    classified: ClassifiedChanges, repository: RepositoryFiles, settings: Settings, watched: Collection[str]
) -> ClassifiedChanges:
    """`watched` names the files of earlier findings, which count even when no search is possible."""
    if not (classified.lost and repository.exists):
        return classified
    debated = {change.path: change for change in classified.changes.get("review", ())}
    aside = {file.path for file in classified.not_read} - classified.pure_renames
    closed = (
        aside | set(classified.digests.get("prd", ())) | {path for path, one in debated.items() if one.unread}
    )
    files = dict(repository.searched)
    files |= {path: data for path in watched if path not in files and (data := repository.read(path))}
    files = {path: files[path] for path in sorted(files) if path not in closed and _counts(path, settings)}
    present = {*repository.all_paths, *repository.changes} - set(classified.lost)
    moved = {new: old for old, new in classified.lost.items() if new and folder_of(new) != folder_of(old)}
    found = (one for one in dangling(files, present, classified.lost, moved) if repository.allows(one.path))
    by_file = {path: list(islice(lines, MAX_LINES)) for path, lines in groupby(found, lambda one: one.path)}
    # A file that has a finding must keep its place, and source matters more than prose.
    for path in sorted(by_file, key=lambda path: (path not in watched, not is_code(path)))[:MAX_FILES]:
        change = debated.get(path) or repository.changes.get(path) or Change(path, "unchanged")
        if shown := _showing(change, files[path], by_file[path]):
            note = "; ".join(dict.fromkeys(_why(one, classified.lost, settings) for one in by_file[path]))
            classified = _with_file(classified, replace(shown, note=note))
    if repository.can_search_everything:
        return classified
    return _with_unchecked_renames(classified, repository, settings)


def _counts(path: str, settings: Settings) -> bool:
    return not is_report(path, settings) and name_of(path).lower() not in listed("lock_files")


def _showing(change: Change, data: bytes, found: Sequence[Dangling]) -> Change | None:
    """Adds hunks for those lines. It returns None if the file at hand does not fit the change."""
    lines = file_lines(data)
    whole = whole_file(change.hunks, lines)
    if whole is None:
        return None
    texts, shown = {lines[one.line] for one in found}, set(change.lines)
    at_fault = [at for at, line in enumerate(whole) if line.kind != "-" and line.text in texts]
    near = {at + step for at in at_fault[:MAX_LINES] for step in range(-CONTEXT, CONTEXT + 1)}
    runs = groupby(enumerate(whole), lambda pair: pair[0] in near and pair[1] not in shown)
    further = [Hunk(tuple(line for _, line in run)) for is_new, run in runs if is_new]
    position: dict[Line, int] = {line: at for at, line in enumerate(whole)}
    hunks = sorted((*change.hunks, *further), key=lambda hunk: position[hunk.lines[0]])
    return replace(change, hunks=tuple(hunks), unread=None) if at_fault else None


def _why(found: Dangling, lost: Mapping[str, str], settings: Settings) -> str:
    """Tells the seats why a line is shown. It names no path that `ignore` keeps from them."""
    new = lost.get(found.target, "")
    if matches(settings.ignore, found.target) or (new and matches(settings.ignore, new)):
        return "seems to name a file that this change renames or deletes"
    fate = "deletes" if found.target in lost else "takes out of its reach"
    if new:
        fate = f"renames to {one_line(new)}"
    return f"seems to name {one_line(found.target)}, which this change {fate}"


def _with_file(classified: ClassifiedChanges, change: Change) -> ClassifiedChanges:
    """Returns the changes with that file among those to debate."""
    path, digests = change.path, classified.digests.get("review", {})
    lines = [line.text for line in change.lines]
    digest = hashlib.sha256(ascii((path, digests.get(path), change.note, lines)).encode()).hexdigest()[:20]
    files = {one.path: one for one in (*classified.changes.get("review", ()), change)}
    return replace(
        classified,
        changes={"review": (), **classified.changes} | {"review": tuple(files.values())},
        digests={"review": {}, **classified.digests} | {"review": {**digests, path: digest}},
        not_read=tuple(file for file in classified.not_read if file.path != path),
        aside=tuple(one for one in classified.aside if one.path != path),
        pure_renames=classified.pure_renames - {path},
    )


def _with_unchecked_renames(
    classified: ClassifiedChanges, repository: RepositoryFiles, settings: Settings
) -> ClassifiedChanges:
    """A rename is harmless only if nothing names the old path, and that is not known."""
    why = settings.say("renamed, and the repository could not be searched for what still names it")
    for path in sorted(classified.pure_renames):
        classified = _with_file(classified, replace(repository.changes[path], unread="unavailable"))
        classified = replace(classified, withheld={**classified.withheld, path: why})
    return classified
