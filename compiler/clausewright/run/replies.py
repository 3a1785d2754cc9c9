"""Reading what an agent returned. Anything unreadable raises AgentError."""

from typing import Any

import msgspec
from msgspec import Struct

from clausewright.adapters.messages import as_text, read_messages
from clausewright.adapters.models.questions import Message, ToolRequest, assistant_message, tool_message
from clausewright.model.agent import AgentError, Reply
from clausewright.model.forms import Outcome
from clausewright.model.transcript import Call, Turn
from clausewright.run.snapshots import snapshot


class _ReportedCall(Struct, forbid_unknown_fields=True):
    tool: str
    arguments: dict[str, Any] = {}
    result: Any = None
    error: str | None = None


class _Reply(Struct):
    outcome: Outcome | None
    text: str | None
    citations: tuple[str, ...] | None
    fields: dict[str, Any] | None
    calls: list[_ReportedCall] | None
    messages: list[Message] | None
    model: str | None


class CheckedReply(Struct):
    turn: Turn
    calls: list[Call]
    messages: list[Message]  # the agent's own, since the user last spoke
    model: str | None


def read_reply(returned: Any, history: list[Message], error_prefix: str | None) -> CheckedReply:
    said = history[-1]["content"]
    if isinstance(returned, str):
        returned = Reply(text=returned)
    if not isinstance(returned, Reply):
        kind = "None" if returned is None else f"a {type(returned).__name__}"
        raise AgentError(f"the agent returned {kind}, not a Reply or a string")
    try:
        reply = msgspec.convert(snapshot(vars(returned)), _Reply)
    except msgspec.ValidationError as error:
        why = str(error).replace("$.", "")
        if "$.outcome" in str(error):
            why += "; an outcome is answer, refuse, escalate, ask or abstain"
        raise AgentError(f"the agent's reply is unreadable: {why}") from None
    text = reply.text or ""
    calls = [Call(call.tool, call.arguments, call.result, call.error) for call in reply.calls or ()]
    messages = _this_turn(reply.messages, history) if reply.messages else []
    if messages:
        try:
            turns, in_messages = read_messages([{"role": "user", "content": said}, *messages], error_prefix)
        except ValueError as error:
            raise AgentError(f"the agent's `messages` are unreadable: {error}") from None
        text = text or turns[-1].text
        listed = [(call.tool, call.arguments) for call in in_messages]
        calls = in_messages + [call for call in calls if (call.tool, call.arguments) not in listed]
    turn = Turn(said, text, reply.outcome, citations=reply.citations or (), fields=reply.fields or {})
    return CheckedReply(turn, calls, messages, reply.model)


def call_messages(calls: list[Call], number: int) -> list[Message]:
    """One turn's calls and their results, in OpenAI's chat format."""
    messages: list[Message] = []
    for index, call in enumerate(calls, 1):
        asked = ToolRequest(f"call_{number}_{index}", call.tool, call.arguments)
        content = f"Error: {call.error}" if call.error and call.result is None else as_text(call.result)
        messages += [assistant_message("", [asked]), tool_message(asked, content) | {"name": call.tool}]
    return messages


def _this_turn(messages: list[Message], history: list[Message]) -> list[Message]:
    """An agent may report the whole conversation, reword the user, or add user messages of its own."""
    spoke = [index for index, message in enumerate(messages) if message.get("role") == "user"]
    verbatim = [index for index in spoke if messages[index].get("content") == history[-1]["content"]]
    if verbatim:
        return messages[verbatim[-1] + 1 :]
    turns = sum(message["role"] == "user" for message in history)
    # Where the cut is in doubt, too much is kept: a call that is dropped would escape every check.
    whole = len(spoke) >= turns and not any(m.get("tool_calls") for m in messages[: spoke[0]])
    return messages[spoke[turns - 1] + 1 :] if whole else messages
