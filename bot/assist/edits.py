"""A model's search-and-replace edits, made into a diff by code. Models miscount the lines of a diff."""

import difflib
import json
import os
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.assist.files import File, byte_lines
from bot.assist.rapporteur import FaultyDraftError
from bot.diff.hunks import lines_of
from bot.diff.notebook import is_notebook
from bot.render.plain import visible
from bot.replies import Shape
from bot.secrets.detect import holds_mask
from bot.text import clip


class Edit(Shape):
    path: str
    search: str
    replace: str


class Replacement(NamedTuple):
    """Whole lines of a file, and what takes their place."""

    path: str
    first: int
    last: int
    lines: list[str]
    is_plain: bool  # a comment can carry it byte for byte, and it shows no secret


def edited(edits: Sequence[Edit], files: Mapping[str, File]) -> dict[str, bytes]:
    """The new content of each file that the edits change."""
    texts: dict[str, str] = {}
    for number, edit in enumerate(edits, 1):
        path = edit.path if edit.path in files else edit.path.strip().removeprefix("./")
        if path not in files:
            raise FaultyDraftError(
                "Edit {n} is in {path}, which is not one of the files shown.", n=number, path=clip(path, 200)
            )
        text = texts.get(path, "".join(f"{line}\n" for line in files[path].lines))
        search, replace = (each.replace("\r\n", "\n") for each in (edit.search, edit.replace))
        values = {"n": number, "path": path, "search": clip(search, 200)}
        if not search or search not in text:
            raise FaultyDraftError("Edit {n} searches for text that is not in {path}: {search}", **values)
        if text.find(search) != text.rfind(search):
            raise FaultyDraftError(
                "Edit {n} searches for text that is in {path} more than once: {search}", **values
            )
        texts[path] = text.replace(search, replace)
    new = {path: files[path].rewritten(lines_of(text)) for path, text in texts.items()}
    changed = {path: data for path, data in new.items() if data != files[path].data}
    if not changed:
        raise FaultyDraftError("The edits change nothing.")
    for path in filter(is_notebook, changed):
        try:
            json.loads(changed[path])
        except ValueError:
            raise FaultyDraftError("The edits leave {path} no valid JSON.", path=path) from None
    return changed


def diff_of(new: Mapping[str, bytes], files: Mapping[str, File]) -> bytes:
    return b"".join(_file_diff(files[path], data) for path, data in new.items())


def shows_secret(new: Mapping[str, bytes], files: Mapping[str, File]) -> bool:
    """Whether the patch holds a secret even with the least context that git takes."""
    return any(_reaches_secret(files[path], data, 1) for path, data in new.items())


def replacements(file: File, new: bytes) -> list[Replacement]:
    """New lines alone have nothing to replace, so they take in the line before them, or after."""
    before, after = byte_lines(file.data), byte_lines(new)
    spans: list[list[int]] = []
    for kind, start, end, new_start, new_end in difflib.SequenceMatcher(
        None, before, after, False
    ).get_opcodes():
        if kind == "equal":
            continue
        back, on = (int(start > 0), int(start == 0)) if kind == "insert" else (0, 0)
        if spans and start - back <= spans[-1][1]:  # GitHub cannot apply two that overlap
            spans[-1][1], spans[-1][3] = end + on, new_end + on
        else:
            spans.append([start - back, end + on, new_start - back, new_end + on])
    return [_replacement(file, span[0] + 1, span[1], after[span[2] : span[3]], before) for span in spans]


def _replacement(
    file: File, first: int, last: int, new: Sequence[bytes], old: Sequence[bytes]
) -> Replacement:
    data = b"".join([*old[first - 1 : last], *new])
    text = data.decode(errors="replace")
    is_plain = visible(text).encode() == data and not (holds_mask(text) or file.hides(first - 1, last))
    return Replacement(file.path, first, last, lines_of(b"".join(new).decode(errors="replace")), is_plain)


def _file_diff(file: File, new: bytes) -> bytes:
    old_name, new_name = (_quoted(side + file.path) for side in ("a/", "b/"))
    # Less context, where more would copy a secret into the patch. git needs one line.
    context = next((lines for lines in (3, 2) if not _reaches_secret(file, new, lines)), 1)
    lines = difflib.diff_bytes(
        difflib.unified_diff, byte_lines(file.data), byte_lines(new), old_name, new_name, n=context
    )
    body = b"".join(
        each if each.endswith(b"\n") else each + b"\n\\ No newline at end of file\n" for each in lines
    )
    return b"diff --git %s %s\n%s" % (old_name, new_name, body)


def _reaches_secret(file: File, new: bytes, context: int) -> bool:
    hunks = difflib.SequenceMatcher(None, byte_lines(file.data), byte_lines(new)).get_grouped_opcodes(context)
    return any(file.hides(hunk[0][1], hunk[-1][2]) for hunk in hunks)


def _quoted(name: str) -> bytes:
    raw = os.fsencode(name)
    if re.fullmatch(rb"[\w./+@-]+", raw):
        return raw
    return b'"%s"' % re.sub(rb'["\\\x00-\x1f\x7f]', lambda found: b"\\%03o" % found[0][0], raw)
