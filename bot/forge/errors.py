"""The ways in which the forge can let a run down."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.errors import ExplainedError, UserError


class ForgeError(ExplainedError):
    """The forge refused a request, or could not answer it."""


class DeniedError(ForgeError):
    """The token lacks the permission in `values["permission"]`."""


class TransientError(ForgeError):
    """Another try may succeed. Unless a rate limit was the cause, the request may have taken effect."""

    wait: float | None = None  # the seconds that the forge asked for
    was_retried = False


class BranchRefusedError(ForgeError):
    """A branch cannot be created or takes no commit from the bot, and another try would not help."""


class MovedError(ExplainedError):
    """The pull request got a new head or base while the run was at work."""

    def __init__(self) -> None:
        super().__init__("The pull request changed while it was being read or debated. Run this again.")


@contextmanager
def as_bad_input() -> Iterator[None]:
    """On the command line, a refusal that another try would not mend is the user's to fix."""
    try:
        yield
    except TransientError:
        raise
    except ForgeError as error:
        raise UserError("{problem}", problem=error) from None
