"""A function of the user's own, over the transcript."""

import copy
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import astuple

from clausewright.checks.base import PASS, Context, fail
from clausewright.checks.edits import with_reply
from clausewright.checks.fields import NO_FIELDS
from clausewright.checks.grading import grade_check
from clausewright.checks.properties.base import PropertyCheck
from clausewright.checks.properties.damage import damaged
from clausewright.checks.wording import show_value
from clausewright.model.results import Verdict
from clausewright.model.transcript import Transcript, Turn


class _NotRecorded(BaseException):
    """Not an Exception, which the user's function might catch."""


def _recorded(part: object, name: str) -> Any:
    value = object.__getattribute__(part, name)
    absent = value is None and name in ("fields", "citations", "outcome", "approvals")
    if absent or (name == "facts" and not value):
        raise _NotRecorded(name)
    return value


class _RecordedTurn(Turn, frozen=True):
    __getattribute__ = _recorded


class _Record(Transcript, frozen=True):
    """Stops a function that reads what the log left out, since nothing else can tell what it needs."""

    turns: tuple[_RecordedTurn, ...]
    __getattribute__ = _recorded


class PassesFunction(PropertyCheck, frozen=True):
    function: str
    parameters: dict[str, Any] = {}

    def describe(self) -> str:
        given = ", ".join(f"{name} = {show_value(value)}" for name, value in self.parameters.items())
        return f"satisfies `{self.function}`" + (f" with {given}" if given else "")

    def assess(self, transcript: Transcript, context: Context) -> Verdict:
        function = context.load(self.function)
        # Copies, so that the function cannot change what the other checks grade.
        # deepcopy, or a trip through JSON, would take a large share of an audit's time.
        own = msgspec.convert(msgspec.to_builtins(transcript), type(transcript))
        parameters = {name: copy.deepcopy(value) for name, value in self.parameters.items()}
        try:
            answer = function(own, **parameters)
        except AssertionError as failure:
            return fail(f"did not satisfy `{self.function}`: {str(failure) or 'an assertion failed'}")
        match answer:
            case True | (True, str()):
                return PASS
            case False:
                return fail(f"did not satisfy `{self.function}`")
            case (False, str(reason)):
                return fail(f"did not satisfy `{self.function}`: {reason}")
        return Verdict("error", f"could not be graded: `{self.function}` returned {answer!r}, not a bool")

    def grade_record(self, record: Transcript, context: Context) -> Verdict:
        try:
            return grade_check(self, _Record(*astuple(record)), context)
        except _NotRecorded as absent:
            (name,) = absent.args
            return NO_FIELDS if name == "fields" else Verdict("not assessable", f"has no {name} on record")

    def violations(self, transcript: Transcript, context: Context) -> Iterator[Transcript]:
        """The first damage that the function rejects. Where it rejects none, the worst, which survives."""
        for candidate in damaged(transcript):
            if grade_check(self, candidate, context).status == "fail":
                yield candidate
                return
        yield with_reply(transcript, text="", fields=None, citations=())
