"""Which files and lines of a commit can hold a bug: source, and neither tests nor comments."""

import re
from collections.abc import Iterable

from bot.code.git import Git
from bot.evaluate.cases import Span
from bot.paths import extension, is_code, listed, words_of
from bot.text import decode

MAX_FILES = 3
MAX_LINES = 60  # a larger commit does more than fix one bug
_TEST_WORDS = frozenset(
    ("test", "tests", "testing", "testdata", "conftest", "spec", "specs", "fixtures", "mocks", "cypress")
)


def is_source(path: str) -> bool:
    return is_code(path) and _TEST_WORDS.isdisjoint(words_of(path))


def code_changed(git: Git, before: str, fix: str) -> list[str]:
    names = git.run("diff-tree", "-r", "-z", "--name-only", "--no-renames", "--diff-filter=M", before, fix)
    return list(filter(is_source, decode(names).split("\0")))


def is_comment(path: str, line: str) -> bool:
    marks = r"#(?!!)" if extension(path) in listed("hash_comments") else r"//|/\*|\*(?:/|\s|$)|--\s"
    return re.match(rf"\s*(?:{marks})", line) is not None


def says_something(path: str, line: str) -> bool:
    """Blame for a brace, a blank line or a comment tells nothing of a bug."""
    return any(map(str.isalnum, line)) and not is_comment(path, line)


def spans_of(path: str, numbers: Iterable[int]) -> list[Span]:
    spans: list[Span] = []
    for number in sorted(set(numbers)):
        first = number
        if spans and spans[-1].last == number - 1:
            first = spans.pop().first
        spans.append(Span(path, first, number))
    return spans
