"""A plan as pytest modules, one for each section of the document."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import category

from msgspec import Struct, structs

from clausewright.checks.base import Check
from clausewright.model.scenario import Scenario
from clausewright.plan import Plan, PlannedCase, PlannedClause, Required
from clausewright.render.environment import environment
from clausewright.render.names import module_name, slug
from clausewright.workspace.stamps import stamp

# Not "unassigned": that depends on the Python version, and the output must not.
_INVISIBLE = {"Cc", "Cf", "Cs", "Zl", "Zp", "Zs"}
_PLAIN = (str, int, float, bool, type(None))


class _Function(NamedTuple):
    """Each part is Python source, safe to place as it stands."""

    name: str
    marker: str
    docstring: str
    body: str


class _Module:
    def __init__(self, section: str) -> None:
        self.section = section
        self.functions: dict[str, _Function] = {}
        self.imports: set[str] = set()
        self._assertions: dict[int, str] = {}  # by identity: cases share checks, which may not be hashable

    def assertion(self, check: Check) -> str:
        if id(check) not in self._assertions:
            self._assertions[id(check)] = f"assert reply.satisfies({check!r})"
            _note_types(check, self.imports)
        return self._assertions[id(check)]

    def add(self, wanted_name: str, marker: str, docstring: str, body: list[str]) -> None:
        name = wanted_name
        if name in self.functions:
            name = f"{name}_{len(self.functions)}"
        while name in self.functions:
            name += "_"
        self.functions[name] = _Function(name, marker, docstring, "\n    ".join(body))


def render_tests(plan: Plan, rival_names: list[str]) -> dict[str, str]:
    """File name to source."""
    cases: dict[tuple[str, str], list[PlannedCase]] = defaultdict(list)
    for case in plan.cases:
        cases[case.clause, case.kind].append(case)
    extra_kinds: dict[str, list[str]] = defaultdict(list)
    for clause_id, kind in cases:
        extra_kinds[clause_id].append(kind)

    modules: dict[str, _Module] = {}
    by_section: dict[str, _Module] = {}
    for clause in plan.clauses:
        if clause.section not in by_section:
            key = slug(clause.section) or f"section_{slug(clause.id.partition('.')[0])}"
            by_section[clause.section] = modules.setdefault(key, _Module(clause.section))
        required = {each.kind: each for each in clause.required}
        for kind in dict.fromkeys([*required, *extra_kinds[clause.id]]):
            its_cases = cases.pop((clause.id, kind), [])
            _add_kind(by_section[clause.section], clause, kind, required.get(kind), its_cases)

    # A suite with no test would drop out of a run unnoticed, so an empty one keeps a module.
    filled = {key: module for key, module in modules.items() if module.functions}
    template = environment().get_template("tests.py.j2")
    files = {}
    for key, module in (filled or {"document": _Module("The document")}).items():
        name = module_name(plan.name, key, rival_names)
        files[f"{name}.py"] = template.render(
            stamp=stamp(name),
            title=_quoted(f"{module.section}, in {plan.document_path}.")[1:-1],
            imports=sorted(module.imports),
            functions=module.functions.values(),
            no_tests=None if filled or plan.complete else _quoted(f"{plan.document_path} does not compile."),
        )
    return files


def _add_kind(
    module: _Module, clause: PlannedClause, kind: str, required: Required | None, cases: list[PlannedCase]
) -> None:
    name = f"test_{slug(f'{clause.id[1:]} {kind}')}"
    marker = f"{_quoted(clause.id)}, kind={_quoted(kind)}"
    docstring = f'""{_quoted(clause.text)}""'
    under = [f"# Under: {_visible(' > '.join(clause.context))}"] if clause.context else []
    for case in cases:
        if case.state != "filled":
            body = [_fail(case.lacks or f"{clause.id}'s {kind} case is {case.state}.")]
        elif case.scenario is None:
            continue  # hand-written, so pytest runs it where it stands
        else:
            body = [f"# {_visible(line.strip())}" for line in _setting(case.scenario)]
            body.append("reply = harness.run()")
            body += map(module.assertion, case.checks)
        own_name = name if len(cases) == 1 else f"test_{slug(case.id)}"
        module.add(own_name, f"{marker}, case={_quoted(case.id)}", docstring, under + body)
    if required and required.state != "filled":
        for suffix, why in _gaps(clause, required, cases):
            module.add(name + suffix, marker, docstring, [*under, _fail(why)])


def _setting(scenario: Scenario) -> Iterator[str]:
    """Enough of the scenario to tell one clause's tests apart. plan.json holds all of it."""
    for turn in scenario.turns:
        yield f"The user says: {turn}"
    for label, values in (("Facts", scenario.facts), ("Given", scenario.given)):
        if values:
            yield f"{label}: " + ", ".join(f"{name} = {value}" for name, value in values.items())
    if scenario.approval != "none":
        yield f"Approved for {scenario.approval}: {', '.join(scenario.approves)}"
    if scenario.defect:
        yield f"{scenario.defect.kind.capitalize()}: {scenario.defect.name}"


def _gaps(clause: PlannedClause, required: Required, cases: list[PlannedCase]) -> Iterator[tuple[str, str]]:
    """What is lacking and has no case to fail for it: the end of its function's name, and why it fails."""
    lacking = f"{clause.id} has no {required.kind} case"
    missing = [(n, each) for n, each in enumerate(required.boundaries, 1) if each.state == "missing"]
    for number, boundary in missing:
        yield f"_boundary_{number}", f"{lacking} in which {boundary.text}."
    if not missing and all(case.state == "filled" for case in cases):
        yield ("_gap", f"{lacking} that counts.") if cases else ("", f"{lacking}.")


def _fail(why: str) -> str:
    return f"harness.uncovered({_quoted(why)})"


def _note_types(value: object, names: set[str]) -> None:
    """Adds the names that a value's repr uses."""
    if isinstance(value, dict):
        parts = tuple(value.values())
    elif isinstance(value, (tuple, list)):
        parts = tuple(value)
    elif isinstance(value, Struct):
        names.add(type(value).__name__)
        parts = structs.astuple(value)
    else:
        names.add(repr(value).partition("(")[0].partition(".")[0])  # Decimal('1'), datetime.date(…)
        parts = ()
    for part in parts:
        if not isinstance(part, _PLAIN):
            _note_types(part, names)


def _visible(text: str) -> str:
    """Line ends and invisible characters are spelled out, so that no text becomes or hides code."""
    if text.isprintable():
        return text
    return "".join(ascii(c)[1:-1] if category(c) in _INVISIBLE else c for c in text)


def _quoted(text: str) -> str:
    return '"' + _visible(text.replace("\\", "\\\\").replace('"', '\\"')) + '"'
