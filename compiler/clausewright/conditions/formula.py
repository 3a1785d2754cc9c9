"""A typed condition in the form that is easiest to reason about: `not` stands only on a test."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from clausewright.conditions.points import Point, Points, to_point
from clausewright.conditions.text import name_of
from clausewright.model.conditions import And, Comparison, Condition, Flag, Not
from clausewright.model.inputs import InputType


class Test(NamedTuple):
    """`name >= least`, or `name in among`; `wanted` says which answer makes the test true."""

    name: str
    wanted: bool
    least: int | None = None
    among: tuple[Point, ...] = ()

    def passes(self, point: Point) -> bool:
        return (point in self.among if self.least is None else int(point) >= self.least) == self.wanted


class Group(NamedTuple):
    every: bool  # `and`, or else `or`
    parts: "tuple[Formula, ...]"


Formula = bool | Test | Group


def to_test(comparison: Comparison | Flag, inputs: dict[str, InputType], truth: bool = True) -> Test:
    name = name_of(comparison)
    if isinstance(comparison, Flag):
        return Test(name, truth, among=(True,))
    points = tuple(to_point(constant, inputs[name]) for constant in comparison.constants)
    operator = comparison.operator
    wanted = truth != (operator in ("!=", "<", "<="))
    if operator in ("==", "!=", "in"):
        return Test(name, wanted, among=points)
    return Test(name, wanted, least=int(points[0]) + (operator in (">", "<=")))


def to_formula(condition: Condition, inputs: dict[str, InputType], truth: bool = True) -> Formula:
    if isinstance(condition, Comparison | Flag):
        return to_test(condition, inputs, truth)
    if isinstance(condition, Not):
        return to_formula(condition.operand, inputs, not truth)
    parts = (to_formula(operand, inputs, truth) for operand in condition.operands)
    return join(isinstance(condition, And) == truth, parts)


def join(every: bool, parts: Iterable[Formula]) -> Formula:
    kept: list[Formula] = []
    for part in parts:
        if isinstance(part, bool):
            if part != every:
                return part
        elif isinstance(part, Group) and part.every == every:
            kept += part.parts
        else:
            kept.append(part)
    if len(kept) > 1:
        return Group(every, tuple(kept))
    return kept[0] if kept else every


def all_of(*parts: Formula) -> Formula:
    return join(True, parts)


def negate(formula: Formula) -> Formula:
    if isinstance(formula, bool):
        return not formula
    if isinstance(formula, Test):
        return formula._replace(wanted=not formula.wanted)
    return Group(not formula.every, tuple(map(negate, formula.parts)))


def settle(formula: Formula, points: Points) -> Formula:
    """What is left of the formula once these values are known."""
    if isinstance(formula, Test):
        return formula.passes(points[formula.name]) if formula.name in points else formula
    if isinstance(formula, bool):
        return formula
    return join(formula.every, (settle(part, points) for part in formula.parts))


def tests_in(formula: Formula) -> Iterator[Test]:
    if isinstance(formula, Test):
        yield formula
    elif isinstance(formula, Group):
        for part in formula.parts:
            yield from tests_in(part)
