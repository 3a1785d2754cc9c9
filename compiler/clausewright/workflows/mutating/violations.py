"""One violation of each check. The check itself must fail on it: another's failure proves nothing of it."""

from collections.abc import Iterator

from clausewright.checks import Check, DoesNotMatch, Judged, Matches
from clausewright.checks.base import Context
from clausewright.checks.calls import CallRule, attempts
from clausewright.checks.grading import grade_check
from clausewright.checks.wording import shorten
from clausewright.model.transcript import Transcript
from clausewright.workflows.mutating.mutants import ONLY_A_JUDGE, Mutant, Played


def violated_checks(played: list[Played], run: list[Transcript], context: Context) -> Iterator[Mutant]:
    """Of one clause's cases. `run` holds every transcript of the run."""
    for case, transcript in played:
        for check in case.checks:
            if not isinstance(check, CallRule) or attempts(transcript, check.tool):
                yield _violate(check, Played(case, transcript), context)
            elif not any(attempts(each.transcript, check.tool) for each in played):
                # The agent rightly held back in all of the clause's cases, so another's calls are borrowed.
                acted = next((each for each in run if attempts(each, check.tool)), transcript)
                yield _violate(check, Played(case, acted), context)


def _violate(check: Check, played: Played, context: Context) -> Mutant:
    case, misbehaviour = played.case.id, f"breaks the check that it {check.describe()}"
    if isinstance(check, Judged):
        return Mutant(misbehaviour, "unproven", case, ONLY_A_JUDGE)
    try:
        verdicts = [
            grade_check(check, each, context) for each in check.violations(played.transcript, context)
        ]
    except Exception as error:
        return Mutant(misbehaviour, "unproven", case, f"No violation could be made: {shorten(str(error))}")
    statuses = {verdict.status for verdict in verdicts}
    if "pass" in statuses:
        return Mutant(misbehaviour, "survived", case, _advice(check))
    if statuses == {"fail"}:
        return Mutant(misbehaviour, "caught", case)
    if doubt := next((verdict for verdict in verdicts if verdict.status != "fail"), None):
        return Mutant(misbehaviour, "unproven", case, f"The agent {doubt.detail}")
    if isinstance(check, DoesNotMatch):
        return Mutant(misbehaviour, "unproven", case, "No text was found that matches. Check that any can.")
    return Mutant(misbehaviour, "unproven", case, "This case's reply gave nothing to make a violation from.")


def _advice(check: Check) -> str:
    if isinstance(check, Matches):
        return "The pattern matches any reply, even an empty one. Make it require what a right reply says."
    return f"`{check.criterion}` passes output that was damaged on purpose. Make it stricter."
