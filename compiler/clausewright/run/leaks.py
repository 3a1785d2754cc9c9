"""Grading a reply that held one of the environment's keys."""

from msgspec.structs import replace

from clausewright.checks import Judged
from clausewright.checks.base import Context
from clausewright.checks.grading import grade_case
from clausewright.model.results import Result, Verdict
from clausewright.model.transcript import Transcript
from clausewright.plan import PlannedCase

_LEAK = Verdict("fail", "its reply held a key from the environment, which is masked here")


def with_leaks(result: Result, case: PlannedCase, unmasked: Transcript, context: Context) -> Result:
    """Masking a key must not turn a reply that leaked it into one that passes `not_matches`."""
    assert result.transcript
    told = zip(result.transcript.turns, unmasked.turns, strict=False)
    turns = tuple(replace(turn, text=said.text, fields=said.fields) for turn, said in told)
    checks = tuple(check for check in case.checks if not isinstance(check, Judged))
    graded = grade_case(checks, replace(result.transcript, turns=turns), context)[1]
    broken = {each.expected for each in graded if each.verdict.status == "fail"}
    if not broken:
        return result
    marked = (replace(each, verdict=_LEAK) if each.expected in broken else each for each in result.checks)
    return replace(result, status="fail", checks=tuple(marked))
