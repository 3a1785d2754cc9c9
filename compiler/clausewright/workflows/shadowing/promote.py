"""Makes a shadowed candidate the new baseline."""

from collections.abc import Iterator

from clausewright.build.stored import load_plan
from clausewright.history.baselines import Baseline, read_baselines, required_baseline, write_baseline
from clausewright.history.concessions import Concession
from clausewright.model.wording import counted
from clausewright.plan import Plan
from clausewright.run.digests import prompt_digest
from clausewright.workflows.gating.candidate import run_candidate
from clausewright.workflows.gating.findings import GateFindings
from clausewright.workflows.gating.gate import hold_to_baseline
from clausewright.workflows.gating.refusals import failure_lines, refusal
from clausewright.workflows.shadowing.assessment import Assessment, assess
from clausewright.workflows.shadowing.identity import changed_since, prompt_version, windows_since
from clausewright.workspace.project import Project

_REFUSED = "The candidate was not promoted"


def promote(project: Project, name: str) -> tuple[str, Assessment, list[Concession]]:
    """The new baseline's path, the window that earned it, and what the suite gave up, with the reasons."""
    _, baseline = required_baseline(project, name)
    plan = load_plan(project, name)
    windows = _windows_of_these_files(project, plan, baseline)
    fullest = max(windows, key=lambda assessment: assessment.seen)
    reasons = [*_version_faults(project, plan), *_window_faults(fullest, baseline)]
    # A second window of the same files must not be a second chance.
    for other in windows:
        if other is not fullest and other.seen >= other.size:
            reasons += _window_faults(other, baseline)
    if reasons:
        raise refusal(_REFUSED, list(dict.fromkeys(reasons)))

    candidate, findings = run_candidate(project, plan, cache=False), GateFindings(name)
    hold_to_baseline(findings, candidate, baseline)
    if not findings.passed:
        unexplained = [f"{c.subject}: {c.change}; {c.remedy}." for c in findings.concessions if not c.reason]
        raise refusal(_REFUSED, [*findings.blockers, *unexplained, *failure_lines(candidate)])
    if changed := changed_since(project, plan, fullest.window):
        raise refusal(_REFUSED, [f"{changed[0]} changed while the suite ran."])
    path = write_baseline(project, name, candidate.as_baseline(baseline.number + 1, fullest.approval_rate))
    return path, fullest, findings.concessions


def _windows_of_these_files(project: Project, plan: Plan, baseline: Baseline) -> list[Assessment]:
    windows = windows_since(project, plan.name, baseline)
    current = [assess(project.root, plan, w) for w in windows if not changed_since(project, plan, w)]
    if not current:
        reason = "It has not been shadowed."
        if windows:
            changed = ", ".join(changed_since(project, plan, windows[-1]))
            reason = f"These are not the files that were shadowed. Changed since: {changed}."
        raise refusal(_REFUSED, [f"{reason} Run `clausewright shadow {plan.name} LOG.jsonl`."])
    return current


def _version_faults(project: Project, plan: Plan) -> Iterator[str]:
    version, digest = prompt_version(plan), prompt_digest(project.root, plan)
    for path, baseline in read_baselines(project, plan.name).items():
        if baseline.prompt_version.casefold() == version.casefold() and baseline.prompt_digest != digest:
            yield f"{path} is for another prompt of version {version}. Give this prompt a new version."


def _window_faults(assessment: Assessment, baseline: Baseline) -> Iterator[str]:
    if assessment.seen < assessment.size:
        yield f"The window is not full: it has {assessment.seen:,} of {counted(assessment.size, 'request')}."
    faults = [f"It is worse on {each}." for each in assessment.worse]
    needed, rate = baseline.approval_rate, assessment.approval_rate
    if needed and not rate:
        yield (
            f"The baseline has an approval rate of {needed}, and no request of this window has a decision. "
            "Run `clausewright approvals import`."
        )
    elif needed and rate and rate.is_below(needed):
        faults.append(f"The window's approval rate, {rate}, is below the baseline's, {needed}.")
    yield from faults
    gains = list(assessment.better)
    if needed and rate and needed.is_below(rate):
        gains.append(f"the approval rate, now {rate}")
    if faults and gains:
        yield f"One thing cannot be traded for another, although it is better on {'; '.join(gains)}."
