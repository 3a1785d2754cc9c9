"""Valid JSON: the reply's text is one object or array."""

from collections.abc import Iterator

from clausewright.checks.base import PASS, Context
from clausewright.checks.edits import with_reply
from clausewright.checks.grading import grade_check
from clausewright.checks.properties.base import PropertyCheck
from clausewright.checks.properties.output import output_of, parse_json, to_json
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
