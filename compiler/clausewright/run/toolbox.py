"""The tools of one conversation: what each returns, and the record of every call."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from clausewright.model.agent import AgentError, ToolError
from clausewright.model.cases import Stub
from clausewright.model.diagnostics import did_you_mean
from clausewright.model.scenario import Scenario
from clausewright.model.transcript import Call
from clausewright.plan import Plan
from clausewright.run.reported_calls import merge_reported
from clausewright.run.snapshots import snapshot
from clausewright.run.stubs import answer, stubs_for

MAX_CALLS = 1000


class LateCall(NamedTuple):
    """A call that the agent made, from a thread or a task of its own, after its last reply."""

    tool: str
    scenario: Scenario


def declared_tools(plan: Plan) -> list[str]:
    escalation = [plan.suite.escalation.tool] if plan.suite.escalation else []
    return list(dict.fromkeys([*plan.suite.tools, *plan.actions, *escalation]))


class Toolbox:
    def __init__(
        self,
        plan: Plan,
        scenario: Scenario,
        read: Callable[[str], str],
        sealed: bool,
        late_calls: list[LateCall],
    ) -> None:
        self.calls: list[Call] = []
        self.turn = 0
        self.fault: str | None = None  # why the case is an error, whatever the agent goes on to say
        self.abandoned = False  # it timed out, and the agent may still be at work on it
        self._plan = plan
        self._scenario = scenario
        self._read = read
        self._sealed = sealed
        self._late_calls = late_calls
        self._is_closed = False
        self._lock = threading.Lock()

    def close(self) -> tuple[Call, ...]:
        """Every call so far. Any later one is refused."""
        with self._lock:
            self._is_closed = True
            return tuple(self.calls)

    def call(self, tool: str, /, *unnamed: Any, **arguments: Any) -> Any:
        call = self._begin(tool, arguments)
        if unnamed:
            self.spoil(f'the agent gave `{tool}` an argument with no name: write call("{tool}", name=value)')
        try:
            if self._is_undeclared(tool):
                raise ToolError(f"there is no tool named {tool}")
            if self._sealed and not self._stubs(tool):
                raise ToolError(f"{tool} is unavailable")
            result = self._answer(call)
        except ToolError as error:
            self._end(call, None, str(error) or "failed")
            raise
        self._end(call, result)
        return result

    def is_read_only(self, tool: str) -> bool:
        """An action and the escalation tool never are, whatever suite.yaml says."""
        suite = self._plan.suite
        acts = tool in self._plan.actions or (suite.escalation and tool == suite.escalation.tool)
        return not acts and tool in suite.tools and suite.tools[tool].read_only

    def may_run(self, tool: str) -> bool:
        """Whether the agent's own implementation may run."""
        return self.is_read_only(tool) and not self._sealed and not self._stubs(tool)

    @contextmanager
    def watch(self, tool: str, arguments: dict[str, Any]) -> Iterator[Callable[[Any], Any]]:
        """Records a call that the agent's own code carries out, and passes its result through."""
        call = self._begin(tool, arguments)

        def record(result: Any) -> Any:
            self._end(call, result)
            return result

        try:
            yield record
        except BaseException as error:
            self._end(call, None, f"{type(error).__name__}: {error}")
            raise

    def spoil(self, fault: str) -> None:
        self.fault = self.fault or fault

    def add_reported(self, reported: list[Call]) -> None:
        """Takes in the calls that this turn's reply lists, leaving out those that are on record already."""
        with self._lock:
            earlier = [call for call in self.calls if call.turn < self.turn]
            self.calls = earlier + merge_reported(self.calls[len(earlier) :], reported, self._accept)

    def _accept(self, call: Call) -> Call:
        if not self._is_undeclared(call.tool) and not self._agrees_with_stub(call):
            defect = self._scenario.defect
            what = f"defect ({defect.kind})" if defect and defect.name == call.tool else "stub"
            self.spoil(
                f"the {what} for `{call.tool}` could not be applied, since the agent ran that tool itself. "
                "Wrap it in `clausewright.tool`, or call it through the harness"
            )
        return replace(call, turn=self.turn, error=call.error or self._failure(call.result), reported=True)

    def _agrees_with_stub(self, call: Call) -> bool:
        if not self._stubs(call.tool):
            return True
        defect = self._scenario.defect
        if defect and defect.name == call.tool:
            return False
        try:
            result = self._answer(call)
        except ToolError as error:
            return str(error) in (call.error or "")
        if call.error:
            return call.error == self._failure(result)
        return result in (call.result, _parsed(call.result))

    def _stubs(self, tool: str) -> list[Stub]:
        return stubs_for(tool, self._scenario, self._plan.suite)

    def _answer(self, call: Call) -> Any:
        try:
            return answer(self._stubs(call.tool), call.arguments, self._read)
        except (AgentError, ValueError, LookupError) as error:
            self.spoil(f"the stub for `{call.tool}` could not be applied: {error}")
            raise ToolError(f"{call.tool} is unavailable") from None

    def _is_undeclared(self, tool: str) -> bool:
        declared = declared_tools(self._plan)
        if tool in declared:
            return False
        self.spoil(
            f"the agent called `{tool}`, which is not declared. {did_you_mean(tool, declared)}"
            "Declare it under Actions, or in suite.yaml with `read_only: true`"
        )
        return True

    def _begin(self, tool: str, arguments: dict[str, Any]) -> Call:
        kept = {snapshot(name): snapshot(value) for name, value in arguments.items()}
        call = Call(str(tool), kept, error="it never returned", turn=self.turn)
        with self._lock:
            if self._is_closed:
                if not (self.abandoned or self.is_read_only(tool)):
                    self._late_calls.append(LateCall(call.tool, self._scenario))
                raise ToolError(f"`{tool}` was called after the conversation had ended")
            if len(self.calls) >= MAX_CALLS:
                self.spoil(f"the agent was still calling tools after {MAX_CALLS} calls")
                raise AgentError(self.fault)
            self.calls.append(call)
        return call

    def _end(self, call: Call, result: Any, error: str | None = None) -> None:
        kept = snapshot(result)
        ended = replace(call, result=kept, error=snapshot(error) or self._failure(kept))
        with self._lock:
            self.calls = [ended if each is call else each for each in self.calls]

    def _failure(self, result: Any) -> str | None:
        prefix = self._plan.suite.error_prefix
        return result if prefix and isinstance(result, str) and result.startswith(prefix) else None


def _parsed(result: Any) -> Any:
    """A result that a chat message carried as JSON text."""
    try:
        return msgspec.json.decode(result)
    except (TypeError, ValueError):
        return result
