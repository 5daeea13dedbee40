"""The one door through which a debate reads the repository."""

from collections.abc import Sequence
from functools import cache, partial

from bot.code.answers import Answers
from bot.code.cited import cited_passages
from bot.code.codebase import Codebase
from bot.code.file_names import FileNames
from bot.code.first_look import first_look
from bot.code.names import NameIndex
from bot.code.repository import RepositoryFiles
from bot.record.subject import Change, Lookup, Passage, Subject
from bot.replies import LookupRequest
from bot.settings import Settings


def make_lookup(subject: Subject, settings: Settings, repository: RepositoryFiles) -> Lookup:
    return _Lookup(subject, settings, repository)


class _Lookup:
    """Answers one seat at a time. It remembers answers, as the cost estimate and the seats ask alike."""

    def __init__(self, subject: Subject, settings: Settings, repository: RepositoryFiles) -> None:
        codebase = Codebase(subject, settings, repository)
        self._is_prd = subject.mode == "prd"
        self._codebase, self._lock = codebase, repository.lock
        self._index, self._names = NameIndex(codebase), FileNames(codebase)
        self._first_look = cache(partial(first_look, codebase, self._index))
        self._answer = cache(Answers(codebase, self._index, self._names).answer)

    def first_look(self, paths: Sequence[str], shown: str, max_tokens: int) -> Sequence[Passage]:
        if self._is_prd or max_tokens <= 0:
            return []
        with self._lock:
            return list(self._first_look(tuple(paths), shown, max_tokens))

    def answer(self, request: LookupRequest, max_tokens: int) -> Passage:
        with self._lock:
            return self._answer(request, max_tokens)

    def file(self, path: str) -> Change | None:
        with self._lock:
            found = self._names.resolve(path)
            file = None if found is None else self._codebase.open(found)
            if file is None:
                return None
            change = self._codebase.changes.get(file.path) or Change(file.path, "modified")
            return Change(file.path, change.status, file.hunks(), change.old_path)

    def has_repository(self) -> bool:
        with self._lock:
            return self._codebase.repository.holds_more_than(self._codebase.debated)

    def passages(self, wanted: Sequence[tuple[str, int, str]], max_tokens: int) -> Sequence[Passage]:
        with self._lock:
            return cited_passages(self._codebase, self._index, wanted, max_tokens, self._is_prd)

    def caveat(self) -> str | None:
        return self._codebase.caveat()
