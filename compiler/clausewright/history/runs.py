"""Finds recorded runs and reads them back."""

import os
from collections.abc import Iterator
from contextlib import suppress

import msgspec

from clausewright.history.encoding import decode_versioned
from clausewright.history.journal import read_heading, read_lines
from clausewright.history.recording import (
    FORMAT,
    RUNS,
    Heading,
    Line,
    StoredScorecard,
    run_path,
    scorecard_path,
)
from clausewright.history.scorecard import Scorecard, marks_by_case, scorecard
from clausewright.model.diagnostics import RefusalError, UsageError, did_you_mean
from clausewright.model.results import Result, Run, RunEnd, RunHeader
from clausewright.workspace.project import Project

Root = str | os.PathLike[str]
_LONGEST_END = 256


def file_names(folder: str) -> list[str]:
    try:
        return sorted(os.listdir(folder))
    except (FileNotFoundError, NotADirectoryError):
        return []


def file_stems(folder: str, suffix: str) -> list[str]:
    return [name.removesuffix(suffix) for name in file_names(folder) if name.endswith(suffix)]


def recorded_specs(root: Root) -> list[str]:
    return file_names(os.path.join(root, RUNS))


def specs_named(project: Project, names: tuple[str, ...]) -> list[str]:
    """Raises UsageError for a name that is unknown. A spec that was deleted keeps its history."""
    names = tuple(map(project.spec_name, names))
    if unrecorded := tuple(name for name in names if name not in recorded_specs(project.root)):
        project.spec_names(unrecorded)
    return list(dict.fromkeys(names))


def run_ids(root: Root, spec: str) -> list[str]:
    """Oldest first."""
    return file_stems(os.path.join(root, RUNS, spec), ".jsonl")


def headers(root: Root, spec: str, ids: list[str]) -> Iterator[RunHeader]:
    for run_id in ids:
        if heading := read_heading(os.path.join(root, run_path(spec, run_id)), Heading, FORMAT):
            yield heading.header


def read_end(root: Root, header: RunHeader) -> RunEnd | None:
    """None where the run was killed, or is still going."""
    with open(os.path.join(root, run_path(header.spec, header.id)), "rb") as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - _LONGEST_END))
        lines = file.read().split(b"\n")
    if len(lines) > 2 and lines[-2].startswith(b'{"end":'):
        return msgspec.json.decode(lines[-2], type=Line).end
    return None


def find_run(root: Root, spec: str, selector: str = "latest") -> RunHeader:
    """The run with this id, the `latest` or `previous` one, or the run that stands for a prompt version."""
    ids = run_ids(root, spec)
    if not ids:
        raise RefusalError(f"No run of {spec} has been recorded. Run its suite with pytest first.")
    newest_first = headers(root, spec, [selector] if selector in ids else ids[::-1])
    if selector == "previous":
        next(newest_first, None)
    if selector in ("latest", "previous") or selector in ids:
        if header := next(newest_first, None):
            return header
        raise RefusalError(f"{spec} has no {selector} run. `clausewright runs {spec}` lists what there is.")
    versions, fallback = set(), None
    for header in newest_first:
        versions.add(header.prompt_version)
        if header.prompt_version == selector:
            end = read_end(root, header)
            if end and not end.partial and header.agent is None:
                return header
            fallback = fallback or header
    if fallback:
        return fallback
    raise UsageError(
        f"`{selector}` is neither a run nor a prompt version of {spec}. "
        f"{did_you_mean(selector, sorted(versions))}`clausewright runs {spec}` lists them."
    )


def read_results(root: Root, header: RunHeader) -> Iterator[Result]:
    lines = read_lines(os.path.join(root, run_path(header.spec, header.id)), Line)
    return (line.result for line in lines if line.result)


def read_run(root: Root, spec: str, selector: str = "latest") -> Run:
    header = find_run(root, spec, selector)
    end = read_end(root, header)  # first, so that a run that ends meanwhile is not taken for whole
    return Run(header, list(read_results(root, header)), end)


def read_scorecard(root: Root, header: RunHeader) -> Scorecard:
    path = os.path.join(root, scorecard_path(header.spec, header.id))
    with suppress(OSError, RefusalError), open(path, "rb") as file:
        return decode_versioned(file.read(), StoredScorecard, FORMAT, path).groups
    return scorecard(marks_by_case((result.case, result.checks) for result in read_results(root, header)))


def prompt_changed(root: Root, header: RunHeader) -> str | None:
    """Measured from the version's first run, so that the notice stays until the version changes."""
    try:
        earlier = headers(root, header.spec, run_ids(root, header.spec))
        first = next((run for run in earlier if run.prompt_version == header.prompt_version), header)
    except RefusalError as error:
        return f"Whether the prompt changed is not known: {error}"
    if first.prompt_digest == header.prompt_digest:
        return None
    return unversioned_change(header.prompt_version, f"run {first.id}")


def unversioned_change(version: str, since: str) -> str:
    return (
        f"The prompt has changed since {since}, but its version is still {version}. "
        "Change `version` in spec.md, or `prompt_version` in suite.yaml."
    )
