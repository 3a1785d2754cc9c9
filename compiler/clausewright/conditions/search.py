"""Finding values that make a formula true.

A test changes its answer only at its constants, so those and their neighbours are all that need trying.
"""

from clausewright.conditions.formula import Formula, Group, Test, settle, tests_in
from clausewright.conditions.points import Point, Points, exists
from clausewright.model.inputs import InputType

MAX_DEAD_ENDS = 50_000


class TooTangledError(Exception):
    pass


def solve(formula: Formula, inputs: dict[str, InputType]) -> Points | None:
    """Values for only as many inputs as it takes, or None where there are none."""
    dead_ends: set[Formula] = set()

    def search(left: Formula) -> Points | None:
        if isinstance(left, bool):
            return {} if left else None
        if left in dead_ends:
            return None
        name = _most_constrained(left)
        for point in candidates(left, name, inputs[name]):
            found = search(settle(left, {name: point}))
            if found is not None:
                found[name] = point
                return found
        dead_ends.add(left)
        if len(dead_ends) > MAX_DEAD_ENDS:
            raise TooTangledError
        return None

    return search(formula)


def _most_constrained(formula: Test | Group) -> str:
    if isinstance(formula, Group) and formula.every:
        for part in formula.parts:
            if isinstance(part, Test):
                return part.name
    return next(tests_in(formula)).name


def candidates(formula: Formula, name: str, input_type: InputType) -> list[Point]:
    """A value from each range over which the formula's tests of this input keep their answers."""
    if input_type.kind == "yes/no":
        return [False, True]
    if input_type.kind == "one of":
        return list(input_type.choices)
    points: list[Point] = []
    for test in tests_in(formula):
        if test.name == name and test.least is not None:
            points += (test.least, test.least - 1)
        elif test.name == name:
            points += test.among
            points += (point + step for point in test.among if isinstance(point, int) for step in (1, -1))
    if input_type.kind == "text":
        other = "something else"
        while other in points:
            other += " again"
        return [*dict.fromkeys(points), other]
    # A negative amount makes an odd scenario, so it is the last resort.
    return sorted((p for p in dict.fromkeys(points) if exists(p, input_type)), key=lambda p: int(p) < 0)
