"""Arguments that break a Limit, made from arguments that meet it."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from itertools import combinations, islice, product
from typing import Any

from clausewright.checks.values import value_at, with_value_at
from clausewright.conditions.arguments import arguments_meet
from clausewright.model.conditions import Comparison, Condition, Count, Flag, Not

_MOST_TRIES = 5000
_LONGEST_LIST = 1000


def arguments_beyond(condition: Condition, arguments: dict[str, Any]) -> dict[str, Any] | None:
    """None where none are found, as for a condition that is always true."""
    beyond: dict[str, Any] | None = _changed_until(False, condition, arguments)
    return beyond


def _changed_until(wanted: bool, condition: Condition, data: Any) -> Any:
    tries = islice(_changes(condition, data), _MOST_TRIES)
    return next((changed for changed in tries if arguments_meet(condition, changed) is wanted), None)


def _changes(condition: Condition, data: Any) -> Iterator[Any]:
    """The data with no value changed, then one, then two."""
    options: dict[str, list[Any]] = {}
    for path, value in _telling_values(condition, data):
        options.setdefault(path, []).append(value)
    for count in range(len(options) + 1):
        for paths in combinations(options, count):
            for values in product(*(options[path] for path in paths)):
                changed = data
                for path, value in zip(paths, values, strict=True):
                    changed = with_value_at(changed, path, value)
                yield changed


def _telling_values(condition: Condition, data: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(condition, Flag):
        yield from ((condition.name, True), (condition.name, False))
    elif isinstance(condition, Comparison):
        subject = condition.subject
        values = [value for constant in condition.constants for value in _around(constant)]
        if isinstance(subject, Count):
            yield from ((subject.name, items) for items in _lists(subject, values, data))
        else:
            yield from ((subject, value) for value in values)
    else:
        for operand in (condition.operand,) if isinstance(condition, Not) else condition.operands:
            yield from _telling_values(operand, data)


def _lists(count: Count, lengths: list[Any], data: Any) -> Iterator[list[Any]]:
    held = value_at(data, count.name)
    item = held[0] if isinstance(held, list) and held else {}
    if count.where:
        item = _changed_until(True, count.where, item)
    return ([item] * n for n in lengths if isinstance(n, int) and 0 <= n <= _LONGEST_LIST)


def _around(constant: str) -> list[Any]:
    with suppress(ValueError):
        number = float(constant.replace(",", ""))
        return [(int(number) if number.is_integer() else number) + step for step in (1, -1, 0)]
    with suppress(ValueError, OverflowError):
        return [str(date.fromisoformat(constant) + timedelta(days=step)) for step in (1, -1, 0)]
    return [constant, f"not {constant}"]
