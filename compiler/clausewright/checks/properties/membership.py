"""Enum: each value of a field is one of a list."""

from collections.abc import Iterator

from clausewright.checks.base import PASS, Context, fail
from clausewright.checks.properties.base import PropertyCheck
from clausewright.checks.properties.output import edited, find, output_of, to_json
from clausewright.checks.wording import show_values
from clausewright.model.results import Verdict
from clausewright.model.transcript import Transcript


class IsOneOf(PropertyCheck, frozen=True):
    field: str
    values: tuple[str, ...]

    def describe(self) -> str:
        return f"gives `{self.field}` as one of {show_values(self.values)}"

    def assess(self, transcript: Transcript, context: Context) -> Verdict:
        values = [value for _, value in find(output_of(transcript), self.field)]
        if not values:
            return Verdict("not exercised", f"gave no value in `{self.field}`")
        strays = [
            each for each in values if (each if isinstance(each, str) else to_json(each)) not in self.values
        ]
        return fail(f"gave `{self.field}` as {show_values(strays)}") if strays else PASS

    def violations(self, transcript: Transcript, context: Context) -> Iterator[Transcript]:
        location = find(output_of(transcript), self.field)[-1].location
        yield edited(transcript, (location, "not " + max(self.values, key=len)))
