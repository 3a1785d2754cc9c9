"""A conversation in OpenAI's chat format, read as turns and calls."""

from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from clausewright.checks.calls import NO_RESULT
from clausewright.model.transcript import Call, Turn

_ROLES = "user, assistant, tool, system or developer"
_FOREIGN = "is not in OpenAI's chat format, which has `content` and `tool_calls`"


# These hold no cycles, so the garbage collector need not track the millions that an audit reads.
class Function(Struct, gc=False):
    name: str
    arguments: str | dict[str, Any] | None = None


class ToolCall(Struct, gc=False):
    function: Function
    id: str | int | None = None


class Message(Struct, gc=False):
    role: str
    content: Any = None
    tool_calls: list[ToolCall] | None = None
    tool_call_id: str | int | None = None
    name: str | None = None
    refusal: str | None = None
    function_call: Function | None = None  # how calls were recorded before `tool_calls`
    # Other formats keep their calls under these, and skipping them would hide the calls from every check.
    parts: Any = None
    tool_invocations: Any = msgspec.field(default=None, name="toolInvocations")
    camel_tool_calls: Any = msgspec.field(default=None, name="toolCalls")


def read_messages(messages: Any, error_prefix: str | None) -> tuple[list[Turn], list[Call]]:
    """Raises ValueError, saying where, if they are not in the format."""
    try:
        typed = msgspec.convert(messages, list[Message])
    except msgspec.ValidationError as error:
        raise ValueError(str(error).replace("`$", "`messages")) from error
    return read_conversation(typed, error_prefix)


def read_conversation(messages: list[Message], error_prefix: str | None) -> tuple[list[Turn], list[Call]]:
    """A turn's text is all that the agent said in it. A tool's result stays as it was recorded."""
    turns: list[Turn] = []
    calls: list[Call] = []
    # A result belongs to the first call that waits under its id, since ids get reused within a run.
    waiting: list[tuple[ToolCall, int]] = []
    said: str | None = None
    text = ""
    for message in messages:
        role, content = message.role, message.content
        if role == "assistant":
            if said is None:  # the agent spoke first
                said = ""
            if message.parts or message.tool_invocations or message.camel_tool_calls:
                raise ValueError(f"a message with `parts`, `toolInvocations` or `toolCalls` {_FOREIGN}")
            words = ""
            if content := content or message.refusal:
                words = content if type(content) is str else _text(content)
                text = f"{text}\n\n{words}" if text else words
            if message.tool_calls or message.function_call:
                batch = message.tool_calls or [ToolCall(f) for f in (message.function_call,) if f]
                alone = len(batch) == 1 and not words.strip()
                if waiting:  # an earlier call that was never answered gives up its id
                    waiting = [each for each in waiting if all(each[0].id != made.id for made in batch)]
                for place, made in enumerate(batch):
                    waiting.append((made, len(calls)))
                    name, arguments = made.function.name, _arguments(made.function)
                    calls.append(Call(name, arguments, None, NO_RESULT, len(turns) + 1, alone, place))
        elif role == "user":
            if said is not None:
                turns.append(Turn(said, text))
            said, text = content if type(content) is str else _text(content), ""
        elif role in ("tool", "function"):
            position = _answered(waiting, message)
            if type(content) is list and content and all(_is_text_part(part) for part in content):
                content = _text(content)
            if error_prefix and type(content) is str and content.lstrip().startswith(error_prefix):
                calls[position] = replace(calls[position], error=content)
            else:
                calls[position] = replace(calls[position], result=content, error=None)
        elif role not in ("system", "developer"):
            raise ValueError(f"a message has the role `{role}`, which is not {_ROLES}")
    if said is not None:
        turns.append(Turn(said, text))
    return turns, calls


def _answered(waiting: list[tuple[ToolCall, int]], result: Message) -> int:
    """The position of the call that this result answers, which then waits no longer."""
    for at, (made, position) in enumerate(waiting):
        if result.tool_call_id is None or made.id is None:
            if result.name not in (None, made.function.name):
                continue
        elif made.id != result.tool_call_id:
            continue
        del waiting[at]
        return position
    raise ValueError(f"the tool result `{result.tool_call_id or result.name}` answers no call before it")


def _arguments(function: Function) -> dict[str, Any]:
    """A call whose arguments are not a JSON object is still an attempt."""
    written = function.arguments
    if not written or isinstance(written, dict):
        return written or {}
    try:
        arguments = msgspec.json.decode(written)
    except (msgspec.DecodeError, RecursionError):
        arguments = None
    return arguments if type(arguments) is dict else {"unreadable arguments": written}


def _is_text_part(part: Any) -> bool:
    return isinstance(part, dict) and part.get("type") == "text" and isinstance(part.get("text"), str)


def _text(content: Any) -> str:
    if content is None:
        return ""
    if not isinstance(content, list) or not all(isinstance(part, dict) for part in content):
        raise ValueError("a message's `content` is neither text nor a list of parts")
    for part in content:
        kind = str(part.get("type") or ", ".join(part))  # some formats name a part by its key
        if "tool" in kind.lower() or "function" in kind.lower():
            raise ValueError(f"a `{kind}` part {_FOREIGN}")
    words = (part.get("text") or part.get("refusal") for part in content)
    return "\n".join(each for each in words if isinstance(each, str))


def as_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    return msgspec.json.format(msgspec.json.encode(value), indent=0).decode()
