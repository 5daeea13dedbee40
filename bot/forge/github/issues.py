"""The issues that a pull request closes, as requirements for its code."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from bot.diff.prose import prose_of
from bot.forge.github.api import GitHubError
from bot.forge.github.repository import Repository
from bot.forge.model import Pull
from bot.record.subject import Passage
from bot.secrets.detect import mask
from bot.text import clip

ISSUES = "issues: read"
MAX_ISSUES = 5
MAX_ISSUE_CHARS = 6000
_FIELDS = "number title body lastEditedAt author { __typename login } repository { nameWithOwner }"
_CLOSED = f"""
query($owner: String!, $name: String!, $number: Int!, $most: Int!) {{
  repository(owner: $owner, name: $name) {{
    pullRequest(number: $number) {{
      createdAt
      closingIssuesReferences(first: $most) {{ nodes {{ {_FIELDS} }} }}
    }}
  }}
}}"""
_ISSUE = f"""
query($owner: String!, $name: String!, $number: Int!) {{
  repository(owner: $owner, name: $name) {{ issue(number: $number) {{ {_FIELDS} }} }}
}}"""
_KEYWORD = r"\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?[ \t]+"
_HIDDEN = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)  # what the page hides, no writer has read


def closed_issues(repository: Repository, pull: Pull) -> list[Passage]:
    """Reads those that somebody with write access stands behind, since anybody can open and edit an issue."""
    if not repository.api.token:  # GraphQL answers no stranger
        return []
    owner, name = repository.name.split("/")
    writes = cache(lambda login: bool(login) and repository.role(login) is not None)
    # The debate can do without them, so they get one try.
    data = repository.api.graphql(
        _CLOSED, ISSUES, owner=owner, name=name, number=pull.number, most=MAX_ISSUES
    )
    found = (data["repository"] or {}).get("pullRequest") or {}
    issues = list(filter(None, (found.get("closingIssuesReferences") or {}).get("nodes") or ()))
    if found and pull.base != pull.default_branch:  # There, GitHub links no issue by a keyword.
        linked = {one["number"] for one in issues}
        named = [number for number in _closed_by(pull.description, repository.name) if number not in linked]
        issues += filter(None, (_issue(repository, number) for number in named[: MAX_ISSUES - len(issues)]))
    # Another repository may be private, and a report may be public.
    own = (one for one in issues if one["repository"]["nameWithOwner"].lower() == repository.name.lower())
    passages = [_passage(issue, pull, found["createdAt"], writes) for issue in own]
    return [passage for passage in passages if passage and passage.text]


def _closed_by(description: str, repository: str) -> list[int]:
    """Finds the numbers of the repository's own issues that follow one of GitHub's closing keywords."""
    own = re.escape(repository)
    reference = rf"(?:(?:{own})?#|GH-|https?://[^/\s]+/{own}/issues/)(\d{{1,9}})\b"
    prose = prose_of(_HIDDEN.sub("", description))
    found = re.findall(_KEYWORD + reference, prose, re.IGNORECASE)
    return list(dict.fromkeys(map(int, found)))


def _issue(repository: Repository, number: int) -> Any:
    """Returns None if the number is a pull request's, or nothing's."""
    owner, name = repository.name.split("/")
    try:
        data = repository.api.graphql(_ISSUE, ISSUES, owner=owner, name=name, number=number)
    except GitHubError as error:
        if error.kind != "NOT_FOUND":
            raise
        return None
    return data["repository"]["issue"]


def _passage(issue: Any, pull: Pull, opened: str, writes: Callable[[str], bool]) -> Passage | None:
    author = issue["author"] or {}
    # An app's login may also be that of a person.
    if author.get("__typename") == "User" and writes(author["login"]):
        return Passage(f"issue #{issue['number']}", _text(f"{issue['title']}\n\n{issue['body']}"))
    if (issue["lastEditedAt"] or "") < opened and writes(pull.author):
        # A writer took it up as it stands. Its title is left out, since a new title leaves no date.
        return Passage(f"issue #{issue['number']} (written outside the team)", _text(issue["body"]))
    return None


def _text(written: str) -> str:
    return clip(mask(_HIDDEN.sub("", written).replace("\r\n", "\n").strip()), MAX_ISSUE_CHARS)
