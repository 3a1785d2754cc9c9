"""A governing document, once parsed."""

from msgspec import Struct

from clausewright.model.diagnostics import Place
from clausewright.model.forms import AnyForm, Rule
from clausewright.model.inputs import InputType


class Clause(Struct, frozen=True):
    id: str  # "§5.2"
    # On one line, less its number and emphasis, with its backticks. A table row's cells are joined by " | ".
    text: str
    section: str  # the title, less its number
    place: Place  # of the number
    last_line: int
    form: AnyForm | None  # None where it could not be read, which has been reported
    # The headings and parent clauses between the section's title and this clause, outermost first.
    context: tuple[str, ...] = ()

    @property
    def under(self) -> tuple[str, ...]:
        """What it takes its meaning from. "Merging" is one rule under "Permitted", another under "Barred"."""
        is_bare = isinstance(self.form, Rule) and self.text[:5].lower() != "rule:"
        return (self.section, *self.context) if is_bare else self.context


class Document(Struct, frozen=True):
    path: str
    text: str
    title: str
    version: str
    clauses: list[Clause]
    inputs: dict[str, InputType]
