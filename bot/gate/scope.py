"""Which of a repository's jobs a run is: each named job has a status, a comment and a report of its own."""

import hashlib
import re
from dataclasses import dataclass

from bot.errors import UserError

CONTEXT = "multimind/gate"
NAME = r"[a-z0-9][a-z0-9_-]{0,19}"  # short, as a status has 140 characters and may give two commands


@dataclass(frozen=True)
class Scope:
    name: str = ""
    policy: str = ""  # a digest of the inputs that decide what is read and what blocks

    @classmethod
    def of(cls, name: str, *inputs: str) -> "Scope":
        name = name.lower()
        if name and (not re.fullmatch(NAME, name) or name == "gate"):
            raise UserError(
                "A job cannot have the name {name}. Use up to 20 letters, digits, - or _, other than gate.",
                name=name,
            )
        return cls(name, hashlib.sha256(ascii(inputs).encode()).hexdigest()[:6])

    @property
    def context(self) -> str:
        """Returns the name of the job's commit status."""
        return f"{CONTEXT}/{self.name}" if self.name else CONTEXT


def name_in(context: str) -> str | None:
    """Returns the name of the job that sets this status, or None if it is no job of ours."""
    found = re.fullmatch(rf"{CONTEXT}(?:/({NAME}))?", context)
    return found[1] or "" if found else None


def file_of_job(path: str, name: str) -> str:
    """Returns the workflow or settings file that `init` writes for a job, given the unnamed job's."""
    return path.replace(".yml", f"-{name}.yml") if name else path
