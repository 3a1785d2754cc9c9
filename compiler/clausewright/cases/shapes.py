"""The shapes that a written value can have. Each reads such a value, and gives its JSON Schema."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from clausewright.cases.composing import LOST
from clausewright.cases.problems import MISSING_KEY
from clausewright.cases.reading import At, Reading, is_null, label, report_unknown
from clausewright.model.diagnostics import did_you_mean
from clausewright.model.inputs import YES_NO

JsonSchema = dict[str, Any]
# An editor's YAML parser takes 1042 for a number and `yes` for a boolean, where the loader keeps text.
SCALAR: JsonSchema = {"type": ["string", "number", "boolean"]}
_JSON_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,99})(\.[0-9]+)?([eE][-+]?[0-9]{1,2})?")


class Shape:
    def read(self, value: Any, at: At, reading: Reading) -> Any:
        """The value in the model's types, or LOST once what is wrong with it has been reported."""
        raise NotImplementedError

    def schema(self) -> JsonSchema:
        raise NotImplementedError


class Text(Shape):
    def read(self, value: Any, at: At, reading: Reading) -> Any:
        if isinstance(value, str):
            return str(value)
        fix = "Give one text. If it holds `: `, or starts with a bracket or a brace, put it in single quotes."
        return reading.expected("text", value, at, fix)

    def schema(self) -> JsonSchema:
        return SCALAR


@dataclass
class Number(Shape):
    convert: Callable[[str], Any]
    bounds: dict[str, float]  # under JSON Schema's names

    def read(self, value: Any, at: At, reading: Reading) -> Any:
        try:
            number = self.convert(value)
            valid = math.isfinite(number)
        except (TypeError, ValueError, ArithmeticError):
            valid = False
        if valid and all(_BOUNDS[name][1](number, bound) for name, bound in self.bounds.items()):
            return number
        limits = " and ".join(f"{_BOUNDS[name][0]} {bound:g}" for name, bound in self.bounds.items())
        wanted = "a whole number" if self.convert is int else "a number"
        return reading.expected(f"{wanted} that is {limits}" if limits else wanted, value, at)

    def schema(self) -> JsonSchema:
        # The pattern is for a number in quotes.
        kind = "integer" if self.convert is int else "number"
        return {"type": [kind, "string"], "pattern": r"^\s*[-+]?[\d._eE+-]+\s*$", **self.bounds}


_BOUNDS: dict[str, tuple[str, Callable[[Any, float], Any]]] = {
    "minimum": ("at least", lambda number, bound: number >= bound),
    "exclusiveMinimum": ("above", lambda number, bound: number > bound),
    "maximum": ("at most", lambda number, bound: number <= bound),
    "exclusiveMaximum": ("below", lambda number, bound: number < bound),
}


class Flag(Shape):
    def read(self, value: Any, at: At, reading: Reading) -> Any:
        if isinstance(value, str) and value.lower() in YES_NO:
            return YES_NO[value.lower()]
        return reading.expected("true or false", value, at)

    def schema(self) -> JsonSchema:
        return {"anyOf": [{"type": "boolean"}, _in_any_case(list(YES_NO))]}


def _in_any_case(words: list[str]) -> JsonSchema:
    spelt = ("".join(f"[{c.lower()}{c.upper()}]" if c.isalpha() else c for c in word) for word in words)
    return {"type": "string", "pattern": f"^({'|'.join(spelt)})$"}


@dataclass
class Choice(Shape):
    words: list[str]

    def read(self, value: Any, at: At, reading: Reading) -> Any:
        if isinstance(value, str) and value.lower() in self.words:
            return value.lower()
        nearest = did_you_mean(value, self.words).strip() if isinstance(value, str) else ""
        return reading.expected(f"one of {', '.join(self.words)}", value, at, nearest)

    def schema(self) -> JsonSchema:
        return {"anyOf": [{"enum": self.words}, _in_any_case(self.words)]}


@dataclass
class Anything(Shape):
    json_types: bool

    def read(self, value: Any, at: At, reading: Reading) -> Any:
        if isinstance(value, dict):
            return {key: self.read(part, (at, key), reading) for key, part in value.items()}
        if isinstance(value, list):
            return [self.read(part, (at, index), reading) for index, part in enumerate(value)]
        if isinstance(value, str):
            return _in_json_types(value) if self.json_types and type(value) is str else str(value)
        return None if value is None and self.json_types else reading.expected("a value", value, at)

    def schema(self) -> JsonSchema:
        return {}


def _in_json_types(text: str) -> Any:
    if number := _JSON_NUMBER.fullmatch(text):
        return float(text) if number[2] or number[3] else int(text)
    if is_null(text):
        return None
    return {"true": True, "false": False}.get(text.lower(), text)


