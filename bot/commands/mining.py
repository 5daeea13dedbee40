"""`multimind eval --from-git`: makes cases from the history, and leaves them in a file to edit."""

from argparse import Namespace
from pathlib import Path

from bot.code.git import Git
from bot.commands.saving import save_new
from bot.commands.setup import Setup, read_file
from bot.evaluate.casefile import case_file
from bot.evaluate.cases import Case
from bot.evaluate.history import cases_from_git, recent_commits
from bot.evaluate.reversals import reversed_cases
from bot.text import clip

GIT_CASES = 10
_OWN_NAMES = ("git-cases", "panel-")
_IGNORED = "/.gitignore\n/git-cases*.yml\n"


def mine(arguments: Namespace, setup: Setup, out: Path) -> tuple[list[Case], str]:
    """Makes cases from the history, and returns them with a sentence on how they were labelled."""
    say, git, most = setup.settings.say, Git(setup.root), arguments.limit or GIT_CASES
    recent = recent_commits(git, arguments.from_git)
    setup.display.line(say.count(len(recent), "Searching {n} commit…", "Searching {n} commits…"))
    cases = [] if arguments.reversed else cases_from_git(git, recent, setup.settings, most, arguments.grep)
    labels = say("taken from commit messages and git blame, unchecked")
    if not cases:
        cases = reversed_cases(git, recent, arguments.from_git, setup.settings, most, arguments.grep)
        labels = say("taken from commit subjects, unchecked; reversed fixes flatter a reviewer")
        if not arguments.reversed:
            setup.display.line(
                say("No fix leads to the commit that caused its bug, so fixes are reversed instead.")
            )
    path = _save(case_file(cases, labels), out)
    for case in cases:
        defect = clip(case.defects[0].text, 100) if case.defects else say("no known defect")
        setup.display.line(f"{case.id} · {defect}")
    setup.display.line(say("To drop or reword a case, edit {path} and give it to multimind eval.", path=path))
    return cases, labels


def _save(text: str, out: Path) -> Path:
    """Saves the cases where git ignores them, or `review` would read them. A user's folder gets no rules."""
    folder = out if _is_ours(out) else out / "git-cases"
    if not (folder / ".gitignore").exists():
        save_new(folder, ".gitignore", _IGNORED)
    same = (path for path in sorted(folder.glob("git-cases*.yml")) if read_file(str(path)) == text.encode())
    return next(same, None) or save_new(folder, "git-cases.yml", text)


def _is_ours(folder: Path) -> bool:
    rules = folder / ".gitignore"
    if rules.exists():
        return read_file(str(rules)) == _IGNORED.encode()
    return all(path.name.startswith(_OWN_NAMES) for path in folder.glob("*"))
