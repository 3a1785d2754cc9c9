"""The first baseline."""

from clausewright.build.stored import load_plan
from clausewright.history.approvals import rate_of, read_approvals
from clausewright.history.baselines import Baseline, baseline_in_force, write_baseline
from clausewright.history.markdown import code
from clausewright.model.diagnostics import RefusalError
from clausewright.workflows.gating.candidate import Candidate, redness, run_candidate
from clausewright.workspace.project import Project

_LISTED = 20


def first_baseline(project: Project, name: str) -> tuple[str, Baseline]:
    if found := baseline_in_force(project, name):
        raise RefusalError(
            f"{name} already has a baseline, {found[0]}. Only `clausewright promote` writes another."
        )
    candidate = run_candidate(project, load_plan(project, name), cache=False)
    if reasons := [*redness(candidate), *failed_checks(candidate)]:
        raise refusal("No baseline was written", reasons)
    baseline = candidate.as_baseline(1, rate_of(read_approvals(project.root, name).values()))
    return write_baseline(project, name, baseline), baseline


def failed_checks(candidate: Candidate) -> list[str]:
    failing = set(candidate.failing)
    lines = (
        f"{result.clause} {result.case}: {check.verdict.status} on {check.criterion}: "
        f"{code(check.verdict.detail)}"
        for result in candidate.run.results
        if result.case in failing
        for check in result.checks
        if check.verdict.status in ("fail", "error")
    )
    return list(dict.fromkeys(lines))


def refusal(what: str, reasons: list[str]) -> RefusalError:
    more = [f"… and {len(reasons) - _LISTED:,} more."] if reasons[_LISTED:] else []
    return RefusalError("\n- ".join([f"{what}:", *reasons[:_LISTED], *more]))
