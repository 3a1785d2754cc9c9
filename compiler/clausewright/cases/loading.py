"""Finding and reading all that an author wrote beside a document."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import Any, NamedTuple

from clausewright.cases.composing import LOST, Composed, compose
from clausewright.cases.definition import record_of
from clausewright.cases.places import Places, YamlOrigin
from clausewright.cases.problems import IGNORED_FILE, PAST_A_LIMIT, WRONG_VALUE
from clausewright.cases.reading import At, Reading
from clausewright.cases.records import at_most_one
from clausewright.model.cases import Case, Entry, HandWritten, Origin
from clausewright.model.diagnostics import Diagnostic, DiagnosticError, Place
from clausewright.model.suite import Suite
from clausewright.workspace.files import Files, read_text

MAX_FOLDER_DEPTH = 8
_NEAR_NAME = re.compile(r"(?i)(case|suite)s?(\.ya?ml)+(\.txt)?|cases/")


class Loaded(NamedTuple):
    suite: Suite
    suite_origin: Origin
    entries: list[Entry]
    tests: list[HandWritten]
    diagnostics: list[Diagnostic]
    cases_readable: bool  # False where some case could not be read at all, so a gap may not be one
    suite_readable: bool  # False where some setting could not be read, so a name may only seem unknown


def load(files: Files, folder: str) -> Loaded:
    """Never raises: what is wrong is in the diagnostics, beside all that could be read."""
    names = files.names(folder)
    found = list(_misnamed(folder, names))
    cases_readable = not any("case" in one.place.path.rpartition("/")[2].lower() for one in found)
    suite, suite_origin, suite_readable = _load_suite(files, folder, found)
    entries: list[Entry] = []
    try:
        for path in case_files(files, folder):
            cases_readable &= _load_cases(_composed(files, path), files, folder, entries, found)
    except DiagnosticError as error:
        found += error.diagnostics
        cases_readable = False
    tests: list[HandWritten] = []
    for path in handwritten_files(files, folder):
        from clausewright.cases.handwritten import find_tests

        marked, faults = find_tests(files, path)
        tests += marked
        found += faults
        cases_readable &= not faults
    # What an alias repeats is reported once.
    diagnostics = sorted(dict.fromkeys(found), key=lambda diagnostic: diagnostic.place)
    return Loaded(suite, suite_origin, entries, tests, diagnostics, cases_readable, suite_readable)


def case_files(files: Files, folder: str) -> list[str]:
    names = files.names(folder)
    below = _walk(files, f"{folder}/cases") if "cases/" in names else []
    first = [f"{folder}/cases.yaml"] if "cases.yaml" in names else []
    return first + [path for path in below if path.lower().endswith((".yaml", ".yml"))]


def handwritten_files(files: Files, folder: str) -> list[str]:
    return [f"{folder}/{name}" for name in files.names(folder) if re.fullmatch(r"test_.*\.py", name)]


def _walk(files: Files, folder: str, depth: int = 0) -> Iterator[str]:
    if depth > MAX_FOLDER_DEPTH:  # as where a link leads back to its own folder
        message = f"folders nest past the limit of {MAX_FOLDER_DEPTH} levels"
        raise DiagnosticError(PAST_A_LIMIT.at(Place(folder), message, "Flatten them."))
    for name in files.names(folder):
        if name.startswith("."):  # an editor's lock or backup
            continue
        if not name.endswith("/"):
            yield f"{folder}/{name}"
        else:
            yield from _walk(files, f"{folder}/{name[:-1]}", depth + 1)


def _misnamed(folder: str, names: list[str]) -> Iterator[Diagnostic]:
    for name in names:
        if _NEAR_NAME.fullmatch(name) and name not in ("cases.yaml", "suite.yaml", "cases/"):
            right = "cases/" if name.endswith("/") else "cases.yaml" if name[0] in "cC" else "suite.yaml"
            fix = f"Move what it holds into {right}." if right in names else f"Rename it to {right}."
            yield IGNORED_FILE.at(Place(f"{folder}/{name.rstrip('/')}"), f"{name} would not be read", fix)


def _composed(files: Files, path: str) -> Composed:
    try:
        return compose(path, read_text(files, path) or "")
    except DiagnosticError as error:
        return Composed([], Places(path, ""), list(error.diagnostics), False)


def _load_suite(files: Files, folder: str, found: list[Diagnostic]) -> tuple[Suite, Origin, bool]:
    composed = _composed(files, f"{folder}/suite.yaml")
    reading = Reading(composed.places, files, folder)
    written = [number for number, document in enumerate(composed.documents) if document is not None]
    for number in written[1:]:
        message = "settings after a second `---` would not be read"
        reading.report(IGNORED_FILE, ((), number), message, "Remove the `---` above this line.")
    first = written[0] if written else 0
    suite = record_of(Suite).read(composed.documents[first], ((), first), reading) if written else Suite()
    misnamed = any("suite" in one.place.path.rpartition("/")[2].lower() for one in found)
    found += composed.diagnostics + reading.found
    readable = composed.whole and not reading.faults and not misnamed
    return Suite() if suite is LOST else suite, YamlOrigin(composed.places, (first,)), readable


def _load_cases(
    composed: Composed, files: Files, folder: str, entries: list[Entry], found: list[Diagnostic]
) -> bool:
    reading = Reading(composed.places, files, folder)
    record = record_of(Case)
    readable = composed.whole
    read: list[Entry] = []
    for number, document in enumerate(composed.documents):
        top: At = ((), number)
        if not isinstance(document, list | None):
            fix = "Start each case with `- clause:`, with no key above the list."
            reading.report(WRONG_VALUE, top, "a case file is a list of cases", fix)
            readable = False
            continue
        for index, written in enumerate(document or ()):
            faults, at = reading.faults, (top, index)
            parts: Any = record.read_parts(written, at, reading)
            if parts is LOST or "clause" not in parts or not parts.get("kind"):
                readable = False
                continue
            if "turns" in written:
                at_most_one(("say", "turns"), written, at, reading)
            origin = YamlOrigin(composed.places, (number, index))
            read.append(Entry(Case(**parts), origin, reading.faults > faults))
    entries += _marked_broken(read, composed.diagnostics)
    found += composed.diagnostics + reading.found
    return readable


def _marked_broken(entries: list[Entry], diagnostics: list[Diagnostic]) -> list[Entry]:
    """An error in the YAML itself breaks the entry that it stands in."""
    errors = [found.place[1:3] for found in diagnostics if found.severity == "error"]
    starts = [entry.origin.place[1:3] for entry in entries] if errors else []
    for index in {bisect_right(starts, error) - 1 for error in errors} - {-1}:
        entries[index] = Entry(entries[index].case, entries[index].origin, broken=True)
    return entries
