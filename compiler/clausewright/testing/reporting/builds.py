"""What `clausewright check` holds against each suite of a run."""

from clausewright.build.verdict import check_project
from clausewright.model.diagnostics import Diagnostic, DiagnosticError, UsageError
from clausewright.testing.locating import Layout, SuiteFolders
from clausewright.testing.selection import Selection
from clausewright.workspace.project import open_project


class BuildChecks:
    def __init__(self, selection: Selection) -> None:
        self._selection = selection
        self._by_project: dict[Layout, list[Diagnostic]] = {}

    def diagnostics(self, suite: SuiteFolders) -> list[Diagnostic]:
        """Where the whole generated folder is run, those that belong to no suite count against each."""
        layout = suite.layout
        if not self._selection.includes(layout.generated):
            return _check(layout, (suite.name,))
        if layout not in self._by_project:
            self._by_project[layout] = _check(layout, ())
        found = self._by_project[layout]
        others = [other for other in layout.suites() if other != suite] if found else []
        folders = (folder for other in others for folder in (other.spec, other.generated))
        theirs = tuple(f"{folder.relative_to(layout.root).as_posix()}/" for folder in folders)
        return [each for each in found if not f"{each.place.path}/".startswith(theirs)]


def _check(layout: Layout, names: tuple[str, ...]) -> list[Diagnostic]:
    try:
        project = open_project(layout.root)
    except DiagnosticError as error:
        return list(error.diagnostics)
    try:
        return check_project(project, names)
    except UsageError:
        # The spec is gone and its folder is not known as the compiler's, which only the whole check sees.
        return check_project(project)
