"""A condition as an agent that is off by one would read it."""

from collections.abc import Iterator

from msgspec.structs import replace

from clausewright.conditions.points import exists, to_point, to_text
from clausewright.conditions.text import name_of, show
from clausewright.model.conditions import Comparison, Condition, Flag, Not
from clausewright.model.inputs import InputType


def shifted(condition: Condition, inputs: dict[str, InputType]) -> Iterator[tuple[str, Condition]]:
    """The condition with each threshold moved one unit down and up, and that change in words."""
    if isinstance(condition, Flag):
        return
    if isinstance(condition, Comparison):
        if condition.operator in ("<", "<=", ">", ">="):
            input_type = inputs[name_of(condition)]
            threshold = int(to_point(condition.constants[0], input_type))
            for point in (threshold - 1, threshold + 1):
                if exists(point, input_type):
                    moved = replace(condition, constants=(to_text(point, input_type),))
                    yield f"`{show(condition)}` read as `{show(moved)}`", moved
    elif isinstance(condition, Not):
        for change, operand in shifted(condition.operand, inputs):
            yield change, Not(operand)
    else:
        operands = condition.operands
        for index, original in enumerate(operands):
            for change, operand in shifted(original, inputs):
                yield (
                    change,
                    replace(condition, operands=(*operands[:index], operand, *operands[index + 1 :])),
                )
