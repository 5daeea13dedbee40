"""Reads and writes the report branch. Each change is one commit on the tip that it was read from."""

import random
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from bot.errors import ExplainedError
from bot.forge.errors import BranchRefusedError, TransientError
from bot.forge.protocol import Forge
from bot.history import totals as sums
from bot.history.ledger import Entry
from bot.history.lessons import Book
from bot.history.specs import SpecDebate, SpecRecord, record_path
from bot.history.stored import (
    LESSONS,
    README,
    TOTALS,
    DamagedError,
    R,
    dump,
    entry_path,
    is_entry,
    parse,
)
from bot.history.totals import Totals
from bot.record.spec import SpecPoint

# A try fails only when another run's succeeds, so the tries must outnumber the commits of a crowd.
TRIES = 100
MAX_SECONDS = 240
MAX_PAUSE_SECONDS = 20
# It also replaces the page of figures that earlier versions kept there, which would go stale.
_ABOUT = "Multi-Mind keeps its ledger and the team's lessons here. `multimind stats` reads them.\n"
Tell = Callable[[ExplainedError], None]


@dataclass(frozen=True)
class ReportBranch:
    forge: Forge
    name: str
    tell: Tell = lambda _: None  # hears of what was amiss, and did not stop a write
    refusals: list[BranchRefusedError] = field(default_factory=list)

    def tip(self) -> str | None:
        found = self.forge.branch(self.name)
        return found.sha if found else None

    def book(self) -> Book:
        return self._read(Book, LESSONS, self._ref) or Book()

    def totals(self) -> Totals | None:
        return self._read(Totals, TOTALS, self._ref)

    def entry(self, number: int) -> Entry | None:
        return self._read(Entry, entry_path(number), self._ref)

    def spec_points(self, document: str) -> list[SpecPoint]:
        record = self._read(SpecRecord, record_path(document), self._ref)
        return record.points(lambda number: self.forge.pull(number).merged) if record else []

    def update_spec(self, document: str, debate: SpecDebate) -> None:
        """Records a debate on the document. A damaged file is an error: it holds people's decisions."""
        path = record_path(document)

        def files(tip: str | None) -> dict[str, str]:
            before = self._read(SpecRecord, path, tip) or SpecRecord(path=document)
            after = before.with_debate(debate)
            return {} if after == before else {path: dump(after)}

        self.commit(files, f"Record what was decided in pull request {debate.pull}")

    def entries(self, commit: str) -> Mapping[str, bytes]:
        """Reads the whole ledger, in one download."""
        tree = self.forge.tree(commit)
        return tree.read(list(filter(is_entry, tree.paths())))

    def is_up_to_date(self, number: int, change: Callable[[Entry], Entry]) -> bool:
        """Checks with one request, for a run that most likely has nothing to add."""
        entry = self._or_afresh(Entry, entry_path(number), self._ref)[0]
        return entry is not None and change(entry) == entry

    def update_entry(self, number: int, change: Callable[[Entry], Entry], run_id: str) -> None:
        """Changes the entry and the totals in one commit, so that they always agree."""
        path = entry_path(number)

        def files(tip: str | None) -> dict[str, str]:
            before, is_damaged = self._or_afresh(Entry, path, tip)
            after = change(before or Entry(number=number))
            if after == before or not after.jobs:
                return {}
            # The totals may still count an entry that was deleted or damaged.
            was_lost = before is None and any(not run.id.startswith(run_id) for run in after.runs)
            totals = None if is_damaged or was_lost else self._or_afresh(Totals, TOTALS, tip)[0]
            totals = sums.changed(totals or self._recounted(tip), [after], [before] if before else [])
            return {path: dump(after), TOTALS: dump(totals), README: _ABOUT}

        self.commit(files, f"Update the Multi-Mind ledger for pull request {number}")

    def update_lessons(self, change: Callable[[Book], Book]) -> Book:
        """Changes the lessons. A damaged file is an error and is never written over, as people wrote it."""
        books = []

        def files(tip: str | None) -> dict[str, str]:
            before = self._read(Book, LESSONS, tip) or Book()
            books.append(after := change(before))
            return {} if after == before else {LESSONS: dump(after), README: _ABOUT}

        self.commit(files, "Update the Multi-Mind lessons")
        return books[-1]

    def commit(self, files: Callable[[str | None], Mapping[str, str]], message: str) -> str | None:
        """Commits the files that suit the tip, and starts the branch if there is no tip.

        Other runs write here too, so `files` is asked again for each tip. If it gives no file, nothing is
        committed and the tip is returned. A run tries only once to write to a branch that refuses it.
        """
        if self.refusals:
            raise self.refusals[0]
        deadline = time.monotonic() + MAX_SECONDS
        for attempt in range(1, TRIES + 1):
            tip = self.tip()
            if not (changed := files(tip)):
                return tip
            try:
                if sha := self.forge.commit(self.name, tip, changed, message):
                    return sha
            except BranchRefusedError as error:
                self.refusals.append(error)
                raise
            if time.monotonic() > deadline:
                break
            # Runs that collided must not collide again.
            self.forge.pause(random.uniform(0, min(2**attempt, MAX_PAUSE_SECONDS)))
        raise TransientError("Other runs kept changing the branch {branch}. Try again.", branch=self.name)

    @property
    def _ref(self) -> str:
        """Names the branch in full, as a tag may have the same name."""
        return f"refs/heads/{self.name}"

    def _recounted(self, tip: str | None) -> Totals:
        """Counts the totals anew, when they are missing or cannot be trusted."""
        entries = self.entries(tip) if tip else {}
        if not entries:
            self.tell(
                ExplainedError("The branch {branch} had no ledger, so it starts now.", branch=self.name)
            )
            return Totals()
        self.tell(ExplainedError("The ledger's totals were counted again from its entries."))
        return sums.changed(Totals(), sums.read_entries(entries)[0])

    def _data(self, path: str, commit: str | None) -> bytes | None:
        return self.forge.file(path, commit) if commit else None

    def _read(self, kind: type[R], path: str, commit: str | None) -> R | None:
        data = self._data(path, commit)
        return None if data is None else parse(kind, data, path)

    def _or_afresh(self, kind: type[R], path: str, commit: str | None) -> tuple[R | None, bool]:
        """Returns what the file holds, and whether it is damaged."""
        try:
            return self._read(kind, path, commit), False
        except DamagedError as error:
            self.tell(error)
            return None, True
