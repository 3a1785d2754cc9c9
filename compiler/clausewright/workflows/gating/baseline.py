"""The first baseline."""

from clausewright.build.stored import load_plan
from clausewright.history.approvals import rate_of, read_approvals
from clausewright.history.baselines import Baseline, baseline_in_force, write_baseline
from clausewright.model.diagnostics import RefusalError
from clausewright.workflows.gating.candidate import run_candidate, run_faults
from clausewright.workflows.gating.refusals import failure_lines, refusal
from clausewright.workspace.project import Project


def first_baseline(project: Project, name: str) -> tuple[str, Baseline]:
    if found := baseline_in_force(project, name):
        raise RefusalError(
            f"{name} already has a baseline, {found[0]}. Only `clausewright promote` writes another."
        )
    candidate = run_candidate(project, load_plan(project, name), cache=False)
    if reasons := [*run_faults(candidate), *failure_lines(candidate)]:
        raise refusal("No baseline was written", reasons)
    baseline = candidate.as_baseline(1, rate_of(read_approvals(project.root, name).values()))
    return write_baseline(project, name, baseline), baseline
