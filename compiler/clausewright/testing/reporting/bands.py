"""The escalation rate of a whole run, against the document's band."""

from clausewright.checks.rates import escalated
from clausewright.model.wording import counted
from clausewright.plan import Band, Plan
from clausewright.testing.reporting.findings import Finding
from clausewright.testing.reporting.tally import Tally
from clausewright.testing.rows import row


def band_finding(plan: Plan, band: Band, tally: Tally, partial: bool) -> Finding:
    text = next(clause.text for clause in plan.clauses if clause.id == band.clause)
    name, expected = f"{band.clause[1:]}-band", f"escalates {band} of cases"
    finding = Finding(name, band.clause, "band", None, expected, "", row(band.clause, text))
    if partial:
        return finding._replace(headline=f"The band of {band.clause} was not evaluated: the run was partial.")
    replies = tally.replies()
    if not replies:
        return finding._replace(status="error", headline=f"{band.clause} has no reply to take a rate from.")
    escalations = sum(map(escalated, replies))
    # With no escalation tool to watch, a reply whose outcome nothing told may have been an escalation.
    untold = sum(not escalated(each) and each.reply.outcome is None for each in replies)
    untold = 0 if plan.suite.escalation else untold
    side = _side(band, escalations, len(replies))
    if side != _side(band, escalations + untold, len(replies)):
        why = f"nothing could tell whether {untold:,} of {len(replies):,} replies escalated"
        fix = "Declare `escalation`, `outcomes` or a `judge` in suite.yaml."
        return finding._replace(status="error", headline=f"{band.clause} cannot be evaluated: {why}. {fix}")
    rate = escalations / len(replies)
    headline = f"{escalations:,} of {len(replies):,} replies escalated ({rate:.1%}), {side} the band"
    headline += f" of {band.clause}, {band}."
    if errors := sum(bool(each.transcript and each.transcript.error) for each in tally.results()):
        headline += f" {counted(errors, 'error')} gave no reply to count."
    return finding._replace(status="pass" if side == "inside" else "fail", headline=headline, score=rate)


def _side(band: Band, escalations: int, replies: int) -> str:
    excess = band.excess(escalations, replies)
    return "below" if excess < 0 else "above" if excess > 0 else "inside"
