"""Leaves embedded base64 out of a text. It tells a model nothing, and can cost more than all the rest.

No line is added or removed.
"""

import re

MARK = "[masked base64"
_BODY = r"[A-Za-z0-9+/]"
_RUN = rf"(?:{_BODY}++|\\n(?={_BODY}{{20}})|\\/|&#(?:10|xA);)++={{0,2}}"  # with JSON's and XML's escapes
# A picture, a PDF or a font, by its address or by its first bytes.
_MEDIA = re.compile(rf"(?:;base64,|(?=iVBORw0KGgo|/9j/|R0lGOD|UklGR|JVBERi|d09G))((?={_BODY}{{60}}){_RUN})")
_MEDIA_SIGNS = (";base64,", "iVBORw0KGgo", "/9j/", "R0lGOD", "UklGR", "JVBERi", "d09G")
_LONG = re.compile(rf"(?<!{_BODY})(?={_BODY}{{60}})({_RUN})")
_WRAPPED = re.compile(rf"(?:^[ \t]*+{_BODY}{{60,130}}+={{0,2}}\r?(?:\n|\Z)){{10,}}+", re.MULTILINE)
_ONLY_BASE64 = bytes(bool(re.fullmatch(_BODY, chr(code))) for code in range(256))
_LONGER_THAN_A_KEY = 14_000
_LEAST_MEDIA = 100
_LEAST = 500


def without_media(text: str) -> str:
    """Leaves out base64 that cannot be a secret, before the search could find tokens in it by chance."""
    if not _may_hold_any(text):
        return text
    if any(sign in text for sign in _MEDIA_SIGNS):
        text = _MEDIA.sub(lambda found: _left_out(found, _LEAST_MEDIA), text)
    return _LONG.sub(lambda found: _left_out(found, _LONGER_THAN_A_KEY), text)


def without_the_rest(text: str) -> str:
    """Leaves out the remaining long base64. This follows the search, since any of it may be a key."""
    if not _may_hold_any(text):
        return text
    text = _LONG.sub(lambda found: _left_out(found, _LEAST), text)
    return _WRAPPED.sub(_lines_left_out, text)


def _may_hold_any(text: str) -> bool:
    """Rules out nearly all source, many times faster than the patterns would."""
    return b"\1" * 60 in text.encode("ascii", errors="replace").translate(_ONLY_BASE64)


def _left_out(found: re.Match[str], least: int) -> str:
    run = found[1]
    if len(run) < least or not (found[0].startswith(";base64,") or _is_base64(run[:2000])):
        return found[0]
    return f"{found[0].removesuffix(run)}{MARK}, {len(run)} characters]"


def _lines_left_out(found: re.Match[str]) -> str:
    return re.sub(r"\S+", f"{MARK}]", found[0]) if _is_base64(found[0][:2000]) else found[0]


def _is_base64(text: str) -> bool:
    """Tells base64 from hexadecimal, a long number, a DNA sequence or a line of slashes."""
    return bool(re.search("[g-z]", text) and re.search("[G-Z]", text) and re.search(r"\d", text))
