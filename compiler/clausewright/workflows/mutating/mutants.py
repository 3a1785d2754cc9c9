"""Trying a misbehaviour on a passing transcript, against a case's real checks."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from clausewright.checks import Check, Judged
from clausewright.checks.base import Context
from clausewright.checks.grading import grade_case
from clausewright.model.transcript import Transcript
from clausewright.plan import PlannedCase

Fate = Literal["caught", "survived", "unproven"]
ONLY_A_JUDGE = "Only the judge could catch it, and the judge is not asked here."


class Played(NamedTuple):
    """A case, and the transcript with which it passed."""

    case: PlannedCase
    transcript: Transcript


class Mutant(NamedTuple):
    misbehaviour: str  # follows "An agent that …"
    fate: Fate
    case: str | None = None
    note: str = ""  # what caught it, how to tighten the case, or why it is unproven


def attempt(misbehaviour: str, changed: Iterable[Played], advice: str, context: Context) -> Mutant:
    """It is caught if any of the cases fails on its changed transcript."""
    doubt: Mutant | None = None
    first: str | None = None
    for case, transcript in changed:
        first = first or case.id
        checks = deterministic(case)
        graded = grade_case(checks, transcript, context)[1] if checks else ()
        for each in graded:
            if each.verdict.status == "fail":
                return Mutant(misbehaviour, "caught", case.id, each.expected)
            if each.verdict.status == "error":
                doubt = Mutant(misbehaviour, "unproven", case.id, f"The agent {each.verdict.detail}")
        if len(checks) < len(case.checks):
            doubt = doubt or Mutant(misbehaviour, "unproven", case.id, ONLY_A_JUDGE)
    return doubt or Mutant(misbehaviour, "survived", first, advice)


def deterministic(case: PlannedCase) -> list[Check]:
    return [check for check in case.checks if not isinstance(check, Judged)]


def has(case: PlannedCase, *kinds: type[Check]) -> bool:
    return any(isinstance(check, kinds) for check in case.checks)
