"""Finds what the code was meant to do: the specs on the base that a change points to, and its issues."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from urllib.parse import quote, unquote

from bot.diff.hunks import file_lines
from bot.diff.listing import one_line
from bot.paths import (
    OFFICE_DOCUMENTS,
    TEXT_DOCUMENTS,
    extension,
    is_prd,
    listed,
    may_be_context,
    name_of,
    stem_of,
    unaccented,
    words_of,
)
from bot.record.subject import Passage, Tree
from bot.secrets.detect import mask
from bot.settings import Settings
from bot.subject.shards import home_of, listed_by

MAX_SPECS = 3
_MAIN_WORDS = frozenset({"prd", "spec", "specification", "requirement", "exigence", "proposal", "bugfix"})
_SPEC_WORDS = _MAIN_WORDS | {"rfc", "adr", "design", "plan", "conception"}
# Words that say what kind of document this is, and not what it is about. They have lost a final s.
_KIND_WORDS = _SPEC_WORDS | {
    *("doc", "product", "task", "readme", "index", "feature", "feat", "v", "the", "a"),
    *("produit", "fonctionnelle", "technique", "le", "la", "l", "de", "du", "d"),
}
_FRENCH_TITLE = re.compile("cahiers?[-_ ]?des?[-_ ]?charges", re.IGNORECASE)
_TICKET = re.compile(r"(?<![a-z0-9])[a-z]{2,10}-\d{2,7}(?![a-z0-9])")
_MENTION = re.compile(r"[\w./%+@-]+")


Issues = Callable[[], Sequence[Passage]]  # asks GitHub, so it is called only when there is code to judge


def spec_paths(
    description: str,
    branch: str,
    changed: Sequence[str],
    debated: Collection[str],
    settings: Settings,
    base: Tree | None,
) -> list[str]:
    """Lists the specs, the surest first. `debated` names the edited PRDs, whose new text is given instead.

    The author writes the description and the branch's name, so they choose documents and are never one.
    """
    if base is None or not changed:
        return []
    specs = sorted(path for path in base.paths() if _is_spec(path, settings))
    found = [
        *_mentioned(specs, description),
        *_named_like_branch(specs, branch),
        *_beside(specs, [*changed, *debated], settings),
    ]
    chosen = [path for path in dict.fromkeys(found) if path not in debated][:MAX_SPECS]
    # An index holds no requirement itself.
    whole = (one for path in chosen for one in (path, *listed_by(path, base, settings)))
    return [path for path in dict.fromkeys(whole) if path not in debated]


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
    if not listed("archives").isdisjoint(path.lower().split("/")):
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
    """Finds specs by path, by a link that ends in it, by folder, or by a file name that only one has."""
    plain = {path: "/" + unaccented(path) for path in specs}
    found = []
    for mention in _mentions(description, plain.values()):
        whole = [path for path in specs if mention.endswith(plain[path])]
        short = [path for path in specs if plain[path].endswith(mention) and name_of(path) != "README.md"]
        inside = [path for path in specs if mention.endswith(home_of(plain[path])) and _owns_folder(path)]
        found += [max(whole, key=len)] if whole else short if len(short) == 1 else _main_first(inside)
    return found


def _mentions(description: str, paths: Collection[str]) -> list[str]:
    """Lists what may be a path in the text. A known name stays whole, with its spaces and brackets."""
    text = unaccented(unquote(description))
    names = {name for path in paths for name in path.split("/") if name and not _MENTION.fullmatch(name)}
    for name in sorted(names, key=lambda name: (-len(name), name)):
        text = text.replace(name, quote(name))
    words = (unquote(word) for word in dict.fromkeys(_MENTION.findall(text)))
    return ["/" + word.strip("./") for word in words if "/" in word or "." in word.strip(".")]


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
    siblings = {(home_of(path), _topic(path)) for path in documents}
    found = []
    for path in specs:
        if _owns_folder(path):
            inside = (each for each in changed if each != path and each.startswith(home_of(path) + "/"))
            is_pointed_to = any(inside)
        else:
            is_pointed_to = bool(_topic(path)) and (home_of(path), _topic(path)) in siblings
        # One that the change edits is in the diff already.
        if is_pointed_to and path not in changed and (is_prd(path, settings) or _is_main(path)):
            found.append(path)
    return _main_first(found)


def _topic(path: str) -> frozenset[str]:
    """Says what a document is about, by its own name or else by its folder's."""
    return _own_topic(path) or _words(name_of(home_of(path))) - _KIND_WORDS


def _own_topic(path: str) -> frozenset[str]:
    return _words(stem_of(path)) - _KIND_WORDS


def _owns_folder(path: str) -> bool:
    """Tells whether it is named for its kind alone, as `spec.md` is, in a folder named for the topic."""
    return not _own_topic(path) and bool(_topic(path))


def _is_main(path: str) -> bool:
    return not _words(name_of(path)).isdisjoint(_MAIN_WORDS)


def _main_first(paths: Sequence[str]) -> list[str]:
    return sorted(paths, key=lambda path: not _is_main(path))


def _words(text: str) -> frozenset[str]:
    """Splits a name into words, without accents and plurals, since a branch may have neither."""
    words = words_of(_FRENCH_TITLE.sub("-prd-", unaccented(text)))
    return frozenset(re.sub("(?<=.)s$|(?<=[ae]u)x$", "", word) for word in words)
