"""What can be wrong with a declared property, found without running any of the user's code."""

import math
from collections.abc import Iterator

from clausewright.checks.properties.grounding import TIERS
from clausewright.checks.properties.names import normalise
from clausewright.checks.properties.output import FACTS, is_path
from clausewright.checks.properties.reference import read_reference
from clausewright.checks.properties.schema_files import Read, is_model, project_path, read_schema
from clausewright.checks.properties.validation import schema_fault
from clausewright.model.properties import (
    AllowList,
    AnyProperty,
    Conformance,
    Coverage,
    Grounding,
    Membership,
    Timeline,
    UserFunction,
)


def faults(declared: AnyProperty, folder: str, read: Read) -> Iterator[str]:
    """`read` gives a project file's text, or None where there is no such file."""
    match declared:
        case Grounding():
            yield from _grounding_faults(declared)
        case Coverage() | AllowList():
            yield from _name_faults(declared)
            yield from _coverage_faults(declared) if isinstance(declared, Coverage) else ()
            yield from _table_faults(declared, folder, read)
        case Timeline():
            yield from _timeline_faults(declared)
        case Conformance():
            yield from schema_faults(declared.schema, folder, read)
        case Membership():
            yield from _output_path_faults(declared.field)
            if not declared.values:
                yield "`values` is empty"
        case UserFunction() if not is_model(declared.function):
            yield f"`{declared.function}` is not written module:function"


def schema_faults(reference: str, folder: str, read: Read) -> Iterator[str]:
    if is_model(reference):
        return
    try:
        fault = schema_fault(read_schema(project_path(folder, reference), read))
    except ValueError as error:
        yield str(error)
    except RecursionError:
        yield f"{reference} is nested too deeply"
    else:
        if fault:
            yield f"{reference} is not a usable JSON Schema: {fault}"


def _output_path_faults(*paths: str | None) -> Iterator[str]:
    for path in paths:
        if path is not None and not is_path(path):
            yield f"`{path}` is not a field path, such as `steps.skills`"
        elif path is not None and path.startswith(FACTS):
            yield f"`{path}` must lead into the output; for an output field of that name, write `$.{path}`"


def _grounding_faults(declared: Grounding) -> Iterator[str]:
    yield from _output_path_faults(declared.tier, declared.match, declared.similarity)
    if not 0 < declared.gate <= 1:
        yield f"`gate` is {declared.gate:g}, and must be above 0 and at most 1"
    for tier in sorted(declared.tier_names.keys() - set(TIERS)):
        yield f"`{tier}` in `tier_names` is not one of {', '.join(TIERS)}"
    if len({normalise(declared.tier_names.get(tier, tier)) for tier in TIERS}) < len(TIERS):
        yield "`tier_names` gives two tiers the same name"


def _name_faults(declared: Coverage | AllowList) -> Iterator[str]:
    yield from _output_path_faults(*declared.fields)
    if not declared.fields:
        yield "`fields` is empty"
    if declared.row and not declared.row.startswith(FACTS):
        yield from _output_path_faults(declared.row)
    for given, needed in (("table", "column"), ("column", "table"), ("key", "table"), ("row", "key")):
        if getattr(declared, given) and not getattr(declared, needed):
            yield f"`{given}` needs `{needed}`"
    meanings = {normalise(name): name for name in declared.variants}
    for name, variants in declared.variants.items():
        for variant in variants:
            if (other := meanings.setdefault(normalise(variant), name)) != name:
                yield f"the variant `{variant}` stands for both `{other}` and `{name}`"


def _coverage_faults(declared: Coverage) -> Iterator[str]:
    if not 0 < declared.share <= 1:
        yield f"`share` is {declared.share:g}, and must be above 0 and at most 1, such as 0.8"
    if (declared.weight is None) != (declared.min_weight is None):
        yield "`weight` and `min_weight` go together"


def _table_faults(declared: Coverage | AllowList, folder: str, read: Read) -> Iterator[str]:
    if declared.table is None or declared.column is None:
        return
    try:
        if (text := read(project_path(folder, declared.table))) is None:
            yield f"there is no table {declared.table}"
        else:
            read_reference(text, declared)
    except ValueError as error:
        yield f"cannot use the table {declared.table}: {error}"


def _timeline_faults(declared: Timeline) -> Iterator[str]:
    yield from _output_path_faults(declared.total_hours, declared.weeks, declared.label)
    if not declared.weekly_hours.startswith(FACTS):
        yield from _output_path_faults(declared.weekly_hours)
    if not 0 <= declared.tolerance < math.inf:
        yield "`tolerance` must be a number of weeks, 0 or more"
    together = (declared.label, declared.deadline, declared.now)
    if (any(together) or declared.labels) and not all(together):
        yield "`label`, `deadline` and `now` go together"
    for key, path in (("deadline", declared.deadline), ("now", declared.now)):
        if path and not path.startswith(FACTS):
            yield f"`{key}` is fixed by the case, so it must name a fact, such as `facts.{key}`"
    limits = list(declared.labels.values())
    if limits and (min(limits) != 0 or len(set(limits)) < len(limits)):
        yield "`labels` must start at 0, and give each label its own limit"
