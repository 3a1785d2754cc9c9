"""The syntax tree of a backticked condition. Constants stay as typed, less their quotes."""

from typing import Literal

from msgspec import Struct

Operator = Literal["==", "!=", "<", "<=", ">", ">=", "in", "starts with"]


class Node(Struct, frozen=True, omit_defaults=True, repr_omit_defaults=True, tag=True, tag_field="node"):
    pass


class Count(Node, frozen=True):
    """`count(list where …)`, in a Limit. Names inside `where` are read from each item."""

    name: str
    where: "Condition | None" = None


class Comparison(Node, frozen=True):
    """`2 < x` is stored as `x > 2`, and `x not in (a)` as `not x in (a)`. A name may be a dotted path."""

    subject: str | Count
    operator: Operator
    constants: tuple[str, ...]


class Flag(Node, frozen=True):
    """A bare yes/no input."""

    name: str


class Not(Node, frozen=True):
    operand: "Condition"


class And(Node, frozen=True):
    operands: "tuple[Condition, ...]"


class Or(Node, frozen=True):
    operands: "tuple[Condition, ...]"


Condition = Comparison | Flag | Not | And | Or
