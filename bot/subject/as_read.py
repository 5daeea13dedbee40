"""Gives text as a person reads it, without the markup and typography that a quote of it leaves out."""

import html
import json
import re
import unicodedata
from collections.abc import Sequence

from bot.diff.checkboxes import unticked

_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_LOOKALIKES = {
    "'": "\u2018\u2019\u201a\u201b\u2032\u02bc\u2039\u203a",
    '"': "\u201c\u201d\u201e\u201f\u2033\u00ab\u00bb\u300c\u300d\u300e\u300f",
    "-": "\u2010\u2011\u2012\u2013\u2014\u2015\u2212",
    ".": "\u3002\uff61",
    ",": "\u3001\uff64",
    "...": "\u2026",
    "": "\u00ad\u200b\u2060\ufeff\ufe0f",  # invisible
}
_TYPOGRAPHY: dict[int, int | str] = {
    **_FULL_WIDTH,
    **{ord(fancy): plain for plain, group in _LOOKALIKES.items() for fancy in group},
}
_JSON_STRING = re.compile(r'\s*(".*"),?\s*')
_CODED = re.compile(r"&#?\w{1,32};|\\u(?![dD][89a-fA-F])[0-9a-fA-F]{4}")
# In code a backslash before other punctuation carries meaning, as in a regular expression.
_ESCAPED_QUOTE = re.compile(r"""\\(["'`])""")
_ESCAPED_PUNCTUATION = re.compile(r"\\([!-/:-@\[-`{-~])")
# A mark counts only in a pair around words, so `a * b`, `a*b*c` and `*pointer` keep their stars.
_STARS = re.compile(r"(?<![A-Za-z0-9*\\])(\*{1,3})(?![\s*])([^*]{1,600})(?<![\s\\])\1(?![A-Za-z0-9])")
_UNDERSCORES = re.compile(
    r"(?<![\w.\\])(_{1,3})(?![\s_])((?:[^_]|(?<=[^\W_])_(?=[^\W_])){1,600})(?<![\s\\])\1(?![\w(])"
)
_LABEL = r"(?<![A-Za-z0-9_\])])!?\[([^\[\]]{1,300})\]"  # not `handlers[name](request)`
_TARGET = r"(?:[^()\n]|\([^()\n]{0,100}\)){0,1000}\)"
_WEB_LINK = re.compile(rf"{_LABEL}\(https?://{_TARGET}")
_LINK = re.compile(rf"{_LABEL}(?:\({_TARGET}|\[[^\[\]\n]{{0,100}}\])")
_RST_LINK = re.compile(r"`([^`<]{1,300})<[^<>\n]{1,1000}>`__?")
_ASCIIDOC_LINK = re.compile(r"\b(?:https?|link|xref):[^\s\[]{1,1000}\[([^\[\]]{1,300})\]")
# Tags go by name, since a parser would also drop a placeholder such as `<order id>`.
_ATTRIBUTES = r"(?:\s[^<>]{0,500})?/?>"
_INLINE_TAG = re.compile(
    rf"</?(?:a|abbr|b|code|em|font|i|img|ins|kbd|mark|small|span|strong|tt|u){_ATTRIBUTES}", re.IGNORECASE
)
_BLOCK_TAG = re.compile(
    r"</?(?:blockquote|br|caption|col|colgroup|d[dlt]|details|div|h[1-6r]|li|[ou]l|p|pre|section|summary"
    rf"|table|tbody|t[dhr]|tfoot|thead){_ATTRIBUTES}",
    re.IGNORECASE,
)
_SPAN_TEXT = r"(?:[^\[\]\\]|\\.|\[[^\[\]]{0,300}\]){0,2000}+"
# What is struck out or said in the margin: in HTML, by pandoc, and in CriticMarkup.
_NOT_IN_THE_TEXT = re.compile(
    rf"<(del|s|strike){_ATTRIBUTES}.{{0,2000}}?</\1>|<!--.{{0,2000}}?-->|~~(?![\s~])[^~]{{1,600}}~~"
    r'|<span\s+class="(?:deletion|comment-start)"[^<>]{0,500}>.{0,2000}?</span>'
    rf"|\[{_SPAN_TEXT}\]\{{\.(?:deletion|comment-start)\b[^{{}}]{{0,500}}\}}"
    r"|\[\.(?:deletion|comment-start|line-through)\](##?)[^#]{0,2000}\2"
    r"|\{--.{0,2000}?--\}|\{>>.{0,2000}?<<\}|\{~~[^~]{0,600}~>|~~\}|\{\+\+|\+\+\}",
    re.DOTALL,
)
_PANDOC_SPAN = re.compile(rf"\[({_SPAN_TEXT})\](\{{[.#][^{{}}]{{1,500}}\}})", re.DOTALL)
_ASCIIDOC_SPAN = re.compile(r"\[\.[\w.-]{1,50}\](##?)([^#]{0,2000})\1")
_HARD_BREAK = re.compile(r"(?<!\\)\\$", re.MULTILINE)
_BLOCK_QUOTE = re.compile(r"^ {0,3}(?:> ?)+", re.MULTILINE)


def as_read(rows: Sequence[str], *, prose: bool) -> list[str]:
    """Returns one row for each row. Words and operators stay, so a quote that changes one still differs."""
    if any(row.rstrip().endswith('\\n",') for row in rows):
        rows = [_notebook_row(row) for row in rows]
    text = "\n".join(rows)
    text = _without_markup(text) if prose else _WEB_LINK.sub(r"\1", text)
    text = _STARS.sub(r"\2", _STARS.sub(r"\2", text))  # twice, for italics inside bold
    text = (_ESCAPED_PUNCTUATION if prose else _ESCAPED_QUOTE).sub(r"\1", text)
    text = _CODED.sub(_decoded, text.replace("`", ""))
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).translate(_TYPOGRAPHY)
    return text.split("\n")


def _without_markup(text: str) -> str:
    """Reads a document with its tracked changes accepted, and without its tags and link targets."""
    text = _NOT_IN_THE_TEXT.sub(_line_ends, _BLOCK_QUOTE.sub("", unticked(text)))
    for _ in range(2):  # an insertion may hold another span
        text = _PANDOC_SPAN.sub(lambda span: span[1] + "\n" * span[2].count("\n"), text)
    text = _BLOCK_TAG.sub(lambda tag: " " + _line_ends(tag), _INLINE_TAG.sub(_line_ends, text))
    text = _ASCIIDOC_SPAN.sub(r"\2", text)
    for link in (_ASCIIDOC_LINK, _RST_LINK, _LINK):
        text = link.sub(r"\1", text)
    return _UNDERSCORES.sub(r"\2", _HARD_BREAK.sub("", text))


def _line_ends(dropped: re.Match[str]) -> str:
    return "\n" * dropped[0].count("\n")


def _notebook_row(row: str) -> str:
    """A notebook keeps each line of a cell as a JSON string."""
    string = _JSON_STRING.fullmatch(row)
    if not string:
        return row
    try:
        return str(json.loads(string[1])).replace("\n", " ")
    except ValueError:
        return row


def _decoded(coded: re.Match[str]) -> str:
    text = html.unescape(coded[0]) if coded[0].startswith("&") else chr(int(coded[0][2:], 16))
    return text.replace("\n", " ")
