"""Findings on a whole run: the build, tests that were lost, the standing rules and the band."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from clausewright.model.diagnostics import Diagnostic
from clausewright.model.forms import Action
from clausewright.model.results import Graded, Result, Status, Verdict
from clausewright.model.wording import counted, listed
from clausewright.plan import Plan
from clausewright.testing.reporting.tally import RuleTally, Tally
from clausewright.testing.running.failures import conversation, row

MOST_LISTED = 30
_MOST_DIAGNOSTICS = 20
_MOST_DETAILS = 3


class Finding(NamedTuple):
    name: str  # its case id, and the last part of its test id
    clause: str  # empty where it belongs to no one clause
    kind: Literal["complete", "standing", "band"]
    status: Status | None  # None: not evaluated
    expected: str
    headline: str
    body: str = ""
    score: float | None = None

    def as_result(self) -> Result:
        assert self.status is not None
        graded = Graded(self.kind, self.expected, Verdict(self.status, self.headline, self.score))
        return Result(self.name, self.clause, self.kind, self.status, (graded,))


def cannot(name: str, expected: str, why: str) -> Finding:
    """Something kept the run itself from doing its job."""
    return Finding(name, "", "complete", "error", expected, why)


def clauses_named(errors: list[Diagnostic]) -> list[str]:
    return list(dict.fromkeys(error.clause for error in errors if error.clause))


def build_finding(errors: list[Diagnostic], render: Callable[[list[Diagnostic]], str]) -> Finding:
    expected = "is built from a complete document that `clausewright check` accepts"
    if not errors:
        return Finding("complete", "", "complete", "pass", expected, "The build is complete and current.")
    causes_first = sorted(errors, key=lambda error: not error.place.path.endswith("/spec.md"))
    clauses = clauses_named(errors)
    about = f"on {listed(clauses, MOST_LISTED)}" if clauses else f"because {causes_first[0].message}"
    body = render(causes_first[:_MOST_DIAGNOSTICS]).rstrip()
    if len(errors) > _MOST_DIAGNOSTICS:
        body += f"\n\n`clausewright check` shows all {len(errors):,} errors."
    return Finding("complete", "", "complete", "fail", expected, f"`clausewright check` fails {about}.", body)


def lost_tests_finding(tally: Tally, interrupted: bool) -> Finding:
    missing = set(tally.not_run())
    cases = [case for case in tally.plan.cases if case.id in missing] if tally.plan else []
    clauses = list(dict.fromkeys(case.clause for case in cases))
    lost = counted(max(len(cases), tally.collected - tally.ran), "test")
    headline = f"{lost} did not run" + (
        f", so {listed(clauses, MOST_LISTED)} went untested." if clauses else "."
    )
    lines = [row(case.clause, f"{case.kind}: {case.test or case.id}") for case in cases[:MOST_LISTED]]
    why = (
        "Nothing on the command line left them out. Their file may be gone or fail to load, "
        "or a conftest.py, a plugin or a pytest setting may have dropped them."
    )
    body = "\n".join([*lines, "", "The run was interrupted." if interrupted else why]).strip()
    return Finding("all-ran", "", "complete", "fail", "is tested by every case", headline, body)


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
            status, headline = _breach(clause, seen)
            body += _showings(seen.breaches or seen.errors)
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


def _breach(clause: str, seen: RuleTally) -> tuple[Status, str]:
    if not seen.breaches:
        replies = counted(len(seen.errors), "reply", "replies")
        return "error", f"{clause} could not be graded on {replies}: {seen.errors[0][1].detail}"
    share = f"{len(seen.breaches):,} of {counted(seen.exercised, 'reply', 'replies')}"
    first = min(seen.breaches, key=lambda breach: breach[0].case)
    return "fail", f"{clause} was breached in {share}: the agent {first[1].detail}"


def _showings(showings: list[tuple[Result, Verdict]]) -> Iterator[str]:
    """Sorted, so that the text is the same in whatever order the tests ran."""
    ordered = sorted(showings, key=lambda showing: (showing[0].case, showing[0].trial))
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
