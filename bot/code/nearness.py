"""Orders files by their paths alone, so that a search which must stop early stops at the far ones."""

from collections.abc import Collection, Iterable

from bot.paths import folders_above, is_code, words_of

_TEST_WORDS = frozenset({"test", "tests", "spec", "testing", "testdata", "fixtures", "e2e", "mock", "mocks"})


def is_test(path: str) -> bool:
    return not _TEST_WORDS.isdisjoint(words_of(path))


class Nearness:
    """Source comes before tests, and tests before other files. Then the nearest to a changed file wins."""

    def __init__(self, changed: Collection[str]) -> None:
        self._changed = set(changed)
        self._folders = {folder for path in changed for folder in folders_above(path)}

    def nearest_first(self, paths: Iterable[str]) -> list[str]:
        return sorted(paths, key=self._distance)

    def _distance(self, path: str) -> tuple[bool, bool, bool, int, str]:
        shared_folders = len(self._folders.intersection(folders_above(path)))
        return not is_code(path), is_test(path), path not in self._changed, -shared_folders, path
