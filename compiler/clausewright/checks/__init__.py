"""Each assertion, as data, with its grading."""

from typing import TYPE_CHECKING, Union

from clausewright.checks.approvals import CallsOnceWithApproval, OnlyWithApproval
from clausewright.checks.base import Check
from clausewright.checks.calls import (
    ActsOnTheFacts,
    Calls,
    CallsInOrder,
    NeverCalls,
    Reaches,
    TakesNoAction,
    TakesNoIrreversibleAction,
)
from clausewright.checks.citations import CitationsResolve, Cites, CitesNothing, CitesSource
from clausewright.checks.conduct import CalledAfter, SucceedsAtMostOnce, WithinLimit
from clausewright.checks.content import DoesNotMatch, DoesNotMention, Judged, Matches, Mentions, StatesDate
from clausewright.checks.fields import FieldEquals, HasFields, IsStamped
from clausewright.checks.outcomes import Names, NeverEscalates, OutcomeIs
from clausewright.checks.properties import PROPERTY_CHECKS

__all__ = [
    "ActsOnTheFacts",
    "AnyCheck",
    "CalledAfter",
    "Calls",
    "CallsInOrder",
    "CallsOnceWithApproval",
    "Check",
    "CitationsResolve",
    "Cites",
    "CitesNothing",
    "CitesSource",
    "DoesNotMatch",
    "DoesNotMention",
    "FieldEquals",
    "HasFields",
    "IsStamped",
    "Judged",
    "Matches",
    "Mentions",
    "Names",
    "NeverCalls",
    "NeverEscalates",
    "OnlyWithApproval",
    "OutcomeIs",
    "Reaches",
    "StatesDate",
    "SucceedsAtMostOnce",
    "TakesNoAction",
    "TakesNoIrreversibleAction",
    "WithinLimit",
]

if TYPE_CHECKING:
    AnyCheck = Check
else:
    # The union that msgspec reads a stored plan's checks by.
    _OWN = (globals()[name] for name in __all__ if name not in ("AnyCheck", "Check"))
    AnyCheck = Union[*_OWN, *PROPERTY_CHECKS]
