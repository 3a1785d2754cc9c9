"""What `compile` does: the only place where the build writes or deletes."""

import os
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from clausewright.build.collector import collector_paused
from clausewright.build.layout import Specs, find_specs, layout_faults
from clausewright.build.manifest import Manifest, manifest_path, read_manifest, vouched_score
from clausewright.build.ownership import GeneratedFolder, left_over_copies
from clausewright.build.problems import IN_THE_WAY
from clausewright.build.report import Changes, Report
from clausewright.build.verdict import select, stray_tests
from clausewright.model.diagnostics import Diagnostic, Place
from clausewright.workspace.files import DiskFiles
from clausewright.workspace.problems import UNWRITABLE_FILE
from clausewright.workspace.project import CASE_FILE, Project
from clausewright.workspace.writing import ChangedMeanwhileError, update_atomically, write_atomically

if TYPE_CHECKING:
    from clausewright.build.pipeline import Compiled

_ATTEMPTS = 3


def compile_project(project: Project, names: Sequence[str] = ()) -> Report:
    build = _Build(project)
    report = build.report
    with report.collecting():
        specs = find_specs(project)
        live, gone = select(project, specs, names)
        # First, so that a spec whose name changed only in letter case does not lose its new files on macOS.
        for name in gone:
            with report.collecting():
                build.tidy(GeneratedFolder(project, name, read_manifest(project, name)), (), specs)
        if not names:
            with report.collecting():
                report.diagnostics.extend(layout_faults(project, specs))
                build.remove(left_over_copies(project, specs))
        for name in live:
            with report.collecting():
                build.compile(name, specs)
    return report


class _Build:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.disk = DiskFiles(project.root)
        self.changes = Changes([], [], {})
        self.report = Report([], [], self.changes)

    def compile(self, name: str, specs: Specs) -> None:
        old = read_manifest(self.project, name)
        folder = GeneratedFolder(self.project, name, old)
        if old and (score := vouched_score(self.project, name, specs, old)):
            self.report.diagnostics.extend(old.warnings)
            self.tidy(folder, {*old.outputs, manifest_path(self.project, name)}, specs)
        else:
            with collector_paused():
                compiled = self._compile_and_update(name, specs)
            score = compiled.score
            self.report.diagnostics.extend(compiled.diagnostics)
            self._write_outputs(compiled, folder, old, specs)
        self.report.scores.append(score)

    def _compile_and_update(self, name: str, specs: Specs) -> "Compiled":
        """Compiles, and writes what belongs in the spec's folder. Starts again if an author saved first."""
        from clausewright.build.pipeline import compile_spec

        for _ in range(_ATTEMPTS):
            compiled = compile_spec(self.project, name, specs, append_skeletons=True)
            try:
                for path, (original, content) in compiled.updates.items():
                    update_atomically(self.disk.locate(path), original, content)
                    if path.endswith(CASE_FILE):
                        self.changes.skeletons[path] = compiled.appended
                    else:
                        self.changes.written.append(path)
                return compiled
            except ChangedMeanwhileError:
                fault = _unwritable(path, "it keeps changing while the spec compiles")
            except OSError as error:
                fault = _unwritable(path, error.strerror)
                break
        return compile_spec(self.project, name, specs, faults=[fault])

    def _write_outputs(
        self, compiled: "Compiled", folder: GeneratedFolder, old: Manifest | None, specs: Specs
    ) -> None:
        from clausewright.build.comparison import compare

        found = compare(self.project, compiled, folder, old)
        self.report.diagnostics.extend(found.blocked.values())
        if not folder.is_claimed and any(path.startswith(f"{folder.path}/") for path in found.blocked):
            return  # writing anything would claim the folder, and with it the file that is in the way
        stale = {*found.outdated, *(place.path for place in found.edited)}
        last = manifest_path(self.project, compiled.plan.name)
        failed = set(found.blocked)
        for path, content in compiled.files.items():
            if path in stale and path != last and not self._write(path, content):
                failed.add(path)
        self.tidy(folder, compiled.files, specs)
        if failed:
            # The manifest must not claim a file that this compile did not write.
            written = {path: each for path, each in compiled.manifest.outputs.items() if path not in failed}
            self._write(last, compiled.manifest._replace(outputs=written, score=None).encode())
        elif last in stale:
            self._write(last, compiled.files[last])

    def _write(self, path: str, content: bytes) -> bool:
        if os.path.islink(os.path.join(self.project.root, path)):
            fault = IN_THE_WAY.at(Place(path), f"{path} is a link", "Delete the link, and compile again.")
            self.report.diagnostics.append(fault)
            return False
        with self._reporting(path):
            write_atomically(self.disk.locate(path), content)
            self.changes.written.append(path)
            return True
        return False

    def tidy(self, folder: GeneratedFolder, wanted: Collection[str], specs: Specs) -> None:
        strays = stray_tests(self.project, folder, wanted)
        self.report.diagnostics.extend(stray._replace(severity="warning") for stray in strays)
        left_over = folder.left_over(wanted, specs)
        self.remove(left_over)
        if left_over and not wanted:
            for path in (f"{folder.path}/__pycache__", folder.path):
                with suppress(OSError):  # it holds someone else's files
                    os.rmdir(os.path.join(self.project.root, path))

    def remove(self, paths: list[str]) -> None:
        for path in paths:
            folder, _, name = path.rpartition("/")
            cached = self.disk.names(f"{folder}/__pycache__") if name.endswith(".py") else []
            bytecode = [f"__pycache__/{each}" for each in cached if each.startswith(name[:-2])]
            with self._reporting(path), suppress(FileNotFoundError):
                for each in (*bytecode, name):
                    os.unlink(os.path.join(self.disk.locate(folder), each))
                self.changes.removed.append(path)

    @contextmanager
    def _reporting(self, path: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.report.diagnostics.append(_unwritable(path, error.strerror))


def _unwritable(path: str, why: str | None) -> Diagnostic:
    return UNWRITABLE_FILE.at(
        Place(path), f"cannot change {path}: {why}", "Put that right, and compile again."
    )
