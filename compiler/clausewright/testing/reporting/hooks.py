"""The hooks that gather every test's results, add the findings on the whole run, and record it."""

from typing import Any

import pytest

from clausewright.testing.locating import Locator
from clausewright.testing.messages import Address, TestRecord, decode_record, decode_suites
from clausewright.testing.reporting.builds import BuildChecks
from clausewright.testing.reporting.findings import Finding
from clausewright.testing.reporting.ledger import Ledger
from clausewright.testing.reporting.summary import summarise
from clausewright.testing.selection import Selection

Location = tuple[str, None, str]


class ReportingHooks:
    def __init__(self, config: pytest.Config, locator: Locator, selection: Selection) -> None:
        self._config = config
        self._locator = locator
        self._selection = selection
        self._builds = BuildChecks(selection)
        self._ledgers: dict[Address, Ledger] = {}
        self._under_way: dict[str, TestRecord] = {}
        self._unrecorded: list[str] = []
        self._runs_tests = not any(config.getoption(option, False) for option in ("collectonly", "setuponly"))

    def receive_suites(self, message: str) -> None:
        for record in decode_suites(message) if self._runs_tests else ():
            tally = self._ledger(record.suite).tally
            tally.collected = record.collected
            tally.late_calls += record.late_calls

    def receive(self, report: pytest.TestReport, message: str) -> None:
        record = decode_record(message)
        if record.started_only:
            self._under_way[report.nodeid] = record
        else:
            self._under_way.pop(report.nodeid, None)
            self._enter(record)

    @pytest.hookimpl(optionalhook=True)
    def pytest_handlecrashitem(self, crashitem: str, report: pytest.TestReport) -> None:
        if record := self._under_way.pop(crashitem, None):
            self._enter(record)
            first = record.results[0]
            report.longrepr = f"{first.clause} {first.kind}: {report.longrepr}"
            report.user_properties += [("clause", first.clause), ("kind", first.kind)]

    def conclude(self, session: pytest.Session, interrupted: bool) -> None:
        """Reports each finding as a test, so that it reaches JUnit and every other reporter."""
        # A run that stopped at a failure is red already, and owes no account of the tests after it.
        gave_up = bool(session.shouldfail or (interrupted and session.testsfailed))
        nothing_ran = not gave_up and not any(ledger.tally.ran for ledger in self._ledgers.values())
        found = []
        for ledger in self._in_order():
            owed = not gave_up and (interrupted or self._selection.asks_for_all_of(ledger.folders))
            found += [(ledger, finding) for finding in ledger.conclude(owed, nothing_ran, interrupted)]
        for number, (ledger, finding) in enumerate(found):
            nodeid, location = self._identify(ledger, finding)
            self._config.hook.pytest_runtest_logstart(nodeid=nodeid, location=location)
            if number == 0:
                # Not sooner: starting the first ends the last test file's line, with the share that has run.
                session.testscollected += len(found)
            for report in _reports(finding, nodeid, location):
                self._config.hook.pytest_runtest_logreport(report=report)
            self._config.hook.pytest_runtest_logfinish(nodeid=nodeid, location=location)

    @pytest.hookimpl
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        green = [ledger for ledger in self._ledgers.values() if ledger.is_green()]
        red_elsewhere = len(green) < len(self._ledgers)
        # A run that is red through no suite's fault, as an interrupted one is, vouches for none.
        explained = session.exitstatus == 0 or (session.exitstatus == 1 and red_elsewhere)
        faults = [ledger.finish(explained and ledger in green) for ledger in self._ledgers.values()]
        self._unrecorded = [fault for fault in faults if fault]
        if session.exitstatus == 0 and (red_elsewhere or self._unrecorded):
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    @pytest.hookimpl
    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        for ledger in self._in_order():
            if ledger.is_bystander():
                continue
            green = ledger.is_green()
            colour = "red" if not green else "yellow" if ledger.partial else "green"
            version = f" {ledger.plan.version}" if ledger.plan and ledger.plan.version else ""
            terminalreporter.write_sep("=", f"{ledger.folders.name}{version}", **{colour: True})
            for line in summarise(ledger):
                terminalreporter.write_line(line)
        for fault in self._unrecorded:
            terminalreporter.write_line(fault, red=True)

    def _enter(self, record: TestRecord) -> None:
        ledger = self._ledger(record.suite)
        ledger.tally.ran += 1
        ledger.tally.blocked = ledger.tally.blocked or record.blocked
        for result in record.results:
            ledger.add(result)

    def _ledger(self, address: Address) -> Ledger:
        if address not in self._ledgers:
            folders = address.locate(self._locator, self._config)
            self._ledgers[address] = Ledger(self._config, folders, self._builds.diagnostics(folders))
        return self._ledgers[address]

    def _in_order(self) -> list[Ledger]:
        return sorted(self._ledgers.values(), key=lambda ledger: ledger.folders)

    def _identify(self, ledger: Ledger, finding: Finding) -> tuple[str, Location]:
        folder, pytest_root = ledger.folders.generated, self._config.rootpath
        base = pytest_root if folder.parent.is_relative_to(pytest_root) else ledger.folders.root
        path = folder.relative_to(base).as_posix()
        return f"{path}::{finding.name}", (path, None, f"{ledger.folders.name} {finding.name}")


def _reports(finding: Finding, nodeid: str, location: Location) -> list[pytest.TestReport]:
    properties = [("clause", finding.clause or "all"), ("kind", finding.kind)]
    text = f"{finding.headline}\n\n{finding.body}".strip()
    phases: dict[str | None, list[tuple[Any, Any, Any]]] = {
        "pass": [("setup", "passed", None), ("call", "passed", None)],
        "fail": [("setup", "passed", None), ("call", "failed", text)],
        "error": [("setup", "failed", text)],
        None: [("setup", "skipped", (location[0], 1, finding.headline))],
    }
    teardown: tuple[Any, Any, Any] = ("teardown", "passed", None)
    return [
        pytest.TestReport(nodeid, location, {}, outcome, longrepr, when, user_properties=properties)
        for when, outcome, longrepr in [*phases[finding.status], teardown]
    ]
