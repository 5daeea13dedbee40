"""A repository's commits, and what their messages say of bugs and of each other."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from bot.code.git import Git
from bot.errors import UserError
from bot.text import clip, decode

MAX_MESSAGE_CHARS = 10_000
MAX_DEFECT_CHARS = 800
_FIX = re.compile(
    r"\b(?:(?:bug|hot)?fix(?:e[sd]|ing)?|bug|regression|crash(?:es)?|corrige|correctif)\b", re.I
)
_NO_BUG = re.compile(
    r"^(?:revert|chore|style|build|refactor|feat)\b|\b(?:typos?|spelling|lint\w*|format(?:ting)?|docs?|docstrings?"
    r"|documentation|comments?|readme|changelog|tests?|ci|mypy|pyright|typing|type (?:hint|annotation)s?"
    r"|warnings?|whitespace|indentation|flake8|ruff|pep ?8|deps|fix (?:the )?build(?:ing|s)?)\b",
    re.I,
)
_BUG = re.compile(rf"{_FIX.pattern}|\b(?:r[eé]gress|broke|accidental)", re.I)
_REFERENCE = re.compile(r"(?<![\w/])#(\d{1,7})\b|/pull/(\d{1,7})\b|(?<![\w#-])([0-9a-f]{7,40})(?![\w-])")
# Words that blame the commit named next, in the same sentence: "Regression from 3b43a05e".
_BLAMES = re.compile(
    r"\b(?:r[eé]gress\w*|introdu\w+\s+(?:in|by|with|par|dans)|caused\s+by|broken?\s+(?:in|by|since|with)"
    r"|bisected\s+to|(?:bug|fallout)\s+(?:in|from|since))\b(?:(?![.;!]\s|\n\n)[^#]){0,60}\Z",
    re.I,
)
_BLAMED = re.compile(r"[\s)]{0,3}(?:\w+ly )?(?:broke|introduced a|caused|regressed)\b", re.I)
_CLOSES = re.compile(r"\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?\s+\Z", re.I)
_ISSUE = re.compile(r"\b(?:issue|reported|see)\b[\w :]{0,12}\Z", re.I)
# Where a squash, a merge, and two ways to land a pull request by hand leave its number.
_NUMBER_IN_SUBJECT = re.compile(r"\(#(\d+)\)$|^Merge pull request #(\d+)")
_NUMBER_IN_BODY = re.compile(r"^(?:Closes #|PR-URL: \S+/pull/)(\d+)$", re.MULTILINE)
_TRAILER = re.compile(r"^[\w-]+-by:.*\n?", re.I | re.MULTILINE)


class Reference(NamedTuple):
    name: str  # a hash, or `#12`
    blames: bool
    is_address: bool  # which may be another repository's


@dataclass(frozen=True)
class Commit:
    sha: str
    time: int  # in seconds
    parents: tuple[str, ...]
    subject: str
    body: str

    @property
    def tells_of_a_fix(self) -> bool:
        return bool(_FIX.search(self.subject)) and not _NO_BUG.search(self.subject)

    @property
    def tells_of_a_bug(self) -> bool:
        """Tells whether any part of the message speaks of a bug, whatever the subject calls the change."""
        return bool(_BUG.search(f"{self.subject}\n{self.body}")) and not _NO_BUG.search(self.subject)

    @property
    def is_revert(self) -> bool:
        return bool(re.search(r"\brevert", self.subject, re.I))

    @property
    def story(self) -> str:
        """Returns the message on one line, without the names of people."""
        body = " ".join(_TRAILER.sub("", self.body).split())
        return clip(f"{self.subject.rstrip('.')}. {body}".strip(), MAX_DEFECT_CHARS)

    @cached_property
    def numbers(self) -> list[str]:
        """Lists the number of the pull request that this commit landed, if its message gives one."""
        found = _NUMBER_IN_SUBJECT.search(self.subject)
        numbers = [found[1] or found[2]] if found else _NUMBER_IN_BODY.findall(self.body)[-1:]
        return [f"#{number}" for number in numbers]

    @cached_property
    def references(self) -> list[Reference]:
        return [
            each for each in _references(f"{self.subject}\n\n{self.body}") if each.name not in self.numbers
        ]


def _references(message: str) -> Iterator[Reference]:
    for found in _REFERENCE.finditer(message):
        before = re.sub(r"https?://\S*\Z", "", message[max(found.start() - 200, 0) : found.start()])
        blames = bool(_BLAMES.search(before) or _BLAMED.match(message, found.end()))
        closes = bool(_CLOSES.search(before))
        if found[3]:  # "Fixes: HASH" is how Linux names a cause
            yield Reference(found[3], blames or closes, False)
        elif not closes:
            is_report = bool(_ISSUE.search(before))
            yield Reference(f"#{found[1] or found[2]}", blames and not is_report, bool(found[2]))


def read_log(git: Git, revisions: str, most: int) -> list[Commit]:
    """Lists the commits of a range, with the newest first."""
    options = (
        "--no-show-signature",
        "--encoding=UTF-8",
        "-z",
        "--format=%H %ct %P%n%s%n%b",
        f"--max-count={most}",
    )
    commits = []
    for entry in filter(
        None, decode(git.run("log", *options, "--end-of-options", revisions, "--")).split("\0")
    ):
        ids, subject, body = entry.replace("\r", "").split("\n", 2)
        sha, time, *parents = ids.split()
        commits.append(
            Commit(
                sha, int(time), tuple(parents), subject[:MAX_MESSAGE_CHARS], body[:MAX_MESSAGE_CHARS].strip()
            )
        )
    return commits


def find_commit(git: Git, name: str) -> Commit:
    sha = git.commit(name)
    commit = read_log(git, sha, 1)[0] if sha else None
    if not (commit and commit.parents):
        raise UserError(
            "git knows no commit {commit} with a parent. Run this in its repository, or fetch it.",
            commit=name,
        )
    return commit


def fix_test(grep: str | None) -> Callable[[Commit], bool]:
    """`grep` is the user's own pattern for the subject of a fix."""
    if not grep:
        return lambda commit: commit.tells_of_a_fix
    try:
        pattern = re.compile(grep, re.I)
    except re.error as error:
        raise UserError("--grep is not a regular expression: {problem}.", problem=error) from None
    return lambda commit: bool(pattern.search(commit.subject))


class History:
    """Commits, found by the names that messages give them."""

    def __init__(self, commits: Sequence[Commit]) -> None:
        self.commits = commits
        self.place = {commit.sha: index for index, commit in enumerate(commits)}
        self._named: dict[str, list[Commit]] = {}
        for commit in commits:
            for name in (commit.sha[:7], *commit.numbers):
                self._named.setdefault(name, []).append(commit)

    def named(self, name: str) -> Commit | None:
        """Finds the commit with this hash or number. It returns None if there is none, or several."""
        if name.startswith("#"):
            found = self._named.get(name, [])
        else:
            found = [commit for commit in self._named.get(name[:7], ()) if commit.sha.startswith(name)]
        return found[0] if len(found) == 1 else None

    @cached_property
    def mentioned(self) -> frozenset[str]:
        """Lists the commits that another one's message names, for whatever reason."""
        pairs = (
            (commit, self.named(found[3] or f"#{found[1] or found[2]}"))
            for commit in self.commits
            for found in _REFERENCE.finditer(f"{commit.subject}\n{commit.body}")
        )
        return frozenset(named.sha for commit, named in pairs if named and named is not commit)
