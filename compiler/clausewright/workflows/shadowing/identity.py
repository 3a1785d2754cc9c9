"""Which shadow windows speak for the candidate exactly as it stands."""

from collections.abc import Iterator
from fnmatch import fnmatch

from msgspec.structs import replace

from clausewright.history.baselines import Baseline
from clausewright.history.recording import new_run_id
from clausewright.history.runs import headers, read_end, read_results, run_ids
from clausewright.history.windows import WRITTEN, Window, read_pairs, sittings
from clausewright.plan import Plan
from clausewright.run.digests import digest_of, file_digest, files_digest
from clausewright.workflows.gating.candidate import models_of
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


def why_outdated(project: Project, plan: Plan, window: Window) -> str | None:
    if changed := changed_files(project, plan, window):
        return f"These are not the files that were shadowed. Changed since: {', '.join(changed)}."
    # An alias or a variable can change the model while no file changes, and only a later run shows it.
    then = models_of(pair.candidate.transcript for pair in read_pairs(project.root, window).values())
    now = then and _latest_models(project, plan, after=window.id)
    if now and not then <= now:  # an agent with several models need not have used them all in the window
        was, has = (", ".join(sorted(models)) for models in (then, now))
        return f"This is not the model that was shadowed: {was} answered then, and {has} answers now."
    return None


def changed_files(project: Project, plan: Plan, window: Window) -> list[str]:
    used = [each for pair in read_pairs(project.root, window).values() for each in pair.files.items()]
    written = {path for path, digest in used if digest == WRITTEN}
    then = dict.fromkeys(_beside(project, plan.folder)) | window.candidate_files
    changed = {path for path, digest in (*then.items(), *used) if file_digest(project.root, path) != digest}
    if changed <= written and _digest(project, plan) != window.candidate_digest:
        return [f"{plan.folder}/suite.yaml or a file that it names"]
    return sorted(changed - written)


def _latest_models(project: Project, plan: Plan, after: str) -> set[str]:
    """Of the last whole run of these files, since that id, that had no reply from the cache."""
    root, files = project.root, files_digest(project.root, plan)
    later = [id for id in reversed(run_ids(root, plan.name)) if id > after]
    for header in headers(root, plan.name, later):
        end = read_end(root, header)
        if end and not end.partial and header.agent is None and header.files_digest == files:
            transcripts = [result.transcript for result in read_results(root, header) if result.transcript]
            if not any(each.cached for each in transcripts) and (models := models_of(transcripts)):
                return models
    return set()


def _digest(project: Project, plan: Plan) -> str:
    return digest_of([files_digest(project.root, plan), replace(plan.suite, retired={})])


def _beside(project: Project, folder: str) -> Iterator[str]:
    for name in project.files.names(folder):
        if not any(fnmatch(name, pattern) for pattern in _NOT_THE_AGENT):
            path = f"{folder}/{name}"
            yield from _beside(project, path[:-1]) if name.endswith("/") else [path]
