"""A plan as pytest modules, one for each section of the document."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from operator import attrgetter
from unicodedata import category

from msgspec import Struct, structs

from clausewright.checks.base import Check
from clausewright.plan import Plan, PlannedCase, PlannedClause, Required
from clausewright.render.environment import render
from clausewright.render.names import module_name, slug
from clausewright.render.scenarios import scenario_lines
from clausewright.workspace.stamps import stamp

# Not "unassigned": that depends on the Python version, and the output must not.
_INVISIBLE = {"Cc", "Cf", "Cs", "Zl", "Zp", "Zs"}
_PLAIN = (str, int, float, bool, type(None))
_kind_slug = cache(slug)


class _Module:
    def __init__(self, section: str) -> None:
        self.section = section
        # By name: the marker's arguments, the docstring and the body, each as Python source.
        self.functions: dict[str, tuple[str, str, str]] = {}
        self.imports: set[str] = set()
        self._assertions: dict[str, str] = {}

    def add_clause(self, clause: PlannedClause, cases: list[PlannedCase]) -> None:
        """A function for each case, and a failing one for each gap."""
        number, quoted_id, docstring = slug(clause.id[1:]), _quoted(clause.id), f'""{_quoted(clause.text)}""'
        under = [f"# Under: {_visible(' > '.join(clause.context))}"] if clause.context else []
        by_kind: dict[str, list[PlannedCase]] = {required.kind: [] for required in clause.required}
        for case in cases:
            by_kind.setdefault(case.kind, []).append(case)
        lacking = {required.kind: required for required in clause.required if required.state != "filled"}
        for kind, its_cases in by_kind.items():
            name, marker = f"test_{number}_{_kind_slug(kind)}", f'{quoted_id}, kind="{kind}"'
            for case in its_cases:
                if body := self._body(case):
                    own_name = name if len(its_cases) == 1 else f"test_{slug(case.id)}"
                    self._add(own_name, f"{marker}, case={_quoted(case.id)}", docstring, under + body)
            if kind in lacking:
                for suffix, why in _gaps(clause, lacking[kind], its_cases):
                    self._add(name + suffix, marker, docstring, [*under, _fail(why)])

    def _body(self, case: PlannedCase) -> list[str]:
        if case.state != "filled":
            return [_fail(case.lacks or f"{case.clause}'s {case.kind} case is {case.state}.")]
        if case.scenario is None:
            return []  # hand-written, so pytest runs it where it stands
        setting = [f"# {label}: {_visible(text.strip())}" for label, text in scenario_lines(case.scenario)]
        return [*setting, "reply = harness.run()", *map(self._assertion, case.checks)]

    def _assertion(self, check: Check) -> str:
        key = Struct.__repr__(check)  # exact, and far quicker than the check's own
        if key not in self._assertions:
            self._assertions[key] = f"assert reply.satisfies({check!r})"
            _note_types(check, self.imports)
        return self._assertions[key]

    def _add(self, name: str, marker: str, docstring: str, body: list[str]) -> None:
        while name in self.functions:
            name = f"{name}_{len(self.functions)}"
        self.functions[name] = marker, docstring, "\n    ".join(body)


def render_tests(plan: Plan, rival_names: list[str]) -> dict[str, bytes]:
    """File name to source."""
    cases: defaultdict[str, list[PlannedCase]] = defaultdict(list)
    for case in plan.cases:
        cases[case.clause].append(case)
    modules: dict[str, _Module] = {}
    for section, clauses in groupby(plan.clauses, attrgetter("section")):
        first, *others = clauses
        key = slug(section) or f"section_{slug(first.id.partition('.')[0])}"
        module = modules.setdefault(key, _Module(section))
        for clause in (first, *others):
            module.add_clause(clause, cases.pop(clause.id, []))

    # A suite with no test would drop out of a run unnoticed, so an empty one keeps a module.
    filled = {key: module for key, module in modules.items() if module.functions}
    files = {}
    for key, module in (filled or {"document": _Module("The document")}).items():
        name = module_name(plan.name, key, rival_names)
        files[f"{name}.py"] = render(
            "tests.py.j2",
            stamp=stamp(name),
            title=_quoted(f"{module.section}, in {plan.document_path}.")[1:-1],
            imports=sorted(module.imports),
            functions=module.functions.items(),
            no_tests=None if filled or plan.complete else _quoted(f"{plan.document_path} does not compile."),
        )
    return files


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
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return f'"{_visible(escaped)}"'
