"""Whether a tool's table can answer a call."""

from collections.abc import Iterator, Mapping

from clausewright.checks.tables import TableError, column_named, read_rows
from clausewright.checks.wording import show_names
from clausewright.clauses.vocabulary import Vocabulary
from clausewright.model.cases import Origin, Stub
from clausewright.model.diagnostics import Diagnostic, Place
from clausewright.trace.problems import UNUSABLE_TABLE


def table_faults(stubs: Mapping[str, Stub], origin: Origin, spec: Vocabulary) -> Iterator[Diagnostic]:
    for tool, stub in stubs.items():
        parameters = spec.parameters_of(tool)
        if not (stub.table and parameters) or (text := spec.read(stub.table)) is None:
            continue
        try:
            rows = read_rows(text, *parameters)
        except TableError as error:
            yield UNUSABLE_TABLE.at(
                Place(stub.table, error.line), f"this line {error.fault}", f"{error.fix}."
            )
            continue
        if rows and not any(column_named(rows[0], name) for name in parameters):
            message = f"no parameter of `{tool}` is a column of {stub.table}, so no call could find a row"
            fix = f"Give one of {show_names(parameters)} the same name as one of {show_names(rows[0])}."
            yield UNUSABLE_TABLE.at(origin.of("tools", tool, "table"), message, fix)
