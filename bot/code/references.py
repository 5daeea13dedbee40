"""Tells from a line's text which files it names: by a path, or as a module that it imports."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from bot.paths import extension, folders_above, is_code

Name = tuple[str, ...]  # the steps of a path or of a module's name
_STANDS_FOR_ITS_FOLDER = ("__init__", "index", "mod")
_WORD = re.compile(r"[\w@~$+\[\]/.-]+(?:::\w+)*")
_IMPORT = re.compile(r"\b(?:import|from|require\w*|include|mod|use|using|source|load)\b")
_FROM = re.compile(r"^[ \t]*from[ \t]+([\w.]+)[ \t]+import[ \t]+(\([^)]*\)|[^\n#]*)", re.MULTILINE)
_NO_FOLDER = ("", "@", "~", "crate", "self", "super")


class Reference(NamedTuple):
    line: int  # its index
    name: Name
    beside: Name  # the same, taken from the folder of the file that holds it
    is_relative: bool  # it can mean nothing but `beside`
    is_path: bool


def names_of(path: str) -> list[Name]:
    """Lists the names by which a file can be referred to: its path and, for source, its module."""
    folder, _, file = path.rpartition("/")
    stem, names = file.removesuffix(extension(path)), [path]
    if stem and (is_code(path) or extension(path) in (".json", ".css", ".scss")):
        names.append(posixpath.join(folder, stem))
        names += [folder] if folder and stem in _STANDS_FOR_ITS_FOLDER else []
        names += [posixpath.join(folder, f"{stem}.js")] if extension(path) in (".ts", ".tsx") else []
    return [tuple(name.split("/")) for name in names]


def folders_of(paths: Iterable[str]) -> set[Name]:
    parents = {path.rpartition("/")[0] + "/" for path in paths}
    return {
        tuple(one[:-1].split("/")) for parent in parents for one in folders_above(parent) if one.strip("/")
    }


class Names:
    """A set of names, which a reference may give with or without their leading folders."""

    def __init__(self, names: Iterable[Name]) -> None:
        self._by_ending: dict[str, set[Name]] = defaultdict(set)
        for name in names:
            self._by_ending[name[-1]].add(name)

    def __contains__(self, name: Name) -> bool:
        return bool(name) and name in self._by_ending.get(name[-1], ())

    def fitting(self, reference: Reference) -> Name | None:
        """Finds a name that ends as the reference does. A path may have more in front, such as a host."""
        given, may_be_longer = reference.name, reference.is_path
        names = self._by_ending.get(given[-1], ())
        fit = (
            one
            for one in names
            if one[-len(given) :] == given or (may_be_longer and given[-len(one) :] == one)
        )
        return min(fit, default=None)


def references(path: str, text: str, is_wanted: Callable[[str], bool]) -> Iterator[Reference]:
    """Yields what may name a file, among the words that `is_wanted` accepts."""
    folder, is_source = path.rpartition("/")[0], is_code(path)
    python_lines = set()
    for at, word in _python_imports(text) if is_source else ():
        python_lines.add(at)
        if is_wanted(word):
            yield from _as_module(at, word, folder, imports=True)
    for at, line in enumerate(text.split("\n")):
        if at not in python_lines and is_wanted(line):
            imports = is_source and bool(_IMPORT.search(line))
            for word in filter(is_wanted, _WORD.findall(line.replace("\\", "/"))):
                yield from _as_path(at, word.rstrip("./"), folder, imports)
                if "/" not in word:
                    yield from _as_module(at, word.rstrip("."), folder, imports)


def _python_imports(text: str) -> Iterator[tuple[int, str]]:
    """`from a import b` gives `a.b`, as b may be a module, with the index of b's line."""
    for found in _FROM.finditer(text):
        package = found[1] if found[1].endswith(".") else f"{found[1]}."
        first = text.count("\n", 0, found.start(2))
        yield first, found[1]
        for at, line in enumerate(found[2].split("\n"), first):
            yield from ((at, package + name) for name in re.findall(r"\w+", line))


def _as_path(at: int, word: str, folder: str, imports: bool) -> Iterator[Reference]:
    steps = tuple(step for step in word.split("/") if step not in (*_NO_FOLDER, ".", ".."))
    if steps and (imports or "/" in word or "." in word):
        yield Reference(at, steps, _joined(folder, word), word.startswith(("./", "../")), "/" in word)


def _as_module(at: int, word: str, folder: str, imports: bool) -> Iterator[Reference]:
    """Reads a word as a module, also without last steps that may be members. One step needs an import."""
    dots = len(word) - len(word.lstrip(".")) if imports else 0
    steps = tuple(step for step in re.split(r"\.|::", word) if step not in _NO_FOLDER)
    for length in range(len(steps), 0 if imports else 1, -1):
        relative = "../" * (dots - 1) + "/".join(steps[:length])
        yield Reference(at, steps[:length], _joined(folder, relative), dots > 0, is_path=False)


def _joined(folder: str, relative: str) -> Name:
    return tuple(posixpath.normpath(posixpath.join(folder, relative)).split("/"))
