"""Validating an output with jsonschema or pydantic. Both are slow to load, so they load on first use."""

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import msgspec

from clausewright.checks.properties.output import to_json
from clausewright.checks.properties.schema_files import subschemas

if TYPE_CHECKING:
    from jsonschema.protocols import Validator
    from pydantic import TypeAdapter

# From the gravest down.
CLASSES = UNPARSEABLE, MISSING, WRONG_TYPE, WRONG_VALUE = (
    "does not parse",
    "missing field",
    "wrong type",
    "wrong value",
)
# jsonschema passes any text for a format whose optional library is absent.
_STANDARD_FORMATS = frozenset(
    "date date-time time duration email idn-email hostname idn-hostname ipv4 ipv6 uri uri-reference iri "  # noqa: SIM905
    "iri-reference uri-template uuid json-pointer relative-json-pointer regex".split()
)
# Keywords that are read by another's validator, and are spelt much like one that has its own.
_QUIET_KEYWORDS = {"minContains", "maxContains", "exclusiveMinimum", "exclusiveMaximum"}

Breach = tuple[str, str]  # its class, and what is wrong where


def schema_fault(schema: dict[str, Any]) -> str | None:
    """Why this is not a schema that an output could fail."""
    from jsonschema import SchemaError
    from referencing import Registry
    from referencing.exceptions import Unresolvable
    from referencing.jsonschema import DRAFT202012

    draft = _draft(schema)
    try:
        draft.check_schema(schema)
    except SchemaError as error:
        return f"at {error.json_path}, {error.message}"
    if not schema.keys() & draft.VALIDATORS.keys():
        return "it constrains nothing, so every output would pass"
    resolver = Registry[Any]().resolver_with_root(DRAFT202012.create_resource(schema))
    for part in subschemas(schema):
        for fault in _ignored(part, draft):
            return fault
        try:
            if isinstance(part.get("$ref"), str):
                resolver.lookup(part["$ref"])
        except Unresolvable:
            return f"its reference {part['$ref']} leads nowhere"
    return None


def schema_breaches(schema: dict[str, Any], output: Any) -> Iterator[Breach]:
    for error in _validator(msgspec.json.encode(schema)).iter_errors(output):
        kind = {"required": MISSING, "type": WRONG_TYPE}.get(str(error.validator), WRONG_VALUE)
        yield kind, _at(error.absolute_path, error.message)


def model_breaches(model: Any, output: Any) -> Iterator[Breach]:
    from pydantic import ValidationError

    try:
        adapter(model).validate_json(to_json(output))
    except ValidationError as failure:
        for error in failure.errors():
            is_type = error["type"].endswith("_type")
            kind = MISSING if error["type"] == "missing" else WRONG_TYPE if is_type else WRONG_VALUE
            yield kind, _at(error["loc"], error["msg"])


@lru_cache(maxsize=32)
def adapter(model: Any) -> "TypeAdapter[Any]":
    from pydantic import TypeAdapter

    return TypeAdapter(model)


def _draft(schema: dict[str, Any]) -> "type[Validator]":
    from jsonschema import Draft202012Validator, validators

    return validators.validator_for(schema, default=Draft202012Validator)


def _ignored(part: dict[str, Any], draft: "type[Validator]") -> Iterator[str]:
    """What looks like a constraint, but would let anything pass."""
    from difflib import get_close_matches

    from jsonschema import Draft7Validator, Draft202012Validator

    for word in sorted(part.keys() - draft.VALIDATORS.keys() - _QUIET_KEYWORDS):
        if word in Draft7Validator.VALIDATORS or word in Draft202012Validator.VALIDATORS:
            yield f"`{word}` belongs to another draft, so it would be ignored. Name that draft in `$schema`"
        for nearest in get_close_matches(word, draft.VALIDATORS, n=1, cutoff=0.85):
            yield f"`{word}` is no keyword, so it would be ignored. Did you mean `{nearest}`?"
    name = part.get("format")
    if isinstance(name, str) and name not in Draft202012Validator.FORMAT_CHECKER.checkers:
        if name in _STANDARD_FORMATS:
            yield f"checking the format `{name}` needs: pip install 'jsonschema[format-nongpl]'"
        for nearest in get_close_matches(name.lower().replace("url", "uri"), _STANDARD_FORMATS, 1, 0.8):
            yield f"`{name}` is no format, so it would be ignored. Did you mean `{nearest}`?"


@lru_cache(maxsize=32)
def _validator(encoded: bytes) -> "Validator":
    from jsonschema import Draft202012Validator
    from referencing import Registry

    schema = msgspec.json.decode(encoded)
    draft = _draft(schema)
    # The file, or the libraries that are installed, may not be those that were compiled with.
    for fault in (fault for part in subschemas(schema) for fault in _ignored(part, draft)):
        raise ValueError(fault)
    # An empty registry has no way to retrieve, where the default one would use the network.
    return draft(schema, registry=Registry(), format_checker=Draft202012Validator.FORMAT_CHECKER)


def _at(steps: Any, message: str) -> str:
    path = ".".join(map(str, steps))
    return f"`{path}`: {message}" if path else message
