"""Sorts changed files into code, PRDs and those set aside. Nothing that a file says of itself decides."""

import hashlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from bot import paths
from bot.code.attributes import Attributes
from bot.code.trees import read_present
from bot.diff.checkboxes import without_ticks
from bot.diff.compare import diff_blobs
from bot.diff.hunks import size_of
from bot.diff.line_ends import without_line_end_edits
from bot.diff.pointers import is_lfs_pointer, is_submodule
from bot.paths import MAX_DATA_CHARS, is_prd, matches
from bot.record.base import Mode
from bot.record.subject import LINK, SUBMODULE, Change, NotRead, Tree
from bot.settings import Settings
from bot.subject.prd import source_of_export

MODES: tuple[Mode, ...] = ("review", "prd")
_MINIFIED_LINE = 400  # characters
_READABLE_SHARE = 0.1  # A bundle keeps its licences and its templates in short lines.


@dataclass(frozen=True)
class ClassifiedChanges:
    changes: Mapping[Mode, tuple[Change, ...]]
    digests: Mapping[Mode, Mapping[str, str]]
    not_read: tuple[NotRead, ...] = ()  # excused
    aside: tuple[Change, ...] = ()  # those of them that a model may know by name, without their text
    withheld: Mapping[str, str] = field(default_factory=dict)  # path: why `ignore` forbids a needed reading
    pure_renames: frozenset[str] = frozenset()
    excluded: frozenset[str] = frozenset()  # set aside by the team's choice: `ignore`, or `.gitattributes`
    external_files: frozenset[str] = frozenset()  # set aside as encrypted, in Git LFS or a submodule
    to_search: tuple[Change, ...] = ()  # set aside, with their hunks: only code looks at them, for secrets
    lost: Mapping[str, str] = field(default_factory=dict)  # each path that is gone, with its new one if any
    only_ticked: frozenset[str] = frozenset()  # PRDs in which nothing but checkboxes changed
    # The PRDs' digests as earlier releases took them, which counted ticks and exports.
    former_digests: Mapping[str, str] = field(default_factory=dict)


def classify_changes(
    changes: Sequence[Change],
    settings: Settings,
    base: Tree | None,
    head: Tree | None = None,
    *,
    mode: Literal["auto", "review", "prd"] = "auto",
    prd_paths: Sequence[str] = (),
) -> ClassifiedChanges:
    """Sorts the changes. With `head`, a file that a rename brings in from aside is read whole."""
    named = [] if mode == "review" else [path.removeprefix("./") for path in prd_paths]
    changed = {change.path for change in changes}
    changes = [*changes, *(Change(path, "modified") for path in dict.fromkeys(named) if path not in changed)]
    classifier = _Classifier(settings, base, changes, mode, frozenset(named))
    kept = _one_for_each_path(each for change in changes for each in classifier.by_path(change))
    kept = [change for change in kept if mode != "prd" or classifier.mode_of(change) == "prd"]
    if head:
        kept = _with_new_files_read(kept, head, classifier.withheld)
    kept = [change for change in kept if not classifier.by_content(change)]
    documents = [change for change in kept if classifier.mode_of(change) == "prd"]
    present = _paths_at_head(changes, base, head) if documents else ()
    needless = {change.path for change in documents if classifier.needs_no_debate(change, present)}
    kept = [change for change in kept if change.path not in needless]
    groups = {each: tuple(change for change in kept if classifier.mode_of(change) == each) for each in MODES}
    groups = {each: group for each, group in groups.items() if group}
    aside = [pair for pair in classifier.aside.values() if mode != "prd" or is_prd(pair[0].path, settings)]
    return ClassifiedChanges(
        changes={each: tuple(map(without_line_end_edits, group)) for each, group in groups.items()},
        # Of the diff as it came: open pull requests have these digests stored.
        digests={
            each: {one.path: _digest(without_ticks(one) if each == "prd" else one) for one in group}
            for each, group in groups.items()
        },
        not_read=tuple(NotRead(path=change.path, reason=reason) for change, reason in aside),
        aside=tuple(
            replace(change, hunks=()) for change, _ in aside if not classifier.touches_ignored(change)
        ),
        withheld=classifier.withheld,
        pure_renames=frozenset(classifier.pure_renames),
        excluded=frozenset(path for path in classifier.aside if classifier.is_excluded(path)),
        external_files=frozenset(classifier.external_files),
        to_search=tuple(classifier.to_search()) if mode != "prd" else (),
        lost=_lost(changes, settings) if mode != "prd" else {},
        only_ticked=frozenset(classifier.only_ticked),
        former_digests={change.path: _digest(change) for change in documents},
    )


