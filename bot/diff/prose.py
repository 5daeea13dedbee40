"""Separates the prose of a Markdown text from its code."""

from markdown_it import MarkdownIt
from markdown_it.token import Token

# Other inline markup stays as it is written, since `__init__.py` and an address must survive.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).disable(
    ["autolink", "emphasis", "entity", "image", "link", "newline", "reference", "text_join"]
)


def prose_of(markdown: str) -> str:
    """Returns the text outside code. A line break stands for each code span, so its neighbours stay apart."""
    blocks = (block.children for block in _MARKDOWN.parse(markdown) if block.children)
    return "\n".join("".join(map(_as_written, spans)) for spans in blocks)


def _as_written(span: Token) -> str:
    if span.type == "text_special":  # a backslash and what it escapes
        return span.markup
    return span.content if span.type == "text" else "\n"
