"""The one door through which a debate reads the repository."""

from collections.abc import Sequence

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
    return _Lookup(subject, Codebase(subject, settings, repository))


class _Lookup:
    def __init__(self, subject: Subject, codebase: Codebase) -> None:
        self._is_prd = subject.mode == "prd"
        self._codebase, self._lock = codebase, codebase.repository.lock
        self._index, self._names = NameIndex(codebase), FileNames(codebase)
        self._answers = Answers(codebase, self._index, self._names)
        self._first_looks: dict[tuple[tuple[str, ...], str, int], Sequence[Passage]] = {}
        self._answered: dict[tuple[LookupRequest, int], Passage] = {}

    def first_look(self, paths: Sequence[str], shown: str, max_tokens: int) -> Sequence[Passage]:
        if self._is_prd or max_tokens <= 0:
            return []
        key = tuple(paths), shown, max_tokens  # the estimate of the cost asks first, then the debate
        with self._lock:
            if key not in self._first_looks:
                self._first_looks[key] = first_look(self._codebase, self._index, paths, shown, max_tokens)
            return list(self._first_looks[key])

    def answer(self, request: LookupRequest, max_tokens: int) -> Passage:
        key = request, max_tokens  # seats think alike
        with self._lock:
            if key not in self._answered:
                self._answered[key] = self._answers.answer(request, max_tokens)
            return self._answered[key]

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
