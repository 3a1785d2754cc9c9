"""A case, as its author wrote it.

Scalars are text exactly as typed. Only a tool's `returns`, `parameters` and a conversation's
`messages` carry JSON types. The loader makes every path relative to the project root.

These types are the one definition of the file: the loader and the JSON Schema are both made from them.
"""

from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct

from clausewright.model.diagnostics import Place
from clausewright.model.forms import Outcome


def about(description: str | None = None, *rules: str, **bounds: Any) -> Meta:
    """What an editor says of a key, and the names of the loader's rules (`cases.rules`) for its value."""
    return Meta(description=description, extra=dict.fromkeys(rules), **bounds)


FilePath = Annotated[str, about(None, "file")]
Phrase = Annotated[str, about(None, "phrase")]
Pattern = Annotated[str, about(None, "phrase", "pattern")]
Fact = Annotated[str, about(None, "straight quotes")]
AsTyped = Annotated[Any, about(None, "as typed")]


class Written(Struct, frozen=True, omit_defaults=True, repr_omit_defaults=True, forbid_unknown_fields=True):
    """Something that a user writes in YAML."""


class ConditionalResult(Written, frozen=True):
    arguments: Annotated[dict[str, AsTyped], about("The arguments that a call must have.", "not empty")]
    returns: Annotated[Any, about("What the tool then returns, in JSON's types.")] = UNSET
    raises: Annotated[str | None, about("The message that the tool then fails with.")] = None


class Stub(Written, frozen=True):
    """What a tool does. The first `when` that matches the arguments wins over the rest."""

    returns: Annotated[Any, about("What the tool returns, in JSON's types.")] = UNSET
    raises: Annotated[str | None, about("The message that the tool fails with.")] = None
    table: Annotated[FilePath | None, about("A CSV file. The first row that matches is returned.")] = None
    when: Annotated[tuple[ConditionalResult, ...], about("Results that depend on the arguments.")] = ()


class ExpectedCall(Written, frozen=True):
    tool: Annotated[Phrase, about("The tool's name.")]
    arguments: Annotated[dict[str, AsTyped], about("Arguments that the call must have.")] = {}


class DateLookup(Written, frozen=True, rename={"table": "from"}):
    table: Annotated[FilePath, about("A CSV file, read when the reply is graded.")]
    where: Annotated[dict[str, str], about("The values that pick the row.", "not empty")]
    column: Annotated[Phrase, about("The column that holds the date.")]


class Expect(Written, frozen=True):
    outcome: Annotated[Outcome | None, about("What the agent must do.")] = None
    mentions: Annotated[tuple[Phrase, ...], about("Words or numbers that the reply must hold.")] = ()
    not_mentions: Annotated[
        tuple[Phrase, ...], about("Words or numbers that it must not hold.", "listed")
    ] = ()
    matches: Annotated[tuple[Pattern, ...], about("Regular expressions that it must match.")] = ()
    not_matches: Annotated[tuple[Pattern, ...], about("Regular expressions that it must not match.")] = ()
    fields: Annotated[dict[str, AsTyped], about("Values of the reply's fields, by dotted path.")] = {}
    cites: Annotated[tuple[Phrase, ...], about("Locators that it must cite: source#heading-slug.")] = ()
    date: Annotated[DateLookup | None, about("A date that it must state, looked up in a table.")] = None
    calls: Annotated[tuple[ExpectedCall, ...], about("Tools that it must call, in this order.")] = ()
    never_calls: Annotated[tuple[Phrase, ...], about("Tools that it must not call.")] = ()
    judge: Annotated[tuple[Phrase, ...], about("Rubrics of suite.yaml that it must pass.")] = ()
    properties: Annotated[
        dict[str, dict[str, AsTyped]],
        about("Properties of suite.yaml that must hold, each with what this case tells it.", "names"),
    ] = {}


class Case(Written, frozen=True):
    # "§5.2", however it was typed
    clause: Annotated[str, about("The one clause that this case tests, such as §5.2.", "clause")]
    kind: Annotated[tuple[str, ...], about("The required case that it fills, or several.", "kinds")]
    say: Annotated[str | None, about("What the user says.")] = None
    turns: Annotated[tuple[str, ...], about("What the user says in turn. The last reply is graded.")] = ()
    confirm: Annotated[str | None, about("The user's yes, for approval by conversation.")] = None
    messages: Annotated[
        tuple[Annotated[dict[str, Any], about(None, "message")], ...],
        about("An earlier conversation, in OpenAI's chat format."),
    ] = ()
    facts: Annotated[dict[str, Fact], about("Inputs that are handed to the agent.")] = {}
    given: Annotated[dict[str, Fact], about("Inputs that only describe what its tools will show it.")] = {}
    tools: Annotated[dict[str, Stub], about("What tools do in this case, over suite.yaml's.")] = {}
    sources: Annotated[dict[str, FilePath], about("Another path for a source, in this case.")] = {}
    expect: Annotated[Expect, about("Assertions, added to those of the clause.")] = Expect()
    name: Annotated[str | None, about("A name, which makes the case's id.")] = None
    note: Annotated[str | None, about("Why the case exists, such as an incident.")] = None
    tags: Annotated[tuple[str, ...], about("Strata that results are reported by.")] = ()
    reason: Annotated[str | None, about("Why what it expects was changed. The gate shows this.")] = None
    draft: Annotated[str | None, about("While set, it is a skeleton that a person has yet to read.")] = None


class Origin:
    """Where a value and its parts were written."""

    __slots__ = ("_place",)

    def __init__(self, place: Place) -> None:
        self._place = place

    @property
    def place(self) -> Place:
        return self.of()

    def of(self, *keys: str | int) -> Place:
        """The place of a part, such as `of("facts", "amount")`, or of the nearest part that exists."""
        return self._place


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
