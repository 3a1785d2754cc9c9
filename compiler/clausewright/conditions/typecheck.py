"""Whether a condition makes sense for the things that it names."""

from collections.abc import Iterator
from typing import NamedTuple

from clausewright.conditions.arguments import is_ordered
from clausewright.conditions.text import comparisons, name_of
from clausewright.model.conditions import Comparison, Condition, Count, Flag
from clausewright.model.diagnostics import did_you_mean
from clausewright.model.inputs import InputType

_ORDERING = ("<", "<=", ">", ">=")


class Mismatch(NamedTuple):
    word: str
    message: str
    fix: str


def check_against_inputs(condition: Condition, inputs: dict[str, InputType]) -> Iterator[Mismatch]:
    for comparison in comparisons(condition):
        name = name_of(comparison)
        if isinstance(comparison, Comparison) and (
            isinstance(comparison.subject, Count) or comparison.operator == "starts with"
        ):
            message = "`count` and `starts with` speak of a call's arguments, so only a Limit may use them"
            yield Mismatch(name, message, "Add an input that holds the answer, and compare that.")
        elif name not in inputs:
            fix = f"{did_you_mean(name, list(inputs))}Give each name a row in the Inputs table."
            if not inputs:
                fix = f"Add an Inputs section with a table: `| Input | Type |`, and a row for `{name}`."
            yield Mismatch(name, f"`{name}` is not an input", fix)
        else:
            yield from _check_comparison(comparison, name, inputs)


def _check_comparison(
    comparison: Comparison | Flag, name: str, inputs: dict[str, InputType]
) -> Iterator[Mismatch]:
    input_type = inputs[name]
    if isinstance(comparison, Flag):
        if input_type.kind != "yes/no":
            message = f"`{name}` is {input_type}, so it cannot stand alone as a yes/no"
            yield Mismatch(name, message, f"Compare it with a value, as in `{name} == …`.")
    elif comparison.operator in _ORDERING and not input_type.is_ordered:
        message = f"`{name}` is {input_type}, which has no order for `{comparison.operator}` to use"
        yield Mismatch(name, message, "Use `==`, `!=` or `in (…)`, or change its type in the Inputs table.")
    else:
        for constant in comparison.constants:
            if constant in inputs and constant not in input_type.choices:
                message = (
                    f"`{name}` is compared with the input `{constant}`, but only a constant may stand here"
                )
                yield Mismatch(constant, message, "Add a yes/no input that holds the answer, and use that.")
                continue
            try:
                input_type.read(constant)
            except ValueError as error:
                message = f"`{name}` is {input_type}, so it can never be `{constant}`: {error}"
                nearest = did_you_mean(constant, list(input_type.choices))
                yield Mismatch(constant, message, f"{nearest}Compare it with a constant of its own type.")


def check_against_arguments(condition: Condition) -> Iterator[Mismatch]:
    for comparison in comparisons(condition):
        if isinstance(comparison, Flag):
            continue
        subject = comparison.subject
        for constant in comparison.constants:
            if isinstance(subject, Count) and not constant.isdecimal():
                yield Mismatch(constant, f"a count is never `{constant}`", "Compare it with a whole number.")
            elif comparison.operator in _ORDERING and not is_ordered(constant):
                message = f"`{comparison.operator}` needs a number or a date, not `{constant}`"
                yield Mismatch(constant, message, "Use `==`, `in (…)` or `starts with` for text.")
        if isinstance(subject, Count) and subject.where:
            yield from check_against_arguments(subject.where)
