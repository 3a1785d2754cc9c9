"""A case, as its author wrote it.

Scalars are text exactly as typed. Only a tool's `returns`, `parameters` and a conversation's
`messages` carry JSON types. The loader makes every path relative to the project root.
"""

from typing import Any

from msgspec import UNSET, Struct

from clausewright.model.diagnostics import Place
from clausewright.model.forms import Outcome


class Written(Struct, frozen=True, omit_defaults=True, repr_omit_defaults=True, forbid_unknown_fields=True):
    """Something that a user writes in YAML."""


class ConditionalResult(Written, frozen=True):
    arguments: dict[str, Any]
    returns: Any = UNSET
    raises: str | None = None


class Stub(Written, frozen=True):
    """What a tool does. The first `when` that matches the arguments wins over the rest."""

    returns: Any = UNSET
    raises: str | None = None
    table: str | None = None
    when: tuple[ConditionalResult, ...] = ()


class ExpectedCall(Written, frozen=True):
    tool: str
    arguments: dict[str, Any] = {}


class DateLookup(Written, frozen=True, rename={"table": "from"}):
    table: str
    where: dict[str, str]
    column: str


class Expect(Written, frozen=True):
    outcome: Outcome | None = None
    mentions: tuple[str, ...] = ()
    not_mentions: tuple[str, ...] = ()
    matches: tuple[str, ...] = ()
    not_matches: tuple[str, ...] = ()
    fields: dict[str, Any] = {}
    cites: tuple[str, ...] = ()
    date: DateLookup | None = None
    calls: tuple[ExpectedCall, ...] = ()
    never_calls: tuple[str, ...] = ()
    judge: tuple[str, ...] = ()
    properties: dict[str, dict[str, Any]] = {}  # a property of suite.yaml, and what this case tells it


class Case(Written, frozen=True):
    clause: str  # "§5.2", however it was typed
    kind: tuple[str, ...]
    say: str | None = None
    turns: tuple[str, ...] = ()
    confirm: str | None = None
    messages: tuple[dict[str, Any], ...] = ()
    facts: dict[str, str] = {}
    given: dict[str, str] = {}
    tools: dict[str, Stub] = {}
    sources: dict[str, str] = {}
    expect: Expect = Expect()
    name: str | None = None
    note: str | None = None
    tags: tuple[str, ...] = ()
    reason: str | None = None  # why what this case expects was changed; the gate's report shows it
    draft: str | None = None  # while set, the case is a skeleton that a person has yet to read


class Origin:
    """Where a value and its parts were written."""

    def __init__(self, place: Place) -> None:
        self.place = place

    def of(self, *keys: str | int) -> Place:
        """The place of a part, such as `of("facts", "amount")`, or of the nearest part that exists."""
        return self.place


class Entry(Struct, frozen=True):
    """A case in a file. A broken one has been reported, and keeps only what could be read of it."""

    case: Case
    origin: Origin
    broken: bool = False


class HandWritten(Struct, frozen=True):
    """A pytest function beside the spec that carries the `clause` marker."""

    clause: str
    kind: str
    function: str  # "test_x" or "TestY::test_x"
    place: Place
    flaw: str | None = None  # why it is not coverage: "is skipped", "asserts nothing"
