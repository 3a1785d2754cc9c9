"""Changes to an author's files that leave every other byte alone."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from typing import Any

from clausewright.cases.composing import compose
from clausewright.cases.problems import CANNOT_EDIT
from clausewright.cases.rules import clause_id
from clausewright.model.diagnostics import DiagnosticError, Place
from clausewright.workspace.files import decode

_NUMBER = re.compile(r"[0-9]+[a-zA-Z]?(\.[0-9]+[a-zA-Z]?)*(?=\.?\s*['\"]*$)")


def append_entries(original: bytes | None, entries_yaml: str, path: str = "cases.yaml") -> bytes:
    """The file with these top-level list entries after its own, in its line ends and indentation."""
    original = original or b""
    text = decode(original, path)
    entries_yaml = entries_yaml.strip("\n") + "\n"
    before, added = _entries(path, text), _entries(path, entries_yaml)
    if before is not None and added is not None:
        ending = re.search(rb"\r\n|\r|\n", original)
        margin = re.search(r"(?m)^( *)-(\s|$)", text)
        indented = re.sub(r"(?m)^(?=.)", margin[1] if margin else "", entries_yaml)
        unfinished = "\n" if text and not text.endswith("\n") else ""
        blank = "\n" if text.strip() and not text.endswith("\n\n") else ""
        # A blank line would join a last `|+` block, and a list in brackets can only be followed by another.
        for gap in (blank, "", "---\n"):
            addition = unfinished + gap + indented
            if _entries(path, text + addition) == before + added:
                return original + addition.encode().replace(b"\n", ending[0] if ending else b"\n")
    message = "skeletons cannot be added to this file without changing what it says"
    raise DiagnosticError(CANNOT_EDIT.at(Place(path), message, "Make it a YAML list of `- clause:` entries."))


def _entries(path: str, text: str) -> list[Any] | None:
    composed = compose(path, text)
    if composed.whole and all(isinstance(document, list | None) for document in composed.documents):
        return [entry for document in composed.documents for entry in document or ()]
    return None


def renumber(original: bytes, path: str, moves: dict[str, str]) -> bytes:
    """The file with each clause that it names moved, all at once, so that two clauses can swap."""
    text = decode(original, path)
    if path.endswith(".py"):
        from clausewright.cases.handwritten import marked_clauses

        named = marked_clauses(path, text)
    else:
        named = _clauses_of_cases(path, text)
    mark = BOM_UTF8 if original.startswith(BOM_UTF8) else b""
    lines = [line.decode() for line in original.removeprefix(mark).splitlines(keepends=True)]
    for place, written in sorted(set(named), reverse=True):
        if new := moves.get(clause_id(written) or ""):
            line, start = lines[place.line - 1], place.column - 1
            number = _NUMBER.search(line, start, start + place.width)
            if number is None:
                fix = f"Change it to {new} by hand."
                raise DiagnosticError(CANNOT_EDIT.at(place, "this clause number cannot be rewritten", fix))
            lines[place.line - 1] = line[: number.start()] + new.removeprefix("§") + line[number.end() :]
    return mark + "".join(lines).encode()


def _clauses_of_cases(path: str, text: str) -> Iterator[tuple[Place, str]]:
    composed = compose(path, text)
    if not composed.whole:
        raise DiagnosticError(*composed.diagnostics)
    for number, document in enumerate(composed.documents):
        for index, entry in enumerate(document if isinstance(document, list) else ()):
            if isinstance(entry, dict) and isinstance(entry.get("clause"), str):
                yield composed.places.find((number, index, "clause")), entry["clause"]
