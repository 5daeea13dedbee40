"""The work tree's files: masked for a model to read, and byte for byte for a patch."""

import codecs
import difflib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from bot.assist.rapporteur import FaultyDraftError
from bot.code.folder import FolderTree
from bot.diff.hunks import file_lines, lines_of
from bot.paths import may_be_context
from bot.render.plain import visible
from bot.secrets.detect import ANY_MASK, holds_mask
from bot.secrets.masking import masked_text
from bot.settings import Settings
from bot.text import decode, encoding_of


@dataclass(frozen=True)
class File:
    path: str
    data: bytes

    @cached_property
    def lines(self) -> list[str]:
        """Masked, and without their ends."""
        return lines_of(masked_text(self.path, "".join(f"{line}\n" for line in file_lines(self.data))))

    def hides(self, start: int, end: int) -> bool:
        """Whether any of the lines between these indexes holds a masked value."""
        return any(ANY_MASK in line for line in self.lines[start:end])

    @property
    def patchable(self) -> bool:
        """git takes UTF-16 for binary."""
        return b"\0" not in self.data and len(self.lines) == len(self._raw)

    def rewritten(self, lines: Sequence[str]) -> bytes:
        """Lines that stay keep their bytes. New ones take the file's encoding and line ends."""
        crlf = self.data.count(b"\r\n")
        end = b"\r\n" if 2 * crlf > self.data.count(b"\n") else b"\n"
        raw = [line if line.endswith(b"\n") else line + end for line in self._raw]
        pieces: list[bytes] = []
        for kind, i, old_end, j, new_end in difflib.SequenceMatcher(None, self.lines, lines).get_opcodes():
            if kind == "equal":
                pieces += raw[i:old_end]
            elif self.hides(i, old_end) or holds_mask("\n".join(lines[j:new_end])):
                raise FaultyDraftError(
                    "An edit of {path} changes or writes a secret or its mask.", path=self.path
                )
            else:
                pieces += (self._encoded(line) + end for line in lines[j:new_end])
        body = b"".join(pieces)
        if not self.data.endswith(b"\n"):
            body = body.removesuffix(end if body.endswith(end) else b"\n")
        return (codecs.BOM_UTF8 if self.data.startswith(codecs.BOM_UTF8) else b"") + body

    @cached_property
    def _raw(self) -> list[bytes]:
        return byte_lines(self.data.removeprefix(codecs.BOM_UTF8))

    @cached_property
    def _encoding(self) -> str:
        found = encoding_of(self.data)
        return "utf-8" if found in ("ascii", "utf-8-sig") else found

    def _encoded(self, line: str) -> bytes:
        # Invisible characters would let a patch read as one thing and run as another.
        strange = set(line) - set(visible(line)) - set(decode(self.data))
        encoded = line.encode(self._encoding, errors="ignore")
        if strange or encoded.decode(self._encoding) != line:
            raise FaultyDraftError(
                "An edit of {path} holds a character that is invisible, or that its encoding lacks.",
                path=self.path,
            )
        return encoded


def byte_lines(data: bytes) -> list[bytes]:
    """As git counts them: only a line feed ends a line."""
    *whole, last = data.split(b"\n")
    return [line + b"\n" for line in whole] + ([last] if last else [])


def read_files(root: Path, paths: Iterable[str], settings: Settings) -> dict[str, File]:
    """Leaves out what is ignored by git or the settings, is a link, or lies outside the project."""
    allowed = [path for path in dict.fromkeys(paths) if may_be_context(path, settings)]
    return {path: File(path, data) for path, data in FolderTree(root).read(allowed).items()}
