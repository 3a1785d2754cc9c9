"""Collectors for a suite's test files."""

import sys
from collections.abc import Iterable
from functools import cached_property
from importlib.util import module_from_spec, spec_from_file_location
from inspect import isfunction
from types import ModuleType
from typing import Any

import pytest

from clausewright.adapters.crashes import describe_crash
from clausewright.adapters.user_code import SpecPackage
from clausewright.build.collector import collector_paused
from clausewright.testing.running.harness import HARNESS
from clausewright.testing.running.suite import RunningSuite
from clausewright.testing.running.verdicts import status_of


class SuiteModule(pytest.Module):
    suite: RunningSuite
    hooks: Any = None  # those that apply to this file, once every conftest.py is loaded


class GeneratedTest(pytest.Function):
    """An ordinary test function, less the work that pytest would do over again for each of a file's."""

    parent: "GeneratedModule"

    @classmethod
    def like(cls, first: pytest.Function, name: str, function: Any) -> "GeneratedTest":
        assert first.parent is not None
        test = cls.from_parent(first.parent, name=name, callobj=function, fixtureinfo=first._fixtureinfo)
        test.fixturenames = list(first.fixturenames)
        test.location = (first.location[0], function.__code__.co_firstlineno - 1, name)
        return test

    @property
    def ihook(self) -> Any:
        return self.parent.hooks or super().ihook

    def setup(self) -> None:
        if HARNESS in self.stash:
            self.funcargs["harness"] = self.stash[HARNESS]
        if set(self.fixturenames) - {"request", *self.funcargs}:
            super().setup()

    def runtest(self) -> None:
        self.obj(self.funcargs["harness"])

    def repr_failure(self, excinfo: Any) -> Any:  # type: ignore[override]
        """The harness explains a failed check. For a traceback, pytest would parse the whole file again."""
        is_red = HARNESS in self.stash and status_of(self.stash[HARNESS]) != "pass"
        is_check = excinfo.errisinstance((AssertionError, pytest.fail.Exception))
        return "a check failed" if is_red and is_check else super().repr_failure(excinfo)


class GeneratedModule(SuiteModule):
    def collect(self) -> Iterable[pytest.Item | pytest.Collector]:
        """The tests all have one signature, so what pytest makes of the first goes for the rest."""
        with collector_paused():
            tests = [(name, each) for name, each in vars(self.obj).items() if self.funcnamefilter(name)]
            if tests and all(isfunction(each) and each.__code__.co_argcount == 1 for _, each in tests):
                made = self.ihook.pytest_pycollect_makeitem(collector=self, name=tests[0][0], obj=tests[0][1])
                match made:
                    case [pytest.Function() as first] if not hasattr(first, "callspec"):
                        return [GeneratedTest.like(first, name, each) for name, each in tests]
            return super().collect()

    def funcnamefilter(self, name: str) -> bool:
        return name.startswith("test_")

    def _getobj(self) -> ModuleType:
        return self._module

    @cached_property
    def _module(self) -> ModuleType:
        """Kept out of `sys.modules`, where two projects' files of one name would clash."""
        spec = spec_from_file_location(self.path.stem, self.path)
        assert spec is not None
        module = module_from_spec(spec)
        try:
            # No bytecode is kept: Python would trust it after a quick compile that left the size unchanged.
            exec(compile(self.path.read_bytes(), self.path, "exec", dont_inherit=True), vars(module))
        except Exception as error:
            why = describe_crash(error, str(self.suite.folders.root))
            raise self.CollectError(f"{why}\nRun `clausewright compile` to write this file again.") from None
        return module


class HandWrittenModule(SuiteModule):
    def _getobj(self) -> ModuleType:
        """In the agent's own package, so that `import helpers` gives both the same module."""
        folders = self.suite.folders
        package = SpecPackage(str(folders.root), folders.spec.relative_to(folders.root).as_posix())
        module = package.import_module(self.path.stem)
        if sys.flags.optimize and "@pytest_ar" not in vars(module):
            raise self.CollectError(
                f"`python -O` removes the assertions of {self.path.name}, as pytest is not rewriting them. "
                "Run without -O, or without --assert=plain and PYTEST_DONT_REWRITE."
            )
        return module
