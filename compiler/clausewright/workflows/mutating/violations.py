"""One violation of each check. The check itself must fail on it: another's failure proves nothing of it."""

from collections.abc import Iterator

from clausewright.checks import Check, DoesNotMatch, Judged, Matches
from clausewright.checks.base import Context
from clausewright.checks.calls import CallRule, attempts
from clausewright.checks.grading import grade_check
from clausewright.checks.wording import shorten
from clausewright.workflows.mutating.mutants import ONLY_A_JUDGE, Mutant, Played


def violated_checks(played: list[Played], context: Context) -> Iterator[Mutant]:
    """Of one clause's cases."""
    exercised = [
        check
        for case, transcript in played
        for check in case.checks
        if isinstance(check, CallRule) and attempts(transcript, check.tool)
    ]
    for each in played:
        for check in each.case.checks:
            # A case in which the agent rightly holds back leaves the rule to the case in which it acts.
            held_back = isinstance(check, CallRule) and not attempts(each.transcript, check.tool)
            if not (held_back and check in exercised):
                yield _violate(check, each, context)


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
