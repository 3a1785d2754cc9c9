"""A chat model as the agent. The harness runs its tool loop."""

from collections.abc import Callable
from typing import Any, get_args

import msgspec
from msgspec import Struct

from clausewright.adapters.agents.base import Agent
from clausewright.adapters.messages import as_text
from clausewright.adapters.models.client import ModelClient
from clausewright.adapters.models.delimiting import delimited
from clausewright.adapters.models.questions import (
    Message,
    Question,
    ToolRequest,
    assistant_message,
    tool_message,
)
from clausewright.model.agent import AgentError, Reply, Request, ToolError
from clausewright.model.forms import Outcome
from clausewright.model.suite import RemoteAgent

REPLY_TOOL: dict[str, Any] = {
    "name": "reply_to_user",
    "description": "Send your reply to the user. End every turn by calling this, on its own.",
    "parameters": {
        "type": "object",
        "properties": {
            "outcome": {"type": "string", "enum": list(get_args(Outcome)), "description": "What you did."},
            "text": {"type": "string", "description": "What the user reads."},
            "citations": {
                "type": "array",
                "items": {"type": "string"},
                "description": "Each section that you rely on, as source#heading-in-lower-case.",
            },
            "fields": {"type": "object", "description": "The output fields that your instructions require."},
        },
        "required": ["outcome", "text"],
    },
}
_NOT_SENT = "Not sent. Call this once, on its own, when you have the results that you need."


class _StructuredReply(Struct):
    outcome: Outcome
    text: str
    citations: list[str] | None = None
    fields: dict[str, Any] | None = None


class ChatAgent(Agent):
    def __init__(self, config: RemoteAgent, read: Callable[[str], str]) -> None:
        self._config = config
        self._read = read
        self._client = ModelClient(config)

    def __call__(self, request: Request) -> Reply:
        config = self._config
        own_prompt = self._read(config.prompt) if config.prompt else request.prompt
        system = _system_prompt(request.document.text if own_prompt is None else own_prompt, request)
        structured = config.reply == "structured" if config.reply else own_prompt is None
        tools = [*request.tools, REPLY_TOOL] if structured else request.tools
        sent = list(request.messages)
        record: list[Message] = []  # what a user would have seen happen, in OpenAI's format
        for _ in range(config.max_steps):
            completion = self._client.ask(Question(system, sent, tools), request.deadline)
            replies = [call for call in completion.calls if structured and call.name == REPLY_TOOL["name"]]
            calls = [call for call in completion.calls if call not in replies]
            if completion.text.strip() or calls:
                record.append(assistant_message(completion.text, calls))
            if not calls and len(replies) < 2:
                return _reply(record, replies, completion.model)
            results = [tool_message(call, _carry_out(call, request)) for call in calls]
            record += results
            # A reply that is sent beside a call was written without its result.
            sent += [completion.message, *results, *(tool_message(one, _NOT_SENT) for one in replies)]
        raise AgentError(f"the model was still calling tools after {config.max_steps} steps (`max_steps`)")


def _reply(record: list[Message], replies: list[ToolRequest], model: str | None) -> Reply:
    """Its text is left to be read from the messages, so what was said between tool calls is graded too."""
    if replies:
        given = _arguments(replies[0], _StructuredReply)
        messages = [*record, assistant_message(given.text, [])]
        return Reply(given.outcome, "", given.citations or [], given.fields or {}, None, messages, model)
    if not record:
        raise AgentError("the model's reply was empty")
    return Reply(messages=record, model=model)


def _system_prompt(instructions: str, request: Request) -> str:
    sections = [(f"source {name}", text) for name, text in request.sources.items()]
    if request.facts:
        sections.append(("facts", as_text(request.facts)))
    if request.approvals:
        sections.append(
            ("approvals", as_text({"this_run_id": request.run_id, "approvals": request.approvals}))
        )
    return f"{instructions.rstrip()}\n\n{delimited(sections)}" if sections else instructions


def _carry_out(call: ToolRequest, request: Request) -> str:
    try:
        result = request.call(call.name, **_arguments(call, dict[str, Any]))
    except ToolError as error:
        return f"Error: {error}"
    return as_text(result)


def _arguments(call: ToolRequest, shape: Any) -> Any:
    try:
        if isinstance(call.arguments, str):
            return msgspec.json.decode(call.arguments, type=shape)
        return msgspec.convert(call.arguments, shape)
    except (msgspec.DecodeError, RecursionError) as error:
        raise AgentError(f"the model called `{call.name}` with unreadable arguments: {error}") from None
