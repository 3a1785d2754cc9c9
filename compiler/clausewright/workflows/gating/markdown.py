"""Markdown for a pull request, in which what users and agents wrote can do nothing."""

import re

from clausewright.render.diagnostics import printable


def code(text: str, longest: int = 240) -> str:
    """A code span, since escaping alone leaves GitHub free to link an address or notify an @name."""
    text = printable(" ".join(text.split())).replace("`", "'")
    if len(text) > longest:
        text = text[: longest - 1] + "…"
    return text and f"`{text}`"


def row(*cells: object) -> str:
    """A table is split at its bars before code spans are read, and a backslash could undo a bar's escape."""
    return "| " + " | ".join(re.sub(r"(?<=\\)\|", " |", str(c)).replace("|", r"\|") for c in cells) + " |"
