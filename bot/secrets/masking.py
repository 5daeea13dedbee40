"""Makes a file fit to leave the machine. Secrets are found in the whole of it, and only then is it cut."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from bot.diff.hunks import file_lines, tidy, whole_file
from bot.diff.outline import scope_name
from bot.paths import extension, is_code, name_of
from bot.record.subject import Change, Hunk, Line, Secret
from bot.secrets import blobs, detect, guesses
from bot.secrets.credential_files import holds_credentials
from bot.secrets.hiding import hidden_values, named_passwords
from bot.secrets.reporting import Sighting, added_secrets
from bot.secrets.rules import ASSIGNED_KEY, Found, Span, words
from bot.settings import Settings

_KEY_LINE = re.compile(r"(?=.*[g-z])[A-Za-z0-9+/]{64}(?:[A-Za-z0-9+/]{6})?")  # PEM or OpenSSH, not hex
_MAY_BE_A_KEY = re.compile(r"(?<![\w+/-])(?=[\w+/-]*\d)[\w+/-]{20}|PRIVATE KEY")


def masked_text(path: str, text: str) -> str:
    """Masks the whole of a file that has no changes to show."""
    text = blobs.without_media(text)
    found = _find([path], text, key_file=False)
    hidden = hidden_values([path], text, named_passwords([path], text), whole=True)
    return detect.without(text, [*(each[:2] for each in found), *hidden])


def needs_whole_file(change: Change) -> bool:
    """Tells whether lines beyond the hunks could show that something in them is a secret."""
    if change.status in ("added", "removed") or not change.hunks:
        return False
    if not is_code(change.path) or extension(change.path) in words("embed_manifests"):
        return True
    return any(_MAY_BE_A_KEY.search(line.text) for line in change.lines)


def masked(change: Change, settings: Settings, data: bytes | None = None) -> tuple[Change, list[Secret]]:
    """Returns the masked change and the secrets that it adds. `data` is the whole file, on either side.

    A secret that the settings allow is masked all the same.
    """
    paths = change.paths
    lines, is_whole = _in_context(change, data)
    rows = blobs.without_media("\n".join(tidy(line.text) for line in lines)).split("\n")
    key_file = any(map(_is_inside_key, change.hunks))
    spans: dict[int, list[Span]] = defaultdict(list)
    seen: list[tuple[int, str, Found]] = []
    text = ""
    # Each side is read apart, or a removed line would come between a name and its new value.
    for kind in {"added": "+", "removed": "-"}.get(change.status, "-+"):
        side = [at for at, line in enumerate(lines) if line.kind in (kind, " ")]
        text = "\n".join(rows[at] for at in side)
        passwords = list(named_passwords(paths, text))
        found = _with_plain_passwords(text, passwords, _find(paths, text, key_file))
        seen += [(side[row], text[one.start : one.end], one) for row, one in detect.by_row(text, found)]
        hidden = hidden_values(paths, text, passwords, is_whole)
        for row, span in _in_rows(text, [*(one[:2] for one in found), *hidden]):
            spans[side[row]].append(span)
    for at in () if is_whole else _after_gaps(lines):
        spans[at] += guesses.generated(rows[at])  # its name may be on the line above
    safe = _masked_lines(lines, rows, spans)
    index_of = {id(line): at for at, line in enumerate(lines)}
    shown = [[index_of[id(line)] for line in hunk.lines] for hunk in change.hunks]
    hunks = tuple(
        Hunk(tuple(safe[at] for at in indexes), _scope(paths, hunk))
        for hunk, indexes in zip(change.hunks, shown, strict=True)
    )
    in_hunks = {at for indexes in shown for at in indexes}
    sightings = [Sighting(safe[at], value, one) for at, value, one in seen if at in in_hunks]
    return replace(change, hunks=hunks), added_secrets(change.path, sightings, text, settings)


def _in_context(change: Change, data: bytes | None) -> tuple[Sequence[Line], bool]:
    """Returns the hunks' lines among those around them, and whether that is the whole file.

    Without the file, git's heading of each hunk stands in for what is above it, as line 0.
    """
    if change.status in ("added", "removed"):
        return change.lines, True
    if data is not None and (whole := whole_file(change.hunks, file_lines(data))) is not None:
        return whole, True
    return [line for hunk in change.hunks for line in (Line(" ", 0, hunk.scope), *hunk.lines)], False


def _after_gaps(lines: Sequence[Line]) -> Iterator[int]:
    return (at for at in range(1, len(lines)) if not lines[at - 1].number and lines[at].number > 1)


def _find(paths: Sequence[str], text: str, key_file: bool) -> list[Found]:
    if any(name_of(path).lower() in words("every_line_files") for path in paths):
        return _every_line(text)
    return detect.find(
        text, key_file=key_file or any(extension(path) in words("key_files") for path in paths)
    )


def _with_plain_passwords(text: str, passwords: Sequence[Span], found: list[Found]) -> list[Found]:
    """Adds plain passwords, which the seats are told of. A line with another secret keeps its fingerprint."""
    taken = {row for row, _ in detect.by_row(text, found)}
    plain = detect.by_row(text, sorted(set(passwords)))
    return sorted(
        [*found, *(Found(*span, ASSIGNED_KEY, "likely") for row, span in plain if row not in taken)]
    )


def _in_rows(text: str, spans: Sequence[Span]) -> Iterator[tuple[int, Span]]:
    """Yields each span's row, and its offsets in that row."""
    for row, (start, end) in detect.by_row(text, sorted(spans)):
        row_start = text.rfind("\n", 0, start) + 1
        yield row, (start - row_start, end - row_start)


def _masked_lines(lines: Sequence[Line], rows: Sequence[str], spans: Mapping[int, list[Span]]) -> list[Line]:
    covered = (detect.covered(row, spans[at]) if at in spans else row for at, row in enumerate(rows))
    clean = blobs.without_the_rest("\n".join(covered)).split("\n") if lines else []
    return [
        line if line.text == new else line._replace(text=new) for line, new in zip(lines, clean, strict=True)
    ]


def _scope(paths: Sequence[str], hunk: Hunk) -> str:
    """git's scope is any unindented line, cut short: it could be half a secret. Only a name is kept."""
    return "" if any(map(holds_credentials, paths)) else detect.mask(scope_name(hunk.scope))


def _every_line(text: str) -> list[Found]:
    """Nothing of the text is shown, but a token of a known format still blocks."""
    known = [each for each in detect.find(text) if each.certainty == "sure"]
    found = []
    for line in re.finditer(r"\S.*", text):
        inside = next((each for each in known if line.start() <= each.start < line.end()), None)
        found.append(
            Found(*line.span(), inside.kind if inside else ASSIGNED_KEY, "sure" if inside else "likely")
        )
    return found


def _is_inside_key(hunk: Hunk) -> bool:
    return len(hunk.lines) >= 4 and all(_KEY_LINE.fullmatch(line.text.strip()) for line in hunk.lines[:-1])
