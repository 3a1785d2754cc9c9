"""Coverage: enough of a reference row's high-weight items stand in structured fields."""

from collections.abc import Iterator

from clausewright.checks.base import Context
from clausewright.checks.properties.base import PropertyCheck
from clausewright.checks.properties.names import Spellings, names_in
from clausewright.checks.properties.output import edited, output_of
from clausewright.checks.properties.reference import reference_row
from clausewright.checks.wording import show_value, show_values
from clausewright.model.properties import Coverage
from clausewright.model.results import Verdict
from clausewright.model.transcript import Transcript


class Covers(PropertyCheck, frozen=True):
    declared: Coverage  # with its table's path from the project root
    row: str | None = None

    def describe(self) -> str:
        declared = self.declared
        row = show_value(self.row) if self.row else "its reference row"
        weight = f" with a `{declared.weight}` of {declared.min_weight:g} or more" if declared.weight else ""
        fields = " or ".join(f"`{path}`" for path in declared.fields)
        return f"lists in {fields} at least {declared.share * 100:g}% of the items of {row}{weight}"

    def assess(self, transcript: Transcript, context: Context) -> Verdict:
        spellings = Spellings(self.declared.variants)
        present = {spellings.fold(name) for _, name in names_in(output_of(transcript), self.declared.fields)}
        wanted = self._wanted(spellings, transcript, context)
        if wanted is None:
            return Verdict("not assessable", f"had no reference row in `{self.declared.row}`")
        missing = [name for folded, name in wanted.items() if folded not in present]
        share = (len(wanted) - len(missing)) / len(wanted)
        detail = f"listed {len(wanted) - len(missing)} of {len(wanted)}"
        if missing:
            detail += f", and left out {show_values(missing)}"
        return Verdict("pass" if share >= self.declared.share else "fail", detail, score=share)

    def violations(self, transcript: Transcript, context: Context) -> Iterator[Transcript]:
        """Just too few items: each that is past the most that fails is replaced."""
        spellings = Spellings(self.declared.variants)
        wanted = self._wanted(spellings, transcript, context) or {}
        kept = [name for count, name in enumerate(wanted, 1) if count / len(wanted) < self.declared.share]
        names = names_in(output_of(transcript), self.declared.fields)
        yield edited(transcript, *((at, "Other") for at, name in names if spellings.fold(name) not in kept))

    def _wanted(
        self, spellings: Spellings, transcript: Transcript, context: Context
    ) -> dict[str, str] | None:
        """The high-weight items by folded name, or None where there is no reference row."""
        declared = self.declared
        row = reference_row(declared, self.row, transcript, context)
        if row is None:
            return None
        least = declared.min_weight or 0
        wanted = {spellings.fold(name): name for name, weight in row.values() if weight >= least}
        if not wanted:
            raise ValueError(f"the row of {declared.table} has no `{declared.weight}` of {least:g} or more")
        return wanted
