"""OpenAI's Chat Completions, which most local servers speak too."""

from typing import Any

import msgspec
import openai as sdk
from msgspec import Struct

from clausewright.adapters.messages import ToolCall
from clausewright.adapters.models.questions import (
    Completion,
    Question,
    ToolRequest,
    assistant_message,
    cut_off,
)
from clausewright.adapters.models.settings import is_another_server, sampling
from clausewright.model.agent import AgentError
from clausewright.model.suite import Model

Client = sdk.OpenAI


class _Message(Struct):
    content: str | None = None
    refusal: str | None = None
    tool_calls: list[ToolCall] | None = None


class _Choice(Struct):
    message: _Message
    finish_reason: str | None = None


class _Body(Struct):
    choices: tuple[_Choice]
    model: str | None = None


def key_header(key: str) -> dict[str, str]:
    return {"authorization": f"Bearer {key}"}


def send(client: Any, config: Model, question: Question, seconds: float) -> bytes:
    options = sampling(config)
    if not is_another_server(config):  # OpenAI's newer models refuse the old name; some servers know no other
        options["max_completion_tokens"] = options.pop("max_tokens")
    if question.tools:
        options["tools"] = [{"type": "function", "function": tool} for tool in question.tools]
    if question.schema:
        schema = {"name": "reply", "strict": True, "schema": question.schema}
        options["response_format"] = {"type": "json_schema", "json_schema": schema}
    messages = [{"role": "system", "content": question.system}, *question.messages]
    create = client.chat.completions.with_raw_response.create
    return bytes(
        create(model=config.model, messages=messages, timeout=seconds, **options).http_response.read()
    )


def read(data: str) -> Completion:
    body = msgspec.json.decode(data, type=_Body)
    message, finish = body.choices[0].message, body.choices[0].finish_reason
    text = message.content or ""
    if message.refusal:
        raise AgentError(f"the provider refused the request: {message.refusal}")
    if finish == "length":
        raise cut_off(text)
    if finish not in ("stop", "tool_calls"):
        raise AgentError(f"the model did not finish its reply (finish_reason: {finish})")
    calls = [
        ToolRequest(str(call.id or f"call_{number}"), call.function.name, call.function.arguments or "{}")
        for number, call in enumerate(message.tool_calls or ())
    ]
    return Completion(text, calls, body.model, assistant_message(text, calls))
