"""Whether facts meet a condition."""

from clausewright.conditions.formula import settle, to_formula
from clausewright.conditions.points import to_points
from clausewright.model.conditions import Condition
from clausewright.model.inputs import InputType


def holds(condition: Condition, facts: dict[str, str], inputs: dict[str, InputType]) -> bool | None:
    """None where the verdict hangs on a fact that is not given."""
    left = settle(to_formula(condition, inputs), to_points(facts, inputs))
    return left if isinstance(left, bool) else None
