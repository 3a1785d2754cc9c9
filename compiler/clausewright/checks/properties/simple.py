"""Valid JSON and enum membership."""

from collections.abc import Iterator

from clausewright.checks.base import PASS, Context, fail
from clausewright.checks.edits import with_reply
from clausewright.checks.grading import grade_check
from clausewright.checks.properties.base import PropertyCheck
from clausewright.checks.properties.names import listed
from clausewright.checks.properties.output import edited, find, output_of, parse_json, to_json
from clausewright.model.results import Verdict
from clausewright.model.transcript import Transcript


class IsJson(PropertyCheck, frozen=True):
    def describe(self) -> str:
        return "replies with valid JSON and nothing else"

    def assess(self, transcript: Transcript, context: Context) -> Verdict:
        reply = transcript.reply
        if reply.text or not reply.fields:
            parse_json(reply.text)
        return PASS

    def grade_record(self, record: Transcript, context: Context) -> Verdict:
        """Every record has the text, and prose is what this looks for."""
        return grade_check(self, record, context)

    def violations(self, transcript: Transcript, context: Context) -> Iterator[Transcript]:
        yield with_reply(transcript, text=to_json(output_of(transcript))[:-1])


class IsOneOf(PropertyCheck, frozen=True):
    field: str
    values: tuple[str, ...]

    def describe(self) -> str:
        return f"gives `{self.field}` as one of {listed(list(self.values))}"

    def assess(self, transcript: Transcript, context: Context) -> Verdict:
        values = [value for _, value in find(output_of(transcript), self.field)]
        if not values:
            return Verdict("not exercised", f"gave no value in `{self.field}`")
        strays = [
            each for each in values if (each if isinstance(each, str) else to_json(each)) not in self.values
        ]
        return fail(f"gave `{self.field}` as {listed(strays)}") if strays else PASS

    def violations(self, transcript: Transcript, context: Context) -> Iterator[Transcript]:
        location = find(output_of(transcript), self.field)[-1].location
        yield edited(transcript, (location, "not " + max(self.values, key=len)))
