"""From a spec's files to its plan: parse, load and trace."""

from collections.abc import Sequence
from typing import NamedTuple

from clausewright import cases
from clausewright.build.problems import NO_DOCUMENT
from clausewright.build.recording import RecordedFiles
from clausewright.build.second_core import both
from clausewright.model.diagnostics import Diagnostic, DiagnosticError, Place, has_errors
from clausewright.model.document import Document
from clausewright.model.suite import Suite
from clausewright.parse import parse_document
from clausewright.plan import FORMAT, Plan
from clausewright.trace import Traced, trace
from clausewright.workspace.files import Files, read_text
from clausewright.workspace.project import CASE_FILE, DOCUMENT, LOCK_FILE

_LARGE_DOCUMENT = 60_000  # characters


class Understood(NamedTuple):
    """A spec's files as they stand."""

    document: Document
    loaded: cases.Loaded
    traced: Traced
    before_cases: list[Diagnostic]  # the document's mistakes, and the caller's faults

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return [*self.before_cases, *self.loaded.diagnostics, *self.traced.diagnostics]


class Analysis(NamedTuple):
    """All that rendering needs, so that the memory of the document and the cases is free for it."""

    plan: Plan
    diagnostics: list[Diagnostic]
    updates: dict[str, tuple[bytes | None, bytes]]
    appended: int = 0


def understand(files: Files, name: str, folder: str, faults: Sequence[Diagnostic] = ()) -> Understood:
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
    return _traced(files, name, folder, document, loaded, [*faults, *syntax])


def _traced(
    files: Files, name: str, folder: str, document: Document, loaded: cases.Loaded, found: list[Diagnostic]
) -> Understood:
    traced = trace(name, folder, files, document, loaded, [*found, *loaded.diagnostics])
    return Understood(document, loaded, traced, found)


def analyse(
    files: RecordedFiles, name: str, folder: str, append_skeletons: bool, faults: Sequence[Diagnostic]
) -> Analysis:
    """The spec as it will be once its case file and its lock are updated."""
    spec = understand(files, name, folder, faults)
    # What is missing or reviewed cannot be told from files that were only partly understood.
    in_cases = [each for each in spec.loaded.diagnostics if each.place.path.startswith(f"{folder}/cases")]
    if not spec.loaded.cases_readable or has_errors([*spec.before_cases, *in_cases]):
        return Analysis(spec.traced.plan, spec.diagnostics, {})

    updates: dict[str, tuple[bytes | None, bytes]] = {}

    def update(path: str, content: bytes) -> None:
        updates[path] = files.read(path), content
        files.suppose(path, content)

    appended = 0
    if append_skeletons and (skeletons := spec.traced.skeletons):
        from clausewright.cases.editing import append_entries
        from clausewright.render.skeletons import render_skeletons

        path, loaded, found = f"{folder}/{CASE_FILE}", spec.loaded, spec.before_cases
        try:
            update(path, append_entries(files.read(path), render_skeletons(skeletons)))
        except DiagnosticError as error:
            found = [*found, *error.diagnostics]
        else:
            appended, loaded = len(skeletons), cases.load(files, folder)
            if not loaded.cases_readable:
                raise RuntimeError(f"the new skeletons would break {path}: {loaded.diagnostics[:1]}")
        spec = _traced(files, name, folder, spec.document, loaded, found)

    lock, lock_path = spec.traced.lock, f"{folder}/{LOCK_FILE}"
    if lock is not None and lock != read_text(files, lock_path):
        update(lock_path, lock.encode())
    return Analysis(spec.traced.plan, spec.diagnostics, updates, appended)


def _document_text(files: Files, folder: str) -> str:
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
