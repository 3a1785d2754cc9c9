"""One suite's run, in the one process that reports it and records it."""

import time
from collections.abc import Iterator
from contextlib import suppress

import pytest

from clausewright.build.manifest import current_inputs
from clausewright.history.recording import RunWriter, new_run_id
from clausewright.history.runs import prompt_changed
from clausewright.model.agent import AgentError
from clausewright.model.diagnostics import Diagnostic, DiagnosticError, RefusalError
from clausewright.model.results import Result, RunEnd, RunHeader, Status
from clausewright.plan import Plan
from clausewright.run.digests import digest_of, files_digest, prompt_digest
from clausewright.testing.locating import SuiteFolders, lenient_project
from clausewright.testing.plans import read_plan
from clausewright.testing.reporting.bands import band_finding
from clausewright.testing.reporting.findings import Finding, build_finding, lost_tests_finding, run_error
from clausewright.testing.reporting.standing import late_call_findings, standing_findings
from clausewright.testing.reporting.tally import Tally


class Ledger:
    def __init__(self, config: pytest.Config, folders: SuiteFolders, diagnostics: list[Diagnostic]) -> None:
        self.folders = folders
        self.errors = [each for each in diagnostics if each.severity == "error"]
        self.warnings = [each for each in diagnostics if each.severity == "warning"]
        self.plan = read_plan(config, folders)
        self.tally = Tally(self.plan)
        self.findings: list[Finding] = []
        self.partial = True
        self.notice: str | None = None
        self.writer: RunWriter | None = None
        self._option = config.option

    def add(self, result: Result) -> None:
        self._record(self.tally.add(result))

    def conclude(self, owed_every_test: bool, nothing_ran: bool, interrupted: bool) -> list[Finding]:
        self.partial = self.tally.is_partial()
        self.findings = list(self._find(owed_every_test, nothing_ran, interrupted))
        if self.is_bystander():
            self.findings = []
        for finding in self.findings:
            if finding.status:
                self._record(finding.as_result())
        if self.writer and self.writer.fault:
            self.findings.append(run_error("recorded", "has its run recorded", self.writer.fault))
        return self.findings

    def is_bystander(self) -> bool:
        """A filter chose none of its tests, and nothing is wrong with it, so there is nothing to say."""
        return self.partial and not self.tally.ran and self.is_green()

    def is_green(self) -> bool:
        return not any(status in ("fail", "error") for _, status in self.outcomes())

    def outcomes(self) -> list[tuple[str, Status | None]]:
        """The clause and the status of every result and finding."""
        results = [(result.clause, result.status) for result in self.tally.results()]
        return [*results, *((finding.clause, finding.status) for finding in self.findings)]

    def finish(self, green: bool) -> str | None:
        """Why the record could not be finished, unless a finding has said so."""
        if self.writer is None:
            return None
        was_reported = self.writer.fault is not None
        try:
            self.writer.finish(RunEnd(self.partial, green))
        except RefusalError as error:
            return None if was_reported else str(error)
        return None

    def _find(self, owed_every_test: bool, nothing_ran: bool, interrupted: bool) -> Iterator[Finding]:
        yield build_finding(self.errors, self._render)
        if self.plan is None:
            if not self.errors:
                yield run_error("can-run", "can be run", "plan.json was not written by this version.")
            return
        if self.tally.blocked:
            yield run_error("can-run", "can be run", f"{self.folders.name} cannot run: {self.tally.blocked}")
        elif self.partial and owed_every_test:
            yield lost_tests_finding(self.tally, interrupted)
        elif nothing_ran and not self.errors:
            why = f"No test of {self.folders.name} ran, and a run of nothing proves nothing."
            yield run_error("all-ran", "is tested", why)
        yield from standing_findings(self.plan, self.tally, self.partial)
        yield from late_call_findings(self.plan, self.tally)
        for band in self.plan.bands:
            yield band_finding(self.plan, band, self.tally, self.partial)

    def _render(self, diagnostics: list[Diagnostic]) -> str:
        from clausewright.render.diagnostics import render_diagnostics

        return render_diagnostics(diagnostics, lenient_project(self.folders.root).files)

    def _record(self, result: Result) -> None:
        if self.plan:
            self.writer = self.writer or self._start_record(self.plan)
            self.writer.append(result)

    def _start_record(self, plan: Plan) -> RunWriter:
        root = str(self.folders.root)
        inputs = current_inputs(lenient_project(self.folders.root), self.folders.name)
        prompt = files = ""
        # A file that cannot be read has made the build's finding red already.
        with suppress(AgentError, DiagnosticError, OSError):
            prompt, files = prompt_digest(root, plan), files_digest(root, plan)
        header = RunHeader(
            id=self._option.cw_run_id or new_run_id(),
            spec=self.folders.name,
            started=time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
            document_version=plan.version,
            prompt_version=plan.suite.prompt_version or plan.version,
            prompt_digest=prompt,
            files_digest=files,
            agent=self._option.cw_agent,
            plan_digest=digest_of(inputs) if inputs else "",
        )
        self.notice = prompt_changed(root, header)
        return RunWriter(root, header)
