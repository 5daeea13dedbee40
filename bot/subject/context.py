"""What the seats know beside the change: the team's rules and the toolchain."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from bot.diff.hunks import file_lines
from bot.diff.listing import one_line
from bot.paths import extension, folders_above, listed, matches, may_be_context, name_of, words_of
from bot.record.subject import Passage, Tree
from bot.secrets.detect import mask
from bot.secrets.masking import masked_text
from bot.settings import Settings
from bot.subject.cursor_rules import cursor_rule_paths, is_cursor_rule, rule_for
from bot.subject.excerpts import excerpts
from bot.text import CHARS_PER_TOKEN, decode, tokens

MAX_KNOWLEDGE_FILES = 30
MAX_MANIFESTS = 8
_AGENT_FILES = ("REVIEW.md", "AGENTS.md", "CLAUDE.md")
_GUIDES = (
    ".github/REVIEW.md",
    ".github/copilot-instructions.md",
    "CONTRIBUTING.md",
    ".github/CONTRIBUTING.md",
    "docs/CONTRIBUTING.md",
)
_CUT = "\n[the rest is left out]"
_VERSION = r"([<>=~^! ]{0,4}v?\d[\d._x*]{0,12}(?:[, |]{1,4}[<>=~^!]{1,2} ?\d[\d.x*]{0,12}){0,3})"
_PACKAGES = ("node", "typescript", "react", "next", "vue", "svelte", "@angular/core")
# For each manifest, the tools whose version it gives and the text before that version.
_MANIFESTS: Mapping[str, Mapping[str, str]] = {
    "pyproject.toml": {"Python": r"^(?:requires-)?python ?= ?[\"']"},
    "setup.cfg": {"Python": r"^python_requires ?="},
    "setup.py": {"Python": r"python_requires ?= ?[\"']"},
    ".python-version": {"Python": "^"},
    "package.json": {name: f'"{name}": ?"' for name in _PACKAGES},
    ".nvmrc": {"node": "^"},
    "go.mod": {"Go": "^go "},
    "Cargo.toml": {"Rust edition": '^edition ?= ?"', "Rust": '^rust-version ?= ?"'},
    "pom.xml": {"Java": r"<(?:java\.version|maven\.compiler\.(?:release|source)|release)>"},
    "build.gradle": {"Java": r"(?:JavaLanguageVersion\.of\(|JavaVersion\.VERSION_)"},
    "build.gradle.kts": {"Java": r"(?:JavaLanguageVersion\.of\(|JavaVersion\.VERSION_|jvmToolchain\()"},
    "composer.json": {"PHP": '"php": ?"'},
    "Gemfile": {"Ruby": "^ruby [\"']", "Rails": "^gem [\"']rails[\"'], [\"']"},
    ".ruby-version": {"Ruby": "^"},
    "mix.exs": {"Elixir": 'elixir: "'},
    "pubspec.yaml": {"Dart": "^  sdk: [\"']?"},
    "Package.swift": {"Swift": "swift-tools-version:"},
    "CMakeLists.txt": {"C++": "CMAKE_CXX_STANDARD "},
    "global.json": {".NET SDK": '"version": ?"'},
}


def knowledge_paths(changed: Sequence[str], settings: Settings, base: Tree | None) -> list[str]:
    """The files that hold the rules for these changes, the weightiest first."""
    if base is None or not changed or not settings.knowledge_tokens:
        return []
    present = set(base.paths())
    chosen = (
        sorted(path for path in present if matches(settings.knowledge, path)) if settings.knowledge else []
    )
    folders = Counter(folder for path in changed for folder in folders_above(path))
    agents = [folder + name for folder, _ in folders.most_common() for name in _AGENT_FILES]
    # Many chosen files must not crowd out the root's own rules.
    wanted = [*agents[: len(_AGENT_FILES)], *chosen, *agents, *_GUIDES]

    def usable(paths: Sequence[str]) -> list[str]:
        texts = (path for path in paths if path in present and extension(path) not in listed("binary"))
        return [path for path in dict.fromkeys(texts) if may_be_context(path, settings)][:MAX_KNOWLEDGE_FILES]

    # Only its text tells whether a Cursor rule applies, so those have a count of their own.
    return list(dict.fromkeys([*usable(wanted), *usable(cursor_rule_paths(present, folders))]))


def knowledge(
    paths: Sequence[str], files: Mapping[str, bytes], changed: Sequence[str], settings: Settings
) -> tuple[Passage, ...]:
    by_text: dict[str, str] = {}
    favoured = set()
    for path in paths:
        text = "\n".join(file_lines(files.get(path, b""))).strip()
        is_chosen = matches(settings.knowledge, path)
        if is_cursor_rule(path) and not is_chosen:
            text = rule_for(changed, path, text)
        if text and "\0" not in text:
            by_text.setdefault(masked_text(path, text), path)  # CLAUDE.md is often a copy of AGENTS.md
        if is_chosen or name_of(path) == "REVIEW.md":
            favoured.add(one_line(path))
    documents = [Passage(one_line(path), text) for text, path in by_text.items()]
    return excerpts(documents, topics(changed), settings.knowledge_tokens, favoured)


def topics(changed: Sequence[str]) -> set[str]:
    """The words in the changed paths, by which a section is known to be about this change."""
    return {word for path in changed for word in words_of(path) if len(word) > 3}


def within(passages: Sequence[Passage], max_tokens: int) -> tuple[Passage, ...]:
    """Short passages stay whole, and long ones share what is left."""
    kept = {}
    by_size = sorted(range(len(passages)), key=lambda index: len(passages[index].text))
    for done, index in enumerate(by_size):
        heading, text = passages[index].heading, passages[index].text
        share = max_tokens // (len(passages) - done) - tokens(heading)
        if tokens(text) > share:
            size = max(share * CHARS_PER_TOKEN - len(_CUT), 0)
            start = text[:size].encode(errors="replace")[:size].decode(errors="ignore")
            whole_lines = start.rpartition("\n")[0]
            text = start and (whole_lines if len(whole_lines) > len(start) // 2 else start) + _CUT
        if text:
            kept[index] = Passage(heading, text)
            max_tokens -= tokens(heading) + tokens(text)
    return tuple(kept[index] for index in sorted(kept))


def instructions(changed: Sequence[str], settings: Settings) -> dict[str, tuple[str, ...]]:
    rules = [(rule.paths, mask(rule.text)) for rule in settings.instructions]
    texts = {path: tuple(text for globs, text in rules if matches(globs, path)) for path in changed}
    return {path: found for path, found in texts.items() if found}


def manifest_paths(changed: Sequence[str], settings: Settings, tree: Tree | None) -> list[str]:
    """The nearest manifest of each kind above the changed files, the most used first."""
    if tree is None or not changed:
        return []
    by_folder: dict[str, list[str]] = {}
    for path in sorted(tree.paths()):
        if name_of(path) in _MANIFESTS and may_be_context(path, settings):
            by_folder.setdefault(path.removesuffix(name_of(path)), []).append(path)
    uses: Counter[str] = Counter()
    for path in changed:
        above = (each for folder in folders_above(path) for each in by_folder.get(folder, ()))
        uses.update({name_of(each): each for each in above}.values())
    return [path for path, _ in uses.most_common(MAX_MANIFESTS)]


def toolchain(paths: Sequence[str], files: Mapping[str, bytes]) -> str:
    """Such as `Python >=3.11 (pyproject.toml)`. Only version numbers leave a manifest."""
    found = ((path, ", ".join(_versions(path, files[path]))) for path in paths if path in files)
    return mask("; ".join(f"{versions} ({one_line(path)})" for path, versions in found if versions))


def _versions(path: str, data: bytes) -> Iterator[str]:
    text = decode(data[:200_000])
    for tool, before in _MANIFESTS[name_of(path)].items():
        if found := re.search(before + _VERSION, text, re.MULTILINE):
            yield f"{tool} {found[1].strip()}"
