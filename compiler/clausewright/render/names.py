"""The names of generated test files and functions."""

import re
from itertools import accumulate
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


def rivals_among(names: list[str]) -> dict[str, list[str]]:
    """For each spec, the others that could want its module names: `a-b` and `a_b`, or `a` and `a-b`."""
    starting_with: dict[str, list[str]] = {}
    for name in names:
        for start in accumulate(spec_slug(name).split("_"), "{}_{}".format):
            starting_with.setdefault(start, []).append(name)
    return {name: [other for other in starting_with[spec_slug(name)] if other != name] for name in names}


def module_name(name: str, section_slug: str, rival_names: list[str]) -> str:
    """pytest refuses two modules of one name, even in different folders."""
    stem = f"{spec_slug(name)}_{section_slug}"
    contested = any(stem.startswith(f"{spec_slug(rival)}_") for rival in rival_names)
    return f"test_{stem}_{_mark(name)}" if contested else f"test_{stem}"


def _mark(name: str) -> str:
    return digest(name.encode())[:6]
