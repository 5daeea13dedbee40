"""Reads what a case names into a revision that a panel can debate."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from bot.code.diff_file import changes_in
from bot.code.git import Git
from bot.code.shareable import ShareableTree
from bot.errors import ExplainedError, UserError
from bot.evaluate.as_it_stood import as_it_stood
from bot.evaluate.cases import Case, Defect, Span
from bot.evaluate.commits import find_commit
from bot.evaluate.reversals import reversed_fix
from bot.evaluate.store import digest
from bot.paths import is_code
from bot.record.subject import Change, Subject
from bot.settings import Settings
from bot.subject.cite import find_file
from bot.subject.classify import classify_changes
from bot.subject.prd import prd_changes
from bot.subject.revision import Revision


@dataclass(frozen=True)
class Trial:
    case: Case
    revision: Revision

    @cached_property
    def key(self) -> str:
        """Hashes what the seats are given. The labels are no part of it, so mending one costs no debate."""
        revision = self.revision
        given = [(s.files, s.title, s.description, s.toolchain, s.knowledge) for s in revision.subjects]
        folder = revision.head_tree if self.case.context else None
        context = sorted(folder.read(list(filter(is_code, folder.paths()))).items()) if folder else None
        requirements = [passage for subject in revision.subjects for passage in subject.requirements]
        return digest(self.case.id, given, revision.sha, context, *requirements)


@dataclass(frozen=True)
class Reader:
    root: Path  # the project, for a case that names a commit
    settings: Settings
    environ: Mapping[str, str]
    read_file: Callable[[str], bytes]
    proves: bool = False  # only the cases that name a commit have two sides to run

    def trial(self, case: Case, folder: Path) -> Trial:
        """`folder` holds the case's file. Whatever would waste a debate is an error here."""
        try:
            revision = self._revision(case, folder)
            _check_readable(revision)
            defects = tuple(_placed(defect, revision) for defect in case.defects)
        except ExplainedError as problem:
            error = UserError("Case {id}: {problem}", id=case.id, problem=problem)
            error.exit_status = problem.exit_status
            raise error from None
        return Trial(case.model_copy(update={"defects": defects}), revision)

    def _revision(self, case: Case, folder: Path) -> Revision:
        if case.pr:
            return self._pull_request(case.pr)
        if case.commit:
            git = Git(self.root)
            return replace(as_it_stood(git, find_commit(git, case.commit), self.settings), proves=self.proves)
        if case.revert:
            return reversed_fix(Git(self.root), case.revert, self.settings)
        # Never the work tree by default: by now it may hold the fix.
        tree = None
        if case.context:
            if not (context := _beside(folder, case.context)).is_dir():
                raise UserError("There is no folder {name}.", name=context)
            tree = ShareableTree(context, self.settings)
        file = _beside(folder, case.diff or case.prd or "")
        data = self.read_file(str(file))
        if case.diff:
            changes = changes_in(data, case.diff, self.settings.ignore, tree.paths() if tree else ())
            classified = classify_changes(changes, self.settings, tree)
        else:
            path = self._document_path(file)
            changes = prd_changes({path: data})
            classified = classify_changes(changes, self.settings, tree, mode="prd", prd_paths=[path])
        revision = Revision(self.settings, changes, classified, tree, tree)
        return replace(revision, title=case.title, description=case.description)

    def _document_path(self, file: Path) -> str:
        """Returns a document's path in the project, where `ignore` and `instructions` can match it."""
        file = file.resolve()
        own = file.is_relative_to(self.root) and not file.is_relative_to(Path(__file__).resolve().parents[1])
        return file.relative_to(self.root).as_posix() if own else file.name

    def _pull_request(self, address: str) -> Revision:
        from bot.forge.errors import as_bad_input
        from bot.forge.github.address import open_pull
        from bot.forge.pull_rules import foreign_revision

        repository, number = open_pull(address, self.environ)
        with as_bad_input():
            # The settings being measured are the user's, whatever that repository has.
            return foreign_revision(repository, number, self.settings, its_rules=False)


def _beside(folder: Path, name: str) -> Path:
    if "\n" in name or "\0" in name:
        raise UserError("Name a file here. Its text goes in that file, not in the list of cases.")
    return folder / name.replace("\\", "/")


def _check_readable(revision: Revision) -> None:
    if not revision.digests:
        raise UserError("It changes no file that the panel would read.")
    for file in (file for subject in revision.subjects for file in subject.not_read if not file.excused):
        raise UserError("{path} cannot be debated: {reason}.", path=file.path, reason=file.reason)


def _placed(defect: Defect, revision: Revision) -> Defect:
    """A place that no seat is shown could never be matched, and would lower the recall unnoticed."""
    files = tuple(file for subject in revision.subjects for file in subject.files)
    spans = []
    for span in defect.at:
        file = find_file(Subject("review", files), span.path) or next(
            (each for each in files if span.path.replace("\\", "/").endswith("/" + each.path)), None
        )
        if file is None:
            raise UserError("{place} is in no file that the panel reads. Check the path.", place=span)
        span = span._replace(path=file.path)
        if all(span.distance(shown) for shown in _shown(file)):
            raise UserError(
                "{place} is outside the lines that the panel reads. Count lines in the file as changed.",
                place=span,
            )
        spans.append(span)
    return defect.model_copy(update={"at": tuple(spans)})


def _shown(file: Change) -> list[Span]:
    numbers = ([line.number for line in hunk.lines if line.kind != "-"] for hunk in file.hunks)
    # A file that is removed has only its line 1.
    return [Span(file.path, min(each, default=1), max(each, default=1)) for each in numbers]
