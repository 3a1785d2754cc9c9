"""Names, compared as people mean them, and the reference rows that list them."""

import unicodedata
from functools import lru_cache
from typing import Any

from clausewright.checks.base import Context
from clausewright.checks.properties.base import fact_at
from clausewright.checks.properties.output import (
    FACTS,
    BrokenOutputError,
    Found,
    find,
    find_one,
    output_of,
)
from clausewright.checks.tables import column_named, read_rows
from clausewright.checks.wording import show_value
from clausewright.model.transcript import Transcript

Lines = list[dict[str, str]]


@lru_cache(maxsize=4096)
def normalise(name: str) -> str:
    """Without case, spacing or punctuation, but with the marks that tell C from C++ and C#."""
    letters = unicodedata.normalize("NFKC", name).casefold()
    kept = (" " if unicodedata.category(each)[0] == "P" and each != "#" else each for each in letters)
    return " ".join("".join(kept).split())


class Spellings:
    """Folds each declared variant into the name that it stands for."""

    def __init__(self, variants: dict[str, tuple[str, ...]]) -> None:
        self._names = {normalise(other): normalise(name) for name in variants for other in variants[name]}

    def fold(self, name: str) -> str:
        normal = normalise(name)
        return self._names.get(normal, normal)

    def of(self, name: str) -> list[str]:
        folded = self.fold(name)
        return [folded, *(variant for variant, meant in self._names.items() if meant == folded)]


def names_in(output: Any, fields: tuple[str, ...]) -> list[Found]:
    names = []
    for path in fields:
        for found in find(output, path):
            if isinstance(found.value, str):
                names.append(found)
            elif found.value is not None:
                raise BrokenOutputError(f"gave {show_value(found.value)} in `{path}`, not a name")
    return names


def cell(line: dict[str, str], name: str) -> str:
    column = column_named(line, name)
    if column is None:
        raise ValueError(f"the table has no column `{name}`; it has {', '.join(line)}")
    return line[column]


@lru_cache(maxsize=16)
def rows_by_key(table: str, key: str | None) -> dict[str, Lines]:
    """A table's lines by their normalised key, or all under "" where there is no key."""
    rows: dict[str, Lines] = {}
    for line in read_rows(table):
        rows.setdefault(normalise(cell(line, key)) if key else "", []).append(line)
    return rows


def reference_row(
    table: str, key: str, given: str | None, path: str | None, transcript: Transcript, context: Context
) -> Lines | None:
    """The lines of the row that the case gives or the path names. None where the output matched no row."""
    rows = rows_by_key(context.read(table), key)
    if given is None and path is not None and not path.startswith(FACTS):
        named = find_one(output_of(transcript), path).value
        if named is None:
            return None
        if normalise(str(named)) not in rows:
            raise BrokenOutputError(f"gave `{path}` as {show_value(named)}, which is no `{key}` of {table}")
        return rows[normalise(str(named))]
    named = given if given is not None else fact_at(path or "", transcript, context)
    if named is None:
        return None
    if normalise(named) not in rows:
        raise ValueError(f"{table} has no row whose `{key}` is {show_value(named)}")
    return rows[normalise(named)]


def listed(names: list[str]) -> str:
    return ", ".join(map(show_value, names))
