"""Dates in cases: they are looked up in the spec's data, never copied from it."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from clausewright.checks import StatesDate
from clausewright.checks.dates import dates_in
from clausewright.checks.tables import read_rows
from clausewright.clauses.vocabulary import Vocabulary
from clausewright.model.cases import DateLookup, Entry
from clausewright.model.diagnostics import Diagnostic
from clausewright.trace.problems import FIXED_DATE, UNKNOWN_REFERENCE


def lookup_faults(entry: Entry, lookup: DateLookup, spec: Vocabulary) -> Iterator[Diagnostic]:
    text = spec.read(lookup.table)
    if text is None:  # reported where the path was read
        return
    try:
        StatesDate(lookup.table, lookup.where, lookup.column).expected(text)
    except ValueError as error:
        message = f"cannot read the date from {lookup.table}: {error}"
        fix = "Correct the lookup, or the table."
        yield UNKNOWN_REFERENCE.at(entry.origin.of("expect", "date"), message, fix, entry.case.clause)


class DataDates:
    def __init__(self, spec: Vocabulary, entries: list[Entry]) -> None:
        self.spec = spec
        # Each table, with the names by which its header is known.
        self.tables: dict[str, set[str]] = defaultdict(set)
        for path in spec.sources.values():
            if path.lower().endswith((".csv", ".tsv")):
                self.tables[path].update(spec.inputs)
        stubs = [*spec.suite.tools.items(), *(stub for entry in entries for stub in entry.case.tools.items())]
        for tool, stub in stubs:
            if stub.table:
                self.tables[stub.table].update(spec.inputs, spec.parameters_of(tool))
        for lookup in filter(None, (entry.case.expect.date for entry in entries)):
            self.tables[lookup.table].update(lookup.where, [lookup.column])

    @cached_property
    def _lookups(self) -> dict[tuple[int | None, int, int], str]:
        """How to look up each date in the data, which is also filed without its year."""
        lookups: dict[tuple[int | None, int, int], str] = {}
        for path, names in self.tables.items():
            table = posixpath.relpath(f"/{path}", f"/{self.spec.folder}")
            with suppress(ValueError):  # a table that cannot be read is reported where it is named
                for row in read_rows(self.spec.read(path) or "", *sorted(names)):
                    key, value = next(iter(row.items()))
                    for column, cell in row.items():
                        for year, month, day in (r for readings in dates_in(cell) for r in readings):
                            lookup = f"date: {{from: {table}, where: {{{key}: {value}}}, column: {column}}}"
                            lookups.setdefault((year, month, day), lookup)
                            lookups.setdefault((None, month, day), lookup)
        return lookups

    def copies_in(self, entry: Entry) -> Iterator[Diagnostic]:
        for index, phrase in enumerate(entry.case.expect.mentions):
            readings = (reading for found in dates_in(phrase) for reading in sorted(found))
            if lookup := next(filter(None, (self._lookups.get(reading) for reading in readings)), None):
                place = entry.origin.of("expect", "mentions", index)
                message = f"`{phrase}` holds a date that also stands in the spec's data"
                yield FIXED_DATE.at(place, message, f"Look it up instead: `{lookup}`.", entry.case.clause)
