"""The names of generated test files and functions."""

import re
from unicodedata import normalize

from clausewright.workspace.digests import digest

_MAX_LENGTH = 60


def slug(text: str) -> str:
    """Lower-case ASCII letters, digits and underscores. Other scripts leave nothing."""
    if not text.isascii():
        text = re.sub("[\u0300-\u036f]", "", normalize("NFKD", text))
    return "_".join(re.findall("[a-z0-9]+", text.lower()))[:_MAX_LENGTH].rstrip("_")


def spec_slug(name: str) -> str:
    return slug(name) or f"spec_{_mark(name)}"


def rivals(name: str, names: list[str]) -> list[str]:
    """The other specs that could want a module name of this one's: `a-b` and `a_b`, or `a` and `a-b`."""
    start = f"{spec_slug(name)}_"
    return [other for other in names if other != name and f"{spec_slug(other)}_".startswith(start)]


def module_name(name: str, section_slug: str, rival_names: list[str]) -> str:
    """pytest refuses two modules of one name, even in different folders."""
    stem = f"{spec_slug(name)}_{section_slug}"
    contested = any(stem.startswith(f"{spec_slug(rival)}_") for rival in rival_names)
    return f"test_{stem}_{_mark(name)}" if contested else f"test_{stem}"


def _mark(name: str) -> str:
    return digest(name.encode())[:6]
