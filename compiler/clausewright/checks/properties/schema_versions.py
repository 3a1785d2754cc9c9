"""Schema versions, and the changes that need a new one."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from msgspec import Struct

from clausewright.checks.base import Check
from clausewright.checks.properties.conformance import Conforms
from clausewright.checks.properties.output import to_json
from clausewright.checks.properties.schema_files import SCHEMA_MAPS, Read, is_model, read_schema
from clausewright.checks.properties.validation import adapter
from clausewright.checks.wording import show_value

UNVERSIONED = "unversioned"
_NOT_CONSTRAINTS = frozenset(
    ("title", "description", "examples", "default", "deprecated", "version", "readOnly", "writeOnly")
) | {"$comment", "$id", "$anchor", "$schema", "$defs", "definitions"}


class Snapshot(Struct, frozen=True):
    version: str
    schema: dict[str, Any]


def snapshots(checks: Iterable[Check], read: Read, load: Callable[[str], Any] | None) -> dict[str, Snapshot]:
    """Each schema among these checks, by its property's name or, for a Schema clause, its reference.

    With no way to `load` the user's code, pydantic models are left out.
    """
    named = {
        check.schema if check.name == "schema" else check.name: check
        for check in checks
        if isinstance(check, Conforms)
    }
    found = {}
    for name, check in sorted(named.items()):
        if not is_model(check.schema):
            schema = read_schema(check.schema, read)
        elif load:
            schema = adapter(load(check.schema)).json_schema()
        else:
            continue
        version = check.version or schema.get("version") or schema.get("$id") or UNVERSIONED
        found[name] = Snapshot(str(version), schema)
    return found


def breaking_changes(old: dict[str, Any], new: dict[str, Any]) -> list[str]:
    """Every change to what is accepted, but for a new optional field.

    A tighter schema breaks what writes the output, and a looser one what reads it.
    """
    return list(dict.fromkeys(_Comparison(old, new).changes(old, new, "")))


class _Comparison:
    def __init__(self, old_root: dict[str, Any], new_root: dict[str, Any]) -> None:
        self._roots = old_root, new_root
        self._seen: set[tuple[int, int]] = set()  # schemas may be recursive

    def changes(self, old: Any, new: Any, path: str) -> Iterator[str]:
        where = f"`{path}`" if path else "the output"
        if not (isinstance(old, dict) and isinstance(new, dict)):
            if to_json(old) != to_json(new):
                yield f"{where} changed from {show_value(old)} to {show_value(new)}"
            return
        if (id(old), id(new)) in self._seen:
            return
        self._seen.add((id(old), id(new)))
        old, new = _inlined(old, self._roots[0]), _inlined(new, self._roots[1])
        yield from self._field_changes(old, new, path)
        for keyword in sorted((old.keys() | new.keys()) - _NOT_CONSTRAINTS - {"properties", "required"}):
            before, after = old.get(keyword), new.get(keyword)
            if keyword not in old or keyword not in new:
                change = f"gained `{keyword}`: {show_value(after)}" if keyword in new else f"lost `{keyword}`"
                yield f"{where} {change}"
            elif (pairs := _schema_pairs(keyword, before, after)) is not None:
                for pair in pairs:
                    yield from self.changes(*pair, path)
            elif _unordered(keyword, before) != _unordered(keyword, after):
                yield f"the `{keyword}` of {where} changed from {show_value(before)} to {show_value(after)}"

    def _field_changes(self, old: dict[str, Any], new: dict[str, Any], path: str) -> Iterator[str]:
        prefix = f"{path}." if path else ""
        was_required, is_required = set(old.get("required", ())), set(new.get("required", ()))
        before, after = old.get("properties", {}), new.get("properties", {})
        removed = before.keys() - after.keys()
        yield from (
            f"`{prefix}{name}` is a new required field" for name in sorted(is_required - was_required)
        )
        yield from (f"`{prefix}{name}` was removed" for name in sorted(removed))
        for name in sorted(was_required - is_required - removed):
            yield f"`{prefix}{name}` is no longer required"
        for name in sorted(after.keys() & (before.keys() | was_required)):
            yield from self.changes(before.get(name, True), after[name], prefix + name)


def _inlined(schema: dict[str, Any], root: dict[str, Any]) -> dict[str, Any]:
    """The schema with its `$ref` followed, so that moving a part into `$defs` is no change."""
    from referencing import Registry
    from referencing.jsonschema import DRAFT202012

    followed = set()
    while (reference := schema.get("$ref")) and reference not in followed:
        followed.add(reference)
        resolver = Registry[Any]().resolver_with_root(DRAFT202012.create_resource(root))
        target = resolver.lookup(reference).contents
        own = {keyword: value for keyword, value in schema.items() if keyword != "$ref"}
        if not isinstance(target, dict) or (own.keys() & target.keys()) - _NOT_CONSTRAINTS:
            return own | {"allOf": [*own.get("allOf", ()), target]}
        schema = target | own
    return schema


def _schema_pairs(keyword: str, before: Any, after: Any) -> list[tuple[Any, Any]] | None:
    """The schemas within a keyword's old and new value, side by side. None where they do not line up."""
    if keyword in ("const", "enum", "type", "dependentRequired"):
        return None
    if isinstance(before, list) and isinstance(after, list):
        return list(zip(before, after, strict=True)) if len(before) == len(after) else None
    if not (isinstance(before, dict) and isinstance(after, dict)):
        return None
    if keyword in SCHEMA_MAPS:
        return [(before[name], after[name]) for name in before] if before.keys() == after.keys() else None
    return [(before, after)]


def _unordered(keyword: str, value: Any) -> Any:
    if keyword in ("enum", "type"):
        return sorted(map(to_json, value if isinstance(value, list) else [value]))
    return value
