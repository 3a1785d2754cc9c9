"""The plan that `compile` left in generated/."""

from clausewright.build.ownership import PLAN_FILE
from clausewright.build.verdict import check_project
from clausewright.model.diagnostics import DiagnosticError
from clausewright.plan import Plan, decode_plan
from clausewright.workspace.project import Project


def load_plan(project: Project, name: str) -> Plan:
    """Raises DiagnosticError unless `check` passes for this spec, so the plan is current and complete."""
    if errors := [each for each in check_project(project, (name,)) if each.severity == "error"]:
        raise DiagnosticError(*errors)
    return decode_plan(project.files.read(f"{project.generated_folder(name)}/{PLAN_FILE}") or b"")
