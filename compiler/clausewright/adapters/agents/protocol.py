"""The JSON that a command or an HTTP endpoint is sent, and what it may send back.

Each exchange stands alone, so an agent needs no session. To use the harness's tools it answers with
`tool_calls`, and is sent the same request again with `tool_results`.
"""

from typing import Any

import msgspec
from msgspec import UNSET, Struct, UnsetType

from clausewright.adapters.agents.base import Agent
from clausewright.adapters.messages import as_text
from clausewright.adapters.models.questions import (
    Message,
    ToolRequest,
    assistant_message,
    tool_message,
)
from clausewright.model.agent import AgentError, Reply, Request, ToolError

PROTOCOL = 1
MAX_REPLY_BYTES = 16 * 2**20
_WORDS_SHOWN = 60
_BYTES_READ = 20_000
_ENCODER = msgspec.json.Encoder(decimal_format="number")


class _ToolCall(Struct, forbid_unknown_fields=True):
    tool: str
    arguments: dict[str, Any] = {}


class _Versioned(Struct):
    protocol: int = PROTOCOL


class _Response(_Versioned, forbid_unknown_fields=True):
    tool_calls: list[_ToolCall] = []
    state: Any = None
    outcome: str | None = None
    text: str | UnsetType = UNSET
    citations: list[str] = []
    fields: dict[str, Any] = {}
    calls: list[dict[str, Any]] | None = None
    messages: list[dict[str, Any]] | None = None
    model: str | None = None
    error: str | None = None


class ProtocolAgent(Agent):
    def __init__(self, max_steps: int) -> None:
        self._max_steps = max_steps

    def exchange(self, body: bytes, deadline: float) -> bytes:
        raise NotImplementedError

    def __call__(self, request: Request) -> Reply:
        shown = ("run_id", "text", "messages", "facts", "document", "sources", "approvals", "tools", "prompt")
        sent = {"protocol": PROTOCOL} | {name: getattr(request, name) for name in shown}
        results: list[dict[str, Any]] = []
        record: list[Message] = []
        state = None
        for _ in range(self._max_steps):
            body = _ENCODER.encode(sent | {"tool_results": results, "state": state})
            response = _read(self.exchange(body + b"\n", request.deadline))
            if not response.tool_calls:
                return _reply(response, record)
            done = [_carry_out(call, request) for call in response.tool_calls]
            record += _as_messages(response.text or "", done, len(results))
            results += done
            state = response.state
        raise AgentError(f"the agent was still calling tools after {self._max_steps} steps (`max_steps`)")


def _read(data: bytes) -> _Response:
    if len(data) > MAX_REPLY_BYTES:
        raise AgentError(f"the agent's reply is larger than the limit of {MAX_REPLY_BYTES // 2**20} MiB")
    try:
        text = data.decode("utf-8-sig")
        spoken = msgspec.json.decode(text, type=_Versioned).protocol
        if spoken > PROTOCOL:
            raise AgentError(f"the agent speaks protocol {spoken}, which needs a newer Clausewright")
        response = msgspec.json.decode(text, type=_Response)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise AgentError(f"the agent's reply is unreadable: {error}. It sent: {excerpt(data)}") from None
    if response.error is not None:
        raise AgentError(f"the agent reported an error: {response.error}")
    if response.tool_calls and (response.calls or response.messages):
        raise AgentError("the agent sent `calls` or `messages` beside `tool_calls`; they belong in its reply")
    return response


def _reply(response: _Response, record: list[Message]) -> Reply:
    if response.text is UNSET and not (
        response.outcome or response.fields or response.messages or response.calls
    ):
        raise AgentError("the agent's reply is empty: it needs `text`, `outcome`, `fields` or `messages`")
    return Reply(
        response.outcome,
        response.text or "",
        response.citations,
        response.fields,
        response.calls,
        response.messages or record,
        response.model,
    )


def _carry_out(call: _ToolCall, request: Request) -> dict[str, Any]:
    done = {"tool": call.tool, "arguments": call.arguments}
    try:
        return done | {"result": request.call(call.tool, **call.arguments)}
    except ToolError as error:
        return done | {"error": str(error)}


def _as_messages(text: str, done: list[dict[str, Any]], earlier: int) -> list[Message]:
    """They show which calls were made together, before any of their results was seen."""
    calls = [
        ToolRequest(f"call_{n}", each["tool"], each["arguments"]) for n, each in enumerate(done, earlier)
    ]
    contents = (f"Error: {each['error']}" if "error" in each else as_text(each["result"]) for each in done)
    return [assistant_message(text, calls), *map(tool_message, calls, contents)]


def excerpt(data: bytes) -> str:
    """The last words of some output. It is cut only between words, so that a key is whole and gets masked."""
    words = data[-_BYTES_READ:].decode(errors="replace").split()
    if len(data) > _BYTES_READ:
        words = words[1:]  # the first may be half of one
    shown = " ".join(words[-_WORDS_SHOWN:])
    return f"… {shown}" if len(words) > _WORDS_SHOWN else shown or "nothing"
