"""Reading a JSON Schema, with the project's files that it refers to. Nothing is ever fetched."""

import json
import posixpath
import re
from collections.abc import Callable, Iterator
from typing import Any
from urllib.parse import unquote, urlsplit

from clausewright.checks.properties.output import each_key_once
from clausewright.model.diagnostics import DiagnosticError, Place
from clausewright.workspace.files import resolve

Read = Callable[[str], str | None]

# Keywords whose values are schemas by name. Any name may stand there, even a keyword's.
SCHEMA_MAPS = ("properties", "patternProperties", "dependentSchemas", "$defs", "definitions")
_NESTING = frozenset(
    (*SCHEMA_MAPS, "allOf", "anyOf", "oneOf", "not", "if", "then", "else", "items", "prefixItems", "contains")
) | {"additionalItems", "additionalProperties", "unevaluatedItems", "unevaluatedProperties", "propertyNames"}


def is_model(reference: str) -> bool:
    """Whether it is written module:Model."""
    return re.fullmatch(r"[\w.]{2,}:[\w.]+", reference) is not None


def project_path(folder: str, written: str) -> str:
    try:
        return resolve(folder, written, Place(folder))
    except DiagnosticError as error:  # the caller knows where it was written
        raise ValueError(error.diagnostics[0].message) from error


def read_schema(path: str, read: Read) -> dict[str, Any]:
    """One self-contained schema: each file that is referred to moves into `$defs`. Raises ValueError."""
    files = {path: _parse(path, read)}
    places = {path: "#"}
    pending = [path]
    while pending:
        current = pending.pop()
        own_id = files[current].pop("$id", None) if current != path else files[path].get("$id")
        for schema in subschemas(files[current]):
            if isinstance(schema.get("$dynamicRef"), str):
                _local_file(schema["$dynamicRef"].partition("#")[0], current)
            if not isinstance(schema.get("$ref"), str):
                continue
            address, _, fragment = schema["$ref"].partition("#")
            target = current if address in ("", own_id) else _local_file(address, current)
            if target not in files:
                files[target] = _parse(target, read)
                files[target].pop("$schema", None)
                places[target] = f"#/$defs/file-{len(places)}"
                pending.append(target)
            is_anchor = fragment and not fragment.startswith("/")
            schema["$ref"] = ("#" if is_anchor else places[target]) + fragment
    root = files.pop(path)
    for other, schema in files.items():
        root.setdefault("$defs", {})[places[other].rpartition("/")[2]] = schema
    return root


def subschemas(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, list):
        for item in value:
            yield from subschemas(item)
    elif isinstance(value, dict):
        yield value
        for keyword, part in value.items():
            if keyword in _NESTING:
                is_map = keyword in SCHEMA_MAPS and isinstance(part, dict)
                yield from subschemas(list(part.values()) if is_map else part)


def _local_file(address: str, referrer: str) -> str:
    parts = urlsplit(address)
    if parts.scheme or parts.netloc:
        raise ValueError(
            f"{referrer} refers to {address}, and a remote schema is never fetched: copy it into the project"
        )
    return project_path(posixpath.dirname(referrer), unquote(address))


def _parse(path: str, read: Read) -> dict[str, Any]:
    text = read(path)
    if text is None:
        raise ValueError(f"there is no schema file {path}")
    try:
        schema = json.loads(text, object_pairs_hook=each_key_once, parse_constant=int)  # int refuses NaN
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{path} is not a JSON Schema: {error}") from error
    if not isinstance(schema, dict):
        raise ValueError(f"{path} is not a JSON Schema: it must be one object")
    return schema
