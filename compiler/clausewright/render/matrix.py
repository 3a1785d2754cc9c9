"""The two-way traceability matrix, in each of its formats."""

from clausewright.plan import Plan
from clausewright.render.environment import render
from clausewright.render.matrix_data import render_csv, render_json
from clausewright.render.matrix_view import MatrixView
from clausewright.workspace.stamps import stamp


def render_matrices(plan: Plan) -> dict[str, bytes]:
    """By extension. Markdown is first, since its stamp marks a folder as the compiler's."""
    view = MatrixView(plan)
    values = {"view": view, "plan": plan, "stamp": stamp(plan.name)}
    return {
        ".md": render("matrix.md.j2", **values),
        ".html": render("matrix.html.j2", **values, sections=view.sections, cases=plan.cases, trials={}),
        ".json": render_json(view),
        ".csv": render_csv(view),
    }
