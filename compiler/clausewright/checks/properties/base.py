"""What the property checks share."""

from clausewright.checks.base import Check, Context, fail
from clausewright.checks.fields import NO_FIELDS
from clausewright.checks.grading import grade_check
from clausewright.checks.properties.output import BrokenOutputError
from clausewright.model.results import Verdict
from clausewright.model.transcript import Transcript


class PropertyCheck(Check, frozen=True):
    name: str

    @property
    def criterion(self) -> str:
        return self.name

    def grade(self, transcript: Transcript, context: Context) -> Verdict:
        try:
            return self.assess(transcript, context)
        except BrokenOutputError as broken:
            return fail(str(broken))

    def assess(self, transcript: Transcript, context: Context) -> Verdict:
        """Raises BrokenOutputError where the output lacks what the property reads."""
        raise NotImplementedError

    def grade_record(self, record: Transcript, context: Context) -> Verdict:
        """A log may have left out what the property reads. Then the agent has neither passed nor failed."""
        reply = record.reply
        if reply.fields is None and not reply.text.lstrip().startswith(("{", "[", "```")):
            return NO_FIELDS
        return grade_check(self, record, context)


def not_given(path: str | None) -> Verdict:
    return Verdict("not assessable", f"was given no `{path}`")
