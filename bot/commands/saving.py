"""Writes reports and results. A paid debate is never lost, and never overwrites an earlier one."""

import itertools
import os
import sys
import tempfile
from pathlib import Path

from bot.errors import UserError
from bot.text import decode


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


def _holds_other_text(path: Path) -> bool:
    if not path.is_file() or not os.access(path, os.R_OK):
        return False
    with path.open("rb") as file:
        return decode(file.read(200)).lstrip()[:1] not in ("", "{")


def save_new(folder: Path, name: str, text: str) -> Path:
    """Adds -2, -3 and so on to a name that is taken."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for n in itertools.count(1):
            path = folder / (name if n == 1 else f"{Path(name).stem}-{n}{Path(name).suffix}")
            if not os.path.lexists(path):
                break
        with path.open("xb") as file:
            file.write(text.encode(errors="replace"))
    except OSError as error:
        raise _rescued(folder / name, text, error) from None
    return path


def save_json(target: str, text: str) -> None:
    try:
        if target == "-":
            sys.stdout.write(text)
            sys.stdout.flush()
        else:
            Path(target).parent.mkdir(parents=True, exist_ok=True)
            Path(target).write_text(text, encoding="utf-8")
    except OSError as error:
        raise _rescued(Path(target), text, error) from None


def _rescued(path: Path, text: str, error: OSError) -> UserError:
    with tempfile.NamedTemporaryFile(prefix="multimind-", suffix=path.suffix, delete=False) as file:
        file.write(text.encode(errors="replace"))
    return UserError(
        "{path} cannot be written: {cause}. Its text is in {copy}.",
        path=path,
        cause=error.strerror,
        copy=file.name,
    )
