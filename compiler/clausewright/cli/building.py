"""Running `compile` and `check`. Nothing here needs click."""

import sys
from collections.abc import Callable

from clausewright.build.report import Report
from clausewright.cli.formats import format_report
from clausewright.cli.terminal import wants_colour
from clausewright.model.diagnostics import DiagnosticError
from clausewright.workspace.files import DiskFiles, Files
from clausewright.workspace.project import Project, open_project

_ONLY_STAGED = (
    "This judged what is staged. After `clausewright compile`, stage what it changed with `git add`."
)


def run_compile(names: tuple[str, ...] = (), output_format: str = "text", root: str = ".") -> int:
    from clausewright.build.compiling import compile_project

    return _run(lambda project: compile_project(project, names), output_format, root, staged=False)


def run_check(
    names: tuple[str, ...] = (),
    output_format: str = "text",
    root: str = ".",
    *,
    staged: bool = False,
    full: bool = False,
) -> int:
    from clausewright.build.verdict import check

    status = _run(lambda project: check(project, names, full=full), output_format, root, staged)
    if status and staged and output_format == "text":
        print(_ONLY_STAGED)
    return status


def _run(step: Callable[[Project], Report], output_format: str, root: str, staged: bool) -> int:
    files: Files = DiskFiles(root)
    try:
        if staged:
            from clausewright.workspace.git import GitFiles

            files = GitFiles.staged(root)
        report = step(open_project(root, files))
    except DiagnosticError as error:
        report = Report([], list(error.diagnostics))
    sys.stdout.write(format_report(report, output_format, root, files, wants_colour(sys.stdout)))
    return 0 if report.passed else 1
