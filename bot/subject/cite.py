"""Finds a seat's quote in the subject. This is what makes evidence a fact instead of a claim."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from bot.diff.checkboxes import unticked
from bot.diff.listing import one_line
from bot.diff.notebook import is_notebook
from bot.paths import TEXT_DOCUMENTS, extension
from bot.record.subject import Change, Line, Place, Subject
from bot.subject.quotes import Haystack, Reading, needles, squeeze, without_gutter


def find_file(subject: Subject, path: str) -> Change | None:
    """Finds the file that a seat means, if it can mean only one."""
    tidy = path.strip().strip("`").replace("\\", "/")
    for name in (path, tidy, re.sub(r"^(?:[ab]/|\./|/)|:\d+(?:-\d+)?$", "", tidy)):
        composed = _composed(name)
        for files in (
            [file for file in subject.files if name in (file.path, one_line(file.path))],
            [file for file in subject.files if composed == _composed(file.path)],
            [file for file in subject.files if _is_short_or_old_name(composed, file)],
        ):
            if len({file.path for file in files}) == 1:
                # A file that became a link is two entries with one path.
                hunks = tuple(hunk for file in files for hunk in file.hunks)
                return Change(files[0].path, files[0].status, hunks, files[0].old_path)
    return None


def locate(subject: Subject, path: str, quote: str, near: int) -> Place | None:
    """Finds the match nearest to the line, in that file's hunks. A PRD's quote may name no file."""
    named = find_file(subject, path)
    files = [named] if named else subject.files if subject.mode == "prd" else []
    return _nearest(files, quote, near, _reading_of(files, subject))


def locate_in(file: Change, quote: str, near: int) -> Place | None:
    """Finds the match nearest to the line in that one file, which may be a whole file in one hunk."""
    return _nearest([file], quote, near, _reading_of([file]))


def in_subject(subject: Subject, quote: str) -> bool:
    for file in subject.files:
        versions = [[line.text for line in side] for side in _sides(file)]
        if _has_phrase(versions, quote, _reading_of([file], subject)):
            return True
    return False


def occurs(quote: str, texts: Iterable[str], *, as_written: bool = False) -> bool:
    """Tells whether the quote is in any of the texts, which may carry line numbers and markers."""
    for text in texts if quote.strip() else ():
        rows = text.split("\n")
        if _has_phrase([rows, without_gutter(rows)], quote, "written" if as_written else "prose"):
            return True
    return False


def is_phrase(quote: str) -> bool:
    """Tells whether it is more than one plain word, which almost any file would hold."""
    return any(not needle.one_word for needle in needles(quote, "written"))


def anchor(place: Place) -> str:
    """Identifies a place's lines wherever they move, without keeping their text."""
    rows = _without_ticks(place.path, place.text.split("\n"))
    return f"{len(rows)}:{_hash(rows, place.removed)}"


def relocate(file: Change, anchored: str, near: int) -> Place | None:
    """Finds the anchored lines in this diff of their file, nearest to that line."""
    return min(occurrences(file, anchored), key=lambda place: _distance(place, near), default=None)


def occurrences(file: Change, anchored: str) -> list[Place]:
    """Lists every place in the file's diff that holds the anchored lines, in order."""
    size, wanted = anchored.split(":")
    count = int(size)
    places = []
    for hunk in file.hunks:
        for removed in (False, True):
            side = [line for line in hunk.lines if line.kind != ("+" if removed else "-")]
            for start in range(len(side) - count + 1):
                lines = side[start : start + count]
                rows = [line.text for line in lines]
                plain = _without_ticks(file.path, rows)
                # The anchors of earlier releases hold the ticks.
                if _hash(plain, removed) == wanted or (plain != rows and _hash(rows, removed) == wanted):
                    place = _place(file.path, lines, None)
                    places += [place] if place.removed == removed else []
    return places


