"""What a clause can demand."""

from typing import Literal, NamedTuple

from msgspec import Struct

from clausewright.checks import Check
from clausewright.model.conditions import Condition
from clausewright.model.diagnostics import Problem
from clausewright.model.forms import Allow, Defect, Escalate, Form, Outcome

Ingredient = Literal["content", "exclusion", "cites", "outcome or content"]


class Kind(Struct, frozen=True):
    """One kind of case that a clause requires."""

    name: str
    why: str
    scenario: str  # what its author should write
    checks: tuple[Check, ...] = ()
    brings: tuple[Ingredient, ...] = ()
    usual_outcome: Outcome | None = None  # asserted unless the case names another
    approval: Literal["none", "this run", "another run"] | None = None  # None: as the case's calls need
    approves: tuple[str, ...] = ()
    defect: Defect | None = None
    beside: str | None = None  # counts only beside a case of that kind with the same scenario
    property: str | None = None  # bound to each case's parameters
    verdict: bool | None = None  # what the clause's condition must come to on the case's facts


class Standing(NamedTuple):
    check: Check
    every_run: bool = True
    on_answers: bool = False
    must_be_exercised: bool = False


class Fault(NamedTuple):
    """A finding in a clause, which points at `word` where that stands in it."""

    problem: Problem
    word: str
    message: str
    fix: str


class Demands(NamedTuple):
    kinds: tuple[Kind, ...] = ()
    faults: tuple[Fault, ...] = ()
    rule: Standing | None = None


def trigger_of(form: Form | None) -> Condition | None:
    """The condition on a request's facts, where the clause gives one."""
    return form.condition if isinstance(form, (Escalate, Allow)) else None
