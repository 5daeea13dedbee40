"""What the code was meant to do: the specs on the base that a change points to, and the issues it closes."""

import re
import unicodedata
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from urllib.parse import unquote

from bot.diff.hunks import file_lines
from bot.diff.listing import one_line
from bot.paths import OFFICE_DOCUMENTS, TEXT_DOCUMENTS, extension, is_prd, may_be_context, name_of, words_of
from bot.record.subject import Passage, Tree
from bot.secrets.detect import mask
from bot.settings import Settings

MAX_SPECS = 3
_SPEC_WORDS = frozenset(
    {"prd", "spec", "specification", "requirement", "rfc", "adr", "design", "proposal", "plan"}
)
# Words that say what kind of document this is, and not what it is about.
_KIND_WORDS = _SPEC_WORDS | {"doc", "product", "task", "readme", "index", "feature", "feat", "v", "the", "a"}
_TICKET = re.compile(r"(?<![a-z0-9])[a-z]{2,10}-\d{2,7}(?![a-z0-9])")
_MENTION = re.compile(r"[\w./%+@-]+")


@dataclass(frozen=True)
class Pointers:
    """What may name a spec. The author writes these, so they choose documents and are never one."""

    description: str
    branch: str
    changed: Sequence[str]


Issues = Callable[[], Sequence[Passage]]  # asks GitHub, so it is called only when there is code to judge


def spec_paths(
    pointers: Pointers, settings: Settings, base: Tree | None, debated: Collection[str]
) -> list[str]:
    """The surest first. `debated` names the PRDs that the change edits, whose new text is given instead."""
    if base is None or not pointers.changed:
        return []
    specs = sorted(path for path in base.paths() if _is_spec(path, settings))
    found = [
        *_mentioned(specs, pointers.description),
        *_named_like_branch(specs, pointers.branch),
        *_beside(specs, [*pointers.changed, *debated], settings),
    ]
    return [path for path in dict.fromkeys(found) if path not in debated][:MAX_SPECS]


def specs(paths: Sequence[str], files: Mapping[str, bytes]) -> dict[str, Passage]:
    texts = {path: "\n".join(file_lines(files.get(path, b""))).strip() for path in paths}
    return {
        path: Passage(f"{one_line(path)} (as it was before this change)", mask(text))
        for path, text in texts.items()
        if text and "\0" not in text
    }


def _is_spec(path: str, settings: Settings) -> bool:
    ending = extension(path)
    if ending in OFFICE_DOCUMENTS or (ending not in TEXT_DOCUMENTS and settings.prd_paths is None):
        return False
    # A folder counts by its whole name: spec-parser/ holds no spec.
    folders = (_words(folder) for folder in path.split("/")[:-1])
    says_so = _words(name_of(path)) & _SPEC_WORDS or any(
        each & _SPEC_WORDS and each <= _KIND_WORDS for each in folders
    )
    is_chore = "template" in _words(path) or name_of(path).lower().startswith(("tasks.", "tasks-"))
    # A requirements.txt lists packages.
    by_name = ending in TEXT_DOCUMENTS and ending != ".txt" and says_so and not is_chore
    return bool(by_name or is_prd(path, settings)) and may_be_context(path, settings)


def _mentioned(specs: Sequence[str], description: str) -> list[str]:
    """By path, by a link that ends in the path, by the folder, or by a file name that only one spec has."""
    found = []
    for word in dict.fromkeys(_MENTION.findall(description)):
        mention = "/" + _composed(unquote(word)).strip("./")
        if "/" not in word and "." not in mention:
            continue
        whole = [path for path in specs if mention.endswith("/" + _composed(path))]
        short = [path for path in specs if _composed(path).endswith(mention) and name_of(path) != "README.md"]
        inside = [path for path in specs if _owns_folder(path) and mention.endswith("/" + _folder(path))]
        found += [max(whole, key=len)] if whole else short if len(short) == 1 else _main_first(inside)
    return found


def _named_like_branch(specs: Sequence[str], branch: str) -> list[str]:
    """`feature/gift-cards` points to `prd/gift-cards.md`, and `SHOP-12-fix` to `specs/shop-12.md`."""
    words, tickets = _words(branch), set(_TICKET.findall(branch.lower()))
    by_ticket = [path for path in specs if tickets.intersection(_TICKET.findall(path.lower()))]
    # Every ticket of a project begins with the same word.
    titled = (path for path in specs if _topic(_TICKET.sub("", path.lower())))
    topics = {path: topic for path in titled if (topic := _topic(path)) and topic <= words}
    best = max(map(len, topics.values()), default=0)
    return _main_first(by_ticket) + _main_first([path for path in topics if len(topics[path]) == best])


def _beside(specs: Sequence[str], changed: Sequence[str], settings: Settings) -> list[str]:
    """`specs/001-cards/tasks.md` points to `spec.md` there, and `tasks-prd-cards.md` to `prd-cards.md`."""
    documents = [path for path in changed if extension(path) in TEXT_DOCUMENTS]
    siblings = {(_folder(path), _topic(path)) for path in documents}
    found = []
    for path in specs:
        if _owns_folder(path):
            inside = (each for each in changed if each != path and each.startswith(_folder(path) + "/"))
            is_pointed_to = any(inside)
        else:
            is_pointed_to = bool(_topic(path)) and (_folder(path), _topic(path)) in siblings
        # One that the change edits is in the diff already.
        if is_pointed_to and path not in changed and (is_prd(path, settings) or _is_main(path)):
            found.append(path)
    return _main_first(found)


def _topic(path: str) -> frozenset[str]:
    """What a document is about, by its own name or else by its folder's."""
    return _own_topic(path) or _words(name_of(_folder(path))) - _KIND_WORDS


def _own_topic(path: str) -> frozenset[str]:
    return _words(name_of(path).rpartition(".")[0]) - _KIND_WORDS


def _owns_folder(path: str) -> bool:
    """Whether it is named for its kind alone, as `spec.md` is, in a folder that is named for the topic."""
    return not _own_topic(path) and bool(_topic(path))


def _is_main(path: str) -> bool:
    return not _words(name_of(path)).isdisjoint({"prd", "spec", "specification", "requirement"})


def _main_first(paths: Sequence[str]) -> list[str]:
    return sorted(paths, key=lambda path: not _is_main(path))


def _folder(path: str) -> str:
    return path.rpartition("/")[0]


def _words(text: str) -> frozenset[str]:
    return frozenset(word.removesuffix("s") or word for word in words_of(text))


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)
