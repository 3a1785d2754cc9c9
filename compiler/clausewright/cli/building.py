"""Running `compile` and `check`. Nothing here needs click."""

import sys
from collections.abc import Callable

from clausewright.build.report import Report
from clausewright.cli.formats import format_report
from clausewright.model.diagnostics import DiagnosticError
from clausewright.model.wording import listed
from clausewright.render.diagnostics import printable, wants_colour
from clausewright.workspace.files import DiskFiles, Files
from clausewright.workspace.project import Project, open_project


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

    return _run(lambda project: check(project, names, full=full), output_format, root, staged)


def _run(step: Callable[[Project], Report], output_format: str, root: str, staged: bool) -> int:
    files: Files = DiskFiles(root)
    project = None
    try:
        if staged:
            from clausewright.workspace.git import GitFiles

            files = GitFiles.staged(root)
        project = open_project(root, files)
        report = step(project)
    except DiagnosticError as error:
        report = Report([], list(error.diagnostics))
    sys.stdout.write(format_report(report, output_format, root, files, wants_colour(sys.stdout)))
    if staged and project and not report.passed and output_format == "text":
        print(_staging_advice(project))
    return 0 if report.passed else 1


def _staging_advice(project: Project) -> str:
    """A file that was never added, or that git ignores, looks missing though it is on the disk."""
    from clausewright.workspace.git import unstaged

    paths = unstaged(project.root, *filter(None, (project.specs, project.generated, project.docs)))
    if not paths:
        return "This judged what is staged. After `clausewright compile`, stage its changes with `git add`."
    return printable(f"This judged what is staged. You may need to `git add` {listed(paths)}.")
