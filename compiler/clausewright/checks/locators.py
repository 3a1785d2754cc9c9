"""Locators: `source#heading-slug`."""

import re
import unicodedata
from collections import Counter
from functools import lru_cache

from clausewright.checks.base import Context

_FRONT_MATTER = re.compile(r"\A---[ \t]*\n(?=[\w\"'-]+:).*?\n(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)


@lru_cache(maxsize=64)
def heading_slugs(markdown: str) -> frozenset[str]:
    return frozenset(map(tidy, sections(markdown)))


@lru_cache(maxsize=64)
def sections(markdown: str) -> dict[str, str]:
    """The text below each heading, as far as the next heading, by GitHub's slug."""
    from markdown_it import MarkdownIt

    body = _FRONT_MATTER.sub("", markdown)
    tokens = MarkdownIt("commonmark").enable("strikethrough").parse(body)
    lines = body.split("\n")
    headings = [
        (token.map, tokens[at + 1])
        for at, token in enumerate(tokens)
        if token.type == "heading_open" and token.map
    ]
    ends = [span[0] for span, _ in headings[1:]] + [len(lines)]
    seen: Counter[str] = Counter()
    found = {}
    for (span, inline), end in zip(headings, ends, strict=False):
        slug = _slug(
            "".join(part.content for part in inline.children or () if part.type in ("text", "code_inline"))
        )
        if slug:
            found[f"{slug}-{seen[slug]}" if seen[slug] else slug] = "\n".join(lines[span[1] : end]).strip()
            seen[slug] += 1
    return found


def tidy(locator: str) -> str:
    """The form in which two spellings of one locator are equal."""
    source, mark, slug = unicodedata.normalize("NFC", locator.strip()).rpartition("#")
    return source + mark + "-".join(filter(None, slug.split("-")))


def why_unresolved(locator: str, sources: dict[str, str], context: Context) -> str | None:
    source, _, slug = tidy(locator).partition("#")
    if source not in sources:
        return f"there is no source named `{source}`"
    if not slug:
        return "it names no heading"
    return None if slug in heading_slugs(context.read(sources[source])) else f"`{source}` has no such heading"


def _slug(heading: str) -> str:
    spaced = " ".join(unicodedata.normalize("NFC", heading).lower().split())
    return "".join(c for c in spaced if c in " -_" or unicodedata.category(c)[0] in "LMN").replace(" ", "-")
