"""What every check is."""

from collections.abc import Iterator
from typing import Any, Protocol

from msgspec import Struct

from clausewright.model.inputs import InputType
from clausewright.model.results import Verdict
from clausewright.model.transcript import Transcript


class Context(Protocol):
    """What grading may consult besides the transcript. Each method raises where it cannot answer."""

    @property
    def inputs(self) -> dict[str, InputType]: ...

    def read(self, path: str) -> str:
        """A project file's text, as it stands when the reply is graded."""

    def load(self, reference: str) -> Any:
        """The user's `module:name`, looked for beside the spec and then from the project root."""

    def judge(self, rubric: str, transcript: Transcript) -> tuple[int, str]:
        """The judge's score from 1 to 5 under this rubric's text, and its checked evidence and reasoning."""


class Check(Struct, frozen=True, omit_defaults=True, repr_omit_defaults=True, tag=True, tag_field="check"):
    """One assertion. Its repr is the Python that builds it, which is what a generated test shows."""

    def describe(self) -> str:
        """What is expected, to follow "The agent …": `mentions "85"`."""
        raise NotImplementedError

    def grade(self, transcript: Transcript, context: Context) -> Verdict:
        raise NotImplementedError

    def violations(self, transcript: Transcript, context: Context) -> Iterator[Transcript]:
        """A passing transcript, changed so that it breaks this check."""
        raise NotImplementedError

    @property
    def criterion(self) -> str:
        """The name under which results are kept and compared: `mentions`, or a property's or rubric's."""
        raise NotImplementedError
