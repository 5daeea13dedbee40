"""Tells what kind of file a path names."""

import os
import re
import unicodedata
import warnings
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, lru_cache
from itertools import product

from pathspec import GitIgnoreSpec

from bot import data
from bot.settings import Settings
from bot.settings.model import REPORT_DIR, with_plain_brackets

TEXT_DOCUMENTS = (".md", ".mdx", ".markdown", ".rst", ".adoc", ".asciidoc", ".txt")
OFFICE_DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages")
MAX_DATA_CHARS = 100_000  # a data file with more changes is set aside
_LIGATURES = str.maketrans({"œ": "oe", "Œ": "Oe", "æ": "ae", "Æ": "Ae", "ß": "ss"})
_REPORT_NAME = re.compile(r"\d{4}-\d\d-\d\d-(?:pr-\d+-[a-z0-9._-]+|[a-z0-9-]+\.debate(?:-\d+)?)\.md")
_HASHED_NAME = re.compile(
    r"(?:[.-]|^(?=[a-f\d]{8}))(?=[\w-]*[A-Z\d])[\w-]{8,64}(?:\.chunk|\.bundle)?\.(?:[cm]?js|css)$"
)
_MAX_ALTERNATIVES = 256
_MAX_STARS = 4
_BRACKETS = re.compile(r"((?<!\\)\[[^\]/]*\]+)")
_MAX_BRACKETS = 6  # a pattern with more pairs is read with all of them as sets, and with all as names


@cache
def listed(kind: str) -> frozenset[str]:
    """Returns one list of `paths.yml`, in lower case."""
    return frozenset(data.load("paths.yml")[kind].lower().split())


def decode_path(name: bytes | str) -> str:
    """Reads a file's name as UTF-8, or else as Windows-1252. A name is too short to guess its encoding."""
    raw = os.fsencode(name)
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw.decode("cp1252", errors="replace")


def name_of(path: str) -> str:
    return path.rpartition("/")[2]


def folder_of(path: str) -> str:
    return path.rpartition("/")[0]


def stem_of(path: str) -> str:
    return name_of(path).rpartition(".")[0]


def extension(path: str) -> str:
    _, dot, ending = name_of(path).rpartition(".")
    return dot + ending.lower() if dot else ""


def folders_above(path: str) -> list[str]:
    """Lists the folders from the root down, each ready to take a name: "", "src/", "src/app/"."""
    return ["", *(path[: slash.end()] for slash in re.finditer("/", path))]


def words_of(text: str) -> list[str]:
    """Splits a name into its words: `CheckoutPRD_v2` gives checkout, prd and v."""
    return [word.lower() for word in re.findall(r"[A-Z]{2,}s?(?![a-z])|[A-Z]?[a-z]+|[A-Z]", text)]


def unaccented(text: str) -> str:
    """Drops the accents, as people do in the name of a branch or a file."""
    letters = unicodedata.normalize("NFD", text.translate(_LIGATURES))
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", letters))


def matches(globs: Iterable[str], path: str) -> bool:
    """Matches as `.gitignore` does, with `{a,b}` too. A pattern also matches the name that it spells out."""
    patterns = tuple(globs)
    return bool(patterns) and _spec(patterns).match_file(path)


def is_quick_to_match(pattern: str) -> bool:
    """A pull request can write git's patterns, and one with many stars takes years to match."""
    return len(re.findall(r"\*+", pattern)) <= _MAX_STARS


@lru_cache(maxsize=4096)
def _spec(globs: tuple[str, ...]) -> GitIgnoreSpec:
    return spec_of(each for glob in globs for each in _readings(glob))


def _readings(glob: str) -> list[str]:
    """Each pair of brackets may be a set of characters, or part of a name such as `[tenant]`."""
    found: list[str] = []
    for pattern in dict.fromkeys([*without_braces(glob), glob]):
        pieces = _BRACKETS.split(pattern)
        if len(pieces) // 2 <= _MAX_BRACKETS:
            found += map("".join, product(*({piece, with_plain_brackets(piece)} for piece in pieces)))
        found += [pattern, with_plain_brackets(pattern)]
    if glob.startswith(("!", "#")):
        found.append("\\" + with_plain_brackets(glob))
    return list(dict.fromkeys(found))


def spec_of(patterns: Iterable[str]) -> GitIgnoreSpec:
    """Passes over a broken pattern, as git does."""
    valid = []
    # Python warns of a name such as `[[...slug]]`, which looks like a set inside a set.
    with warnings.catch_warnings(action="ignore", category=FutureWarning):
        for pattern in patterns:
            with suppress(ValueError, re.error):
                GitIgnoreSpec.from_lines([pattern])
                valid.append(pattern)
        return GitIgnoreSpec.from_lines(valid)


