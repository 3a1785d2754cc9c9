"""Narrow, deterministic checks on structured output, declared in suite.yaml."""

from clausewright.checks.properties.allow_list import InventsNothing
from clausewright.checks.properties.binding import bind, needs_expected_answer, parameter_names, schema_check
from clausewright.checks.properties.conformance import Conforms
from clausewright.checks.properties.coverage import Covers
from clausewright.checks.properties.declarations import faults, schema_faults
from clausewright.checks.properties.grounding import IsGrounded
from clausewright.checks.properties.reports import tier_report
from clausewright.checks.properties.simple import IsJson, IsOneOf, PassesFunction
from clausewright.checks.properties.timeline import TimelineAddsUp
from clausewright.model.properties import AllowList, Coverage, Grounding, Timeline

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
# The declarations that stand in a check's repr, and so in generated tests.
DECLARATIONS = (AllowList, Coverage, Grounding, Timeline)

__all__ = [
    "DECLARATIONS",
    "PROPERTY_CHECKS",
    "AllowList",
    "Conforms",
    "Coverage",
    "Covers",
    "Grounding",
    "InventsNothing",
    "IsGrounded",
    "IsJson",
    "IsOneOf",
    "PassesFunction",
    "Timeline",
    "TimelineAddsUp",
    "bind",
    "faults",
    "needs_expected_answer",
    "parameter_names",
    "schema_check",
    "schema_faults",
    "tier_report",
]
