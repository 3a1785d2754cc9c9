"""The matrix for programs and spreadsheets."""

import csv
import io
from collections.abc import Iterator

from msgspec import Struct

from clausewright.plan import Required
from clausewright.render.json_file import render_json_file
from clausewright.render.markup import labelled
from clausewright.render.matrix_view import MatrixView

FORMAT = 1
COLUMNS = ("clause", "section", "text", "covered", "kind", "state", "case", "scenario", "asserts")
# What a spreadsheet takes for a formula, even after the spaces that some strip.
_FORMULA_STARTS = frozenset("=+-@＝＋－＠\t\r\n ")


class _Clause(Struct, omit_defaults=True, gc=False):
    id: str
    section: str
    text: str
    covered: bool
    required: tuple[Required, ...]
    context: tuple[str, ...] = ()


class _Case(Struct, omit_defaults=True, gc=False):
    id: str
    clause: str
    kind: str
    state: str
    asserts: tuple[str, ...]
    test: str | None = None
    lacks: str | None = None
    tags: tuple[str, ...] = ()


def render_json(view: MatrixView) -> bytes:
    plan = view.plan
    fields = {
        "format": FORMAT,
        "document": {"name": plan.name, "version": plan.version, "title": plan.title, "sha256": plan.digest},
        "complete": view.complete,
        "score": {"covered": len(view.entries) - len(view.gaps), "clauses": len(view.entries)},
        "uncovered": plan.uncovered,
        "errors": plan.errors,
        "clauses": [_Clause(c.id, c.section, c.text, c.covered, c.required, c.context) for c in plan.clauses],
        "cases": [
            _Case(c.id, c.clause, c.kind, c.state, view.asserts[c.id], c.test, c.lacks, c.tags)
            for c in plan.cases
        ],
        "standing_rules": [rule._asdict() for rule in view.rules],
    }
    return render_json_file(fields)


def render_csv(view: MatrixView) -> bytes:
    """It starts with a byte-order mark, without which Excel misreads every §."""
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    writer.writerow(COLUMNS)
    writer.writerows(_records(view))
    return output.getvalue().encode("utf-8-sig")


def _records(view: MatrixView) -> Iterator[tuple[str, ...]]:
    """Only the cells that can start with a user's words need guarding: the rest start with ours."""
    for error in view.plan.errors:
        yield "", "", _as_text(error), "no", "", "error", "", "", ""
    rules: dict[str, list[tuple[str, str]]] = {}
    for rule in view.rules:
        rules.setdefault(rule.clause, []).append((rule.graded_on, rule.asserts))
    for entry in view.entries:
        clause = entry.clause
        covered = "yes" if clause.covered else "no"
        start = clause.id, _as_text(clause.section), _as_text(entry.wording), covered
        for row in entry.rows:
            scenario, asserts = labelled(row.scenario).replace("\r", "\n"), "\n".join(row.asserts)
            yield *start, row.kind, row.state, row.case, scenario, asserts.replace("\r", "\n")
        for boundary in entry.boundaries:
            yield *start, "boundary", boundary.state, " ".join(boundary.cases), _as_text(boundary.text), ""
        for graded_on, asserts in rules.get(clause.id, ()):
            yield *start, "standing rule", "filled", "", graded_on, asserts


def _as_text(cell: str) -> str:
    return f"'{cell}" if cell[:1] in _FORMULA_STARTS else cell
