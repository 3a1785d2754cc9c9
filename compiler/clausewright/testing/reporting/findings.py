"""A finding on a whole run, and those on its completeness: the build, and tests that were lost."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from clausewright.model.diagnostics import Diagnostic
from clausewright.model.results import Graded, Result, Status, Verdict
from clausewright.model.wording import counted, listed
from clausewright.testing.reporting.tally import Tally
from clausewright.testing.rows import row

MOST_LISTED = 30
_MOST_DIAGNOSTICS = 20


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


def run_error(name: str, expected: str, why: str) -> Finding:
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
    untested = f", so {listed(clauses, MOST_LISTED)} went untested" if clauses else ""
    headline = f"{lost} did not run{untested}."
    lines = [row(case.clause, f"{case.kind}: {case.test or case.id}") for case in cases[:MOST_LISTED]]
    why = (
        "Nothing on the command line left them out. Their file may be gone or fail to load, "
        "or a conftest.py, a plugin or a pytest setting may have dropped them."
    )
    body = "\n".join([*lines, "", "The run was interrupted." if interrupted else why]).strip()
    return Finding("all-ran", "", "complete", "fail", "is tested by every case", headline, body)
