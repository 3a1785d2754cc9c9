"""Collectors for a suite's test files."""

import sys
from collections.abc import Iterable
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

import pytest

from clausewright.adapters.python_modules import SpecPackage, describe_crash
from clausewright.build.collector import collector_paused
from clausewright.testing.harness import HARNESS
from clausewright.testing.suites import RunningSuite
from clausewright.testing.verdicts import status_of


class SuiteModule(pytest.Module):
    suite: RunningSuite


class GeneratedTest(pytest.Function):
    """An ordinary test function, less the work that pytest needs only for code that it knows nothing of."""

    def setup(self) -> None:
        if HARNESS in self.stash:
            self.funcargs["harness"] = self.stash[HARNESS]
        super().setup()

    def runtest(self) -> None:
        try:
            return super().runtest()
        except AssertionError:
            if HARNESS not in self.stash or status_of(self.stash[HARNESS]) == "pass":
                raise
        # To draw a traceback that nobody will see, pytest would parse the whole file for each failure.
        pytest.fail("a check failed", pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.function.__code__.co_firstlineno - 1, self.name


class GeneratedModule(SuiteModule):
    # Whether a conftest.py parametrises tests. They all have one signature, so the first speaks for all.
    is_parametrised: bool | None = None

    def collect(self) -> Iterable[pytest.Item | pytest.Collector]:
        with collector_paused():
            return super().collect()

    def _getobj(self) -> ModuleType:
        """Kept out of `sys.modules`, where two projects' files of one name would clash."""
        spec = spec_from_file_location(self.path.stem, self.path)
        assert spec is not None
        module = module_from_spec(spec)
        try:
            # No bytecode is kept: Python would trust it after a quick compile that left the size unchanged.
            exec(compile(self.path.read_bytes(), self.path, "exec", dont_inherit=True), vars(module))
        except Exception as error:
            why = describe_crash(error, str(self.suite.at.layout.root))
            raise self.CollectError(f"{why}\nRun `clausewright compile` to write this file again.") from None
        return module


class HandWrittenModule(SuiteModule):
    def _getobj(self) -> ModuleType:
        """In the agent's own package, so that `import helpers` gives both the same module."""
        at = self.suite.at
        package = SpecPackage(str(at.layout.root), at.spec.relative_to(at.layout.root).as_posix())
        module = package.import_module(self.path.stem)
        if sys.flags.optimize and "@pytest_ar" not in vars(module):
            raise self.CollectError(
                f"`python -O` removes the assertions of {self.path.name}, as pytest is not rewriting them. "
                "Run without -O, or without --assert=plain and PYTEST_DONT_REWRITE."
            )
        return module
