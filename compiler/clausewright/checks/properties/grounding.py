"""Grounding: an input is resolved to the right reference row, by the right tier."""

from collections.abc import Iterator
from typing import Any

from clausewright.checks.base import Context
from clausewright.checks.properties.base import PropertyCheck
from clausewright.checks.properties.names import normalise
from clausewright.checks.properties.output import (
    BrokenOutputError,
    edited,
    find_number,
    find_one,
    find_optional,
    output_of,
)
from clausewright.checks.wording import show_value
from clausewright.model.properties import Grounding
from clausewright.model.results import Verdict
from clausewright.model.transcript import Transcript

TIERS = ("exact", "alias", "semantic", "ungrounded")  # in the order in which a resolver tries them
UNREADABLE = "unreadable"
EXPECTED, ACTUAL = "expected tier", "actual tier"


class IsGrounded(PropertyCheck, frozen=True):
    declared: Grounding
    tier: str
    benchmark: str | None = None

    def describe(self) -> str:
        if self.benchmark is None:
            return "leaves the input ungrounded, with no forced match"
        gate = f", at a similarity of {self.declared.gate:g} or more" if self.tier == "semantic" else ""
        return f"grounds the input to {show_value(self.benchmark)} by the {self.tier} tier{gate}"

    def assess(self, transcript: Transcript, context: Context) -> Verdict:
        actual, fault = UNREADABLE, None
        try:
            output = output_of(transcript)
            actual = self._tier_of(output)
            fault = self._fault(output, actual)
        except BrokenOutputError as broken:
            fault = str(broken)
        return Verdict("fail" if fault else "pass", fault or "", labels={EXPECTED: self.tier, ACTUAL: actual})

    def violations(self, transcript: Transcript, context: Context) -> Iterator[Transcript]:
        output, declared = output_of(transcript), self.declared
        other = "semantic" if self.tier != "semantic" else "ungrounded"
        tier = find_one(output, declared.tier).location
        yield edited(transcript, (tier, declared.tier_names.get(other, other)))
        if self.benchmark is not None:
            yield edited(transcript, (find_one(output, declared.match).location, f"not {self.benchmark}"))
        if self.tier == "semantic":
            yield edited(transcript, (find_one(output, declared.similarity).location, declared.gate - 0.01))

    def _tier_of(self, output: Any) -> str:
        written = find_one(output, self.declared.tier).value
        if written is None:
            return "ungrounded"
        for tier in TIERS:
            if normalise(self.declared.tier_names.get(tier, tier)) == normalise(str(written)):
                return tier
        raise BrokenOutputError(f"gave `{self.declared.tier}` as {show_value(written)}, which is no tier")

    def _fault(self, output: Any, actual: str) -> str | None:
        match = find_optional(output, self.declared.match)
        if self.benchmark is None:
            forced = actual != "ungrounded" or match not in (None, "")
            return f"forced a match to {show_value(match)}, with the tier {actual}" if forced else None
        if TIERS.index(actual) > TIERS.index(self.tier):
            return f"fell through from {self.tier} to {actual}"
        if actual != self.tier:
            return f"resolved it by the {actual} tier, not by {self.tier}"
        if normalise(str(find_one(output, self.declared.match).value)) != normalise(self.benchmark):
            return f"matched {show_value(match)}, not {show_value(self.benchmark)}"
        if actual == "semantic":
            similarity = find_number(output, self.declared.similarity)
            if round(similarity, 3) > 1:  # on a scale of 100, the worst match would clear any gate
                return f"gave a similarity of {similarity:g}, where 1 is the most"
            if similarity < self.declared.gate:
                return f"matched at a similarity of {similarity:g}, under the gate of {self.declared.gate:g}"
        return None
