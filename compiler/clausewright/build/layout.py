"""Finding the specs, with those that a slip would otherwise drop from the build."""

from contextlib import suppress

from clausewright.build.problems import MISPLACED_DOCUMENT, NO_SPECS
from clausewright.model.diagnostics import Diagnostic, DiagnosticError, Place
from clausewright.render.names import rivals_among
from clausewright.workspace.files import unreadable
from clausewright.workspace.project import CASE_FILE, DOCUMENT, LOCK_FILE, Project

_PARTS_OF_A_SPEC = {DOCUMENT, CASE_FILE, LOCK_FILE, "cases.yml", "cases/", "suite.yaml", "suite.yml"}
_SEARCH_DEPTH = 4
_NESTING_DEPTH = 2  # less, since every check looks

# Each spec's name, with the others whose test modules could clash with its own.
Specs = dict[str, list[str]]


def find_specs(project: Project) -> Specs:
    """Every folder that holds part of a spec, even if its document is lost."""
    names = [name for name in project.subfolders(project.specs) if _parts(project, project.spec_folder(name))]
    for name in names:
        if not name.isascii() and any("\ud800" <= character <= "\udfff" for character in name):
            raise unreadable(project.spec_folder(name), "its name is not UTF-8", "Rename the folder.")
    return rivals_among(names)


def layout_faults(project: Project, specs: Specs) -> list[Diagnostic]:
    strays = [f"{project.specs}/{DOCUMENT}"] if DOCUMENT in project.files.names(project.specs) else []
    for name in project.subfolders(project.specs):
        if name not in specs:
            strays += _documents_below(project, project.spec_folder(name), _SEARCH_DEPTH)
        else:
            strays += _specs_inside(project, project.spec_folder(name), _NESTING_DEPTH)
    fix = f"Move it, with its cases, to {project.specs}/NAME/{DOCUMENT}."
    faults = [MISPLACED_DOCUMENT.at(Place(path), f"{path} is never compiled", fix) for path in strays]
    if not specs and not strays:
        message = f"there is no {project.specs}/NAME/{DOCUMENT} here"
        fix = "Run this from the project's root, or start a spec with `clausewright init NAME`."
        faults.append(NO_SPECS.at(Place(project.specs), message, fix))
    return faults


def _parts(project: Project, folder: str) -> set[str]:
    return {name.lower() for name in project.files.names(folder)} & _PARTS_OF_A_SPEC


def _specs_inside(project: Project, folder: str, depth: int) -> list[str]:
    """A source may be called spec.md, so only one with cases or a suite beside it is a spec."""
    found = []
    for inner in (f"{folder}/{name}" for name in project.subfolders(folder)):
        with suppress(DiagnosticError):  # an agent may keep what it likes here
            if _parts(project, inner) > {DOCUMENT}:
                found.append(f"{inner}/{DOCUMENT}")
            elif depth > 1:
                found += _specs_inside(project, inner, depth - 1)
    return found


def _documents_below(project: Project, folder: str, depth: int) -> list[str]:
    if DOCUMENT in project.files.names(folder):
        return [f"{folder}/{DOCUMENT}"]
    inner = project.subfolders(folder) if depth else []
    return [path for name in inner for path in _documents_below(project, f"{folder}/{name}", depth - 1)]
