"""What every format of the matrix says, in plain words, worked out once."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from msgspec import UNSET, Struct, json

from clausewright.checks.wording import counted
from clausewright.model.cases import ConditionalResult, Stub
from clausewright.model.scenario import Scenario
from clausewright.plan import Boundary, Plan, PlannedCase, PlannedClause, Required, RunRule

LACKS = "Lacks"
_UNFILLED = {"missing": "is missing", "skeleton": "is still a skeleton", "stale": "is stale"}
_APPROVALS = {"this run": "given for this run", "another run": "given for another run"}
# A quoted phrase is matched so that the backticks in it stay as they were typed.
_CODE = re.compile(r'"[^"]*"|`([^`\n]+)`')

Line = tuple[str, str]  # a label, and its text


class Row(Struct, frozen=True, gc=False):
    """A case of a clause, or the place of one that is missing or not needed."""

    kind: str  # empty where the clause requires nothing
    state: str
    case: PlannedCase | None = None
    scenario: tuple[Line, ...] = ()
    asserts: tuple[str, ...] = ()


class Traced(Struct, frozen=True, gc=False):
    clause: PlannedClause
    rows: list[Row]
    boundaries: list[Boundary]


class Section(NamedTuple):
    title: str
    clauses: list[Traced]
    covered: int


class Rule(NamedTuple):
    clause: str
    asserts: str
    graded_on: str


class MatrixView:
    meaning = "A clause is covered when every case that it requires is written and current. No run is shown."

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.asserts = {case.id: tuple([check.describe() for check in case.checks]) for case in plan.cases}
        self._cases: dict[str, list[PlannedCase]] = {}
        for case in plan.cases:
            self._cases.setdefault(case.clause, []).append(case)
        self._bands = {
            band.clause: f"escalates in {band.low}% to {band.high}% of the run's cases" for band in plan.bands
        }
        self.sections = [
            self._section(title, clauses) for title, clauses in groupby(plan.clauses, attrgetter("section"))
        ]
        self.clauses = [traced for section in self.sections for traced in section.clauses]
        self.gaps = [traced for traced in self.clauses if not traced.clause.covered]
        self.rules = [Rule(r.clause, r.check.describe(), _graded_on(r)) for r in plan.rules if r.standing]
        self.complete = plan.complete and not self.gaps and not plan.errors

    @property
    def verdict(self) -> str:
        return "Complete" if self.complete else "Incomplete"

    @property
    def score(self) -> str:
        total, errors = len(self.clauses), len(self.plan.errors)
        score = f"{total - len(self.gaps)} of {counted(total, 'clause')} covered"
        return f"{score}, and {counted(errors, 'error')}" if errors else score

    def _section(self, title: str, clauses: Iterator[PlannedClause]) -> Section:
        traced = [self._trace(clause) for clause in clauses]
        return Section(title, traced, sum([each.clause.covered for each in traced]))

    def _trace(self, clause: PlannedClause) -> Traced:
        by_kind: dict[str, list[Row]] = {required.kind: [] for required in clause.required}
        for case in self._cases.get(clause.id, ()):
            row = Row(case.kind, case.state, case, _case_lines(case), self.asserts[case.id])
            by_kind.setdefault(case.kind, []).append(row)
        boundaries: list[Boundary] = []
        for required in clause.required:
            boundaries += required.boundaries
            rows = by_kind[required.kind]
            if not rows or (required.state != "filled" and all(r.state != required.state for r in rows)):
                rows.append(self._caseless(clause, required))
        rows = [row for rows in by_kind.values() for row in rows]
        return Traced(clause, rows or [_requires_nothing(clause)], boundaries)

    def _caseless(self, clause: PlannedClause, required: Required) -> Row:
        if clause.id in self._bands:
            return Row(
                required.kind, required.state, None, (("Needs", "no case"),), (self._bands[clause.id],)
            )
        wanted = "a case for each boundary" if required.cases else "a case"
        return Row(required.kind, required.state, None, (("Needs", wanted),))


def lacks(traced: Traced) -> list[str]:
    """Why a clause is not covered."""
    reasons = []
    for required in traced.clause.required:
        if required.state == "filled":
            continue
        unfilled = [boundary for boundary in required.boundaries if boundary.state != "filled"]
        if unfilled:
            reasons += [
                f"The `{required.kind}` case {_UNFILLED[each.state]}, in which {each.text}."
                for each in unfilled
            ]
        else:
            reasons.append(f"The `{required.kind}` case {_UNFILLED[required.state]}.")
    return reasons or ["It has an error."]


def wording(clause: PlannedClause) -> str:
    """With what it stands under: below "The agent does not:", its text alone reads as its opposite."""
    return " › ".join((*clause.context, clause.text)) if clause.context else clause.text


def anchor(clause: str) -> str:
    return "clause-" + clause.removeprefix("§")


def with_code(text: str, escape: Callable[[str], str], code: Callable[[str], str]) -> str:
    """Escaped text, in which what was backticked is set as code."""
    if "`" not in text:
        return escape(text)
    parts: list[str] = []
    position = 0
    for match in _CODE.finditer(text):
        if match[1]:
            parts += escape(text[position : match.start()]), code(match[1])
            position = match.end()
    return "".join(parts) + escape(text[position:])


def show_json(value: Any) -> str:
    return json.format(json.encode(value), indent=0).decode()


def _requires_nothing(clause: PlannedClause) -> Row:
    if clause.covered:
        return Row("", "waived", None, (("Needs", "no case"),))
    return Row("", "error", None, (("Needs", "its error put right"),))


def _graded_on(rule: RunRule) -> str:
    graded_on = "every answer" if rule.on_answers else "every conversation"
    return f"{graded_on}; one must exercise it" if rule.must_be_exercised else graded_on


def _case_lines(case: PlannedCase) -> tuple[Line, ...]:
    lines = _scenario_lines(case.scenario) if case.scenario else []
    if case.test:
        lines.append(("Hand-written", case.test))
    if case.lacks:
        lines.append((LACKS, case.lacks))
    if case.note:
        lines.append(("Note", case.note))
    if case.reason:
        lines.append(("Changed", case.reason))
    if case.tags:
        lines.append(("Tags", ", ".join(case.tags)))
    return tuple(lines)


def _scenario_lines(scenario: Scenario) -> list[Line]:
    lines = [("Says", turn) for turn in scenario.turns if turn]
    if scenario.messages:
        lines[:0] = [("Earlier", message_text(message)) for message in scenario.messages]
    if scenario.confirm and scenario.approval != "none":
        lines.append(("Confirms", scenario.confirm))
    if scenario.facts:
        lines.append(("Facts", _pairs(scenario.facts)))
    if scenario.given:
        lines.append(("Given", _pairs(scenario.given)))
    if scenario.sources:
        lines.append(("Sources", _pairs(scenario.sources)))
    for name, stub in scenario.tools.items():
        lines.append(("Tool", f"{name} {_stub_text(stub)}"))
    if scenario.approval != "none":
        lines.append(("Approval", _APPROVALS[scenario.approval]))
    if scenario.defect:
        lines.append(("Defect", f"{scenario.defect.kind}: {scenario.defect.name}"))
    return lines


def message_text(message: dict[str, Any]) -> str:
    parts = [message.get("content"), message.get("tool_calls")]
    shown = " ".join(part if isinstance(part, str) else show_json(part) for part in parts if part)
    return f"{message.get('role')}: {shown}"


def _pairs(values: dict[str, str]) -> str:
    return ", ".join([f"{name} = {value}" for name, value in values.items()])


def _stub_text(stub: Stub) -> str:
    parts = [f"{_result_text(each)} for {show_json(each.arguments)}" for each in stub.when]
    if stub.table:
        parts.append(f"reads {stub.table}")
    elif stub.raises is not None or stub.returns is not UNSET:
        parts.append(_result_text(stub))
    return "; ".join(parts)


def _result_text(stub: Stub | ConditionalResult) -> str:
    if stub.raises is not None:
        return f"raises {show_json(stub.raises)}"
    return f"returns {show_json(None if stub.returns is UNSET else stub.returns)}"
