"""How the files that stand differ from what a spec compiles to. `check` reports it; `compile` mends it."""

import posixpath
from itertools import zip_longest
from typing import NamedTuple

from clausewright.build.manifest import Manifest, manifest_path
from clausewright.build.ownership import GeneratedFolder
from clausewright.build.pipeline import Compiled
from clausewright.build.problems import EDITED, IN_THE_WAY, OUT_OF_DATE
from clausewright.model.diagnostics import Diagnostic, DiagnosticError, Place
from clausewright.model.wording import listed
from clausewright.workspace.digests import digest, with_lf
from clausewright.workspace.project import LOCK_FILE, Project

COMPILE_AGAIN = "Run `clausewright compile`, and commit what it changes."


class Differences(NamedTuple):
    outdated: list[str]  # absent, or as an earlier compile left them
    edited: list[Place]
    blocked: dict[str, Diagnostic]  # by path: why it may not be written


def compare(
    project: Project, compiled: Compiled, folder: GeneratedFolder, old: Manifest | None
) -> Differences:
    found = Differences([], [], {})
    manifest = manifest_path(project, compiled.plan.name)
    recorded = old.outputs if old else {}
    for path, wanted in compiled.files.items():
        try:
            present = project.files.read(path)
        except DiagnosticError as error:
            found.blocked[path] = error.diagnostics[0]
            continue
        if present is None:
            found.outdated.append(path)
        elif with_lf(present) == with_lf(wanted):
            continue
        elif not folder.may_overwrite(path):
            message = f"{path} is where a generated file belongs, but Clausewright did not make it"
            found.blocked[path] = IN_THE_WAY.at(Place(path), message, "Move or delete it, and compile again.")
        elif path == manifest and old is None:
            found.edited.append(Place(path))
        elif path in recorded and recorded[path] != digest(present):
            found.edited.append(Place(path, _first_difference(present, wanted)))
        else:
            found.outdated.append(path)
    return found


def findings(
    project: Project, compiled: Compiled, found: Differences, old: Manifest | None
) -> list[Diagnostic]:
    outdated = [*found.outdated, *compiled.updates]
    if old and old.outputs == compiled.manifest.outputs:
        # Another compiler, or an input that changes no output, costs the manifest only its speed.
        outdated = [path for path in outdated if path != manifest_path(project, compiled.plan.name)]
    fix = f"Make the change in {compiled.plan.folder}/ instead. `clausewright compile` restores this file."
    diagnostics = [EDITED.at(place, f"{place.path} has been edited", fix) for place in found.edited]
    if outdated:
        first, *others = outdated
        named = listed([first, *(path.removeprefix(f"{posixpath.dirname(first)}/") for path in others)])
        message = f"{named} {'are' if others else 'is'} out of date or missing{_cause(compiled, old)}"
        diagnostics.append(OUT_OF_DATE.at(Place(first), message, COMPILE_AGAIN))
    return [*found.blocked.values(), *diagnostics]


def _cause(compiled: Compiled, old: Manifest | None) -> str:
    if old is None:
        return ""
    now, ignored = compiled.manifest, ("/", LOCK_FILE)
    changed = [path for path, each in now.inputs.items() if old.inputs.get(path) != each]
    if changed := [path for path in changed if not path.endswith(ignored)]:
        return f", after a change to {listed(changed)}"
    return (
        ", and the last compile was by another version of Clausewright"
        if old.compiler != now.compiler
        else ""
    )


def _first_difference(present: bytes, wanted: bytes) -> int:
    lines = present.splitlines()
    pairs = enumerate(zip_longest(lines, wanted.splitlines()), 1)
    return max(min(next((n for n, (old, new) in pairs if old != new), len(lines)), len(lines)), 1)
