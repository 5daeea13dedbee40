"""How files and lines are written for a model."""

from collections import Counter
from collections.abc import Iterable, Sequence

from bot.record.subject import Change, Line, Subject
from bot.text import tokens

_MODES = {"100755": "executable", "120000": "symbolic link", "160000": "submodule"}


def numbered(line: Line, width: int = 0) -> str:
    """Lines given the same `width` start in one column, so that indentation reads true."""
    number = str(line.number)
    gutter = " " * len(number) if line.kind == "-" else number
    return f"{gutter:>{width}} {line.kind} {line.text}"


def number_width(lines: Iterable[Line]) -> int:
    """Returns the `width` for lines that are shown together."""
    return len(str(max((line.number for line in lines), default=0)))


def one_line(path: str) -> str:
    """A line break in a file's name must not forge a heading."""
    return path if path.isprintable() else ascii(path)[1:-1]


def label(change: Change, *notes: str) -> str:
    """Names a file and what happened to it, as in `bin/run (renamed from run.sh, executable)`."""
    status = f"renamed from {one_line(change.old_path)}" if change.old_path else change.status
    mode = _MODES.get(change.mode) or ("no longer executable" if change.old_mode == "100755" else "")
    line_ends = [f"line ends changed {change.line_ends}"] if change.line_ends else []
    words = filter(None, [status, mode, *line_ends, change.note, *notes])
    return f"{one_line(change.path)} ({', '.join(words)})"


def listing(subject: Subject, max_tokens: int) -> str:
    """Lists all changed files or, past `max_tokens`, their number in each folder."""
    rows = [label(change) for change in subject.files] + list(subject.others)
    text = "\n".join(rows)
    return text if tokens(text) <= max_tokens else _by_folder(rows, max_tokens)


def _by_folder(rows: Sequence[str], max_tokens: int) -> str:
    folders = [row.rpartition(" (")[0].split("/")[:-1] for row in rows]
    total = f"{len(rows)} files changed, too many to name"
    for depth in (6, 4, 3, 2, 1):
        counts = Counter("/".join(folder[:depth]) or "." for folder in folders)
        text = "\n".join([f"{total}:", *(f"{folder}/ ({n} files)" for folder, n in sorted(counts.items()))])
        if tokens(text) <= max_tokens:
            return text
    return total if tokens(total) <= max_tokens else ""
