"""What the target branch holds a change to, read from git so that the change cannot alter it."""

from typing import Any

from clausewright.build.ownership import PLAN_FILE
from clausewright.history.baselines import Baseline, baseline_in_force
from clausewright.history.concessions import successors
from clausewright.history.promises import Promises, promises_of
from clausewright.model.diagnostics import DiagnosticError
from clausewright.plan import decode_plan
from clausewright.workflows.gating.candidate import Candidate
from clausewright.workflows.gating.findings import GateFindings
from clausewright.workflows.gating.markdown import code
from clausewright.workspace.git import GitFiles
from clausewright.workspace.project import Project, open_project


def open_target(project: Project, ref: str) -> Project:
    return open_project(project.root, files=GitFiles.at(project.root, ref))


def promises_at(target: Project, name: str, findings: GateFindings) -> Promises | None:
    try:
        plan = decode_plan(target.files.read(f"{target.generated_folder(name)}/{PLAN_FILE}") or b"")
        return promises_of(plan, target.files)  # its Python cannot be imported beside this commit's
    except (ValueError, SyntaxError, DiagnosticError):
        findings.notices.append(
            "The target branch's compiled suite cannot be read, so cases that are newer than the baseline "
            "were not compared."
        )
        return None


def guard_baseline(findings: GateFindings, project: Project, theirs: Baseline, candidate: Candidate) -> None:
    """Once merged, the change's own baseline judges every later change. Only a promotion may replace it."""
    found = baseline_in_force(project, findings.spec)
    if found is None:
        findings.blockers.append("This change deletes the baseline. Restore it from the target branch.")
    elif found[1].seal != theirs.seal:
        path, ours = found
        if fault := _not_a_promotion(ours, theirs, candidate):
            findings.blockers.append(
                f"The baseline here, {code(path)}, {fault}. Restore the target branch's, or merge that "
                "branch: only `clausewright promote` writes another."
            )
        else:
            findings.notices.append(f"This change promotes {code(ours.prompt_version)}, in {code(path)}.")


def _not_a_promotion(ours: Baseline, theirs: Baseline, candidate: Candidate) -> str | None:
    if ours.number <= theirs.number:
        return "is not the target branch's and does not succeed it"
    if ours.files_digest != candidate.run.header.files_digest:
        return "was promoted for other files than this change has"
    rate, needed = ours.approval_rate, theirs.approval_rate
    lower = needed and (not rate or rate.is_below(needed))
    if lower or not _keeps(ours.promises, candidate.promises, theirs.promises):
        return "asks for less than a promotion would"
    return None


def _keeps(ours: Promises, suite: Promises, theirs: Promises) -> bool:
    """Whether all that the old baseline held, and that the suite still promises, is in the new one."""
    kept = successors(suite, ours)
    for old, id in successors(theirs, suite).items():
        lasting = theirs.cases[old].expects.keys() & suite.cases[id].expects.keys()
        if id not in kept or not lasting <= ours.cases[kept[id]].expects.keys():
            return False
    return (
        _has_either(ours.bounds, suite.bounds, theirs.bounds)
        and _has_either(ours.settings, suite.settings, theirs.settings)
        and _has_either(ours.schemas, suite.schemas, theirs.schemas)
    )


def _has_either(ours: dict[str, Any], suite: dict[str, Any], theirs: dict[str, Any]) -> bool:
    return all(ours.get(name) in (suite[name], theirs[name]) for name in suite.keys() & theirs.keys())
