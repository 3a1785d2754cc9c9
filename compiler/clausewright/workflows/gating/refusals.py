"""How `baseline` and `promote` say why they wrote nothing."""

from clausewright.history.scorecard import failed_checks
from clausewright.model.diagnostics import RefusalError
from clausewright.workflows.gating.candidate import Candidate
from clausewright.workflows.gating.markdown import code

_LISTED = 20


def failure_lines(candidate: Candidate) -> list[str]:
    failing = set(candidate.failing)
    lines = (
        f"{result.clause} {result.case}: {check.verdict.status} on {check.criterion}: "
        f"{code(check.verdict.detail)}"
        for result in candidate.run.results
        if result.case in failing
        for check in failed_checks(result)
    )
    return list(dict.fromkeys(lines))


def refusal(what: str, reasons: list[str]) -> RefusalError:
    more = [f"… and {len(reasons) - _LISTED:,} more."] if reasons[_LISTED:] else []
    return RefusalError("\n- ".join([f"{what}:", *reasons[:_LISTED], *more]))
