"""The hooks that every pytest run has. They only watch for a suite, and bring in the rest on finding one."""

from collections.abc import Generator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from clausewright.testing.locating import Locator, SuiteFolders
from clausewright.testing.selection import Selection

if TYPE_CHECKING:
    from clausewright.testing.reporting.hooks import ReportingHooks
    from clausewright.testing.running.hooks import RunningHooks

# The name under which a report, or an xdist worker's output, carries this plugin's message.
MESSAGE = "clausewright"


class Discovery:
    def __init__(self, config: pytest.Config) -> None:
        self.config = config
        self.locator = Locator()
        self.running: RunningHooks | None = None
        self.reporting: ReportingHooks | None = None
        self._is_worker = hasattr(config, "workerinput")

    @cached_property
    def selection(self) -> Selection:
        return Selection(self.config)

    @pytest.hookimpl(wrapper=True)
    def pytest_collection(self) -> Generator[None, object, object]:
        """Hand-written tests join the arguments, so that they get their own folder's conftest.py."""
        arguments = self.config.args
        is_controller = self.config.pluginmanager.has_plugin("dsession")
        suites = [] if is_controller else self._suites_named()
        added = [file for suite in suites for file in self._running_hooks().add_hand_written(suite)]
        self.config.args = [*arguments, *map(str, added)]
        try:
            return (yield)
        except pytest.exit.Exception as stop:
            if suites and stop.returncode == 0:  # a conftest.py has called the run off
                stop.returncode = pytest.ExitCode.INTERRUPTED
            raise
        finally:
            self.config.args = arguments

    def _suites_named(self) -> list[SuiteFolders]:
        suites = []
        for path in self.selection.paths:
            for layout in (self.locator.layout(path), *self.locator.layouts_above(path)):
                if layout.generated.is_relative_to(path) or layout.generated == path.parent:
                    found = [suite for suite in layout.suites() if self.selection.includes(suite.generated)]
                    suites += [suite for suite in found if suite.layout.is_suite(suite.name)]
        return list(dict.fromkeys(suites))

    @pytest.hookimpl(tryfirst=True)
    def pytest_collect_directory(self, path: Path) -> None:
        """A folder's suites are part of the run even if they have lost every test."""
        if layout := self.locator.project_generating(path):
            suites = [suite for suite in layout.suites() if self.selection.includes(suite.generated)]
            if path in self.selection.paths or any(layout.is_suite(suite.name) for suite in suites):
                for suite in suites:
                    self._running_hooks().open(suite)
        elif (found := self.locator.suite_of(path)) and self.selection.includes(found.generated):
            self._running_hooks().open(found)

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makemodule(
        self, module_path: Path, parent: pytest.Collector
    ) -> pytest.Module | None:
        suite = self.locator.suite_of(module_path.parent)
        return self._running_hooks().make_module(suite, module_path, parent) if suite else None

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if not self._is_worker and (message := vars(report).pop(MESSAGE, None)):
            self._reporting_hooks().receive(report, message)

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        self._deliver(getattr(node, "workeroutput", {}).get(MESSAGE))

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_runtestloop(self, session: pytest.Session) -> Generator[None, object, object]:
        interrupted = False
        try:
            return (yield)
        except KeyboardInterrupt:
            interrupted = True
            raise
        finally:
            if self.running:
                self._deliver(self.running.finish(session, interrupted))
            if self.reporting:
                self.reporting.conclude(session, interrupted)

    def _deliver(self, suites: str | None) -> None:
        if suites and self._is_worker:
            self.config.workeroutput[MESSAGE] = suites  # type: ignore[attr-defined]
        elif suites:
            self._reporting_hooks().receive_suites(suites)

    def _running_hooks(self) -> "RunningHooks":
        if self.running is None:
            from clausewright.testing.running.hooks import RunningHooks

            self.running = RunningHooks(self.config, self.selection)
            self.config.pluginmanager.register(self.running, "clausewright-running")
        return self.running

    def _reporting_hooks(self) -> "ReportingHooks":
        if self.reporting is None:
            from clausewright.testing.reporting.hooks import ReportingHooks

            self.reporting = ReportingHooks(self.config, self.locator, self.selection)
            self.config.pluginmanager.register(self.reporting, "clausewright-reporting")
        return self.reporting
