"""Collectors for a suite's test files."""

import sys
from importlib.util import module_from_spec, spec_from_file_location
from types import ModuleType

import pytest

from clausewright.adapters.python_modules import SpecPackage, describe_crash
from clausewright.testing.suites import RunningSuite


class SuiteModule(pytest.Module):
    suite: RunningSuite


class GeneratedModule(SuiteModule):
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
