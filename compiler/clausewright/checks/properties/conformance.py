"""Schema: the output validates against a JSON Schema or a pydantic model."""

from collections.abc import Iterator

from clausewright.checks.base import PASS, Context
from clausewright.checks.edits import with_reply
from clausewright.checks.properties import validation
from clausewright.checks.properties.base import PropertyCheck
from clausewright.checks.properties.damage import damaged_outputs
from clausewright.checks.properties.output import BrokenOutputError, output_of, to_json
from clausewright.checks.properties.schema_files import is_model, read_schema
from clausewright.model.results import Verdict
from clausewright.model.transcript import Transcript

CLASS = "schema failure"
_SHOWN = 5


class Conforms(PropertyCheck, frozen=True):
    schema: str  # a file's path from the project root, or module:Model
    version: str | None = None

    def describe(self) -> str:
        return f"gives output that validates against `{self.schema}`"

    def assess(self, transcript: Transcript, context: Context) -> Verdict:
        try:
            output = output_of(transcript)
        except BrokenOutputError as broken:
            return Verdict("fail", str(broken), labels={CLASS: validation.UNPARSEABLE})
        if is_model(self.schema):
            found = validation.model_breaches(context.load(self.schema), output)
        else:
            found = validation.schema_breaches(read_schema(self.schema, context.read), output)
        breaches = sorted(found, key=lambda breach: (validation.CLASSES.index(breach[0]), breach[1]))
        if not breaches:
            return PASS
        more = f"; and {len(breaches) - _SHOWN} more" if len(breaches) > _SHOWN else ""
        detail = "; ".join(f"{kind}: {what}" for kind, what in breaches[:_SHOWN]) + more
        return Verdict("fail", f"broke the schema: {detail}", labels={CLASS: breaches[0][0]})

    def violations(self, transcript: Transcript, context: Context) -> Iterator[Transcript]:
        """Output that is cut short, and the first damage that the schema rejects, or else any damage."""
        yield with_reply(transcript, fields=None, text=to_json(output_of(transcript))[:-1])
        accepted = None
        for candidate in damaged_outputs(transcript):
            if self.grade(candidate, context).status == "fail":
                yield candidate
                return
            accepted = accepted or candidate
        if accepted:
            yield accepted
