"""Narrow, deterministic checks on structured output, declared in suite.yaml."""

from clausewright.checks.properties.allow_list import InventsNothing
from clausewright.checks.properties.base import PropertyCheck
from clausewright.checks.properties.binding import bind, needs_expected_answer, parameter_names, schema_check
from clausewright.checks.properties.conformance import Conforms
from clausewright.checks.properties.coverage import Covers
from clausewright.checks.properties.declarations import faults, schema_faults
from clausewright.checks.properties.function import PassesFunction
from clausewright.checks.properties.grounding import IsGrounded
from clausewright.checks.properties.membership import IsOneOf
from clausewright.checks.properties.reports import tier_report
from clausewright.checks.properties.timeline import TimelineAddsUp
from clausewright.checks.properties.valid_json import IsJson

PROPERTY_CHECKS = (
    IsGrounded,
    Covers,
    InventsNothing,
    TimelineAddsUp,
    Conforms,
    IsJson,
    IsOneOf,
    PassesFunction,
)

__all__ = [
    "PROPERTY_CHECKS",
    "Conforms",
    "Covers",
    "InventsNothing",
    "IsGrounded",
    "IsJson",
    "IsOneOf",
    "PassesFunction",
    "PropertyCheck",
    "TimelineAddsUp",
    "bind",
    "faults",
    "needs_expected_answer",
    "parameter_names",
    "schema_check",
    "schema_faults",
    "tier_report",
]
