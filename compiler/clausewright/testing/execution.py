"""The hooks of the process that collects and runs a suite's tests: under xdist, each worker."""

import gc
from collections.abc import Generator
from inspect import isfunction
from pathlib import Path
from typing import Any

import pytest

from clausewright.plan import PlannedCase
from clausewright.testing.discovery import MESSAGE
from clausewright.testing.failures import explain
from clausewright.testing.harness import HARNESS, Harness
from clausewright.testing.locating import SuiteAt
from clausewright.testing.messages import Collected, TestRecord, encode
from clausewright.testing.modules import GeneratedModule, GeneratedTest, HandWrittenModule, SuiteModule
from clausewright.testing.selection import Selection
from clausewright.testing.suites import RunningSuite
from clausewright.testing.verdicts import fault_in, results_if_lost, results_of, status_of


class Execution:
    def __init__(self, config: pytest.Config, selection: Selection) -> None:
        self._config = config
        self._selection = selection
        self._is_worker = hasattr(config, "workerinput")
        self._known: dict[SuiteAt, RunningSuite] = {}
        self._in_run: dict[SuiteAt, RunningSuite] = {}
        self._added_files: set[Path] = set()

    def open(self, at: SuiteAt) -> RunningSuite:
        """Makes the suite part of this run."""
        return self._in_run.setdefault(at, self._suite(at))

    def _suite(self, at: SuiteAt) -> RunningSuite:
        if at not in self._known:
            self._known[at] = RunningSuite(self._config, at)
        return self._known[at]

    def add_hand_written(self, at: SuiteAt) -> list[Path]:
        """The files of the suite's hand-written tests that the command line does not already name."""
        files = sorted({at.layout.root / test.partition("::")[0] for test in self._suite(at).hand_written})
        added = [file for file in files if file.is_file() and self._selection.leaves_open(file)]
        self._added_files.update(set(added) - self._selection.files_picked_from)
        return added

    def make_module(self, at: SuiteAt, path: Path, parent: pytest.Collector) -> pytest.Module:
        collector = GeneratedModule if path.parent == at.generated else HandWrittenModule
        # pytest would give every file outside its root folder the same empty id.
        outside = not path.is_relative_to(self._config.rootpath)
        naming: dict[str, Any] = {"nodeid": path.relative_to(at.layout.root).as_posix()} if outside else {}
        module: SuiteModule = collector.from_parent(parent, path=path, **naming)
        module.suite = self._suite(at)
        return module

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makeitem(self, collector: pytest.Collector, name: str, obj: object) -> Any:
        if not (isinstance(collector, GeneratedModule) and name.startswith("test_") and isfunction(obj)):
            return None
        if collector.is_parametrised is None:
            collector.is_parametrised = True
            usual = collector.ihook.pytest_pycollect_makeitem(collector=collector, name=name, obj=obj)
            collector.is_parametrised = isinstance(usual, list) and any(hasattr(i, "callspec") for i in usual)
        return (
            None
            if collector.is_parametrised
            else GeneratedTest.from_parent(collector, name=name, callobj=obj)
        )

    @pytest.hookimpl
    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        """A hand-written test is run once for each of the suite's `repeats`."""
        module = metafunc.definition.getparent(HandWrittenModule)
        if module and module.suite.plan and "harness" in metafunc.fixturenames:
            trials = range(module.suite.plan.suite.repeats)
            if len(trials) > 1:
                metafunc.parametrize("harness", trials, indirect=True, ids=[f"trial{n + 1}" for n in trials])

    @pytest.hookimpl(tryfirst=True, wrapper=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> Generator[None, object, object]:
        """Sees every test before a filter or a conftest.py can drop it."""
        seen: set[tuple[Path, str]] = set()
        items[:] = [item for item in items if self._adopt(item, seen)]
        return (yield)

    def _adopt(self, item: pytest.Item, seen: set[tuple[Path, str]]) -> bool:
        """Gives a clause's test its harness, and says whether the item stays."""
        module = item.getparent(SuiteModule)
        if module is None:
            return True
        suite, is_generated = module.suite, isinstance(module, GeneratedModule)
        marks = list(item.iter_markers("clause"))
        if is_generated or marks:
            self.open(suite.at)
        if not marks:
            item.user_properties += [("clause", "all"), ("kind", "complete")] if is_generated else []
            return module.path not in self._added_files
        if (module.path, item.nodeid) in seen:
            return False
        seen.add((module.path, item.nodeid))
        cases = (
            _generated_case(suite, item, marks[0]) if is_generated else _filled_cases(suite, item, marks[0])
        )
        item.stash[HARNESS] = Harness(suite, cases, is_generated)
        item.user_properties += [
            pair for case in cases for pair in (("clause", case.clause), ("kind", case.kind))
        ]
        suite.collected += 1
        return True

    @pytest.hookimpl
    def pytest_collection_finish(self, session: pytest.Session) -> None:
        if self._in_run:
            gc.freeze()  # what was collected lives to the end, so the collector need not keep visiting it
        # A worker cannot know which tests will be its own, and would call the agent for the others too.
        if self._is_worker:
            return
        for item in session.items:
            harness = item.stash.get(HARNESS, None)
            if harness and harness.is_generated and harness.case.scenario and harness.case.state == "filled":
                harness.suite.selected.append(harness.case)
        for suite in self._in_run.values():
            suite.progress.attach()

    def announcement(self, session: pytest.Session) -> str | None:
        """The suites of this run. There are none where a filter chose only tests of something else."""
        chose_others = session.items and not any(HARNESS in item.stash for item in session.items)
        if not self._in_run or (self._selection.is_filtered and chose_others):
            return None
        return encode([Collected(suite.address, suite.collected) for suite in self._in_run.values()])

    @pytest.hookimpl(tryfirst=True, wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        """Outermost, so that no marker and no other plugin has the last word on a clause's test."""
        report = yield
        harness = item.stash.get(HARNESS, None)
        if harness is None or self._config.getoption("setuponly", False):
            return report
        fault = fault_in(harness, report, call.excinfo.value if call.excinfo else None)
        harness.fault = harness.fault or fault
        if call.when == "call" and not harness.is_generated and status_of(harness) == "pass":
            harness.hold_to_kind()
        if call.when == "teardown":
            record = TestRecord(harness.suite.address, results_of(harness), blocked=harness.blocked)
            setattr(report, MESSAGE, encode(record))
            harness.forget()
        elif not harness.blocked and status_of(harness) != "pass":
            _make_red(report, harness, call)
        elif call.when == "setup" and self._is_worker:
            setattr(
                report, MESSAGE, encode(TestRecord(harness.suite.address, results_if_lost(harness), True))
            )
        return report

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> None:
        if HARNESS not in item.stash:
            for suite in self._known.values():
                suite.rest()

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionfinish(self) -> None:
        for suite in self._known.values():
            suite.close()


def _make_red(report: pytest.TestReport, harness: Harness, call: pytest.CallInfo[None]) -> None:
    crashed = call.excinfo and not call.excinfo.errisinstance(
        (AssertionError, pytest.fail.Exception, pytest.skip.Exception)
    )
    report.longrepr = explain(harness) + (f"\n\n{report.longrepr}" if crashed and report.failed else "")
    report.outcome = "failed"
    vars(report).pop("wasxfail", None)
    if status_of(harness) == "error":
        report.when = "setup"  # the only way to have both the terminal and JUnit say "error"


def _generated_case(suite: RunningSuite, item: pytest.Item, mark: pytest.Mark) -> list[PlannedCase]:
    case_id = mark.kwargs.get("case")
    return [suite.cases.get(case_id or "") or _unplanned(mark, case_id or item.name)]


def _filled_cases(suite: RunningSuite, item: pytest.Item, mark: pytest.Mark) -> list[PlannedCase]:
    classes = [node.name for node in item.listchain() if isinstance(node, pytest.Class)]
    path = item.path.relative_to(suite.at.layout.root).as_posix()
    test = "::".join([path, *classes, getattr(item, "originalname", item.name)])
    return suite.hand_written.get(test) or [_unplanned(mark, test)]


def _unplanned(mark: pytest.Mark, case_id: str) -> PlannedCase:
    clause = str(mark.args[0] if mark.args else "").lstrip("§ ")
    return PlannedCase(case_id, f"§{clause}", str(mark.kwargs.get("kind", "")), "missing")
