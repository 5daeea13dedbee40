"""What else a repository uses, as far as `multimind init` has to allow for it."""

import json
import re
from contextlib import suppress

from bot.record.subject import Tree

RENOVATE_AUTHOR = "renovate[bot]"  # the hosted app; a self-hosted Renovate has its owner's account
_RENOVATE = re.compile(r"(\.github/|\.gitlab/)?renovate\.json[c5]?|\.renovaterc(\.json[c5]?)?")


def uses_renovate(tree: Tree) -> bool:
    if any(map(_RENOVATE.fullmatch, tree.paths())):
        return True
    with suppress(ValueError, RecursionError):
        package = json.loads(_text(tree, "package.json"))
        return isinstance(package, dict) and "renovate" in package
    return False


def _text(tree: Tree, path: str) -> str:
    return tree.read([path]).get(path, b"").decode("utf-8-sig", errors="replace")
