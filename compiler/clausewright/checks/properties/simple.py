"""Valid JSON, enum membership, and a function of the user's own."""

import copy
from collections.abc import Iterator
from typing import Any

from msgspec import json

from clausewright.checks.base import PASS, Context, fail
from clausewright.checks.edits import with_reply
from clausewright.checks.properties.base import PropertyCheck
from clausewright.checks.properties.damage import damaged
from clausewright.checks.properties.names import listed
from clausewright.checks.properties.output import edited, find, output_of, parse_json, to_json
from clausewright.checks.wording import show_value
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


class PassesFunction(PropertyCheck, frozen=True):
    function: str
    parameters: dict[str, Any] = {}

    def describe(self) -> str:
        given = ", ".join(f"{name} = {show_value(value)}" for name, value in self.parameters.items())
        return f"satisfies `{self.function}`" + (f" with {given}" if given else "")

    def assess(self, transcript: Transcript, context: Context) -> Verdict:
        function = context.load(self.function)
        try:
            # A copy, so that the function cannot change what the other checks grade.
            answer = function(
                json.decode(json.encode(transcript), type=Transcript), **copy.deepcopy(self.parameters)
            )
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

    def violations(self, transcript: Transcript, context: Context) -> Iterator[Transcript]:
        """The first damage that the function rejects. Where it rejects none, the worst, which survives."""
        for candidate in damaged(transcript):
            try:
                if self.grade(candidate, context).status == "fail":
                    yield candidate
                    return
            except Exception:  # the function crashed on it, which is no verdict
                continue
        yield with_reply(transcript, text="", fields=None, citations=())
