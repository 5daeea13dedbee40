"""Reads what judges a pull request on GitHub: its base's settings, and the issues that it closes."""

from collections.abc import Callable
from functools import cache

from bot.forge.github.api import GitHubError
from bot.forge.github.code import read_pull
from bot.forge.github.issues import closed_issues
from bot.forge.github.repository import Pull, Repository
from bot.forge.reading import revision_of
from bot.record.subject import Passage
from bot.settings import DEFAULT_PATH, Settings, parse_settings
from bot.subject.intent import Issues
from bot.subject.revision import Choice, Revision

_RULES = ("prd_paths", "knowledge", "instructions", "fail_on")


def base_settings(repository: Repository, base_tip: str, path: str) -> Settings | None:
    """Returns the settings in that file of the base, or None if the base has no such file."""
    data = repository.file(path, base_tip)
    return None if data is None else parse_settings(data, path)


def issues_of(repository: Repository, pull: Pull, settings: Settings, tell: Callable[[str], None]) -> Issues:
    """Returns a reader of the issues that the pull request closes. If it fails, `tell` hears why."""

    @cache
    def issues() -> list[Passage]:
        try:
            return closed_issues(repository, pull)
        except GitHubError as error:
            say = settings.say
            problem = error.words(say)
            tell(say("The issues that this pull request closes were not read. {problem}", problem=problem))
            return []

    return issues


def foreign_revision(
    repository: Repository,
    number: int,
    own: Settings,
    mode: Choice = "auto",
    its_rules: bool = True,
    tell: Callable[[str], None] = lambda _: None,
) -> Revision:
    """Reads a pull request outside the Action. Its base may set the rules, but never who is paid."""
    pull = repository.pull(number)
    branch = repository.branch(pull.base) if pull.open else None
    tip = branch.sha if branch else pull.base_sha
    theirs = base_settings(repository, tip, DEFAULT_PATH) if its_rules else None
    rules = (
        {name: getattr(theirs, name) for name in _RULES if name in theirs.model_fields_set} if theirs else {}
    )
    if theirs:  # ours come last, so that no pattern of theirs takes one back
        rules["ignore"] = (*theirs.ignore, *own.ignore)
    settings = own.model_copy(update=rules)
    code = read_pull(repository, pull, tip, settings.deadline_minutes)
    return revision_of(code, pull, settings, mode, issues=issues_of(repository, pull, settings, tell))
