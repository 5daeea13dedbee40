"""The error for a pull request whose head or base moves during a run."""

from bot.errors import ExplainedError


class MovedError(ExplainedError):
    def __init__(self) -> None:
        super().__init__("The pull request changed while it was being read or debated. Run this again.")
