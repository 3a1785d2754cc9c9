"""`renumber`: cases follow their clauses to new numbers."""

from collections.abc import Iterator

from clausewright import cases
from clausewright.authoring.inspection import inspect
from clausewright.authoring.reviewing import write_lock
from clausewright.build.compiling import compile_project
from clausewright.cases import editing
from clausewright.model.diagnostics import DiagnosticError
from clausewright.trace.problems import UNKNOWN_CLAUSE
from clausewright.workspace.files import DiskFiles
from clausewright.workspace.project import Project
from clausewright.workspace.writing import update_atomically


def renumber(project: Project, name: str) -> Iterator[str]:
    spec = inspect(project, name)
    spec.require_readable()
    state, folder = spec.traced.review, project.spec_folder(name)
    # Once the others had moved in, these could no longer be told apart from them.
    if orphans := [
        d for d in spec.diagnostics if d.code == UNKNOWN_CLAUSE.code and d.clause in state.orphaned
    ]:
        raise DiagnosticError(*orphans)
    if not state.pending:
        yield f"No clause of {name} has moved."
        return
    edits = []
    for path in (*cases.case_files(spec.files, folder), *cases.handwritten_files(spec.files, folder)):
        original = spec.files.read(path)
        if original is not None and (edited := editing.renumber(original, path, state.pending)) != original:
            edits.append((path, original, edited))
    disk = DiskFiles(project.root)
    for path, original, edited in edits:
        update_atomically(disk.locate(path), original, edited)
    write_lock(project, spec, state.known)
    compile_project(project, [name])
    yield from (f"{old} → {new}  {state.current[new].text}" for old, new in state.pending.items())
    yield f"Updated {', '.join(path for path, _, _ in edits)}, and compiled {name}."
