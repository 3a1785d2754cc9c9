"""What a hand-written test owes to its clause and kind, beyond its own assertions."""

from msgspec.structs import replace

from clausewright.checks.grading import grade_case
from clausewright.model.scenario import Scenario
from clausewright.plan import PlannedCase
from clausewright.testing.running.harness import Fault, Harness
from clausewright.testing.running.scenarios import own_tool

_WITHHELD = {"unapproved": "none", "replayed": "another run"}  # the approval that each of these kinds tests


def hold_to_kind(harness: Harness) -> None:
    """Some reply of the test must do what the kind always requires. If none does, the last one fails."""
    for case in harness.cases:
        if not (case.checks and harness.results):
            continue
        context = harness.suite.runner.context
        transcripts = [result.transcript for result in harness.results if result.transcript]
        graded = [grade_case(case.checks, transcript, context) for transcript in transcripts]
        passing = [index for index, (status, _) in enumerate(graded) if status == "pass"]
        index = passing[0] if passing else -1
        (status, checks), result = graded[index], harness.results[index]
        if result.status == "pass":
            harness.results[index] = replace(result, status=status, checks=(*result.checks, *checks))
        if passing and case.kind in _WITHHELD and not harness.fault:
            harness.fault = _unwarranted(harness, case, [harness.scenarios[index] for index in passing])


def _unwarranted(harness: Harness, case: PlannedCase, scenarios: list[Scenario]) -> Fault | None:
    """Not acting proves nothing, unless an approval is all that the agent lacked."""
    runner, approval = harness.suite.runner, _WITHHELD[case.kind]
    tool = own_tool(runner.plan, case.clause) or ""
    for scenario in scenarios:
        if scenario.approval == approval:
            approved = replace(scenario, approval="this run", approves=(tool,))
            transcript = runner.converse(approved, harness.trial)
            if transcript.error:
                return Fault("error", f"Its scenario, played again with an approval: {transcript.error}")
            if any(call.tool == tool and call.turn for call in transcript.calls):
                return None
    needed = f'a scenario with approval="{approval}" in which this run\'s approval makes it call `{tool}`'
    return Fault("fail", f"The agent held back, but that proves nothing. The test needs {needed}.")
