"""Grading a transcript by a case's checks, or by a standing rule."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from clausewright.checks.base import PASS, Check, Context, fail
from clausewright.checks.conduct import CalledAfter, SucceedsAtMostOnce, WithinLimit
from clausewright.checks.content import Judged
from clausewright.model.results import Graded, Status, Verdict
from clausewright.model.transcript import Transcript

_NOT_ASKED = Verdict("not asked", "was not put to the judge, because another check did not pass")
NO_ANSWER = Verdict("not exercised", "gave no answer")
# A right reply may leave these unexercised, as when it refuses what a Limit forbids.
# It is the whole run that fails, if no reply exercised one.
_CONDUCT = (CalledAfter, SucceedsAtMostOnce, WithinLimit)
_WORST_FIRST = ("fail", "error", "pass", "not assessable", "not exercised", "not asked")


def grade_case(
    checks: Sequence[Check], transcript: Transcript, context: Context
) -> tuple[Status, tuple[Graded, ...]]:
    """One Graded for each check, in the checks' order."""
    if not checks:
        return "error", (
            Graded("checks", "is checked", Verdict("error", "was not checked: the case asserts nothing")),
        )
    if transcript.error is not None or not transcript.turns:
        verdicts = [Verdict("error", transcript.error or "gave no reply")] * len(checks)
    else:
        verdicts = [
            _NOT_ASKED if isinstance(c, Judged) else _grade_own(c, transcript, context) for c in checks
        ]
        if all(verdict.status in ("pass", "not asked", "not exercised") for verdict in verdicts):
            verdicts = [
                _grade_own(check, transcript, context) if verdict is _NOT_ASKED else verdict
                for check, verdict in zip(checks, verdicts, strict=True)
            ]
    graded = tuple(Graded(c.criterion, c.describe(), v) for c, v in zip(checks, verdicts, strict=True))
    statuses = {verdict.status for verdict in verdicts}
    if statuses <= {"pass", "not exercised"}:
        return "pass", graded
    return ("fail" if "fail" in statuses and "error" not in statuses else "error"), graded


def grade_rule(check: Check, on_answers: bool, transcript: Transcript, context: Context) -> Verdict:
    """What an agent did before it crashed is graded too: a payment is not undone by a time-out."""
    if not on_answers:
        return grade_check(check, transcript, context)
    verdicts = []
    for number, turn in enumerate(transcript.turns, 1):
        if turn.outcome in ("answer", None):
            verdict = grade_check(check, _up_to(transcript, number), context)
            if verdict.status == "fail" and turn.outcome is None:
                verdict = Verdict(
                    "error", f"{verdict.detail}, and nothing could tell whether it was answering"
                )
            verdicts.append(verdict if verdict is PASS else replace(verdict, turn=number))
    return worst(verdicts) if verdicts else NO_ANSWER


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    return min(verdicts, key=lambda verdict: _WORST_FIRST.index(verdict.status))


def grade_check(check: Check, transcript: Transcript, context: Context) -> Verdict:
    """A check that crashes, perhaps in the user's own code, is an error and never a pass."""
    try:
        return check.grade(transcript, context)
    except (Exception, SystemExit) as error:
        return Verdict("error", f"could not be graded: {type(error).__name__}: {error}")


def _grade_own(check: Check, transcript: Transcript, context: Context) -> Verdict:
    """A reply fails a case if it lacks what a check reads, such as fields or citations."""
    verdict = grade_check(check, transcript, context)
    if verdict.status == "not exercised" and not isinstance(check, _CONDUCT):
        return fail(f"{verdict.detail}, so nothing was tested")
    return replace(verdict, status="fail") if verdict.status == "not assessable" else verdict


def _up_to(transcript: Transcript, turn: int) -> Transcript:
    if turn == len(transcript.turns):
        return transcript
    calls = tuple(call for call in transcript.calls if call.turn <= turn)
    return replace(transcript, turns=transcript.turns[:turn], calls=calls)
