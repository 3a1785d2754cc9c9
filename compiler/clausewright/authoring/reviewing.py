"""`review`: a person confirms that a changed clause's cases still test it."""

from collections.abc import Iterator
from difflib import SequenceMatcher

from clausewright.authoring.inspection import Inspected, inspect
from clausewright.build.compiling import compile_project
from clausewright.model.diagnostics import RefusalError, UsageError, did_you_mean
from clausewright.trace.lock import Meaning, render_lock
from clausewright.workspace.files import DiskFiles
from clausewright.workspace.project import Project
from clausewright.workspace.writing import update_atomically


def list_stale(project: Project, names: list[str]) -> Iterator[str]:
    for name in names:
        spec = _settled(project, name)
        for number in filter(spec.traced.review.is_stale, spec.traced.review.current):
            yield _show(spec, number)


def review(project: Project, names: list[str], numbers: list[str]) -> Iterator[str]:
    specs = {name: inspect(project, name) for name in names}
    owners = {number: _owner(specs, number) for number in numbers}
    for name in dict.fromkeys(owners.values()):
        spec = _settled(project, name, specs[name])
        state = spec.traced.review
        stale = tuple(n for n, owner in owners.items() if owner == name and state.is_stale(n))
        for number in (number for number, owner in owners.items() if owner == name):
            yield _show(spec, number) if number in stale else f"{name} {number} has not changed.\n"
        if stale:
            write_lock(project, spec, state.next_lock(set(), reviewed=stale))
            compile_project(project, [name])
            yield f"Recorded {', '.join(stale)} as reviewed in {spec.lock_path}, and compiled {name}."


def write_lock(project: Project, spec: Inspected, clauses: dict[str, Meaning]) -> None:
    path = DiskFiles(project.root).locate(spec.lock_path)
    update_atomically(path, spec.lock_as_read, render_lock(clauses).encode())


def _owner(specs: dict[str, Inspected], number: str) -> str:
    having = [name for name, spec in specs.items() if number in spec.traced.review.current]
    if not having:
        for spec in specs.values():
            spec.require_readable()
        known = [each for spec in specs.values() for each in spec.traced.review.current]
        raise UsageError(f"There is no clause {number}. {did_you_mean(number, known)}".strip())
    stale = [name for name in having if specs[name].traced.review.is_stale(number)]
    if len(stale) > 1:
        raise UsageError(f"{number} is stale in {' and '.join(stale)}. Choose one with --spec.")
    return (stale or having)[0]


def _settled(project: Project, name: str, spec: Inspected | None = None) -> Inspected:
    spec = spec or inspect(project, name)
    spec.require_readable()
    if spec.traced.review.pending or spec.traced.review.orphaned:
        raise RefusalError(f"Clauses of {name} have moved. Run `clausewright renumber` first.")
    return spec


def _show(spec: Inspected, number: str) -> str:
    plan, state = spec.traced.plan, spec.traced.review
    lines = [f"{plan.name} {number}", *difference(state.known[number], state.current[number])]
    for case in plan.cases:
        if case.clause == number:
            lines.append(f"  case     {case.id}: {case.scenario.turns[-1] if case.scenario else case.test}")
    return "\n".join(lines) + "\n"


def difference(old: Meaning, new: Meaning) -> Iterator[str]:
    if old.text == new.text:
        yield f"  says     {new.text}"
    else:
        yield f"  was      {old.text}"
        yield f"  now      {new.text}"
        yield f"  changed  {'; '.join(_changed_words(old.text.split(), new.text.split()))}"
    if old.under != new.under:
        yield f"  under    {' > '.join(old.under) or '(nothing)'}  →  {' > '.join(new.under) or '(nothing)'}"
    for name in sorted(old.inputs.keys() & new.inputs.keys()):
        if old.inputs[name] != new.inputs[name]:
            yield f"  input    {name}: {old.inputs[name]}  →  {new.inputs[name]}"


def _changed_words(old: list[str], new: list[str]) -> Iterator[str]:
    for change, old_start, old_end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        before, after = " ".join(old[old_start:old_end]), " ".join(new[new_start:new_end])
        if change != "equal":
            yield f"{before} → {after}" if before and after else f"+ {after}" if after else f"− {before}"
