"""The labelled set: outputs, each with the score or the outcome that a person gave it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple, get_args

import msgspec

from clausewright.adapters.messages import as_text
from clausewright.checks.tables import TableError, column_named, read_rows
from clausewright.model.diagnostics import Diagnostic, DiagnosticError, Place, RefusalError, did_you_mean
from clausewright.model.forms import Outcome
from clausewright.workflows.problems import BAD_LABELS
from clausewright.workspace.files import Files, read_text

OUTCOME = "outcome"  # the criterion under which the judge's reading of outcomes is measured
SCORES = ("1", "2", "3", "4", "5")
_COLUMNS = ("criterion", "input", "output", "label")
_NAME_THE_COLUMNS = "The columns are criterion, output, label and, if you like, input."


class Labelled(NamedTuple):
    criterion: str
    input: str
    output: str
    label: str
    line: int


def scale_of(criterion: str) -> tuple[str, ...]:
    return get_args(Outcome) if criterion == OUTCOME else SCORES


def read_labelled(files: Files, path: str, rubrics: list[str]) -> list[Labelled]:
    """Raises DiagnosticError with every row that is wrong."""
    if OUTCOME in rubrics:
        raise RefusalError(
            f"Rename the rubric `{OUTCOME}`: in {path}, that criterion is the outcome of a reply."
        )
    text = read_text(files, path) or ""
    examples: dict[tuple[str, str, str], Labelled] = {}
    found: list[Diagnostic] = []
    for line, row in _rows(path, text):
        try:
            example = _example(row, [*rubrics, OUTCOME], line)
            # A repeat is one judgment counted twice, which would only narrow the interval.
            first = examples.setdefault((example.criterion, example.input, example.output), example)
            if first is not example:
                raise ValueError(f"it repeats line {first.line}", "Keep one label for each output.")
        except ValueError as error:
            found.append(BAD_LABELS.at(Place(path, line), *error.args))
    if found:
        raise DiagnosticError(*found)
    return list(examples.values())


def _rows(path: str, text: str) -> Iterator[tuple[int, Any]]:
    if path.lower().endswith((".jsonl", ".ndjson", ".json")):
        for number, line in enumerate(text.split("\n"), 1):
            if line.strip():
                try:
                    row = msgspec.json.decode(line)
                except (msgspec.DecodeError, RecursionError):
                    row = None
                yield number, row
        return
    try:
        rows = read_rows(text, *_COLUMNS)
    except TableError as error:
        raise DiagnosticError(BAD_LABELS.at(Place(path, error.line), str(error), _NAME_THE_COLUMNS)) from None
    for name in _COLUMNS:
        if rows and name != "input" and not column_named(rows[0], name):
            raise DiagnosticError(
                BAD_LABELS.at(Place(path), f"there is no column `{name}`", _NAME_THE_COLUMNS)
            )
    yield from ((row.line, row) for row in rows)


def _example(row: Any, criteria: list[str], line: int) -> Labelled:
    """Raises ValueError with what is wrong and its fix."""
    if not isinstance(row, dict):
        raise ValueError("it is not a JSON object", "Put one object on each line.")
    if not column_named(row, "input") and (near := [name for name in row if "input" in name.lower()]):
        raise ValueError(f"`{near[0]}` would not be shown to the judge", "Name it `input`.")
    values = (row.get(column_named(row, name) or name) for name in _COLUMNS)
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
    return Labelled(known, said, output, whole, line)
