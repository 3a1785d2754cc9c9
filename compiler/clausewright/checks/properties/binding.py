"""From a declared property, and what a case tells it, to a check."""

from typing import Any

from msgspec.structs import replace

from clausewright.checks.base import Check
from clausewright.checks.properties.allow_list import InventsNothing
from clausewright.checks.properties.conformance import Conforms
from clausewright.checks.properties.coverage import Covers
from clausewright.checks.properties.function import PassesFunction
from clausewright.checks.properties.grounding import TIERS, IsGrounded
from clausewright.checks.properties.membership import IsOneOf
from clausewright.checks.properties.schema_files import is_model, project_path
from clausewright.checks.properties.timeline import TimelineAddsUp
from clausewright.checks.properties.valid_json import IsJson
from clausewright.model.diagnostics import did_you_mean
from clausewright.model.properties import (
    AllowList,
    AnyProperty,
    Conformance,
    Coverage,
    Grounding,
    Membership,
    Timeline,
    UserFunction,
    ValidJson,
)


def bind(name: str, declared: AnyProperty, parameters: dict[str, Any], folder: str) -> Check:
    """Raises ValueError, with a message for the case's author."""
    _refuse_unknown(name, parameters, parameter_names(declared))
    match declared:
        case Grounding():
            return _grounded(name, declared, parameters)
        case Coverage():
            table = project_path(folder, declared.table)
            return Covers(name, replace(declared, table=table), _row(name, declared, parameters))
        case AllowList():
            located = replace(declared, table=declared.table and project_path(folder, declared.table))
            return InventsNothing(name, located, _row(name, declared, parameters))
        case Timeline():
            return TimelineAddsUp(name, declared)
        case Conformance():
            return Conforms(name, _located(declared.schema, folder), declared.version)
        case ValidJson():
            return IsJson(name)
        case Membership():
            return IsOneOf(name, declared.field, declared.values)
        case UserFunction():
            for missing in sorted(set(declared.parameters) - parameters.keys()):
                raise ValueError(f"the property `{name}` needs `{missing}` from this case")
            return PassesFunction(name, declared.function, parameters)


def schema_check(reference: str, folder: str) -> Check:
    """The check of a Schema clause."""
    return Conforms("schema", _located(reference, folder))


def needs_expected_answer(declared: AnyProperty) -> bool:
    """Whether only a case can say what is right, so that a transcript alone cannot be graded."""
    if isinstance(declared, Coverage | AllowList):
        return declared.key is not None and declared.row is None
    return bool(parameter_names(declared))


def parameter_names(declared: AnyProperty) -> tuple[str, ...]:
    match declared:
        case Grounding():
            return ("tier", "benchmark")
        case Coverage() | AllowList() if declared.key:
            return ("row",)
        case UserFunction():
            return declared.parameters
    return ()


def _refuse_unknown(name: str, parameters: dict[str, Any], known: tuple[str, ...]) -> None:
    for key in parameters:
        if key not in known:
            takes = " and ".join(f"`{each}`" for each in known) or "nothing"
            hint = did_you_mean(key, list(known))
            raise ValueError(f"the property `{name}` has no `{key}`. {hint}It takes {takes} from a case")


def _text(parameters: dict[str, Any], key: str) -> str | None:
    value = parameters.get(key)
    if isinstance(value, dict | list | tuple):
        raise ValueError(f"`{key}` must be one name")
    return None if value is None else str(value).strip() or None


def _grounded(name: str, declared: Grounding, parameters: dict[str, Any]) -> IsGrounded:
    tier, benchmark = (_text(parameters, "tier") or "").lower(), _text(parameters, "benchmark")
    if tier and tier not in TIERS:
        raise ValueError(f"`{tier}` is not a tier: the tiers are {', '.join(TIERS)}")
    if tier == "ungrounded" and benchmark:
        raise ValueError(f"an ungrounded case of `{name}` cannot have the benchmark `{benchmark}`")
    if tier != "ungrounded" and not benchmark:
        raise ValueError(f"a case of `{name}` needs a `benchmark` and its `tier`, or else `tier: ungrounded`")
    if not tier:
        raise ValueError(
            f"a case of `{name}` needs the `tier` that should resolve it: exact, alias or semantic"
        )
    return IsGrounded(name, declared, tier, benchmark)


def _row(name: str, declared: Coverage | AllowList, parameters: dict[str, Any]) -> str | None:
    row = _text(parameters, "row")
    if row is None and needs_expected_answer(declared):
        raise ValueError(f"the property `{name}` needs `row` from this case: a `{declared.key}` of its table")
    return row


def _located(reference: str, folder: str) -> str:
    return reference if is_model(reference) else project_path(folder, reference)
