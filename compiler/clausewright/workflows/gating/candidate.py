"""The suite as it stands in a checkout: what it promises, how it fared, and what keeps it from green."""

import posixpath
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from clausewright.checks import StatesDate
from clausewright.history.approvals import ApprovalRate
from clausewright.history.baselines import FORMAT, Baseline
from clausewright.history.promises import Promises, promises_of
from clausewright.history.scorecard import failed_checks, marks_by_case
from clausewright.model.diagnostics import RefusalError
from clausewright.model.results import Result, Run
from clausewright.model.transcript import Transcript
from clausewright.model.wording import counted
from clausewright.plan import Plan
from clausewright.run.context import GradingContext
from clausewright.run.digests import file_digest
from clausewright.workflows.calibrating.trust import calibration_fault
from clausewright.workflows.gating.markdown import code
from clausewright.workflows.suite_run import run_suite
from clausewright.workspace.project import Project


class Candidate(NamedTuple):
    plan: Plan
    run: Run
    promises: Promises  # with each case's marks
    data: dict[str, str | None]  # a digest of each source and table
    judge_fault: str | None

    @property
    def whole_run_results(self) -> list[Result]:
        """Completeness, the standing rules and the band."""
        return [result for result in self.run.results if result.case not in self.promises.cases]

    @property
    def failing(self) -> list[str]:
        failed = (result.case for result in self.run.results if result.status != "pass")
        return [case for case in dict.fromkeys(failed) if case in self.promises.cases]

    @property
    def transcripts(self) -> list[Transcript]:
        return [result.transcript for result in self.run.results if result.transcript]

    @property
    def models(self) -> list[str]:
        return sorted(models_of(self.transcripts))

    def as_baseline(self, number: int, approval_rate: ApprovalRate | None) -> Baseline:
        header = self.run.header
        return Baseline(
            FORMAT,
            header.prompt_version,
            number,
            header.prompt_digest,
            header.files_digest,
            self.data,
            header.document_version,
            self.models,
            approval_rate,
            self.promises,
        )


def models_of(transcripts: Iterable[Transcript]) -> set[str]:
    """The ids that the agent or its provider reported."""
    return {str(model) for each in transcripts if (model := each.model.get("model"))}


def run_candidate(project: Project, plan: Plan, cache: bool = True) -> Candidate:
    try:
        promises = promises_of(plan, project.files, GradingContext(project.root, plan).load)
    except Exception as error:  # a pydantic model is the user's code
        raise RefusalError(f"A schema, a property or a test cannot be read: {error}") from error
    run = run_suite(project, plan.name, cache=cache)
    marks = marks_by_case((result.case, result.checks) for result in run.results)
    cases = {id: replace(case, marks=marks.get(id, {})) for id, case in promises.cases.items()}
    data = {path: file_digest(project.root, path) for path in _data_files(plan)}
    return Candidate(
        plan, run, replace(promises, cases=cases), data, calibration_fault(project, plan, run.results)
    )


def _data_files(plan: Plan) -> list[str]:
    scenarios = [case.scenario for case in plan.cases if case.scenario]
    stubs = [*plan.suite.tools.values(), *(stub for each in scenarios for stub in each.tools.values())]
    tables = (getattr(declared, "table", None) for declared in plan.suite.properties.values())
    paths = {*plan.sources.values(), *(path for each in scenarios for path in each.sources.values())}
    paths.update(check.table for case in plan.cases for check in case.checks if isinstance(check, StatesDate))
    paths.update(stub.table for stub in stubs if stub.table)
    paths.update(posixpath.normpath(f"{plan.folder}/{table}") for table in tables if table)
    return sorted(paths)


def run_faults(candidate: Candidate) -> list[str]:
    """Why the run is not green or cannot be trusted, in Markdown, besides its failing cases."""
    reasons = [
        f"{finding.clause or 'The suite'} ({finding.kind}): {code(check.verdict.detail or check.expected)}"
        for finding in candidate.whole_run_results
        for check in failed_checks(finding)
    ]
    end = candidate.run.end
    if unrun := [id for id, case in candidate.promises.cases.items() if not case.marks]:
        reasons.append(f"{counted(len(unrun), 'case')} did not run, starting with {code(unrun[0])}.")
    elif end is None or end.partial:
        reasons.append("Only part of the suite ran.")
    if not (reasons or candidate.failing or (end and end.green)):
        reasons.append("pytest failed, although no case did. Run it to see why.")
    if agent := candidate.run.header.agent:
        reasons.append(f"pytest's options put {code(agent)} in the place of suite.yaml's agent.")
    if candidate.judge_fault:
        reasons.insert(0, f"The judge cannot be trusted: {code(candidate.judge_fault)}")
    return reasons
