"""Each assertion, as data, with its grading."""

from clausewright.checks.base import Check

AnyCheck = Check
