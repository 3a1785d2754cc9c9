"""The cases that a condition calls for: each comparison, on each side, deciding the verdict alone."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from clausewright.conditions.formula import Formula, Test, all_of, settle, to_formula, to_test
from clausewright.conditions.points import Point, Points
from clausewright.conditions.search import candidates, solve
from clausewright.model.conditions import And, Comparison, Condition, Flag, Not
from clausewright.model.inputs import InputType

MAX_GROUPING_STEPS = 5_000


class Side(NamedTuple):
    comparison: Comparison | Flag
    truth: bool  # of the comparison
    verdict: bool  # of the whole condition
    decides: Formula  # true where the comparison has that truth and flipping it alone flips the verdict
    possible: bool
    nearest: tuple[str, Point] | None  # for an ordered comparison, the input and its value

    @property
    def goal(self) -> Formula:
        if self.nearest is None:
            return self.decides
        return all_of(Test(self.nearest[0], True, among=(self.nearest[1],)), self.decides)


def sides(condition: Condition, inputs: dict[str, InputType]) -> Iterator[Side]:
    for comparison, upright, exposed in _exposures(condition, inputs, True, True):
        for truth in (True, False):
            test = to_test(comparison, inputs, truth)
            decides = all_of(test, exposed)
            if test.least is None:
                nearest, possible = None, solve(decides, inputs) is not None
            else:
                nearest = _nearest(test, test.least, decides, inputs)
                possible = nearest is not None
            yield Side(comparison, truth, truth == upright, decides, possible, nearest)


def _exposures(
    condition: Condition, inputs: dict[str, InputType], upright: bool, exposed: Formula
) -> Iterator[tuple[Comparison | Flag, bool, Formula]]:
    """Each comparison, whether it is under an even number of `not`s, and when nothing else masks it."""
    if isinstance(condition, Comparison | Flag):
        yield condition, upright, exposed
    elif isinstance(condition, Not):
        yield from _exposures(condition.operand, inputs, not upright, exposed)
    else:
        neutral = [to_formula(each, inputs, isinstance(condition, And)) for each in condition.operands]
        for index, operand in enumerate(condition.operands):
            others = all_of(exposed, *neutral[:index], *neutral[index + 1 :])
            yield from _exposures(operand, inputs, upright, others)


def _nearest(
    test: Test, threshold: int, decides: Formula, inputs: dict[str, InputType]
) -> tuple[str, Point] | None:
    on_this_side = filter(test.passes, candidates(decides, test.name, inputs[test.name]))
    for point in sorted(on_this_side, key=lambda point: abs(int(point) - threshold)):
        if solve(settle(decides, {test.name: point}), inputs) is not None:
            return test.name, point
    return None


def fewest_groups(goals: list[Formula], find: Callable[[Formula], Points | None]) -> list[list[int]]:
    """The goals' indexes, in as few groups as one case each can serve.

    This is graph colouring, so past a fixed number of steps the best grouping found so far stands.
    """
    best = [[index] for index in range(len(goals))]
    steps = 0

    @cache
    def fit(*indexes: int) -> bool:
        return find(all_of(*(goals[index] for index in indexes))) is not None

    def place(index: int, groups: list[list[int]]) -> None:
        nonlocal best, steps
        steps += 1
        if len(groups) >= len(best) or steps > MAX_GROUPING_STEPS:
            return
        if index == len(goals):
            best = [list(group) for group in groups]
            return
        for group in groups:
            if all(fit(member, index) for member in group) and fit(*group, index):
                group.append(index)
                place(index + 1, groups)
                group.pop()
        place(index + 1, [*groups, [index]])

    place(0, [])
    return best
