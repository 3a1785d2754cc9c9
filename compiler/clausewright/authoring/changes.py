"""`changes`: what a document says now that it did not say at a commit."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from clausewright.authoring.inspection import Inspected, inspect
from clausewright.authoring.reviewing import difference
from clausewright.model.diagnostics import UsageError
from clausewright.trace.lock import Meaning
from clausewright.trace.moves import find_moves
from clausewright.workspace.git import GitFiles
from clausewright.workspace.project import Project, open_project


class Changes(NamedTuple):
    lines: list[str]
    unversioned: bool  # a document changed and its version did not


def changes_since(project: Project, ref: str, wanted: tuple[str, ...]) -> Changes:
    earlier = open_project(project.root, GitFiles.at(project.root, ref))
    then, now = earlier.spec_names(), project.spec_names()
    if unknown := [name for name in wanted if name not in then and name not in now]:
        raise UsageError(f"There is no spec named {unknown[0]}, now or at {ref}.")
    lines, unversioned = [], False
    for name in wanted or sorted({*then, *now}):
        old = inspect(earlier, name) if name in then else None
        new = inspect(project, name) if name in now else None
        if new:
            new.require_readable()
        found = list(_clause_changes(old, new)) + list(_input_changes(old, new))
        versions = [spec.document.version if spec else "(none)" for spec in (old, new)]
        heading = f"{name} {' → '.join(dict.fromkeys(versions))}"
        if found:
            lines += [heading, *found, ""]
        else:
            retouched = old and new and old.document.text != new.document.text and versions[0] == versions[1]
            rest = " Its layout or commentary did, under the same version." if retouched else ""
            lines.append(f"{heading}: no clause changed since {ref}.{rest}")
        if found and versions[0] == versions[1]:
            unversioned = True
            lines.append(f"error: {name} changed, but its version is still {versions[1]}. Raise `version`.")
    return Changes(lines or ["There is no spec here."], unversioned)


def _clause_changes(old: Inspected | None, new: Inspected | None) -> Iterator[str]:
    before: dict[str, Meaning] = old.traced.review.current if old else {}
    after: dict[str, Meaning] = new.traced.review.current if new else {}
    old_cases, new_cases = _cases_by_clause(old), _cases_by_clause(new)
    moves = find_moves(before, after)
    origins = {number: number for number in after if number in before and number not in moves}
    origins |= {new_number: old_number for old_number, new_number in moves.items()}
    for number, meaning in after.items():
        origin = origins.get(number)
        if origin is None:
            yield f"added     {number}  {meaning.text}"
        elif before[origin].fingerprint != meaning.fingerprint:
            yield f"reworded  {number}" + f" (moved from {origin})" * (origin != number)
            yield from difference(before[origin], meaning)
        elif origin != number:
            yield f"moved     {origin} → {number}  {meaning.text}"
        else:
            continue
        yield f"  cases    {', '.join(new_cases[number]) or 'none'}"
    kept = set(origins.values())
    for number, meaning in before.items():
        if number not in kept:
            yield f"removed   {number}  {meaning.text}"
            yield f"  cases    {', '.join(old_cases[number]) or 'none'}"


def _input_changes(old: Inspected | None, new: Inspected | None) -> Iterator[str]:
    if old and new:
        before, after = old.document.inputs, new.document.inputs
        for name in before | after:
            if before.get(name) != after.get(name):
                yield f"input     {name}: {before.get(name, '(none)')} → {after.get(name, '(none)')}"


def _cases_by_clause(spec: Inspected | None) -> dict[str, list[str]]:
    by_clause = defaultdict(list)
    for case in spec.traced.plan.cases if spec else ():
        by_clause[case.clause].append(case.id)
    return by_clause
