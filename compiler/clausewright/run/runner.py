"""Running a plan's cases against its agent."""

import os
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from clausewright.adapters.agents.base import Agent
from clausewright.adapters.agents.opening import open_agent
from clausewright.adapters.crashes import describe_crash
from clausewright.adapters.models.settings import sampling
from clausewright.adapters.tools import routing
from clausewright.checks import NeverEscalates, OutcomeIs
from clausewright.checks.grading import grade_case, grade_rule, worst
from clausewright.model.agent import AgentError
from clausewright.model.results import Result, Verdict
from clausewright.model.scenario import Scenario
from clausewright.model.suite import RemoteAgent
from clausewright.model.transcript import Transcript, Turn
from clausewright.plan import Plan, PlannedCase
from clausewright.run.approvals import without_idle_confirmation
from clausewright.run.background import Background
from clausewright.run.context import GradingContext
from clausewright.run.conversation import Conversation, Stage
from clausewright.run.hangs import OutOfTime, exit_without_waiting, time_limit
from clausewright.run.leaks import with_leaks
from clausewright.run.outcomes import tell_outcomes
from clausewright.run.prefetch import Prefetcher, Watcher
from clausewright.run.secrets import Secrets
from clausewright.run.toolbox import LateCall

REMOTE_CONCURRENCY = 4
IMPORT_SECONDS = 30.0  # allowed however short `timeout` is, since some libraries are slow to import


class Runner:
    """Raises AgentError if no agent is set, or if it cannot be loaded.

    When `sealed`, not even a read-only tool of the agent's runs, and a call with no stub fails.
    """

    def __init__(
        self,
        root: str | os.PathLike[str],
        plan: Plan,
        *,
        agent: str | None = None,
        cache: bool = True,
        sealed: bool = False,
    ) -> None:
        suite = plan.suite
        config = agent or suite.agent
        self.plan = plan
        self.context = GradingContext(root, plan, cache)
        self.concurrency = suite.concurrency or (REMOTE_CONCURRENCY if isinstance(config, RemoteAgent) else 1)
        self._secrets = Secrets(suite)
        self._standing = [rule for rule in plan.rules if rule.standing]
        self._cache = None
        # `depends_on` lists the files of suite.yaml's agent, and says nothing of one that overrides it.
        if cache and not sealed and suite.depends_on is not None and config == suite.agent:
            from clausewright.run.cache import TranscriptCache

            self._cache = TranscriptCache(self.context.root, plan)
        self._stage = Stage(plan, self.context, self._load(config), _model_settings(config), sealed)
        self._prefetcher = None
        if self.concurrency > 1:
            self._prefetcher = Prefetcher(self._run_trial, suite.repeats, self.concurrency)
        self._background = Background(self._stage.agent)
        self._closed = False

    def converse(self, scenario: Scenario, trial: int = 0) -> Transcript:
        """Never raises: what went wrong is the transcript's `error`."""
        masked = self._secrets.mask(self._transcript(scenario, trial))
        return self._with_outcomes(masked, scenario, ask_judge=True)

    def grade(self, case: PlannedCase, transcript: Transcript, trial: int = 0) -> Result:
        status, checks = grade_case(case.checks, transcript, self.context)
        standing: dict[str, Verdict] = {}
        for rule in self._standing:
            verdict = grade_rule(rule.check, rule.on_answers, transcript, self.context)
            earlier = standing.get(rule.clause)
            standing[rule.clause] = worst([earlier, verdict]) if earlier else verdict
        return Result(case.id, case.clause, case.kind, status, checks, trial, transcript, standing, case.tags)

    def run_case(self, case: PlannedCase, watcher: Watcher | None = None) -> list[Result]:
        """One result for each trial."""
        if self._prefetcher:
            return self._prefetcher.take(case, watcher)
        return [self._run_trial(case, trial) for trial in range(self.plan.suite.repeats)]

    def prefetch(self, cases: Iterable[PlannedCase]) -> None:
        """Starts them, `concurrency` at a time. At 1, it does nothing."""
        if self._prefetcher:
            self._prefetcher.add(cases)

    def is_fetching(self) -> bool:
        return bool(self._prefetcher and self._prefetcher.pending)

    def close(self, patient: bool = False) -> list[LateCall]:
        """Returns the calls that came after their replies. If `patient`, it waits while more may come."""
        if self._closed:
            return []
        self._closed = True
        if self._prefetcher:
            self._prefetcher.stop()
            exit_without_waiting()
        self._stage.threads.close()
        self._stage.agent.close()
        if patient and (self.plan.actions or self.plan.suite.escalation):
            self._background.wait()
        routing.close_harness()
        if self._cache:
            for call in self._stage.late_calls:  # its transcript lacks the call, so a replay would pass
                self._cache.forget(call.scenario)
        return self._stage.late_calls

    def _load(self, config: str | RemoteAgent | None) -> Agent:
        seconds = max(self.plan.suite.timeout, IMPORT_SECONDS)
        routing.open_harness()
        try:
            with time_limit(seconds):
                return open_agent(config, self.context.package, self.context.read)
        except AgentError as error:
            why = str(error)
        except OutOfTime as error:
            place = describe_crash(error, self.context.root).partition("OutOfTime")[2]
            why = f"the agent was still being imported after {seconds:g} seconds{place}"
        routing.close_harness()
        raise AgentError(self._secrets.mask_text(why))

    def _run_trial(self, case: PlannedCase, trial: int) -> Result:
        scenario = case.scenario or Scenario(())
        raw = self._transcript(scenario, trial)
        masked = self._secrets.mask(raw)
        told = self._with_outcomes(masked, scenario, ask_judge=self._needs_outcome(case))
        result = self.grade(case, told, trial)
        if masked is not raw and result.status == "pass":
            result = with_leaks(result, case, raw, self.context)
        # A verdict can quote the judge's error, or that of a user's own check.
        return self._secrets.mask(result)

    def _transcript(self, scenario: Scenario, trial: int) -> Transcript:
        if self._cache is None:
            return Conversation(self._stage, scenario).play()
        key = self._cache.key(scenario, trial)
        transcript = self._cache.get(key) or Conversation(self._stage, scenario).play()
        if not (transcript.cached or transcript.error) and self._secrets.mask(transcript) is transcript:
            self._cache.put(key, transcript)
        return transcript

    def _with_outcomes(self, transcript: Transcript, scenario: Scenario, ask_judge: bool) -> Transcript:
        suite = self.plan.suite
        ask = self._ask_judge if suite.judge and ask_judge and not transcript.error else None
        try:
            told = tell_outcomes(transcript, suite, ask)
        except AgentError as error:
            fault = self._secrets.mask_text(f"the judge could not tell the outcome: {error}")
            return replace(tell_outcomes(transcript, suite), error=fault)
        return without_idle_confirmation(told, scenario, self.plan)

    def _ask_judge(self, turn: Turn) -> Turn:
        return self.context.judge_model.with_outcome(turn)

    def _needs_outcome(self, case: PlannedCase) -> bool:
        if self.plan.suite.judge is None:
            return False
        by_tool = self.plan.suite.escalation is not None
        return (
            any(isinstance(check, OutcomeIs | NeverEscalates) for check in case.checks)
            or any(rule.on_answers for rule in self._standing)
            or (bool(self.plan.bands) and not by_tool)
        )


def _model_settings(config: str | RemoteAgent | None) -> dict[str, Any]:
    if not isinstance(config, RemoteAgent) or config.provider is None:
        return {}
    return {"provider": config.provider, "model": config.model} | sampling(config)
