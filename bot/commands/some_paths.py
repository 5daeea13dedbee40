"""`review --path`: debates only some of the changed files."""

import os
from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path

from bot.errors import UserError
from bot.paths import matches
from bot.record.subject import Change, NotRead
from bot.subject.classify import classify_changes
from bot.subject.revision import Choice, Revision


def paths_in_project(typed: Sequence[str], root: Path) -> list[str]:
    """Reads paths as git does, from the current folder, and gives them from the project's root."""
    paths = [Path(os.path.normpath(Path.cwd().resolve() / one)) for one in typed]
    if outside := next(
        (one for one, path in zip(typed, paths, strict=True) if not path.is_relative_to(root)), ""
    ):
        raise UserError("--path {name} lies outside this project.", name=outside)
    return [path.relative_to(root).as_posix() for path in paths]


def within(revision: Revision, paths: Sequence[str], mode: Choice, may_be_empty: bool) -> Revision:
    """Sets the other changed files aside, by name. The seats can still look them up."""

    for wanted in () if may_be_empty else paths:
        if not any(_covers(wanted, one) for one in revision.changes):
            raise UserError(
                "--path {name} matches no changed file. Check its name and your folder.", name=wanted
            )
    kept = [one for one in revision.changes if any(_covers(wanted, one) for wanted in paths)]
    whole, names = revision.as_sorted, {change.path for change in kept}
    part = classify_changes(kept, revision.settings, revision.base_tree, revision.head_tree, mode=mode)
    others = [one for group in whole.changes.values() for one in group if one.path not in names]
    reason = revision.settings.say("outside --path")
    part = replace(
        part,
        not_read=(*whole.not_read, *(NotRead(path=one.path, reason=reason) for one in others)),
        aside=(*whole.aside, *(replace(one, hunks=()) for one in others if one.path not in whole.withheld)),
        withheld=whole.withheld,
    )
    return replace(revision, as_sorted=part)


def _covers(wanted: str, change: Change) -> bool:
    """Matches as git does, where a star also matches a slash."""
    return wanted == "." or any(
        matches([f"/{wanted}"], path) or fnmatchcase(path, wanted) for path in change.paths
    )
