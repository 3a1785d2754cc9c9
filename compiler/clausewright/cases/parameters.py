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
        if "properties" in written and not of_schemas:
            fix = "Give each its own schema, as in `name: {type: string}`."
            return reading.report(WRONG_VALUE, (at, "properties"), "these are not JSON Schemas", fix)
        return {"type": "object"} | written
    schemas, required = {}, []
    for name, kind in written.items():
        if isinstance(kind, dict):
            schemas[name] = kind
            required.append(name)
        elif isinstance(kind, str) and (bare := kind.removeprefix("optional ")) in _TYPES:
            schemas[name] = {"type": bare, "items": {}} if bare == "array" else {"type": bare}
            required += [name] * (bare == kind)
        else:
            fix = f"{did_you_mean(str(kind), _TYPES)}Give one of {', '.join(_TYPES)}, "
            fix += "with `optional` before it if it may be left out; or a JSON Schema."
            reading.report(WRONG_VALUE, (at, name), f"the parameter `{name}` has no known type", fix)
    return {"type": "object", "properties": schemas, "required": required}
