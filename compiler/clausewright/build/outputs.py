"""Every file that a plan compiles to."""

from msgspec import structs

from clausewright.build.ownership import DOCS_FORMATS, PLAN_FILE
from clausewright.build.second_core import both
from clausewright.plan import Plan
from clausewright.render.json_file import render_json_file
from clausewright.render.matrix import render_html, render_markdown
from clausewright.render.matrix_data import render_csv, render_json
from clausewright.render.matrix_view import MatrixView
from clausewright.render.tests import render_tests
from clausewright.workspace.project import Project

_LARGE_PLAN = 1000  # cases


def render_outputs(project: Project, plan: Plan, similar_names: list[str]) -> dict[str, bytes]:
    """By path from the root, in the order to write them.

    The matrices are first, so that wherever a compile is cut short, no green one stands beside a broken
    spec. Markdown leads them, since its stamp marks a folder as the compiler's.
    """
    view = MatrixView(plan)
    matrices, others = both(
        lambda: {".md": render_markdown(view), ".json": render_json(view), ".csv": render_csv(view)},
        lambda: (render_html(view), render_tests(plan, similar_names)),
        large=len(plan.cases) > _LARGE_PLAN,
    )
    page, tests = others
    plan_file = render_json_file(structs.asdict(plan))
    folder = project.generated_folder(plan.name)
    files: dict[str, bytes] = {}
    for extension, matrix in (matrices | {".html": page}).items():
        files[f"{folder}/traceability{extension}"] = matrix
        if project.docs and extension in DOCS_FORMATS:
            files[f"{project.docs}/{plan.name}{extension}"] = matrix
    return files | {f"{folder}/{name}": content for name, content in (tests | {PLAN_FILE: plan_file}).items()}
