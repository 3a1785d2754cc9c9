"""Whether a call's arguments meet a Limit. They carry JSON types, with no Inputs table to go by."""

import operator
import re
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from clausewright.model.conditions import And, Comparison, Condition, Count, Flag, Not
from clausewright.model.inputs import YES_NO

_ORDER = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_NUMBER = re.compile(r"[-+]?([0-9]+|[0-9]{1,3}(,[0-9]{3})+)(\.[0-9]+)?([eE][-+]?[0-9]{1,3})?")
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")


def arguments_meet(condition: Condition, arguments: Any) -> bool | None:
    """None where the verdict hangs on an argument that is absent, or of a type that cannot be compared."""
    if isinstance(condition, Flag):
        value = _find(arguments, condition.name)
        return YES_NO.get(str(value).lower())
    if isinstance(condition, Comparison):
        subject = condition.subject
        if isinstance(subject, Count):
            return _compare_count(subject, condition, arguments)
        return _compare(_find(arguments, subject), condition)
    if isinstance(condition, Not):
        verdict = arguments_meet(condition.operand, arguments)
        return None if verdict is None else not verdict
    verdicts = (arguments_meet(operand, arguments) for operand in condition.operands)
    return _combine(isinstance(condition, And), verdicts)


def is_ordered(constant: str) -> bool:
    return bool(_NUMBER.fullmatch(constant) or _DATE.fullmatch(constant))


def _combine(every: bool, verdicts: Iterable[bool | None]) -> bool | None:
    seen = set(verdicts)
    if (not every) in seen:
        return not every
    return None if None in seen else every


def _find(value: Any, path: str) -> Any:
    for key in path.split("."):
        if isinstance(value, list) and key.isdecimal() and int(key) < len(value):
            value = value[int(key)]
        elif isinstance(value, dict):
            value = value.get(key)
        else:
            return None
    return value


def _compare_count(count: Count, comparison: Comparison, arguments: Any) -> bool | None:
    items = _find(arguments, count.name)
    if not isinstance(items, list):
        return None
    matches = [arguments_meet(count.where, item) if count.where else True for item in items]
    surely = matches.count(True)
    verdicts = {_compare(total, comparison) for total in range(surely, surely + matches.count(None) + 1)}
    return verdicts.pop() if len(verdicts) == 1 else None


def _compare(value: Any, comparison: Comparison) -> bool | None:
    if value is None or isinstance(value, list | dict):
        return None
    constant = comparison.constants[0]
    if comparison.operator == "starts with":
        return str(value).startswith(constant)
    if comparison.operator not in _ORDER:
        found = _combine(False, (_equal(value, each) for each in comparison.constants))
        return None if found is None else found != (comparison.operator == "!=")
    compare = _ORDER[comparison.operator]
    if _DATE.fullmatch(constant):
        day = _DATE.match(str(value))
        return bool(compare(day[0], constant)) if day else None
    left, right = _number(value), _number(constant)
    return None if left is None or right is None else bool(compare(left, right))


def _equal(value: object, constant: str) -> bool | None:
    if isinstance(value, bool):
        return YES_NO.get(constant.lower()) is value
    same_number = _number(constant) is not None and _number(value) == _number(constant)
    if isinstance(value, str) and value != constant:
        # "0.00" may be an amount that is 0, but "5.10" may be a version that is not 5.1.
        return None if same_number else False
    return same_number or value == constant


def _number(value: object) -> Decimal | None:
    return Decimal(str(value).replace(",", "")) if _NUMBER.fullmatch(str(value)) else None