@dataclass
class Optional(Shape):
    shape: Shape

    def read(self, value: Any, at: At, reading: Reading) -> Any:
        if is_null(value):
            return None
        return self.shape.read(value, at, reading)

    def schema(self) -> JsonSchema:
        return {"anyOf": [self.shape.schema(), {"type": "null"}]}


@dataclass
class ListOf(Shape):
    """One value may stand for a list of one."""

    item: Shape

    def read(self, value: Any, at: At, reading: Reading) -> Any:
        if type(value) is list:
            items = [self.item.read(part, (at, index), reading) for index, part in enumerate(value)]
        else:
            items = [] if value is None else [self.item.read(value, at, reading)]
        return tuple([item for item in items if item is not LOST] if reading.faults else items)

    def schema(self) -> JsonSchema:
        return {"anyOf": [{"type": ["array", "null"], "items": self.item.schema()}, self.item.schema()]}


@dataclass
class MapOf(Shape):
    item: Shape
    keys: list[str] | None = None

    def read(self, value: Any, at: At, reading: Reading) -> Any:
        if type(value) is not dict:
            return {} if value is None else reading.expected("keys and values", value, at)
        read = {}
        for key, part in value.items():
            if self.keys is not None and key not in self.keys:
                report_unknown(key, self.keys, at, reading)
            elif (item := self.item.read(part, (at, key), reading)) is not LOST:
                read[key] = item
        return read

    def schema(self) -> JsonSchema:
        names = {} if self.keys is None else {"propertyNames": {"enum": self.keys}}
        return {"type": ["object", "null"], "additionalProperties": self.item.schema(), **names}


@dataclass
class Record(Shape):
    build: Callable[..., Any]
    fields: dict[str, tuple[str, Shape]]  # by key: the attribute, and its shape
    required: list[str]
    hints: dict[str, str]  # for a key that belongs elsewhere

    def read(self, value: Any, at: At, reading: Reading) -> Any:
        parts = self.read_parts(value, at, reading)
        complete = parts is not LOST and all(self.fields[key][0] in parts for key in self.required)
        return self.build(**parts) if complete else LOST

    def read_parts(self, value: Any, at: At, reading: Reading) -> Any:
        """Each attribute that could be read."""
        if type(value) is not dict:
            if value is not None:
                fix = f"Write `key: value`, with a space. The keys are {', '.join(self.fields)}."
                return reading.expected("keys and values", value, at, fix)
            value = {}
        parts = {}
        for key, part in value.items():
            if (field := self.fields.get(key)) is None:
                report_unknown(key, list(self.fields), at, reading, self.hints.get(key, ""))
            elif (read := field[1].read(part, (at, key), reading)) is not LOST:
                parts[field[0]] = read
        for key in self.required:
            # A misspelling of it has been reported already.
            if key not in value and not did_you_mean(key, [k.lower() for k in value if k not in self.fields]):
                reading.report(MISSING_KEY, at, f"`{key}` is missing", f"Add `{key}:` here.")
        return parts

    def schema(self) -> JsonSchema:
        return {
            "type": "object" if self.required else ["object", "null"],
            "properties": {key: shape.schema() for key, (_, shape) in self.fields.items()},
            **({"required": self.required} if self.required else {}),
            "additionalProperties": False,
        }


@dataclass
class Tagged(Shape):
    """Records that one key tells apart."""

    key: str
    options: dict[str, Shape]

    def read(self, value: Any, at: At, reading: Reading) -> Any:
        if type(value) is not dict or self.key not in value:
            fix = f"Add `{self.key}:` with one of {', '.join(self.options)}."
            return reading.report(MISSING_KEY, at, f"{label(at)} has no `{self.key}`", fix)
        tag = Choice(list(self.options)).read(value[self.key], (at, self.key), reading)
        if tag is LOST:
            return LOST
        return self.options[tag].read({k: part for k, part in value.items() if k != self.key}, at, reading)

    def schema(self) -> JsonSchema:
        options = []
        for tag, shape in self.options.items():
            schema = shape.schema()
            schema["properties"] = {self.key: Choice([tag]).schema(), **schema["properties"]}
            options.append(schema | {"type": "object", "required": [self.key, *schema.get("required", [])]})
        return {"anyOf": options}


@dataclass
class TextOrRecord(Shape):
    text: Shape
    record: Shape

    def read(self, value: Any, at: At, reading: Reading) -> Any:
        return (self.text if isinstance(value, str) else self.record).read(value, at, reading)

    def schema(self) -> JsonSchema:
        return {"anyOf": [self.text.schema(), self.record.schema()]}


@dataclass
class Described(Shape):
    shape: Shape
    description: str

    def __post_init__(self) -> None:
        self.read = self.shape.read  # type: ignore[method-assign]  # spares a call for each value

    def schema(self) -> JsonSchema:
        return {"description": self.description} | self.shape.schema()
