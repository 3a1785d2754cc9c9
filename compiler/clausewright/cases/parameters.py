"""A tool's `parameters`: a JSON Schema, or the short form that gives each parameter's type."""

from typing import Any

from clausewright.cases.problems import WRONG_VALUE
from clausewright.cases.reading import At, Reading
from clausewright.model.diagnostics import did_you_mean

_TYPES = ["string", "number", "integer", "boolean", "array", "object"]


def read_parameters(written: dict[str, Any], at: At, reading: Reading) -> Any:
    properties = written.get("properties")
    of_schemas = isinstance(properties, dict) and all(isinstance(one, dict) for one in properties.values())
    if written.get("type") == "object" or of_schemas:
        return {"type": "object"} | _schema(written, at, reading)
    schemas, required = {}, []
    for name, kind in written.items():
        bare = kind.removeprefix("optional ") if isinstance(kind, str) else kind
        required += [name] * (bare == kind)
        if isinstance(kind, dict):
            schemas[name] = _schema(kind, (at, name), reading)
        elif _type(bare, (at, name), reading) == "array":
            schemas[name] = {"type": bare, "items": {}}
        else:
            schemas[name] = {"type": bare}
    return {"type": "object", "properties": schemas, "required": required}


def _schema(written: Any, at: At, reading: Reading) -> Any:
    """Its types are checked here, or else a provider would refuse every case of the run."""
    if not isinstance(written, dict):
        return reading.report(
            WRONG_VALUE, at, "this is not a JSON Schema", "Write it as in `{type: string}`."
        )
    schema = dict(written)
    if isinstance(kinds := written.get("type"), list):  # where YAML's null is the name of a type
        schema["type"] = [
            "null" if one in (None, "null") else _type(one, (at, "type"), reading) for one in kinds
        ]
    elif kinds not in (None, "null"):
        _type(kinds, (at, "type"), reading)
    if isinstance(written.get("items"), dict):
        schema["items"] = _schema(written["items"], (at, "items"), reading)
    if isinstance(properties := written.get("properties"), dict):
        below = (at, "properties")
        schema["properties"] = {
            name: _schema(one, (below, name), reading) for name, one in properties.items()
        }
    return schema


def _type(written: Any, at: At, reading: Reading) -> Any:
    if written not in _TYPES:
        fix = f"{did_you_mean(str(written), _TYPES)}Give one of {', '.join(_TYPES)}."
        reading.report(WRONG_VALUE, at, "this is not the type of a parameter", fix)
    return written
