"""Writes reports and results. A paid debate is never lost, and never overwrites an earlier one."""

import contextlib
import errno
import itertools
import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from bot.errors import ExplainedError, UserError
from bot.render.log import Log
from bot.render.plain import log_text
from bot.text import decode


class FailedWrites:
    """Holds back the errors of writes, so that none stops the next write or hides the outcome."""

    def __init__(self) -> None:
        self._errors: list[UserError] = []

    def add(self, error: UserError) -> None:
        self._errors.append(error)

    @contextlib.contextmanager
    def held_back(self) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            self.add(error)

    def conclude(self, display: Log, status: int) -> int:
        """Shows the errors, and gives the exit status: the outcome's own, but never 0 after a failure."""
        for error in self._errors:
            display.line(f"multimind: {error.words(display.say)}")
        if self._errors and status == 0:
            return UserError.exit_status
        return status


def check_folder(folder: Path, flag: str) -> None:
    """Before any money is spent. It creates nothing."""
    existing = next(each for each in (folder.absolute(), *folder.absolute().parents) if os.path.lexists(each))
    if not existing.is_dir() or not os.access(existing, os.W_OK | os.X_OK):
        raise UserError(
            "{folder} is not a folder that can be written to. Choose another with {flag}.",
            folder=existing,
            flag=flag,
        )


def check_json(target: str | None) -> None:
    if target and target != "-":
        if Path(target).is_dir():
            raise UserError("{name} is a folder. Name a file.", name=target)
        if _holds_other_text(Path(target)):
            raise UserError("{name} exists and is not JSON, so --json will not replace it.", name=target)
        if not Path(target).exists():
            check_folder(Path(target).parent, "--json")
        elif not os.access(target, os.W_OK):  # an earlier result would be taken for this run's
            raise UserError("{name} is read-only. Choose another file with --json.", name=target)


def _holds_other_text(path: Path) -> bool:
    if not path.is_file() or not os.access(path, os.R_OK):
        return False
    with path.open("rb") as file:
        return decode(file.read(200)).lstrip()[:1] not in ("", "{")


def save_new(folder: Path, name: str, content: str | bytes) -> Path:
    """Adds -2, -3 and so on to a name that is taken."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for n in itertools.count(1):
            path = folder / (name if n == 1 else f"{Path(name).stem}-{n}{Path(name).suffix}")
            if not os.path.lexists(path):
                break
        _write_whole(path, "xb", data)
    except OSError as error:
        raise rescue(folder / name, data, error, "--out") from None
    return path


def save_over(path: Path, content: str) -> Path:
    """Replaces a report with its next version. The old one stays until the new one is whole."""
    try:
        return save_new(path.parent, f".{path.name}", content).replace(path)
    except OSError as error:
        raise rescue(path, content.encode(errors="replace"), error, "--out") from None


def save_json(target: str, text: str) -> None:
    """`-` is standard output."""
    data = text.encode(errors="replace")
    try:
        if target == "-":
            _write_stream(sys.stdout, text)
        else:
            Path(target).parent.mkdir(parents=True, exist_ok=True)
            _write_whole(Path(target), "wb", data)
    except OSError as error:
        if target == "-":
            raise _output_error(error, _keep(data, ".json")) from None
        raise rescue(Path(target), data, error, "--json") from None


def show(text: str, stream: TextIO | None) -> None:
    """Prints lines for a person. What the stream does not take goes to standard error."""
    try:
        _write_stream(stream, text + "\n")
    except OSError as error:
        raise _output_error(error, _keep_on_screen(text)) from None


def rescue(path: Path, data: bytes, error: OSError, flag: str) -> UserError:
    """Keeps elsewhere what could not be written, and gives the error that says so."""
    return UserError(
        "{path} cannot be written: {cause}. {kept} "
        "Check the free space and the permissions there, or choose another place with {flag}.",
        path=path,
        cause=error.strerror,
        kept=_keep(data, path.suffix),
        flag=flag,
    )


def _output_error(error: OSError, kept: ExplainedError) -> UserError:
    return UserError(
        "Standard output cannot be written: {cause}. {kept} Check the program or the file that receives it.",
        cause=error.strerror,
        kept=kept,
    )


def _write_whole(path: Path, mode: str, data: bytes) -> None:
    """Half a file is removed: it could be taken for the whole, and it holds space that a copy needs."""
    file = path.open(mode)
    try:
        with file:
            file.write(data)
    except OSError:
        with contextlib.suppress(OSError):
            if path.is_file() and not path.is_symlink():
                path.unlink()
        raise


def _write_stream(stream: TextIO | None, text: str) -> None:
    if stream is None:  # it was closed before Python started
        raise OSError(errno.EBADF, os.strerror(errno.EBADF))
    try:
        stream.write(text)
        stream.flush()
    except OSError:
        # Python flushes again on its way out, and a failure then would replace our exit status with 120.
        with contextlib.suppress(OSError), Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())
        raise


def _keep(data: bytes, suffix: str) -> ExplainedError:
    """Puts the data in the temporary folder, or else on the screen, and says where it is."""
    try:
        descriptor, copy = tempfile.mkstemp(suffix, "multimind-")
        os.close(descriptor)
        _write_whole(Path(copy), "wb", data)
    except OSError:
        return _keep_on_screen(decode(data))
    return ExplainedError("Its text is in {copy}.", copy=copy)


def _keep_on_screen(text: str) -> ExplainedError:
    with contextlib.suppress(OSError):  # nowhere is left, and the exit status still tells
        _write_stream(sys.stderr, log_text(text).removesuffix("\n") + "\n")
    return ExplainedError("Its text is shown above.")
