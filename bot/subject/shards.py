"""Finds the files that make up one PRD: those in its folder, and those that its index lists."""

import re
from collections.abc import Collection, Sequence
from urllib.parse import unquote

from bot.code.trees import read_present
from bot.diff.hunks import file_lines
from bot.diff.listing import one_line
from bot.paths import (
    TEXT_DOCUMENTS,
    extension,
    folder_of,
    is_never_prd,
    is_prd,
    listed,
    may_be_context,
    name_of,
    stem_of,
)
from bot.record.subject import Passage, Tree
from bot.secrets.masking import masked_text
from bot.settings import Settings

MAX_NEIGHBOURS = 60
_OPENSPEC_CHANGE = re.compile(r"(?:.*/)?openspec/changes/[^/]+(?=/)")
# The target of a link in Markdown or AsciiDoc, an include, or an entry of a Sphinx toctree.
_TARGET = re.compile(
    r"\]\(<?([^#>\"]+?)[#>\")]|\]: +(\S+)|(?:include::|xref:|link:) ?([^\[]+)|^\s+([\w./-]+)$"
)


def home_of(path: str) -> str:
    """Returns the folder that a document belongs to. OpenSpec keeps the deltas of a change further down."""
    change = _OPENSPEC_CHANGE.match(path)
    return change[0] if change else folder_of(path)


def named_by(path: str, tree: Tree, settings: Settings) -> list[str]:
    """Lists a document with its shards. For a folder, it lists the PRDs in it, or else all its documents."""
    if path in tree.paths():
        return [path, *listed_by(path, tree, settings)]
    documents = [one for one in _documents_below(path, tree.paths(), settings) if not is_never_prd(one)]
    chosen = [one for one in documents if is_prd(one, settings)] or documents
    indexes = (one for one in chosen if _is_named_index(one, settings))
    in_order = (shard for index in indexes for shard in (index, *listed_by(index, tree, settings)))
    return list(dict.fromkeys([*in_order, *chosen]))


def listed_by(path: str, tree: Tree, settings: Settings) -> list[str]:
    """Lists the shards that an index names, in its order. A document that is no index has none."""
    below = _documents_below(folder_of(path), tree.paths(), settings)
    prefix = path.removesuffix(name_of(path))
    by_target = {name: one for one in below if one != path for name in (one, one.rpartition(".")[0])}
    rows = [row for row in file_lines(tree.read([path]).get(path, b"")) if row.strip()]
    targets = (next(filter(None, found.groups())) for row in rows for found in _TARGET.finditer(row[:1000]))
    names = (prefix + unquote(target).strip().removeprefix("./") for target in targets)
    shards = [by_target[name] for name in names if name in by_target]
    is_index = _is_named_index(path, settings) or 2 * len(shards) >= len(rows)
    return list(dict.fromkeys(shards)) if is_index else []


def neighbours(
    debated: Sequence[str], tree: Tree | None, hidden: Collection[str], settings: Settings
) -> list[Passage]:
    """Names the PRDs beside the debated ones, and gives the text of those that are shards of the same one."""
    present = [path for path in (tree.paths() if tree else ()) if path not in hidden]
    names, shards = [], []
    for home in dict.fromkeys(map(home_of, debated)):
        beside = [one for one in _documents_below(home, present, settings) if home_of(one) == home]
        documents = [path for path in beside if is_prd(path, settings)]
        others = [path for path in documents if path not in debated]
        names += others
        shards += others if _holds_one_prd(home, documents, settings) else []
    if not names:
        return []
    files = read_present(tree, shards[:MAX_NEIGHBOURS])
    texts = {path: "\n".join(file_lines(data)).strip() for path, data in files.items() if b"\0" not in data}
    return [
        Passage("Their names", "\n".join(map(one_line, names[:MAX_NEIGHBOURS]))),
        *(Passage(one_line(path), masked_text(path, text)) for path, text in texts.items() if text),
    ]


def _holds_one_prd(folder: str, documents: Sequence[str], settings: Settings) -> bool:
    """Tells whether a folder has an index or a topic of its own, unlike a `prd/` full of separate ones."""
    is_general = name_of(folder).lower() in {"", "prd", "prds", *listed("documentation")}
    return not is_general or any(_is_named_index(path, settings) for path in documents)


def _is_named_index(path: str, settings: Settings) -> bool:
    """Tells whether its name makes it an index. A project's own README lists documents that are no shards."""
    stem = stem_of(path).lower()
    return stem in listed("indexes") and (stem != "readme" or is_prd(path, settings))


def _documents_below(folder: str, paths: Collection[str], settings: Settings) -> list[str]:
    below = (path for path in paths if not folder or path.startswith(f"{folder}/"))
    texts = (path for path in below if extension(path) in TEXT_DOCUMENTS)
    return sorted(path for path in texts if may_be_context(path, settings))
