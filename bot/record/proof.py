"""A test that a seat wrote for a point, and what running it showed."""

from typing import Literal

from bot.record.base import Record

Result = Literal["regression", "proved_by_fix", "not_reproduced", "inconclusive", "not_tested"]
# Why no test was written.
Unwritten = Literal["cannot", "limit", "no_command", "no_seat", "comment_run", "fork", "bot", "no_job"]
# Why the runner gave no result. It is a stranger, so these are all that it may say.
RunnerFault = Literal[
    "timeout",
    "flood",
    "forks",
    "skipped",
    "prepare",
    "command",
    "path",
    "checkout",
    "deadline",
    "self_hosted",
    "other_commit",
    "comment_run",
]
Reason = Literal[Unwritten, RunnerFault, "running", "no_results"]


class ProofFile(Record):
    path: str
    content: str


class Proof(Record):
    result: Result = "not_tested"
    why: Reason | None = None  # it was not tested, or not run again
    cannot: str = ""  # the seat's words on why no test can show it
    files: tuple[ProofFile, ...] = ()  # empty too once the comment has no room for them
    target: str = ""
    patch: str = ""  # the fix, as a diff
    fix_tested: bool = False  # the test passed with the patch
    output: str = ""  # the end of what the test printed on the change, masked
    ran_on: str = ""  # the digest of the diff that it last ran on
    passes_now: bool | None = None  # on a later diff than the one that it proved
    heard_on: str = ""  # the digest of the diff on which the seats heard it

    @property
    def is_proved(self) -> bool:
        return self.result in ("regression", "proved_by_fix")
