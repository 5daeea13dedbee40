"""The history on GitHub's report branch. Each change is one commit on the tip that it was read from."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from urllib.parse import quote

from bot.errors import ExplainedError
from bot.forge.github.code import read_commit
from bot.forge.github.commits import CannotCreateError, commit_to_shared
from bot.forge.github.repository import Repository
from bot.history import totals as sums
from bot.history.ledger import Entry
from bot.history.lessons import Book
from bot.history.page import page
from bot.history.stats import statistics
from bot.history.stored import (
    LEDGER,
    LESSONS,
    PAGE,
    TOTALS,
    DamagedError,
    R,
    dump,
    entry_path,
    is_entry,
    parse,
)
from bot.history.totals import Totals
from bot.i18n import Words

Tell = Callable[[ExplainedError], None]


@dataclass(frozen=True)
class ReportBranch:
    repository: Repository
    name: str
    url: str = ""  # the repository's, for the page's links
    say: Words = field(default_factory=Words)
    tell: Tell = lambda _: None  # hears of what was amiss, and did not stop a write
    refusals: list[CannotCreateError] = field(default_factory=list)

    def tip(self) -> str | None:
        found = self.repository.branch(self.name)
        return found.sha if found else None

    def book(self) -> Book:
        return self._read(Book, LESSONS, self._ref) or Book()

    def totals(self) -> Totals | None:
        return self._read(Totals, TOTALS, self._ref)

    def entry(self, number: int) -> Entry | None:
        return self._read(Entry, entry_path(number), self._ref)

    def entries(self, commit: str) -> Mapping[str, bytes]:
        """The whole ledger, in one download."""
        tree = read_commit(self.repository, commit)
        return tree.read(list(filter(is_entry, tree.paths())))

    @property
    def page_url(self) -> str:
        return f"{self.url}/blob/{quote(self.name)}/{PAGE}"

    def is_up_to_date(self, number: int, change: Callable[[Entry], Entry]) -> bool:
        """One request, for a run that has most likely nothing to add."""
        entry = self._or_afresh(Entry, entry_path(number), self._ref)[0]
        return entry is not None and change(entry) == entry

    def update_entry(self, number: int, change: Callable[[Entry], Entry], run_id: str) -> None:
        """The entry, the totals and the page change together, so that they always agree."""
        path = entry_path(number)

        def files(tip: str | None) -> dict[str, str]:
            with self.repository.api.ahead(
                *(partial(self._data, one, tip) for one in (path, TOTALS, LESSONS))
            ):
                before, is_damaged = self._or_afresh(Entry, path, tip)
                after = change(before or Entry(number=number))
                if after == before or not after.jobs:
                    return {}
                # The totals may still count an entry that was deleted or damaged.
                was_lost = before is None and any(not run.id.startswith(run_id) for run in after.runs)
                totals = None if is_damaged or was_lost else self._or_afresh(Totals, TOTALS, tip)[0]
                book = self._or_afresh(Book, LESSONS, tip)[0] or Book()
            totals = sums.changed(totals or self._recounted(tip), [after], [before] if before else [])
            return {path: dump(after), TOTALS: dump(totals), PAGE: self._page(totals, book)}

        self.commit(files, f"Update the Multi-Mind ledger for pull request {number}")

    def update_lessons(self, change: Callable[[Book], Book]) -> Book:
        """A damaged file is an error, and is never written over: people wrote what it holds."""
        books = []

        def files(tip: str | None) -> dict[str, str]:
            before = self._read(Book, LESSONS, tip) or Book()
            books.append(after := change(before))
            if after == before:
                return {}
            totals = self._or_afresh(Totals, TOTALS, tip)[0] or Totals()
            return {LESSONS: dump(after), PAGE: self._page(totals, after)}

        self.commit(files, "Update the Multi-Mind lessons")
        return books[-1]

    def commit(
        self, files: Callable[[str | None], Mapping[str, str]], message: str, may_exist: bool = False
    ) -> str | None:
        """Commits the files that suit the tip. A run tries only once to create a branch that is refused."""
        if self.refusals:
            raise self.refusals[0]
        try:
            return commit_to_shared(self.repository, self.name, files, message, may_exist)
        except CannotCreateError as error:
            self.refusals.append(error)
            raise

    @property
    def _ref(self) -> str:
        """In full, as a tag may have the same name."""
        return f"refs/heads/{self.name}"

    def _recounted(self, tip: str | None) -> Totals:
        """For totals that are missing, or cannot be trusted."""
        if tip is None or not self.repository.has_folder(LEDGER, tip):
            self.tell(
                ExplainedError("The branch {branch} had no ledger, so it starts now.", branch=self.name)
            )
            return Totals()
        self.tell(ExplainedError("The ledger's totals were counted again from its entries."))
        return sums.from_files(self.entries(tip))[0]

    def _page(self, totals: Totals, book: Book) -> str:
        return page(statistics(totals), book.kept, self.url, self.say)

    def _data(self, path: str, commit: str | None) -> bytes | None:
        return self.repository.file(path, commit) if commit else None

    def _read(self, kind: type[R], path: str, commit: str | None) -> R | None:
        data = self._data(path, commit)
        return None if data is None else parse(kind, data, path)

    def _or_afresh(self, kind: type[R], path: str, commit: str | None) -> tuple[R | None, bool]:
        """What the file holds, and whether it is damaged."""
        try:
            return self._read(kind, path, commit), False
        except DamagedError as error:
            self.tell(error)
            return None, True
