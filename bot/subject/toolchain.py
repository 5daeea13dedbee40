"""Finds the versions of the languages that a change is written in. Only version numbers leave a manifest."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from bot import data
from bot.diff.listing import one_line
from bot.paths import extension, folders_above, may_be_context, name_of
from bot.record.subject import Tree
from bot.secrets.detect import mask
from bot.settings import Settings
from bot.text import decode

MAX_MANIFESTS = 8
_MAX_READ = 30
_VERSION = r"([<>=~^! ]{0,4}v?\d[\d._x*]{0,12}(?:[, |]{1,4}[<>=~^!]{1,2} ?\d[\d.x*]{0,12}){0,3})"


def manifest_paths(changed: Sequence[str], settings: Settings, tree: Tree | None) -> list[str]:
    """Lists the manifests of each changed file's language that lie above it, the most used first."""
    present = tree.paths() if tree and changed else ()
    uses = Counter(each for path in changed for each in _manifests_above(path) if each in present)
    return [path for path, _ in uses.most_common() if may_be_context(path, settings)][:_MAX_READ]


def toolchain(changed: Sequence[str], manifests: Mapping[str, bytes]) -> str:
    """Returns a line such as `Python >=3.11 (pyproject.toml)`, from the nearest manifests that tell."""
    versions = {path: ", ".join(_versions(path, text)) for path, text in manifests.items()}
    uses: Counter[str] = Counter()
    for path in changed:
        uses.update({name_of(each): each for each in _manifests_above(path) if versions.get(each)}.values())
    return mask(
        "; ".join(f"{versions[path]} ({one_line(path)})" for path, _ in uses.most_common(MAX_MANIFESTS))
    )


def _manifests_above(path: str) -> list[str]:
    """Lists where the manifests for a file could lie, from the root down. A manifest is its own."""
    kinds = data.load("manifests.yml").items()
    names = [name for name, kind in kinds if name == name_of(path) or extension(path) in kind["for"].split()]
    return [folder + name for folder in folders_above(path) for name in sorted(names)]


def _versions(path: str, content: bytes) -> Iterator[str]:
    text = decode(content[:200_000])
    for tool, before in data.load("manifests.yml")[name_of(path)]["tools"].items():
        if found := re.search(before + _VERSION, text, re.MULTILINE):
            yield f"{tool} {found[1].strip()}"
