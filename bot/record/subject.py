"""What is debated: a diff or requirement documents, with their context."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

from bot.record.base import Mode, Record
from bot.record.lesson import Lesson
from bot.replies import LookupRequest

LINK, SUBMODULE = "120000", "160000"  # git modes


class Line(NamedTuple):
    kind: str  # "+", "-" or " "
    number: int  # on the new side; on the old side for a removed line
    text: str


class Edit(NamedTuple):
    """An added or removed line, placed by the base's numbers so that two versions of a diff compare."""

    kind: str
    base_line: int
    text: str


@dataclass(frozen=True, slots=True)
class Hunk:
    lines: tuple[Line, ...]
    scope: str = ""  # the enclosing function or class


@dataclass(frozen=True, slots=True)
class Change:
    """One changed file. A PRD is one hunk that holds the whole document, changed lines marked."""

    path: str
    status: Literal["added", "modified", "removed", "renamed", "unchanged"]
    hunks: tuple[Hunk, ...] = ()
    old_path: str | None = None  # set for a rename
    mode: str = ""  # the new git mode, where it is known and not that of a plain file
    blob: str = ""  # the new content's git id, where known
    # Why a changed text has no hunks. "unstaged": git's filter has not yet made of it what would be stored.
    unread: Literal["binary", "unavailable", "encrypted", "unstaged"] | None = None
    # How they changed, such as "from LF to CRLF". Out of the repr, by whose hash eval finds saved debates.
    line_ends: str = field(default="", repr=False)
    note: str = field(default="", repr=False)  # for the seats: why lines are shown that did not change
    old_mode: str = field(default="", repr=False)  # set when the mode changed

    @property
    def lines(self) -> list[Line]:
        """Lists the lines of all its hunks, in order."""
        return [line for hunk in self.hunks for line in hunk.lines]

    @property
    def paths(self) -> list[str]:
        """Lists its path, and the old one if it was renamed."""
        return [self.path, self.old_path] if self.old_path else [self.path]


class NotRead(Record):
    path: str
    reason: str
    excused: bool = True  # False for source left unread, which makes the verdict incomplete


class Place(Record):
    """Lines of the subject that a quote was found in."""

    path: str
    line: int
    end_line: int
    text: str  # those lines, whole and as the subject has them
    removed: bool = False  # numbered on the old side
    touched: bool = True  # at least one of the lines is added or removed
    exact: bool = False  # the quote is these whole lines, all on the new side of one hunk
    contradicted: bool = False  # of a supporting passage: the point's own lines say the opposite

    @property
    def whole_words(self) -> str:
        """Returns its text, without the last word if the state has cut it short."""
        return self.text.rpartition(" ")[0] if self.text.endswith("…") else self.text

    def overlaps(self, other: "Place") -> bool:
        same_side = (self.path, self.removed) == (other.path, other.removed)
        return same_side and self.line <= other.end_line and other.line <= self.end_line


class Secret(Record):
    """A credential that the change adds. Its value is masked everywhere, `place.text` included."""

    kind: str
    place: Place
    blocks: bool  # False for a guess, and in a test fixture or an example
    guessed: bool = False  # it looks real, so the seats are asked to judge it
    fingerprint: str = ""  # a short hash of the value, so that a waiver does not cover its successor


@dataclass(frozen=True, slots=True)
class Passage:
    """Text for a prompt, under a one-line heading such as `src/app.py:10-42`."""

    heading: str
    text: str


@dataclass(frozen=True)
class Subject:
    """The files that one debate reads, with their context.

    Everything here is filtered and masked, so it may go to a model or into a report.
    """

    mode: Mode
    files: tuple[Change, ...]
    not_read: tuple[NotRead, ...] = ()
    secrets: tuple[Secret, ...] = ()
    searched: frozenset[str] = frozenset()  # the files searched for secrets, too large to debate or not
    # For each file that is read or should have been: a hash of path, mode and hunk text, taken before
    # masking and without line numbers.
    digests: Mapping[str, str] = field(default_factory=dict)
    title: str = ""
    description: str = ""
    toolchain: str = ""  # versions from the nearest manifests
    knowledge: tuple[Passage, ...] = ()  # the team's rules, from the base
    instructions: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by path
    lessons: tuple[Lesson, ...] = ()  # those that are among the instructions
    # For code: the PRDs changed beside it, linked specs and issues. For a PRD: its other shards.
    requirements: tuple[Passage, ...] = ()
    specs: tuple[str, ...] = ()  # the paths of the documents among the requirements
    issues: tuple[str, ...] = ()  # and the names of the issues
    others: tuple[str, ...] = ()  # listing lines for the changed files that are not in `files`


@dataclass(frozen=True, slots=True)
class Part:
    """What one critique call reads."""

    paths: tuple[str, ...]
    listing: str  # all changed files, or a PRD's outline too, so that what lies elsewhere is not missed
    text: str  # numbered lines under file headings
    first_look: tuple[Passage, ...] = ()  # what code adds from the rest of the repository


class Tree(Protocol):
    """The files of one commit, or of a work tree."""

    def paths(self) -> Collection[str]: ...

    def read(self, paths: Sequence[str]) -> Mapping[str, bytes]:
        """Reads the files, and leaves out one that is missing, a symbolic link, or over the size cap."""
        ...

    def link(self, path: str) -> str:
        """Returns the target of a symbolic link as it is written, or nothing for any other path."""
        ...


class Lookup(Protocol):
    """The repository, as the seats may read it. It returns nothing ignored and nothing unmasked."""

    def first_look(self, paths: Sequence[str], shown: str, max_tokens: int) -> Sequence[Passage]:
        """Returns the code that a reviewer of these files would open first, beyond the text `shown`."""
        ...

    def answer(self, request: LookupRequest, max_tokens: int) -> Passage:
        """Returns what a seat asked to see. A request that makes no sense gets a hint, never an error."""
        ...

    def file(self, path: str) -> Change | None:
        """Finds the file that a seat means, as one hunk that holds it whole or else the hunks at hand."""
        ...

    def has_repository(self) -> bool:
        """Tells whether there is anything to look up beyond the subject."""
        ...

    def passages(self, wanted: Sequence[tuple[str, int, str]], max_tokens: int) -> Sequence[Passage]:
        """Reads the code around each (path, line, words), then definitions and callers of names in the words.

        Overlaps are merged and the whole keeps to the budget, cited lines first.
        """
        ...

    def caveat(self) -> str | None:
        """Returns a sentence for the report when less than the whole head could be searched."""
        ...
