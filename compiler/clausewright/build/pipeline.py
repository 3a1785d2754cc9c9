"""Compiling one spec: a function from a read-only view of the project to files and diagnostics."""

import os
from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import structs

from clausewright.build.analysis import Analysis, analyse, failed_analysis
from clausewright.build.faults import DEBUG_VARIABLE, describe_fault
from clausewright.build.layout import Specs, find_specs
from clausewright.build.manifest import Manifest, compiler_digest, manifest_path, settings_of
from clausewright.build.outputs import render_outputs
from clausewright.build.problems import COMPILER_FAULT
from clausewright.build.recording import RecordedFiles
from clausewright.build.report import Score, in_order
from clausewright.model.diagnostics import Diagnostic, DiagnosticError, Place, has_errors
from clausewright.plan import Plan
from clausewright.workspace.digests import digest
from clausewright.workspace.project import DOCUMENT, Project


class Compiled(NamedTuple):
    plan: Plan
    files: dict[str, bytes]  # by path from the root, in the order to write them
    diagnostics: list[Diagnostic]
    updates: dict[str, tuple[bytes | None, bytes]]  # in the spec's own folder: as read, and as it should be
    appended: int  # skeletons
    score: Score
    manifest: Manifest


def compile_spec(
    project: Project,
    name: str,
    specs: Specs | None = None,
    *,
    append_skeletons: bool = False,
    faults: Sequence[Diagnostic] = (),
) -> Compiled:
    """Writes nothing, runs none of the user's code, and gives a matrix however broken the spec is.

    With `append_skeletons`, the result is that of the case file as `updates` has it.
    `faults` are errors that the caller has met, which the matrix must show.
    """
    seen = RecordedFiles(project.files)
    settings = settings_of(project, name, specs or find_specs(project))
    folder = project.spec_folder(name)
    try:
        analysis = analyse(seen, name, folder, append_skeletons, faults)
        return _render(project, name, settings, analysis, seen)
    except DiagnosticError as error:
        reasons = list(error.diagnostics)
    except Exception as error:
        if os.environ.get(DEBUG_VARIABLE):
            raise
        fix = f"Set {DEBUG_VARIABLE}=1 for details, and report it."
        reasons = [COMPILER_FAULT.at(Place(f"{folder}/{DOCUMENT}"), describe_fault(error), fix)]
    return _render(project, name, settings, failed_analysis(name, folder, [*faults, *reasons]), seen)


def _render(
    project: Project, name: str, settings: dict[str, Any], analysis: Analysis, seen: RecordedFiles
) -> Compiled:
    plan, diagnostics = analysis.plan, in_order(analysis.diagnostics)
    if has_errors(diagnostics):
        plan = structs.replace(plan, complete=False)
    elif not plan.complete:
        raise RuntimeError("the plan is incomplete, and nothing says why")

    files = render_outputs(project, plan, settings["similar names"])
    filled = sum(case.state == "filled" for case in plan.cases)
    score = Score(name, plan.version, len(plan.clauses), filled, plan.complete, tuple(plan.uncovered))
    manifest = Manifest(
        compiler=compiler_digest(),
        settings=settings,
        inputs=seen.digests(),
        outputs={path: digest(files[path]) for path in sorted(files)},
        score=score if plan.complete else None,
        warnings=diagnostics if plan.complete else [],
    )
    files[manifest_path(project, name)] = manifest.encode()
    return Compiled(plan, files, diagnostics, analysis.updates, analysis.appended, score, manifest)