def without_braces(glob: str) -> list[str]:
    found = [""]
    for index, piece in enumerate(re.split(r"\{([^{},]*,[^{}]*)\}", glob)):
        choices = [choice.strip() for choice in piece.split(",")] if index % 2 else [piece]
        found = [start + choice for start in found for choice in choices][:_MAX_ALTERNATIVES]
    return found


def is_prd(path: str, settings: Settings) -> bool:
    """Tells whether a file states requirements. In doubt it is code, since a PRD may be set not to block."""
    ending = extension(path)
    if settings.prd_paths is not None:
        readable = ending in OFFICE_DOCUMENTS or ending not in listed("binary")
        return readable and matches(settings.prd_paths, path)
    if ending not in TEXT_DOCUMENTS + OFFICE_DOCUMENTS or is_never_prd(path):
        return False
    path = unaccented(path)
    return matches(listed("prd_layouts"), path.lower()) or _is_named_prd(path) or _is_in_prd_folder(path)


def is_never_prd(path: str) -> bool:
    """Tells whether a document is a template, a task list, or something that a tool or an agent obeys."""
    return matches(listed("never_prd"), path.lower()) or bool({"template", "tmpl"} & _name_words(path))


def _is_named_prd(path: str) -> bool:
    folders, stem, words = path.lower().split("/")[:-1], stem_of(path), _name_words(path)
    if any(title in re.sub("[^a-z]", "", stem.lower()) for title in listed("prd_titles")):
        return True
    in_capitals = re.search(r"(?<![A-Z])PRD(?![A-Z])", stem) is not None
    if not (in_capitals or "prd" in words) or _means_production(folders, path):
        return False
    return extension(path) != ".txt" or in_capitals or stem.lower() == "prd" or _is_documentation(folders)


def _is_in_prd_folder(path: str) -> bool:
    *folders, name = path.lower().split("/")
    names = {"prd", "prds", *listed("prd_titles")}
    at = next((at for at, folder in enumerate(folders) if re.sub("[-_. ]", "", folder) in names), None)
    # A PDF in such a folder is more often a mock-up than the requirements.
    if at is None or extension(path) == ".pdf" or _means_production(folders[:at], path):
        return False
    needs_more = folders[at] == "prd" and (extension(path) == ".txt" or name.startswith("readme."))
    return not needs_more or _is_documentation(folders[:at])


def _means_production(folders: list[str], path: str) -> bool:
    """Tells whether "prd" names an environment or an agent's command here. The nearest folder decides."""
    if extension(path) == ".txt" and _name_words(path) & listed("operations"):
        return True
    for folder in reversed(folders):
        if folder in listed("documentation") | {"prds"}:
            return False
        if folder.strip("._") in listed("operations"):
            return True
    return False


def _is_documentation(folders: list[str]) -> bool:
    return not listed("documentation").isdisjoint(folders)


def _name_words(path: str) -> set[str]:
    return {*words_of(stem_of(path)), *re.findall("[a-z]+", stem_of(path).lower())}


def is_code(path: str) -> bool:
    return extension(path) in listed("code")


def is_built(path: str) -> bool:
    *folders, name = path.lower().split("/")
    return name.endswith(tuple(listed("built_endings"))) or not listed("built_folders").isdisjoint(folders)


def is_named_as_bundle(path: str) -> bool:
    *folders, name = path.split("/")
    return not listed("bundle_folders").isdisjoint(folders) and bool(_HASHED_NAME.search(name[-100:]))


def is_data(path: str) -> bool:
    return extension(path) in listed("data") and name_of(path).lower() not in listed("never_data")


def is_report(path: str, settings: Settings) -> bool:
    """A folder that the team chose may hold other documents, so there the name must be a report's too."""
    folder, _, name = path.rpartition("/")
    if folder == settings.report_dir and _REPORT_NAME.fullmatch(name):
        return True
    return path.startswith(f"{REPORT_DIR}/") and path.endswith(".md")


def is_env_file(path: str) -> bool:
    return name_of(path).lower().startswith(".env") or extension(path) == ".env"


def may_be_context(path: str, settings: Settings) -> bool:
    """Tells whether a file outside the change may be shown to a model."""
    return not (
        is_env_file(path) or is_report(path, settings) or is_built(path) or matches(settings.ignore, path)
    )
