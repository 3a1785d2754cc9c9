"""Where a project keeps its specs and what is made from them."""

import os
import posixpath
from typing import NamedTuple

from clausewright.model.diagnostics import UsageError, did_you_mean
from clausewright.workspace.files import DiskFiles, Files
from clausewright.workspace.settings import read_folders

DOCUMENT = "spec.md"
CASE_FILE = "cases.yaml"
LOCK_FILE = "reviewed.lock"


class Project(NamedTuple):
    root: str  # absolute; the rest are relative to it
    files: Files
    specs: str = "specs"
    generated: str = "generated"
    docs: str | None = None

    def spec_folder(self, name: str) -> str:
        return f"{self.specs}/{name}"

    def generated_folder(self, name: str) -> str:
        return f"{self.generated}/{name}"

    def subfolders(self, folder: str) -> list[str]:
        """Those that are not hidden."""
        names = self.files.names(folder)
        return [name[:-1] for name in names if name[-1] == "/" and name[0] != "." and name != "__pycache__/"]

    def spec_name(self, argument: str) -> str:
        """A spec may be named by its folder or its document, as a shell completes them."""
        path = posixpath.normpath(argument.replace(os.sep, "/"))
        return path.removeprefix(f"{self.specs}/").removesuffix(f"/{DOCUMENT}")

    def spec_names(self, wanted: tuple[str, ...] = ()) -> list[str]:
        """Every spec's name, or the wanted ones, which must exist."""
        folders = self.subfolders(self.specs)
        names = [name for name in folders if DOCUMENT in self.files.names(self.spec_folder(name))]
        wanted = tuple(map(self.spec_name, wanted))
        for name in wanted:
            if name not in names:
                raise UsageError(f"There is no {self.spec_folder(name)}/spec.md. {did_you_mean(name, names)}")
        return list(dict.fromkeys(wanted)) or names


def open_project(root: str | os.PathLike[str] = ".", files: Files | None = None) -> Project:
    """Raises DiagnosticError where the settings are wrong."""
    files = files or DiskFiles(root)
    return Project(os.path.realpath(root), files, **read_folders(files))
