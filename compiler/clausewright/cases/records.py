"""Rules that span the keys of one record."""

from collections.abc import Callable
from typing import Any

from clausewright.cases.problems import CONFLICTING_KEYS, MISSING_KEY, WRONG_VALUE
from clausewright.cases.reading import At, Reading, is_null, label
from clausewright.cases.rules import Ruled, not_empty
from clausewright.cases.shapes import Record, Shape
from clausewright.model.cases import Case, ConditionalResult, Expect, ExpectedCall, Stub
from clausewright.model.suite import Judge, RemoteAgent, Rubric, Tool

_RESULTS = ("returns", "raises", "table")
_FOR_CHAT_MODELS = ("model", "base_url", "temperature", "seed", "max_tokens", "reply")
_KEY_HINT = {"api_key": "Keep the key in an environment variable, and give its name as `api_key_env`."}
# For keys that are real, but stand at the wrong depth.
HINTS: dict[type, dict[str, str]] = {
    Case: dict.fromkeys(Expect.__struct_fields__, "It is an assertion: indent it below `expect:`."),
    Expect: dict.fromkeys(Case.__struct_fields__, "It is a key of the case: line it up with `expect:`."),
    ExpectedCall: dict.fromkeys(("args", "with"), "Write `arguments`."),
    Judge: _KEY_HINT,
    RemoteAgent: _KEY_HINT | dict.fromkeys(("http", "endpoint"), "Write `url`."),
}


def at_most_one(keys: tuple[str, ...], written: dict[str, Any], at: At, reading: Reading) -> None:
    given = [key for key in written if key in keys]
    if len(given) > 1:
        message = f"`{given[0]}` and `{given[1]}` cannot both be given"
        reading.report(CONFLICTING_KEYS, (at, given[1]), message, "Keep one of them.", key_itself=True)


def _needs(keys: tuple[str, ...], written: Any, at: At, reading: Reading) -> None:
    if not any(key in (written or ()) for key in keys):
        listed = " or ".join(f"`{key}`" for key in keys)
        reading.report(MISSING_KEY, at, f"{label(at)} needs {listed}", f"Add {listed}.", key_itself=True)


def _tool(written: Any, at: At, reading: Reading) -> Any:
    if isinstance(written, dict):
        at_most_one(_RESULTS, written, at, reading)
        if "raises" in written and (is_null(written["raises"]) or not written["raises"]):
            reading.expected("the message that the tool fails with", None, (at, "raises"))
        match written.get("returns"):
            case [{"when": dict()} | {"arguments": dict(), "returns": _}, *_] | {"when": dict() | list()}:
                message = "the tool would return these conditions as its data, whatever the arguments"
                fix = "Beside `returns`, write `when: [{arguments: {id: 7}, returns: …}]`."
                reading.report(WRONG_VALUE, (at, "returns"), message, fix, key_itself=True)
    return written


def _stub(record: Record) -> Shape:
    def step(written: Any, at: At, reading: Reading) -> Any:
        # Any other key is reported as unknown, which says enough.
        if not written or (isinstance(written, dict) and written.keys() == {"arguments"}):
            _needs(tuple(key for key in _RESULTS if key in record.fields), written, at, reading)
        return _tool(written, at, reading)

    return Ruled(record, before=step)


def _expect(record: Record) -> Shape:
    def step(written: Any, at: At, reading: Reading) -> Any:
        if not isinstance(written, dict) or not written:
            return not_empty(written, at, reading)
        faults = reading.faults
        for key, value in written.items():
            if key in record.fields:
                not_empty(None if is_null(value) else value, (at, key), reading)
        if reading.faults == faults:
            return written
        return {
            key: value
            for key, value in written.items()
            if not is_null(value) and value and str(value).strip()
        }

    return Ruled(record, before=step)


def _call(written: Any, at: At, reading: Reading) -> Any:
    if not isinstance(written, dict):
        return {"tool": written}
    if isinstance(written.get("name"), str) and "tool" not in written:  # as providers and transcripts have it
        return {"tool" if key == "name" else key: value for key, value in written.items()}
    if len(written) == 1 and written.keys().isdisjoint(("tool", "arguments")):
        ((tool, arguments),) = written.items()
        return {"tool": tool, "arguments": arguments}
    return written


def _agent(written: Any, at: At, reading: Reading) -> Any:
    if isinstance(written, dict):
        given = {key: value for key, value in written.items() if value and not is_null(value)}
        at_most_one(("command", "url", "provider"), given, at, reading)
        _needs(("command", "url", "provider"), given, at, reading)
        if "provider" in given:
            _needs(("model",), given, at, reading)
        elif "command" in given or "url" in given:
            for key in (key for key in given if key in _FOR_CHAT_MODELS):
                message = f"`{key}` has no effect without `provider`"
                reading.report(CONFLICTING_KEYS, (at, key), message, "Remove it.", key_itself=True)
    return written


def _judge(judge: Judge, at: At, reading: Reading) -> Any:
    for key in ("provider", "model"):
        _needs((key,), [key] if getattr(judge, key) else [], at, reading)
    return judge


def _rubric(written: Any, at: At, reading: Reading) -> Any:
    return {"rubric": written} if isinstance(written, str) else written


_SHORT_CALL = {
    "type": ["string", "object"],
    "properties": {"name": {"type": "string"}},
    "additionalProperties": {"type": ["object", "null"]},
}
RECORD_RULES: dict[type, Callable[[Record], Shape]] = {
    ConditionalResult: _stub,
    Expect: _expect,
    ExpectedCall: lambda record: Ruled(record, before=_call, short_form=_SHORT_CALL),
    Judge: lambda record: Ruled(record, after=_judge),
    RemoteAgent: lambda record: Ruled(record, before=_agent),
    Rubric: lambda record: Ruled(record, before=_rubric, short_form={"type": "string"}),
    Stub: _stub,
    Tool: lambda record: Ruled(record, before=_tool),
}
