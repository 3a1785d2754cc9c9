"""The gate on the live version, with every cache off: whatever moves was not moved by a commit."""

import os
import shutil
from contextlib import ExitStack

from clausewright.build.stored import load_plan
from clausewright.history.baselines import required_baseline
from clausewright.history.recording import run_path
from clausewright.model.diagnostics import RefusalError
from clausewright.run.digests import prompt_digest
from clausewright.workflows.calibrating.calibration import judged_criteria, stored_calibration
from clausewright.workflows.calibrating.measuring import measure
from clausewright.workflows.gating.candidate import run_candidate
from clausewright.workflows.gating.findings import GateFindings
from clausewright.workflows.gating.gate import blocking, hold_to_baseline
from clausewright.workflows.gating.live import Checkout, live_checkout, live_commit
from clausewright.workflows.gating.markdown import code
from clausewright.workspace.project import Project
from clausewright.workspace.state import state_folder


def drift(project: Project, name: str) -> GateFindings:
    findings = GateFindings(name)
    with blocking(findings), ExitStack() as stack:
        path, baseline = required_baseline(project, name)
        live = Checkout(project, load_plan(project, name))
        if prompt_digest(project.root, live.plan) != baseline.prompt_digest:
            try:
                commit = live_commit(project, name, path, baseline)
                live = stack.enter_context(live_checkout(project, name, commit, baseline))
                notice = (
                    f"The prompt here has not been promoted, so commit {commit[:10]} was run: it is live."
                )
            except RefusalError as error:
                notice = f"This is not the live prompt, so an edit may be what moved. {code(str(error))}"
            findings.notices.append(notice)

        candidate = run_candidate(live.project, live.plan, cache=False)
        if live.project is not project:
            record = os.path.join(live.project.root, run_path(name, candidate.run.header.id))
            shutil.copy(record, state_folder(project.root, "runs", name))
        elif not findings.notices and candidate.run.header.files_digest != baseline.files_digest:
            findings.notices.append(
                "The agent's files or settings are not the baseline's, so an edit may be what moved."
            )
        hold_to_baseline(findings, candidate, baseline)
        if judged_criteria(live.plan, candidate.run.results):
            _measure_judge(findings, live)
    return findings


def _measure_judge(findings: GateFindings, live: Checkout) -> None:
    """A judge drifts like any other model, and its stored calibration would not show it."""
    settings = live.plan.suite.judge
    if settings is None or settings.calibration is None:
        return
    wanted = settings.calibration
    then, now = stored_calibration(*live), measure(*live, cache=False)
    findings.compare_models("judge's model", then.models if then else [], now.models)
    for criterion in now.criteria:
        was = then.kappa(criterion, wanted.weighting) if then and criterion in then.criteria else None
        kappa = now.kappa(criterion, wanted.weighting)
        findings.moved |= kappa != was
        findings.notices.append(
            f"The judge's kappa on {code(criterion)} is {kappa or 'undefined'}. "
            f"When calibrated it was {was or 'not known'}. The floor is {wanted.floor:g}."
        )
        if shortfall := now.shortfall(criterion, wanted):
            findings.blockers.append(f"The judge cannot be trusted now: {code(shortfall)}")
