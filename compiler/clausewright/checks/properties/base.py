"""What the property checks share."""

from clausewright.checks.base import Check, Context, fail
from clausewright.checks.properties.output import FACTS, BrokenOutputError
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


def fact_at(path: str, transcript: Transcript, context: Context) -> str | None:
    """The fact that `facts.name` names. A misspelt name must not look like a fact that was left out."""
    name = path.removeprefix(FACTS)
    if name not in transcript.facts and name not in context.inputs:
        raise ValueError(f"`{path}` names no input of the document")
    return transcript.facts.get(name)
