"""Telling the files that the compiler made from everyone else's. It overwrites and deletes only its own."""

import posixpath
from collections.abc import Collection
from functools import cached_property

from clausewright.build.manifest import MANIFEST, SIGNATURE, Manifest
from clausewright.workspace.digests import digest
from clausewright.workspace.files import peek
from clausewright.workspace.project import Project
from clausewright.workspace.stamps import is_stamped

PLAN_FILE = "plan.json"
DOCS_FORMATS = (".md", ".html")
# Most of these cannot carry a stamp, so they are the compiler's in any folder that it has written to.
_FIXED_NAMES = {MANIFEST, PLAN_FILE, *(f"traceability.{each}" for each in ("md", "html", "json", "csv"))}


class GeneratedFolder:
    """generated/NAME, as it stands before anything is written."""

    def __init__(self, project: Project, name: str, manifest: Manifest | None) -> None:
        self._project = project
        self._name = name
        self._recorded = manifest.outputs if manifest else {}
        self.path = project.generated_folder(name)
        self._paths = [f"{self.path}/{each}" for each in project.files.names(self.path) if each[-1] != "/"]

    @cached_property
    def is_claimed(self) -> bool:
        """Whether the compiler has written here. Its first write to a folder is the Markdown matrix."""
        return (
            SIGNATURE in peek(self._project.files, f"{self.path}/{MANIFEST}")
            or is_stamped(peek(self._project.files, f"{self.path}/traceability.md"), self._name)
            or any(_bears_own_stamp(self._project, path) for path in self._paths if _is_test(path))
        )

    def may_overwrite(self, path: str) -> bool:
        return path in self._recorded or self._made(path)

    def left_over(self, wanted: Collection[str], specs: Collection[str]) -> list[str]:
        """The compiler's files that are no longer wanted. The manifest, which lists them, comes last."""
        copies = [
            path
            for path in self._recorded
            if path.endswith(DOCS_FORMATS) and not _is_wanted_copy(self._project, path, specs)
        ]
        paths = [path for path in dict.fromkeys(self._paths + copies) if path not in wanted]
        return sorted(filter(self._made, paths), key=lambda path: path.endswith(MANIFEST))

    def stray_tests(self, wanted: Collection[str]) -> list[str]:
        paths = [path for path in self._paths if _is_test(path) and path not in wanted]
        return [path for path in paths if not self._made(path) and (wanted or self.is_claimed)]

    def _made(self, path: str) -> bool:
        folder, name = posixpath.split(path)
        if folder == self.path and name in _FIXED_NAMES:
            return self.is_claimed
        if _is_test(path) and digest(peek(self._project.files, path)) in self._recorded.values():
            return True  # a plain copy of a generated test holds nobody's work
        return (_is_test(path) or folder != self.path) and _bears_own_stamp(self._project, path)


def left_over_copies(project: Project, specs: Collection[str]) -> list[str]:
    """Matrices in the docs folder whose spec is gone."""
    names = project.files.names(project.docs) if project.docs else []
    paths = [f"{project.docs}/{name}" for name in names if name.endswith(DOCS_FORMATS)]
    return [p for p in paths if not _is_wanted_copy(project, p, specs) and _bears_own_stamp(project, p)]


def _is_wanted_copy(project: Project, path: str, specs: Collection[str]) -> bool:
    return posixpath.dirname(path) == project.docs and _stem(path) in specs


def _is_test(path: str) -> bool:
    name = posixpath.basename(path)
    return name.endswith("_test.py") or (name.startswith("test_") and name.endswith(".py"))


def _bears_own_stamp(project: Project, path: str) -> bool:
    return is_stamped(peek(project.files, path), _stem(path))


def _stem(path: str) -> str:
    return posixpath.basename(path).rpartition(".")[0]
