"""Holds one version of a change, from any source. What costs time or requests is built on first need."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple

from bot.code.repository import RepositoryFiles
from bot.code.trees import read_present
from bot.diff.checkboxes import unticked
from bot.diff.compare import blob_id
from bot.diff.interdiff import edits_of
from bot.diff.notebook import is_notebook
from bot.paths import matches
from bot.record.base import Mode
from bot.record.lesson import Lesson
from bot.record.subject import Change, Edit, Lookup, NotRead, Subject, Tree
from bot.secrets.masking import masked, needs_whole_file
from bot.settings import Settings
from bot.subject.aside import SearchedAside, search_aside
from bot.subject.build import build_subjects, unread_causes
from bot.subject.classify import ClassifiedChanges
from bot.subject.intent import Issues
from bot.subject.left_behind import with_lines_left_behind
from bot.subject.lessons import with_lessons
from bot.subject.spec_points import SpecPoints, with_spec_points

Choice = Literal["auto", "review", "prd"]


class FileAsRead(NamedTuple):
    """One file's diff, masked, with the digest by which a debate records that it read it."""

    digest: str
    edits: tuple[Edit, ...]


@dataclass
class Revision:
    settings: Settings
    changes: Sequence[Change]  # those that are set aside too
    as_sorted: ClassifiedChanges  # the changed files alone: see `classified`
    base_tree: Tree | None = None
    head_tree: Tree | None = None
    sha: str = ""
    base: str = ""
    title: str = ""
    description: str = ""
    renamed: Callable[[str], Mapping[str, str]] | None = None
    blob: Callable[[str], str] | None = None  # the git id of any file at the head
    branch: str = ""  # the head's, which may name a spec
    issues: Issues | None = None
    lessons: Callable[[], Sequence[Lesson]] | None = None
    spec_points: SpecPoints = lambda _: ()
    merge_base: str = ""  # where there are commits to run tests on
    proves: bool = False  # its findings will be tested, which the estimate must include
    searches_ignored: bool = True  # for secrets; a named job ignores what another job answers for
    watched: Collection[str] = ()  # the files of earlier findings
    # Gives these files as an earlier commit had them, as far as they can still be had.
    earlier: Callable[[str, Collection[str]], Mapping[str, FileAsRead]] = lambda _, __: {}
    _renames: dict[str, Mapping[str, str]] = field(default_factory=dict)
    _files: dict[str, Change | None] = field(default_factory=dict, init=False)
    _lookups: dict[Mode, Lookup] = field(default_factory=dict, init=False)

    @cached_property
    def classified(self) -> ClassifiedChanges:
        """Returns what is debated: the changed files, and the lines that still name one which is gone."""
        if not self.as_sorted.lost:
            return self.as_sorted
        return with_lines_left_behind(self.as_sorted, self._repository, self.settings, self.watched)

    @cached_property
    def digests(self) -> Mapping[Mode, Mapping[str, str]]:
        read, leaking = self.classified.digests, self._aside.digests
        if not leaking:
            return read
        return {"review": {}, **read} | {"review": {**read.get("review", {}), **leaking}}

    @cached_property
    def without_secrets(self) -> frozenset[str]:
        return self._aside.clean

    @cached_property
    def _aside(self) -> SearchedAside:
        spared = () if self.searches_ignored else self.settings.ignore
        changes = (change for change in self.classified.to_search if not matches(spared, change.path))
        return search_aside(changes, self.settings, self.base_tree, self.head_tree)

    @property
    def with_same_text(self) -> frozenset[str]:
        return self.classified.pure_renames | self.classified.only_ticked

    @property
    def excluded(self) -> frozenset[str]:
        return self.classified.excluded

    @property
    def unseen(self) -> Sequence[NotRead]:
        return [file for file in self.classified.not_read if file.path in self.classified.external_files]

    @cached_property
    def unread(self) -> frozenset[str]:
        return self._unread_in(self.classified)

    def _unread_in(self, classified: ClassifiedChanges) -> frozenset[str]:
        causes = (unread_causes(mode, classified, self.settings) for mode in classified.changes)
        return frozenset[str]().union(*causes)

    def file(self, path: str) -> Change | None:
        """Returns one changed file, masked, even if it is set aside, or None if its text is not at hand."""
        if path not in self._files:
            self._files[path] = self._masked(path)
        return self._files[path]

    def as_read(self, paths: Collection[str]) -> dict[str, FileAsRead]:
        """Gives those of the files that are debated as code, for a later version to be compared with.

        It goes by the changed files alone, which spares an earlier commit every search of the others.
        """
        digests, unread = self.as_sorted.digests.get("review", {}), self._unread_in(self.as_sorted)
        code = {change.path: change for change in self.as_sorted.changes.get("review", ())}
        # A notebook is always read whole, and its diff holds outputs that no seat is shown.
        wanted = (code[path] for path in paths if path in code and not is_notebook(path))
        files = (self._masked_diff(one) for one in wanted if not (one.unread or one.path in unread))
        return {file.path: FileAsRead(digests[file.path], edits_of(file)) for file in files}

    def _masked(self, path: str) -> Change | None:
        if path in self.digests.get("prd", ()):  # a document is read whole
            return next((file for file in self.subject("prd").files if file.path == path), None)
        change = self._by_path.get(path)
        if change and self._aside.secrets.get(path):
            return self._aside.file(change)
        if change is None or change.unread:
            return None
        safe = self._masked_diff(change)
        if is_notebook(path) and path in self.digests.get("review", ()):
            # A finding quotes its cells, and a secret lies in its JSON.
            cells = next((file.hunks for file in self.subject("review").files if file.path == path), ())
            return safe if cells == safe.hunks else replace(safe, hunks=(*cells, *safe.hunks))
        return safe

    def _masked_diff(self, change: Change) -> Change:
        files = read_present(self.head_tree, [change.path] if needs_whole_file(change) else ())
        return masked(change, self.settings, files.get(change.path))[0]

    @cached_property
    def _by_path(self) -> Mapping[str, Change]:
        read = self.classified.changes.get("review", ())
        return {change.path: change for change in (*self.changes, *read)}

    @cached_property
    def subjects(self) -> list[Subject]:
        trees = self.base_tree, self.head_tree
        subjects = build_subjects(
            self.classified,
            self.settings,
            *trees,
            title=self.title,
            description=self.description,
            branch=self.branch,
            issues=self.issues,
        )
        lessons = self.lessons() if self.lessons and subjects else ()
        if "review" in self.digests and "review" not in self.classified.changes:
            subjects.insert(0, Subject("review", ()))
        subjects = [self._aside.added_to(one) if one.mode == "review" else one for one in subjects]
        subjects = [with_spec_points(subject, self.spec_points, self.base_tree) for subject in subjects]
        return [with_lessons(subject, lessons) for subject in subjects]

    def subject(self, mode: Mode) -> Subject:
        return next(subject for subject in self.subjects if subject.mode == mode)

    def lookup(self, mode: Mode) -> Lookup:
        from bot.code.lookup import make_lookup  # slow to load, and a waiver or a rebase needs none

        if mode not in self._lookups:
            self._lookups[mode] = make_lookup(self.subject(mode), self.settings, self._repository)
        return self._lookups[mode]

    def may_show(self, path: str) -> bool:
        """Tells whether a model may see the whole of this file."""
        return self._repository.allows(path)

    def version(self, path: str) -> str:
        """Names the content of a file. A tick in a PRD makes no new version of it."""
        return (self._blobs_before_ticks.get(path) or self.blob(path))[:10] if self.blob else ""

    @property
    def former_versions(self) -> Mapping[str, str]:
        """Maps the version that earlier releases gave a changed PRD to today's."""
        blob = self.blob
        return {blob(path)[:10]: self.version(path) for path in self._blobs_before_ticks} if blob else {}

    @cached_property
    def _blobs_before_ticks(self) -> Mapping[str, str]:
        edited = read_present(self.head_tree, self.digests.get("prd", {}).keys() - self.unread)
        # Latin-1 gives every other byte back as it was.
        files = {path: unticked(data.decode("latin-1")).encode("latin-1") for path, data in edited.items()}
        files |= read_present(self.base_tree, self.classified.only_ticked)
        return {path: blob_id(data) for path, data in files.items()}

    def renames(self, since: str) -> Mapping[str, str]:
        """Maps old names to new ones, between that commit and this one."""
        if self.renamed and since not in self._renames:
            self._renames[since] = self.renamed(since)
        return self._renames.get(since, {})

    @cached_property
    def _repository(self) -> RepositoryFiles:
        withheld = {*self.as_sorted.withheld, *self._unread_in(self.as_sorted)}
        return RepositoryFiles(self.settings, self.changes, self.head_tree, self.base_tree, withheld)
