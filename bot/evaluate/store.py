"""Saved debates: a folder for each panel and its settings, and in it a file for each case."""

import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import Field, ValidationError

from bot import __version__, data
from bot.code.folder import replace_file
from bot.errors import UserError
from bot.record.base import Record
from bot.record.panel import Seat, Usage
from bot.record.proof import Proof
from bot.record.run import Run
from bot.settings import Settings

SCHEMA_VERSION = 1
# What can change a debate's words or votes. Limits on money and time only decide whether it ends.
_SETTINGS = {
    "language",
    "prd_paths",
    "ignore",
    "knowledge",
    "knowledge_tokens",
    "instructions",
    "part_tokens",
    "first_look_tokens",
    "lookup_turns",
}
_SEAT = {"id", "model", "route", "persona", "focus", "weight", "window"}
_OWN_SERVER = {"base_url", "max_text_chars"}


class UnsavedError(UserError):
    """Carries what could not be written, for the command to rescue."""

    def __init__(self, path: Path, data: bytes, cause: OSError) -> None:
        super().__init__(
            "{path} cannot be written: {cause}. Choose another folder with --out.",
            path=path,
            cause=cause.strerror,
        )
        self.path, self.data, self.cause = path, data, cause


class Judgement(Record):
    matches: dict[str, tuple[int, ...]]  # for each finding, indexes into the case's defects
    reasons: dict[str, str]
    usage: Usage


class Outcome(Record):
    run: Run
    rounds: dict[int, dict[str, Usage]]  # what each round took from each seat
    invalid_reasons: tuple[str, ...] = Field(default=(), alias="gaps")  # why it cannot be scored
    proofs: dict[str, Proof] = {}  # with `--prove`, by point  # noqa: RUF012
    judgements: dict[str, Judgement] = {}  # by a digest of the judge and the defects  # noqa: RUF012


def digest(*values: object) -> str:
    return hashlib.sha256(ascii(values).encode()).hexdigest()[:12]


def conditions(settings: Settings, seats: Sequence[Seat], proves: bool = False) -> dict[str, Any]:
    """Debates are scored together only if all of this was the same."""
    folder = Path(data.__file__).with_name("prompts")
    prompts = sorted(
        (file.relative_to(folder).as_posix(), file.read_text("utf-8"))
        for file in folder.rglob("*")
        if file.is_file()
    )
    servers = {
        name: seat.model_dump(include=_OWN_SERVER, exclude_none=True) for name, seat in settings.seats.items()
    }
    return {
        "multimind": __version__,
        "prompts": digest(prompts),
        "settings": settings.model_dump(mode="json", include=_SETTINGS | ({"proof"} if proves else set())),
        "seats": [
            seat.model_dump(include=_SEAT) | servers.get(seat.id, {})
            for seat in seats
            if seat.status == "active"
        ],
    }


@dataclass(frozen=True)
class Store:
    out: Path
    conditions: dict[str, Any]

    @property
    def folder(self) -> Path:
        return self.out / f"panel-{digest(json.dumps(self.conditions, sort_keys=True))}"

    def others(self) -> list[Path]:
        return sorted(folder for folder in self.out.glob("panel-*") if folder != self.folder)

    def load(self, id_: str, key: str) -> Outcome | None:
        path = self.path(id_, key)
        try:
            values = json.loads(path.read_bytes())
            if values["schema_version"] > SCHEMA_VERSION:
                raise UserError("{path} was written by a later Multi-Mind. Upgrade to read it.", path=path)
            return Outcome.model_validate(values)
        except FileNotFoundError:
            return None
        except (OSError, ValueError, LookupError, TypeError, ValidationError):
            raise UserError(
                "{path} cannot be read. Delete it to debate that case again.", path=path
            ) from None

    def load_valid(self, id_: str, key: str) -> Outcome | None:
        saved = self.load(id_, key)
        return saved if saved and not saved.invalid_reasons else None

    def save(self, id_: str, key: str, outcome: Outcome) -> None:
        values = {"schema_version": SCHEMA_VERSION, "case": id_}
        values |= outcome.model_dump(mode="json", exclude_defaults=True)
        _write(self.path(id_, key), json.dumps(values, indent=1))

    def begin(self) -> None:
        """Creates the folder, so that one which cannot be written fails before any money is spent."""
        values = {"schema_version": SCHEMA_VERSION, **self.conditions}
        _write(self.folder / "panel.json", json.dumps(values, indent=1))
        _write(self.folder / ".gitignore", "*")  # the debates quote the code

    def path(self, id_: str, key: str) -> Path:
        return self.folder / f"{re.sub(r'[^A-Za-z0-9]+', '-', id_)[-60:].strip('-') or 'case'}-{key}.json"


def _write(path: Path, text: str) -> None:
    data = f"{text}\n".encode()
    try:
        replace_file(path, data)
    except OSError as error:
        raise UnsavedError(path, data, error) from None
