"""The two-way traceability matrix, in each of its formats."""

from clausewright.plan import Plan
from clausewright.render.matrix_data import render_csv, render_json
from clausewright.render.matrix_html import MatrixPage
from clausewright.render.matrix_markdown import render_markdown
from clausewright.render.matrix_view import MatrixView


def render_matrices(plan: Plan) -> dict[str, str | bytes]:
    """Each file's name and content."""
    view = MatrixView(plan)
    return {
        "traceability.md": render_markdown(view),
        "traceability.html": MatrixPage(view).render(),
        "traceability.json": render_json(view),
        "traceability.csv": render_csv(view),
    }
