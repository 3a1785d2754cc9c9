"""The templates' filters, which keep users' text as text in HTML and in Markdown."""

import re
from collections.abc import Callable
from functools import lru_cache

from markupsafe import Markup

GOOD_STATES = frozenset({"filled", "covered", "pass", "waived"})
# A state's colour and mark. Any other is a failure.
_LOOKS = {
    **dict.fromkeys(("filled", "covered", "pass"), ("ok", "✓")),
    **dict.fromkeys(("stale", "skeleton"), ("warn", "✗")),
    **dict.fromkeys(("not run", "outdated", "not asked", "not exercised"), ("warn", "○")),
    "waived": ("off", "–"),
    "error": ("bad", "!"),
}
_FAILURE = "bad", "✗"
# A quoted phrase is matched so that the backticks in it stay as they were typed.
_CODE = re.compile(r'"[^"]*"|`([^`\n]+)`')
# Python-Markdown honours a backslash only before some marks, and both it and GitHub honour an entity.
_MARKDOWN_ESCAPES = {mark: f"\\{mark}" for mark in "\\`*_[]{#"} | {
    "<": "&lt;",
    "&": "&amp;",
    "|": "&#124;",
    "~": "&#126;",
    "\n": "<br>",
    "\r": "<br>",
}
# An underscore inside a word is no emphasis, and only a last # could close a heading.
_MARKDOWN_MARK = re.compile(r"[\\`*_\[\]{<&|~\n\r#](?!(?<=[^\W_]_)[^\W_]|(?<=#).)")


def anchor(clause: str) -> str:
    return "clause-" + clause.removeprefix("§")


def labelled(lines: list[tuple[str, str]]) -> str:
    return "\n".join(map(": ".join, lines))


def html(text: str) -> str:
    """For an element's content, not for an attribute."""
    return text.replace("&", "&amp;").replace("<", "&lt;")


@lru_cache(maxsize=1024)
def html_prose(text: str) -> Markup:
    return Markup(_with_code(text, html, lambda code: f"<code>{html(code)}</code>"))


@lru_cache
def html_state(state: str) -> Markup:
    tone, mark = _LOOKS.get(state, _FAILURE)
    return Markup(f'<span class="state {tone}">{mark} {html(state)}</span>')


def markdown(text: str) -> str:
    """For a table's cell."""
    return _MARKDOWN_MARK.sub(lambda match: _MARKDOWN_ESCAPES[match[0]], text)


@lru_cache(maxsize=1024)
def markdown_prose(text: str) -> str:
    return _with_code(text, markdown, _markdown_code)


@lru_cache(maxsize=1024)
def markdown_lines(sentences: tuple[str, ...]) -> str:
    return "<br>".join(map(markdown_prose, sentences))


@lru_cache
def markdown_state(state: str) -> str:
    marked = f"{_LOOKS.get(state, _FAILURE)[1]} {state}"
    return marked if state in GOOD_STATES else f"**{marked}**"


def _markdown_code(text: str) -> str:
    """Renderers disagree on a bar or a backslash between backticks in a table."""
    return f"<code>{markdown(text)}</code>" if re.search(r"[|\\<\r]", text) else f"`{text}`"


def _with_code(text: str, escape: Callable[[str], str], code: Callable[[str], str]) -> str:
    """Escaped text, in which what was backticked is set as code."""
    if "`" not in text:
        return escape(text)
    parts: list[str] = []
    position = 0
    for match in _CODE.finditer(text):
        if match[1]:
            parts += escape(text[position : match.start()]), code(match[1])
            position = match.end()
    return "".join(parts) + escape(text[position:])


FILTERS: dict[str, Callable[..., str]] = {
    "anchor": anchor,
    "labelled": labelled,
    "html": html,
    "html_prose": html_prose,
    "html_state": html_state,
    "markdown": markdown,
    "markdown_prose": markdown_prose,
    "markdown_lines": markdown_lines,
    "markdown_state": markdown_state,
}
