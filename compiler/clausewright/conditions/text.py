"""A condition, written back as text."""

import re
from collections.abc import Iterator

from clausewright.model.conditions import And, Comparison, Condition, Count, Flag, Not

_BARE = re.compile(r"[\w.+-]+")


def show(condition: Condition) -> str:
    if isinstance(condition, Flag):
        return condition.name
    if isinstance(condition, Comparison):
        constants = ", ".join(c if _BARE.fullmatch(c) else f'"{c}"' for c in condition.constants)
        right = f"({constants})" if condition.operator == "in" else constants
        return f"{_subject(condition.subject)} {condition.operator} {right}"
    if isinstance(condition, Not):
        return f"not {_operand(condition.operand)}"
    return (" and " if isinstance(condition, And) else " or ").join(map(_operand, condition.operands))


def _operand(condition: Condition) -> str:
    return show(condition) if isinstance(condition, Flag | Comparison | Not) else f"({show(condition)})"


def _subject(subject: str | Count) -> str:
    if isinstance(subject, str):
        return subject
    return f"count({subject.name} where {show(subject.where)})" if subject.where else f"count({subject.name})"


def comparisons(condition: Condition) -> Iterator[Comparison | Flag]:
    if isinstance(condition, Comparison | Flag):
        yield condition
    elif isinstance(condition, Not):
        yield from comparisons(condition.operand)
    else:
        for operand in condition.operands:
            yield from comparisons(operand)


def name_of(comparison: Comparison | Flag) -> str:
    subject = comparison.name if isinstance(comparison, Flag) else comparison.subject
    return subject if isinstance(subject, str) else subject.name


def names_in(condition: Condition) -> list[str]:
    return list(dict.fromkeys(map(name_of, comparisons(condition))))
