"""From a recorded conversation to the scenario that puts one of its requests to an agent again."""

from contextlib import suppress
from typing import Any

import msgspec

from clausewright.adapters.messages import read_messages
from clausewright.checks.calls import NO_RESULT
from clausewright.model.cases import ConditionalResult, Stub
from clausewright.model.scenario import Scenario
from clausewright.model.transcript import Call, Transcript
from clausewright.plan import Plan
from clausewright.run.toolbox import declared_tools

_ID_KEYS = ("request_id", "id", "run_id")
_MESSAGE_KEYS = ("role", "content", "name", "tool_calls", "tool_call_id")


def record_id(record: dict[str, Any]) -> str | None:
    return next((str(record[key]).strip() for key in _ID_KEYS if record.get(key) not in (None, "")), None)


def replay(record: dict[str, Any], transcript: Transcript, plan: Plan, turn: int | None = None) -> Scenario:
    """That turn, or the last thing that the user said. Raises ValueError where there is no such request."""
    # The system prompt is the recorded version's, and the agent under test has its own.
    messages = [message for message in record["messages"] if message["role"] not in ("system", "developer")]
    turns, calls = read_messages(messages, plan.suite.error_prefix)
    starts = [at for at, message in enumerate(messages) if at == 0 or message["role"] == "user"]
    turn = turn or len(turns)
    if turn > len(turns):
        raise ValueError(f"it has no turn {turn}: the last is {len(turns)}")
    if not turns[turn - 1].said.strip():
        raise ValueError("it holds no request: the user says nothing")
    earlier = tuple(
        {key: message[key] for key in _MESSAGE_KEYS if message.get(key) is not None}
        for message in messages[: starts[turn - 1]]
    )
    approves = tuple(
        grant.action
        for grant in transcript.approvals or ()
        if grant.run_id == transcript.run_id and grant.turn is None
    )
    return Scenario(
        (turns[turn - 1].said,),
        earlier,
        transcript.facts,
        tools=_recordings([call for call in calls if call.turn >= turn], plan),
        approval="this run" if approves else "none",
        approves=approves,
    )


def _recordings(calls: list[Call], plan: Plan) -> dict[str, Stub]:
    declared = declared_tools(plan)
    results: dict[str, list[ConditionalResult]] = {}
    # The first match wins, so a call with more arguments goes before one that it would also match.
    for call in sorted(calls, key=lambda call: -len(call.arguments)):
        if call.tool in declared and call.error != NO_RESULT:
            arguments = {name: value for name, value in call.arguments.items() if name != "approval"}
            returns = msgspec.UNSET if call.error else structured(call.result)
            results.setdefault(call.tool, []).append(ConditionalResult(arguments, returns, call.error))
    return {tool: _stub(recorded) for tool, recorded in results.items()}


def _stub(recorded: list[ConditionalResult]) -> Stub:
    when = tuple(result for result in recorded if result.arguments)
    bare = next((result for result in recorded if not result.arguments), None)
    return Stub(bare.returns, bare.raises, when=when) if bare else Stub(when=when)


def structured(value: Any) -> Any:
    """A chat log holds a tool's arguments and its result as JSON within text."""
    if isinstance(value, str) and (
        value.lstrip().startswith(("{", "[")) or value in ("null", "true", "false")
    ):
        with suppress(ValueError, RecursionError):
            return msgspec.json.decode(value)
    return value
