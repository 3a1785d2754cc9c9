"""Drawing a recorded run on the matrix."""

import os
from collections.abc import Iterator
from pathlib import Path

from clausewright.build.pipeline import Compiled, compile_spec
from clausewright.history.runs import read_run
from clausewright.model.diagnostics import RefusalError, UsageError
from clausewright.model.results import RunHeader
from clausewright.render.matrix_view import MatrixView
from clausewright.render.report import render_report
from clausewright.render.report_view import RunView
from clausewright.run.digests import digest_of, files_digest, prompt_digest
from clausewright.workspace.project import Project
from clausewright.workspace.state import state_folder
from clausewright.workspace.writing import write_atomically


def write_report(project: Project, name: str, selector: str, output: str | None) -> tuple[str, RunView]:
    """The page's path, and what it says. The spec is compiled afresh, so the page shows today's gaps."""
    if output:
        _refuse_committed_place(project, output)
    run = read_run(project.root, name, selector)
    compiled = compile_spec(project, name)
    view = RunView(MatrixView(compiled.plan), run, list(_changes(project, compiled, run.header)))
    page = render_report(view).encode()
    try:
        path = output or os.path.relpath(os.path.join(state_folder(project.root, "reports"), f"{name}.html"))
        write_atomically(path, page)
    except OSError as error:
        raise RefusalError(f"Cannot write {output or 'the report'}: {error.strerror}.") from error
    return path, view


def _changes(project: Project, compiled: Compiled, header: RunHeader) -> Iterator[str]:
    """Each digest covers the document too, so a changed document is named alone."""
    plan = compiled.plan
    if header.document_version != plan.version:
        yield f"the document, from version {header.document_version} to {plan.version}"
    elif header.prompt_digest != prompt_digest(project.root, plan):
        yield "the document or the prompt"
    else:
        if header.plan_digest != digest_of(compiled.manifest.inputs):
            yield "the spec's files"
        if header.agent is None and header.files_digest != files_digest(project.root, plan):
            yield "the agent or its sources"


def _refuse_committed_place(project: Project, output: str) -> None:
    target = Path(output).resolve()
    for folder in (project.generated, project.docs):
        if folder and target.is_relative_to(Path(project.root, folder).resolve()):
            raise UsageError(f"{output} is in {folder}/, which `compile` writes. Put the report elsewhere.")
    if target.suffix.lower() not in (".html", ".htm"):
        raise UsageError(f"The report is a web page, so {output} must end in .html.")
