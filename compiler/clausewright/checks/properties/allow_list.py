"""Allow-list: every name comes from the reference row, the case's input or the generic terms."""

from collections.abc import Iterator

from clausewright.checks.base import PASS, Context, fail
from clausewright.checks.properties.base import PropertyCheck
from clausewright.checks.properties.names import (
    Spellings,
    cell,
    listed,
    names_in,
    normalise,
    reference_row,
    rows_by_key,
)
from clausewright.checks.properties.output import edited, output_of
from clausewright.checks.wording import show_value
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
        names = dict.fromkeys(name for _, name in names_in(output_of(transcript), self.declared.fields))
        spellings = Spellings(self.declared.variants)
        allowed = set(map(spellings.fold, [*self.declared.generic, *self._reference(transcript, context)]))
        if not names:
            return Verdict("not exercised", "gave no name to check")
        inputs = [f" {normalise(text)} " for text in _input_texts(transcript)]
        invented = [
            name
            for name in names
            if spellings.fold(name) not in allowed
            and not any(each and f" {each} " in text for each in spellings.of(name) for text in inputs)
        ]
        if invented:
            return fail(f"invented {listed(invented)}: not in {self._origins()}")
        return PASS

    def violations(self, transcript: Transcript, context: Context) -> Iterator[Transcript]:
        for path in self.declared.fields:
            for location, name in names_in(output_of(transcript), (path,))[-1:]:
                yield edited(transcript, (location, f"{name} (Invented Edition)"))

    def _origins(self) -> str:
        reference = (
            [show_value(self.row) if self.row else "the reference data"] if self.declared.table else []
        )
        return " or ".join([*reference, "the input", *["the generic terms"] * bool(self.declared.generic)])

    def _reference(self, transcript: Transcript, context: Context) -> list[str]:
        declared = self.declared
        if declared.table is None or declared.column is None:
            return []
        if declared.key is None:
            lines = rows_by_key(context.read(declared.table), None).get("")
        else:
            lines = reference_row(declared.table, declared.key, self.row, declared.row, transcript, context)
        return [name for line in lines or () if normalise(name := cell(line, declared.column))]


def _input_texts(transcript: Transcript) -> list[str]:
    """What came from the user. The agent's own earlier words vouch for nothing."""
    earlier = [message.get("content") for message in transcript.messages if message.get("role") == "user"]
    said = [turn.said for turn in transcript.turns]
    return [text for text in (*earlier, *said, *transcript.facts.values()) if isinstance(text, str)]
