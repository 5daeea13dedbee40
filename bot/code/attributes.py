"""Asks git what the `.gitattributes` files of a tree say. The tree need not be in any repository."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property

from bot.code.git import PLAIN_FILTERS, ScratchRepository, as_lines
from bot.code.trees import read_present
from bot.errors import UserError
from bot.paths import folders_above, is_quick_to_match
from bot.record.subject import Tree

RULES_FILE = ".gitattributes"
_UNREADABLE_RULE = b"* filter=unknown"  # A rule that cannot be read may encrypt any file below it.


class Attributes:
    """The attributes of the given paths. git is asked once for each attribute that a rule mentions."""

    def __init__(self, tree: Tree | None, paths: Iterable[str]) -> None:
        self._paths = set(paths)
        self._rules = _rules_above(tree, self._paths) if tree and self._paths else {}
        self._answers: dict[str, Mapping[str, str]] = {}

    def is_generated_or_vendored(self, path: str) -> bool:
        marks = ("linguist-generated", "linguist-vendored")
        return any(self._values(mark).get(path, "false") != "false" for mark in marks)

    def is_in_lfs(self, path: str) -> bool:
        return self._values("filter").get(path) == "lfs"

    def may_be_encrypted(self, path: str) -> bool:
        return self._values("filter").get(path) not in (None, *PLAIN_FILTERS)

    def _values(self, attribute: str) -> Mapping[str, str]:
        if attribute not in self._answers:
            is_mentioned = any(attribute.encode() in text for text in self._rules.values())
            self._answers[attribute] = self._ask(attribute) if is_mentioned else {}
        return self._answers[attribute]

    def _ask(self, attribute: str) -> Mapping[str, str]:
        try:
            return self._repository.attribute(attribute, self._paths, "--cached")
        except UserError:  # A diff file can be reviewed without git. Then no file is excused or laid open.
            return dict.fromkeys(self._paths, "unknown") if attribute == "filter" else {}

    @cached_property
    def _repository(self) -> ScratchRepository:
        """Holds the rules in its index, so that no path of the tree is ever written to the disk."""
        git = ScratchRepository()
        copies = [f"rules-{number}" for number in range(len(self._rules))]
        for copy, text in zip(copies, self._rules.values(), strict=True):
            (git.folder / copy).write_bytes(text)
        blobs = git.run("hash-object", "-w", "--no-filters", "--stdin-paths", given=as_lines(copies)).split()
        entries = (f"100644 {blob.decode()}\t{path}\0" for blob, path in zip(blobs, self._rules, strict=True))
        git.run("update-index", "-z", "--index-info", given="".join(entries).encode())
        return git


def _rules_above(tree: Tree, paths: Collection[str]) -> dict[str, bytes]:
    """Reads, in one batch, each file of rules that may cover one of the paths."""
    parents = {path[: path.rfind("/") + 1] for path in paths}
    names = {folder + RULES_FILE for parent in parents for folder in folders_above(parent)}
    present = sorted(name for name in names if name in tree.paths())
    texts = read_present(tree, present)
    return {name: _without_slow_rules(texts.get(name, _UNREADABLE_RULE)) for name in present}


def _without_slow_rules(text: bytes) -> bytes:
    """Older versions of git take years to match a pattern with many stars, which anybody may write."""
    rules = (line for line in text.split(b"\n") if not line.startswith(b"#"))
    return b"\n".join(
        rule if is_quick_to_match(rule.decode("latin-1")) else _UNREADABLE_RULE for rule in rules
    )
