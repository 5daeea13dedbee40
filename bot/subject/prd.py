"""Reads requirement documents whole."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from bot.code.trees import MAX_FILE_BYTES
from bot.diff.compare import blob_id, is_binary
from bot.diff.hunks import file_lines, lines_of, whole_file
from bot.errors import UserError
from bot.paths import (
    OFFICE_DOCUMENTS,
    TEXT_DOCUMENTS,
    extension,
    folder_of,
    is_prd,
    listed,
    may_be_context,
    name_of,
    stem_of,
)
from bot.record.subject import Change, Hunk, Line
from bot.settings import Settings
from bot.text import decode

_OFFICE_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")


def prd_changes(files: Mapping[str, bytes]) -> list[Change]:
    """Reads the documents that the command line names. Every line counts as changed."""
    return [_named_document(path.removeprefix("./"), data) for path, data in files.items()]


def _named_document(path: str, data: bytes) -> Change:
    if data.startswith(b"%PDF-") or extension(path) == ".pdf":
        raise UserError("{path} is a PDF. Export it as Markdown or plain text.", path=path)
    if data.startswith(_OFFICE_STARTS) or extension(path) in OFFICE_DOCUMENTS:
        raise UserError(
            "{path} is a Word or other office file. Save it as Markdown or plain text.", path=path
        )
    if len(data) > MAX_FILE_BYTES:
        raise UserError(
            "{path} is over {size} MB. Take out embedded images, or split it.",
            path=path,
            size=MAX_FILE_BYTES // 1_000_000,
        )
    text = decode(data).rstrip("\x1a")
    if "\0" in text:
        raise UserError(
            "{path} is not text. Give a Markdown, reStructuredText or plain text file.", path=path
        )
    if not text.strip():
        raise UserError("{path} is empty. Write the requirements in it first.", path=path)
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    lines = tuple(Line("+", number, line) for number, line in enumerate(lines_of(text.rstrip()), 1))
    return Change(path, "added", (Hunk(lines),), blob=blob_id(data))


def whole_document(change: Change, data: bytes | None, settings: Settings) -> Change | None:
    """Returns the change as one hunk that holds the document, or None if `data` is not that document."""
    if change.status == "added":
        return change
    if data is None or is_binary(data):
        return None
    lines = whole_file(change.hunks, file_lines(data))
    if lines and change.old_path and not is_prd(change.old_path, settings):  # no seat has judged it as a PRD
        lines = [line._replace(kind="+") for line in lines if line.kind != "-"]
    return None if lines is None else replace(change, hunks=(Hunk(tuple(lines)),))


def source_of_export(path: str, present: Iterable[str], settings: Settings) -> str | None:
    """Finds the PRD of the same name that a PDF or Word file was made from, if seats may read it."""
    if extension(path) not in OFFICE_DOCUMENTS:
        return None
    own = folder_of(path)
    folders = (own, folder_of(own)) if name_of(own).lower() in listed("export_folders") else (own,)
    texts = (one for one in present if folder_of(one) in folders and extension(one) in TEXT_DOCUMENTS)
    namesakes = (one for one in texts if stem_of(one).lower() == stem_of(path).lower())
    return min(
        (one for one in namesakes if is_prd(one, settings) and may_be_context(one, settings)), default=None
    )
