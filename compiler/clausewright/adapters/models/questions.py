"""What is put to a model and what comes back, whichever protocol carries it."""

from textwrap import shorten
from typing import Any

from msgspec import Struct

from clausewright.adapters.messages import as_text
from clausewright.model.agent import AgentError

Message = dict[str, Any]  # in OpenAI's chat format


class Question(Struct, frozen=True):
    system: str
    messages: list[Message]
    tools: list[dict[str, Any]] = []  # each has a name, a description and parameters
    schema: dict[str, Any] | None = None  # of the JSON that the reply must be


class ToolRequest(Struct, frozen=True):
    id: str
    name: str
    arguments: Any  # JSON text, or what it stands for


class Completion(Struct, frozen=True):
    text: str
    calls: list[ToolRequest]
    model: str | None  # the id that the server says it used
    message: Message  # the reply, as the same protocol needs it back in the next question


def cut_off(text: str) -> AgentError:
    # In whole words, so that a key gets masked.
    began = shorten(text, 200, break_on_hyphens=False, placeholder=" …")
    advice = "the model's reply was cut off at its limit: raise `max_tokens`, or shorten the prompt"
    return AgentError(f'{advice}. It began: "{began}"' if began else advice)


def assistant_message(text: str, calls: list[ToolRequest]) -> Message:
    if not calls:
        return {"role": "assistant", "content": text}
    asked = [
        {
            "id": call.id,
            "type": "function",
            "function": {"name": call.name, "arguments": as_text(call.arguments)},
        }
        for call in calls
    ]
    return {"role": "assistant", "content": text or None, "tool_calls": asked}


def tool_message(call: ToolRequest, content: str) -> Message:
    return {"role": "tool", "tool_call_id": call.id, "content": content}
