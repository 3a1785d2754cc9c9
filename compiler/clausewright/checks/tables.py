"""The one reader of CSV tables. Its caller names columns, and the line that holds them is the header."""

import csv
import io
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from clausewright.checks.values import as_number, same_value
from clausewright.model.inputs import YES_NO

_DELIMITERS = ",;\t|"
_MOST_LINES_ABOVE_HEADER = 50


class TableError(ValueError):
    def __init__(self, line: int, fault: str, fix: str) -> None:
        super().__init__(f"line {line} {fault}. {fix}")
        self.line, self.fault, self.fix = line, fault, fix


class Row(dict[str, str]):
    """Cells by column, and the line on which they start."""

    line: int


@lru_cache(maxsize=32)
def read_rows(text: str, *names: str) -> list[Row]:
    """The rows below the first line that holds the most of these column names. Raises TableError."""
    lines = io.StringIO(text, newline="").readlines()
    start = _header_position(lines, names)
    delimiter = max(_DELIMITERS, key=lines[start].count)
    reader = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True, strict=True)
    header: list[str] = []
    rows = []
    line = start + 1
    try:
        for written in reader:
            cells = [cell.replace("\N{NO-BREAK SPACE}", " ").strip() for cell in written]
            if not header:
                header = _distinct(cells, line)
            elif any(cells[len(header) :]):
                raise TableError(line, "has more cells than the header", f"Quote a cell with a `{delimiter}`")
            elif any(cells) and cells != header:  # exports that were joined repeat the header
                cells += [""] * len(header)
                rows.append(Row((name, cell) for name, cell in zip(header, cells, strict=False) if name))
                rows[-1].line = line
            line = start + reader.line_num + 1
    except csv.Error as error:
        raise TableError(line, f"is not CSV ({error})", "Check its quotes") from error
    return rows


def column_named(columns: Iterable[str], name: str) -> str | None:
    """`invoice_id` finds a column headed "Invoice ID"."""
    alike = [column for column in columns if _fold(column) == _fold(name)]
    return name if name in alike else next(iter(alike), None)


def find_rows(text: str, where: dict[str, Any], *names: str) -> list[Row]:
    """Those with these values. Names that are not columns are ignored, unless none is one."""
    rows = read_rows(text, *where, *names)
    if not rows or not where:
        return rows
    wanted = {column: value for name, value in where.items() if (column := column_named(rows[0], name))}
    if not wanted:
        return []
    column, value = next(iter(wanted.items()))
    near = _index(text, (*where, *names), column).get(_index_key(value), [])
    exact = [row for row in near if all(same_value(row[name], value) for name, value in wanted.items())]
    return exact or [
        row for row in near if all(_is_alike(row[name], value) for name, value in wanted.items())
    ]


def find_row(text: str, where: dict[str, Any]) -> dict[str, str] | None:
    return next(map(dict, find_rows(text, where)), None)


def _is_alike(cell: str, value: Any) -> bool:
    """A spreadsheet may save 1043 as 1043.0 or 1,043. But 5.10 is not 5.1, nor 007 seven."""
    number = as_number(str(value))
    return same_value(cell, value) or (number is not None and number == as_number(cell) == int(number))


@lru_cache(maxsize=32)
def _index(text: str, names: tuple[str, ...], column: str) -> dict[object, list[Row]]:
    index = defaultdict(list)
    for row in read_rows(text, *names):
        index[_index_key(row[column])].append(row)
    return index


def _index_key(value: Any) -> object:
    """The same for any two values that could be alike."""
    text = "null" if value in (None, "~") else str(value)
    number = as_number(text)
    return YES_NO.get(text.lower(), text) if number is None else number


@lru_cache(maxsize=1024)
def _fold(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold()) or name


def _header_position(lines: list[str], names: Iterable[str]) -> int:
    wanted = set(map(_fold, names))
    held = {
        position: len(wanted.intersection(map(_fold, re.split(f"[{_DELIMITERS}]", line))))
        for position, line in enumerate(lines[: _MOST_LINES_ABOVE_HEADER + 1])
        if line.strip(f"{_DELIMITERS} \r\n")
    }
    if not held:
        raise TableError(1, "is empty", "Give the table a header row")
    return max(held, key=held.__getitem__)


def _distinct(header: list[str], line: int) -> list[str]:
    if repeated := [name for name, count in Counter(header).items() if name and count > 1]:
        raise TableError(line, f"has two columns headed `{repeated[0]}`", "Rename one")
    return header
