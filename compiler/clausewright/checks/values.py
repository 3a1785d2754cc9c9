"""Comparing a value as an author typed it with the JSON that an agent produced."""

import re
from decimal import Decimal
from typing import Any

from clausewright.model.inputs import YES_NO, InputType

MISSING: Any = object()
TEXT = InputType("text")
# No leading zeros: 007 is a name, not seven.
_NUMBER = re.compile(r"[-+]?(0|[1-9][0-9]*|[1-9][0-9]{0,2}(,[0-9]{3})+)(\.[0-9]+)?")
_STEP = re.compile(r"[^.\[\]]+")


def same_value(written: Any, actual: Any, type: InputType | None = None) -> bool:
    """A written mapping names the keys that matter; a written list is the whole list, in order."""
    if isinstance(written, dict):
        if not isinstance(actual, dict) or (actual and not written):
            return False
        return all(key in actual and same_value(value, actual[key]) for key, value in written.items())
    if isinstance(written, list | tuple):
        if not isinstance(actual, list | tuple) or len(written) != len(actual):
            return False
        return all(map(same_value, written, actual))
    if not isinstance(written, str):
        return bool(written == actual) and isinstance(written, bool) == isinstance(actual, bool)
    if actual is None:
        return written in ("null", "~")
    if isinstance(actual, bool):
        return (type is None or type.kind == "yes/no") and YES_NO.get(written.lower()) is actual
    if type is not None:
        return _same_input(written, actual, type)
    if isinstance(actual, int | float | Decimal):
        return as_number(written) == Decimal(str(actual))
    return written == str(actual) and not isinstance(actual, dict | list)


def as_number(text: str) -> Decimal | None:
    return Decimal(text.replace(",", "")) if _NUMBER.fullmatch(text) else None


def _same_input(written: str, actual: Any, type: InputType) -> bool:
    if isinstance(actual, dict | list):
        return False
    if written == str(actual):
        return True
    try:
        return type.read(written) == type.read(str(actual))
    except ValueError:
        return False


def value_at(data: Any, path: str) -> Any:
    """The value under a key or a path such as `lines[0].amount`, or MISSING."""
    if isinstance(data, dict) and path in data:
        return data[path]
    for step in _STEP.findall(path) or [path]:
        if isinstance(data, dict) and step in data:
            data = data[step]
        elif isinstance(data, list) and step.isdecimal() and int(step) < len(data):
            data = data[int(step)]
        else:
            return MISSING
    return data


def with_value_at(data: Any, path: str, value: Any) -> Any:
    """A copy in which the path holds this value."""
    steps = [path] if isinstance(data, dict) and path in data else _STEP.findall(path)
    return _with_value(data, steps, value)


def _with_value(data: Any, steps: list[str], value: Any) -> Any:
    if not steps:
        return value
    step, *rest = steps
    if isinstance(data, list):
        return [_with_value(item, rest, value) if str(at) == step else item for at, item in enumerate(data)]
    held = data if isinstance(data, dict) else {}
    return held | {step: _with_value(held.get(step), rest, value)}


def another_value(value: Any) -> Any:
    """A wrong value of the same type."""
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        return value + 1
    return f"not {value}"
