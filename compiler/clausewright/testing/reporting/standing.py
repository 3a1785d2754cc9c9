"""Findings on the rules that every reply of a run must keep."""

from collections import defaultdict
from collections.abc import Iterator

from clausewright.model.forms import Action
from clausewright.model.results import Result, Status, Verdict
from clausewright.model.wording import counted, listed
from clausewright.plan import Plan
from clausewright.testing.reporting.findings import MOST_LISTED, Finding
from clausewright.testing.reporting.tally import RuleTally, Tally
from clausewright.testing.rows import conversation, row

_MOST_DETAILS = 3


def standing_findings(plan: Plan, tally: Tally, partial: bool) -> Iterator[Finding]:
    """A rule that no reply exercised has a finding only where that breaks it."""
    texts = {clause.id: clause.text for clause in plan.clauses} if tally.rules else {}
    rules = defaultdict(list)
    for rule in plan.rules:
        if rule.standing:
            rules[rule.clause].append(rule)
    for clause, its_rules in rules.items():
        seen = tally.rules[clause]
        expected = " and ".join(rule.check.describe() for rule in its_rules)
        body = [
            row(clause, texts.get(clause, "")),
            "",
            row("Expected", f"in every case, the agent {expected}"),
        ]
        status: Status
        if seen.breaches or seen.errors:
            status, headline = _headline(clause, seen)
            body += _breach_rows(seen.breaches or seen.errors)
        elif seen.exercised:
            status, headline = "pass", f"{clause} held in {seen.exercised:,} of {seen.exercised:,} replies."
        elif not partial and any(rule.must_be_exercised for rule in its_rules):
            status, headline = "fail", f"{clause} was not exercised: no reply of the run put it to the test."
            body.append(row("But", "no case led the agent to try. Add one in which it calls the tool."))
        else:
            continue
        yield Finding(
            f"{clause[1:]}-standing", clause, "standing", status, expected, headline, "\n".join(body)
        )


def late_call_findings(plan: Plan, tally: Tally) -> Iterator[Finding]:
    """No check saw these calls, so each fails the clause that declares its tool."""
    for tool in sorted({call.tool for call in tally.late_calls}):
        own = (each for each in plan.clauses if isinstance(each.form, Action) and each.form.tool == tool)
        clause = next(own, None)
        expected = f"calls `{tool}` only before it replies"
        said = sorted({call.scenario.turns[-1] for call in tally.late_calls if call.tool == tool})
        body = [row(clause.id, clause.text), ""] if clause else []
        body += [row("Expected", f"the agent {expected}"), row("But", "it did so after it had replied to:")]
        body += [row("User", text) for text in said[:MOST_LISTED]]
        headline = f"The agent called `{tool}` after its reply, where no rule could be checked."
        number = clause.id if clause else ""
        yield Finding(f"{tool}-after-reply", number, "standing", "fail", expected, headline, "\n".join(body))


def _headline(clause: str, seen: RuleTally) -> tuple[Status, str]:
    if not seen.breaches:
        replies = counted(len(seen.errors), "reply", "replies")
        return "error", f"{clause} could not be graded on {replies}: {seen.errors[0][1].detail}"
    share = f"{len(seen.breaches):,} of {counted(seen.exercised, 'reply', 'replies')}"
    first = min(seen.breaches, key=lambda breach: breach[0].case)
    return "fail", f"{clause} was breached in {share}: the agent {first[1].detail}"


def _breach_rows(breaches: list[tuple[Result, Verdict]]) -> Iterator[str]:
    """Sorted, so that the text is the same in whatever order the tests ran."""
    ordered = sorted(breaches, key=lambda breach: (breach[0].case, breach[0].trial))
    cases_by_detail: dict[str, dict[str, None]] = defaultdict(dict)
    for result, verdict in ordered:
        cases_by_detail[verdict.detail][result.case] = None
    details = list(cases_by_detail)
    for detail in details[:_MOST_DETAILS]:
        yield row("But", f"it {detail}")
        yield row("  in", listed(list(cases_by_detail[detail]), 100))
    if rest := [case for detail in details[_MOST_DETAILS:] for case in cases_by_detail[detail]]:
        yield row("And also in", listed(rest, 100))
    example = ordered[0][0]
    if example.transcript:
        yield from ("", f"What happened in {example.case}:", *conversation(example.transcript))
