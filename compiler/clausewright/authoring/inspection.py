"""A spec as the compiler understands it, for commands that show or edit it."""

from typing import NamedTuple

from clausewright.build.analysis import understand
from clausewright.build.recording import RecordedFiles
from clausewright.cases import Loaded
from clausewright.cases.rules import clause_id
from clausewright.model.diagnostics import Diagnostic, DiagnosticError, UsageError
from clausewright.model.document import Document
from clausewright.trace import Traced
from clausewright.workspace.project import LOCK_FILE, Project


class Inspected(NamedTuple):
    traced: Traced
    document: Document
    loaded: Loaded
    diagnostics: list[Diagnostic]
    files: RecordedFiles  # as they were read
    lock_as_read: bytes | None

    @property
    def lock_path(self) -> str:
        return f"{self.traced.plan.folder}/{LOCK_FILE}"

    def require_readable(self) -> None:
        """An edit that rests on a file that was only partly understood could lose a link."""
        blocking = ("CW0", "CW1", "CW415") if self.loaded.cases_readable else ("CW0", "CW1", "CW3", "CW415")
        if errors := [d for d in self.diagnostics if d.severity == "error" and d.code.startswith(blocking)]:
            raise DiagnosticError(*errors)


def inspect(project: Project, name: str) -> Inspected:
    files = RecordedFiles(project.files)
    folder = project.spec_folder(name)
    lock = files.read(f"{folder}/{LOCK_FILE}")
    found = understand(files, name, folder)
    return Inspected(found.traced, found.document, found.loaded, found.diagnostics, files, lock)


def clause_number(written: str) -> str:
    number = clause_id(written)
    if number is None:
        raise UsageError(f"`{written}` is not a clause number, such as 5.2.")
    return number
