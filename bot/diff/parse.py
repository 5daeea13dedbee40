"""Unified diffs, as git, `diff -u`, mail and Windows shells write them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.diff.headers import GIT_FIELD, NO_FILE, Header
from bot.diff.hunks import lines_of, read_hunks, starts_file
from bot.diff.mail import unpacked
from bot.errors import UserError
from bot.record.subject import Change
from bot.text import decode

MAX_DIFF_BYTES = 200_000_000
_GIT = "diff --git "
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,40}[mK]")
_COLOURED_HEADER = re.compile(r"^(?:\x1b\[[0-9;]{0,40}m){1,4}(?:diff |--- |@@ )", re.MULTILINE)
_FIRST_HEADER = re.compile(r"^(?:diff --git |\+\+\+ ).*", re.MULTILINE)
_MAIL = re.compile(r"From [0-9a-f]{40,64} ")
_COMMIT = re.compile(r"(?:From |commit )?[0-9a-f]{7,64}(?= |$)")  # as a mail or a log names it
_COVER_LETTER = re.compile(r"Subject: .{0,200}\b0{1,4}/\d+\]")
_NO_TEXT = re.compile(  # from Subversion, Mercurial and diff -r
    r"Cannot display: |Binary file .* has changed$|(?:Files|Symbolic links) .* differ$|File .* while file "
)
_FILE_START = re.compile(rb"^(?=(?:\x1b\[\d*m)?diff )", re.MULTILINE)  # each file has its own encoding
_SUBMODULE = re.compile(r"Submodule .{1,4096} [0-9a-f]{7,64}\.\.\.?[0-9a-f]{7,64}\b")


class DiffEntry(NamedTuple):
    """A change, and the two names that its header gives in full."""

    change: Change
    old: str
    new: str
    commit: str = ""  # the words that name it, if the diff has any


def parse_diff(data: bytes, name: str) -> list[Change]:
    """Reads a diff. Blank input has no changes, and anything else that cannot be read whole is an error."""
    return [entry.change for entry in parse_entries(data, name)]


def parse_entries(data: bytes, name: str) -> list[DiffEntry]:
    if len(data) > MAX_DIFF_BYTES:
        raise UserError(
            "{name} is over {size} MB. Leave data files out of the diff, or review it in pieces.",
            name=name,
            size=MAX_DIFF_BYTES // 1_000_000,
        )
    text = _plain("".join(map(decode, _FILE_START.split(unpacked(data)))))
    try:
        changes = list(_changes(lines_of(text)))
    except UserError as problem:
        raise UserError(
            "{name}: {problem}. Write the diff again with git diff, and leave it unedited.",
            name=name,
            problem=problem,
        ) from None
    if not changes and _COVER_LETTER.search(text):
        raise UserError("{name} is a cover letter. Name the patch, or the range of commits.", name=name)
    if not changes and text.strip():
        raise UserError(
            "{name} is not a unified diff: it names no changed file. Make one with git diff or diff -u.",
            name=name,
        )
    return changes


def _plain(text: str) -> str:
    """Undoes what a terminal or an editor did to the whole diff, and leaves the files' own bytes alone."""
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if "\n" not in text:
        text = text.replace("\r", "\n")
    if "\x1b" in text and _COLOURED_HEADER.search(text):
        text = _COLOUR.sub("", text)
    header = _FIRST_HEADER.search(text)
    if header and header[0].endswith("\r"):
        line_end = "\r\r\n" if header[0].endswith("\r\r") else "\r\n"
        text = text.replace(line_end, "\n")
    return text


def _changes(lines: Sequence[str]) -> Iterator[DiffEntry]:
    at, commit = 0, ""
    in_message = in_cover_letter = in_interdiff = False
    from_git = any(line.startswith(_GIT) for line in lines)
    while at < len(lines):
        # Files joined with cat keep their BOMs.
        line = lines[at].lstrip("\ufeff").rstrip("\r")
        if line.startswith(("diff --cc ", "diff --combined ")):
            raise UserError("line {line} starts a merge's combined diff, which has no one base", line=at + 1)
        if line.startswith(_GIT) or (not in_message and starts_file(lines, at)):
            header, at = _header(lines, at)
            hunks, at = read_hunks(lines, at)
            if not in_interdiff:  # That compares two versions of the patch, and is no part of it.
                yield DiffEntry(header.change(hunks), *header.sides(), commit)
            in_message = False
            continue
        if (named := _COMMIT.match(line)) and (not in_message or _MAIL.match(line)):
            commit = named[0]
        if line.startswith("Subject: ") or line == "-- ":
            in_cover_letter, in_interdiff = bool(_COVER_LETTER.match(line)), False
        in_interdiff |= in_cover_letter and line.startswith("Interdiff")
        if from_git and _MAIL.match(line):
            in_message = True  # a commit message may quote a diff
        elif not in_message and (binary := _outside_files(line, at + 1)):
            yield DiffEntry(binary.change(()), *binary.sides(), commit)
        at += 1


def _header(lines: Sequence[str], at: int) -> tuple[Header, int]:
    header = Header(at + 1)
    first = lines[at].lstrip("\ufeff").rstrip("\r")
    if first.startswith(_GIT):
        header.git = first.removeprefix(_GIT)
        at += 1
        while at < len(lines) and (found := GIT_FIELD.match(lines[at].rstrip("\r"))):
            header.fields[found[1]] = found[2]
            at += 1
    if at < len(lines) and starts_file(lines, at):
        header.old, header.new = (line[4:].rstrip("\r") for line in lines[at : at + 2])
        at += 2
    if header.git and at < len(lines) and lines[at].startswith(("Binary files ", "GIT binary patch")):
        header.binary = True
        if header.new is None and (sides := _binary_sides(lines[at].rstrip("\r"))):
            header.old, header.new = sides  # for git diff --no-index, which names two paths
        at += 1
    return header, at


def _binary_sides(line: str) -> tuple[str, str] | None:
    if not (line.startswith("Binary files ") and line.endswith(" differ")):
        return None
    pieces = line.removeprefix("Binary files ").removesuffix(" differ").split(" and ")
    half = 1 if pieces[0] == NO_FILE else -1 if pieces[-1] == NO_FILE else len(pieces) // 2
    return " and ".join(pieces[:half]), " and ".join(pieces[half:])


def _outside_files(line: str, number: int) -> Header | None:
    """Reads a change announced between files. Other text, such as a commit message, is passed over."""
    if sides := _binary_sides(line):
        return Header(number, old=sides[0], new=sides[1], binary=True)
    if line.startswith("@@ -"):
        raise UserError("the hunk at line {line} has no file header above it", line=number)
    if _SUBMODULE.match(line):
        raise UserError("line {line} is a submodule's log; add --submodule=short", line=number)
    if line.startswith("Only in ") and ": " in line:
        raise UserError("line {line} names a file without its text; add -N to diff -ru", line=number)
    if _NO_TEXT.match(line):
        raise UserError("line {line} announces a change without showing it", line=number)
    return None
