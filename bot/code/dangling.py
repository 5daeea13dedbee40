"""Finds the lines that a rename or a deletion leaves pointing at nothing."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from bot.code.references import Name, Names, Reference, folders_of, names_of, references
from bot.text import decode

MAX_LINE_CHARS = 500  # a longer line is data
FEW_WORDS = 20  # up to so many, looking for each is quicker than splitting a text
_WORD = re.compile(r"[\w-]+")


class Dangling(NamedTuple):
    path: str
    line: int  # its index
    target: str  # the path that it names, which may be a folder's


def dangling(
    files: Mapping[str, bytes], present: Collection[str], lost: Collection[str], moved: Mapping[str, str]
) -> Iterator[Dangling]:
    """Searches `files`. `present` and `lost` are the head's paths and those that it no longer has.

    `moved` gives the old path of each file that went to another folder, whose own imports may now miss.
    """
    folders = folders_of(present)
    targets = {name: "/".join(name) for name in folders_of(lost) - folders}
    targets |= {name: path for path in sorted(lost) for name in names_of(path)}
    of_files = {name for path in present for name in names_of(path)}
    # A folder that has lost its index file no longer answers to an import.
    existing = Names(of_files | (folders - targets.keys()))
    gone = Names(name for name in targets if name not in existing)
    # A cheap test that most lines fail: whether they hold the first word of a lost file's own name.
    words = {word for name in targets if name in gone for word in _WORD.findall(name[-1])[:1]}

    def may_name(text: str) -> bool:
        is_possible = len(words) > FEW_WORDS or any(word in text for word in words)
        return is_possible and not words.isdisjoint(_WORD.findall(text))

    for path, data in files.items():
        text, named = decode(data), {}
        if path in moved:
            named = _left_behind(path, moved[path], text, existing, gone)
        for reference in references(path, text, may_name) if may_name(text) else ():
            if name := _meant(reference, existing, gone):
                named[reference.line] = targets[name]
        lines = text.split("\n") if named else []
        yield from (Dangling(path, at, named[at]) for at in sorted(named) if len(lines[at]) <= MAX_LINE_CHARS)


def _meant(reference: Reference, existing: Names, gone: Names) -> Name | None:
    """Returns the lost name that the reference means, unless a file that exists explains it as well."""
    if reference.beside in gone:
        return reference.beside
    if reference.is_relative or reference.beside in existing:
        return None
    if reference.is_path and reference.name in gone:  # from the top of the repository
        return reference.name
    name = gone.fitting(reference)
    return name if name and not existing.fitting(reference) else None


def _left_behind(path: str, old_path: str, text: str, existing: Names, gone: Names) -> dict[int, str]:
    """Lists the relative references that found a file from the old folder, and find none from the new."""
    from_there, from_here = (references(one, text, lambda words: "." in words) for one in (old_path, path))
    return {
        now.line: "/".join(before.beside)
        for before, now in zip(from_there, from_here, strict=False)
        if now.is_relative
        and now.beside not in existing
        and (before.beside in existing or before.beside in gone)
    }
