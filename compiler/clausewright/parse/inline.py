"""A block's words, free of how they were wrapped, emphasised or typeset."""

import re
from functools import cache
from unicodedata import normalize

from markdown_it import MarkdownIt

_TYPESET = str.maketrans(
    dict.fromkeys("“”„‟«»", '"') | dict.fromkeys("‘’‚‛", "'") | dict.fromkeys("\u200b\u2060\ufeff\xad", "")
)
# Emphasis around ordinary words, with space or a stop on each side, which Markdown reads in only one way.
_SIMPLE_EMPHASIS = re.compile(r"\*(?<![^ \n]\*)(\*?)((?=[\w§])[^*_`\\&<\[]++)(?<!\s)\*\1(?![^ \n.,;:])")
# Text that the inline pass would hand back as it is: no markup, and only simple code spans.
_UNMARKED = re.compile(r"(?:[^*_\\&<\[`]++|(?<=[^\W_])_(?=[^\W_])|[&<](?=\s)|`(?!\s)[^`]++(?<!\s)`(?!`))*+")
_LINE_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
_STYLE_TAG = re.compile(r"<!--.*|</?(a|b|i|u|em|strong|span|mark)(\s[^>]*)?>", re.IGNORECASE | re.DOTALL)
_CODE_OR_COMMENT = re.compile(r"(`[^`]*`|\\.)|<!--(?:(?!<!--).)*?-->", re.DOTALL)
_LINK = re.compile(r"(`[^`]*`)|!?\[([^\[\]]*)\]\([^()\s]*\)")


@cache
def _markdown() -> MarkdownIt:
    return MarkdownIt("commonmark")


def plain(source: str) -> str:
    """One line, with straight quotes and no emphasis. Backticks and the targets of links stay."""
    text = source
    if "*" in source:
        pieces = source.split("`")
        pieces[::2] = [_SIMPLE_EMPHASIS.sub(_emphasised, piece) for piece in pieces[::2]]
        text = "`".join(pieces)
    if not _UNMARKED.fullmatch(text):
        text = _rendered(source)
    if not text.isascii():
        text = normalize("NFC", text.translate(_TYPESET))
    return " ".join(text.split())


def _emphasised(found: re.Match[str]) -> str:
    return found[2]


def _rendered(source: str) -> str:
    parts, targets = [], []
    for token in _markdown().inline.parse(source, _markdown(), {}, []):
        if token.type == "code_inline":
            parts.append(f"`{token.content.strip()}`")
        elif token.type in ("softbreak", "hardbreak"):
            parts.append(" ")
        elif token.type == "html_inline":
            parts.append(_LINE_BREAK.sub(" ", _STYLE_TAG.sub("", token.content)))
        elif token.type == "image":
            parts.append(f"![{token.content}]({token.attrs['src']})")
        elif token.type == "link_open" and token.markup != "autolink":
            parts.append("[")
            targets.append(token.attrs["href"])
        elif token.type == "link_close" and token.markup != "autolink":
            parts.append(f"]({targets.pop()})")
        else:
            parts.append(token.content)
    return "".join(parts)


def without_links(text: str) -> str:
    """Plain text as a reader sees it: each link is its label."""
    return _LINK.sub(lambda found: found[1] or found[2], text) if "](" in text else text


def without_comments(source: str) -> str:
    """Every line stays where it was."""
    if "<!--" not in source:
        return source
    return _CODE_OR_COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), source)


def has_open_comment(source: str) -> bool:
    return "<!--" in source and "<!--" in _CODE_OR_COMMENT.sub("", source)


def after_line_breaks(source: str) -> list[str]:
    return _LINE_BREAK.split(source)[1:]
