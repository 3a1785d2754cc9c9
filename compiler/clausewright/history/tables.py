"""Tables for a terminal."""

from collections.abc import Iterable, Sequence

from clausewright.render.diagnostics import printable


def text_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    cells = [["NULL" if cell is None else printable(str(cell)) for cell in row] for row in (columns, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)
