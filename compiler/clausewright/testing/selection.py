"""How much of a suite the command line asks for."""

import os
from fnmatch import fnmatch
from pathlib import Path

import pytest

from clausewright.testing.locating import SuiteFolders

_FILTERS = ("keyword", "markexpr", "deselect", "lf", "stepwise")


class Selection:
    def __init__(self, config: pytest.Config) -> None:
        start = config.invocation_params.dir
        whole = [argument for argument in config.args if "::" not in argument]
        self.paths = [Path(os.path.abspath(start / argument)) for argument in whole]
        self.files_picked_from = {
            Path(os.path.abspath(start / argument.partition("::")[0]))
            for argument in config.args
            if "::" in argument
        }
        self.is_filtered = any(config.getoption(option, None) for option in _FILTERS)
        ignored = [*(config.getoption("ignore") or ()), *(config.getoption("ignore_glob") or ())]
        self._ignored = [os.path.abspath(start / pattern) for pattern in ignored]

    def includes(self, path: Path) -> bool:
        return any(path.is_relative_to(named) for named in self.paths) and not self._ignores(path)

    def leaves_open(self, path: Path) -> bool:
        """Whether it is neither asked for nor ignored."""
        return not self.includes(path) and not self._ignores(path)

    def asks_for_all_of(self, suite: SuiteFolders) -> bool:
        """If so, a test that does not run was lost, not left out."""
        if self.is_filtered or not self.includes(suite.generated):
            return False
        files = (file for folder in (suite.generated, suite.spec) for file in folder.glob("test_*.py"))
        return not any(map(self._ignores, files))

    def _ignores(self, path: Path) -> bool:
        below_arguments = [each for each in (path, *path.parents) if each not in self.paths]
        return any(
            str(each) == pattern or fnmatch(str(each), pattern)
            for pattern in self._ignored
            for each in below_arguments
        )
