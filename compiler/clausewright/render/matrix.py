"""The two-way traceability matrix, in each of its formats."""

import msgspec

from clausewright.plan import Plan

FORMAT = 1


def render_matrices(plan: Plan) -> dict[str, str | bytes]:
    """Each file's name and content."""
    return {"traceability.json": _json(plan), "traceability.md": _markdown(plan)}


def _json(plan: Plan) -> bytes:
    matrix = {
        "format": FORMAT,
        "document": {"name": plan.name, "version": plan.version, "sha256": plan.digest},
        "complete": plan.complete,
        "uncovered": plan.uncovered,
        "errors": plan.errors,
        "clauses": [
            {"id": c.id, "text": c.text, "covered": c.covered, "required": c.required} for c in plan.clauses
        ],
        "cases": [{"id": c.id, "clause": c.clause, "kind": c.kind, "state": c.state} for c in plan.cases],
    }
    return msgspec.json.encode(matrix) + b"\n"


def _markdown(plan: Plan) -> str:
    lines = [
        f"# Traceability matrix: {plan.name}",
        "",
        f"Uncovered: {', '.join(plan.uncovered) or 'none'}",
        "",
    ]
    lines += ["| Clause | Kind | State | Cases |", "|---|---|---|---|"]
    for clause in plan.clauses:
        lines += [f"| {clause.id} | {r.kind} | {r.state} | {', '.join(r.cases)} |" for r in clause.required]
    lines += ["", "| Case | Clause | Kind |", "|---|---|---|"]
    lines += [f"| {case.id} | {case.clause} | {case.kind} |" for case in plan.cases]
    return "\n".join(lines) + "\n"
