"""From a spec's files to its plan: parse, load and trace."""

from typing import NamedTuple

from clausewright import cases
from clausewright.build.layout import CASE_FILE, DOCUMENT, LOCK_FILE
from clausewright.build.problems import NO_DOCUMENT
from clausewright.build.recording import RecordedFiles
from clausewright.build.second_core import both
from clausewright.model.diagnostics import Diagnostic, DiagnosticError, Place, has_errors
from clausewright.model.document import Document
from clausewright.model.suite import Suite
from clausewright.parse import parse_document
from clausewright.plan import FORMAT, Plan
from clausewright.trace import Traced, trace
from clausewright.workspace.files import read_text

_LARGE_DOCUMENT = 60_000  # characters


class Analysis(NamedTuple):
    plan: Plan
    diagnostics: list[Diagnostic]
    updates: dict[str, tuple[bytes | None, bytes]]
    appended: int = 0
    # What the plan was made from. None where the document could not be read.
    traced: Traced | None = None
    document: Document | None = None
    loaded: cases.Loaded | None = None


def analyse(
    files: RecordedFiles, name: str, folder: str, append_skeletons: bool, faults: list[Diagnostic]
) -> Analysis:
    """Raises DiagnosticError where the document cannot be read at all."""
    try:
        text = _document_text(files, folder)
    except DiagnosticError as error:
        raise DiagnosticError(*error.diagnostics, *cases.load(files, folder).diagnostics) from error
    parsed, loaded = both(
        lambda: parse_document(f"{folder}/{DOCUMENT}", text),
        lambda: cases.load(files, folder),
        large=len(text) > _LARGE_DOCUMENT,
    )
    document, syntax = parsed
    found = [*faults, *syntax]
    traced = _trace(name, folder, files, document, loaded, found)
    updates: dict[str, tuple[bytes | None, bytes]] = {}
    appended = 0
    # What is missing or reviewed cannot be told from files that were only partly understood.
    in_cases = [each for each in loaded.diagnostics if each.place.path.startswith(f"{folder}/cases")]
    is_sound = loaded.cases_readable and not has_errors([*found, *in_cases])

    if is_sound and append_skeletons and traced.skeletons:
        from clausewright.cases.editing import append_entries
        from clausewright.render.skeletons import render_skeletons

        path = f"{folder}/{CASE_FILE}"
        try:
            updates[path] = (
                files.read(path),
                append_entries(files.read(path), render_skeletons(traced.skeletons)),
            )
        except DiagnosticError as error:
            found += error.diagnostics
        else:
            appended = len(traced.skeletons)
            files.suppose(path, updates[path][1])
            loaded = cases.load(files, folder)
            if not loaded.cases_readable:
                raise RuntimeError(f"the new skeletons would break {path}: {loaded.diagnostics[:1]}")
        traced = _trace(name, folder, files, document, loaded, found)

    lock_path = f"{folder}/{LOCK_FILE}"
    if is_sound and traced.lock is not None and traced.lock != read_text(files, lock_path):
        updates[lock_path] = files.read(lock_path), traced.lock.encode()
        files.suppose(lock_path, traced.lock.encode())
    diagnostics = [*found, *loaded.diagnostics, *traced.diagnostics]
    return Analysis(traced.plan, diagnostics, updates, appended, traced, document, loaded)


def _trace(
    name: str,
    folder: str,
    files: RecordedFiles,
    document: Document,
    loaded: cases.Loaded,
    found: list[Diagnostic],
) -> Traced:
    return trace(name, folder, files, document, loaded, [*found, *loaded.diagnostics])


def _document_text(files: RecordedFiles, folder: str) -> str:
    names = files.names(folder)
    # By its exact name: macOS would open Spec.md, and the build would then fail only on Linux.
    text = read_text(files, f"{folder}/{DOCUMENT}") if DOCUMENT in names else None
    if text is None:
        documents = [each for each in names if each.lower().startswith("spec") and each != DOCUMENT]
        fix = (
            f"Rename {documents[0]} to {DOCUMENT}."
            if documents
            else "Restore it, or delete the whole folder."
        )
        raise DiagnosticError(
            NO_DOCUMENT.at(Place(f"{folder}/{DOCUMENT}"), f"{folder}/ has no {DOCUMENT}", fix)
        )
    return text


def failed_analysis(name: str, folder: str, reasons: list[Diagnostic]) -> Analysis:
    """A plan with nothing in it but why, to take the place of the last good one."""
    plan = Plan(
        format=FORMAT,
        name=name,
        folder=folder,
        title=name,
        version="",
        digest="",
        complete=False,
        errors=tuple(f"{each.place.path}:{each.place.line}: {each.message}" for each in reasons),
        inputs={},
        sources={},
        actions={},
        suite=Suite(),
        clauses=[],
        cases=[],
        rules=[],
        bands=[],
    )
    return Analysis(plan, reasons, {})
