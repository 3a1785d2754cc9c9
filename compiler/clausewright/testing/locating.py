"""Which project and suite a path belongs to, wherever pytest was started. It imports nothing heavy."""

import os
from pathlib import Path
from typing import NamedTuple

from clausewright.model.diagnostics import DiagnosticError
from clausewright.workspace.files import DiskFiles
from clausewright.workspace.project import Project, open_project


class Layout(NamedTuple):
    """A project's folders, spelled as pytest spells them: absolute, with links unresolved."""

    root: Path
    specs: Path
    generated: Path

    def is_suite(self, name: str) -> bool:
        """Other tools have folders of these names too, so a suite needs a spec or the compiler's files."""
        folder = self.generated / name
        compiled = all(os.path.isfile(folder / file) for file in ("plan.json", "traceability.json"))
        return compiled or (os.path.isdir(folder) and self.is_spec(name))

    def is_spec(self, name: str) -> bool:
        return os.path.isfile(self.specs / name / "spec.md")

    def suites(self) -> list["SuiteFolders"]:
        """With those that were never compiled, and those whose spec is gone."""
        project = lenient_project(self.root)
        compiled = filter(self.is_suite, project.subfolders(project.generated))
        return [SuiteFolders(self, name) for name in sorted({*project.spec_names(), *compiled})]


class SuiteFolders(NamedTuple):
    layout: Layout
    name: str

    @property
    def root(self) -> Path:
        return self.layout.root

    @property
    def generated(self) -> Path:
        return self.layout.generated / self.name

    @property
    def spec(self) -> Path:
        return self.layout.specs / self.name


def lenient_project(root: Path) -> Project:
    """Wrong settings are a finding of the run, so here they give way to the defaults."""
    try:
        return open_project(root)
    except DiagnosticError:
        return Project(os.path.realpath(root), DiskFiles(root))


class Locator:
    def __init__(self) -> None:
        self._layouts: dict[Path, Layout] = {}

    def layout(self, root: Path) -> Layout:
        if root not in self._layouts:
            project = lenient_project(root)
            self._layouts[root] = Layout(root, root / project.specs, root / project.generated)
        return self._layouts[root]

    def layouts_above(self, path: Path) -> list[Layout]:
        """Of each folder that could be the root of this path's project, nearest first."""
        return [self.layout(folder) for folder in path.parents]

    def project_generating(self, folder: Path) -> Layout | None:
        return next((layout for layout in self.layouts_above(folder) if layout.generated == folder), None)

    def suite_of(self, folder: Path) -> SuiteFolders | None:
        """The suite that has this as its generated folder or as its spec's folder."""
        for layout in self.layouts_above(folder):
            if folder.parent in (layout.generated, layout.specs) and layout.is_suite(folder.name):
                return SuiteFolders(layout, folder.name)
        return None
