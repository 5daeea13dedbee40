"""Reads the rule files of Cursor, Claude Code and Copilot, whose front matter says which files they cover."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.paths import matches

_FRONT_MATTER = re.compile(r"---[ \t]*\n(.*?)^---[ \t]*$", re.DOTALL | re.MULTILINE)
_GLOB = re.compile(r"(?:\{[^{}]*\}|[^,\s\"'])+")
_ALWAYS = re.compile(r"""^alwaysApply:[ \t]*["']?true""", re.MULTILINE | re.IGNORECASE)
_NOT_FOR_REVIEWS = re.compile(r"^excludeAgent:.*code-review", re.MULTILINE)
_MAX_GLOB_CHARS = 2000


class RuleFolder(NamedTuple):
    name: str
    ending: str
    key: str  # under which the front matter lists the globs
    applies_without_globs: bool = False


RULE_FOLDERS = (
    RuleFolder(".claude/rules", ".md", "paths", applies_without_globs=True),
    RuleFolder(".github/instructions", ".instructions.md", "applyTo"),
    RuleFolder(".cursor/rules", ".mdc", "globs"),
)


def rule_for(changed: Sequence[str], path: str, text: str) -> str:
    """Returns a file without its front matter, or nothing if its tool would not apply it to these files."""
    folder = next(one for one in RULE_FOLDERS if f"/{one.name}/" in f"/{path}")
    front = _FRONT_MATTER.match(text)
    facts, rule = (front[1], text[front.end() :].strip()) if front else ("", text)
    home = path.partition(folder.name)[0]
    names = [name for each in changed if each.startswith(home) for name in (each, each.removeprefix(home))]
    globs = _globs(facts, folder.key)
    applies = any(matches(globs, name) for name in names) if globs else folder.applies_without_globs
    return rule if (applies or _ALWAYS.search(facts)) and not _NOT_FOR_REVIEWS.search(facts) else ""


def _globs(front_matter: str, key: str) -> list[str]:
    """Finds the globs by hand, because Cursor writes `globs: *.ts,*.tsx`, which is not YAML."""
    found = re.search(rf"^{key}:(.*(?:\n[ \t#-].*)*)", front_matter, re.MULTILINE)
    listed = re.sub(r"(?<!\S)#.*", "", found[1][:_MAX_GLOB_CHARS]).strip() if found else ""
    if listed.startswith("["):
        listed = listed[1:].removesuffix("]")
    return [glob.removeprefix("./") for glob in _GLOB.findall(listed) if glob != "-"]
