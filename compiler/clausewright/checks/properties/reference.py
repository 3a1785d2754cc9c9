"""Reference data: a table with a line for each item, which a key column groups into rows."""

import re
from functools import lru_cache
from typing import NamedTuple

from clausewright.checks.base import Context
from clausewright.checks.properties.names import normalise
from clausewright.checks.properties.output import FACTS, BrokenOutputError, find_one, output_of
from clausewright.checks.tables import Row, TableError, column_named, read_rows
from clausewright.checks.wording import show_value
from clausewright.model.properties import AllowList, Coverage
from clausewright.model.transcript import Transcript

# A decimal comma is read, but not where it may group thousands, as in 1,000.
_WEIGHT = re.compile(r"[-+]?(\d+\.?\d*|\.\d+|\d+,\d\d?|0,\d+)([eE][-+]?\d\d?)?")


class Item(NamedTuple):
    name: str
    weight: float


Items = dict[str, Item]  # by normalised name


def read_reference(text: str, declared: Coverage | AllowList) -> dict[str, Items]:
    """Each row by its normalised key, or one row under "" where there is no key. Raises ValueError."""
    weight = declared.weight if isinstance(declared, Coverage) else None
    return _rows(text, declared.key, declared.column, weight)


def reference_row(
    declared: Coverage | AllowList, given: str | None, transcript: Transcript, context: Context
) -> Items | None:
    """The row that the case gives or `row` leads to. None where that field is null or that fact is absent."""
    if declared.table is None:
        return {}
    rows, path = read_reference(context.read(declared.table), declared), declared.row or ""
    if declared.key is None:
        return rows[""]
    from_output = given is None and not path.startswith(FACTS)
    if from_output:
        named = find_one(output_of(transcript), path).value
    else:
        named = given or transcript.facts.get(path.removeprefix(FACTS))
    if named is None:
        return None
    if (row := rows.get(normalise(str(named)))) is not None:
        return row
    if from_output:
        raise BrokenOutputError(
            f"gave `{path}` as {show_value(named)}, which is no `{declared.key}` of {declared.table}"
        )
    raise ValueError(f"{declared.table} has no row whose `{declared.key}` is {show_value(named)}")


@lru_cache(maxsize=16)
def _rows(text: str, *declared: str | None) -> dict[str, Items]:
    lines = read_rows(text, *filter(None, declared))
    if not lines:
        raise ValueError("it has no rows")
    key, column, weight = (name and _column(lines[0], name) for name in declared)
    rows: dict[str, Items] = {}
    for line in lines:
        # Merged cells save as blanks, and their items would drop out of the row unseen.
        for name in filter(None, (key, column, weight)):
            if not normalise(line[name]):
                raise TableError(line.line, f"has no `{name}`", "Fill in that cell on every line")
        item = Item(line[str(column)], _weight(line, weight) if weight else 0)
        items, normal = rows.setdefault(normalise(line[key]) if key else "", {}), normalise(item.name)
        if normal not in items or item.weight > items[normal].weight:
            items[normal] = item
    return rows


def _column(line: Row, name: str) -> str:
    if column := column_named(line, name):
        return column
    raise ValueError(f"it has no column `{name}`, only {', '.join(line)}")


def _weight(line: Row, column: str) -> float:
    if not _WEIGHT.fullmatch(line[column]):
        raise TableError(line.line, f"has `{line[column]}` as its `{column}`", "Write a number such as 0.8")
    return float(line[column].replace(",", "."))
