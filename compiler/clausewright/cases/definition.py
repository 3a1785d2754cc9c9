"""The shape of each file, and so its JSON Schema, worked out from the model's annotations."""

from functools import cache
from typing import Any, Literal

from msgspec import inspect

from clausewright.cases import shapes
from clausewright.cases.records import HINTS, RECORD_RULES
from clausewright.cases.rules import RULES
from clausewright.cases.shapes import JsonSchema, Record, Shape
from clausewright.model.cases import Case
from clausewright.model.suite import Suite

_BOUNDS = {"ge": "minimum", "gt": "exclusiveMinimum", "le": "maximum", "lt": "exclusiveMaximum"}


@cache
def record_of(struct: type) -> Record:
    info = inspect.type_info(struct)
    assert isinstance(info, inspect.StructType)
    return _record(info)


def json_schema(file: Literal["cases", "suite"]) -> JsonSchema:
    head = {"$schema": "http://json-schema.org/draft-07/schema#", "title": f"Clausewright {file}.yaml"}
    if file == "suite":
        return head | record_of(Suite).schema()
    return head | {"type": ["array", "null"], "items": record_of(Case).schema()}


def _record(info: inspect.StructType) -> Record:
    fields = {field.encode_name: (field.name, _shape(field.type)) for field in info.fields}
    required = [field.encode_name for field in info.fields if field.required]
    return Record(info.cls, fields, required, HINTS.get(info.cls, {}))


def _shape(info: Any) -> Shape:
    match info:
        case inspect.Metadata():
            shape = _shape(info.type)
            for rule in info.extra or ():
                shape = RULES[rule](shape)
            description = (info.extra_json_schema or {}).get("description")
            return shapes.Described(shape, description) if description else shape
        case inspect.StrType():
            return shapes.Text()
        case inspect.BoolType():
            return shapes.Flag()
        case inspect.IntType() | inspect.FloatType():
            bounds = {
                name: getattr(info, key) for key, name in _BOUNDS.items() if getattr(info, key) is not None
            }
            return shapes.Number(int if isinstance(info, inspect.IntType) else float, bounds)
        case inspect.LiteralType():
            return shapes.Choice([str(value) for value in info.values])
        case inspect.AnyType():
            return shapes.Anything(json_types=True)
        case inspect.VarTupleType():
            return shapes.ListOf(_shape(info.item_type))
        case inspect.DictType(key_type=inspect.LiteralType(values=keys)):
            return shapes.MapOf(_shape(info.value_type), list(map(str, keys)))
        case inspect.DictType():
            return shapes.MapOf(_shape(info.value_type))
        case inspect.StructType(tag_field=None):
            record = _record(info)
            return RECORD_RULES[info.cls](record) if info.cls in RECORD_RULES else record
        case inspect.UnionType():
            return _union(list(info.types))
    raise TypeError(f"{info} has no written form")


def _union(members: list[Any]) -> Shape:
    others = [member for member in members if not isinstance(member, inspect.NoneType)]
    if len(others) < len(members):
        return shapes.Optional(_union(others))
    if all(getattr(member, "tag_field", None) for member in members):
        return shapes.Tagged(members[0].tag_field, {member.tag: _record(member) for member in members})
    if len(members) == 1:
        return _shape(members[0])
    return shapes.TextOrRecord(*map(_shape, members))
