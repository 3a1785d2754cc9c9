"""`explain`: a clause with what it requires and why, or a diagnostic code."""

from collections.abc import Iterator
from importlib import import_module
from importlib.resources import files
from textwrap import fill

from clausewright.authoring.inspection import Inspected, inspect
from clausewright.checks.wording import DOES
from clausewright.clauses.escalation import NEAR_MISS
from clausewright.clauses.expectations import INGREDIENTS
from clausewright.clauses.kinds import Kind
from clausewright.model.diagnostics import Problem, UsageError, did_you_mean
from clausewright.plan import PlannedCase, PlannedClause, Required
from clausewright.workspace.project import Project

_WIDTH = 100


def problems() -> dict[str, Problem]:
    packages = (
        each.name for each in files("clausewright").iterdir() if each.joinpath("problems.py").is_file()
    )
    modules = (import_module(f"clausewright.{package}.problems") for package in packages)
    found = {each for module in modules for each in vars(module).values() if isinstance(each, Problem)}
    return {problem.code: problem for problem in sorted(found)}


def explain_code(code: str) -> str:
    known = problems()
    if code not in known:
        raise UsageError(f"There is no diagnostic {code}. {did_you_mean(code, list(known))}".strip())
    problem = known[code]
    return f"{problem.severity} {code}: {problem.title}\n\n{fill(problem.explanation, _WIDTH)}"


def explain_clause(project: Project, names: list[str], number: str) -> str:
    specs = [inspect(project, name) for name in names]
    clauses = [(spec, clause) for spec in specs for clause in spec.traced.plan.clauses]
    found = ["\n".join(_describe(spec, clause)) for spec, clause in clauses if clause.id == number]
    if not found:
        for spec in specs:
            spec.require_readable()
        nearest = did_you_mean(number, [clause.id for _, clause in clauses])
        raise UsageError(f"There is no clause {number}. {nearest}".strip())
    return "\n\n".join(found)


def _describe(spec: Inspected, clause: PlannedClause) -> Iterator[str]:
    plan, demands = spec.traced.plan, spec.traced.demands[clause.id]
    place = next(each.place for each in spec.document.clauses if each.id == clause.id)
    state = "covered" if clause.covered else "NOT COVERED"
    yield f"{plan.name} {clause.id} ({clause.section}, {place.path}:{place.line}): {state}"
    yield f"  {' > '.join((*clause.context, clause.text))}"
    for found in spec.diagnostics:
        if found.clause == clause.id and found.code.startswith("CW2"):  # those of its cases are shown below
            yield f"  {found.severity} {found.code}: {found.message}"
    if clause.form is None:
        yield "\nIt cannot be read. `clausewright check` says why."
    elif not clause.required:
        yield "\nIt says that there is none, so it requires no case."
    if demands.rule and demands.rule.every_run:
        replies = "answer" if demands.rule.on_answers else "conversation"
        yield f"\nA standing rule: in every {replies} of a run, the agent {demands.rule.check.describe()}."
    kinds = {kind.name: kind for kind in (NEAR_MISS, *demands.kinds)}
    cases = {case.id: case for case in plan.cases if case.clause == clause.id}
    for required in clause.required:
        yield ""
        yield from _describe_kind(kinds[required.kind], required)
        for case_id in required.cases:
            yield from _describe_case(cases[case_id])


def _describe_kind(kind: Kind, required: Required) -> Iterator[str]:
    yield f"{kind.name}: {required.state}"
    yield f"  Why: {kind.why}"
    yield f"  {kind.scenario}"
    if kind.checks:
        yield f"  Always asserted: the agent {'; '.join(check.describe() for check in kind.checks)}."
    if kind.usual_outcome:
        yield f"  Unless the case names another outcome, it {DOES[kind.usual_outcome]}."
    yield from (f"  Its `expect` must give {INGREDIENTS[ingredient]}." for ingredient in kind.brings)
    yield from (f"  Boundary ({boundary.state}): {boundary.text}" for boundary in required.boundaries)


def _describe_case(case: PlannedCase) -> Iterator[str]:
    yield f"  Case {case.id} ({case.state})"
    if case.scenario:
        yield from (f"    says: {turn.strip()}" for turn in case.scenario.turns)
        if facts := case.scenario.facts | case.scenario.given:
            yield f"    facts: {', '.join(f'{name} = {value}' for name, value in facts.items())}"
        yield from (f"    asserts: {check.describe()}" for check in case.checks)
    else:
        yield f"    hand-written: {case.test}"
    if case.lacks:
        yield f"    {case.lacks}"
