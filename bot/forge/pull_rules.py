"""Reads what judges a pull request: its base's settings, and the issues that it closes."""

from collections.abc import Callable
from functools import cache

from bot.forge.errors import ForgeError
from bot.forge.model import Pull
from bot.forge.protocol import Forge
from bot.forge.reading import revision_of
from bot.record.subject import Passage
from bot.settings import DEFAULT_PATH, Settings, parse_settings
from bot.subject.intent import Issues
from bot.subject.revision import Choice, Revision

_RULES = ("prd_paths", "knowledge", "instructions", "fail_on")


def issues_of(forge: Forge, pull: Pull, settings: Settings, tell: Callable[[str], None]) -> Issues:
    """Returns a reader of the issues that the pull request closes. If it fails, `tell` hears why."""

    @cache
    def issues() -> list[Passage]:
        try:
            return forge.closed_issues(pull)
        except ForgeError as error:
            say = settings.say
            problem = error.words(say)
            tell(say("The issues that this pull request closes were not read. {problem}", problem=problem))
            return []

    return issues


def foreign_revision(
    forge: Forge,
    number: int,
    own: Settings,
    mode: Choice = "auto",
    its_rules: bool = True,
    tell: Callable[[str], None] = lambda _: None,
) -> Revision:
    """Reads a pull request outside the Action. Its base may set the rules, but never who is paid."""
    pull = forge.pull(number)
    branch = forge.branch(pull.base) if pull.open else None
    tip = branch.sha if branch else pull.base_sha
    data = forge.file(DEFAULT_PATH, tip) if its_rules else None
    theirs = None if data is None else parse_settings(data, DEFAULT_PATH)
    rules = (
        {name: getattr(theirs, name) for name in _RULES if name in theirs.model_fields_set} if theirs else {}
    )
    if theirs:  # ours come last, so that no pattern of theirs takes one back
        rules["ignore"] = (*theirs.ignore, *own.ignore)
    settings = own.model_copy(update=rules)
    code = forge.code(pull, tip, settings.deadline_minutes)
    return revision_of(code, pull, settings, mode, issues=issues_of(forge, pull, settings, tell))
