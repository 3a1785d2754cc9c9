"""A plan for the commands that need no case and no compile: audit and calibrate."""

from clausewright.build.analysis import understand
from clausewright.model.diagnostics import DiagnosticError
from clausewright.plan import Plan
from clausewright.workspace.project import Project


def fresh_plan(project: Project, name: str) -> Plan:
    """Built from the document and suite.yaml, which must be sound. The cases need not be."""
    folder = project.spec_folder(name)
    spec = understand(project.files, name, folder)
    errors = [
        found
        for found in spec.diagnostics
        if found.severity == "error"
        and found.place.path in (spec.traced.plan.document_path, f"{folder}/suite.yaml")
        and not found.code.startswith("CW4")  # tracing clauses to cases
    ]
    if errors:
        raise DiagnosticError(*errors)
    return spec.traced.plan
