"""The answer to each kind of look-up. It is for a model, and so in English."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import islice, zip_longest

from bot.code import search, syntax
from bot.code.codebase import Codebase
from bot.code.file_names import MAX_PATH_CHARS, FileNames, lines_in, tidy_path
from bot.code.gaps import Gaps
from bot.code.names import NameIndex
from bot.code.nearness import Nearness
from bot.code.selection import Selection, shortened
from bot.code.source import SourceFile, Span
from bot.diff import outline
from bot.diff.listing import numbered, one_line
from bot.paths import TEXT_DOCUMENTS, extension
from bot.record.subject import Passage
from bot.replies import LookupRequest
from bot.secrets.detect import mask
from bot.text import clip, tokens

MAX_SEARCH_CHARS = 300
MAX_SHOWN_MATCHES = 30
MAX_LISTED_FILES = 200
_OPEN_RANGE = 120  # lines, when a request gives only one end
_DEFINITION_LINES = 80  # of one that does not fit whole
_USES_TOKENS = 800  # which no definition may take
_NOTE_TOKENS = 200
_WORD = re.compile(r"[^\W\d]\w{0,99}")
_HUNKS_ONLY = "There is no repository at hand, so this covers only the changed lines."
_CHANGED_ONLY = "There is no repository at hand; only changed files count."
_NEVER_SEARCHED = "Masked values and the outputs of notebooks are never searched."
_NO_SEARCH = (
    "Searching is unavailable, because the repository could not be downloaded. "
    "This says nothing about what it holds. `files`, `read` and `before` still work."
)


class Answers:
    def __init__(self, codebase: Codebase, index: NameIndex, names: FileNames) -> None:
        self._codebase, self._index, self._names = codebase, index, names
        self._repository = codebase.repository
        self._nearness = Nearness(codebase.debated)
        self._gaps = Gaps(codebase, self._nearness)

    def answer(self, request: LookupRequest, max_tokens: int) -> Passage:
        target = request.target[:MAX_PATH_CHARS].encode(errors="replace").decode()
        glob = tidy_path(request.path.encode(errors="replace").decode()) if request.kind == "search" else ""
        asked = f"{target} in {glob}" if glob else target
        heading = f"{request.kind} {clip(one_line(mask(asked).strip()), 100)}".rstrip()
        room = max_tokens - tokens(heading) - 2
        if request.kind == "files":
            text = self._files(target, room)
        elif not target.strip():
            text = "The target is empty. Give a path to read, a text to search for, or a symbol's name."
        elif request.kind in ("read", "before"):
            text = self._read(request.kind, target, request.first, request.last, room)
        elif self._repository.exists and not self._repository.can_search:
            text = _NO_SEARCH
        elif request.kind == "search":
            text = self._search(target, glob, room)
        else:
            text = self._symbol(target, room)
        return Passage(heading, _cut(text, room))

    def _read(self, kind: str, target: str, first: int, last: int, room: int) -> str:
        path = self._names.resolve(target)
        if path is None or not self._repository.allows(path):
            return self._not_read(target)
        change = self._codebase.changes.get(path)
        if change and change.status == "added" and kind == "before":
            return f"{one_line(path)} is new in this change. Use `read`."
        if change and change.status == "removed" and kind == "read":
            return f"This change removes {one_line(path)}. Use `before`."
        file = self._codebase.open(path) if kind == "read" else self._codebase.open_before(path)
        if file is None:
            return f"{one_line(path)} cannot be read: it is too large, no plain text file, or not to be had."
        name = change.old_path if change and change.old_path and kind == "before" else path
        notes = [] if name == target else [f"This is {one_line(name)}."]
        if not file.whole:
            notes.append(
                "Only the changed lines of it are at hand." if self._repository.exists else _HUNKS_ONLY
            )
        if kind == "before" and change is None:
            notes.append("This change does not touch it.")
        if first <= 0 and last <= 0:
            first, last = lines_in(target)
        return "\n".join([*notes, _lines(file, first, last, room - tokens("\n".join(notes)) - 1)])

    def _not_read(self, target: str) -> str:
        """A private path is refused by its rule alone, so the answer does not tell whether it exists."""
        repository = self._repository
        if repository.withholds(tidy_path(target)) and not repository.was_refused:
            words = (
                "Look-ups do not read this path, whether or not it exists: it is private, ignored or linked."
            )
        elif not repository.exists:
            return "There is no repository at hand, so only the changed files that are shown can be read."
        elif repository.was_refused:
            return "It could not be had, and may exist: GitHub is not giving every file."
        elif self._names.is_ambiguous(target):
            words = "Several files have this name."
        elif self._gaps.in_names:
            words = " ".join(["It is not among the files that can be read.", *self._gaps.in_names])
        else:
            words = "No such file can be read."
        if nearest := self._names.nearest(target):
            return f"{words} Nearest: {', '.join(map(one_line, nearest))}"
        return f"{words} Give a path from the repository's root; `files` lists them."

    def _search(self, target: str, glob: str, room: int) -> str:
        paths = self._nearest_first
        if glob:
            wanted = set(self._names.matching(glob))
            if not (paths := [path for path in paths if path in wanted]):
                return "No file that can be searched matches this path. Leave it empty, or try `files`."
        text = max(target.split("\n"), key=lambda line: len(line.strip())).strip()[:MAX_SEARCH_CHARS]
        notes = [] if text == target.strip() else ["Only the start of the target's longest line was sought."]
        matches = search.find_text(self._codebase, paths, text)
        if not matches.by_file:
            matches = search.find_text(self._codebase, paths, text, any_case=True)
            notes += ["These differ in case; nothing matches exactly."] if matches.by_file else []
        notes += ["Only files that match the path were searched."] if glob else []
        if not matches.by_file:
            notes += ["The target is plain text, not a pattern."] if re.search(r"[|\\]|\.\*", text) else []
            return " ".join([self._no_line_holds("text"), *notes, *self._unsearched, _NEVER_SEARCHED])
        selection = Selection(self._codebase.open, room - _NOTE_TOKENS)
        count = self._show(selection, matches.by_file, matches.complete, text)
        notes += self._unsearched
        return _joined([" ".join([f"Matches: {count}", *notes])], selection)

    def _symbol(self, target: str, room: int) -> str:
        words = _WORD.findall(target.partition("(")[0]) or _WORD.findall(target)
        if not words:
            return "A symbol is one name, such as load_config. Use `search` for other text."
        name, owner = words[-1], words[-2] if len(words) > 1 else ""
        # R's `cart.total` and PowerShell's `Get-Total` are each one name.
        whole = target.partition("(")[0].strip()[:100]
        if owner and search.find_definitions(self._codebase, self._nearness, self._index, whole):
            name, owner = whole, ""
        matches = search.find_name(self._codebase, self._nearness, self._index, name)
        if not matches.by_file:
            return " ".join([self._no_line_holds("name"), *self._unsearched])
        definitions = search.find_definitions(self._codebase, self._nearness, self._index, name, owner)
        selection = Selection(self._codebase.open, room - _NOTE_TOKENS)
        for_uses = min(selection.left // 3, _USES_TOKENS)
        selection.left -= for_uses
        notes = [self._show_definitions(selection, definitions)]
        selection.left = min(selection.left + for_uses, 3 * _USES_TOKENS)
        uses = search.find_uses(self._codebase, matches, definitions)
        if uses:
            notes.append(f"Uses: {self._show(selection, uses, matches.complete, name)}")
        else:
            none = "No use was found outside comments and imports."
            notes.append(none if matches.complete else "For uses, `search`.")
        notes += self._unsearched
        return _joined(notes, selection)

    def _show_definitions(self, selection: Selection, definitions: Sequence[Span]) -> str:
        if not definitions:
            return "No definition was found; it may come from a library."
        places = []
        for span in definitions[:6]:
            for most in (span.end - span.start, _DEFINITION_LINES, 25, 8):
                if selection.add(Span(span.path, span.start, min(span.end, span.start + most), "definition")):
                    break
            if file := self._codebase.open(span.path):
                place = (
                    f"{one_line(span.path)}:{file.line(span.start).number}-{file.line(span.end - 1).number}"
                )
                places.append(
                    place if selection.holds(span.path, span.end - 1) else f"{place} (`read` it all)"
                )
        more = ", and more" if len(definitions) > len(places) else ""
        return f"Defined at {', '.join(places)}{more}."

    def _show(self, selection: Selection, by_file: Mapping[str, list[int]], complete: bool, text: str) -> str:
        """Chooses matches from each file in turn, then lines around them. Says what is left out."""
        in_turn = zip_longest(
            *([(path, at) for at in found[:MAX_SHOWN_MATCHES]] for path, found in by_file.items())
        )
        wanted = list(islice((hit for hits in in_turn for hit in hits if hit), MAX_SHOWN_MATCHES))
        selection.focus |= dict.fromkeys(wanted, text)
        for reach in (1, 0, 3, 6) if len(wanted) <= 5 else (1, 0, 3):
            for path, at in wanted:
                selection.add(Span(path, at - reach, at + reach + 1))
        total = sum(map(len, by_file.values()))
        count = f"{'' if complete else 'over '}{_counted(total, 'line')} in {_counted(len(by_file), 'file')}."
        left = {path: sum(not selection.holds(path, at) for at in found) for path, found in by_file.items()}
        if not any(left.values()):
            return count
        most = sorted(filter(left.__getitem__, left), key=lambda path: -left[path])[:3]
        where = ", ".join(f"{clip(one_line(path), 60)} ({left[path]})" for path in most)
        return f"{count} {sum(left.values())} left out, most in {where}. Search a longer text, or `read`."

    def _files(self, glob: str, room: int) -> str:
        paths = list(islice(self._names.matching(glob), MAX_LISTED_FILES + 1))
        gaps = self._gaps.in_names if self._repository.exists else [_CHANGED_ONLY]
        notes = list(gaps)
        if not paths:
            nearest = self._names.nearest(glob.replace("*", ""))
            notes += [f"Nearest: {', '.join(map(one_line, nearest))}"] if nearest else []
            return " ".join(
                ["No path that can be read matches." if gaps else "None: no path matches.", *notes]
            )
        rows = _fitting(map(self._listed, paths[:MAX_LISTED_FILES]), room - _NOTE_TOKENS)
        if len(rows) < len(paths):
            count = f"over {MAX_LISTED_FILES}" if len(paths) > MAX_LISTED_FILES else len(paths)
            notes.append(f"These are {len(rows)} of {count}. Narrow the glob for the rest.")
        return "\n".join([*rows, *notes])

    def _listed(self, path: str) -> str:
        change = self._codebase.changes.get(path)
        return f"{one_line(path)} ({change.status})" if change else one_line(path)

    @cached_property
    def _nearest_first(self) -> list[str]:
        return self._nearness.nearest_first(self._codebase.searched)

    @property
    def _unsearched(self) -> list[str]:
        return self._gaps.in_texts if self._repository.exists else [_HUNKS_ONLY]

    def _no_line_holds(self, what: str) -> str:
        if self._unsearched:
            return f"The {what} is not in the files that were searched."
        return f"None: no line holds this {what}."


def _lines(file: SourceFile, first: int, last: int, room: int) -> str:
    present = [line for line in file.lines if line.kind != "-"]
    if not present:
        return "The file is empty." if file.whole else "None of its lines is at hand."
    total, has_range = present[-1].number, first > 0 or last > 0
    if not has_range:
        first, last = 1, total
    elif last <= 0:
        last = first + _OPEN_RANGE - 1
    elif first <= 0:
        first = max(last - _OPEN_RANGE + 1, 1)
    first, last = sorted((first, last))
    wanted = [line for line in present if first <= line.number <= last]
    if not wanted:
        return f"There are no such lines. Those at hand run from {present[0].number} to {total}."
    rows = _fitting((numbered(shortened(line), file.number_width) for line in wanted), room - 40)
    contents = [] if has_range or len(rows) == len(wanted) else _outline(file, room * 2 // 3)
    if contents:
        rows = _fitting(rows, min(room - 40 - tokens("\n".join(contents)), room // 2))
    if len(rows) < len(wanted):
        rows.append(f"Lines {wanted[len(rows)].number}-{wanted[-1].number} are left out; ask for a range.")
    elif file.whole and wanted[-1].number < total:
        rows.append(f"The file has {total} lines.")
    return "\n".join([*rows, *contents])


def _outline(file: SourceFile, room: int) -> list[str]:
    if extension(file.path) in TEXT_DOCUMENTS:
        headings = outline.sections(file.texts).items()
        rows = [f"{file.line(at).number} {title.rpartition(' > ')[2]}" for at, title in headings]
    else:
        found = syntax.definitions(file.path, file.text, file.whole)
        rows = [
            f"{file.line(each.named_at).number}-{file.line(each.end - 1).number} {each.name}"
            for each in found
            if each.kind != "value"
        ]
    kept = _fitting(rows, room - 20)
    more = [f"and {len(rows) - len(kept)} more; `symbol` finds one"] if len(kept) < len(rows) else []
    return ["Outline:", *kept, *more] if kept else []


def _fitting(rows: Iterable[str], room: int) -> list[str]:
    kept = []
    for row in rows:
        room -= tokens(row + "\n")
        if room < 0:
            break
        kept.append(row)
    return kept


def _joined(notes: Sequence[str], selection: Selection) -> str:
    return "\n".join([*notes, *(f"--- {each.heading}\n{each.text}" for each in selection.passages())])


def _cut(text: str, room: int) -> str:
    """Cuts an answer to its room, which happens only when the budget is too small even for the notes."""
    if tokens(text) <= room:
        return text
    return "\n".join([*_fitting(text.split("\n"), room - 8), "(No room for more.)"])


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
