"""The hooks that give each clause's test its harness, and have the last word on its report."""

import gc
import os
from collections.abc import Generator
from functools import partial
from glob import escape
from pathlib import Path
from typing import Any, NoReturn

import pytest

from clausewright.testing.discovery import MESSAGE
from clausewright.testing.locating import SuiteFolders
from clausewright.testing.messages import SuiteRecord, TestRecord, encode
from clausewright.testing.running.collectors import GeneratedModule, HandWrittenModule, SuiteModule
from clausewright.testing.running.failures import make_red
from clausewright.testing.running.harness import HARNESS, Harness
from clausewright.testing.running.kinds import hold_to_kind
from clausewright.testing.running.marks import generated_cases, hand_written_cases
from clausewright.testing.running.progress import Progress
from clausewright.testing.running.suite import RunningSuite
from clausewright.testing.running.verdicts import fault_in, results_if_lost, results_of, status_of
from clausewright.testing.selection import Selection


class RunningHooks:
    def __init__(self, config: pytest.Config, selection: Selection) -> None:
        self._config = config
        self._selection = selection
        self._is_worker = hasattr(config, "workerinput")
        self._known: dict[SuiteFolders, RunningSuite] = {}
        self._in_run: dict[SuiteFolders, RunningSuite] = {}  # of those known, the ones to report on
        self._added_files: set[Path] = set()  # not asked for, so only their clauses' tests are kept
        self._is_mid_test = False
        self._only_sets_up = config.getoption("setuponly", False)

    def open(self, folders: SuiteFolders) -> RunningSuite:
        """Makes the suite part of this run."""
        if folders not in self._in_run:
            self._in_run[folders] = self._suite(folders)
            # The project may name its own test files in another way.
            self._config.addinivalue_line(
                "python_files", os.path.join(escape(str(folders.generated)), "test_*.py")
            )
        return self._in_run[folders]

    def _suite(self, folders: SuiteFolders) -> RunningSuite:
        if folders not in self._known:
            self._known[folders] = RunningSuite(self._config, folders)
        return self._known[folders]

    def add_hand_written(self, folders: SuiteFolders) -> list[Path]:
        """The files of the suite's hand-written tests that the command line does not already name."""
        files = sorted({folders.root / test.partition("::")[0] for test in self._suite(folders).hand_written})
        added = [file for file in files if file.is_file() and self._selection.leaves_open(file)]
        self._added_files.update(set(added) - self._selection.files_picked_from)
        return added

    def make_module(self, folders: SuiteFolders, path: Path, parent: pytest.Collector) -> pytest.Module:
        collector = GeneratedModule if path.parent == folders.generated else HandWrittenModule
        # pytest would give every file outside its root folder the same empty id.
        outside = not path.is_relative_to(self._config.rootpath)
        naming: dict[str, Any] = {"nodeid": path.relative_to(folders.root).as_posix()} if outside else {}
        module: SuiteModule = collector.from_parent(parent, path=path, **naming)
        module.suite = self._suite(folders)
        return module

    @pytest.hookimpl(tryfirst=True)
    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        """pytest would pass over a suite named `build` or `dist`."""
        return False if any(collection_path == folders.generated for folders in self._in_run) else None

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
            self.open(suite.folders)
        if not marks:
            if is_generated:
                item.user_properties += [("clause", "all"), ("kind", "complete")]
            return module.path not in self._added_files
        if (module.path, item.nodeid) in seen:
            return False
        seen.add((module.path, item.nodeid))
        cases_of = generated_cases if is_generated else hand_written_cases
        cases = cases_of(suite, item, marks[0])
        item.stash[HARNESS] = Harness(suite, cases, is_generated)
        for case in cases:
            item.user_properties += [("clause", case.clause), ("kind", case.kind)]
        suite.collected += 1
        suite.is_parametrised |= is_generated and hasattr(item, "callspec")
        return True

    @pytest.hookimpl
    def pytest_collection_finish(self, session: pytest.Session) -> None:
        if not self._in_run:
            return
        _refuse_forking(session)
        gc.freeze()  # what was collected lives to the end, so the collector need not keep visiting it
        for module in {item.parent for item in session.items}:
            if isinstance(module, GeneratedModule):
                module.hooks = module.ihook
        # A worker cannot know which tests will be its own, and would call the agent for the others too.
        if self._is_worker:
            return
        for item in session.items:
            if (harness := item.stash.get(HARNESS, None)) and harness.can_be_fetched_ahead():
                harness.suite.selected.append(harness.case)
        progress = Progress()
        self._config.add_cleanup(progress.close)
        for suite in self._in_run.values():
            suite.progress = progress
        _forbid_green_exit(self._config)

    def finish(self, session: pytest.Session, interrupted: bool) -> str | None:
        """The suites of this run. There are none where a filter chose only tests of something else."""
        for suite in self._known.values():
            suite.close(patient=not interrupted)
        chose_others = session.items and not any(HARNESS in item.stash for item in session.items)
        if not self._in_run or (self._selection.is_filtered and chose_others):
            return None
        return encode([SuiteRecord(s.address, s.collected, s.late_calls) for s in self._in_run.values()])

    @pytest.hookimpl(wrapper=True)
    def pytest_pyfunc_call(self) -> Generator[None, object, object]:
        """A report that is made meanwhile is a subtest's, and says nothing of how the test will end."""
        self._is_mid_test = True
        try:
            return (yield)
        finally:
            self._is_mid_test = False

    @pytest.hookimpl(tryfirst=True, wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        """Outermost, so that no marker and no other plugin has the last word on a clause's test."""
        report = yield
        harness = item.stash.get(HARNESS, None)
        if harness is None or self._only_sets_up:
            return report
        secrets = harness.suite.secrets
        report.sections = [(name, secrets.mask_text(text)) for name, text in report.sections]
        if self._is_mid_test and report.passed:
            return report
        harness.fault = harness.fault or fault_in(harness, report, call.excinfo and call.excinfo.value)
        if call.when == "call" and not harness.is_generated and status_of(harness) == "pass":
            hold_to_kind(harness)
        if call.when == "teardown":
            record = TestRecord(harness.suite.address, results_of(harness), blocked=harness.blocked)
            setattr(report, MESSAGE, encode(record))
            harness.forget()
        elif not harness.blocked and status_of(harness) != "pass":
            make_red(report, harness, call)
        elif call.when == "setup" and self._is_worker:
            record = TestRecord(harness.suite.address, results_if_lost(harness), started_only=True)
            setattr(report, MESSAGE, encode(record))
        return report

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> None:
        if HARNESS not in item.stash:
            for suite in self._known.values():
                suite.close_if_idle()


def _refuse_forking(session: pytest.Session) -> None:
    """A forked test's process ends with the test, so an action that came after the reply would go unseen."""
    if not hasattr(session.config.option, "forked"):
        return
    tests = [item for item in session.items if HARNESS in item.stash]
    if any(session.config.option.forked or test.get_closest_marker("forked") for test in tests):
        raise pytest.UsageError(
            "Clausewright cannot run a suite with pytest-forked, which would hide what the agent does "
            "after it replies. Leave out --forked and the `forked` mark, or use `-n` for more processes."
        )


def _forbid_green_exit(config: pytest.Config) -> None:
    """An agent that ends pytest's own process halfway must not end it with success."""
    real_exit, pytest_process = os._exit, os.getpid()

    def exit_red(status: int) -> NoReturn:
        real_exit(1 if status == 0 and os.getpid() == pytest_process else status)

    os._exit = exit_red
    config.add_cleanup(partial(setattr, os, "_exit", real_exit))
