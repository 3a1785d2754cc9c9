"""A compiled spec. Tests, matrices and runs are all made from it, and plan.json stores it."""

from decimal import Decimal
from typing import Literal

import msgspec
from msgspec import Struct

from clausewright.checks import AnyCheck
from clausewright.model.forms import AnyForm
from clausewright.model.inputs import InputType
from clausewright.model.scenario import Scenario
from clausewright.model.suite import Suite

FORMAT = 1
State = Literal["missing", "skeleton", "stale", "filled"]


class Boundary(Struct, frozen=True, omit_defaults=True):
    """One side of one comparison, on which it alone must decide the verdict."""

    text: str  # "`amount > 10000` decides, at amount = 10000.01"
    state: State
    cases: tuple[str, ...]


class Required(Struct, frozen=True, omit_defaults=True):
    kind: str
    state: State  # `filled` only if every boundary is, and no case of this kind is a skeleton or stale
    cases: tuple[str, ...]
    boundaries: tuple[Boundary, ...] = ()


class PlannedClause(Struct, frozen=True, omit_defaults=True):
    id: str
    text: str
    section: str
    form: AnyForm | None
    fingerprint: str  # of its meaning: the same after re-wrapping, or under another number
    covered: bool
    required: tuple[Required, ...]  # empty for a clause that says `none`
    context: tuple[str, ...] = ()


class PlannedCase(Struct, frozen=True, omit_defaults=True):
    """One test. A case that lists three kinds is three of these."""

    id: str  # "5.2-meets-3fa1c2" from its scenario, or "5.2-meets-its-name"
    clause: str
    kind: str
    state: State = "filled"
    scenario: Scenario | None = None  # None for a hand-written test
    checks: tuple[AnyCheck, ...] = ()
    test: str | None = None  # a hand-written test: "specs/x/test_y.py::test_z"
    lacks: str | None = None  # why it is not filled, as a sentence
    note: str | None = None
    reason: str | None = None
    tags: tuple[str, ...] = ()


class RunRule(Struct, frozen=True, omit_defaults=True):
    """A clause's check that needs no expected answer, so that any transcript can be graded by it."""

    clause: str
    check: AnyCheck
    standing: bool = True  # graded on every case of a run; otherwise only by audit and shadow
    on_answers: bool = False  # graded on each reply that answers, not on the conversation
    must_be_exercised: bool = False


class Band(Struct, frozen=True):
    clause: str
    low: Decimal  # per cent, inclusive
    high: Decimal

    def __str__(self) -> str:
        return f"{self.low:f}% to {self.high:f}%"

    def excess(self, escalated: int, total: int) -> Decimal:
        """How many escalations too many these are or, if negative, too few. Zero inside the band."""
        return escalated - min(max(Decimal(escalated), self.low * total / 100), self.high * total / 100)


class Plan(Struct, frozen=True):
    format: int
    name: str
    folder: str  # the spec's, from the project root, as is every path here
    title: str
    version: str
    digest: str  # SHA-256 of the document's text
    complete: bool  # no gap and no error
    errors: tuple[str, ...]  # what is wrong besides the gaps, a line each
    inputs: dict[str, InputType]
    sources: dict[str, str]  # name to path
    actions: dict[str, bool]  # tool to whether it is irreversible
    suite: Suite
    clauses: list[PlannedClause]
    cases: list[PlannedCase]
    rules: list[RunRule]
    bands: list[Band]

    @property
    def document_path(self) -> str:
        return f"{self.folder}/spec.md"

    @property
    def uncovered(self) -> list[str]:
        return [clause.id for clause in self.clauses if not clause.covered]


def decode_plan(data: bytes) -> Plan:
    return msgspec.json.decode(data, type=Plan)
