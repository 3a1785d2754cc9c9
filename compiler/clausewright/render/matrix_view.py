"""What every format of the matrix says, in plain words, worked out once."""

from collections import defaultdict
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct

from clausewright.model.wording import counted
from clausewright.plan import Boundary, Plan, PlannedCase, PlannedClause, Required, RunRule
from clausewright.render.markup import GOOD_STATES
from clausewright.render.scenarios import Line, scenario_lines

_UNFILLED = {"missing": "is missing", "skeleton": "is still a skeleton", "stale": "is stale"}


class Row(Struct, frozen=True, gc=False):
    """A case of a clause, or the place of one that is missing or not needed."""

    kind: str  # empty where the clause requires nothing
    state: str
    case: str  # its id, or empty
    scenario: list[Line]
    asserts: tuple[str, ...] = ()


class Entry(Struct, frozen=True, gc=False):
    """A clause, with all that tests it."""

    clause: PlannedClause
    state: str
    rows: list[Row]
    boundaries: list[Boundary]

    @property
    def wording(self) -> str:
        """With what it stands under: below "The agent does not:", its text alone reads as its opposite."""
        return " › ".join((*self.clause.context, self.clause.text))

    @property
    def lacks(self) -> list[str]:
        """Why the clause is not covered."""
        reasons = []
        for required in self.clause.required:
            if required.state != "filled":
                case = f"The `{required.kind}` case"
                unfilled = [each for each in required.boundaries if each.state != "filled"]
                by_boundary = [f"{case} in which {each.text}, {_UNFILLED[each.state]}." for each in unfilled]
                reasons += by_boundary or [f"{case} {_UNFILLED[required.state]}."]
        return reasons or ["It has an error."]


class Section(NamedTuple):
    title: str
    entries: list[Entry]

    @property
    def gaps(self) -> list[str]:
        return [entry.clause.id for entry in self.entries if entry.state not in GOOD_STATES]


class Rule(NamedTuple):
    clause: str
    asserts: str
    graded_on: str


class MatrixView:
    meaning = "A clause is covered when every case that it requires is written and current. No run is shown."

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.asserts = {case.id: tuple([check.describe() for check in case.checks]) for case in plan.cases}
        self._cases: defaultdict[str, list[PlannedCase]] = defaultdict(list)
        for case in plan.cases:
            self._cases[case.clause].append(case)
        self._bands = {band.clause: band for band in plan.bands}
        self.sections = [
            Section(title, [self._entry(clause) for clause in clauses])
            for title, clauses in groupby(plan.clauses, attrgetter("section"))
        ]
        self.entries = [entry for section in self.sections for entry in section.entries]
        self.gaps = [entry for entry in self.entries if not entry.clause.covered]
        self.rules = [Rule(r.clause, r.check.describe(), _graded_on(r)) for r in plan.rules if r.standing]
        self.complete = plan.complete and not self.gaps and not plan.errors

    @property
    def verdict(self) -> str:
        return "✓ Complete" if self.complete else "✗ Incomplete"

    @property
    def score(self) -> str:
        total, errors = len(self.entries), len(self.plan.errors)
        score = f"{total - len(self.gaps):,} of {counted(total, 'clause')} covered"
        return f"{score}, and {counted(errors, 'error')}" if errors else score

    def _entry(self, clause: PlannedClause) -> Entry:
        by_kind: dict[str, list[Row]] = {required.kind: [] for required in clause.required}
        for case in self._cases[clause.id]:
            row = Row(case.kind, case.state, case.id, _case_lines(case), self.asserts[case.id])
            by_kind.setdefault(case.kind, []).append(row)
        boundaries: list[Boundary] = []
        for required in clause.required:
            boundaries += required.boundaries
            rows = by_kind[required.kind]
            if not rows or (required.state != "filled" and all(r.state != required.state for r in rows)):
                rows.append(self._caseless(clause, required))
        rows = [row for rows in by_kind.values() for row in rows] or [_requires_nothing(clause)]
        return Entry(clause, "covered" if clause.covered else "uncovered", rows, boundaries)

    def _caseless(self, clause: PlannedClause, required: Required) -> Row:
        if band := self._bands.get(clause.id):
            asserts = f"escalates in {band.low}% to {band.high}% of the run's cases"
            return Row(required.kind, required.state, "", [("Needs", "no case")], (asserts,))
        wanted = "a case for each boundary" if required.cases else "a case"
        return Row(required.kind, required.state, "", [("Needs", wanted)])


def _requires_nothing(clause: PlannedClause) -> Row:
    if clause.covered:
        return Row("", "waived", "", [("Needs", "no case")])
    return Row("", "error", "", [("Needs", "its error put right")])


def _graded_on(rule: RunRule) -> str:
    graded_on = "every answer" if rule.on_answers else "every conversation"
    return f"{graded_on}; one must exercise it" if rule.must_be_exercised else graded_on


def _case_lines(case: PlannedCase) -> list[Line]:
    lines = scenario_lines(case.scenario) if case.scenario else []
    if case.test:
        lines.append(("Hand-written", case.test))
    if case.lacks:
        lines.append(("Lacks", case.lacks))
    if case.note:
        lines.append(("Note", case.note))
    if case.reason:
        lines.append(("Changed", case.reason))
    if case.tags:
        lines.append(("Tags", ", ".join(case.tags)))
    return lines
