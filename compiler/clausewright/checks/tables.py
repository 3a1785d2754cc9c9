"""The one reader of CSV tables, as spreadsheets save them."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import Any

from clausewright.checks.values import same_value

_DELIMITERS = ",;\t|"
_SAMPLE_ROWS = 50
_WIDEST_TITLE = 2


def read_rows(text: str) -> list[dict[str, str]]:
    """Each row below the header, by column. Raises ValueError, naming the line, where a row is unreadable."""
    header, rows = _read_table(text)
    return [_by_column(header, row) for row in rows]


def find_row(text: str, where: dict[str, Any]) -> dict[str, str] | None:
    """The first row with these values. Names that are not columns are ignored, unless none is one."""
    header, rows = _read_table(text)
    columns = ((column_named(header, name), value) for name, value in where.items())
    wanted = [(header.index(column), value) for column, value in columns if column]
    if where and not wanted:
        return None
    matching = (row for row in rows if all(same_value(row[at], value) for at, value in wanted))
    return next((_by_column(header, row) for row in matching), None)


def columns_of(text: str) -> list[str]:
    return [name for name in _read_table(text)[0] if name]


def cells_of(text: str, column: str) -> Iterator[str]:
    header, rows = _read_table(text)
    position = header.index(column)
    return (row[position] for row in rows)


def column_named(columns: Iterable[str], name: str) -> str | None:
    """`invoice_id` finds a column headed "Invoice ID"."""
    alike = [column for column in columns if _fold(column) == _fold(name)]
    return name if name in alike else next(iter(alike), None)


def _fold(name: str) -> list[str]:
    return name.casefold().replace("_", " ").split()


def _by_column(header: list[str], row: list[str]) -> dict[str, str]:
    return {name: cell for name, cell in zip(header, row, strict=True) if name}


@lru_cache(maxsize=16)
def _read_table(text: str) -> tuple[list[str], list[list[str]]]:
    delimiter = _delimiter(text)
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    try:
        numbered = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
    except csv.Error as error:
        raise ValueError(f"line {reader.line_num} is not CSV ({error}). Check its quotes") from error
    numbered = [(line, row) for line, row in numbered if any(row) and not row[0].startswith("sep=")]
    if not numbered:
        raise ValueError("the table is empty. Give it a header row")
    start = _header_position([row for _, row in numbered[:_SAMPLE_ROWS]])
    line, header = numbered[start]
    if repeated := [name for name, count in Counter(header).items() if name and count > 1]:
        raise ValueError(f"line {line} has two columns headed `{repeated[0]}`. Rename one")
    width = len(header)
    for line, row in numbered[start + 1 :]:
        if any(row[width:]):
            raise ValueError(
                f"line {line} has more cells than the header. Quote any cell with a `{delimiter}`"
            )
    return header, [(row + [""] * width)[:width] for _, row in numbered[start + 1 :] if row != header]


def _delimiter(text: str) -> str:
    """The one that splits the most lines into the same number of cells."""
    lines = list(islice((line for line in io.StringIO(text, newline=None) if line.strip()), _SAMPLE_ROWS))

    def regularity(delimiter: str) -> tuple[int, int]:
        try:
            widths = Counter(len(row) for row in csv.reader(lines, delimiter=delimiter) if len(row) > 1)
        except csv.Error:
            return 0, 0
        return max(((count, width) for width, count in widths.items()), default=(0, 0))

    return max(_DELIMITERS, key=regularity)


def _header_position(rows: list[list[str]]) -> int:
    """A title or note above the header fills one cell, or a label and its value, and fewer than the table."""
    filled = [sum(map(bool, row)) for row in rows]
    usual = max(Counter(filled).items(), key=lambda seen: (seen[0] > 1, seen[1], seen[0]))[0]
    return next(at for at, count in enumerate(filled) if count >= min(usual, _WIDEST_TITLE + 1))
