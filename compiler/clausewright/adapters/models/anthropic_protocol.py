"""Anthropic's Messages API."""

from typing import Any

import anthropic as sdk
import msgspec
from msgspec import Struct

from clausewright.adapters.models.questions import Completion, Message, Question, ToolRequest, cut_off
from clausewright.adapters.models.settings import sampling
from clausewright.model.agent import AgentError
from clausewright.model.suite import Model

Client = sdk.Anthropic
Block = dict[str, Any]


class _Body(Struct):
    content: list[Block]
    stop_reason: str | None = None
    model: str | None = None


class _Text(Struct):
    text: str


def key_header(key: str) -> dict[str, str]:
    return {"x-api-key": key}


def send(client: Any, config: Model, question: Question, seconds: float) -> bytes:
    extra = sampling(config)
    options: dict[str, Any] = {"max_tokens": extra.pop("max_tokens"), "extra_body": extra}
    if question.tools:
        options["tools"] = [
            {"name": tool["name"], "description": tool["description"], "input_schema": tool["parameters"]}
            for tool in question.tools
        ]
    if question.schema:
        options["output_config"] = {"format": {"type": "json_schema", "schema": question.schema}}
    options["system"], options["messages"] = _conversation(question)
    create = client.messages.with_raw_response.create
    return bytes(create(model=config.model, timeout=seconds, **options).http_response.read())


def read(data: str) -> Completion:
    body = msgspec.json.decode(data, type=_Body)
    text = "".join(
        msgspec.convert(block, _Text).text for block in body.content if block.get("type") == "text"
    )
    if body.stop_reason == "refusal":
        raise AgentError("the provider refused the request")
    if body.stop_reason in ("max_tokens", "model_context_window_exceeded"):
        raise cut_off(text)
    if body.stop_reason not in ("end_turn", "tool_use", "stop_sequence"):
        raise AgentError(f"the model did not finish its reply (stop_reason: {body.stop_reason})")
    uses = [block for block in body.content if block.get("type") == "tool_use"]
    calls = [msgspec.convert(block | {"arguments": block.get("input")}, ToolRequest) for block in uses]
    # Thinking blocks must go back untouched, so the content stays as it came.
    return Completion(text, calls, body.model, {"role": "assistant", "content": body.content})


def _conversation(question: Question) -> tuple[str, list[Message]]:
    """Here roles alternate, a tool's result is part of the user's turn, and the system speaks only once."""
    system = [question.system]
    messages: list[Message] = []
    for message in question.messages:
        blocks = _blocks(message)
        role = "assistant" if message["role"] == "assistant" else "user"
        if message["role"] in ("system", "developer"):
            system += [block.get("text", "") for block in blocks]
        elif messages and messages[-1]["role"] == role:
            messages[-1]["content"] += blocks
        elif blocks:
            messages.append({"role": role, "content": blocks})
    return "\n\n".join(system), messages


def _blocks(message: Message) -> list[Block]:
    content = message.get("content") or ""
    if message["role"] == "tool":
        return [{"type": "tool_result", "tool_use_id": message["tool_call_id"], "content": content}]
    parts = content if isinstance(content, list) else [{"type": "text", "text": content}]
    blocks = [part for part in parts if part.get("type") != "text" or part["text"].strip()]
    for call in message.get("tool_calls") or ():
        name, arguments = call["function"]["name"], msgspec.json.decode(call["function"]["arguments"])
        blocks.append({"type": "tool_use", "id": call["id"], "name": name, "input": arguments})
    return blocks
