"""The Markdown report of the gate, and of drift."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from clausewright.history import wording
from clausewright.history.comparison import Comparison
from clausewright.history.recording import run_path
from clausewright.history.scorecard import failed_checks
from clausewright.model.results import Run
from clausewright.model.wording import counted
from clausewright.render.environment import environment
from clausewright.workflows.gating.findings import GateFindings
from clausewright.workflows.gating.markdown import code, row

_ROWS = 25  # of each table, which keeps the report inside GitHub's limit for a comment
_HARMLESS = ("better", "fixed", "added")


def gate_report(findings: GateFindings) -> str:
    return _report(findings, "✅ Gate passed" if findings.passed else "❌ Gate blocked")


def drift_report(findings: GateFindings) -> str:
    moved = findings.moved or any(move.movement != "added" for move in findings.comparison.moves)
    verdict = "⚠️ Drifted, but still passing" if moved else "✅ No drift"
    return _report(findings, verdict if findings.passed else "❌ Drift check failed")


def _report(findings: GateFindings, verdict: str) -> str:
    run = findings.run
    clauses = _by_clause(run) if run else {}
    moves, more_moves = _moves(findings)
    concessions = sorted(findings.concessions, key=lambda each: each.reason is not None)
    return (
        environment()
        .get_template("gate.md.j2")
        .render(
            verdict=verdict,
            findings=findings,
            record=run and run_path(run.header.spec, run.header.id),
            bands=[r.checks[0].verdict.detail for r in run.results if r.kind == "band"] if run else [],
            moves=moves,
            more_moves=more_moves,
            concessions=concessions,
            failing_clauses=[(id, counts) for id, counts in clauses.items() if counts.keys() != {"pass"}],
            passing_clauses=[(id, counts) for id, counts in clauses.items() if counts.keys() == {"pass"}],
            most=_ROWS,
            code=code,
            counted=counted,
            row=row,
            wording=wording,
        )
    )


def _by_clause(run: Run) -> dict[str, Counter[str]]:
    """Each trial counts, and so does a standing rule or a band that was broken."""
    clauses: dict[str, Counter[str]] = defaultdict(Counter)
    for result in run.results:
        if result.clause and (result.status != "pass" or result.kind not in ("standing", "band")):
            clauses[result.clause][result.status] += 1
    return dict(sorted(clauses.items(), key=lambda item: [int(n) for n in re.findall("[0-9]+", item[0])]))


def _moves(findings: GateFindings) -> tuple[list[str], int]:
    """The worst changes and, however many those are, some of the good ones: a trade shows both sides."""
    details = dict(_details(findings.run)) if findings.run else {}
    criteria, moves = findings.comparison
    rows, left_out = [], 0
    for harmless in (False, True):
        part = Comparison(criteria, [move for move in moves if (move.movement in _HARMLESS) == harmless])
        shown, more = wording.move_rows(part, _ROWS)
        left_out += more
        for movement, case, criterion, before, after in shown:
            what = code(details.get((case, criterion)) or findings.notes.get(case, ""))
            result = after if before == "-" else f"{before} → {after}"
            label = f"**{movement}**" if movement in ("regressed", "new failure") else movement
            rows.append(row(label, code(case), code(criterion), result, what))
    return rows, left_out


def _details(run: Run) -> Iterator[tuple[tuple[str, str], str]]:
    for result in reversed(run.results):
        for check in reversed(failed_checks(result)):
            yield (result.case, check.criterion), check.verdict.detail or check.expected
