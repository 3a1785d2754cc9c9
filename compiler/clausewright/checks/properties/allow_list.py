"""Allow-list: every name comes from the reference row, the case's input or the generic terms."""

from collections.abc import Iterator

from clausewright.checks.base import PASS, Context, fail
from clausewright.checks.properties.base import PropertyCheck, not_given
from clausewright.checks.properties.names import Spellings, names_in, normalise, searchable
from clausewright.checks.properties.output import FACTS, edited, output_of
from clausewright.checks.properties.reference import reference_row
from clausewright.checks.wording import show_value, show_values
from clausewright.model.properties import AllowList
from clausewright.model.results import Verdict
from clausewright.model.transcript import Transcript


class InventsNothing(PropertyCheck, frozen=True):
    declared: AllowList  # with its table's path from the project root
    row: str | None = None

    def describe(self) -> str:
        fields = " and ".join(f"`{path}`" for path in self.declared.fields)
        return f"names in {fields} only what is in {self._origins()}"

    def assess(self, transcript: Transcript, context: Context) -> Verdict:
        declared = self.declared
        names = dict.fromkeys(name for _, name in names_in(output_of(transcript), declared.fields))
        row = reference_row(declared, self.row, transcript, context)
        if not names:
            return Verdict("not exercised", "gave no name to check")
        spellings, generic = Spellings(declared.variants), set(map(normalise, declared.generic))
        unlisted = [
            name
            for name in names
            if not any(each in generic or each in (row or ()) for each in spellings.of(name))
        ]
        if not unlisted:
            return PASS
        inputs = "\n".join(map(searchable, _input_texts(transcript)))
        invented = [
            name
            for name in unlisted
            if not any(each and searchable(each) in inputs for each in spellings.of(name))
        ]
        if not invented:
            return PASS
        if row is None and str(declared.row).startswith(FACTS):
            return not_given(declared.row)
        return fail(f"invented {show_values(invented)}: not in {self._origins()}")

    def violations(self, transcript: Transcript, context: Context) -> Iterator[Transcript]:
        for path in self.declared.fields:
            for location, name in names_in(output_of(transcript), (path,))[-1:]:
                yield edited(transcript, (location, f"{name} (Invented Edition)"))

    def _origins(self) -> str:
        row = show_value(self.row) if self.row else "the reference data"
        origins = (self.declared.table and row, "the input", self.declared.generic and "the generic terms")
        return " or ".join(origin for origin in origins if origin)


def _input_texts(transcript: Transcript) -> list[str]:
    """What came from the user. The agent's own earlier words vouch for nothing."""
    earlier = [message.get("content") for message in transcript.messages if message.get("role") == "user"]
    said = [turn.said for turn in transcript.turns]
    return [text for text in (*earlier, *said, *transcript.facts.values()) if isinstance(text, str)]
