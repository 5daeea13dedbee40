"""Lines chosen from several files within a budget, and the passages that they make."""

from collections.abc import Callable

from bot.code.source import SourceFile, Span
from bot.diff.listing import numbered, one_line
from bot.paths import TEXT_DOCUMENTS, extension
from bot.record.subject import Line, Passage
from bot.text import clip, tokens

MAX_LINE_CHARS = 600
MAX_PARAGRAPH_CHARS = 8000  # in a document, a paragraph is one line
_HEADING_TOKENS = 8  # beside the path and the reason


class Selection:
    def __init__(self, open_file: Callable[[str], SourceFile | None], max_tokens: int) -> None:
        self._open, self.left = open_file, max_tokens
        self._files: dict[str, SourceFile] = {}
        self._rows: dict[str, dict[int, str]] = {}
        self._spans: list[Span] = []
        self.focus: dict[tuple[str, int], str] = {}  # the words that a long line is cut around

    def holds(self, path: str, index: int) -> bool:
        return index in self._rows.get(path, ())

    def add(self, span: Span) -> bool:
        """Takes a span whole or not at all."""
        file = self._files.get(span.path) or self._open(span.path)
        if file is None:
            return False
        chosen = self._rows.get(span.path, {})
        heading = tokens(one_line(span.path)) + _HEADING_TOKENS
        reason = tokens(f" ({span.reason})") if span.reason else 0
        start, end = max(span.start, 0), min(span.end, len(file.texts))
        rows, cost = {}, 0
        for index in range(start, end):
            if index in chosen:
                continue
            line = file.line(index)
            if extension(span.path) not in TEXT_DOCUMENTS or len(line.text) > MAX_PARAGRAPH_CHARS:
                line = shortened(line, self.focus.get((span.path, index), ""))
            rows[index] = numbered(line, file.number_width)
            joins = (index > start or index - 1 in chosen) and index not in file.gaps
            cost += tokens(rows[index] + "\n") + (0 if joins else heading + reason)
            if index + 1 in chosen and index + 1 not in file.gaps:
                cost -= heading
            if cost - heading > self.left:
                return False
        if cost > self.left:
            return False
        if rows:
            self._files[span.path] = file
            self._rows.setdefault(span.path, {}).update(rows)
            self._spans.append(span)
            self.left -= cost
        return True

    def passages(self) -> list[Passage]:
        """Returns what was chosen, with files in the order of their choice and lines in that of the file."""
        found = []
        for path, rows in self._rows.items():
            file = self._files[path]
            runs: list[list[int]] = []
            for index in sorted(rows):
                if index - 1 not in rows or index in file.gaps:
                    runs.append([])
                runs[-1].append(index)
            found += [
                Passage(self._heading(file, run), "\n".join(map(rows.__getitem__, run))) for run in runs
            ]
        return found

    def _heading(self, file: SourceFile, run: list[int]) -> str:
        numbers = [line.number for line in map(file.line, run) if line.kind != "-"]
        if not numbers:
            return f"{one_line(file.path)} (removed lines)"
        own = (span for span in self._spans if span.path == file.path)
        reason = next(span.reason for span in own if span.start <= run[-1] and run[0] < span.end)
        where = f"{one_line(file.path)}:{numbers[0]}-{numbers[-1]}"
        return f"{where} ({reason})" if reason else where


def shortened(line: Line, words: str = "") -> Line:
    """A very long line is cut down to the part that the words quote, or else to its start."""
    most = MAX_LINE_CHARS * (4 if len(words) >= 24 else 1)
    if len(line.text) <= most:
        return line
    pieces = (words[at : at + 24] for at in range(0, max(min(len(words), 2400) - 23, 1), 12))
    hit = next((at for piece in pieces if (at := line.text.find(piece)) >= 0), 0)
    start = max(hit - most // 2, 0)
    return line._replace(text=("…" if start else "") + clip(line.text[start:], most))
