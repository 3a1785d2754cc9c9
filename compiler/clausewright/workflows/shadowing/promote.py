"""Makes a shadowed candidate the new baseline."""

from collections.abc import Iterator

from clausewright.build.stored import load_plan
from clausewright.history.baselines import Baseline, read_baselines, required_baseline, write_baseline
from clausewright.history.concessions import Concession
from clausewright.history.windows import Window
from clausewright.model.wording import counted
from clausewright.plan import Plan
from clausewright.run.digests import prompt_digest
from clausewright.workflows.gating.candidate import run_candidate
from clausewright.workflows.gating.findings import GateFindings
from clausewright.workflows.gating.gate import hold_to_baseline
from clausewright.workflows.gating.refusals import failure_lines, refusal
from clausewright.workflows.shadowing.assessment import Assessment, assess
from clausewright.workflows.shadowing.identity import (
    changed_files,
    prompt_version,
    why_outdated,
    windows_since,
)
from clausewright.workspace.project import Project

_REFUSED = "The candidate was not promoted"


def promote(project: Project, name: str) -> tuple[str, Assessment, list[Concession]]:
    """The new baseline's path, the window that earned it, and what the suite gave up, with the reasons."""
    _, baseline = required_baseline(project, name)
    plan = load_plan(project, name)
    windows = _current_windows(project, plan, baseline)
    earned = _earned(project, plan, baseline, windows)

    candidate, findings = run_candidate(project, plan, cache=False), GateFindings(name)
    hold_to_baseline(findings, candidate, baseline)
    if not findings.passed:
        unexplained = [f"{c.subject}: {c.change}; {c.remedy}." for c in findings.concessions if not c.reason]
        raise refusal(_REFUSED, [*findings.blockers, *unexplained, *failure_lines(candidate)])
    if changed := changed_files(project, plan, earned.window):
        raise refusal(_REFUSED, [f"{changed[0]} changed while the suite ran."])
    # Only now is it known which model answers today.
    if (current := _current_windows(project, plan, baseline)) != windows:
        earned = _earned(project, plan, baseline, current)
    path = write_baseline(project, name, candidate.as_baseline(baseline.number + 1, earned.approval_rate))
    return path, earned, findings.concessions


def _current_windows(project: Project, plan: Plan, baseline: Baseline) -> list[Window]:
    """Those of this very candidate. Raises RefusalError where there is none."""
    windows = windows_since(project, plan.name, baseline)
    if current := [window for window in windows if not why_outdated(project, plan, window)]:
        return current
    reason = why_outdated(project, plan, windows[-1]) if windows else "It has not been shadowed."
    raise refusal(_REFUSED, [f"{reason} Run `clausewright shadow {plan.name} LOG.jsonl`."])


def _earned(project: Project, plan: Plan, baseline: Baseline, windows: list[Window]) -> Assessment:
    """The fullest window. Raises RefusalError unless it earns a promotion."""
    assessments = [assess(project.root, plan, window) for window in windows]
    fullest = max(assessments, key=lambda assessment: assessment.seen)
    reasons = [*_version_faults(project, plan), *_window_faults(fullest, baseline)]
    # A second window of the same candidate must not be a second chance.
    for other in assessments:
        if other is not fullest and other.seen >= other.size:
            reasons += _window_faults(other, baseline)
    if reasons:
        raise refusal(_REFUSED, list(dict.fromkeys(reasons)))
    return fullest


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
