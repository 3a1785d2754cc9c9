"""How each case of a run fared on each criterion: all that a comparison needs, without the transcripts."""

from collections.abc import Iterable
from math import isfinite

from msgspec import Struct

from clausewright.model.results import Graded, Result, Verdict


class Mark(Struct, frozen=True, omit_defaults=True, gc=False):
    """Verdicts on one criterion, counted. There is deliberately no sum over several criteria."""

    passed: int = 0
    failed: int = 0
    errors: int = 0
    ungraded: int = 0  # not asked, not exercised or not assessable
    points: float = 0.0  # a check that gives no score earns 1 for a pass and 0 for a failure

    @property
    def status(self) -> str:
        return "error" if self.errors else "fail" if self.failed else "pass" if self.passed else "not graded"

    @property
    def failures(self) -> int:
        return self.failed + self.errors

    @property
    def graded(self) -> int:
        return self.passed + self.failures

    @property
    def failure_rate(self) -> float:
        return self.failures / self.graded if self.graded else 0.0

    @property
    def scored(self) -> bool:
        return self.points != self.passed

    @property
    def mean(self) -> float | None:
        """An error earns nothing, so that a crash can only lower the mean."""
        return round(self.points / self.graded, 6) if self.graded else None

    def plus(self, other: "Mark", times: int = 1) -> "Mark":
        return Mark(
            self.passed + other.passed * times,
            self.failed + other.failed * times,
            self.errors + other.errors * times,
            self.ungraded + other.ungraded * times,
            round(self.points + other.points * times, 9),
        )


Marks = dict[str, Mark]  # by criterion
NOTHING = Mark()
_UNSCORED = {"pass": Mark(passed=1, points=1.0), "fail": Mark(failed=1), "error": Mark(errors=1)}


class Group(Struct, frozen=True):
    """Cases that fared alike. Most do, so a large run has few groups and is compared a set at a time."""

    marks: Marks
    cases: list[str]

    @property
    def key(self) -> frozenset[tuple[str, Mark]]:
        return frozenset(self.marks.items())


Scorecard = list[Group]


def failed_checks(result: Result) -> list[Graded]:
    """An error counts as a failure here, as it does in a Mark."""
    return [check for check in result.checks if check.verdict.status in ("fail", "error")]


def _mark(verdict: Verdict) -> Mark:
    mark = _UNSCORED.get(verdict.status) or Mark(ungraded=1)
    score = verdict.score  # NaN is stored as null, and so must count as none
    if score is None or not isfinite(score) or verdict.status not in ("pass", "fail"):
        return mark
    return Mark(mark.passed, mark.failed, points=float(score))


def marks_by_case(graded: Iterable[tuple[str, Iterable[Graded]]]) -> dict[str, Marks]:
    """Adds up each case's trials."""
    cases: dict[str, Marks] = {}
    for case, checks in graded:
        marks = cases.setdefault(case, {})
        for check in checks:
            mark, earlier = _mark(check.verdict), marks.get(check.criterion)
            marks[check.criterion] = earlier.plus(mark) if earlier else mark
    return cases


def scorecard(cases: dict[str, Marks]) -> Scorecard:
    alike: dict[frozenset[tuple[str, Mark]], list[str]] = {}
    for case, marks in cases.items():
        alike.setdefault(frozenset(marks.items()), []).append(case)
    return [Group(cases[members[0]], members) for members in alike.values()]


def totals(card: Scorecard) -> Marks:
    total: Marks = {}
    for group in card:
        for criterion, mark in group.marks.items():
            total[criterion] = total.get(criterion, NOTHING).plus(mark, len(group.cases))
    return total
