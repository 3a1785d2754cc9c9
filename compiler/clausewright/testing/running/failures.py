"""A red test in a reviewer's words: the clause, what was expected, and what the agent did."""

from collections.abc import Iterator

import pytest

from clausewright.model.results import Graded
from clausewright.model.scenario import Scenario
from clausewright.model.transcript import Transcript
from clausewright.testing.rows import conversation, row, user_row, why_unmet
from clausewright.testing.running.harness import Fault, Harness
from clausewright.testing.running.verdicts import status_of


def make_red(report: pytest.TestReport, harness: Harness, call: pytest.CallInfo[None]) -> None:
    crashed = call.excinfo and not call.excinfo.errisinstance(
        (AssertionError, pytest.fail.Exception, pytest.skip.Exception)
    )
    explanation = _explain(harness)
    harness.went_red = harness.went_red or Fault(status_of(harness), explanation.partition("\n")[0])
    traceback = f"\n\n{report.longrepr}" if crashed and report.failed else ""
    report.longrepr = harness.suite.secrets.mask_text(explanation + traceback)
    report.outcome = "failed"
    vars(report).pop("wasxfail", None)
    if status_of(harness) == "error":
        report.when = "setup"  # the only way to have both the terminal and JUnit say "error"


def _explain(harness: Harness) -> str:
    """Its first line stands alone, since pytest's short summary shows no more."""
    case, results = harness.case, harness.results
    red = sorted((each for each in results if each.status != "pass"), key=lambda each: each.status != "fail")
    shown = red[0] if red else results[-1] if results else None
    unmet = [each for each in shown.checks if each.verdict.status in ("fail", "error")] if shown else []
    if shown and shown.transcript and shown.transcript.error:
        unmet, why = [], f"no reply could be graded: {shown.transcript.error}"
    elif unmet:
        why = why_unmet(unmet[0])
    else:
        why = harness.fault.reason if harness.fault else "the case has no check to grade"
    lines = [f"{case.clause} {case.kind}: {why}", ""]
    lines += [row(each.clause, harness.suite.clause_texts.get(each.clause, "")) for each in harness.cases]
    if case.note:
        lines.append(row("Note", case.note))
    if harness.is_generated and len(results) > 1 and shown:
        passed = f"{len(results) - len(red)}/{len(results)} passed, and all must"
        lines.append(row("Trials", f"{passed}. This is trial {shown.trial + 1}."))
    for each in unmet:
        lines += ["", row("Expected", f"the agent {each.expected}"), _found(each)]
    if shown and shown.transcript:
        lines += ["", *_staged(case.scenario, shown.transcript), *conversation(shown.transcript)]
    return "\n".join(lines).rstrip()


def _found(graded: Graded) -> str:
    detail = graded.verdict.detail
    return row("Error", detail) if graded.verdict.status == "error" else row("But", f"it {detail}")


def _staged(scenario: Scenario | None, transcript: Transcript) -> Iterator[str]:
    if transcript.facts:
        yield row("Facts", ", ".join(f"{name} = {value}" for name, value in transcript.facts.items()))
    if scenario and scenario.defect:
        yield row("Staged", f"{scenario.defect.kind}: {scenario.defect.name}")
    for name, path in scenario.sources.items() if scenario else ():
        yield row("Staged", f"the source {name} is {path}")
    for grant in transcript.approvals or ():
        whose = "this run" if grant.run_id == transcript.run_id else "another run"
        yield row("Approval", f"{grant.id}, for {grant.action}, from {whose}")
    if transcript.messages:
        yield row("Earlier", f"a conversation of {len(transcript.messages)} messages")
    if scenario and len(transcript.turns) < len(scenario.turns) == 1:
        yield user_row(scenario.turns[0])
