"""How suite.yaml declares a property.

A field path leads into the output (`steps.skills`), or names one of the case's facts (`facts.deadline`).
A file's path is as written, from the spec's folder.
"""

from clausewright.model.cases import Written


class Property(Written, frozen=True, tag_field="type"):
    pass


class Grounding(Property, frozen=True, tag="grounding"):
    """The input is resolved to the right reference row, by the tier that the case states."""

    tier: str
    match: str
    similarity: str
    gate: float = 0.65
    tier_names: dict[str, str] = {}  # a tier, and what the output calls it


class Coverage(Property, frozen=True, tag="coverage"):
    """Enough of a reference row's high-weight items stand in these fields."""

    fields: tuple[str, ...]
    table: str  # a CSV file with a line for each item
    key: str  # the column that says which reference row a line belongs to
    column: str  # the column that names the item
    share: float
    row: str | None = None  # the field path of the row's key; without it, each case gives `row`
    weight: str | None = None  # a column; without it, every item counts
    min_weight: float | None = None
    variants: dict[str, tuple[str, ...]] = {}


class AllowList(Property, frozen=True, tag="allow-list"):
    """Every name in these fields comes from the reference row, the case's input or the generic terms."""

    fields: tuple[str, ...]
    table: str | None = None
    key: str | None = None  # without it, the whole table is allowed
    column: str | None = None
    row: str | None = None
    generic: tuple[str, ...] = ()
    variants: dict[str, tuple[str, ...]] = {}


class Timeline(Property, frozen=True, tag="timeline"):
    """The weeks follow from the hours, and the label from the time left before a deadline."""

    total_hours: str  # summed, where it finds several numbers
    weekly_hours: str
    weeks: str
    tolerance: float = 1.0  # weeks
    label: str | None = None
    deadline: str | None = None
    now: str | None = None
    labels: dict[str, float] = {}  # the least hours available ÷ hours needed for each label


class Conformance(Property, frozen=True, tag="schema"):
    """The output validates against a JSON Schema file, or a pydantic model written module:Model."""

    schema: str
    version: str | None = None


class ValidJson(Property, frozen=True, tag="valid-json"):
    """The reply's text is one JSON object or array, and nothing else."""


class Membership(Property, frozen=True, tag="enum"):
    """Every value of this field is one of these."""

    field: str
    values: tuple[str, ...]


class UserFunction(Property, frozen=True, tag="python"):
    """A function, written module:name, that takes the transcript and returns True or False."""

    function: str
    parameters: tuple[str, ...] = ()  # keyword arguments that each case must give


AnyProperty = (
    Grounding | Coverage | AllowList | Timeline | Conformance | ValidJson | Membership | UserFunction
)