class _Classifier:
    def __init__(
        self,
        settings: Settings,
        base: Tree | None,
        changes: Sequence[Change],
        mode: str,
        named: frozenset[str],
    ) -> None:
        self.settings, self.say, self.mode, self.named = settings, settings.say, mode, named
        every_path = (path for change in changes for path in change.paths)
        self.attributes = Attributes(base, (path for path in every_path if not self._excuse_by_name(path)))
        self.changed = [change.path for change in changes if change.status != "removed"]
        self.aside: dict[str, tuple[Change, str]] = {}
        self.excused: list[Change] = []  # by their paths; one that becomes a link comes twice
        self.withheld: dict[str, str] = {}
        self.pure_renames: set[str] = set()
        self.only_ticked: set[str] = set()
        self.external_files: set[str] = set()

    def by_path(self, change: Change) -> list[Change]:
        """Returns what is left to read. A rename across the border counts as a removal or an addition."""
        path, old = change.path, change.old_path
        if path in self.named and matches(self.settings.ignore, path):
            why = self.say("it was asked for, but the ignore setting keeps it from every model")
            return [self._withhold(change, why)]
        excuse = None if path in self.named else self._excuse(path)
        if change.unread == "encrypted" and not excuse:
            self.external_files.add(path)
            self.aside[path] = (change, self.say("git stores it encrypted"))
            return []
        old_was_read = old is not None and not self._excuse(old)
        # The hunks stay behind: their lines are also those of the file that is set aside.
        gone = [Change(old, "removed")] if old and old_was_read else []
        if excuse:
            self.aside[path] = (change, excuse)
            self.excused.append(change)
            return gone
        if old is None:
            return [change]
        if matches(self.settings.ignore, old):
            return [self._withhold(change, self.say("moved out of an ignored path, so no model may see it"))]
        if change.unread == "unstaged":
            return [change]
        leaves_data = paths.is_data(old) and not paths.is_data(path)
        if not old_was_read or leaves_data or self._turns_prd_into_code(old, path):
            return [replace(change, status="added", old_path=None, hunks=(), unread="unavailable")]
        is_document = paths.extension(old) in paths.TEXT_DOCUMENTS or is_prd(old, self.settings)
        leaves_code = self.mode_of(change) == "prd" and not is_document
        return (
            [change, *gone] if leaves_code or (paths.is_data(path) and not paths.is_data(old)) else [change]
        )

    def by_content(self, change: Change) -> bool:
        """Sets aside what shows only once the blobs are compared: pure renames, binaries, bundles, data."""
        if change.path in self.named or change.path in self.withheld:
            return False
        is_unchanged = not (change.hunks or change.unread or change.old_mode)
        if change.status == "renamed" and is_unchanged and not self._becomes_prd(change):
            self.pure_renames.add(change.path)
            reason = self.say("renamed, with no change to its text")
        elif is_submodule(change):
            self.external_files.add(change.path)
            reason = self.say("submodule: review what changed inside it in its own repository")
        elif is_lfs_pointer(change) and self._may_be_in_lfs(change):
            self.external_files.add(change.path)
            reason = self.say("its content is in Git LFS")
        elif change.unread and paths.extension(change.path) in paths.listed("often_binary"):
            reason = self.say("binary file")
        elif _is_bundle(change):
            reason = self.say("minified, built or installed file")
        elif paths.is_data(change.path) and (
            change.unread == "unavailable" or size_of(change.hunks) > MAX_DATA_CHARS
        ):
            reason = self.say("data file with over {size} kB of changes", size=MAX_DATA_CHARS // 1000)
        else:
            return False
        self.aside[change.path] = (change, reason)
        return True

    def needs_no_debate(self, document: Change, present: Collection[str]) -> bool:
        """Sets aside a PRD that is the export of another, or in which only checkboxes changed."""
        if document.path in self.named or document.path in self.withheld:
            return False
        # People write in Word, so such a file is an export only if its source changes with it.
        is_pdf = paths.extension(document.path) == ".pdf"
        source = source_of_export(document.path, present if is_pdf else self.changed, self.settings)
        is_edit = document.hunks and not (document.old_mode or self._becomes_prd(document))
        if source:
            reason = self.say("an export of {path}", path=source)
        elif is_edit and not without_ticks(document).hunks:
            self.only_ticked.add(document.path)
            reason = self.say("only its checkboxes changed")
        else:
            return False
        self.aside[document.path] = (document, reason)
        return True

    def to_search(self) -> list[Change]:
        changes = {path: change for path, (change, _) in self.aside.items()}
        changes |= {change.path: change for change in _one_for_each_path(self.excused)}
        passed_over = self.external_files | self.pure_renames
        return [change for path, change in changes.items() if path not in passed_over]

    def mode_of(self, change: Change) -> Mode:
        # A deleted PRD, or a link in its place, leaves no document to debate.
        if self.mode == "review" or change.status == "removed" or change.mode in (LINK, SUBMODULE):
            return "review"
        return "prd" if change.path in self.named or is_prd(change.path, self.settings) else "review"

    def is_excluded(self, path: str) -> bool:
        return matches(self.settings.ignore, path) or self.attributes.is_generated_or_vendored(path)

    def touches_ignored(self, change: Change) -> bool:
        return any(matches(self.settings.ignore, path) for path in change.paths)

    def _becomes_prd(self, change: Change) -> bool:
        return self.mode_of(change) == "prd" and not is_prd(change.old_path or change.path, self.settings)

    def _turns_prd_into_code(self, old: str, new: str) -> bool:
        """Tells whether text that was judged only as requirements moves to where a program may obey it."""
        is_prose = paths.extension(new) in paths.TEXT_DOCUMENTS and paths.extension(new) != ".txt"
        return is_prd(old, self.settings) and not (is_prose or is_prd(new, self.settings))

    def _may_be_in_lfs(self, change: Change) -> bool:
        """Any but a data file needs the base's word, or a change could hide it there. A PRD must be read."""
        if self.mode_of(change) == "prd":
            return False
        is_data = paths.is_data(change.path) or paths.extension(change.path) in paths.listed("often_binary")
        return is_data or self.attributes.is_in_lfs(change.path)

    def _withhold(self, change: Change, reason: str) -> Change:
        self.withheld[change.path] = reason
        return Change(change.path, "added", mode=change.mode, blob=change.blob, unread="unavailable")

    def _excuse(self, path: str) -> str | None:
        if excuse := self._excuse_by_name(path):
            return excuse
        return (
            self.say("generated or vendored, says .gitattributes")
            if self.attributes.is_generated_or_vendored(path)
            else None
        )

    def _excuse_by_name(self, path: str) -> str | None:
        if matches(self.settings.ignore, path):
            return self.say("matches the ignore setting")
        if paths.is_report(path, self.settings):
            return self.say("debate report")
        if paths.name_of(path).lower() in paths.listed("lock_files"):
            return self.say("lock file")
        if paths.is_built(path):
            return self.say("minified, built or installed file")
        if paths.extension(path) in paths.listed("binary") and (
            self.mode == "review" or not is_prd(path, self.settings)
        ):
            return self.say("binary file")
        return None


def _is_bundle(change: Change) -> bool:
    """Tells a bundler's output by its folder, the hash in its name and its minified text, all together.

    New content gets a new hash, so a file that is edited in place is read.
    """
    if change.status == "modified" or not all(map(paths.is_named_as_bundle, change.paths)):
        return False
    side = "-" if change.status == "removed" else "+"
    texts = [line.text for line in change.lines if line.kind == side]
    readable = sum(len(text) for text in texts if len(text) < _MINIFIED_LINE)
    return readable < sum(map(len, texts)) * _READABLE_SHARE


def _with_new_files_read(changes: Sequence[Change], head: Tree, withheld: Collection[str]) -> list[Change]:
    """Gives its text to each added file that came without one, as a file does that was set aside before."""
    added = (change for change in changes if change.status == "added" and change.unread == "unavailable")
    texts = read_present(head, (change.path for change in added if change.path not in withheld))
    return [diff_blobs(each, None, texts[each.path]) if each.path in texts else each for each in changes]


def _paths_at_head(changes: Sequence[Change], base: Tree | None, head: Tree | None) -> Collection[str]:
    """Lists the files after the change. A diff file comes without a head."""
    if head:
        return head.paths()
    every = {*(base.paths() if base else ()), *(change.path for change in changes)}
    return every - {change.path if change.status == "removed" else change.old_path for change in changes}


def _lost(changes: Sequence[Change], settings: Settings) -> dict[str, str]:
    kept = {change.path for change in changes if change.status != "removed"}
    lost = {change.path: "" for change in changes if change.status == "removed"}
    lost |= {change.old_path: change.path for change in changes if change.old_path}
    return {old: new for old, new in lost.items() if old not in kept and not paths.is_report(old, settings)}


def _one_for_each_path(changes: Iterable[Change]) -> list[Change]:
    """Joins the two changes of a file that becomes a link: its removal, and the new link."""
    by_path: dict[str, list[Change]] = {}
    for change in changes:
        by_path.setdefault(change.path, []).append(change)
    return [same[0] if len(same) == 1 else _joined(same) for same in by_path.values()]


def _joined(same: Sequence[Change]) -> Change:
    first, last = same[0], same[-1]
    unread = next((change.unread for change in same if change.unread), None)
    return replace(
        last,
        status="removed"
        if last.status == "removed"
        else "modified"
        if first.status == "removed"
        else first.status,
        old_path=first.old_path,
        hunks=() if unread else tuple(hunk for change in same for hunk in change.hunks),
        unread=unread,
    )


def _digest(change: Change) -> str:
    """Hashes a file's diff without its line numbers. Comments store these, so it must not change."""
    blob = change.blob if change.unread or not change.hunks else ""
    only_the_mode_changed = change.old_mode and not (change.hunks or change.unread)
    mode = change.mode or ("100644" if only_the_mode_changed else "")
    digest = hashlib.sha256(ascii((change.path, change.status, change.old_path, mode, blob)).encode())
    for hunk in change.hunks:
        text = "".join(f"{line.kind}{line.text}\n" for line in hunk.lines)
        digest.update(b"@" + text.encode(errors="surrogatepass"))
    return digest.hexdigest()[:20]
