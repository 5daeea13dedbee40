"""All that the Action may ask of the place where pull requests live, and of the runner that it runs on.

A request that fails raises a `ForgeError`. Unless a method says otherwise, it has been tried again by then.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Literal, Protocol, TextIO, TypeVar

from bot.forge.model import Branch, CheckRun, CommandEvent, Comment, LineComment, MergeGroup, Pull, Reaction
from bot.forge.reading import PullCode
from bot.gate.history import Origin, Posted
from bot.record.subject import Passage, Tree

T = TypeVar("T")
Item = TypeVar("Item")


class Conversation(Protocol):
    """The comments of one pull request. Keys are taken out of everything that is posted."""

    def comments(self, *, inline: bool = False) -> list[Comment]:
        """Lists everybody's comments, in the conversation or on lines, with the oldest first."""

    def comment(self, id_: int) -> Comment | None:
        """Reads one comment of the conversation. Returns None if it was deleted."""

    def create(self, body: str) -> Comment:
        """Posts a comment, with one try: the caller must look before it sends it again."""

    def edit(self, id_: int, body: str) -> Comment | None:
        """Replaces a comment's text, with one try. Returns None if it was deleted."""

    def delete(self, id_: int) -> None: ...

    def react(self, event: CommandEvent, reaction: Reaction) -> None: ...

    def reply(self, event: CommandEvent, body: str) -> None:
        """Answers a command where it was given. The markers that start the body must be its alone."""

    def reviews(self) -> list[Comment]: ...

    def review(self, commit: str, body: str, comments: Sequence[LineComment]) -> int:
        """Posts a review, and returns how many of its comments the forge took."""

    def resolve(self, comments: Collection[int]) -> None:
        """Resolves the threads that these inline comments open."""


class Forge(Protocol):
    """One repository."""

    name: str  # OWNER/REPO

    def pull(self, number: int) -> Pull: ...

    def open_pulls(self) -> list[Pull]: ...

    def pulls_from(self, owner: str, branch: str) -> list[Pull]:
        """Lists the latest pull requests from that account's branch, open or closed."""

    def commits(self, number: int) -> list[str]:
        """Lists a pull request's commits, with the oldest first."""

    def is_approved(self, number: int) -> bool: ...

    def closed_issues(self, pull: Pull) -> list[Passage]:
        """Reads the issues that the pull request closes and that a writer stands behind, with one try."""

    def conversation(self, number: int) -> Conversation: ...

    def merge_groups(self, base: str) -> list[MergeGroup]: ...

    def role(self, login: str) -> str | None:
        """Returns admin, maintain or write, and None for anybody else."""

    def branch(self, name: str) -> Branch | None: ...

    def required_checks(self, name: str, branch: Branch | None) -> frozenset[str] | None:
        """Returns the checks that a merge into the branch needs, or None if that is not known."""

    def file(self, path: str, commit: str) -> bytes | None: ...

    def files_written(self, old: str, new: str) -> list[str] | None:
        """Lists the files that `new` adds or edits on top of `old`. Returns None if it does anything else."""

    def tree(self, commit: str) -> Tree: ...

    def code(self, pull: Pull, base_tip: str, deadline_minutes: float) -> PullCode:
        """Fetches a pull request's code, in a share of the time that the run has."""

    def commit(self, branch: str, tip: str | None, files: Mapping[str, str], message: str) -> str | None:
        """Commits on top of `tip`, or starts the branch with no parent. Returns None if it has moved."""

    def statuses(self, sha: str) -> list[Posted]:
        """Lists a commit's statuses of every context, with the newest first. A lost commit has none."""

    def post_status(self, sha: str, context: str, shown: Posted, own: Posted | None) -> None:
        """Shows one verdict, and records `own` as that of the pull request which posts it."""

    def check_runs(self, sha: str) -> list[CheckRun]: ...

    def each(self, read: Callable[[Item], T], items: Sequence[Item]) -> Iterator[T]:
        """Works like `map`, with several reads under way at once."""

    def retrying(self, action: Callable[[], T]) -> T:
        """Repeats the whole action when a request with one try fails in it for a passing reason."""

    def pause(self, seconds: float) -> None: ...

    def hurry(self) -> None:
        """Gives each later request one short try, as a cancelled run has seconds to live."""


class Runner(Protocol):
    """The job that the Action runs in."""

    environ: dict[str, str]
    out: TextIO
    repository_url: str
    run_url: str
    action: str  # the repository that Multi-Mind runs from
    origin: Origin

    def scrub(self, text: str) -> str:
        """Takes every key out of the text."""

    def annotate(self, level: Literal["notice", "warning", "error"], words: str, **where: object) -> None: ...

    def outputs(self, values: Mapping[str, str]) -> None: ...

    def summarise(self, markdown: str) -> None: ...

    def save_result(self, text: str, job: str = "") -> str:
        """Writes the JSON result, and returns its path in the workspace. That is empty on failure."""