def nearest_change(file: Change, near: int) -> Place | None:
    """Finds the added line nearest to that one, or else the nearest removed line."""
    changed = (line for line in file.lines if line.kind != " " and line.text.strip())
    line = min(changed, key=lambda line: (line.kind == "-", abs(line.number - near)), default=None)
    return _place(file.path, [line], None) if line else None


def _without_ticks(path: str, rows: list[str]) -> list[str]:
    return list(map(unticked, rows)) if extension(path) in TEXT_DOCUMENTS else rows


def _hash(rows: Sequence[str], removed: bool) -> str:
    text = "\n".join([str(removed), *map(squeeze, rows)])
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]


def _composed(path: str) -> str:
    """macOS writes é as two characters, and a model copies it as one."""
    return unicodedata.normalize("NFC", path)


def _is_short_or_old_name(name: str, file: Change) -> bool:
    was_its_name = file.old_path is not None and name == _composed(file.old_path)
    return was_its_name or _composed(file.path).endswith("/" + name)


def _reading_of(files: Sequence[Change], subject: Subject | None = None) -> Reading:
    if subject and subject.mode == "prd":
        return "prose"
    return "prose" if all(extension(file.path) in TEXT_DOCUMENTS for file in files) else "code"


def _nearest(files: Sequence[Change], quote: str, near: int, loose: Reading) -> Place | None:
    places = _places(files, quote, "written") or _places(files, quote, loose)
    return min(places, key=lambda p: (_distance(p, near), p.removed, not p.exact), default=None)


def _places(files: Sequence[Change], quote: str, reading: Reading) -> list[Place]:
    sides = [
        (file.path, side, Haystack([line.text for line in side], reading))
        for file in files
        for side in _sides(file)
    ]
    for needle in needles(quote, reading):
        # A suggestion replaces whole lines, so its author must have copied them as they are.
        copied = needle.text if reading == "written" else None
        found = [
            (_place(path, side[rows], copied), fills)
            for path, side, haystack in sides
            for rows, fills in haystack.matches(needle)
        ]
        # One plain word is evidence only where it can mean one place.
        if needle.one_word and len({(place.path, place.text) for place, _ in found}) > 1:
            found = [(place, fills) for place, fills in found if fills]
        if found:
            return [place for place, _ in found]
    return []


def _has_phrase(versions: Sequence[Sequence[str]], quote: str, loose: Reading) -> bool:
    """Seeks only phrases, since a search of everything would find any common word."""
    readings: tuple[Reading, ...] = ("written", loose)
    for reading in dict.fromkeys(readings):
        phrases = [needle for needle in needles(quote, reading) if not needle.one_word]
        for rows in versions if phrases else ():
            haystack = Haystack(rows, reading)
            if any(next(haystack.matches(phrase), None) for phrase in phrases):
                return True
    return False


def _sides(file: Change) -> Iterator[Sequence[Line]]:
    """Yields each hunk as it reads now, as it read before, and as the diff shows it."""
    for hunk in file.hunks:
        new = [line for line in hunk.lines if line.kind != "-"]
        yield new
        if len(new) < len(hunk.lines):
            yield [line for line in hunk.lines if line.kind != "+"]
            yield hunk.lines


def _place(path: str, lines: Sequence[Line], copied: str | None) -> Place:
    kinds = {line.kind for line in lines}
    removed = "-" in kinds and "+" not in kinds
    shown = [line for line in lines if removed or line.kind != "-"]
    numbers = [line.number for line in shown if not removed or line.kind == "-"]
    text = "\n".join(line.text for line in shown)
    is_whole = "-" not in kinds and numbers[-1] - numbers[0] == len(shown) - 1 and squeeze(text) == copied
    return Place(
        path=path,
        line=numbers[0],
        end_line=numbers[-1],
        text=text,
        removed=removed,
        touched=kinds != {" "},
        exact=is_whole and not is_notebook(path),  # whose lines are JSON in the file
    )


def _distance(place: Place, near: int) -> int:
    return max(place.line - near, near - place.end_line, 0)
