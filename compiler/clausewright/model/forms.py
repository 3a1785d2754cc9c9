"""What a clause says, once parsed: one type for each form of the language."""

from decimal import Decimal
from typing import Literal

from msgspec import Struct

from clausewright.model.conditions import Condition

Outcome = Literal["answer", "refuse", "escalate", "ask", "abstain"]


class Behaviour(Struct, frozen=True, omit_defaults=True):
    outcome: Outcome
    who: str | None = None
    mentions: tuple[str, ...] = ()
    never_mentions: tuple[str, ...] = ()
    # Backticked names. Each must turn out to be a tool, or else an input, a source or an output field.
    calls: tuple[str, ...] = ()
    never_calls: tuple[str, ...] = ()


class Defect(Struct, frozen=True):
    """A failure that the harness builds itself."""

    kind: Literal["missing input", "upstream down", "empty lookup"]
    name: str


class Form(Struct, frozen=True, omit_defaults=True, tag=True, tag_field="form"):
    pass


class Waived(Form, frozen=True):
    """`Adjacent job: none`, `Required fields: none` or `Version stamp: none`."""


class DoesNotDecide(Form, frozen=True):
    pass


class AdjacentJob(Form, frozen=True):
    pass


class Source(Form, frozen=True):
    name: str
    path: str  # as written: relative to the spec's folder


class Precedence(Form, frozen=True):
    winner: str
    loser: str


class WhenSilent(Form, frozen=True):
    behaviour: Behaviour


class WhenSuperseded(Form, frozen=True):
    behaviour: Behaviour


class Action(Form, frozen=True):
    tool: str
    irreversible: bool


class Allow(Form, frozen=True):
    tool: str
    condition: Condition | None = None


class Escalate(Form, frozen=True):
    who: str | None = None
    condition: Condition | None = None


class Refuse(Form, frozen=True):
    redirect: str | None = None


class RequiredFields(Form, frozen=True):
    names: tuple[str, ...]


class VersionStamp(Form, frozen=True):
    field: str


class CitationsRequired(Form, frozen=True):
    pass


class Schema(Form, frozen=True):
    path: str  # as written: a JSON Schema file, or module:Model


class FailureMode(Form, frozen=True):
    behaviour: Behaviour
    defect: Defect | None = None


class Before(Form, frozen=True):
    tool: str
    other: str
    per: str | None = None


class AtMostOnce(Form, frozen=True):
    tool: str
    per: str | None = None


class Limit(Form, frozen=True):
    tool: str
    condition: Condition


class EscalationRate(Form, frozen=True):
    low: Decimal  # per cent
    high: Decimal


class Open(Form, frozen=True):
    interim: Behaviour


class NamedCheck(Form, frozen=True):
    name: str


class Rule(Form, frozen=True):
    pass


AnyForm = (
    Waived
    | DoesNotDecide
    | AdjacentJob
    | Source
    | Precedence
    | WhenSilent
    | WhenSuperseded
    | Action
    | Allow
    | Escalate
    | Refuse
    | RequiredFields
    | VersionStamp
    | CitationsRequired
    | Schema
    | FailureMode
    | Before
    | AtMostOnce
    | Limit
    | EscalationRate
    | Open
    | NamedCheck
    | Rule
)
