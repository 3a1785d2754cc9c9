"""A plan for the commands that need no case and no compile: audit and calibrate."""

from clausewright.build.analysis import analyse
from clausewright.build.recording import RecordedFiles
from clausewright.model.diagnostics import DiagnosticError
from clausewright.plan import Plan
from clausewright.workspace.project import Project


def fresh_plan(project: Project, name: str) -> Plan:
    """Built from the document and suite.yaml, which must be sound. The cases need not be."""
    folder = project.spec_folder(name)
    analysis = analyse(RecordedFiles(project.files), name, folder, False, [])
    errors = [
        found
        for found in analysis.diagnostics
        if found.severity == "error"
        and found.place.path in (analysis.plan.document_path, f"{folder}/suite.yaml")
        and not found.code.startswith("CW4")  # tracing clauses to cases
    ]
    if errors:
        raise DiagnosticError(*errors)
    return analysis.plan
