"""The `harness` fixture: how a test of a clause reaches the agent."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, NoReturn, Unpack

import pytest
from msgspec.structs import replace

from clausewright.checks.base import Check
from clausewright.checks.grading import grade_case
from clausewright.model.results import Graded, Result, Status
from clausewright.model.scenario import Scenario
from clausewright.model.transcript import Call, Transcript
from clausewright.plan import PlannedCase
from clausewright.testing.rows import why_unmet
from clausewright.testing.running.scenarios import Staging, StagingError, stage
from clausewright.testing.running.suite import BlockedError, RunningSuite


class Fault(NamedTuple):
    """Why a test is red, where no graded check says so."""

    status: Status
    reason: str


class AgentReply:
    """The agent's reply, as a test sees it."""

    def __init__(self, transcript: Transcript, satisfies: Callable[[Check], bool]) -> None:
        reply = transcript.reply
        self.transcript = transcript
        self.text = reply.text
        self.outcome = reply.outcome
        self.fields: dict[str, Any] = reply.fields or {}
        self.citations = list(reply.citations or ())
        self.calls: list[Call] = [call for call in transcript.calls if call.turn]
        self._satisfies = satisfies

    def satisfies(self, check: Check) -> bool:
        """A check that cannot be graded is neither true nor false: it ends the test as an error."""
        __tracebackhide__ = True
        return self._satisfies(check)

    def __repr__(self) -> str:
        return "reply"


class Harness:
    """One test's. It notes all that happens, so that no verdict rests on an `assert` being executed."""

    def __init__(self, suite: RunningSuite, cases: list[PlannedCase], is_generated: bool) -> None:
        self.suite = suite
        self.cases = cases  # a hand-written test may fill several
        self.case = cases[0]
        self.is_generated = is_generated
        self.trial = 0
        self.is_wanted = is_generated  # a hand-written test may do without it
        self.went_red: Fault | None = None  # never forgotten, so that no rerun can pass
        self.forget()

    def forget(self) -> None:
        """Readies it for a plugin that runs the test again, and frees the transcripts."""
        self.results: list[Result] = []
        self.scenarios: list[Scenario] = []  # a hand-written test's, one for each result
        self.last_unmet: Graded | None = None
        self.fault: Fault | None = None
        self.blocked: str | None = None

    def can_be_fetched_ahead(self) -> bool:
        is_playable = self.case.state == "filled" and self.case.scenario is not None
        return self.is_generated and is_playable and not self.suite.is_parametrised

    def run(self, say: str | None = None, **staging: Unpack[Staging]) -> AgentReply:
        """Plays a generated test's own case, or the scenario that a hand-written test describes."""
        __tracebackhide__ = True
        try:
            results = self._run_planned() if self.is_generated else [self._run_staged(say, staging)]
        except BlockedError as error:
            self.blocked = str(error)
            pytest.skip("the suite cannot run: see its error")
        except StagingError as error:
            self._stop("error", f"harness.run cannot stage this: {error}")
        self.results += results
        transcript = results[-1].transcript
        assert transcript is not None
        if transcript.error:
            pytest.fail(transcript.error, pytrace=False)
        if self.is_generated:
            return AgentReply(transcript, self._look_up)
        return AgentReply(transcript, partial(self._grade, transcript))

    def uncovered(self, reason: str) -> NoReturn:
        """Fails a generated test whose case is missing, a skeleton or stale."""
        self._stop("fail", reason)

    def _stop(self, status: Status, reason: str) -> NoReturn:
        __tracebackhide__ = True
        self.fault = self.fault or Fault(status, reason)
        pytest.fail(reason, pytrace=False)

    def _run_planned(self) -> list[Result]:
        self.suite.require_plan()
        if self.case.scenario is None:
            self._stop("error", "Its case is not in plan.json. Run `clausewright compile`.")
        return self.suite.run_case(self.case)

    def _run_staged(self, say: str | None, staging: Staging) -> Result:
        scenario = stage(self.suite.require_plan(), self.case.clause, self.case.kind, say, staging)
        runner = self.suite.runner
        # Each conversation is a trial of its own, or the cache would answer the second with the first.
        transcript = runner.converse(scenario, self.trial + len(self.results) * runner.plan.suite.repeats)
        if self.suite.secrets.is_masked_in(repr(transcript.turns)):
            # The test sees the mask, so an assertion that the key is absent would pass.
            self.fault = self.fault or Fault("fail", "The agent's reply held a key from the environment.")
        self.scenarios.append(scenario)
        self.last_unmet = None
        # What the kind always asserts is graded when the test ends, as any one reply may meet it.
        standing = runner.grade(replace(self.case, checks=()), transcript).standing
        status: Status = "error" if transcript.error else "pass"
        return Result(self.case.id, self.case.clause, self.case.kind, status, (), 0, transcript, standing)

    def _look_up(self, check: Check) -> bool:
        """Whether it passed in every trial. The runner has graded it already."""
        expected = check.describe()
        verdicts = [
            each.verdict for result in self.results for each in result.checks if each.expected == expected
        ]
        return bool(verdicts) and all(verdict.status in ("pass", "not exercised") for verdict in verdicts)

    def _grade(self, transcript: Transcript, check: Check) -> bool:
        __tracebackhide__ = True
        if not isinstance(check, Check):
            self._stop("error", f'`satisfies` takes a check, such as Mentions("85"), and not {check!r}')
        status, (graded,) = grade_case((check,), transcript, self.suite.runner.context)
        if status == "error":
            self._stop("error", why_unmet(graded))
        met = graded.verdict.status == "pass"  # a rule that was not exercised is not satisfied
        self.last_unmet = None if met else graded
        return met


HARNESS = pytest.StashKey[Harness]()


def harness_for(request: pytest.FixtureRequest) -> Harness:
    harness: Harness | None = request.node.stash.get(HARNESS, None)
    if harness is None:
        pytest.fail(
            'The harness serves a test that is marked `@pytest.mark.clause("§5.2", kind="meets")` and '
            "stands in a test_*.py beside a spec.md that `clausewright compile` has compiled.",
            pytrace=False,
        )
    harness.is_wanted = True
    harness.trial = getattr(request, "param", 0)
    return harness
