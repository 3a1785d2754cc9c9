"""One scenario, played to the agent."""

import time
from typing import Any

from msgspec.structs import replace

from clausewright.adapters.agents.base import Agent
from clausewright.adapters.crashes import describe_crash
from clausewright.adapters.messages import read_messages
from clausewright.adapters.models.questions import Message
from clausewright.adapters.tools import routing
from clausewright.model.agent import AgentError, Approval, GoverningDocument, Request
from clausewright.model.scenario import Scenario
from clausewright.model.suite import Tool
from clausewright.model.transcript import Call, Transcript, Turn
from clausewright.plan import Plan
from clausewright.run.agent_threads import AgentThreads
from clausewright.run.approvals import new_id, stage_approvals
from clausewright.run.context import GradingContext
from clausewright.run.outcomes import escalated_turns
from clausewright.run.replies import call_messages, read_reply
from clausewright.run.snapshots import snapshot
from clausewright.run.toolbox import LateCall, Toolbox, declared_tools


class Stage:
    """What every conversation of a run shares."""

    def __init__(
        self, plan: Plan, context: GradingContext, agent: Agent, model: dict[str, Any], sealed: bool
    ) -> None:
        self.plan = plan
        self.context = context
        self.agent = agent
        self.model = model
        self.sealed = sealed
        self.threads = AgentThreads()
        self.late_calls: list[LateCall] = []
        self.tools = [_describe(name, plan.suite.tools.get(name, Tool())) for name in declared_tools(plan)]


class Conversation:
    def __init__(self, stage: Stage, scenario: Scenario) -> None:
        self._stage = stage
        self._plan = stage.plan
        self._scenario = scenario
        self._run_id = new_id()
        self._deadline = time.monotonic() + stage.plan.suite.timeout
        self._approvals = stage_approvals(scenario, stage.plan, self._run_id)
        self._staged = self._approvals.earlier + scenario.messages
        self._sources = stage.plan.sources | scenario.sources
        self._toolbox = Toolbox(stage.plan, scenario, stage.context.read, stage.sealed, stage.late_calls)
        self._turns: list[Turn] = []
        self._model = stage.model

    def play(self) -> Transcript:
        failure = self._stage.threads.run(self._serve, self._deadline)
        self._toolbox.abandoned = failure is not None and time.monotonic() >= self._deadline
        calls = self._toolbox.close()
        return Transcript(
            turns=tuple(self._turns),
            calls=calls,
            run_id=self._run_id,
            messages=self._staged,
            facts=self._scenario.given | self._scenario.facts,
            sources=self._sources,
            approvals=self._approvals.grants,
            error=self._toolbox.fault or self._explain(failure),
            model=self._model,
        )

    def _explain(self, failure: BaseException | None) -> str | None:
        if failure is None:
            return None
        if isinstance(failure, AgentError):
            return str(snapshot(str(failure)))
        if self._toolbox.abandoned:
            return f"the agent timed out: no reply within {self._plan.suite.timeout:g} seconds (`timeout`)"
        return str(snapshot(f"the agent crashed: {describe_crash(failure, self._stage.context.root)}"))

    def _serve(self) -> None:
        with routing.serving(self._toolbox):
            self._talk()

    def _talk(self) -> None:
        if not self._scenario.turns:
            raise AgentError("the case has nothing to say to the agent")
        self._toolbox.calls += self._staged_calls()
        history = list(self._staged)
        confirm = [self._approvals.confirm] if self._approvals.confirm else []
        lines = [*self._scenario.turns, *confirm]
        for number, said in enumerate(lines, 1):
            if time.monotonic() >= self._deadline:
                raise TimeoutError
            self._toolbox.turn = number
            history.append({"role": "user", "content": said})
            returned = self._stage.agent(self._request(said, history))
            reply = read_reply(returned, history, self._plan.suite.error_prefix)
            if reply.calls:
                self._toolbox.add_reported(reply.calls)
            if reply.model:
                self._model = self._model | {"model": reply.model}
            self._turns.append(reply.turn)
            if number == len(lines) or self._toolbox.fault:
                break
            calls = [call for call in self._toolbox.calls if call.turn == number]
            if number == len(self._scenario.turns) and escalated_turns(calls, self._plan.suite):
                break  # a person has the conversation now, so there is nothing to confirm
            history += reply.messages or call_messages(calls, number)
            if history[-1].get("role") != "assistant":
                history.append({"role": "assistant", "content": reply.turn.text})

    def _staged_calls(self) -> list[Call]:
        if not self._scenario.messages:
            return []
        try:
            calls = read_messages(list(self._scenario.messages), self._plan.suite.error_prefix)[1]
        except ValueError as error:
            raise AgentError(f"the case's `messages` are unreadable: {error}") from None
        return [replace(call, turn=0) for call in calls]

    def _request(self, said: str, history: list[Message]) -> Request:
        read = self._stage.context.read
        grants = self._approvals.grants
        return Request(
            text=said,
            messages=snapshot(history),
            facts=self._facts(),
            document=GoverningDocument(read(self._plan.document_path), self._plan.version),
            sources={name: read(path) for name, path in self._sources.items()},
            run_id=self._run_id,
            approvals=[
                Approval(grant.id, grant.action, grant.run_id) for grant in grants if grant.turn is None
            ],
            tools=snapshot(self._stage.tools),
            deadline=self._deadline,
            call=self._toolbox.call,
            prompt=read(self._plan.suite.prompt) if self._plan.suite.prompt else None,
        )

    def _facts(self) -> dict[str, Any]:
        defect = self._scenario.defect
        withheld = defect.name if defect and defect.kind == "missing input" else None
        if withheld in self._scenario.given:
            raise AgentError(f"`{withheld}` could not be withheld: it is under `given`, so a tool shows it")
        facts: dict[str, Any] = {}
        for name, text in self._scenario.facts.items():
            try:
                facts[name] = self._plan.inputs[name].read(text) if name in self._plan.inputs else text
            except ValueError as error:
                raise AgentError(f"the fact `{name}` is `{text}`: {error}") from None
        facts.pop(withheld or "", None)
        return facts


def _describe(name: str, tool: Tool) -> dict[str, Any]:
    parameters = tool.parameters or {"type": "object", "properties": {}}
    return {"name": name, "description": tool.description, "parameters": parameters}
