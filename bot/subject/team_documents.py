"""Finds the documents on the base that hold a team's rules for a change, through links and imports."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from bot.code.repository import RepositoryFiles
from bot.code.trees import behind_links, read_present
from bot.diff.hunks import file_lines
from bot.diff.listing import one_line
from bot.diff.prose import prose_of
from bot.paths import extension, folder_of, folders_above, listed, matches, may_be_context, name_of
from bot.record.subject import Passage, Tree
from bot.secrets.masking import masked_text
from bot.settings import Settings
from bot.subject.context import topics
from bot.subject.excerpts import excerpts
from bot.subject.scoped_rules import RULE_FOLDERS, rule_for

MAX_KNOWLEDGE_FILES = 30
_MAX_SCOPED_FILES = 300  # Only its text tells whether such a file applies, so they have a count of their own.
_IMPORT_DEPTH = 5
_AGENT_FILES = ("REVIEW.md", "AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md")
_GUIDES = (".github/REVIEW.md", ".github/copilot-instructions.md")
_IMPORT = re.compile(r"(?<![\w/])@((?:\\ |[\w./+-]){1,300})")


def knowledge(changed: Sequence[str], settings: Settings, base: Tree | None) -> tuple[Passage, ...]:
    """Returns the team's documents for these files, masked and within the budget, the weightiest first."""
    if base is None or not changed or not settings.knowledge_tokens:
        return ()
    by_text: dict[str, str] = {}
    for path, text in _Documents(changed, settings, base).texts().items():
        by_text.setdefault(text, path)  # CLAUDE.md is often a copy of AGENTS.md.
    documents = [Passage(one_line(path), text) for text, path in by_text.items() if text]
    favoured = [p for p in by_text.values() if matches(settings.knowledge, p) or name_of(p) == "REVIEW.md"]
    return excerpts(documents, topics(changed), settings.knowledge_tokens, set(map(one_line, favoured)))


class _Documents:
    def __init__(self, changed: Sequence[str], settings: Settings, base: Tree) -> None:
        self._changed, self._settings, self._base = changed, settings, base
        self._present = base.paths()
        self._repository = RepositoryFiles(settings, (), base)
        counts = Counter(folder for path in changed for folder in folders_above(path))
        self._folders = [folder for folder, _ in counts.most_common()]
        self._chosen = sorted(path for path in self._present if matches(settings.knowledge, path))

    def texts(self) -> dict[str, str]:
        agents = [folder + name for folder in self._folders for name in _AGENT_FILES]
        # Many chosen files must not crowd out the root's own rules.
        texts = self._read([*agents[: len(_AGENT_FILES)], *self._chosen, *agents, *_GUIDES])
        scoped = self._read((path for path in self._scoped() if path not in texts), _MAX_SCOPED_FILES)
        texts |= {path: rule for path in scoped if (rule := rule_for(self._changed, path, scoped[path]))}
        latest = texts
        for _ in range(_IMPORT_DEPTH):
            imports = [target for path, text in latest.items() for target in self._imports(path, text)]
            latest = self._read(path for path in imports if path not in texts and self._may_follow(path))
            texts |= latest
        return texts

    def _read(self, paths: Iterable[str], most: int = MAX_KNOWLEDGE_FILES) -> dict[str, str]:
        real = {path: behind_links(self._base, path) for path in dict.fromkeys(paths)}
        usable = [path for path in real if self._is_usable(path, real[path])][:most]
        files = read_present(self._base, (real[path] for path in usable))
        texts = {path: "\n".join(file_lines(files.get(real[path], b""))).strip() for path in usable}
        return {path: masked_text(real[path], text) for path, text in texts.items() if "\0" not in text}

    def _is_usable(self, path: str, real: str) -> bool:
        is_text = real in self._present and extension(real) not in listed("binary")
        return is_text and may_be_context(path, self._settings) and (real == path or self._may_follow(real))

    def _may_follow(self, path: str) -> bool:
        """Tells whether a link or an import may lead here. It opens nothing that a look-up could not."""
        real = behind_links(self._base, path)
        return (
            real in self._present and may_be_context(real, self._settings) and self._repository.allows(real)
        )

    def _scoped(self) -> Iterator[str]:
        for kind in RULE_FOLDERS:
            paths = sorted(path for path in self._present if path.endswith(kind.ending))
            for folder in self._folders if paths else ():
                real = behind_links(self._base, folder + kind.name)
                inside = (path.removeprefix(real) for path in paths if path.startswith(f"{real}/"))
                yield from (folder + kind.name + name for name in inside)

    def _imports(self, path: str, text: str) -> Iterator[str]:
        """Yields what each `@path` outside code means: a file beside the document, or else from the root."""
        homes = folder_of(behind_links(self._base, path)), folder_of(path), ""
        for written in _IMPORT.findall(prose_of(text)) if "@" in text else ():
            name = written.replace("\\ ", " ").rstrip(".")
            meant = (posixpath.normpath(posixpath.join(home, name)) for home in homes)
            yield next((one for one in meant if behind_links(self._base, one) in self._present), "")
