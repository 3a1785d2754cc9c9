"""A compiled suite, in the process that runs its tests."""

from collections import defaultdict
from functools import cached_property

import pytest

from clausewright.model.agent import AgentError
from clausewright.model.results import Result
from clausewright.model.suite import Suite
from clausewright.plan import Plan, PlannedCase
from clausewright.run.runner import Runner
from clausewright.run.secrets import Secrets
from clausewright.run.toolbox import LateCall
from clausewright.testing.locating import SuiteFolders
from clausewright.testing.messages import Address
from clausewright.testing.plans import read_plan
from clausewright.testing.running.progress import Progress

NOT_COMPILED = "The suite's plan.json is missing or cannot be read. Run `clausewright compile`."


class BlockedError(Exception):
    """No test of the suite can run. One finding says why, instead of every test."""


class RunningSuite:
    def __init__(self, config: pytest.Config, folders: SuiteFolders) -> None:
        self.folders = folders
        self.address = Address.of(folders, config)
        self.collected = 0
        self.selected: list[PlannedCase] = []  # those to fetch ahead
        self.is_parametrised = False  # by a conftest.py, in ways that the cache cannot see
        self.late_calls: list[LateCall] = []
        self.progress: Progress | None = None
        self._config = config
        self._runner: Runner | None = None
        self._fault: str | None = None

    @cached_property
    def plan(self) -> Plan | None:
        return read_plan(self._config, self.folders)

    @cached_property
    def secrets(self) -> Secrets:
        return Secrets(self.plan.suite if self.plan else Suite())

    @cached_property
    def cases(self) -> dict[str, PlannedCase]:
        return {case.id: case for case in self.plan.cases} if self.plan else {}

    @cached_property
    def clause_texts(self) -> dict[str, str]:
        return {clause.id: clause.text for clause in self.plan.clauses} if self.plan else {}

    @cached_property
    def hand_written(self) -> dict[str, list[PlannedCase]]:
        """By the test that fills them: "specs/x/test_y.py::test_z"."""
        tests = defaultdict(list)
        for case in self.cases.values():
            if case.test:
                tests[case.test].append(case)
        return dict(tests)

    def require_plan(self) -> Plan:
        if self.plan is None:
            raise BlockedError(NOT_COMPILED)
        return self.plan

    @property
    def runner(self) -> Runner:
        """Made by the first test that needs it, so that the agent is imported after fixtures are set up."""
        if self._runner is None and self._fault is None:
            option = self._config.option
            root, plan = str(self.folders.root), self.require_plan()
            cache = not (option.cw_no_cache or self.is_parametrised)
            try:
                self._runner = Runner(root, plan, agent=option.cw_agent, cache=cache)
            except AgentError as error:
                self._fault = str(error)
        if self._runner is None:
            raise BlockedError(self._fault)
        return self._runner

    def run_case(self, case: PlannedCase) -> list[Result]:
        runner = self.runner
        runner.prefetch(self.selected)
        self.selected = []
        try:
            return runner.run_case(case, self.progress.show if self.progress else None)
        finally:
            if self.progress:
                self.progress.erase()

    def close_if_idle(self) -> None:
        """While a runner is open, the agent's wrapped tools refuse to run for the project's other tests."""
        if self._runner and not self._runner.is_fetching():
            self.close()

    def close(self, patient: bool = True) -> None:
        if self._runner:
            self.late_calls += self._runner.close(patient)
            self._runner = None
