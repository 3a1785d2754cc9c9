"""One test's verdict, from what its harness noted and what pytest saw."""

from pathlib import Path
from traceback import walk_tb

import pytest
from msgspec.structs import replace

from clausewright.adapters.crashes import describe_crash
from clausewright.model.results import Graded, Result, Status, Verdict, worst_status
from clausewright.model.transcript import Transcript
from clausewright.testing.running.harness import Fault, Harness

HAND_WRITTEN = "hand-written"


def status_of(harness: Harness) -> Status:
    statuses = [result.status for result in harness.results]
    return worst_status([*statuses, harness.fault.status] if harness.fault else statuses)


def fault_in(harness: Harness, report: pytest.TestReport, error: BaseException | None) -> Fault | None:
    """What is wrong with this phase of a test that its results do not already show."""
    if harness.blocked or status_of(harness) != "pass":
        return None
    if isinstance(error, pytest.skip.Exception) or (report.skipped and not hasattr(report, "wasxfail")):
        why = f" ({error})" if error else ""
        return Fault("error", f"The test was skipped{why}, so the clause went untested.")
    if hasattr(report, "wasxfail") and (error is None or isinstance(error, pytest.xfail.Exception)):
        return Fault("error", "The test is marked xfail, so it cannot show the clause broken.")
    if report.when == "call" and isinstance(error, AssertionError | pytest.fail.Exception):
        return Fault("fail", _failed_assertion(harness, error))
    if error is not None:
        phase = "The test" if report.when == "call" else f"The test's {report.when}"
        return Fault(
            "error", f"{phase} crashed: {describe_crash(error, str(harness.suite.folders.root.resolve()))}"
        )
    if report.failed:
        return Fault("error", str(report.longrepr))
    if report.when == "call" and harness.is_wanted and not harness.results:
        return Fault("error", "The test ended without running its case: it never called `harness.run`.")
    if report.when == "call" and (earlier := harness.went_red):
        return Fault(earlier.status, f"It passed only when run again. At first: {earlier.reason}")
    return None


def _failed_assertion(harness: Harness, error: BaseException) -> str:
    folders = harness.suite.folders
    spec = folders.spec.resolve()
    folder = folders.spec.relative_to(folders.root)
    places = [
        f" at {(folder / path.relative_to(spec)).as_posix()}:{line}"
        for frame, line in walk_tb(error.__traceback__)
        if (path := Path(frame.f_code.co_filename)).is_relative_to(spec)
    ]
    if (unmet := harness.last_unmet) and "satisfies" in str(error):
        said = f"expected that the agent {unmet.expected}, but it {unmet.verdict.detail}"
    else:
        said = str(error) or "assert False"
    return f"An assertion failed{''.join(places[-1:])}: {said}"


def results_of(harness: Harness) -> list[Result]:
    """What is recorded of a test that has ended: a result for each reply, and at least one for each case."""
    case, fault = harness.case, harness.fault
    if harness.blocked:
        fault = Fault("error", harness.blocked)
    if harness.is_generated and harness.results and not fault:
        return harness.results
    status = worst_status([status_of(harness), fault.status if fault else "pass"])
    # An exception's message may hold half a character, which JSON cannot.
    reason = fault.reason.encode(errors="backslashreplace").decode() if fault else ""
    reason = harness.suite.secrets.mask_text(reason)
    verdict = Verdict(status, reason)
    own = Graded("case" if harness.is_generated else HAND_WRITTEN, "passes the test", verdict)
    no_reply = Transcript((), error=reason) if fault and status == "error" else None
    bare = Result(case.id, case.clause, case.kind, status, (own,), transcript=no_reply, tags=case.tags)
    played = [
        replace(result, status=status, checks=(*result.checks, own)) if result.status == "pass" else result
        for result in harness.results
    ]
    others = [replace(bare, case=each.id, clause=each.clause, kind=each.kind) for each in harness.cases[1:]]
    return (played or [bare]) + others


def results_if_lost(harness: Harness) -> list[Result]:
    lost = Transcript((), error="The worker that ran this test crashed.")
    return [Result(case.id, case.clause, case.kind, "error", (), transcript=lost) for case in harness.cases]
