"""The gate: run the suite, and hold the result against the baseline in force."""

from collections.abc import Iterator
from contextlib import contextmanager

from clausewright.build.stored import load_plan
from clausewright.history.baselines import Baseline, required_baseline
from clausewright.history.comparison import Comparison, compare
from clausewright.history.concessions import broken_schemas, concessions, successors
from clausewright.history.promises import RETURNS, Promises
from clausewright.history.runs import unversioned_change
from clausewright.history.scorecard import scorecard
from clausewright.model.diagnostics import DiagnosticError, RefusalError
from clausewright.model.wording import counted
from clausewright.workflows.gating.candidate import Candidate, run_candidate, run_faults
from clausewright.workflows.gating.findings import GateFindings
from clausewright.workflows.gating.markdown import code
from clausewright.workflows.gating.target_branch import guard_baseline, open_target, promises_at
from clausewright.workspace.project import Project


def gate(project: Project, name: str, base: str | None = None) -> GateFindings:
    findings = GateFindings(name)
    target = open_target(project, base) if base is not None else None
    with blocking(findings):
        _, baseline = required_baseline(target or project, name, base)
        candidate = run_candidate(project, load_plan(project, name))
        merged = promises_at(target, name, findings) if target else None
        hold_to_baseline(findings, candidate, baseline, merged, base)
        if target:
            guard_baseline(findings, project, baseline, candidate)
    return findings


@contextmanager
def blocking(findings: GateFindings) -> Iterator[None]:
    """Whatever stops the gate goes in its report, so that an earlier, green comment is not left standing."""
    try:
        yield
    except DiagnosticError as error:
        findings.blockers += [
            f"{code(f'{each.place.path}:{each.place.line}')} {code(f'{each.message}. {each.fix}')}"
            for each in error.diagnostics
        ]
    except RefusalError as error:
        findings.blockers.append(code(str(error), longest=1500))
    except OSError as error:
        findings.blockers.append(code(str(error)))


def hold_to_baseline(
    findings: GateFindings,
    candidate: Candidate,
    baseline: Baseline,
    merged: Promises | None = None,
    base: str | None = None,
) -> None:
    """`merged` is the target branch's suite, which has the cases that were added since the baseline."""
    old, new, header = baseline.promises, candidate.promises, candidate.run.header
    heirs = successors(old, new)
    # Under its own id, a vanished case could be taken for another that has since been given that id.
    before = {
        heirs.get(id) or (f"{id} (old)" if id in new.cases else id): case.marks
        for id, case in old.cases.items()
    }
    after = {id: case.marks for id, case in new.cases.items() if case.marks}
    findings.run = candidate.run
    findings.comparison = compare(scorecard(before), scorecard(after))
    findings.notes = {case.id: case.note for case in candidate.plan.cases if case.note}
    passing = len(after) - len(candidate.failing)
    findings.summary = (
        f"{passing:,} of {counted(len(new.cases), 'case')} pass. "
        f"Prompt version {code(header.prompt_version)}, "
        f"against the baseline of {code(baseline.prompt_version)}{f' at {code(base)}' if base else ''}."
    )
    findings.blockers += [*_failures(findings.comparison, candidate), *run_faults(candidate)]
    _hold_to_promises(findings, candidate, [old, merged] if merged else [old])
    _add_notices(findings, candidate, baseline)


def _add_notices(findings: GateFindings, candidate: Candidate, baseline: Baseline) -> None:
    """What a reviewer should know, though it does not block."""
    header = candidate.run.header
    added = [move for move in findings.comparison.moves if move.movement == "added" and not move.criterion]
    if added and findings.blockers:
        first, *others = added[0].cases
        more = f" and {len(others):,} more" if others else ""
        findings.notices.append(f"New and passing: {code(first)}{more}. That does not offset what is above.")
    if header.prompt_version == baseline.prompt_version and header.prompt_digest != baseline.prompt_digest:
        findings.notices.append(unversioned_change(code(header.prompt_version), "the baseline"))
    if edited := [path for path, was in baseline.data.items() if candidate.data.get(path, was) != was]:
        findings.notices.append(f"Data that the cases rely on has changed: {code(', '.join(edited))}.")
    old, new = baseline.promises.settings, candidate.promises.settings
    if gained := [name for name in new if name not in old and name.partition(RETURNS)[0] in old]:
        findings.notices.append(f"A stub gives more than it did: {code(', '.join(gained))}.")
    findings.compare_models("model", baseline.models, candidate.models)
    if cached := sum(transcript.cached for transcript in candidate.transcripts):
        findings.notices.append(f"Replies from the cache: {cached:,}.")


def _failures(comparison: Comparison, candidate: Candidate) -> Iterator[str]:
    regressed = {case for move in comparison.moves if move.movement == "regressed" for case in move.cases}
    if regressed:
        criteria = sorted({move.criterion or "" for move in comparison.moves if move.movement == "regressed"})
        on = ", ".join(map(code, criteria[:5])) + (" and more" if criteria[5:] else "")
        yield f"{counted(len(regressed), 'case')} went from pass to fail or error, on {on}."
    if others := set(candidate.failing) - regressed:
        yield f"{counted(len(others), 'case')} failed on what is new since the baseline."


def _hold_to_promises(findings: GateFindings, candidate: Candidate, earlier: list[Promises]) -> None:
    suite, new = candidate.plan.suite, candidate.promises
    shared = {*suite.rubrics, "schema", *(name for old in earlier for name in old.settings)}
    found = [each for old in earlier for each in concessions(old, new, shared)]
    # One that both of them show is listed once, and has a reason only if that is new to both.
    distinct = {(each.subject, each.change, each.detail): each for each in found}
    distinct |= {(each.subject, each.change, each.detail): each for each in found if not each.reason}
    findings.concessions = list(distinct.values())
    if subjects := {each.subject for each in findings.concessions if not each.reason}:
        findings.blockers.append(
            f"The suite asks for less than it did in {counted(len(subjects), 'place')}, "
            "with no recorded reason."
        )
    for name, version, change in dict.fromkeys(each for old in earlier for each in broken_schemas(old, new)):
        findings.blockers.append(
            f"The schema {code(name)} broke without a new version (it is still {code(version)}): "
            + code(change)
        )
