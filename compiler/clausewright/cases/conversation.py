"""A case's `messages`: OpenAI's chat format, with room for writing it by hand."""

import json
from typing import Any

from clausewright.cases.composing import LOST, Quoted
from clausewright.cases.problems import MISSING_KEY, WRONG_VALUE
from clausewright.cases.reading import At, Reading, is_null, report_unknown
from clausewright.cases.shapes import Anything, Choice

_ROLE = Choice(["user", "assistant", "tool", "system", "developer"])
_KEYS = ["role", "content", "name", "tool_calls", "tool_call_id"]
_RECORDED_KEYS = ["refusal", "annotations", "audio", "function_call", "reasoning_content"]
_CALL = "{id: c1, function: {name: TOOL, arguments: {…}}}"


def read_message(written: Any, at: At, reading: Reading) -> Any:
    """The message as a provider takes it, with text quoted so that JSON's types leave it alone."""
    if not isinstance(written, dict):
        return reading.expected("messages that each have a `role` and a `content`", written, at)
    for key in written:
        if key not in _KEYS and key not in _RECORDED_KEYS:
            report_unknown(key, _KEYS, at, reading)
    if "role" not in written:
        return reading.report(MISSING_KEY, at, "this message has no `role`", "Add `role: user`, or another.")
    message = written | {"role": _ROLE.read(written["role"], (at, "role"), reading)}
    if message["role"] is LOST:
        return LOST
    if message["role"] == "tool" and not isinstance(written.get("tool_call_id"), str):
        fix = "Add `tool_call_id:` with the `id` of the call that it answers."
        return reading.report(MISSING_KEY, at, "this tool result has no `tool_call_id`", fix)
    for key in ("tool_call_id", "name"):
        if isinstance(written.get(key), str):
            message[key] = Quoted(written[key])
    calls, content = written.get("tool_calls"), written.get("content")
    if calls and not is_null(calls):
        listed = enumerate(calls if isinstance(calls, list) else [calls])
        message["tool_calls"] = [_call(call, ((at, "tool_calls"), n), reading) for n, call in listed]
        if is_null(content):
            return message
    if message["role"] == "tool" or not isinstance(content, list):
        if message["role"] != "tool" and not isinstance(content, str):
            return reading.expected("text", content, (at, "content"), "Put the text in single quotes.")
        message["content"] = _as_text(content, (at, "content"), reading)
    else:
        message["content"] = [_with_text_quoted(part) for part in content]
    return message


def _with_text_quoted(part: Any) -> Any:
    has_text = isinstance(part, dict) and isinstance(part.get("text"), str)
    return part | {"text": Quoted(part["text"])} if has_text else part


def _call(written: Any, at: At, reading: Reading) -> Any:
    match written:
        case {"id": str(identifier), "function": {"name": str(name)} as function} | (
            {"id": str(identifier), "name": str(name)} as function
        ):
            for key in function.keys() - {"id", "type", "name", "arguments"}:
                report_unknown(key, ["name", "arguments"], (at, "function"), reading)
            arguments = _as_text(function.get("arguments") or {}, ((at, "function"), "arguments"), reading)
            function = {"name": Quoted(name), "arguments": arguments}
            return {"id": Quoted(identifier), "type": "function", "function": function}
    return reading.report(WRONG_VALUE, at, "this is not a tool call", f"Write it as {_CALL}.")


def _as_text(value: Any, at: At, reading: Reading) -> Quoted:
    if isinstance(value, str):
        return Quoted(value)
    data = Anything(json_types=True).read(value, at, reading)
    return Quoted(json.dumps(data, ensure_ascii=False, default=lambda _lost: None))
