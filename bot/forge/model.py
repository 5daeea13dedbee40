"""What a forge tells of a repository, and the events that start a run."""

from dataclasses import dataclass
from typing import Literal

from bot.forge.command_text import CommandText

Reaction = Literal["seen", "done", "refused"]


@dataclass(frozen=True)
class Pull:
    number: int
    title: str
    description: str
    author: str
    by_bot: bool
    open: bool
    draft: bool
    labels: tuple[str, ...]
    base: str
    base_sha: str
    head: str  # the name of its branch
    sha: str
    fork: bool
    merged: bool
    default_branch: str  # of the repository


@dataclass(frozen=True)
class Branch:
    sha: str
    protected: bool
    checks: frozenset[str] | None  # those that its protection requires; None when the forge does not say


@dataclass(frozen=True)
class CheckRun:
    """A check on a commit that is not a plain status."""

    name: str
    by_a_workflow: bool  # one of the repository's own, and no outside service
    url: str


@dataclass(frozen=True)
class Comment:
    id: int
    author: str
    body: str
    url: str
    is_ours: bool  # it is from the bot's account and starts with one of the bot's markers
    parent: int | None = None  # the inline comment that it answers


@dataclass(frozen=True)
class LineComment:
    """An inline comment that is yet to be posted. Its lines must lie in one hunk."""

    path: str
    first: int
    last: int
    body: str
    removed: bool = False  # the lines are numbered on the old side


@dataclass(frozen=True)
class Push:
    """A pull request's head, base, labels or readiness changed, or it was closed."""

    number: int
    action: str
    sha: str
    before: str  # the head that a push replaced
    pusher: str | None  # None when the event is no push
    read_only: bool  # a fork's run has no secrets, and its token cannot write
    runs_as_the_base: bool = False  # with the base's cache, which no code of the pull request may write


@dataclass(frozen=True)
class CommandEvent:
    """Somebody wrote a command, in the conversation or under an inline comment."""

    number: int
    text: CommandText
    comment: int
    author: str
    created_at: str
    inline: bool
    parent: int | None  # the inline comment that it answers
    read_only: bool
    path: str = ""  # of the line that an inline comment stands under
    line: int = 0


@dataclass(frozen=True)
class MergeGroup:
    """A commit of the merge queue, which adds one pull request to the base or to the group ahead."""

    sha: str
    base: str
    pull: int
    parent: str


@dataclass(frozen=True)
class ForkRun:
    """A run has started for a fork's branch, and cannot write. The event names no pull request."""

    owner: str
    branch: str


Event = Push | CommandEvent | MergeGroup | ForkRun
