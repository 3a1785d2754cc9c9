"""The two-way traceability matrix, for people to read."""

from clausewright.render.environment import render
from clausewright.render.matrix_view import MatrixView
from clausewright.workspace.stamps import stamp


def render_markdown(view: MatrixView) -> bytes:
    return render("matrix.md.j2", view=view, plan=view.plan, stamp=stamp(view.plan.name))


def render_html(view: MatrixView) -> bytes:
    plan = view.plan
    shown = {"sections": view.sections, "cases": plan.cases, "trials": {}}
    return render("matrix.html.j2", view=view, plan=plan, stamp=stamp(plan.name), **shown)
