"""The labelled set: outputs, each with the score or the outcome that a person gave it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple, get_args

import msgspec

from clausewright.adapters.client_types import as_text
from clausewright.adapters.problems import BAD_LABELS
from clausewright.checks.tables import column_named, read_rows
from clausewright.model.diagnostics import Diagnostic, DiagnosticError, Place, did_you_mean
from clausewright.model.forms import Outcome
from clausewright.workspace.files import Files, read_text

OUTCOME = "outcome"  # the criterion under which the judge's reading of outcomes is measured
SCORES = ("1", "2", "3", "4", "5")
_COLUMNS = "The columns are criterion, output, label and, if you like, input."


class Labelled(NamedTuple):
    criterion: str
    input: str
    output: str
    label: str
    where: str  # "line 3" or "row 2"


def scale_of(criterion: str) -> tuple[str, ...]:
    return get_args(Outcome) if criterion == OUTCOME else SCORES


def read_labelled(files: Files, path: str, rubrics: list[str]) -> list[Labelled]:
    """Raises DiagnosticError with every row that is wrong."""
    text = read_text(files, path) or ""
    examples: dict[tuple[str, str, str], Labelled] = {}
    found: list[Diagnostic] = []
    for place, where, row in _rows(path, text):
        try:
            example = _example(row, [*rubrics, OUTCOME], where)
            # A repeat is one judgment counted twice, which would only narrow the interval.
            if (first := examples.setdefault(example[:3], example)) is not example:
                raise ValueError(f"it repeats {first.where}", "Keep one label for each output.")
        except ValueError as error:
            found.append(BAD_LABELS.at(place, f"{where}: {error.args[0]}", error.args[1]))
    if found:
        raise DiagnosticError(*found)
    return list(examples.values())


def _rows(path: str, text: str) -> Iterator[tuple[Place, str, Any]]:
    if path.lower().endswith((".jsonl", ".ndjson", ".json")):
        for number, line in enumerate(text.split("\n"), 1):
            if line.strip():
                try:
                    row = msgspec.json.decode(line)
                except (msgspec.DecodeError, RecursionError):
                    row = None
                yield Place(path, number), f"line {number}", row
        return
    try:
        rows = read_rows(text)
    except ValueError as error:
        raise DiagnosticError(BAD_LABELS.at(Place(path), str(error), _COLUMNS)) from None
    for name in ("criterion", "output", "label"):
        if rows and not column_named(rows[0], name):
            raise DiagnosticError(BAD_LABELS.at(Place(path), f"there is no column `{name}`", _COLUMNS))
    yield from ((Place(path), f"row {number}", row) for number, row in enumerate(rows, 1))


def _example(row: Any, criteria: list[str], where: str) -> Labelled:
    """Raises ValueError with what is wrong and its fix."""
    if not isinstance(row, dict):
        raise ValueError("it is not a JSON object", "Put one object on each line.")
    if not column_named(row, "input") and (near := [name for name in row if "input" in name.lower()]):
        raise ValueError(f"`{near[0]}` would not be shown to the judge", "Name it `input`.")
    values = (row.get(column_named(row, name) or name) for name in ("criterion", "input", "output", "label"))
    criterion, said, output, label = ("" if value is None else as_text(value).strip() for value in values)
    for name, value in (("criterion", criterion), ("output", output), ("label", label)):
        if not value:
            raise ValueError(f"it has no `{name}`", "Fill it in, or remove the row.")
    known = column_named(criteria, criterion)
    if known is None:
        fix = f"{did_you_mean(criterion, criteria)}The criteria are {', '.join(criteria)}."
        raise ValueError(f"`{criterion}` is no rubric of suite.yaml", fix)
    whole = label.lower()
    with suppress(ValueError):
        whole = f"{float(label.replace(',', '.')):.15g}"  # a spreadsheet may show 4 as 4.0 or 4,00
    if whole not in scale_of(known):
        raise ValueError(f"the label is `{label}`", f"Give one of {', '.join(scale_of(known))}.")
    return Labelled(known, said, output, whole, where)
