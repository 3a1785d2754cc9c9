"""Which shadow windows speak for the candidate exactly as it stands."""

from collections.abc import Iterable, Iterator
from fnmatch import fnmatch

from msgspec.structs import replace

from clausewright.history.baselines import Baseline
from clausewright.history.windows import Window, sittings
from clausewright.model.suite import Shadow
from clausewright.plan import Plan
from clausewright.run.digests import digest_of, file_digest, files_digest
from clausewright.workspace.project import Project

# Cases, records and logs are no part of the agent. Tables that it is given are in `candidate_digest`.
_NOT_THE_AGENT = (
    *(".*", "__pycache__/", "baselines/", "cases/", "cases.yaml", "suite.yaml", "*.lock", "test_*.py"),
    *("conftest.py", "calibration*", "*.jsonl", "*.csv", "*.log", "*~"),
)


def prompt_version(plan: Plan) -> str:
    return plan.suite.prompt_version or plan.version


def candidate_digest(project: Project, plan: Plan) -> str:
    settings = replace(plan.suite, retired={}, shadow=Shadow())
    return digest_of([files_digest(project.root, plan), settings])


def candidate_files(project: Project, plan: Plan, imported: Iterable[str]) -> dict[str, str | None]:
    paths = {*_beside(project, plan.folder), *imported}
    return {path: file_digest(project.root, path) for path in sorted(paths)}


def windows_since(project: Project, name: str, baseline: Baseline) -> list[Window]:
    """Oldest first."""
    seal = baseline.seal
    return list({w.id: w for w, _ in sittings(project.root, name) if w.baseline == seal}.values())


def changed_since(project: Project, plan: Plan, window: Window) -> list[str]:
    now = candidate_files(project, plan, window.candidate_files)
    changed = [path for path, digest in now.items() if window.candidate_files.get(path) != digest]
    if not changed and candidate_digest(project, plan) != window.candidate_digest:
        return [f"{plan.folder}/suite.yaml or a file that it names"]
    return changed


def _beside(project: Project, folder: str) -> Iterator[str]:
    for name in project.files.names(folder):
        if not any(fnmatch(name, pattern) for pattern in _NOT_THE_AGENT):
            path = f"{folder}/{name}"
            yield from _beside(project, path[:-1]) if name.endswith("/") else [path]
