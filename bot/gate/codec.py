"""Writes and reads the state as the first two lines of a comment: marked, versioned and checksummed."""

import hashlib
import re
from dataclasses import dataclass

from bot.gate.migrate import migrated
from bot.gate.packing import PACKED, Scrub, pack, unpack
from bot.gate.state import State

VERSION = 3
_STATE = re.compile(rf"\r?\n<!-- multimind:state (\d{{1,4}}) ([0-9a-f]{{16}}) ({PACKED}) -->")


@dataclass(frozen=True)
class Codec:
    """Encodes the state of one job on one pull request."""

    number: int
    name: str = ""
    scrub: Scrub = str

    @property
    def marker(self) -> str:
        return f"<!-- multimind:job {self.name} -->" if self.name else "<!-- multimind -->"

    def scrubbed(self, state: State) -> State:
        """Takes keys out. That comes before any text is cut, as half a key would no longer be found."""
        text = state.model_dump_json(exclude_defaults=True)
        clean = self.scrub(text)
        return state if clean == text else State.model_validate_json(clean)

    def header(self, state: State) -> str:
        packed = pack(state, self.scrub)
        return f"{self.marker}\n<!-- multimind:state {VERSION} {self._checksum(VERSION, packed)} {packed} -->"

    def parse(self, body: str) -> State | None:
        """Reads a comment's state. Returns None if it is damaged, another job's, or from a later release."""
        found = _STATE.match(body, len(self.marker)) if body.startswith(self.marker) else None
        if not found or int(found[1]) > VERSION or found[2] != self._checksum(int(found[1]), found[3]):
            return None
        try:
            return State.model_validate(migrated(unpack(found[3]), int(found[1])))
        except (ValueError, LookupError, TypeError, AttributeError):
            return None

    def _checksum(self, version: int, packed: str) -> str:
        owner = self.number if version == 1 else f"{version} {self.number} {self.name}"
        return hashlib.sha256(f"{owner} {packed}".encode()).hexdigest()[:16]
