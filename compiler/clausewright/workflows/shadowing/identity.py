"""Which shadow windows speak for the candidate exactly as it stands."""

from collections.abc import Iterator
from fnmatch import fnmatch

from msgspec.structs import replace

from clausewright.history.baselines import Baseline
from clausewright.history.recording import new_run_id
from clausewright.history.windows import WRITTEN, Window, read_pairs, sittings
from clausewright.plan import Plan
from clausewright.run.digests import digest_of, file_digest, files_digest
from clausewright.workspace.project import Project

# Cases, records and logs are no part of the agent, unless it is seen to read them.
_NOT_THE_AGENT = (
    *(".*", "__pycache__/", "baselines/", "cases/", "cases.yaml", "suite.yaml", "*.lock", "test_*.py"),
    *("conftest.py", "calibration*", "*.jsonl", "*.csv", "*.log", "*~"),
)


def prompt_version(plan: Plan) -> str:
    return plan.suite.prompt_version or plan.version


def new_window(project: Project, plan: Plan, baseline: Baseline, live_source: str) -> Window:
    return Window(
        id=new_run_id(),
        spec=plan.name,
        baseline=baseline.seal,
        live_version=baseline.prompt_version,
        live_document=baseline.document_version,
        live_source=live_source,
        candidate_version=prompt_version(plan),
        candidate_digest=_digest(project, plan),
        candidate_files={path: file_digest(project.root, path) for path in _beside(project, plan.folder)},
    )


def windows_since(project: Project, name: str, baseline: Baseline) -> list[Window]:
    """Oldest first."""
    seal = baseline.seal
    return list({w.id: w for w, _ in sittings(project.root, name) if w.baseline == seal}.values())


def changed_since(project: Project, plan: Plan, window: Window) -> list[str]:
    used = [each for pair in read_pairs(project.root, window).values() for each in pair.files.items()]
    written = {path for path, digest in used if digest == WRITTEN}
    then = dict.fromkeys(_beside(project, plan.folder)) | window.candidate_files
    changed = {path for path, digest in (*then.items(), *used) if file_digest(project.root, path) != digest}
    if changed <= written and _digest(project, plan) != window.candidate_digest:
        return [f"{plan.folder}/suite.yaml or a file that it names"]
    return sorted(changed - written)


def _digest(project: Project, plan: Plan) -> str:
    return digest_of([files_digest(project.root, plan), replace(plan.suite, retired={})])


def _beside(project: Project, folder: str) -> Iterator[str]:
    for name in project.files.names(folder):
        if not any(fnmatch(name, pattern) for pattern in _NOT_THE_AGENT):
            path = f"{folder}/{name}"
            yield from _beside(project, path[:-1]) if name.endswith("/") else [path]
