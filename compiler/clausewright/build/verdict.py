"""What `check` says. Until something has changed, nothing here loads the compiler."""

from collections.abc import Collection, Sequence

from clausewright.build.collector import collector_paused
from clausewright.build.layout import Specs, find_specs, layout_faults
from clausewright.build.manifest import manifest_path, read_manifest, vouched_score
from clausewright.build.ownership import GeneratedFolder, left_over_copies
from clausewright.build.problems import LEFT_OVER, STRAY_TEST
from clausewright.build.report import Report, in_order
from clausewright.model.diagnostics import Diagnostic, Place
from clausewright.workspace.project import Project


def check_project(project: Project, names: Sequence[str] = ()) -> list[Diagnostic]:
    """Errors and warnings alike, for the named specs or for the whole project."""
    return check(project, names).diagnostics


def check(project: Project, names: Sequence[str] = (), *, full: bool = False) -> Report:
    """With `full`, every spec is compiled in memory, whatever its manifest says."""
    report = Report([], [])
    left_over: list[str] = []
    with report.collecting():
        specs = find_specs(project)
        live, gone = select(project, specs, names)
        for name in live:
            with report.collecting():
                left_over += _check_spec(project, name, specs, full, report)
        for name in gone:
            with report.collecting():
                folder = GeneratedFolder(project, name, read_manifest(project, name))
                left_over += folder.left_over((), specs)
                report.diagnostics.extend(stray_tests(project, folder, ()))
        if not names:
            report.diagnostics.extend(layout_faults(project, specs))
            left_over += left_over_copies(project, specs)
    for path in dict.fromkeys(left_over):
        message = f"{path} is left over: no spec compiles to it"
        report.diagnostics.append(LEFT_OVER.at(Place(path), message, "`clausewright compile` deletes it."))
    return report


def select(project: Project, specs: Specs, names: Sequence[str]) -> tuple[list[str], list[str]]:
    """The specs to work on, and the generated folders that have lost theirs."""
    gone = [name for name in project.subfolders(project.generated) if name not in specs]
    if not names:
        return list(specs), gone
    names = [project.spec_name(name) for name in names]
    gone = [n for n in gone if n in names and GeneratedFolder(project, n, None).is_claimed]
    if unknown := tuple(name for name in names if name not in specs and name not in gone):
        project.spec_names(unknown)
    return [name for name in specs if name in names], gone


def stray_tests(project: Project, folder: GeneratedFolder, wanted: Collection[str]) -> list[Diagnostic]:
    fix = f"Move it beside its spec.md in {project.specs}/, or delete it. `check` fails while it is here."
    return [
        STRAY_TEST.at(Place(path), f"{path} stands among the generated tests, but is not one of them", fix)
        for path in folder.stray_tests(wanted)
    ]


def _check_spec(project: Project, name: str, specs: Specs, full: bool, report: Report) -> list[str]:
    """Adds to the report, and returns the files that are left over."""
    old = read_manifest(project, name)
    folder = GeneratedFolder(project, name, old)
    wanted: Collection[str]
    if not full and old and (score := vouched_score(project, name, specs, old)):
        wanted = {*old.outputs, manifest_path(project, name)}
        report.diagnostics.extend(old.warnings)
    else:
        with collector_paused():
            from clausewright.build.comparison import compare, findings
            from clausewright.build.pipeline import compile_spec

            compiled = compile_spec(project, name, specs)
        score, wanted = compiled.score, compiled.files
        report.diagnostics.extend(compiled.diagnostics)
        report.diagnostics.extend(
            in_order(findings(project, compiled, compare(project, compiled, folder, old), old))
        )
    report.scores.append(score)
    report.diagnostics.extend(stray_tests(project, folder, wanted))
    return folder.left_over(wanted, specs)
