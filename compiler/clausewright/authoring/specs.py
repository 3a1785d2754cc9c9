"""Writing a new spec, and numbering one in place."""

import os
import re

from clausewright import cases
from clausewright.authoring.numbering import number_text
from clausewright.model.diagnostics import DiagnosticError, RefusalError, UsageError
from clausewright.trace.lock import read_lock
from clausewright.workspace.files import DiskFiles, decode
from clausewright.workspace.project import DOCUMENT, Project
from clausewright.workspace.writing import update_atomically


def document_path(project: Project, name: str) -> str:
    return f"{project.spec_folder(name)}/{DOCUMENT}"


def check_new_name(project: Project, name: str) -> None:
    if not re.fullmatch(r"\w([\w .-]{0,98}\w)?", name):
        raise UsageError(
            f"`{name}` cannot name a spec. Use letters, digits and hyphens, as in `invoice-review`."
        )
    path = document_path(project, name)
    if os.path.lexists(os.path.join(project.root, path)):
        raise RefusalError(f"{path} already exists, and was left as it is. Choose another name.")


def create_document(project: Project, name: str, text: str) -> None:
    update_atomically(DiskFiles(project.root).locate(document_path(project, name)), None, text.encode())


def number_document(project: Project, name: str) -> list[str]:
    """Returns the numbers that it gave."""
    path = document_path(project, name)
    original = project.files.read(path) or b""
    decode(original, path)  # for its message, where the file is not UTF-8
    numbered, given = number_text(original.decode(), _numbers_referred_to(project, name))
    if given:
        update_atomically(DiskFiles(project.root).locate(path), original, numbered.encode())
    return given


def _numbers_referred_to(project: Project, name: str) -> set[str]:
    """A deleted clause's number is not free while its old cases could pass for a new clause's."""
    folder = project.spec_folder(name)
    written = cases.load(project.files, folder)
    if not written.cases_readable:
        raise DiagnosticError(*written.diagnostics)
    clauses = [entry.case.clause for entry in written.entries] + [test.clause for test in written.tests]
    clauses += read_lock(project.files, folder) or ()
    return {clause.lstrip("§") for clause in clauses}
